//! A [`Tally`] as rates and means: what `sim --json` prints.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::tally::{Faults, SideTally, Tally};
use super::{EncounterSummary, FighterSummary, OUTCOMES, encounters};
use crate::matchup::{First, Matchup};

/// Standard deviations that hold 95% of a normal distribution.
pub const Z95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Summary {
    pub pack: String,
    pub seed: u64,
    pub first: First,
    pub fights: u64,
    pub draws: u64,
    pub swings: u64,
    pub rounds: Spread,
    /// The mean length of a fight.
    pub seconds: f64,
    /// The length that was set for a fight, in seconds. Side B could not die.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<f64>,
    /// The seconds between encounters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest: Option<f64>,
    pub sides: [SideSummary; 2],
    /// Those of a gauntlet, in which the second of `sides` is all the foes together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<EncounterSummary>,
    pub faults: BTreeMap<String, Faults>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
    /// Each length that occurred, with how many fights had it.
    pub counts: Vec<(u32, u64)>,
}

/// Damage is the mean for a fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SideSummary {
    pub name: String,
    /// With the creatures' display names.
    pub title: String,
    pub wins: u64,
    pub win_rate: f64,
    pub ci95: [f64; 2],
    pub swings: u64,
    /// Shares of its swings.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, f64>"))]
    pub outcomes: Vec<Share>,
    pub damage: f64,
    pub damage_per_second: Option<f64>,
    /// From one fight to another.
    pub damage_per_second_sd: Option<f64>,
    /// Of the mean. It takes two fights to tell.
    pub damage_per_second_ci95: Option<[f64; 2]>,
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, f64>"))]
    pub damage_by_source: Vec<Share>,
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, f64>"))]
    pub damage_by_type: Vec<Share>,
    pub friendly_damage: f64,
    /// Shares of its fighters' lives.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, f64>"))]
    pub affect_uptime: Vec<Share>,
    /// When it wins, as a share of its full health.
    pub health_left: Option<f64>,
    /// Over the fights in which it hurt the other side at all.
    pub seconds_to_first_impact: Option<f64>,
    pub fighters: Vec<FighterSummary>,
}

/// One row of a breakdown.
pub type Share = (String, f64);

pub(crate) fn as_map<S: Serializer>(shares: &[Share], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(shares.iter().map(|(name, share)| (name, share)))
}

pub(super) fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

pub(super) fn share(part: u64, whole: u64) -> f64 {
    ratio(part, whole).unwrap_or(0.0)
}

/// Largest first.
pub(super) fn breakdown(parts: &BTreeMap<String, u64>, whole: u64) -> Vec<Share> {
    let mut rows: Vec<_> =
        parts.iter().map(|(name, &part)| (name.clone(), share(part, whole))).collect();
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    rows
}

/// Wilson's interval, which stays honest near 0 and 1.
pub fn ci95(wins: u64, fights: u64) -> [f64; 2] {
    let (won, lost, square) = (wins as f64, fights.saturating_sub(wins) as f64, Z95 * Z95);
    let reach = Z95 * (won * lost / (won + lost).max(1.0) + square / 4.0).sqrt();
    let bound = |reach| (won + square / 2.0 + reach) / (won + lost + square);
    [if won == 0.0 { 0.0 } else { bound(-reach) }, if lost == 0.0 { 1.0 } else { bound(reach) }]
}

/// The standard deviation of a fight's damage about what its length would give at the mean rate. Over
/// the mean length, that is the deviation of the rate: exactly so where every fight is as long.
fn damage_sd(tally: &Tally, side: &SideTally) -> f64 {
    let damage: f64 = side.damage_by_type.values().map(|&damage| damage as f64).sum();
    let (rate, squares) = (damage / tally.pulses as f64, side.damage_squared as f64);
    let residue = squares - 2.0 * rate * side.damage_by_pulses as f64
        + rate * rate * tally.pulses_squared as f64;
    // Any less is what rounding has left of nothing.
    if residue > squares * 1e-14 { (residue / tally.fights() as f64).sqrt() } else { 0.0 }
}

