//! Reactions written as data.

use fracas_compiler::Options;
use fracas_ir::{Aim, Checkpoint, Handler, Parties, Relation, listing};

use crate::support::{build, build_files, check, check_ops, program, rendered};

const ROLLS: &str = "check_defs: {climb: {dice: 1d20, vs: 10, boon: might, boon_dice: 2d20kh1}}";

fn imp(reactions: &str) -> String {
    format!("creature_defs: {{imp: {{on_reaction: {{{reactions}}}}}}}")
}

#[track_caller]
fn check_reactions(reactions: &str, wanted: &[&str]) {
    check(&format!("{ROLLS}\n{}", imp(reactions)), wanted);
}

#[test]
fn each_checkpoint_heeds_its_own_ops_and_no_others() {
    let ops = [
        ("adjust, boon: 1", "BeforeRoll"),
        ("adjust, bane: 1", "BeforeRoll"),
        ("adjust, total: 1", "BeforeRoll AfterRoll"),
        ("adjust, dc: 1", "BeforeRoll AfterRoll"),
        ("adjust, amount: -1", "BeforeDamage OnDamageTaken"),
        ("adjust, mult: 2", "BeforeDamage"),
        ("reroll", "AfterRoll"),
        ("add_damage, amount: 1d6", "BeforeDamage"),
        ("cancel", "OnDamageTaken BeforeCastCommit"),
        ("redirect", "OnDamageTaken"),
    ];
    for (op, heeding) in ops {
        for at in Checkpoint::OF_DATA.map(|at| format!("{at:?}")) {
            let reaction = imp(&format!("{at}: {{by: enemy, ops: {{op: {op}}}}}"));
            let compilation = build(&format!("{ROLLS}\n{reaction}"));
            let found: Vec<_> = compilation.diagnostics().iter().map(|found| found.code).collect();
            let wanted = if heeding.contains(&at) { vec![] } else { vec!["E0510"] };
            assert_eq!(found, wanted, "{op} at {at}");
        }
        let op = format!("{{op: {op}}}");
        check_ops(&op, &[&format!("E0510 {op}")]);
    }
}

#[test]
fn ops_are_followed_through_branches_calls_checks_and_templates() {
    let shared = "ability_defs:
  stop: {on_resolve: {op: cancel}}
  relay: {on_resolve: {op: call, ability: stop}}
  soften: {params: [n], on_resolve: {op: adjust, amount: <n>}}
check_defs: {luck: {dice: 1d6, bands: [{min: 4, ops: {op: call, ability: relay}}, {label: fail}]}}";
    let at = |checkpoint: &str, op: &str, wanted: &[&str]| {
        let rightly = "BeforeCastCommit: {by: enemy, ops: {op: check, check: luck}}";
        let reactions = format!("{rightly}, {checkpoint}: {{by: enemy, ops: {op}}}");
        check(&format!("{shared}\n{}", imp(&reactions)), wanted);
    };
    for (op, at_fault) in [
        ("{op: chance, p: 50%, else: {op: repeat, times: 1, ops: {op: cancel}}}", "{op: cancel}"),
        ("{op: attack, on_hit: {op: cancel}}", "{op: cancel}"),
        ("{op: call, ability: relay}", "relay"),
        ("{op: check, check: luck}", "luck"),
        ("{op: call, ability: soften, with: {n: -2}}", "-2"),
    ] {
        at("OnDamageTaken", op, &[]);
        at("AfterTurn", op, &[&format!("E0510 {at_fault}")]);
    }
    let lent = imp("BeforeCastCommit: {by: enemy, ops: {op: check, check: luck}}");
    let elsewhere = |more: &str, wanted| check(&format!("{shared}\n{lent}\n{more}"), wanted);
    elsewhere("item_defs: {wand: {abilities: [stop]}}", &["E0510 {op: cancel}"]);
    elsewhere("item_defs: {wand: {abilities: [relay]}}", &["E0510 stop"]);
    elsewhere("combat_profile_defs: {shy: {avoidance: [luck]}}", &["E0510 luck"]);
}

