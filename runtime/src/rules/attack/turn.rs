//! A turn's worth of swings: so many of the weapon, or a routine.

use fracas_ir::{AttackId, RoutineEntry, limits::SWINGS_IN_A_TURN, math};
use smallvec::SmallVec;

use crate::{
    link::{Arms, Barred},
    rules::Exec,
    world::{Entity, Slot},
};

type Routine = SmallVec<[AttackId; 8]>;

impl Exec<'_> {
    /// One turn's swings: `attacks` times the weapon, or the routine.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swings(&mut self, attacker: Slot, defender: Slot) {
        let entity = &self.world[attacker];
        match self.program.profile(entity.profile).multiattack.as_slice() {
            [] => {
                let attacks = math::small_count(entity.known_attr(self.program.known.attacks));
                let count = attacks.clamp(1, SWINGS_IN_A_TURN) as usize;
                self.swing_in_turn([attacker, defender], count, |entity, _| entity.weapon());
            }
            entries => self.follow_routine(entries, attacker, defender),
        }
    }

    #[inline(never)]
    fn follow_routine(&mut self, entries: &[RoutineEntry], attacker: Slot, defender: Slot) {
        let entity = &self.world[attacker];
        if entity.barred.any_of(Barred::ACT.with(Barred::ATTACK)) || entity.downed {
            return;
        }
        let (frame, mut routine) = (self.frame(attacker, defender), Routine::new());
        for entry in entries {
            let count = entry.count.map_or(1, |count| self.count(count, &frame));
            for _ in 0..count.min(u64::from(SWINGS_IN_A_TURN) - routine.len() as u64) {
                routine.push(entry.attack);
            }
        }
        self.swing_in_turn([attacker, defender], routine.len(), |_, index| Some(routine[index]));
    }

    /// The swings end when either party dies or the attacker leaves its fight.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swing_in_turn(
        &mut self,
        parties @ [attacker, defender]: [Slot; 2],
        count: usize,
        attack: impl Fn(&Entity, usize) -> Option<AttackId>,
    ) {
        let (fight, began) = (self.world[attacker].fight, self.world.serial);
        for index in 0..count {
            if index > 0
                && (self.world.any_died_since(parties, began)
                    || self.world[attacker].fight != fight)
            {
                break;
            }
            let arms = Arms::of(attack(&self.world[attacker], index));
            let mut frame = self.command_frame(attacker, defender);
            (frame.cause, frame.swing.index) = (arms.cause(), index as u8);
            if self.try_gates(&frame, arms).is_ok() {
                self.swing(&mut frame, arms);
                self.world.stage.end(frame.values);
            }
        }
    }
}
