//! A dice term.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Dice {
    /// `None` is a computed count.
    pub count: Option<u32>,
    pub die: Die,
    /// A first face that passes is rolled again, once.
    pub reroll: Option<FaceTest>,
    pub explode: bool,
    pub keep: Option<Keep>,
    /// Counts the kept dice that pass, in place of summing them.
    pub successes: Option<FaceTest>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Die {
    Sides(u32),
    /// Faces -1, 0 and 1.
    Fate,
    #[default]
    Computed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Keep {
    Highest(u32),
    Lowest(u32),
    DropHighest(u32),
    DropLowest(u32),
}

impl Keep {
    /// Which of `count` dice are kept, once they are sorted from lowest to highest.
    pub fn ranks(self, count: u32) -> std::ops::Range<u32> {
        match self {
            Self::Highest(kept) => count.saturating_sub(kept)..count,
            Self::Lowest(kept) => 0..kept.min(count),
            Self::DropHighest(dropped) => 0..count.saturating_sub(dropped),
            Self::DropLowest(dropped) => dropped.min(count)..count,
        }
    }
}

/// `>4` is `AtLeast(5)` and `<3` is `AtMost(2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FaceTest {
    AtLeast(i32),
    AtMost(i32),
    Exactly(i32),
}

impl FaceTest {
    #[inline]
    pub fn passes(self, face: i32) -> bool {
        match self {
            Self::AtLeast(bound) => face >= bound,
            Self::AtMost(bound) => face <= bound,
            Self::Exactly(wanted) => face == wanted,
        }
    }
}