#[test]
fn each_checkpoint_binds_what_it_knows() {
    let reads = [
        ("$other.might + $target.might + $source.might", "Roll Damage Cast Turn Death"),
        ("$check.has_tag(x)", "Roll"),
        ("$check.total", "AfterRoll"),
        ("$check.face", "AfterRoll"),
        ("$check.is(fail)", "AfterRoll"),
        ("$blow.has_tag(fire)", "Damage Death"),
        ("$blow.amount", "Damage"),
        ("$blow.amount_of(fire)", "Damage"),
        ("$swing.crit", "Roll Damage Death"),
        ("$depletion.overflow", "Death"),
        ("$cast.has_tag(spell)", "Cast"),
        ("$blow.raw", ""),
    ];
    for (read, knowing) in reads {
        for at in Checkpoint::OF_DATA.map(|at| format!("{at:?}")) {
            let is_bound = knowing.split_whitespace().any(|word| at.contains(word));
            let unbound = format!("E0405 {read}");
            let wanted = if is_bound { vec![] } else { vec![unbound.as_str()] };
            check_reactions(
                &format!("{at}: {{by: ally, when: {read}, ops: {{op: fail}}}}"),
                &wanted,
            );
        }
    }
    let handler = |text| format!("creature_defs: {{imp: {{on_event: {{{text}}}}}}}");
    check(&handler("OnHit: {op: heal, amount: $blow.amount}"), &["E0405 $blow.amount"]);
    check(&handler("OnSpawn: {op: heal, amount: $other.might}"), &[]);
    check(&handler("OnMove: {op: heal, amount: $other.might}"), &["E0405 $other"]);
}

#[test]
fn a_scripts_call_is_judged_where_the_script_stands() {
    let calling = |ops: &str, keys: &str, wanted: &[&str]| {
        let keys = keys.replace("CODE", "'self:call(\"aid\", self)'");
        let ability = format!("ability_defs: {{aid: {{on_resolve: {ops}}}}}");
        check(&format!("{ability}\ncreature_defs: {{imp: {{{keys}}}}}"), wanted);
    };
    let on_hit = "weapon: {dice: 1, on_hit: {op: lua, code: CODE}}";
    let soften = "{op: adjust, amount: -2}";
    calling(soften, "on_reaction_lua: {OnDamageTaken: CODE}", &[]);
    calling(soften, "on_reaction: {BeforeDamage: {by: self, ops: {op: lua, code: CODE}}}", &[]);
    calling(soften, "on_reaction_lua: {AfterTurn: CODE}", &["E0510 aid"]);
    calling(soften, on_hit, &["E0510 aid"]);
    let mend = "{op: heal, amount: $check.margin}";
    calling(mend, on_hit, &[]);
    calling(mend, "on_reaction_lua: {AfterRoll: CODE}", &[]);
    calling(mend, "on_reaction_lua: {AfterTurn: CODE}", &["E0405 aid"]);
}

#[test]
fn mistakes_in_a_reactions_keys() {
    let keys = |keys: &str, wanted| {
        check_reactions(&format!("AfterTurn: {{{keys}, ops: {{op: fail}}}}"), wanted);
    };
    keys("passive: true", &["E0203 {passive: true, ops: {op: fail}}"]);
    keys("agianst: self", &["E0202 agianst"]);
    keys("by: enemies", &["E0204 enemies"]);
    keys("by: []", &["E0205 []"]);
    keys("by: self, when: chance(50%)", &["E0404 chance(50%)"]);
    keys("by: ally, range: 1d4", &["E0404 1d4"]);
    keys("by: self, costs: [{resource: hp, amount: 1d4}]", &["E0404 1d4"]);
    keys("by: self, costs: [{resource: mana, amount: 1}]", &["E0302 mana"]);
    check_reactions("ToHit: {by: self, ops: {op: adjust, dc: 1}}", &["E0204 ToHit"]);
    check_reactions(
        "AftrRoll: {by: self, ops: {op: lua, code: 'rx:cancel()'}}",
        &["E0204 AftrRoll"],
    );
    check_reactions("AfterRoll: {by: self, ops: {op: adjust}}", &["E0203 {op: adjust}"]);
    check_reactions("AfterRoll: {by: self, ops: {op: adjust, ac: 5}}", &["E0202 ac"]);
}

#[test]
fn what_would_give_wrong_numbers_in_silence_is_pointed_out() {
    let taken = |keys: &str, wanted| {
        check_reactions(&format!("OnDamageTaken: {{against: self, {keys}}}"), wanted);
    };
    taken("ops: {op: adjust, amount: 1d4}", &["W0110 1d4"]);
    taken("ops: {op: adjust, amount: -50%}", &["W0302 -50%"]);
    taken("ops: {op: adjust, amount: -$magnitude}", &["W0302 $magnitude"]);
    taken("ops: {op: cancel, target: other}", &["W0110 other"]);
    taken("ops: {op: cancel, area: enemies}", &["W0110 enemies"]);
    taken("ops: {op: redirect, area: allies, order: weakest, limit: 1}", &[]);
    taken("range: 5, ops: {op: cancel}", &["W0110 5"]);
    taken("by: anyone, range: 5, ops: {op: cancel}", &[]);
    taken("ops: {op: if, when: hp, then: {op: attack}}", &["W0304 {op: attack}"]);
    taken("ops: {op: if, target: other, when: hp, then: {op: attack}}", &[]);
    let heal = "{op: heal, amount: 1}";
    check_reactions(
        &format!("AfterDamage: {{by: self, ops: {heal}}}"),
        &[&format!("W0304 {heal}")],
    );
    check_reactions(
        "AfterRoll: {by: self, when: $check.is(hit), ops: {op: reroll}}",
        &["W0105 hit"],
    );
    check_reactions(
        "AfterRoll: {by: self, when: $check.is(Fail), ops: {op: reroll}}",
        &["E0801 Fail"],
    );
    check(&imp("BeforeRoll: {by: self, ops: {op: adjust, boon: 2}}"), &["W0110 2"]);
}

