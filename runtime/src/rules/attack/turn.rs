//! A turn's worth of swings: so many of the weapon, or a routine.

use fracas_ir::{AttackId, RoutineEntry};

use crate::{
    link::{Arms, Barred, ProfileLink, Routine},
    rules::Exec,
    world::{Juncture, Slot},
};

impl Exec<'_> {
    /// One turn's swings: `attacks` times the weapon, or the routine.
    pub fn swings(&mut self, attacker: Slot, defender: Slot) {
        let outer = std::mem::replace(&mut self.world.stage.swings_out_of_turn, true);
        self.swings_by(self.program.profile_link(self.world[attacker].profile), attacker, defender);
        self.world.stage.swings_out_of_turn = outer;
    }

    #[inline(always)]
    pub fn swings_by(&mut self, profile: &ProfileLink, attacker: Slot, defender: Slot) {
        match &profile.routine {
            Some(routine) => self.swing_away(attacker, defender, routine),
            None => self.follow_routine(&profile.def.multiattack, attacker, defender),
        }
    }

    /// One whose counts are not constant.
    #[inline(never)]
    fn follow_routine(&mut self, entries: &[RoutineEntry], attacker: Slot, defender: Slot) {
        let entity = &self.world[attacker];
        if entity.barred.any_of(Barred::ACT.with(Barred::ATTACK)) || entity.downed {
            return;
        }
        let frame = self.frame(attacker, defender);
        let routine = Routine::new(entries, |count| Some(self.value(count, &frame)));
        routine.inspect(|routine| self.swing_away(attacker, defender, routine));
    }

    /// With no routine, the weapon. The swings end when either party dies or the attacker leaves its fight.
    #[inline(never)]
    fn swing_away(&mut self, attacker: Slot, defender: Slot, routine: &[AttackId]) {
        let (fight, began, parties) =
            (self.world[attacker].fight, self.world.serial, [attacker, defender]);
        let (mut index, mut count) = (0, routine.len());
        loop {
            let arms = Arms::of(routine.get(index).copied().or(self.world[attacker].weapon()));
            let mut plan = self.take_plan(parties, arms, false);
            if count == 0 {
                count = plan.swings;
            }
            self.swing_in_turn(&mut plan, parties, index as u8);
            self.keep_plan(attacker, plan);
            index += 1;
            if index == count
                || self.world.any_died_since(parties, began)
                || self.world[attacker].fight != fight
                || self.stops_at(|| Juncture::Swing { defender, routine, index, count })
            {
                break;
            }
        }
    }
}
