//! What is asked of side A's fights.

use serde::{Deserialize, Serialize};

use crate::matchup::Matchup;
use crate::report::percent;

/// Widens a 95% interval to about three standard errors. A search looks at its estimates many times,
/// so it must be surer than 19 in 20 before it takes one to be off a mark.
const SURE: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    WinRate,
    Rounds,
    DamagePerSecond,
}

impl Measure {
    /// Where side B cannot die, it is damage.
    pub fn of(matchup: &Matchup) -> Self {
        if matchup.duration().is_some() { Self::DamagePerSecond } else { Self::WinRate }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::WinRate => "win rate",
            Self::Rounds => "rounds",
            Self::DamagePerSecond => "damage a second",
        }
    }

    /// Such as `61.5%`.
    pub fn figure(self, value: f64) -> String {
        match self {
            Self::WinRate => percent(value),
            Self::Rounds | Self::DamagePerSecond => format!("{value:.2}"),
        }
    }

    /// Such as `a win rate of 61.5%`.
    pub fn amount(self, value: f64) -> String {
        match self {
            Self::WinRate => format!("a win rate of {}", self.figure(value)),
            Self::Rounds | Self::DamagePerSecond => {
                format!("{} {}", self.figure(value), self.name())
            }
        }
    }

    /// Such as `+2.50`: for a win rate, in percentage points.
    pub fn change(self, gain: f64) -> String {
        match self {
            Self::WinRate => format!("{:+.2}", gain * 100.0),
            Self::Rounds | Self::DamagePerSecond => format!("{gain:+.3}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// A bound is infinite where one fight is all that there is to go by.
    pub ci95: [f64; 2],
}

impl Estimate {
    pub fn allows(self, value: f64) -> bool {
        (self.ci95[0]..=self.ci95[1]).contains(&value)
    }

    pub fn is_surely_not(self, value: f64) -> bool {
        self.is_surely_unlike(Self { mean: value, ci95: [value; 2] })
    }

    pub fn is_surely_unlike(self, other: Self) -> bool {
        self.is_surely_below(other) || other.is_surely_below(self)
    }

    pub fn is_surely_below(self, other: Self) -> bool {
        let bound = |of: Self, end: usize| of.mean + SURE * (of.ci95[end] - of.mean);
        bound(self, 1) < bound(other, 0)
    }
}
