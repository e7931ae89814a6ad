//! A turn's worth of swings: so many of the weapon, or a routine.

use fracas_ir::{AttackId, RoutineEntry};

use crate::{
    link::{Arms, Barred, Routine},
    rules::Exec,
    world::Slot,
};

impl Exec<'_> {
    /// One turn's swings: `attacks` times the weapon, or the routine.
    #[inline(always)]
    pub fn swings(&mut self, attacker: Slot, defender: Slot) {
        let profile = self.program.profile_link(self.world[attacker].profile);
        if profile.def.multiattack.is_empty() {
            self.swing_away(attacker, defender, &[]);
        } else if let Some(routine) = &profile.routine {
            self.swing_away(attacker, defender, routine);
        } else {
            self.follow_routine(&profile.def.multiattack, attacker, defender);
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
            let mut frame = self.command_frame(attacker, defender);
            (frame.cause, frame.swing.index) = (arms.cause(), index as u8);
            self.swing_in_turn(&mut plan, &mut frame);
            self.keep_plan(attacker, plan);
            index += 1;
            if index == count
                || self.world.any_died_since(parties, began)
                || self.world[attacker].fight != fight
            {
                break;
            }
        }
    }
}
