//! The tags that the engine itself puts on a blow.

/// A whole word, so that what holds it has no gaps to copy around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u32);

impl Marks {
    pub const NONE: Self = Self(0);
    pub const NAMES: [&str; 4] = ["swing", "tick", "proc", "crit"];
    pub const SWING: Self = Self(1);
    pub const TICK: Self = Self(2);
    pub const PROC: Self = Self(4);
    pub const CRIT: Self = Self(8);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The mark that a tag names, if any.
    pub(super) fn named(tag: &str) -> Self {
        Self(Self::NAMES.iter().position(|&name| name == tag).map_or(0, |bit| 1 << bit))
    }

    /// Of four things that run beside [`NAMES`](Self::NAMES), those that are marked.
    #[cfg(feature = "lua")]
    pub fn choose<T>(self, each: [T; 4]) -> impl Iterator<Item = T> {
        each.into_iter().zip(0..).filter(move |(_, bit)| self.0 >> bit & 1 == 1).map(|(one, _)| one)
    }
}
