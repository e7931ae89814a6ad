use fracas_lab::odds::{Odds, OddsError, Question, TooLarge};

use crate::{arena, assert_close, assert_table, load, matchup, odds_of};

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

#[track_caller]
fn assert_same(found: &Odds, wanted: &Odds) {
    let [found, wanted] = [found, wanted].map(|odds| Vec::from_iter(odds.distribution.iter()));
    assert!(found.iter().map(|row| row.0).eq(wanted.iter().map(|row| row.0)), "{found:?}");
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
fn raising_one_ward_does_not_hide_what_another_took() {
    let pack = "
affect_defs: {first: {absorbs: 1}, second: {absorbs: 9}}
creature_defs:
  reaver: {extends: orc, attributes: {might: 2}}
  abjurer:
    affects: [first]
    on_reaction: {AfterDamage: {against: self, ops: {op: apply_affect, affect: second}}}";
    assert_table(&ask(pack, Question::Swing, "reaver", "abjurer").unwrap(), 1, &[(2, 1)]);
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
fn the_throws_of_a_check_stay_apart_where_its_total_is_read() {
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

#[test]
fn a_fireball_is_followed_by_its_saves_and_not_by_initiative() {
    let fireball = Question::Ability("fireball".into());
    let odds = Odds::of_question(&matchup(&load("d20"), "mage", "ogre,goblin"), &fireball).unwrap();
    // The ogre saves at -1 against 14, so on 15 or more, and has health for any roll.
    let wanted = odds_of("floor(8d6 / if(1d20 >= 15, 2, 1))").unwrap();
    assert_same(&odds, &wanted);
}

#[test]
fn rolls_that_are_read_later_are_not_merged() {
    let cases = [
        (
            "[{op: check, check: {dice: 1d4, vs: 1d2}}, {op: deal_damage, amount: $check.margin}]",
            "max(0, 1d4 - 1d2)",
        ),
        (
            "[{op: check, check: {dice: 1d4}}, {op: either, if: {op: check, check: {dice: 1d4, vs: $check.total}}, then: {op: deal_damage, amount: 1}}]",
            "1d4 >= 1d4",
        ),
        (
            "[{op: check, check: {dice: 1d4}}, {op: deal_damage, amount: 'count_of(enemies, $check.total > 1)'}]",
            "1d4 > 1",
        ),
        (
            "[{op: set_attribute, attr: combat_order, amount: 1d6}, {op: deal_damage, amount: $target.combat_order}]",
            "1d6",
        ),
        (
            "[{op: set_attribute, attr: combat_order, amount: 1d6}, {op: lua, code: 'ctx.target:damage{amount = ctx.target:attr(\"combat\" .. \"_order\")}'}]",
            "1d6",
        ),
        ("[{op: set_attribute, attr: max_hp, amount: 1d6}]", "10 - 1d6"),
    ];
    for (ops, wanted) in cases {
        let pack = format!(
            "attribute_defs: {{combat_order: 0}}\n\
             ability_defs: {{trick: {{target: enemy, on_resolve: {ops}}}}}"
        );
        let odds = ask(&pack, Question::Ability("trick".into()), "orc", "orc").unwrap();
        assert_same(&odds, &odds_of(wanted).unwrap());
    }
}

#[test]
fn a_reaction_that_goes_by_the_total_keeps_its_throws_apart() {
    let reactions = [
        ("if ev.total == 3 then self:damage{amount = 4} end", "1 + 4 * (1d6 == 3)"),
        ("if ev.total == 3 then rx:modify('ac', 9) end", "1d6 != 3"),
        ("state.seen = ev.total", "1 + 1d6"),
        ("if ev.faces[1] == 3 then rx:modify('dc', 9) end", "1d6 != 3"),
    ];
    for (reaction, wanted) in reactions {
        let pack = format!(
            "
combat_profile_defs: {{brawl2: {{to_hit: {{dice: 1d6, vs: 1}}, unarmed_dice: 1}}}}
creature_defs:
  boxer: {{combat_profile: brawl2}}
  seer:
    on_reaction_lua: {{AfterRoll: \"{reaction}\"}}
    on_event_lua:
      OnDamageTaken: |
        local seen = state.seen
        state.seen = nil
        if seen then self:modify_resource('hp', -seen) end"
        );
        let odds = ask(&pack, Question::Swing, "boxer", "seer").unwrap();
        assert_same(&odds, &odds_of(wanted).unwrap());
    }
}

#[test]
fn a_question_is_refused_by_the_work_that_it_counts() {
    let program = arena(
        "
ability_defs:
  light: {target: enemy, on_resolve: {op: deal_damage, amount: 1d6}}
  heavy:
    target: enemy
    on_resolve: [{op: call, ability: light}, {op: repeat, times: 100, ops: {op: repeat, times: 100, ops: {op: heal, target: self, amount: 0}}}]",
    );
    let ask = |ability: &str, work| {
        let question = Question::Ability(ability.into());
        Odds::of_question_within(&matchup(&program, "orc", "orc"), &question, work)
    };
    assert_close(ask("light", 20_000).unwrap().mean, 3.5);
    assert!(ask("heavy", 20_000).unwrap_err().to_string().contains("too many ways"));
    assert_close(ask("heavy", 100_000_000).unwrap().mean, 3.5);
}

#[test]
fn draws_at_a_spawn_and_in_a_random_order_are_followed() {
    let pack = "
ability_defs:
  stray: {target: enemy, on_resolve: {op: deal_damage, area: enemies, order: random, limit: 1, amount: might}}
creature_defs:
  caller:
    on_event:
      OnSpawn:
        - {op: set_attribute, attr: might, amount: 1d2}
        - {op: chance, p: 50%, then: {op: summon, creature: goblin}}";
    let odds = ask(pack, Question::Ability("stray".into()), "caller", "3xorc").unwrap();
    assert_table(&odds, 6, &[(0, 4), (1, 1), (2, 1)]);
}

#[test]
fn a_channel_counts_all_its_ticks_and_a_point_reaches_the_target() {
    let pack = "
ability_defs:
  hail:
    target: point
    on_resolve: {op: deal_damage, area: enemies, radius: 1, amount: 1}
    channel: {duration: 7, every: 3, on_tick: {op: deal_damage, area: enemies, radius: 1, amount: 1d2}}
  spark:
    target: enemy
    channel:
      duration: 2
      every: 1
      on_tick: [{op: deal_damage, amount: 1}, {op: chance, p: 0.25, then: {op: interrupt, target: self}}]";
    let odds = |name: &str| ask(pack, Question::Ability(name.into()), "orc", "orc").unwrap();
    let losses = |name| Vec::from_iter(odds(name).distribution.iter());
    assert_eq!(losses("hail"), [(3.0, 0.25), (4.0, 0.5), (5.0, 0.25)]);
    assert_eq!(losses("spark"), [(1.0, 0.25), (2.0, 0.75)]);
}
