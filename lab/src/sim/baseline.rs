//! Whether a win rate, or in fights of a set length the damage a second, has moved since an earlier run.

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::matchup::{First, Matchup, Side, without_letter};

/// Standard errors. Chance alone passes this in about 1 run in 370, so a guard seldom cries wolf.
const MORE_THAN_CHANCE: f64 = 3.0;

/// What is needed of an earlier run's JSON.
#[derive(Clone, Debug, Deserialize)]
pub struct Baseline {
    fights: u64,
    sides: [Record; 2],
    duration: Option<f64>,
    /// The first release did not say, and gave side A every first move.
    #[serde(default = "side_a")]
    pub first: First,
}

fn side_a() -> First {
    First::A
}

#[derive(Clone, Debug, Deserialize)]
struct Record {
    name: String,
    wins: u64,
    damage_per_second: Option<f64>,
    damage_per_second_sd: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error("this is not the output of `sim --json`: {0}")]
    Misshapen(#[from] serde_json::Error),
    #[error("its counts of fights and wins are impossible")]
    Impossible,
    #[error("it is a run of {0} against {1}, not of these sides")]
    OtherSides(String, String),
    #[error("it measured damage, with `--for {0}s`, and this run counts wins")]
    OfDamage(f64),
    #[error("it counted wins, and a run with `--for` measures damage")]
    OfWins,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Comparison {
    pub name: String,
    /// Its win rate or, in fights of a set length, its damage a second.
    pub was: f64,
    pub now: f64,
    /// The change, in standard errors.
    pub z: f64,
    pub moved: bool,
}

impl Baseline {
    pub fn read(json: &str, matchup: &Matchup) -> Result<Self, BaselineError> {
        let baseline: Self = serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
        let [a, b] = &baseline.sides;
        if baseline.fights == 0 || a.wins.saturating_add(b.wins) > baseline.fights {
            return Err(BaselineError::Impossible);
        }
        let names = [&a.name, &b.name].map(|name| without_letter(name).split(" then "));
        let old = names
            .into_iter()
            .flatten()
            .map(|name| name.parse().ok().map(|old: Side| old.creatures));
        if !old.eq(matchup.all_sides().map(|side| Some(side.creatures.clone()))) {
            return Err(BaselineError::OtherSides(a.name.clone(), b.name.clone()));
        }
        match (baseline.duration, matchup.duration()) {
            (Some(seconds), None) => Err(BaselineError::OfDamage(seconds)),
            (None, Some(_)) => Err(BaselineError::OfWins),
            _ => Ok(baseline),
        }
    }

    /// For each side, a test of two proportions or of two means.
    pub fn compare(&self, summary: &Summary) -> [Comparison; 2] {
        let (then, since) = (self.fights as f64, summary.fights as f64);
        [0, 1].map(|index| {
            let (old, side) = (&self.sides[index], &summary.sides[index]);
            let (was, variance) = if self.duration.is_some() {
                let [before, after] = [old.damage_per_second_sd, side.damage_per_second_sd]
                    .map(|sd| sd.unwrap_or_default().powi(2));
                let was = old.damage_per_second.unwrap_or_default();
                // With no dice there is no chance, but a number may lose a digit in its file.
                (was, before / then + after / since + (was * 1e-12).powi(2) + f64::MIN_POSITIVE)
            } else {
                let pooled = (old.wins as f64 + side.wins as f64) / (then + since);
                (old.wins as f64 / then, pooled * (1.0 - pooled) * (1.0 / then + 1.0 / since))
            };
            let (now, _) = summary.score(index);
            let z = if variance > 0.0 { (now - was) / variance.sqrt() } else { 0.0 };
            Comparison { name: side.name.clone(), was, now, z, moved: z.abs() > MORE_THAN_CHANCE }
        })
    }
}
