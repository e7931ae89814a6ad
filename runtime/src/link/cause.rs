//! Whose rules dealt a blow.

use fracas_ir::{AbilityId, AffectId, AttackId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// A swing of a turn or a wind-up, or its `on_hit`.
    Attack(AttackId),
    Ability(AbilityId),
    /// Its hooks and handlers.
    Affect(AffectId),
    Unarmed,
    /// A creature's or a pool's handlers, or a command.
    Other,
}

/// A [`Cause`] in one word, which is quick to copy and compare. Some bits in the middle are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CauseWord(pub u64);

impl CauseWord {
    pub const OTHER: Self = Self(0);
    pub const FIRST_FREE_BIT: u32 = 3;

    #[inline(always)]
    pub fn get(self) -> Cause {
        let index = (self.0 >> 32) as u32;
        match self.0 & 7 {
            1 => Cause::Attack(AttackId(index)),
            2 => Cause::Ability(AbilityId(index)),
            3 => Cause::Affect(AffectId(index)),
            4 => Cause::Unarmed,
            _ => Cause::Other,
        }
    }
}

impl From<Cause> for CauseWord {
    #[inline(always)]
    fn from(cause: Cause) -> Self {
        let (rules, index) = match cause {
            Cause::Other => (0, 0),
            Cause::Attack(attack) => (1, attack.0),
            Cause::Ability(ability) => (2, ability.0),
            Cause::Affect(affect) => (3, affect.0),
            Cause::Unarmed => (4, 0),
        };
        Self(u64::from(index) << 32 | rules)
    }
}
