//! Odds and simulations of reactions, parts and wards.

use std::num::NonZero;

use fracas_lab::odds::{Odds, Question};
use fracas_lab::sim::simulate;
use fracas_runtime::command::{Resolve, Spawn, Swing};
use fracas_runtime::probe::Probe;
use fracas_runtime::{EventKind, EventMask, Program, Zone};

use crate::sampling::{SAMPLES, WIDEST_GAP, widest_gap};
use crate::{arena, assert_close, assert_table, matchup};

const DUEL: &str = "
attribute_defs: {max_slots: 2, crit_dice: 2, guard: 4}
pool_defs: {slots: {max_attr: max_slots}}
damage_type_defs:
  cut: {}
  fire: {mitigate: ($blow.raw - 1) * $blow.taken}
check_defs: {luck: {dice: 1d4, vs: 3}}
combat_profile_defs:
  duel:
    to_hit:
      dice: 1d6
      boon_dice: 2d6kh1
      boon: 0
      vs: $target.guard
      bands: [{face_eq: 6, label: crit}, {margin_min: 0, label: hit}, {label: miss}]
affect_defs:
  shell: {absorbs: 3, absorbs_when: $blow.has_tag(cut), on_expire: {op: deal_damage, amount: 1d2}}
  bubble: {absorbs: 2}
  seared: {damage_taken_mult: {fire: 2}}
  glare: {aura: {affect: seared, reaches: enemies}}
  brittle: {stacking: stack, modifiers: [{attr: guard, value: -1, group: morale}]}
ability_defs:
  storm:
    target: point
    uses: 1
    on_resolve:
      - {op: field, affect: seared, reaches: enemies, radius: 1}
      - {op: apply_affect, area: enemies, order: random, limit: 1, affect: brittle, stacks: 1d2}
      - {op: attack, area: enemies, order: weakest, limit: 1}
creature_defs:
  plain: {combat_profile: duel, weapon: {dice: 2, type: cut}}
  flaming: {combat_profile: duel, weapon: {dice: 1d2, type: cut, plus: [{amount: 1d3, type: fire}]}}
";

/// `a` and `b` are a kind of creature and more keys for it.
fn duel(a: &str, b: &str) -> Program {
    arena(&format!("{DUEL}  a: {{extends: {a}}}\n  b: {{extends: {b}}}\n"))
}

fn odds(a: &str, b: &str, question: &Question) -> Odds {
    Odds::of_question(&matchup(&duel(a, b), "a", "b"), question).expect("odds")
}

#[test]
fn what_a_reaction_costs_is_no_damage() {
    let shield = "plain, on_reaction: {AfterRoll: {against: self, when: $check.is(hit) and $check.margin < 1,
      costs: [{resource: slots, amount: 1}], ops: {op: adjust, dc: 1}}}";
    assert_table(&odds("plain", shield, &Question::Swing), 6, &[(0, 4), (2, 2)]);
}

#[test]
fn the_parts_of_a_blow_add_up_and_a_ward_counts_as_a_pool_does() {
    let sure = "orc, weapon: {dice: 1d2, type: cut, plus: [{amount: 1d2 + 1, type: fire}]}";
    for warded in ["plain", "plain, affects: [bubble]"] {
        assert_table(&odds(sure, warded, &Question::Swing), 4, &[(2, 1), (3, 2), (4, 1)]);
    }
    let in_time = "plain, on_reaction: {OnDamageTaken: {against: self, ops: {op: apply_affect, affect: bubble}}}";
    assert_table(&odds(sure, in_time, &Question::Swing), 4, &[(0, 1), (1, 2), (2, 1)]);
}

#[test]
fn the_outcome_is_that_of_the_roll_asked_about_and_not_of_one_in_a_reaction() {
    let again =
        "plain, on_reaction: {AfterRoll: {by: self, when: $check.is(miss), ops: {op: attack}}}";
    assert_close(odds(again, "plain", &Question::Swing).outcomes[0].1, 0.5);
    let rival = "plain, on_reaction: {AfterRoll: {against: self, when: $check.success,
      ops: {op: check, check: luck}}}";
    let luck = odds("plain", rival, &Question::Check("luck".into()));
    assert_table(&luck, 4, &[(1, 1), (2, 1), (3, 1), (4, 1)]);
}

