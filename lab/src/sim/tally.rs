//! What a range of fights came to, in whole numbers, so that ranges add up exactly in any order.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use fracas_runtime::Zone;
use fracas_runtime::probe::Probe;
use serde::{Deserialize, Serialize};

use super::{EncounterTally, FighterTally, describe_fault};

/// A script can put anything in a fault's message. Keeping the first few in order of text bounds
/// memory, and gives the same few however the fights are split.
pub(crate) const KINDS_OF_FAULT: usize = 20;

/// Times are in pulses, and sums stop at the most that they can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How many fights ended in each round.
    pub rounds: BTreeMap<u32, u64>,
    pub pulses: u64,
    /// The sum of each fight's length squared.
    pub pulses_squared: u128,
    pub sides: [SideTally; 2],
    /// As [`Matchup::spawns`](crate::matchup::Matchup::spawns) has them.
    pub fighters: Vec<FighterTally>,
    /// Those of a gauntlet, as far as any fight came.
    pub encounters: Vec<EncounterTally>,
    /// By where and what.
    pub faults: BTreeMap<String, Faults>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Faults {
    pub count: u64,
    /// The index of the first fight that had one.
    pub first_fight: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideTally {
    pub wins: u64,
    /// In the fights it won: what the survivors had left, and the side's maximum at the start.
    pub health_left: u64,
    pub health_full: u64,
    /// Misses, avoided swings, hits and criticals.
    pub swings: [u64; 4],
    /// What its blows took off the other side's pools and buffers.
    pub damage_by_source: BTreeMap<String, u64>,
    pub damage_by_type: BTreeMap<String, u64>,
    /// The sums of that in each fight, squared and times the fight's length.
    pub damage_squared: u128,
    pub damage_by_pulses: u128,
    /// What they took off its own.
    pub friendly_damage: u64,
    /// How long its fighters lived, and bore each affect, summed over them.
    pub pulses_alive: u64,
    pub affect_pulses: BTreeMap<String, u64>,
    /// The fights in which it hurt the other side, and the sum of the pulses when it first did.
    pub impacts: u64,
    pub first_impact_pulses: u64,
}

#[inline]
pub(super) fn grow(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

#[inline]
pub(super) fn grow_wide(sum: &mut u128, more: u128) {
    *sum = sum.saturating_add(more);
}

/// The shorter list is taken to go on with zeros.
pub(super) fn add_in_order<T: Default>(sums: &mut Vec<T>, more: Vec<T>, add: impl Fn(&mut T, T)) {
    sums.resize_with(sums.len().max(more.len()), T::default);
    sums.iter_mut().zip(more).for_each(|(sum, more)| add(sum, more));
}

pub(super) fn grow_each<K: Ord>(sums: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(key, more)| grow(sums.entry(key).or_default(), more));
}

impl Tally {
    pub fn fights(&self) -> u64 {
        self.rounds.values().sum()
    }

    pub fn swings(&self) -> u64 {
        self.sides.iter().flat_map(|side| side.swings).sum()
    }

    #[inline]
    pub(super) fn count_faults(&mut self, zone: &mut Zone, fight: u64) {
        if zone.has_events() {
            self.drain_faults(zone, fight);
        }
    }

    #[cold]
    fn drain_faults(&mut self, zone: &mut Zone, fight: u64) {
        for fault in zone.drain_events().filter_map(|event| describe_fault(&event)) {
            self.add_faults(fault, Faults { count: 1, first_fight: fight });
        }
    }

    fn add_faults(&mut self, fault: String, more: Faults) {
        let faults = self.faults.entry(fault).or_insert(Faults { count: 0, ..more });
        grow(&mut faults.count, more.count);
        faults.first_fight = faults.first_fight.min(more.first_fight);
        if self.faults.len() > KINDS_OF_FAULT {
            self.faults.pop_last();
        }
    }
}

impl SideTally {
    pub(super) fn count_win(&mut self, health_left: u64, health_full: u64) {
        self.wins += 1;
        grow(&mut self.health_left, health_left);
        grow(&mut self.health_full, health_full);
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        grow_each(&mut self.rounds, other.rounds);
        grow(&mut self.pulses, other.pulses);
        grow_wide(&mut self.pulses_squared, other.pulses_squared);
        add_in_order(&mut self.fighters, other.fighters, FighterTally::add_assign);
        add_in_order(&mut self.encounters, other.encounters, EncounterTally::add_assign);
        self.sides.iter_mut().zip(other.sides).for_each(|(side, more)| *side += more);
        other.faults.into_iter().for_each(|(fault, more)| self.add_faults(fault, more));
    }
}

impl AddAssign for SideTally {
    fn add_assign(&mut self, other: Self) {
        grow(&mut self.wins, other.wins);
        grow(&mut self.health_left, other.health_left);
        grow(&mut self.health_full, other.health_full);
        self.swings.iter_mut().zip(other.swings).for_each(|(sum, more)| grow(sum, more));
        grow_each(&mut self.damage_by_source, other.damage_by_source);
        grow_each(&mut self.damage_by_type, other.damage_by_type);
        grow_wide(&mut self.damage_squared, other.damage_squared);
        grow_wide(&mut self.damage_by_pulses, other.damage_by_pulses);
        grow(&mut self.friendly_damage, other.friendly_damage);
        grow(&mut self.pulses_alive, other.pulses_alive);
        grow_each(&mut self.affect_pulses, other.affect_pulses);
        grow(&mut self.impacts, other.impacts);
        grow(&mut self.first_impact_pulses, other.first_impact_pulses);
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total += tally);
        total
    }
}
