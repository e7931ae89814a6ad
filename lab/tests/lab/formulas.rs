use fracas_lab::odds::{OddsError, TooLarge};

use crate::{assert_close, assert_table, odds_of};

#[test]
fn advantage_matches_the_published_table() {
    let advantage = odds_of("2d20kh1").unwrap().distribution;
    for (target, chance) in [(20.0, 0.0975), (15.0, 0.51), (11.0, 0.75)] {
        assert_close(advantage.chance_that(|total| total >= target), chance);
    }
}

#[test]
fn fate_dice_match_the_published_table() {
    let table: Vec<_> = (-4..).zip([1, 4, 10, 16, 19, 16, 10, 4, 1]).collect();
    assert_table(&odds_of("4dF").unwrap(), 81, &table);
}

#[test]
fn ability_scores_match_the_published_table() {
    let ways = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21];
    assert_table(&odds_of("4d6dl1").unwrap(), 1296, &(3..).zip(ways).collect::<Vec<_>>());
}

#[test]
fn sums_and_nests_of_terms_are_not_listed_one_by_one() {
    let sum = odds_of("8d6+8d8+4d10+3d12+1d100").unwrap();
    assert!((sum.mean - 156.0).abs() < 1e-9);
    let variance = (8 * 35 + 8 * 63 + 4 * 99 + 3 * 143 + 9_999) as f64 / 12.0;
    assert!((sum.sd - variance.sqrt()).abs() < 1e-9);
    assert_close(odds_of("(1d4)d6").unwrap().mean, 8.75);
    assert_close(odds_of("lookup(1d6, 2d6, 3d6, 4d6, 5d6, 6d6, 7d6)").unwrap().mean, 15.75);
}

#[test]
fn a_term_below_one_die_is_zero() {
    assert_table(&odds_of("(1d2 - 1.5)d6 + 1d(1d2 - 2)").unwrap(), 1, &[(0, 1)]);
}

#[test]
fn ranges_and_counts_of_dice_forgive_rounding_noise() {
    // In floats, 0.3 / 0.1 is just under 3.
    assert_table(&odds_of("range(0.3 / 0.1, 0.3 / 0.1 + 1)").unwrap(), 2, &[(3, 1), (4, 1)]);
    assert_table(&odds_of("(1d1 * 0.3 / 0.1)d1").unwrap(), 1, &[(3, 1)]);
    assert_table(&odds_of("1d(1d1 * 0.3 / 0.1)").unwrap(), 3, &[(1, 1), (2, 1), (3, 1)]);
}

#[test]
fn a_result_that_is_not_a_number_counts_as_zero_and_is_reported() {
    let odds = odds_of("6 / (1d3 - 1)").unwrap();
    assert_table(&odds, 3, &[(0, 1), (3, 1), (6, 1)]);
    assert_eq!(odds.faults.len(), 1);
    assert!(odds_of("6 / (1d3 - 1) > 4").unwrap().faults.is_empty());
}

#[test]
fn what_is_too_large_is_refused() {
    for formula in ["1000d1000000", "range(1, 1000000000000)", "1d100000 * 1d100000"] {
        let refusal = odds_of(formula).unwrap_err();
        assert!(
            matches!(refusal, OddsError::TooLarge(TooLarge::Values | TooLarge::Dice)),
            "{formula}"
        );
    }
}
