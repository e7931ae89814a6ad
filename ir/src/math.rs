//! The arithmetic of formulas, shared so that constant folding and the runtime cannot differ.
//!
//! Every operand is finite or NaN, and so is every result: a step that is not finite gives NaN, which
//! lasts until a comparison or a truth test meets it.

use crate::{Binary, Unary};

/// What rounding forgives, so that `100 * 0.29` floors to 29.
pub const TOLERANCE: f64 = 1e-9;

#[inline]
pub fn truth(value: f64) -> bool {
    value.abs() > 0.0
}

#[inline]
pub fn number(truth: bool) -> f64 {
    f64::from(u8::from(truth))
}

#[inline]
pub fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { f64::NAN }
}

/// `f64::floor`, without the library call that it is on baseline x86-64.
#[inline]
pub fn floor(value: f64) -> f64 {
    const WHOLE_FROM: f64 = (1u64 << 52) as f64;
    if value.abs() < WHOLE_FROM {
        let nearest = (value.abs() + WHOLE_FROM - WHOLE_FROM).copysign(value);
        nearest - number(nearest > value)
    } else {
        value
    }
}

/// A duration as whole pulses, rounded up. Negative and NaN are 0.
#[inline]
pub fn pulses(duration: f64) -> u64 {
    ((-floor(TOLERANCE - duration)) as u64).min(crate::limits::WHOLE_NUMBER)
}

pub fn clamp(value: f64, lowest: f64, highest: f64) -> f64 {
    Binary::Min.apply(Binary::Max.apply(value, lowest), highest)
}

/// Counts from 1 and holds at both ends.
pub fn lookup(index: f64, entries: &[f64]) -> f64 {
    if index.is_nan() || entries.is_empty() || entries.iter().any(|entry| entry.is_nan()) {
        return f64::NAN;
    }
    entries[(index as usize).clamp(1, entries.len()) - 1]
}

impl Unary {
    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Neg => -value,
            Self::Not => number(!truth(value)),
            Self::Truth => number(truth(value)),
            Self::Abs => value.abs(),
            Self::Floor => floor(value),
            Self::Ceil => -floor(-value),
            Self::Round => value.round(),
            Self::Sqrt => value.sqrt(),
            Self::Ln => finite(libm::log(value)),
        }
    }
}

impl Binary {
    #[inline]
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => finite(left + right),
            Self::Sub => finite(left - right),
            Self::Mul => finite(left * right),
            Self::Div => finite(left / right),
            Self::Lt => number(left < right),
            Self::Le => number(left <= right),
            Self::Gt => number(left > right),
            Self::Ge => number(left >= right),
            Self::Eq => number(left == right),
            Self::Ne => number((left - right).abs() > 0.0),
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Min => {
                if right < left {
                    right
                } else {
                    left
                }
            }
            Self::Max => {
                if right > left {
                    right
                } else {
                    left
                }
            }
            Self::Pow => finite(libm::pow(left, right)),
            Self::Mod => modulo(left, right),
            Self::Log => log(left, right),
        }
    }
}

/// Takes the sign of the divisor.
fn modulo(value: f64, divisor: f64) -> f64 {
    let rest = libm::fmod(value, divisor);
    if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest }
}

/// The common bases have functions of their own, which are exact at whole powers: the quotient
/// would floor `log(1000, 10)` to 2.
fn log(value: f64, base: f64) -> f64 {
    finite(match base {
        2.0 => libm::log2(value),
        10.0 => libm::log10(value),
        _ => libm::log(value) / finite(libm::log(base)),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn floor_is_the_standard_floor(any: f64, small in -40i32..40) {
            for value in [any, f64::from(small) / 4.0] {
                prop_assert_eq!(floor(value), value.floor());
            }
        }
    }

    #[test]
    fn a_duration_rounds_up_but_forgives_float_error() {
        assert_eq!(
            [11.000_000_000_000_002, 1.2, 0.0, -3.0, f64::NAN].map(pulses),
            [11, 2, 0, 0, 0]
        );
    }

    #[test]
    fn only_comparisons_and_truth_tests_get_rid_of_nan() {
        use Binary::*;
        for op in [Add, Sub, Mul, Div, Pow, Mod, Min, Max, Log] {
            assert!(op.apply(f64::NAN, 0.0).is_nan() && op.apply(1.0, f64::NAN).is_nan(), "{op:?}");
        }
        for op in [Lt, Le, Gt, Ge, Eq, Ne] {
            assert_eq!(op.apply(f64::NAN, 1.0), 0.0, "{op:?}");
        }
        assert!(!truth(f64::NAN));
    }

    #[test]
    fn whole_powers_have_whole_logarithms() {
        assert_eq!(Binary::Log.apply(1000.0, 10.0), 3.0);
    }
}
