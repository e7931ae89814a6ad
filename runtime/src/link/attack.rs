//! Attacks, with the keys of an `attack` op laid over them.

use fracas_ir::{Attack, AttackId, FormulaId, Pack, RoutineEntry, limits::SWINGS_IN_A_TURN, math};
use smallvec::SmallVec;

use super::{Cause, CauseWord};

/// The attacks of one turn of a `multiattack`, of which there is at least one.
pub(crate) struct Routine(SmallVec<[AttackId; 8]>);

impl Routine {
    /// `None` if it has no swings, or `value` does not know a count.
    pub fn new(
        entries: &[RoutineEntry],
        mut value: impl FnMut(FormulaId) -> Option<f64>,
    ) -> Option<Self> {
        let mut attacks = SmallVec::new();
        for entry in entries {
            let count = math::count(entry.count.map_or(Some(1.0), &mut value)?);
            let count = count.min(u64::from(SWINGS_IN_A_TURN) - attacks.len() as u64);
            attacks.extend((0..count).map(|_| entry.attack));
        }
        (!attacks.is_empty()).then_some(Self(attacks))
    }
}

impl std::ops::Deref for Routine {
    type Target = [AttackId];

    #[inline(always)]
    fn deref(&self) -> &[AttackId] {
        &self.0
    }
}

/// An attack or none, as a plan's key has it: one more than its index, or 0.
#[derive(Clone, Copy)]
pub(crate) struct AttackNumber(pub u32);

impl AttackNumber {
    #[inline(always)]
    pub fn of(attack: Option<AttackId>) -> Self {
        Self(attack.map_or(0, |attack| attack.0 + 1))
    }

    #[inline(always)]
    pub fn attack(self) -> Option<AttackId> {
        self.0.checked_sub(1).map(AttackId)
    }
}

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

    /// Both, in a word whose lowest bit is free.
    #[inline(always)]
    pub fn word(self) -> u64 {
        let [attack, keys] = [self.attack, self.keys].map(|id| u64::from(AttackNumber::of(id).0));
        keys << 33 | attack << 1
    }

    pub fn from_word(word: u64) -> Self {
        let id = |bits: u64| AttackNumber(bits as u32).attack();
        Self { attack: id(word >> 1), keys: id(word >> 33) }
    }

    #[inline(always)]
    pub fn cause(self) -> CauseWord {
        self.attack.map_or(Cause::Unarmed, Cause::Attack).into()
    }
}
