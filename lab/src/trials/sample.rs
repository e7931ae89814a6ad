//! Sums over fights, and the estimates that they give.

use std::array::from_fn;
use std::ops::AddAssign;

use serde::Serialize;

use super::{Estimate, Measure};
use crate::matchup::Matchup;
use crate::sim::{Played, Z95, ci95};

/// Side A's fights under one condition.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    wins: u64,
    rounds: Moments<2>,
    damage: Moments<2>,
}

/// Side A's figures under one condition.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reading {
    pub win_rate: f64,
    /// Of the win rate.
    pub ci95: [f64; 2],
    pub fights: u64,
    pub rounds: f64,
    pub rounds_ci95: [f64; 2],
    pub damage_per_second: f64,
    pub damage_per_second_ci95: [f64; 2],
}

/// Fights that were played twice from the same seed: as things are, and with a change.
#[derive(Clone, Default)]
pub(crate) struct Pairs {
    /// The parts of the measure without the change, and then with it.
    moments: Moments<4>,
    /// The pairs whose two fights measured differently.
    pub changed: u64,
}

/// Of `N` numbers from each fight: their sums, and those of their products.
#[derive(Clone)]
struct Moments<const N: usize> {
    count: u64,
    sums: [u128; N],
    products: [[u128; N]; N],
}

/// Every measure is a ratio of two sums: wins to fights, rounds to fights, or damage to pulses.
fn parts(measure: Measure, fight: Played) -> [u64; 2] {
    match measure {
        Measure::WinRate => [u64::from(fight.winner == Some(0)), 1],
        Measure::Rounds => [fight.rounds.into(), 1],
        Measure::DamagePerSecond => [fight.damage[0], fight.pulses],
    }
}

fn pulses_a_second(matchup: &Matchup) -> f64 {
    1e6 / matchup.pack().rules.pulse_micros as f64
}

impl Sample {
    pub fn fights(&self) -> u64 {
        self.rounds.count
    }

    pub fn count(&mut self, fight: Played) {
        self.wins += parts(Measure::WinRate, fight)[0];
        self.rounds.count(parts(Measure::Rounds, fight));
        self.damage.count(parts(Measure::DamagePerSecond, fight));
    }

    pub fn read(&self, matchup: &Matchup) -> Reading {
        let rounds = self.rounds.estimate([1.0]);
        let damage = self.damage.estimate([pulses_a_second(matchup)]);
        Reading {
            win_rate: self.wins as f64 / self.fights() as f64,
            ci95: ci95(self.wins, self.fights()),
            fights: self.fights(),
            rounds: rounds.mean,
            rounds_ci95: rounds.ci95.map(|bound| bound.max(0.0)),
            damage_per_second: damage.mean,
            damage_per_second_ci95: damage.ci95.map(|bound| bound.max(0.0)),
        }
    }
}

impl Reading {
    pub fn of(&self, measure: Measure) -> Estimate {
        let (mean, ci95) = match measure {
            Measure::WinRate => (self.win_rate, self.ci95),
            Measure::Rounds => (self.rounds, self.rounds_ci95),
            Measure::DamagePerSecond => (self.damage_per_second, self.damage_per_second_ci95),
        };
        Estimate { mean, ci95 }
    }
}

impl Pairs {
    pub fn count(&mut self, measure: Measure, without: Played, with: Played) {
        let ([a, b], [c, d]) = (parts(measure, without), parts(measure, with));
        self.moments.count([a, b, c, d]);
        self.changed += u64::from([a, b] != [c, d]);
    }

    /// What the change adds. Only the pairs that differ make it uncertain.
    pub fn gain(&self, measure: Measure, without: &Matchup, with: &Matchup) -> Estimate {
        match measure {
            Measure::WinRate => {
                let Moments { count, sums: [before, _, after, _], .. } = self.moments;
                gain_in_wins(after as f64 - before as f64, self.changed as f64, count as f64)
            }
            Measure::Rounds => self.moments.estimate([-1.0, 1.0]),
            Measure::DamagePerSecond => {
                self.moments.estimate([-pulses_a_second(without), pulses_a_second(with)])
            }
        }
    }
}