impl Summary {
    pub fn new(matchup: &Matchup, seed: u64, tally: &Tally) -> Self {
        let fights = tally.fights();
        let pulse = matchup.pack().rules.pulse_micros as f64 / 1e6;
        let seconds = share(tally.pulses, fights) * pulse;
        let (names, titles, nobody) = (matchup.names(), matchup.titles(), Default::default());
        let fighter = |index: usize| {
            let counts = tally.fighters.get(index).unwrap_or(&nobody);
            FighterSummary::new(matchup, &matchup.spawns()[index], counts, fights)
        };
        let members = [matchup.members(0), matchup.members(1).start..matchup.spawns().len()];
        let in_seconds =
            |pulses: u64| pulses as f64 * matchup.pack().rules.pulse_micros as f64 / 1e6;
        let side = |index: usize, side: &SideTally| {
            let swings = side.swings.iter().sum();
            let outcome = |(name, count): (&str, u64)| (name.to_owned(), share(count, swings));
            let damage_by_type = breakdown(&side.damage_by_type, fights);
            let damage = damage_by_type.iter().fold(0.0, |sum, (_, damage)| sum + damage);
            let rate =
                (seconds > 0.0).then(|| (damage / seconds, damage_sd(tally, side) / seconds));
            let interval = |(mean, sd): (f64, f64)| {
                let reach = Z95 * sd / (fights as f64 - 1.0).sqrt();
                [(mean - reach).max(0.0), mean + reach]
            };
            SideSummary {
                name: names[index].clone(),
                title: titles[index].clone(),
                wins: side.wins,
                win_rate: share(side.wins, fights),
                ci95: ci95(side.wins, fights),
                swings,
                outcomes: OUTCOMES.into_iter().zip(side.swings).map(outcome).collect(),
                damage,
                damage_per_second: rate.map(|(mean, _)| mean),
                damage_per_second_sd: rate.map(|(_, sd)| sd),
                damage_per_second_ci95: rate.filter(|_| fights > 1).map(interval),
                damage_by_source: breakdown(&side.damage_by_source, fights),
                damage_by_type,
                friendly_damage: share(side.friendly_damage, fights),
                affect_uptime: breakdown(&side.affect_pulses, side.pulses_alive),
                health_left: ratio(side.health_left, side.health_full)
                    .filter(|_| matchup.duration().is_none()),
                seconds_to_first_impact: ratio(side.first_impact_pulses, side.impacts)
                    .map(|pulses| pulses * pulse),
                fighters: members[index].clone().map(fighter).collect(),
            }
        };
        Self {
            pack: matchup.pack().name().to_owned(),
            seed,
            first: matchup.first(),
            fights,
            draws: fights.saturating_sub(tally.sides[0].wins + tally.sides[1].wins),
            swings: tally.swings(),
            rounds: Spread::new(&tally.rounds),
            seconds,
            duration: matchup.duration().map(in_seconds),
            rest: matchup.is_gauntlet().then(|| in_seconds(matchup.rest())),
            sides: [0, 1].map(|index| side(index, &tally.sides[index])),
            encounters: encounters::summarise(matchup, tally),
            faults: tally.faults.clone(),
        }
    }

    /// What a side is judged by, with its interval: its damage a second in fights of a set length,
    /// and otherwise its win rate.
    pub fn score(&self, side: usize) -> (f64, [f64; 2]) {
        let side = &self.sides[side];
        if self.duration.is_none() {
            return (side.win_rate, side.ci95);
        }
        let rate = side.damage_per_second.unwrap_or_default();
        (rate, side.damage_per_second_ci95.unwrap_or([rate; 2]))
    }

    /// Until the last change in any fighter's pools.
    pub fn pool_seconds(&self) -> f64 {
        let fighters = self.sides.iter().flat_map(|side| &side.fighters);
        let ends =
            fighters.flat_map(|one| one.pools.values()).filter_map(|pool| pool.over_time.last());
        ends.map(|end| end.0).fold(0.0, f64::max)
    }
}

impl Spread {
    fn new(counts: &BTreeMap<u32, u64>) -> Self {
        let fights = counts.values().sum::<u64>().max(1) as f64;
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            let weighted = |(&rounds, &count): (&u32, &u64)| measure(rounds.into()) * count as f64;
            counts.iter().map(weighted).fold(0.0, |sum, part| sum + part) / fights
        };
        let mean = mean_of(&|rounds| rounds);
        let sd = mean_of(&|rounds| (rounds - mean).powi(2)).sqrt();
        Self { mean, sd, counts: counts.clone().into_iter().collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::ci95;

    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = ci95(50, 100);
        assert!((low - 0.403_83).abs() < 1e-5 && (high - 0.596_17).abs() < 1e-5);
        let [low, high] = ci95(0, 10);
        assert!(low == 0.0 && (high - 0.277_53).abs() < 1e-5);
        assert_eq!(ci95(10, 10)[1], 1.0);
    }
}
