//! A turn's worth of swings: so many of the weapon, or a routine.

use fracas_ir::{limits::SWINGS_IN_A_TURN, math};
use smallvec::SmallVec;

use crate::{
    link::{AttackLink, Barred},
    rules::Exec,
    world::Slot,
};

impl<'a> Exec<'a> {
    /// One turn's swings: `attacks` times the weapon, or the routine. They end when either party dies
    /// or the attacker leaves its fight.
    pub fn swings(&mut self, attacker: Slot, defender: Slot) {
        let (entity, began) = (&self.world[attacker], self.world.serial);
        let (fight, has_routine) =
            (entity.fight, !self.program.profile(entity.style).multiattack.is_empty());
        let attacks = math::small_count(entity.known_attr(self.program.known.attacks));
        let routine = if has_routine { self.routine(attacker, defender) } else { SmallVec::new() };
        let count =
            if has_routine { routine.len() } else { attacks.clamp(1, SWINGS_IN_A_TURN) as usize };
        for index in 0..count {
            if self.world.any_died_since([attacker, defender], began)
                || self.world[attacker].fight != fight
            {
                break;
            }
            let strike = routine.get(index).copied().unwrap_or(self.weapon(attacker));
            let mut frame = self.command_frame(attacker, defender);
            frame.cause = strike.cause();
            frame.swing.index = index as u8;
            if self.try_gates(&frame, strike).is_ok() {
                self.swing(&mut frame, strike);
                self.world.stage.end(frame.values);
            }
        }
    }

    /// The attacks of its routine this turn, in order.
    fn routine(&mut self, attacker: Slot, defender: Slot) -> SmallVec<[&'a AttackLink; 8]> {
        let (program, frame) = (self.program, self.frame(attacker, defender));
        let entity = &self.world[attacker];
        let mut strikes = SmallVec::new();
        if entity.barred.any_of(Barred::ACT.with(Barred::ATTACK)) || entity.downed {
            return strikes;
        }
        for entry in &program.profile(entity.style).multiattack {
            let count = entry.count.map_or(1, |count| self.count(count, &frame));
            let count = count.min(u64::from(SWINGS_IN_A_TURN) - strikes.len() as u64);
            strikes.extend((0..count).map(|_| program.strike(Some(entry.attack))));
        }
        strikes
    }
}
