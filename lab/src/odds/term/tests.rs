use fracas_ir::{Die, FaceTest, Hold, Keep};
use proptest::prelude::*;

use super::*;

type Table = BTreeMap<(Shown, i64), f64>;

fn solved(dice: Dice, watched: &[Faces]) -> Result<Table, TooLarge> {
    let joint = Terms::default().solve(dice, watched)?;
    let rows = joint.iter().flat_map(|(shown, totals)| {
        totals.iter().map(|(total, chance)| ((shown.clone(), total), chance))
    });
    Ok(rows.collect())
}

/// Lists every way that every die can land.
fn listed(dice: Dice, watched: &[Faces]) -> Table {
    let count = dice.count.unwrap();
    let landings = landings(&dice);
    let mut table = Table::new();
    let top = faces(&dice).1;
    for way in 0..landings.len().pow(count) {
        let picks = (0..count).map(|die| landings[way / landings.len().pow(die) % landings.len()]);
        let chance: f64 = picks.clone().map(|pick| pick.chance).product();
        let mut all = Vec::new();
        for pick in picks {
            all.extend((0..pick.tops).map(|_| Landing::new(&dice, top, top, 1.0)));
            all.push(Landing::new(&dice, pick.face, pick.worth, 1.0));
        }
        all.sort_by_key(|die| (die.worth, die.face));
        let ranks = dice.keep.map_or(0..all.len() as u32, |keep| keep.ranks(all.len() as u32));
        let kept = || ranks.clone().map(|rank| all[rank as usize]);
        let showing = |faces: &Faces| kept().filter(|die| die.face == faces.face).count() as u32;
        let shown = watched.iter().map(|faces| showing(faces).min(faces.count)).collect();
        *table.entry((shown, kept().map(|die| die.score).sum())).or_default() += chance;
    }
    table
}

fn plain(count: u32, sides: u32) -> Dice {
    Dice { count: Some(count), die: Die::Sides(sides), ..Dice::default() }
}

fn face_test() -> impl Strategy<Value = Option<FaceTest>> {
    let tests = [FaceTest::AtLeast, FaceTest::AtMost, FaceTest::Exactly];
    prop::option::of((0..3usize, 0..7).prop_map(move |(test, face)| tests[test](face)))
}

prop_compose! {
    fn small_term()(
        count in 0..5u32, sides in 1..8u32, explode in prop::bool::weighted(0.4),
        adds_dice: bool, keeps_rerolling: bool, hold in prop::option::weighted(0.3, (0..4, 0..6)),
        keep in prop::option::weighted(0.7, (0..4usize, 0..4u32)),
        reroll in face_test(), successes in face_test(),
    ) -> Dice {
        let keeps = [Keep::Highest, Keep::Lowest, Keep::DropHighest, Keep::DropLowest];
        Dice {
            count: Some(if explode { count.min(2) } else { count }),
            die: if sides == 1 { Die::Fate } else { Die::Sides(sides) },
            keep: keep.map(|(kind, dice)| keeps[kind](dice)),
            reroll,
            keeps_rerolling,
            explode: explode && !adds_dice,
            adds_dice: explode && adds_dice,
            hold: hold.map_or(Hold::default(), |(least, more)| Hold { least, most: least + more }),
            successes,
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn solving_agrees_with_listing_every_face(
        dice in small_term(),
        watched in prop::collection::vec((0..7, 1..3u32), 0..3),
    ) {
        let watched: Vec<_> = watched.iter().map(|&(face, count)| Faces { face, count }).collect();
        let (mut solved, mut listed) = (solved(dice, &watched).unwrap(), listed(dice, &watched));
        // Several dice that each outlast their rerolls come near the least that a float holds.
        for table in [&mut solved, &mut listed] {
            table.retain(|_, chance| *chance > 1e-250);
        }
        prop_assert!(solved.keys().eq(listed.keys()));
        for (solved, listed) in solved.values().zip(listed.values()) {
            prop_assert!((solved / listed - 1.0).abs() < 1e-11, "{solved} against {listed}");
        }
    }
}

#[test]
fn the_far_tails_of_a_hundred_dice_keep_their_digits() {
    let table = solved(plain(100, 100), &[]).unwrap();
    assert_eq!(table.len(), 9_901);
    for (total, exact) in [(100, 1e-200), (101, 1e-198), (9_999, 1e-198), (10_000, 1e-200)] {
        assert!((table[&(vec![], total)] / exact - 1.0).abs() < 1e-12, "{total}");
    }
}

#[test]
fn a_die_explodes_twenty_times_and_no_more() {
    let table = solved(Dice { explode: true, ..plain(1, 2) }, &[]).unwrap();
    assert_eq!(table.last_key_value(), Some((&(vec![], 42), &0.5f64.powi(21))));
}

#[test]
fn the_most_dice_allowed_can_be_kept_from() {
    let table = solved(Dice { keep: Some(Keep::Lowest(2)), ..plain(1_000, 1_000) }, &[]).unwrap();
    let two_ones = 1.0 - 0.999f64.powi(1_000) - 0.999f64.powi(999);
    assert!((table[&(vec![], 2)] - two_ones).abs() < 1e-12);
    assert!((table.values().sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn what_is_too_large_is_refused_before_it_is_tried() {
    assert_eq!(solved(plain(1_000, 1_000_000), &[]), Err(TooLarge::Values));
    let half = Dice { keep: Some(Keep::Highest(500)), ..plain(1_000, 1_000) };
    assert_eq!(solved(half, &[]), Err(TooLarge::Dice));
}
