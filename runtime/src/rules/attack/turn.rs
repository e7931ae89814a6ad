//! A turn's worth of swings: so many of the weapon, or a routine.

use std::sync::Arc;

use fracas_ir::{AttackId, RoutineEntry, cold_path};

use super::{Plan, Run};
use crate::{
    link::{Arms, Barred, ProfileLink, Routine},
    rules::Exec,
    world::{Juncture, Slot},
};

/// The rest of a turn's swings.
#[derive(Clone, Copy)]
struct Rest<'r> {
    routine: &'r [AttackId],
    count: usize,
    /// The attacker's fight, and the serial, as the first began.
    fight: u64,
    began: u64,
}

impl Exec<'_> {
    /// One turn's swings: `attacks` times the weapon, or the routine.
    pub fn swings(&mut self, attacker: Slot, defender: Slot) {
        let outer = std::mem::replace(&mut self.world.stage.swings_out_of_turn, true);
        self.swings_by(self.program.profile_link(self.world[attacker].profile), attacker, defender);
        self.world.stage.swings_out_of_turn = outer;
    }

    #[inline(always)]
    pub fn swings_by(&mut self, profile: &ProfileLink, attacker: Slot, defender: Slot) {
        if self.is_a_new_exchange(attacker, defender) {
            cold_path();
            self.swing_as_an_exchange(profile, attacker, defender);
        } else if profile.def.multiattack.is_empty() {
            self.swing_away(attacker, defender, &[]);
        } else {
            self.follow_routine(profile, attacker, defender);
        }
    }

    #[inline(never)]
    fn swing_as_an_exchange(&mut self, profile: &ProfileLink, attacker: Slot, defender: Slot) {
        self.as_an_exchange(attacker, defender, |exec| exec.swings_by(profile, attacker, defender));
    }

    #[inline(never)]
    fn follow_routine(&mut self, profile: &ProfileLink, attacker: Slot, defender: Slot) {
        match &profile.routine {
            Some(routine) => self.swing_away(attacker, defender, routine),
            None => self.work_out_routine(&profile.def.multiattack, attacker, defender),
        }
    }

    /// One whose counts are not constant.
    #[inline(never)]
    fn work_out_routine(&mut self, entries: &[RoutineEntry], attacker: Slot, defender: Slot) {
        let entity = &self.world[attacker];
        if entity.barred.any_of(Barred::ACT.with(Barred::ATTACK)) || entity.downed {
            return;
        }
        let frame = self.frame(attacker, defender);
        let routine = Routine::new(entries, |count| Some(self.value(count, &frame)));
        routine.inspect(|routine| self.swing_away(attacker, defender, routine));
    }

    /// With no routine, the weapon.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn swing_away(&mut self, attacker: Slot, defender: Slot, routine: &[AttackId]) {
        let entity = &self.world[attacker];
        let (fight, began) = (entity.fight, self.world.serial);
        let first = Arms::of(routine.first().copied().or(entity.weapon()));
        let plan = self.take_plan([attacker, defender], first, Run::default());
        self.swing_in_turn(&plan, attacker, defender, 0);
        let count = if routine.is_empty() { plan.swings } else { routine.len() };
        if count > 1 {
            self.swing_on(plan, [attacker, defender], Rest { routine, count, fight, began });
        } else {
            self.plans.keep(plan);
        }
    }

    /// The swings end when either party dies or the attacker leaves its fight.
    #[inline(always)]
    fn swing_on(&mut self, mut plan: Arc<Plan>, parties: [Slot; 2], rest: Rest<'_>) {
        let ([attacker, defender], Rest { routine, count, .. }) = (parties, rest);
        for index in 1..count {
            if self.world[attacker].fight != rest.fight
                || self.world.any_died_since(parties, rest.began)
                || self.stops_at(move || Juncture::Swing { defender, routine, index, count })
            {
                break;
            }
            // A change of weapon changes the stance.
            let attack = routine.get(index).copied();
            if !self.is_up_to_date(&plan, parties) || attack.is_some() && attack != plan.arms.attack
            {
                plan = self.change_plans(plan, attacker, defender, attack);
            }
            self.swing_in_turn(&plan, attacker, defender, index as u8);
        }
        self.plans.keep(plan);
    }
}
