//! The values that a search may try, numbered.

use std::str::FromStr;

use crate::matchup::quantity::{Unit, quantity};
use crate::matchup::side::invalid;
use crate::matchup::{Matchup, MatchupError};
use crate::trials::stat::{Stat, leading_place, split_step};

/// Far under where `f64` stops telling neighbours apart.
const MOST_STEPS: f64 = 1e12;
/// With no range given, a search goes this many times a number's size from it.
const REACH: i64 = 1_000;

/// `LO..HI` or `LO..HI:STEP`. A percentage is a share of the present value.
#[derive(Clone, Debug, PartialEq)]
pub struct Between {
    ends: [(f64, Unit); 2],
    step: Option<f64>,
    /// An end was written with a decimal point.
    has_fractions: bool,
}

impl FromStr for Between {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let (ends, step) = split_step(text)?;
        let misshapen = || invalid("write a range as LO..HI, as in `40..120` or `0..1:0.05`");
        let (low, high) = ends.split_once("..").ok_or_else(misshapen)?;
        let ends = [quantity(low)?, quantity(high)?];
        if ends[0].1 == ends[1].1 && ends[0].0 > ends[1].0 {
            let (low, high) = (low.trim(), high.trim());
            return Err(invalid(format!("the range is backwards; write {high}..{low}")));
        }
        if step.is_some_and(|step| step < 0.0) {
            return Err(invalid("the step must be above 0"));
        }
        let is_a_fraction = |(text, end): (&str, (f64, Unit))| {
            end.1 == Unit::Plain && (text.contains('.') || end.0.fract() != 0.0)
        };
        Ok(Self { ends, step, has_fractions: [low, high].into_iter().zip(ends).any(is_a_fraction) })
    }
}

pub(super) struct Grid {
    origin: f64,
    step: f64,
    /// The first and the last that may be tried.
    pub ends: [i64; 2],
    /// The nearest to the present value.
    pub start: i64,
}

impl Grid {
    pub fn new(
        matchup: &Matchup,
        stat: &Stat,
        between: Option<&Between>,
    ) -> Result<Self, MatchupError> {
        let Some(between) = between else {
            let reach = stat.value.abs().max(stat.step * 8.0) * REACH as f64;
            let far = [stat.value - reach, stat.value + reach];
            let ends = far.map(|end| end.max(stat.limits[0]).min(stat.limits[1]));
            let step = stat.step.max(leading_place(reach / MOST_STEPS * 100.0));
            return Self::over(ends, 0.0, step, stat.value);
        };
        let [a, b] = between.ends.map(|(number, unit)| match unit {
            Unit::Percent => number * stat.value,
            Unit::Plain | Unit::Seconds | Unit::Rounds | Unit::Pulses => {
                unit.in_formula(number, &matchup.pack().rules)
            }
        });
        let ends = [a.min(b), a.max(b)];
        let is_fine = stat.step < 1.0 || between.has_fractions && !stat.is_always_whole;
        let (origin, step) = match between.step {
            Some(step) => (ends[0], step),
            None if a == b => (a, 1.0),
            None if is_fine => (0.0, stat.step.min(leading_place((ends[1] - ends[0]) / 100.0))),
            None => (0.0, stat.step),
        };
        // A range of health is often written from 0, which nobody can start with.
        let least = stat.limits[0];
        let low =
            if stat.is_always_whole && least <= ends[1] { ends[0].max(least) } else { ends[0] };
        Self::over([low, ends[1]], origin, step, stat.value)
    }

    fn over([low, high]: [f64; 2], origin: f64, step: f64, now: f64) -> Result<Self, MatchupError> {
        let steps = |value: f64| (value - origin) / step;
        if low.abs().max(high.abs()) > step * MOST_STEPS {
            return Err(invalid(format!("a step of {step} is too fine for numbers that large")));
        }
        let ends = [(steps(low) - 1e-9).ceil() as i64, (steps(high) + 1e-9).floor() as i64];
        if ends[0] > ends[1] {
            return Err(invalid(format!("no multiple of {step} is from {low} to {high}")));
        }
        Ok(Self { origin, step, ends, start: (steps(now).round() as i64).clamp(ends[0], ends[1]) })
    }

    pub fn step(&self) -> f64 {
        self.step
    }

    /// Three steps of 0.1 should read 0.3, and be the value that `--set` would give.
    pub fn value(&self, index: i64) -> f64 {
        let value = self.origin + index as f64 * self.step;
        let size = value.abs().max(self.origin.abs()).max(self.step);
        let places = (14.0 - size.log10()) as usize;
        format!("{value:.places$}").parse().map_or(value, |tidy: f64| tidy + 0.0)
    }
}
