//! The same fights at each value of one number.

use std::str::FromStr;

use serde::Serialize;

use super::{SimError, Summary, Tally};
use crate::matchup::quantity::{Unit, quantity};
use crate::matchup::setting::{Form, Written};
use crate::matchup::side::invalid;
use crate::matchup::{Matchup, MatchupError, Setting, Subject};

const POINTS: f64 = 1_001.0;

/// `SUBJECT=LO..HI`, or `LO..HI:STEP`. Both ends are included, and are read as a
/// [`Setting`]'s number is.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    subject: Subject,
    form: Form,
    values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Curve {
    #[cfg_attr(test, schemars(with = "String"))]
    pub subject: Subject,
    /// The two parts of `subject`, unless it is a constant.
    pub creature: Option<String>,
    pub attribute: Option<String>,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Point {
    /// The number that it was played with.
    pub value: f64,
    #[serde(flatten)]
    pub summary: Summary,
}

impl FromStr for Sweep {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let misshapen = || invalid("write creature.attribute=LO..HI, as in `orc.strength=10..20`");
        let Written { subject, operator, rest: range } =
            Written::split(text).ok_or_else(misshapen)?;
        let (ends, step) = range.split_once(':').map_or((range, None), |(a, b)| (a, Some(b)));
        let (low, high) = ends.split_once("..").ok_or_else(misshapen)?;
        let backwards = format!("the range is backwards; write {}..{}", high.trim(), low.trim());
        let ((form, low), (other, high)) =
            (Form::read(operator, low)?, Form::read(operator, high)?);
        if form != other {
            return Err(invalid(
                "write both ends alike, as in `=8..12`, `=50%..150%` or `+=-2..2`",
            ));
        }
        let are_whole = !form.multiplies() && low.fract() == 0.0 && high.fract() == 0.0;
        let step = match step.map(quantity).transpose()? {
            Some((step, unit)) if unit == form.unit => step,
            Some(_) if !matches!(form.unit, Unit::Plain | Unit::Percent) => {
                return Err(invalid("write the step as the ends are, as in `1s..3s:500ms`"));
            }
            Some(_) => return Err(invalid("the step has a `%` if the ends do, and only then")),
            None if low == high || are_whole => 1.0,
            None => (high - low) / 10.0,
        };
        if high < low {
            return Err(invalid(backwards));
        }
        if step <= 0.0 {
            return Err(invalid("the step must be above 0"));
        }
        let points = ((high - low) / step + 1e-9).floor() + 1.0;
        if points > POINTS || points.is_nan() {
            let why =
                format!("a sweep has at most {POINTS} points; add a step, as in `0..5000:100`");
            return Err(invalid(why));
        }
        // Three steps of 0.1 should read 0.3, and be the value that `--set` would give.
        let places = (12.0 - step.log10()) as usize;
        let value = |index| {
            let value = low + f64::from(index) * step;
            format!("{value:.places$}").parse().map_or(value, |tidy: f64| tidy + 0.0)
        };
        Ok(Self { subject, form, values: (0..points as u32).map(value).collect() })
    }
}

impl Sweep {
    pub fn points(&self) -> u64 {
        self.values.len() as u64
    }

    /// Says what is wrong with it before any fight is played.
    pub fn check(&self, matchup: &Matchup) -> Result<(), MatchupError> {
        self.values.iter().try_for_each(|&value| self.at(matchup, value).map(drop))
    }

    pub fn run(
        &self,
        matchup: &Matchup,
        seed: u64,
        simulate: impl Fn(&Matchup) -> Result<Tally, SimError>,
    ) -> Result<Curve, SimError> {
        let point = |&value: &f64| {
            let matchup = self.at(matchup, value)?;
            let value = matchup.value(&self.subject)?;
            Ok(Point { value, summary: Summary::new(&matchup, seed, &simulate(&matchup)?) })
        };
        let mut points = self.values.iter().map(point).collect::<Result<Vec<_>, SimError>>()?;
        points.sort_by(|a, b| a.value.total_cmp(&b.value));
        let (creature, attribute) = match self.subject.clone() {
            Subject::Stat { who, name } => (Some(who), Some(name)),
            Subject::Constant(_) => (None, None),
        };
        Ok(Curve { subject: self.subject.clone(), creature, attribute, points })
    }

    fn at(&self, matchup: &Matchup, number: f64) -> Result<Matchup, MatchupError> {
        matchup.with(&Setting { subject: self.subject.clone(), form: self.form, number })
    }
}
