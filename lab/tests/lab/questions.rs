use fracas_lab::odds::{Odds, OddsError, Question, TooLarge};

use crate::{arena, assert_close, assert_table, load, matchup};

fn ask(more: &str, question: Question, a: &str, b: &str) -> Result<Odds, OddsError> {
    Odds::of_question(&matchup(&arena(more), a, b), &question)
}

fn ability(on_resolve: &str) -> Result<Odds, OddsError> {
    let pack = format!("ability_defs:\n  trick: {{target: enemy, on_resolve: {on_resolve}}}");
    ask(&pack, Question::Ability("trick".into()), "orc", "goblin")
}

#[track_caller]
fn assert_chances(found: &[(String, f64)], wanted: &[(&str, f64)]) {
    assert!(found.iter().map(|row| &row.0).eq(wanted.iter().map(|row| row.0)), "{found:?}");
    found.iter().zip(wanted).for_each(|(found, wanted)| assert_close(found.1, wanted.1));
}

#[test]
fn the_master_meets_the_bulwark_as_the_percentile_pack_promises() {
    let matchup = matchup(&load("percentile"), "master", "bulwark");
    let odds = Odds::of_question(&matchup, &Question::Swing).unwrap();
    assert_chances(&odds.defences, &[("dodge", 0.2475), ("block", 0.37125)]);
    let outcomes = [("miss", 0.01), ("avoided", 0.2475), ("hit", 0.7425), ("crit", 0.0)];
    assert_chances(&odds.outcomes, &outcomes);
}

#[test]
fn bands_count_the_faces_of_kept_dice() {
    let pack = "
check_defs:
  blades:
    dice: 3d6kh2
    bands:
      - {face_eq: 6, face_count: 2, label: critical}
      - {face_eq: 6, label: full}
      - {face_eq: 1, label: fail}
      - {label: partial}";
    let odds = ask(pack, Question::Check("blades".into()), "orc", "goblin").unwrap();
    let ways = [("critical", 16.0), ("full", 75.0), ("fail", 13.0), ("partial", 112.0)];
    assert_chances(&odds.outcomes, &ways.map(|(band, ways)| (band, ways / 216.0)));
    assert_close(odds.mean, 1_827.0 / 216.0);
}

#[test]
fn a_contest_rolls_both_sides() {
    let pack = "check_defs: {wrestle: {dice: 1d6, vs: {contested: {dice: 1d6}}}}";
    let odds = ask(pack, Question::Check("wrestle".into()), "orc", "goblin").unwrap();
    assert_chances(&odds.outcomes, &[("success", 21.0 / 36.0), ("fail", 15.0 / 36.0)]);
}

#[test]
fn a_target_loses_no_more_than_it_has() {
    let odds = ability("{op: chance, p: 50%, then: {op: deal_damage, amount: 1d4}}").unwrap();
    assert_table(&odds, 8, &[(0, 4), (1, 1), (2, 1), (3, 2)]);
    assert_chances(&odds.outcomes, &[("success", 0.5), ("fail", 0.5)]);
}

#[test]
fn wards_handlers_and_the_draws_of_spawning_all_count() {
    let pack = "
pool_defs:
  ward: {absorb: true, start: 1d2}
creature_defs:
  reaver:
    extends: orc
    attributes: {might: 2}
    on_event: {OnHit: {op: deal_damage, target: other, amount: 3, fixed: true}}";
    // A ward of 2 takes the whole blow, and then no handler fires.
    assert_table(&ask(pack, Question::Swing, "reaver", "orc").unwrap(), 2, &[(2, 1), (5, 1)]);
}

#[test]
fn too_many_paths_are_refused() {
    let refusal = ability("{op: range, min: 1, max: 1000000000}").unwrap_err();
    assert!(matches!(refusal, OddsError::TooLarge(TooLarge::Paths)));
    let refusal = ability("{op: deal_damage, amount: 1000d1000000}").unwrap_err();
    assert!(matches!(refusal, OddsError::TooLarge(TooLarge::Values)));
}

#[test]
fn a_ladder_of_three_d100s_is_followed_by_its_bands() {
    let matchup = matchup(&load("diku"), "troll", "warrior");
    let odds = Odds::of_question(&matchup, &Question::Swing).unwrap();
    let (dodge, parry, block) = (0.04, 0.96 * 0.15, 0.96 * 0.85 * 0.2);
    let defences = [("dodge", dodge), ("parry", parry), ("block", block)];
    assert_chances(&odds.defences, &defences.map(|(label, chance)| (label, 0.75 * chance)));
    assert_close(odds.distribution.iter().map(|(_, chance)| chance).sum(), 1.0);
}

#[test]
fn the_throws_of_a_defence_stay_apart_where_its_total_is_read() {
    let pack = "
combat_profile_defs:
  guard: {avoidance: [{dice: 1d4, bands: [{min: 3, label: block, reduce: $check.total}, {label: fail}]}]}
  flinch: {avoidance: [{dice: 1d4, bands: [{min: 1, label: dodge}, {label: fail}]}]}
creature_defs:
  ogre: {extends: orc, attributes: {might: 5}}
  guard: {combat_profile: guard}
  clown: {combat_profile: flinch, on_event: {OnCheck: {op: deal_damage, amount: $check.total}}}";
    let odds = |target| ask(pack, Question::Swing, "ogre", target).unwrap();
    assert_table(&odds("guard"), 4, &[(1, 1), (2, 1), (5, 2)]);
    assert_table(&odds("clown"), 4, &[(1, 1), (2, 1), (3, 1), (4, 1)]);
}
