//! A turn's worth of swings: so many of the weapon, or a routine.

use std::ops::Range;

use fracas_ir::{Profile, limits};
use smallvec::SmallVec;

use super::{Exec, View};
use crate::{
    program::{Barred, Strike},
    world::Slot,
};

impl View<'_> {
    /// How many times a turn it swings its weapon.
    pub(super) fn attacks(&self, slot: Slot) -> u32 {
        (self.world[slot].known_attr(self.program.known.attacks) as u32)
            .clamp(1, limits::SWINGS_IN_A_TURN)
    }
}

impl Exec<'_> {
    /// One turn's swings: `attacks` times the weapon, or the routine. A death of either ends them.
    /// Says whether they may have changed more than a pool and a threat.
    #[inline(always)]
    pub(super) fn swings(&mut self, attacker: Slot, defender: Slot) -> bool {
        let (parties, began) = ([attacker, defender], self.world.serial);
        let Some(first) = self.steady_swing(attacker, defender, 0) else {
            self.unsteady_swings(parties);
            return true;
        };
        if first.of > 1 {
            self.weapon_swings(parties, 1..first.of, began);
        }
        first.of > 1 || !first.is_quiet
    }

    #[inline(never)]
    fn unsteady_swings(&mut self, parties @ [attacker, defender]: [Slot; 2]) {
        let profile = self.program.profile(self.world[attacker].style);
        if profile.multiattack.is_empty() {
            self.weapon_swings(parties, 0..self.view().attacks(attacker), self.world.serial);
        } else {
            self.routine(profile, attacker, defender);
        }
    }

    #[inline(never)]
    fn weapon_swings(
        &mut self,
        parties @ [attacker, defender]: [Slot; 2],
        indices: Range<u32>,
        began: u64,
    ) {
        let is_steady = indices.start > 0;
        for index in indices {
            if self.world.any_died_since(parties, began) {
                break;
            }
            if !is_steady || self.steady_swing(attacker, defender, index).is_none() {
                self.swing_in_turn(parties, self.weapon(attacker), index);
            }
        }
    }

    fn routine(&mut self, profile: &Profile, attacker: Slot, defender: Slot) {
        let frame = self.frame(attacker, defender);
        let blocked = self.world[attacker].barred.any_of(Barred::ACT.with(Barred::ATTACK));
        if blocked || self.world[attacker].held {
            return;
        }
        let counts: SmallVec<[u64; 8]> = (profile.multiattack.iter())
            .map(|entry| entry.count.map_or(1, |count| self.count(count, &frame)))
            .collect();
        let strikes = (profile.multiattack.iter().zip(counts))
            .flat_map(|(entry, count)| (0..count).map(|_| entry.attack));
        for (index, attack) in (0..limits::SWINGS_IN_A_TURN).zip(strikes) {
            self.swing_in_turn([attacker, defender], self.program.strike(Some(attack)), index);
            if self.either_died(&frame) {
                break;
            }
        }
    }

    fn swing_in_turn(&mut self, [attacker, defender]: [Slot; 2], strike: &Strike, index: u32) {
        let mut frame = self.command_frame(attacker, defender);
        frame.cause = strike.cause();
        frame.swing.index = index as u8;
        if self.try_gates(&frame, strike).is_ok() {
            self.swing(&mut frame, strike);
            self.world.stage.end(&frame);
        }
    }
}
