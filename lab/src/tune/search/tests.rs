//! The search, on curves that are known exactly.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::matchup::side::invalid;

/// Its intervals narrow as a win rate's do. It cannot be played where it gives nothing.
struct Known<F>(F);

impl<F: Fn(i64) -> Option<f64>> Curve for Known<F> {
    fn play(&mut self, at: i64, fights: u64) -> Result<Estimate, TrialError> {
        let mean = self.0(at).ok_or_else(|| invalid("no such fight"))?;
        let reach = 1.0 / (fights as f64).sqrt();
        Ok(Estimate { mean, ci95: [mean - reach, mean + reach] })
    }
}

fn outwards(curve: impl Fn(i64) -> Option<f64>, target: f64, start: i64) -> Found {
    let mut curve = Known(curve);
    Search::new(&mut curve, target, 40_000, start, [-100_000, 100_000]).outwards().expect("found")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn on_a_monotonic_curve_no_neighbour_is_nearer(
        middle in -2_000.0..2_000.0,
        width in prop_oneof![-300.0..-0.3, 0.3..300.0],
        target in 0.02..0.98,
        start in -500i64..500,
    ) {
        let curve = |at: i64| 1.0 / (1.0 + f64::exp((middle - at as f64) / width));
        let found = outwards(|at| Some(curve(at)), target, start);
        let miss = |step: i64| f64::abs(curve(found.nearest + step) - target);
        prop_assert!(found.is_reached && found.trend != Trend::Mixed);
        prop_assert!(miss(0) <= miss(-1) && miss(0) <= miss(1));
    }
}

#[test]
fn a_peak_between_the_first_values_is_found() {
    let hump = |at: i64| Some(0.9 - (at - 95).abs().min(80) as f64 / 100.0);
    let found = outwards(hump, 0.802, 10);
    assert_eq!((found.nearest, found.is_reached, found.trend), (85, true, Trend::Mixed));
    assert!(matches!(found.elsewhere[..], [[low, high]] if low < 105 && high >= 105));

    let found = outwards(hump, 0.95, 10);
    assert!(!found.is_reached && found.nearest.abs_diff(95) <= 5);
}

#[test]
fn it_goes_right_up_to_values_that_cannot_be_played() {
    let curve = |at: i64| (at >= 1).then(|| 1.0 / at as f64);
    assert_eq!(outwards(curve, 0.5, 64).nearest, 2);
    let found = outwards(curve, 1.5, 64);
    assert_eq!((found.nearest, found.is_reached, found.trend), (1, false, Trend::Falling));
}

#[test]
fn a_level_curve_leaves_the_number_as_it_is() {
    for (target, is_reached) in [(0.501, true), (0.6, false)] {
        let found = outwards(|_| Some(0.5), target, 7);
        assert_eq!((found.nearest, found.is_reached, found.trend), (7, is_reached, Trend::Flat));
    }
}
