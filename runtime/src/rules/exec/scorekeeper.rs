//! Counting swings and blows, as the simulator does.

use std::any::Any;

use fracas_ir::{AbilityId, AffectId, AttackId, DamageTypeId};

use crate::{Outcome, link::Cause};

/// Counts what happens, for far less than events cost.
///
/// A `seat` is an entity's place in the order of spawning, from 0, in a zone that was never restored.
/// Summons do not count: each has the seat of whoever began its line.
pub trait Scorekeeper: Any + Send {
    fn swing(&mut self, seat: u32, outcome: Outcome);

    /// A blow that took something off a pool or a buffer. One with no source is its target's own.
    fn blow(&mut self, source: u32, target: u32, kind: BlowKind, lost: u64, pulse: u64);

    /// The first instance of an affect came on, or the last went. Summons are left out.
    fn affect(&mut self, seat: u32, affect: AffectId, on: bool, pulse: u64);

    /// A turn begins under an affect that counts turns. Summons are left out.
    fn turn_under(&mut self, _seat: u32, _affect: AffectId, _pulse: u64) {}

    /// A `heal` raised a vital or primary pool. One with no source is its target's own.
    fn healing(&mut self, _healer: u32, _amount: u64) {}

    /// An ability has committed.
    fn ability(&mut self, _user: u32, _ability: AbilityId) {}
}

/// A blow's cause and damage type in one word, which is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlowKind(u64);

impl BlowKind {
    #[inline(always)]
    pub(crate) fn new(cause: Cause, damage_type: Option<DamageTypeId>) -> Self {
        let damage_type = damage_type.map_or(0, |id| id.0 + 1);
        let (rules, index) = match cause {
            Cause::Attack(attack) => (0, attack.0),
            Cause::Ability(ability) => (1, ability.0),
            Cause::Affect(affect) => (2, affect.0),
            Cause::Unarmed => (3, 0),
            Cause::Other => (4, 0),
        };
        Self(u64::from(index) << 32 | u64::from(damage_type << 3 | rules))
    }

    pub fn cause(self) -> Cause {
        let index = (self.0 >> 32) as u32;
        match self.0 & 7 {
            0 => Cause::Attack(AttackId(index)),
            1 => Cause::Ability(AbilityId(index)),
            2 => Cause::Affect(AffectId(index)),
            3 => Cause::Unarmed,
            _ => Cause::Other,
        }
    }

    pub fn damage_type(self) -> Option<DamageTypeId> {
        (self.0 as u32 >> 3).checked_sub(1).map(DamageTypeId)
    }
}
