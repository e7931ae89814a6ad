//! The chance of each value that a result can take.

use std::collections::HashMap;

use serde::Serialize;

use super::effort::{Effort, TooLarge, within_values};
use super::weights::Weights;

/// What filing one value under its key costs, in multiply-adds.
const FILING: u64 = 150;
/// What one step of a formula costs, in multiply-adds.
const OPERATION: u64 = 20;

/// Values with their chances, ascending; a result that is not a number comes last.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Distribution(Vec<(f64, f64)>);

/// A [`Distribution`] in the making.
#[derive(Default)]
pub(super) struct Gathering(HashMap<u64, f64>);

impl Gathering {
    pub fn add(&mut self, value: f64, chance: f64) -> Result<(), TooLarge> {
        // One key for every NaN, and one for both zeros.
        let key = if value.is_nan() { f64::NAN.abs() } else { value + 0.0 };
        if chance > 0.0 {
            *self.0.entry(key.to_bits()).or_default() += chance;
        }
        within_values(self.0.len() as u64)
    }

    pub fn mix_in(
        &mut self,
        part: &Distribution,
        share: f64,
        effort: &mut Effort,
    ) -> Result<(), TooLarge> {
        effort.spend(part.len() * FILING)?;
        part.iter().try_for_each(|(value, chance)| self.add(value, chance * share))
    }

    pub fn finish(self) -> Distribution {
        let mut chances: Vec<_> =
            self.0.into_iter().map(|(bits, chance)| (f64::from_bits(bits), chance)).collect();
        chances.sort_by(|a, b| a.0.total_cmp(&b.0));
        Distribution(chances)
    }
}

impl Distribution {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> + Clone {
        self.0.iter().copied()
    }

    pub(super) fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| value * chance).sum()
    }

    pub(super) fn sd(&self) -> f64 {
        let mean = self.mean();
        self.iter().map(|(value, chance)| (value - mean).powi(2) * chance).sum::<f64>().sqrt()
    }

    pub fn chance_that(&self, test: impl Fn(f64) -> bool) -> f64 {
        self.iter().filter(|&(value, _)| test(value)).fold(0.0, |sum, (_, chance)| sum + chance)
    }

    pub(super) fn len(&self) -> u64 {
        self.0.len() as u64
    }

    pub(super) fn certain(value: f64) -> Self {
        Self(vec![(value, 1.0)])
    }

    pub(super) fn of_totals(totals: &Weights) -> Self {
        Self(totals.iter().map(|(total, chance)| (total as f64, chance)).collect())
    }

    pub(super) fn map(
        &self,
        apply: impl Fn(f64) -> f64,
        effort: &mut Effort,
    ) -> Result<Self, TooLarge> {
        Self::certain(0.0).combine(self, |_, value| apply(value), effort)
    }

    /// The two must be independent.
    pub(super) fn combine(
        &self,
        other: &Self,
        apply: impl Fn(f64, f64) -> f64,
        effort: &mut Effort,
    ) -> Result<Self, TooLarge> {
        effort.spend(self.len() * other.len() * OPERATION)?;
        let mut results = Gathering::default();
        for (left, share) in self.iter() {
            // Comparisons, `min` and `floor` give long runs of one result, which are filed once.
            let mut pairs =
                other.iter().map(|(right, chance)| (apply(left, right), chance)).peekable();
            while let Some((result, mut chance)) = pairs.next() {
                while let Some((_, more)) = pairs.next_if(|next| next.0 == result) {
                    chance += more;
                }
                effort.spend(FILING)?;
                results.add(result, chance * share)?;
            }
        }
        Ok(results.finish())
    }

    /// `self + sign * other` by convolution, where both are closely packed whole numbers.
    pub(super) fn convolve(
        &self,
        other: &Self,
        sign: i64,
        effort: &mut Effort,
    ) -> Result<Option<Self>, TooLarge> {
        let (Some(left), Some(right)) = (self.totals(), other.totals()) else { return Ok(None) };
        within_values(left.width() + right.width() - 1)?;
        effort.spend((left.width() + OPERATION) * other.len())?;
        let mut sum = Weights::default();
        right.iter().for_each(|(total, chance)| sum.add(&left, sign * total, chance));
        sum.trim();
        Ok(Some(Self::of_totals(&sum)))
    }

    fn totals(&self) -> Option<Weights> {
        let (lowest, highest) = (self.0.first()?.0, self.0.last()?.0);
        let whole = |value: f64| value.fract() == 0.0 && value.abs() < 1e15;
        if !self.iter().all(|(value, _)| whole(value)) || highest - lowest > 2.0 * self.len() as f64
        {
            return None;
        }
        let mut chances = vec![0.0; (highest - lowest) as usize + 1];
        self.iter().for_each(|(value, chance)| chances[(value - lowest) as usize] = chance);
        Some(Weights::new(lowest as i64, chances))
    }
}
