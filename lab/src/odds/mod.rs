//! Exact odds.

mod die;
mod distribution;
mod effort;
mod formula;
mod paths;
mod question;
mod screen;
mod term;
mod throws;
mod weights;

use fracas_ir::Formula;
use serde::Serialize;

pub use distribution::Distribution;
pub use effort::TooLarge;
pub use question::Question;

use crate::matchup::MatchupError;
use crate::sim::as_map;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Odds {
    pub mean: f64,
    pub sd: f64,
    pub distribution: Distribution,
    /// Labels with their chances, in the order of the rule that gives them.
    #[serde(serialize_with = "as_map")]
    pub outcomes: Vec<(String, f64)>,
    /// For a swing, the chance that each avoidance band negates or reduces it.
    #[serde(serialize_with = "as_map", skip_serializing_if = "Vec::is_empty")]
    pub defences: Vec<(String, f64)>,
    /// What can go wrong on the way.
    pub faults: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum OddsError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("the formula reads something that only a fight can give it")]
    NotAlone,
    #[error(transparent)]
    Matchup(#[from] MatchupError),
    #[error("the rules refuse it as `{}`: {}", .0.reason(), .0)]
    Refused(fracas_runtime::Refusal),
}

impl Odds {
    fn new(distribution: Distribution, faults: Vec<String>) -> Self {
        let (mean, sd) = (distribution.mean(), distribution.sd());
        Self { mean, sd, distribution, outcomes: Vec::new(), defences: Vec::new(), faults }
    }

    /// The formula may hold only numbers, dice and functions of them.
    pub fn of_formula(formula: &Formula) -> Result<Self, OddsError> {
        let mut folder = formula::Folder::default();
        let mut values = folder.fold(&formula.code)?;
        let mut faults = Vec::new();
        if folder.clamped {
            faults.push(
                "a computed count or size of dice can pass its limit, and is held there".into(),
            );
        }
        if values.chance_that(f64::is_nan) > 0.0 {
            faults.push("the result can be not a number, which counts as 0".into());
            let sane = |value: f64| if value.is_nan() { 0.0 } else { value };
            values = values.map(sane, &mut effort::Effort::default())?;
        }
        Ok(Self::new(values, faults))
    }
}
