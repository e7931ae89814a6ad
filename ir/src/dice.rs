//! A dice term.

mod suffixes;

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::limits::{DICE_COUNT, DICE_SIDES, EXPLOSIONS};

/// Its suffixes act in the order of its fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Dice {
    /// `None` is a computed count.
    pub count: Option<u32>,
    pub die: Die,
    /// A first face that passes is rolled again, once.
    pub reroll: Option<FaceTest>,
    /// `r`: not once but until it does not pass, up to [`REROLLS`](crate::limits::REROLLS) times.
    #[serde(skip_serializing_if = "Not::not")]
    pub keeps_rerolling: bool,
    /// `!`: a top face is rolled again and added to the same die.
    pub explode: bool,
    /// `x`: a top face adds another die, which is not rerolled.
    #[serde(skip_serializing_if = "Not::not")]
    pub adds_dice: bool,
    #[serde(skip_serializing_if = "Hold::is_open")]
    pub hold: Hold,
    pub keep: Option<Keep>,
    /// Counts the kept dice that pass, in place of summing them.
    pub successes: Option<FaceTest>,
}

/// Why a term cannot be rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrollable {
    #[error("too many dice: the limit is {DICE_COUNT}")]
    TooMany,
    #[error("too many sides: the limit is {DICE_SIDES}")]
    TooLarge,
    #[error("a die needs at least one side")]
    NoSides,
    #[error("a `d1` that explodes would do so every time")]
    AlwaysExplodes,
    #[error("a die cannot take both `!` and `x`")]
    ExplodesTwice,
    #[error("every face would be rolled again")]
    AlwaysRerolled,
    #[error("`min` is above `max`")]
    CrossedHold,
    #[error("no die comes near this `min` or `max`")]
    FarHold,
}

/// The most that a die can be worth.
const MOST_WORTH: i32 = (DICE_SIDES * (EXPLOSIONS + 1)) as i32;

impl Dice {
    /// The lowest and the highest face, unless the size is computed.
    pub fn faces(&self) -> Option<(i32, i32)> {
        match self.die {
            Die::Sides(sides) => Some((1, sides.min(DICE_SIDES) as i32)),
            Die::Fate => Some((-1, 1)),
            Die::Computed => None,
        }
    }

    /// The least and the most that a die with these faces is worth.
    pub fn worths(&self, (lowest, top): (i32, i32)) -> (i32, i32) {
        let highest = if self.explode { top * (EXPLOSIONS as i32 + 1) } else { top };
        (self.hold.apply(lowest), self.hold.apply(highest))
    }

    /// The most dice that are kept when `count` are rolled.
    pub fn most_kept(&self, count: u32) -> u32 {
        let count = if self.adds_dice { count * (EXPLOSIONS + 1) } else { count };
        self.keep.map_or(count, |keep| keep.ranks(count).len() as u32)
    }

    /// Whether it counts dice by a test that none can pass.
    pub fn counts_nothing(&self) -> bool {
        let Some((test, faces)) = self.successes.zip(self.faces()) else { return false };
        let (least, most) = self.worths(faces);
        let (FaceTest::AtLeast(worth) | FaceTest::AtMost(worth) | FaceTest::Exactly(worth)) = test;
        // A die that comes to a multiple of its top face explodes past it.
        let is_skipped = self.explode
            && faces.0 == 1
            && test == FaceTest::Exactly(worth)
            && (least + 1..most).contains(&worth)
            && worth % faces.1 == 0;
        is_skipped || !test.passes(worth.max(least).min(most))
    }

    pub fn check(&self) -> Result<(), Unrollable> {
        let is_always_rerolled = |(test, (lowest, top)): (FaceTest, _)| {
            self.keeps_rerolling && test.passes(lowest) && test.passes(top)
        };
        Err(match self.die {
            _ if self.count.is_some_and(|count| count > DICE_COUNT) => Unrollable::TooMany,
            Die::Sides(sides) if sides > DICE_SIDES => Unrollable::TooLarge,
            Die::Sides(0) => Unrollable::NoSides,
            Die::Sides(1) if self.explode || self.adds_dice => Unrollable::AlwaysExplodes,
            _ if self.explode && self.adds_dice => Unrollable::ExplodesTwice,
            _ if self.reroll.zip(self.faces()).is_some_and(is_always_rerolled) => {
                Unrollable::AlwaysRerolled
            }
            _ if self.hold.least > MOST_WORTH || self.hold.most < -MOST_WORTH => {
                Unrollable::FarHold
            }
            _ if self.hold.least > self.hold.most => Unrollable::CrossedHold,
            _ => return Ok(()),
        })
    }
}

/// `min` and `max`: the least and the most that a die is worth, with its explosions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hold {
    pub least: i32,
    pub most: i32,
}

impl Default for Hold {
    fn default() -> Self {
        Self { least: i32::MIN, most: i32::MAX }
    }
}

impl Hold {
    #[inline]
    pub fn is_open(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    pub fn apply(self, worth: i32) -> i32 {
        worth.max(self.least).min(self.most)
    }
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
