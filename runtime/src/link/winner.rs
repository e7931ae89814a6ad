//! The band that wins a check, and remembering it for each way that the dice may fall.

use std::sync::atomic::{AtomicU16, Ordering};

use fracas_ir::{Band, Check};

use super::Number;

/// What it means that a band has won, in one word: some flags, under its place in the check's list.
#[derive(Clone, Copy)]
pub(crate) struct Winner(u32);

/// What may make a hit critical, as the flag of the winners that it applies to.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum Critical {
    ByItsBand = Winner::CRITICAL,
    ByACheckToo = Winner::SUCCESS,
}

/// What the `when`s of the parties' reactions make of a roll, for as long as both stances last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prospect {
    AllFail,
    Open,
    AllHold,
}

impl Winner {
    /// Tells any winner from a place where none is remembered.
    const SOME: u32 = 1;
    const SUCCESS: u32 = 2;
    const CRITICAL: u32 = 4;
    const HAS_OPS: u32 = 8;
    /// It has neither ops nor a `reduce`.
    const FINAL: u32 = 16;
    /// As it is remembered: neither party may react after the roll, and it is final too.
    const UNANSWERED: u32 = 32;
    const RECALLED: u32 = 64;
    /// As it is remembered: every `when` of the parties' reactions after the roll holds.
    const FOREGONE: u32 = 128;
    const INDEX: u32 = 256;

    /// Of a check with no bands.
    pub const PLAIN_FAILURE: Self = Self::with(Self::FINAL);
    pub const PLAIN_SUCCESS: Self = Self::with(Self::INDEX | Self::SUCCESS | Self::FINAL);

    const fn with(bits: u32) -> Self {
        Self(Self::SOME | bits)
    }

    pub(super) fn of(index: u32, band: &Band, check: &Check) -> Self {
        let flags = [
            (Self::SUCCESS, band.success),
            (Self::CRITICAL, band.critical && !check.target_rolls),
            (Self::HAS_OPS, !band.ops.is_empty()),
            (Self::FINAL, band.ops.is_empty() && band.reduce.is_none()),
        ];
        Self::with(
            flags.iter().fold(index * Self::INDEX, |bits, &(flag, is_set)| {
                bits | (flag * u32::from(is_set))
            }),
        )
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0 / Self::INDEX
    }

    #[inline(always)]
    pub fn is_success(self) -> bool {
        self.0 & Self::SUCCESS != 0
    }

    #[inline(always)]
    pub fn is_critical(self) -> bool {
        self.0 & Self::CRITICAL != 0
    }

    /// Of a roll to hit that has succeeded.
    #[inline(always)]
    pub fn may_be_critical(self, critical: Critical) -> bool {
        self.0 & critical as u32 != 0
    }

    #[inline(always)]
    pub fn has_ops(self) -> bool {
        self.0 & Self::HAS_OPS != 0
    }

    #[inline(always)]
    pub fn is_unanswered(self) -> bool {
        self.0 & Self::UNANSWERED != 0
    }

    #[inline(always)]
    pub fn is_foregone(self) -> bool {
        self.0 & Self::FOREGONE != 0
    }

    /// Whether its ops or its `reduce` have yet to be worked out.
    #[inline(always)]
    pub fn has_more(self) -> bool {
        self.0 & Self::FINAL == 0
    }
}

/// By what the dice came to, the winners that the bands have so far found from constants alone. It is
/// empty where the same dice may make another total or show other faces.
#[derive(Default)]
pub(crate) struct Settled(Box<[AtomicU16]>);

impl Settled {
    /// Room for a d100, or for ten d12s.
    const MOST: u64 = 128;

    pub(super) fn new(dice: &Number, tests_faces: bool) -> Self {
        let highest = match dice {
            Number::Dice { count, sides, .. } => u64::from(*count) * u64::from(*sides),
            Number::OneOf { sides, .. } => (*sides).into(),
            Number::Chance(_) => 1,
            Number::Const(_)
            | Number::Read(..)
            | Number::Share(_)
            | Number::Code(_)
            | Number::Written(_) => Self::MOST,
        };
        let size = if tests_faces && !dice.is_one_face() { 0 } else { highest.min(Self::MOST) + 1 };
        Self((0..size).map(|_| AtomicU16::new(0)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In instructions of a formula, which take about as much memory as a dozen of these.
    pub fn size(&self) -> usize {
        self.0.len() / 12
    }

    #[inline(always)]
    pub fn get(&self, thrown: usize) -> Option<Winner> {
        let bits = u32::from(self.0.get(thrown)?.load(Ordering::Relaxed));
        (bits != 0).then_some(Winner(bits))
    }

    /// The same, if nothing more comes of it.
    #[inline(always)]
    pub fn get_if_final(&self, thrown: usize) -> Option<Winner> {
        let bits = u32::from(self.0.get(thrown)?.load(Ordering::Relaxed));
        (bits & Winner::RECALLED != 0).then_some(Winner(bits))
    }

    /// Threads that share it can only write the same.
    pub fn set(&self, thrown: usize, winner: Winner, prospect: impl FnOnce() -> Prospect) {
        if let (Some(place), Ok(mut winner)) = (self.0.get(thrown), u16::try_from(winner.0)) {
            let is_final = u32::from(winner) & Winner::FINAL != 0;
            winner |= match prospect() {
                Prospect::AllFail => Winner::UNANSWERED | (Winner::RECALLED * u32::from(is_final)),
                Prospect::Open => 0,
                Prospect::AllHold => Winner::FOREGONE,
            } as u16;
            place.store(winner, Ordering::Relaxed);
        }
    }
}