/// Bonett and Price's interval: one more pair is counted each way, so that it stays honest when few
/// or none differ.
fn gain_in_wins(net: f64, changed: f64, fights: f64) -> Estimate {
    let pairs = fights + 2.0;
    let centre = net / pairs;
    let reach = Z95 * (((changed + 2.0) / pairs - centre * centre) / pairs).sqrt();
    Estimate { mean: net / fights, ci95: [(centre - reach).max(-1.0), (centre + reach).min(1.0)] }
}

impl<const N: usize> Moments<N> {
    fn count(&mut self, numbers: [u64; N]) {
        let sums = numbers.map(u128::from);
        *self += &Self { count: 1, sums, products: sums.map(|a| sums.map(|b| a * b)) };
    }

    /// The sums go in twos, each two being a ratio. This is the sum of those ratios times `weights`,
    /// with a normal interval from how far each fight moves it.
    fn estimate<const RATIOS: usize>(&self, weights: [f64; RATIOS]) -> Estimate {
        let whole = |ratio: usize| self.sums[2 * ratio + 1].max(1) as f64;
        let ratios: [f64; RATIOS] = from_fn(|ratio| self.sums[2 * ratio] as f64 / whole(ratio));
        let slopes: [f64; N] =
            from_fn(|sum| weights[sum / 2] / whole(sum / 2) * [1.0, -ratios[sum / 2]][sum % 2]);
        let term = |both: usize| {
            let (a, b) = (both / N, both % N);
            slopes[a] * slopes[b] * self.products[a][b] as f64
        };
        let squares: f64 = (0..N * N).map(term).sum();
        // Any less is what rounding has left of nothing.
        let is_real = squares > (0..N * N).map(|both| term(both).abs()).sum::<f64>() * 1e-14;
        let count = self.count as f64;
        let reach = match self.count {
            0 | 1 => f64::INFINITY,
            _ if is_real => Z95 * (squares * count / (count - 1.0)).sqrt(),
            _ => 0.0,
        };
        let mean: f64 = weights.iter().zip(ratios).map(|(weight, ratio)| weight * ratio).sum();
        Estimate { mean, ci95: [mean - reach, mean + reach] }
    }
}

impl<const N: usize> Default for Moments<N> {
    fn default() -> Self {
        Self { count: 0, sums: [0; N], products: [[0; N]; N] }
    }
}

impl<const N: usize> AddAssign<&Self> for Moments<N> {
    fn add_assign(&mut self, other: &Self) {
        self.count += other.count;
        let ours = self.sums.iter_mut().chain(self.products.as_flattened_mut());
        let theirs = other.sums.iter().chain(other.products.as_flattened());
        ours.zip(theirs).for_each(|(sum, &more)| *sum = sum.saturating_add(more));
    }
}

impl AddAssign<&Self> for Sample {
    fn add_assign(&mut self, other: &Self) {
        self.wins += other.wins;
        self.rounds += &other.rounds;
        self.damage += &other.damage;
    }
}

impl AddAssign<&Self> for Pairs {
    fn add_assign(&mut self, other: &Self) {
        self.moments += &other.moments;
        self.changed += other.changed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paired_interval_ignores_what_the_pairs_share() {
        let mut pairs = Moments::<4>::default();
        for (without, with) in [(1_000, 1_001), (5, 7), (70_000, 70_003)] {
            pairs.count([without, 1, with, 1]);
        }
        // The differences are 1, 2 and 3, with a deviation of 1.
        let Estimate { mean, ci95: [_, high] } = pairs.estimate([-1.0, 1.0]);
        assert!((mean - 2.0).abs() < 1e-9 && (high - 2.0 - Z95 / 3f64.sqrt()).abs() < 1e-5);
    }

    #[test]
    fn no_changed_fight_is_no_proof_of_no_gain() {
        let Estimate { mean, ci95: [low, high] } = gain_in_wins(0.0, 0.0, 98.0);
        assert!(mean == 0.0 && low == -high && (high - Z95 * 2f64.sqrt() / 100.0).abs() < 1e-12);
    }
}
