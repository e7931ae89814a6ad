//! How side A fared in each encounter of a gauntlet.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::summary::{ci95, ratio, share};
use super::tally::{Tally, grow};
use crate::matchup::{Matchup, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncounterTally {
    pub fights: u64,
    pub wins: u64,
    pub draws: u64,
    pub rounds: u64,
    pub deaths: u64,
    /// In its wins: what the survivors had left, and the side's maximum as the gauntlet began.
    pub health_left: u64,
    pub health_full: u64,
}

impl AddAssign for EncounterTally {
    fn add_assign(&mut self, other: Self) {
        grow(&mut self.fights, other.fights);
        grow(&mut self.wins, other.wins);
        grow(&mut self.draws, other.draws);
        grow(&mut self.rounds, other.rounds);
        grow(&mut self.deaths, other.deaths);
        grow(&mut self.health_left, other.health_left);
        grow(&mut self.health_full, other.health_full);
    }
}

/// The rest before an encounter is a part of it. Rates and means are null if no fight came so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EncounterSummary {
    /// Of the foes.
    pub name: String,
    pub title: String,
    /// Those in which side A had won every encounter before it.
    pub fights: u64,
    pub wins: u64,
    pub draws: u64,
    /// Of its own `fights`.
    pub win_rate: Option<f64>,
    pub ci95: [f64; 2],
    /// The share of all fights in which side A won this encounter and every one before it.
    pub cleared: f64,
    pub rounds: Option<f64>,
    /// On side A.
    pub deaths: Option<f64>,
    /// After a win, as a share of side A's full health.
    pub health_left: Option<f64>,
}

/// Empty unless the matchup is a gauntlet.
pub(super) fn summarise(matchup: &Matchup, tally: &Tally) -> Vec<EncounterSummary> {
    let encounter = |(number, foes): (usize, &Side)| {
        let counts = tally.encounters.get(number).copied().unwrap_or_default();
        let EncounterTally { fights, wins, draws, .. } = counts;
        EncounterSummary {
            name: foes.name.clone(),
            title: matchup.title(foes),
            fights,
            wins,
            draws,
            win_rate: ratio(wins, fights),
            ci95: ci95(wins, fights),
            cleared: share(wins, tally.fights()),
            rounds: ratio(counts.rounds, fights),
            deaths: ratio(counts.deaths, fights),
            health_left: ratio(counts.health_left, counts.health_full),
        }
    };
    let foes = matchup.all_sides().skip(1).filter(|_| matchup.is_gauntlet());
    foes.enumerate().map(encounter).collect()
}