#[test]
fn a_reroll_of_ones_is_exact() {
    let lucky =
        "plain, on_reaction: {AfterRoll: {by: self, when: $check.face == 1, ops: {op: reroll}}}";
    let luck = odds(lucky, "plain", &Question::Check("luck".into()));
    assert_table(&luck, 16, &[(1, 1), (2, 5), (3, 5), (4, 5)]);
}

#[test]
fn the_highest_face_of_a_large_pool_is_solved() {
    let pool = "orc, weapon: {dice: 0, on_hit: [{op: check, check: {dice: 8d20}}, {op: deal_damage, amount: $check.face == 20}]}";
    let odds = odds(pool, "plain", &Question::Swing);
    assert_close(odds.mean, 1.0 - 0.95f64.powi(8));
}

#[test]
fn the_highest_face_is_of_the_dice_that_are_kept() {
    let face = |dice| {
        let ops = format!(
            "[{{op: check, check: {{dice: {dice}}}}}, {{op: deal_damage, amount: $check.face + 1}}]"
        );
        odds(&format!("orc, weapon: {{dice: 0, on_hit: {ops}}}"), "plain", &Question::Swing)
    };
    assert_table(&face("3d3kl2"), 27, &[(2, 7), (3, 13), (4, 7)]);
    assert_table(&face("2dF"), 9, &[(0, 1), (1, 3), (2, 5)]);
}

#[test]
fn they_fall_as_their_odds_say() {
    let duels = [
        (
            "flaming, on_reaction: {AfterRoll: {by: self, when: $check.face < 3, ops: {op: reroll, keep: higher}}}",
            "plain, affects: [shell], on_reaction: {AfterRoll: {against: self, when: $check.is(crit), ops: {op: reroll}}}",
        ),
        (
            "plain, affects: [glare], on_reaction: {
              BeforeRoll: {by: self, ops: {op: chance, p: 0.5, then: {op: adjust, boon: 1}}},
              BeforeDamage: {by: self, ops: {op: add_damage, amount: 1d2, type: fire}}}",
            "plain, on_reaction: {
              AfterRoll: {against: self, when: $check.success, ops: {op: adjust, total: -1d2}},
              OnDamageTaken: {against: self, when: $blow.amount > 3, ops: {op: adjust, amount: -1d3}}}",
        ),
        (
            "plain, weapon: {dice: $check.face + resist(fire)}",
            "plain, on_event: {OnSpawn: {op: modify_attribute, attr: guard, amount: -1d2}}, on_reaction: {
              OnDamageTaken: {against: self, ops: {op: either, if: {op: check, target: self, check: luck},
                then: {op: redirect, target: other}, else: {op: adjust, amount: -$check.total}}}}",
        ),
    ];
    for (a, b) in duels {
        for question in [Question::Swing, Question::Ability("storm".into())] {
            let (program, odds) = (duel(a, b), odds(a, b, &question));
            let (mut zone, empty) = (Zone::new(&program, 0), Zone::new(&program, 0));
            zone.subscribe(EventMask::DAMAGE);
            let sample = |seed| {
                zone.reset(&empty, seed);
                for name in ["a", "b"] {
                    zone.send(Spawn::new(name, name).team(name)).unwrap();
                }
                match question {
                    Question::Swing => zone.send(Swing::new("a", "b")).unwrap(),
                    _ => zone.send(Resolve::new("a", "storm").at([0.0, 0.0])).unwrap(),
                }
                let taken = zone.drain_events().map(|event| match event.kind {
                    EventKind::Damage { applied, absorbed, .. }
                        if event.target.is_some_and(|victim| victim.name == "b") =>
                    {
                        applied + absorbed
                    }
                    _ => 0,
                });
                taken.sum::<i64>() as f64
            };
            let samples = (0..SAMPLES as u64).map(sample).collect();
            assert!(widest_gap(&odds, samples) < WIDEST_GAP, "{a} against {b}");
        }
    }
}

#[test]
fn a_simulation_counts_each_part_under_its_type() {
    let program = duel("orc, weapon: {dice: 3, type: cut, plus: [{amount: 3, type: fire}]}", "orc");
    let tally =
        simulate(&matchup(&program, "a", "b"), 1, 0..1, NonZero::<usize>::MIN, |_| {}).unwrap();
    let by_type = Vec::from_iter(
        tally.sides[0].damage_by_type.iter().map(|(name, sum)| (name.as_str(), *sum)),
    );
    assert_eq!(by_type, [("cut", 6), ("fire", 4)]);
    assert_eq!(tally.sides[0].swings.iter().sum::<u64>(), 2);
}
