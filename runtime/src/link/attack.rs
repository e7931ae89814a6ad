//! Attacks, with the keys of an `attack` op laid over them.

use fracas_ir::{Attack, AttackId, FormulaId, Pack};

use super::Cause;

/// What a swing is made with.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Arms {
    /// A weapon, a natural attack or a routine's entry. `None` is bare hands.
    pub attack: Option<AttackId>,
    /// An `attack` op's own.
    pub keys: Option<AttackId>,
}

impl Arms {
    pub fn of(attack: Option<AttackId>) -> Self {
        Self { attack, keys: None }
    }

    /// The attacks that give its keys, the one that wins first.
    #[inline(always)]
    pub fn layers(self) -> impl Iterator<Item = AttackId> + Clone {
        self.keys.into_iter().chain(self.attack)
    }

    #[inline(always)]
    pub fn key<'a, T>(self, pack: &'a Pack, key: impl Fn(&'a Attack) -> Option<T>) -> Option<T> {
        self.keys.and_then(|keys| key(&pack[keys])).or_else(|| key(&pack[self.attack?]))
    }

    /// The attack that gives a key.
    pub fn giver(self, pack: &Pack, has_key: impl Fn(&Attack) -> bool) -> Option<AttackId> {
        self.layers().find(|&attack| has_key(&pack[attack]))
    }

    pub fn formulas(self, pack: &Pack) -> impl Iterator<Item = FormulaId> {
        self.layers().flat_map(|attack| pack[attack].formulas())
    }

    #[inline(always)]
    pub fn cause(self) -> Cause {
        self.attack.map_or(Cause::Unarmed, Cause::Attack)
    }
}
