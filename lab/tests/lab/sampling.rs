//! Exact odds against the seeded runtime, which rolls every die.

use fracas_compiler::internal::compile_formula;
use fracas_lab::odds::{Odds, Question, Sketch};
use fracas_runtime::command::{Spawn, Swing};
use fracas_runtime::probe::{self, Probe};
use fracas_runtime::{EventKind, EventMask, Zone};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{arena, matchup, odds_of};

pub const SAMPLES: usize = 3_000;
/// By the Dvoretzky-Kiefer-Wolfowitz bound, chance opens such a gap once in 100,000 cases.
pub const WIDEST_GAP: f64 = 0.045;

fn term() -> impl Strategy<Value = String> {
    let parts = (
        select(&["1", "2", "3", "4", "(1d3)"][..]),
        select(&["d4", "d6", "dF", "d(1d2 + 2)"][..]),
        select(&["", "", "ro1", "ro<=2"][..]),
        select(&["", "", "", "!"][..]),
        select(&["", "", "kh2", "kl1", "dh1", "dl1"][..]),
        select(&["", "", "", ">=3", "<2", "=1"][..]),
    );
    let terms = parts.prop_map(|(count, die, reroll, explode, keep, successes)| {
        [count, die, reroll, explode, keep, successes].concat()
    });
    terms.prop_filter("no face passes its count", |term| compile_formula(term).is_ok())
}

fn formula() -> impl Strategy<Value = String> {
    let others = select(&["2", "0.5", "range(-1, 2)", "chance(0.3)"][..]).prop_map(String::from);
    let shapes = [
        "(A + B)",
        "(A - B)",
        "(A / B)",
        "(A >= B)",
        "(A and B)",
        "(A or not B)",
        "max(A, B)",
        "floor(A / 2)",
        "clamp(A, 1, B)",
        "if(A > 2, B, 1d4)",
        "lookup(A, B, 1 / (1d4 - 1), 7)",
        "range(mod(A, 3) / 2, mod(B, 5))",
        "chance(A / 4)",
        "(mod(A, 3))d(mod(B, 4))!",
    ];
    prop_oneof![3 => term(), 1 => others].prop_recursive(2, 4, 2, move |inner| {
        (select(shapes.to_vec()), inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('A', &format!("({a})")).replace('B', &b))
    })
}

/// The largest difference between the chance of "at most" and how often that happened.
pub fn widest_gap(odds: &Odds, mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    for sample in samples.chunk_by(|a, b| a == b).map(|same| same[0]) {
        assert!(odds.distribution.chance_that(|value| value == sample) > 0.0, "{sample} happened");
    }
    let (mut at_most, mut widest) = (0.0, 0.0);
    for (value, chance) in odds.distribution.iter() {
        at_most += chance;
        let seen = samples.partition_point(|&sample| sample <= value) as f64 / SAMPLES as f64;
        widest = f64::max(widest, (seen - at_most).abs());
    }
    assert!((at_most - 1.0).abs() < 1e-9);
    widest
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formulas_fall_as_their_odds_say(text in formula()) {
        let (pack, formula) = compile_formula(&text).unwrap();
        let mut zone = Zone::new(&probe::link(pack, Default::default()).unwrap(), 1);
        zone.subscribe(EventMask::NONE);
        let samples = (0..SAMPLES).map(|_| zone.evaluate(formula, &[]));
        let samples = samples.map(|value| if value.is_nan() { 0.0 } else { value }).collect();
        prop_assert!(widest_gap(&odds_of(&text).unwrap(), samples) < WIDEST_GAP);
    }

    #[test]
    fn a_sketch_has_the_range_and_mean_of_the_odds(
        a in term(), b in term(), shape in select(&["A", "A - B", "-A * B", "A / 4 + B"][..]),
    ) {
        let text = shape.replace('A', &format!("({a})")).replace('B', &format!("({b})"));
        let (pack, formula) = compile_formula(&text).unwrap();
        let (sketch, odds) = (Sketch::of(&pack[formula]).unwrap(), odds_of(&text).unwrap());
        let values: Vec<_> = odds.distribution.iter().map(|(value, _)| value).collect();
        prop_assert_eq!((sketch.least, sketch.most), (values[0], values[values.len() - 1]));
        prop_assert!((sketch.mean - odds.mean).abs() < 1e-9);
    }

    #[test]
    fn swings_fall_as_their_odds_say(
        // Explosions multiply the paths past what a debug build follows quickly.
        to_hit in term().prop_map(|term| term.replace('!', "")),
        crit_face in 1..5, crit_count in 1..3, dc in 0..6, dodge in 0..50,
        damage in select(&["1d6", "2d4kh1", "1d4ro1 + 1d3", "range(0, 5)"][..]),
        crit in select(&["crit_dice", "crit_mult", "crit_strikes"][..]),
    ) {
        let program = arena(&format!("
attribute_defs: {{{crit}: 2}}
combat_profile_defs:
  duel:
    to_hit:
      dice: {to_hit}
      bands:
        - {{face_eq: {crit_face}, face_count: {crit_count}, label: crit}}
        - {{min: {dc}, label: hit}}
        - {{label: miss}}
    avoidance: [{{dice: chance({dodge}%)}}]
    unarmed_dice: {damage}
creature_defs:
  duelist:
    combat_profile: duel
    on_event: {{OnDamageTaken: {{op: chance, p: 25%, then: {{op: heal, amount: 1, fixed: true}}}}}}"));
        let odds = Odds::of_question(&matchup(&program, "duelist", "duelist"), &Question::Swing).unwrap();

        let (mut zone, mut start) = (Zone::new(&program, 0), Zone::new(&program, 0));
        for name in ["a", "b"] {
            start.send(Spawn::new(name, "duelist")).unwrap();
        }
        zone.subscribe(EventMask::SWING);
        let (mut samples, mut outcomes) = (Vec::new(), [0.0; 4]);
        for seed in 0..SAMPLES as u64 {
            zone.reset(&start, seed);
            zone.send(Swing::new("a", "b")).unwrap();
            samples.push((10 - zone.entity("b").unwrap().pool("hp").unwrap().value) as f64);
            for event in zone.drain_events() {
                if let EventKind::Swing { outcome, .. } = event.kind {
                    outcomes[outcome as usize] += 1.0 / SAMPLES as f64;
                }
            }
        }
        prop_assert!(widest_gap(&odds, samples) < WIDEST_GAP);
        for ((_, chance), seen) in odds.outcomes.iter().zip(outcomes) {
            prop_assert!((chance - seen).abs() < WIDEST_GAP);
        }
    }
}