#[test]
fn a_reaction_can_make_dice_and_bands_count() {
    let sideless = "check_defs: {climb: {dice: 1d20, vs: 10, boon_dice: 2d20kh1}}";
    let reacting = |checks: &str, op: &str, wanted| {
        let reaction = imp(&format!("BeforeRoll: {{by: self, ops: {{op: adjust, {op}}}}}"));
        check(&format!("{checks}\n{reaction}"), wanted);
    };
    reacting(sideless, "boon: 1", &[]);
    reacting(sideless, "bane: 1", &["E0504 2d20kh1"]);
    reacting("check_defs: {leap: {dice: 1d6, bands: [{min: 8}, {label: fail}]}}", "total: 2", &[]);
}

#[test]
fn a_lua_op_in_a_reaction_is_told_of_its_checkpoint() {
    let lua = |code: &str| format!("AfterRoll: {{by: self, ops: {{op: lua, code: '{code}'}}}}");
    let sound = lua(r#"rx:modify("total", ev.dc + ctx.actor:attr("might"))"#);
    assert_eq!(program(build(&imp(&sound))).scripts[0].checkpoint, Some(Checkpoint::AfterRoll));
    check_reactions(&sound, &[]);
    check_reactions(&lua("print(ev.amount)"), &["W0202 amount"]);
    check_reactions(&lua("rx:cancel()"), &["W0201 cancel"]);
}

#[test]
fn reactions_keep_their_order_and_their_parties() {
    let pack = program(build(
        "creature_defs:
  imp:
    on_reaction_lua: {AfterDeath: print(ev.killer)}
    on_reaction:
      OnDamageTaken:
        - {against: ally, ops: {op: redirect}}
        - {by: anyone, against: [self, ally], ops: {op: redirect, target: target}}",
    ));
    let data = |id: usize| Handler::ReactionOps(Checkpoint::OnDamageTaken, id.into());
    let script = Handler::Reaction(Checkpoint::AfterDeath, 0.into());
    assert_eq!(pack.creatures[0].handlers, [data(0), data(1), script]);
    let [first, second] = &pack.reactions[..] else { panic!("two reactions") };
    assert_eq!((first.by, first.against), (Parties::default(), Parties::only(Relation::Ally)));
    assert!(second.by.holds(Relation::Enemy) && !second.by.holds(Relation::Missing));
    assert_eq!([first, second].map(|it| pack[it.ops[0]].aim), [Aim::Actor, Aim::Target]);
}

#[test]
fn a_lone_reaction_is_replaced_and_added_to_as_a_list_is() {
    let pack = program(build(
        "creature_defs:
  a: {on_reaction: {AfterTurn: {by: self, ops: {op: fail}}}}
  b: {extends: a, on_reaction: {AfterTurn: {against: self, ops: {op: fail}}}}
  c: {extends: a, add: {on_reaction: {AfterTurn: [{by: ally, ops: {op: fail}}]}}}",
    ));
    assert!(!pack.reactions[1].by.is_named());
    assert_eq!(pack.creatures[2].handlers.len(), 2);
}

#[test]
fn a_reaction_is_listed_in_the_authors_words() {
    let pack = program(build(
        "affect_defs:
  shell:
    stacking: stack
    absorbs: 5
    on_reaction:
      AfterRoll:
        against: [self, ally]
        when: $check.is(fail) and $check.face > stacks(shell, $other) + resist(fire)
        costs: [{resource: hp, amount: 1}]
        ops: [{op: adjust, total: 1, dc: absorbs(shell)}, {op: reroll, keep: lower}]",
    ));
    let listed = listing::sections(&pack).iter().find_map(|it| it.listing("shell", &pack, None));
    insta::assert_snapshot!(listed.expect("a listing").code);
}

#[test]
fn a_pack_with_all_of_it_is_clean_and_comes_back_from_its_file() {
    let text = include_str!("../../../lab/tests/zones/packs/tourney.yaml");
    let compilation = build_files(&[("tourney.yaml", text)], Options::default());
    assert_eq!(rendered(&compilation), "");
    let read = fracas_ir::decode(&compilation.to_bytes().expect("a file")).expect("a sound file");
    assert_eq!(read.pack, program(compilation));
}
