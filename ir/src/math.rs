//! The arithmetic of formulas, shared so that constant folding and the runtime cannot differ.
//!
//! Every operand is finite or NaN, and so is every result: a step that is not finite gives NaN, which
//! lasts until a comparison or a truth test meets it.

use crate::{Binary, Unary};

/// What rounding and comparisons forgive, so that `100 * 0.29` floors to 29.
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
    // Infinity times 0 is NaN, and this needs no branch.
    value * 0.0 + value
}

/// `f64::is_finite`, in a third of its instructions on x86-64.
#[inline(always)]
pub fn is_finite(value: f64) -> bool {
    !(value * 0.0).is_nan()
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

/// The floor that rules mean, which forgives noise.
#[inline]
pub fn round_down(value: f64) -> f64 {
    floor(value + TOLERANCE)
}

#[inline]
pub fn round_up(value: f64) -> f64 {
    0.0 - floor(TOLERANCE - value)
}

/// A value rounded down to how many there are of something. Negative and NaN are 0.
#[inline]
pub fn count(value: f64) -> u64 {
    whole(value + TOLERANCE)
}

/// Toward 0, and held to the whole numbers. Negative and NaN are 0.
#[inline(always)]
pub fn whole(value: f64) -> u64 {
    // The narrow conversion has fewer cases.
    match value as u32 {
        u32::MAX => {
            crate::cold_path();
            (value as u64).min(crate::limits::WHOLE_NUMBER)
        }
        whole => whole.into(),
    }
}

/// The same, held to what a `u32` can count.
#[inline]
pub fn small_count(value: f64) -> u32 {
    (value + TOLERANCE) as u32
}

/// `value >= least`, forgiving noise. False if either is NaN.
#[inline]
pub fn at_least(value: f64, least: f64) -> bool {
    value - least >= -TOLERANCE
}

/// `value > bound`, by more than noise. False if either is NaN.
#[inline]
pub fn above(value: f64, bound: f64) -> bool {
    value - bound > TOLERANCE
}

/// A duration as whole pulses, rounded up. Negative and NaN are 0.
#[inline]
pub fn pulses(duration: f64) -> u64 {
    let least = duration - TOLERANCE;
    let whole = whole(least);
    (whole + u64::from((whole as i64 as f64) < least)).min(crate::limits::WHOLE_NUMBER)
}

/// `f64::max` may give either of 0 and -0, by the processor. This gives the bound, as it does for NaN.
#[inline(always)]
pub fn max(value: f64, bound: f64) -> f64 {
    if value > bound { value } else { bound }
}

/// The same for `f64::min`.
#[inline(always)]
pub fn min(value: f64, bound: f64) -> f64 {
    if value < bound { value } else { bound }
}

#[inline]
pub fn clamp(value: f64, lowest: f64, highest: f64) -> f64 {
    Binary::Min.apply(Binary::Max.apply(value, lowest), highest)
}

/// Counts from 1 and holds at both ends.
pub fn lookup(index: f64, entries: &[f64]) -> f64 {
    if index.is_nan() || entries.is_empty() || entries.iter().any(|entry| entry.is_nan()) {
        return f64::NAN;
    }
    entries[(small_count(index) as usize).clamp(1, entries.len()) - 1]
}

impl Unary {
    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Neg => -value,
            Self::Not => number(!truth(value)),
            Self::Truth => number(truth(value)),
            Self::Abs => value.abs(),
            Self::Floor => round_down(value),
            Self::Ceil => round_up(value),
            Self::Round => libm::round(value + TOLERANCE.copysign(value)),
            Self::Sqrt => value.sqrt(),
            Self::Ln => finite(libm::log(value)),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => finite(left + right),
            Self::Sub => finite(left - right),
            Self::Mul => finite(left * right),
            Self::Div => finite(left / right),
            Self::Lt => number(above(right, left)),
            Self::Le => number(at_least(right, left)),
            Self::Gt => number(above(left, right)),
            Self::Ge => number(at_least(left, right)),
            Self::Eq => number((left - right).abs() <= TOLERANCE),
            Self::Ne => number((left - right).abs() > TOLERANCE),
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Min => min(right, left),
            Self::Max => max(right, left),
            Self::Pow => finite(libm::pow(left, right)),
            Self::Mod => modulo(left, right),
            Self::Log => log(left, right),
        }
    }
}

/// Takes the sign of the divisor. What noise leaves just short of a whole multiple leaves nothing,
/// as `floor` of the quotient would have it.
fn modulo(value: f64, divisor: f64) -> f64 {
    let rest = libm::fmod(value, divisor);
    let rest = if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest };
    if (divisor - rest).abs() <= TOLERANCE * divisor.abs().min(1.0) { 0.0 } else { rest }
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
    fn noise_is_forgiven_and_a_millionth_is_not() {
        let (under, over) = (100.0 * 1.15, 50.0 * 1.1);
        assert_eq!([Unary::Floor.apply(under), Unary::Ceil.apply(over)], [115.0, 55.0]);
        assert_eq!([28.5 - 1e-12, -28.5 + 1e-12].map(|x| Unary::Round.apply(x)), [29.0, -29.0]);
        assert_eq!([under, 114.999_999].map(count), [115, 114]);
        assert_eq!([under, 116.0].map(|x| Binary::Mod.apply(x, 5.0)), [0.0, 1.0]);
        use Binary::*;
        let compare = |x| [Lt, Le, Eq, Ne, Ge, Gt].map(|op| op.apply(x, 115.0));
        assert_eq!(compare(under), [0.0, 1.0, 1.0, 0.0, 1.0, 0.0]);
        assert_eq!(compare(114.999_999), [1.0, 1.0, 0.0, 1.0, 0.0, 0.0]);
    }

    #[test]
    fn whole_powers_have_whole_logarithms() {
        assert_eq!(Binary::Log.apply(1000.0, 10.0), 3.0);
    }
}
