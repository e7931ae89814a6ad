//! What became of each fighter. What a summon does or suffers counts as its summoner's.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use fracas_ir::{CreatureId, find};
use fracas_runtime::command::Spawn;
use serde::{Deserialize, Serialize};

use super::follower::round_of;
use super::summary::{breakdown, share};
use super::tally::{add_in_order, grow, grow_each};
use super::{Share, as_map};
use crate::matchup::Matchup;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FighterTally {
    pub deaths: u64,
    pub damage: u64,
    pub damage_taken: u64,
    pub healing: u64,
    pub uses: BTreeMap<String, u64>,
    /// The fights that `pools` are summed over.
    pub followed: u64,
    pub pools: BTreeMap<String, PoolTally>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PoolTally {
    /// As the fighter arrived.
    pub max: u64,
    /// From each reading to the next, starting from 0. So a fight that is over adds nothing more.
    pub changes: Vec<i64>,
}

impl PoolTally {
    pub(super) fn add_change(&mut self, reading: usize, change: i64) {
        if change != 0 {
            self.changes.resize(reading, 0);
            self.changes.push(change);
        }
    }
}

impl AddAssign for PoolTally {
    fn add_assign(&mut self, other: Self) {
        grow(&mut self.max, other.max);
        add_in_order(&mut self.changes, other.changes, |sum, more| *sum = sum.saturating_add(more));
    }
}

impl AddAssign for FighterTally {
    fn add_assign(&mut self, other: Self) {
        grow(&mut self.deaths, other.deaths);
        grow(&mut self.damage, other.damage);
        grow(&mut self.damage_taken, other.damage_taken);
        grow(&mut self.healing, other.healing);
        grow_each(&mut self.uses, other.uses);
        grow(&mut self.followed, other.followed);
        other
            .pools
            .into_iter()
            .for_each(|(name, pool)| *self.pools.entry(name).or_default() += pool);
    }
}

/// Amounts and uses are the means for a fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FighterSummary {
    pub name: String,
    pub creature: String,
    /// The fights in which it died.
    pub deaths: u64,
    pub death_rate: f64,
    /// To the other side.
    pub damage: f64,
    /// From anyone.
    pub damage_taken: f64,
    /// That it gave, to anyone, less what did not fit.
    pub healing: f64,
    /// By ability. One that its creature has and never used is there too.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, f64>"))]
    pub uses: Vec<Share>,
    /// The fights that `pools` are the means of.
    pub pool_fights: u64,
    pub pools: BTreeMap<String, PoolSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PoolSummary {
    /// As the fighter arrived.
    pub max: f64,
    /// Seconds since then, and the pool's value. It changes no more after the last.
    pub over_time: Vec<(f64, f64)>,
}

impl PoolSummary {
    /// Its latest reading by then.
    pub fn at(&self, seconds: f64) -> f64 {
        let taken = self.over_time.partition_point(|point| point.0 <= seconds);
        self.over_time[..taken].last().map_or(0.0, |point| point.1)
    }

    pub fn changes(&self) -> bool {
        self.over_time.windows(2).any(|pair| pair[0].1 != pair[1].1)
    }

    /// Its maximum, unless it has been higher.
    pub fn peak(&self) -> f64 {
        self.over_time.iter().map(|point| point.1).fold(self.max, f64::max)
    }
}

impl FighterSummary {
    pub(super) fn new(matchup: &Matchup, spawn: &Spawn, tally: &FighterTally, fights: u64) -> Self {
        let pack = matchup.pack();
        let creature: Option<CreatureId> = find(&pack.creatures, &spawn.creature);
        let mut uses = tally.uses.clone();
        for &ability in creature.iter().flat_map(|&creature| &pack[creature].abilities) {
            uses.entry(pack[ability].name.clone()).or_default();
        }
        let round_micros = pack.rules.round as f64 * pack.rules.pulse_micros as f64;
        let pool = |(name, pool): (&String, &PoolTally)| {
            let mut sum = 0.0;
            let point = |(reading, &change): (usize, &i64)| {
                sum += change as f64;
                (round_of(reading) as f64 * round_micros / 1e6, sum / tally.followed as f64)
            };
            let changes = if pool.changes.is_empty() { &[0][..] } else { &pool.changes };
            let over_time = changes.iter().enumerate().map(point).collect();
            (name.clone(), PoolSummary { max: share(pool.max, tally.followed), over_time })
        };
        Self {
            name: spawn.name.to_string(),
            creature: spawn.creature.to_string(),
            deaths: tally.deaths,
            death_rate: share(tally.deaths, fights),
            damage: share(tally.damage, fights),
            damage_taken: share(tally.damage_taken, fights),
            healing: share(tally.healing, fights),
            uses: breakdown(&uses, fights),
            pool_fights: tally.followed,
            pools: tally.pools.iter().map(pool).collect(),
        }
    }
}
