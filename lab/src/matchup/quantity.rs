//! Numbers as a command line gives them: `12`, `25%`, `1.5s` and `2 rounds`.

use std::str::FromStr;

use fracas_ir::Rules;
use fracas_ir::math::TOLERANCE;

use super::MatchupError;
use super::side::invalid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Plain,
    /// `25%` is 0.25.
    Percent,
    Seconds,
    Rounds,
    Pulses,
}

impl Unit {
    /// As a formula has it, where a time is a number of pulses.
    pub fn in_formula(self, number: f64, rules: &Rules) -> f64 {
        match self {
            Self::Plain | Self::Percent | Self::Pulses => number,
            Self::Seconds => tidy(number * 1e6 / rules.pulse_micros as f64),
            Self::Rounds => tidy(number * rules.round as f64),
        }
    }
}

/// 115% of 100 should be 115, and not a hair under it.
pub(super) fn tidy(value: f64) -> f64 {
    format!("{value:.13e}").parse().map_or(value, |tidy: f64| tidy + 0.0)
}

pub(crate) fn quantity(text: &str) -> Result<(f64, Unit), MatchupError> {
    let text = text.trim();
    let digits = text.trim_end_matches(|last: char| last.is_alphabetic() || last == '%');
    let read = |number: f64| match text[digits.len()..].to_ascii_lowercase().as_str() {
        "" => Some((number, Unit::Plain)),
        "%" => Some((number / 100.0, Unit::Percent)),
        "ms" => Some((number / 1000.0, Unit::Seconds)),
        "s" => Some((number, Unit::Seconds)),
        "m" | "min" => Some((number * 60.0, Unit::Seconds)),
        "h" => Some((number * 3600.0, Unit::Seconds)),
        "round" | "rounds" => Some((number, Unit::Rounds)),
        "pulse" | "pulses" => Some((number, Unit::Pulses)),
        _ => None,
    };
    let found = digits.trim().parse().ok().and_then(read).filter(|found| found.0.is_finite());
    found.ok_or_else(|| invalid(format!("`{text}` is not a number")))
}

/// A length of game time: `300s`, `5min`, `8h`, `10 rounds` or `40 pulses`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period(f64, Unit);

impl FromStr for Period {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        match quantity(text) {
            Ok((..0.0, _)) => Err(invalid("a time cannot be negative")),
            Ok((0.0, Unit::Plain)) => Ok(Self(0.0, Unit::Pulses)),
            Ok((count, unit @ (Unit::Seconds | Unit::Rounds | Unit::Pulses))) => {
                Ok(Self(count, unit))
            }
            Ok((_, Unit::Plain | Unit::Percent)) | Err(_) => {
                Err(invalid("write a time with its unit, as in `60s`, `5min`, `8h` or `10rounds`"))
            }
        }
    }
}

impl Period {
    /// The whole pulses in it.
    pub(super) fn pulses(self, rules: &Rules) -> u64 {
        (self.1.in_formula(self.0, rules) + TOLERANCE) as u64
    }
}
