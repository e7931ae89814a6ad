//! Choosing which events to keep.

use std::ops::{BitOr, Sub};

/// The kinds of event that a zone keeps. What is kept never changes what happens.
///
/// Masks combine with `|` and `-`, as in `EventMask::ALL - EventMask::CHECK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventMask(pub(super) u64);

impl EventMask {
    /// No event.
    pub const NONE: Self = Self(0);
    /// Every event, those of later releases too.
    pub const ALL: Self = Self(u64::MAX);

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any kind is in both.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for EventMask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl Sub for EventMask {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
