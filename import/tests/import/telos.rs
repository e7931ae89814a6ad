use fracas_import::telos;

use crate::{assert_holds, fixture, import, listing};

#[test]
fn a_world_becomes_a_pack() {
    insta::assert_snapshot!(listing(&telos(&fixture("marsh")).unwrap()));
}

#[test]
fn formulas_keep_their_order_of_work() {
    let cases = [
        ("['-', 1, 2, ['+', 3, 4]]", "1 - 2 - (3 + 4)"),
        ("['/', ['*', 1, 2], ['*', 3, 4]]", "1 * 2 / (3 * 4)"),
        ("['*', ['-', ['+', 1, 2]], -3]", "\"-(1 + 2) * -3\""),
        ("[if, 1, [clamp, 2, 0, 0.5], [min, 3]]", "if(1, clamp(2, 0, 0.5), 3)"),
    ];
    for (prefix, infix) in cases {
        let pack =
            import(telos, format!("attributes: [{{ref: a, default_base: {{expr: {prefix}}}}}]"))
                .unwrap();
        assert_holds(&pack, &[&format!("  a: {infix}\n")]);
    }
}

#[test]
fn what_does_not_compile_is_listed_with_whatever_needs_it() {
    let world = "attributes: [{ref: a, default_base: {expr: [attr, a]}}, {ref: b, default_base: {expr: [attr, a]}}, {ref: c}]";
    let pack = import(telos, world).unwrap();
    assert_holds(
        &pack,
        &[
            "attribute_defs:\n  c: 0\n  level:",
            "| attribute a | all of it | it does not compile",
            "| attribute b | all of it |",
        ],
    );
}

#[test]
fn an_area_spares_the_actor_only_if_the_ability_is_harmful() {
    let cases = [
        ("disposition: harmful", "area: room", "{op: deal_damage, area: everyone, amount: 1}"),
        ("mode: enemy, area: room", "target: self", "{op: deal_damage, area: all, amount: 1}"),
        ("mode: enemy, area: target", "target: other", "{op: deal_damage, amount: 1}"),
        ("mode: enemy", "area: target", "| area: target | on an op, telosMUD takes any area for"),
        ("mode: none", "area: room_and_adjacent", "| ability a | its reach into other rooms |"),
    ];
    for (targeting, aim, wanted) in cases {
        let op = format!("{{op: deal_damage, {aim}, amount: 1}}");
        let world =
            format!("abilities: [{{ref: a, targeting: {{{targeting}}}, on_resolve: [{op}]}}]");
        assert_holds(&import(telos, world).unwrap(), &[wanted]);
    }
}

#[test]
fn a_mob_keeps_only_its_own_numbers_and_names_what_it_lost() {
    let world = "attributes: [{ref: a, default_base: 2}, {ref: b, default_base: 2, min: 1}, {ref: c}]
zones: [{ref: z, mob_prototypes: [{ref: m, living: {combat_profile: p, attributes: {a: 2, b: 2, c: 2}}}]}]";
    let pack = import(telos, world).unwrap();
    assert_holds(&pack, &["attributes: {c: 2}", "not_imported: [combat profile p]"]);
}

#[test]
fn an_attribute_and_a_pool_of_one_ref_are_both_kept() {
    let world = "attributes: [{ref: mana}]
resources: [{ref: hp, max_attr: hp, vital: true}, {ref: mana, max_attr: mana}]";
    let wanted =
        ["hp: {max_attr: hp_2,", "mana_2: {max_attr: mana}", "| pool mana_2 | mana | renamed"];
    assert_holds(&import(telos, world).unwrap(), &wanted);
}

#[test]
fn a_world_with_no_pools_has_those_of_the_core_pack() {
    let wanted =
        ["max_hp: {base: constitution * 10 + level * 5, min: 1}", "hp: {max_attr: max_hp,"];
    assert_holds(&import(telos, "attributes: [{ref: a}]").unwrap(), &wanted);
}

fn scripted_mob(script: &str) -> String {
    let world = serde_json::json!({
        "affects": [{"ref": "daze"}],
        "zones": [{"ref": "z", "mob_prototypes": [{"ref": "m", "living": {}, "lua": script}]}],
    });
    import(telos, world.to_string()).unwrap()
}

#[test]
fn a_script_that_would_do_something_else_here_is_listed_and_not_run() {
    let cases = [
        (
            "self:heal('hp', 5) if self:resource('hp') > 9 then rx:cancel() end",
            "resource after heal",
        ),
        ("if self:apply_affect('daze') then rx:cancel() end", "what apply_affect returns"),
        ("if ev.actor ~= self then rx:cancel() end", "compares two entities"),
        ("state.foe = ev.actor", "keeps an entity"),
        ("mud.after(2, function() end)", "calls mud.after"),
        ("if self:has_flag('x') then rx:cancel() end", "calls has_flag"),
        ("if world.flag('x') then rx:cancel() end", "the global world"),
        ("self:apply_affect('da' .. 'ze')", "works out the name"),
        ("self:resource('nothing')", "it does not compile here"),
        ("if then", "cannot be read as Luau"),
    ];
    for (body, reason) in cases {
        let pack = scripted_mob(&format!("on('OnDamageTaken', function(ev, rx) {body} end)"));
        assert_holds(&pack, &[reason, "meta: {not_imported: [its "]);
        assert!(!pack.contains("_lua:"), "{pack}");
    }
}

#[test]
fn a_read_that_no_request_comes_before_is_kept() {
    for body in [
        "if ev.mag > 1 then self:heal('hp', 5) else print(self:resource('hp')) end",
        "if ev.mag > 1 then self:heal('hp', 5) return end print(self:resource('hp'))",
        "ev.actor:damage{amount = 1} print(self:resource('hp'))",
        "self:heal('hp', self:resource('hp'))",
    ] {
        let pack = scripted_mob(&format!("on('OnDamageTaken', function(ev, rx) {body} end)"));
        assert_holds(&pack, &[body, "1 came over whole"]);
    }
}

#[test]
fn no_trigger_comes_over_without_the_state_that_it_leans_on() {
    let pack = scripted_mob(
        "on('spawn', function() state.left = 2 self:move('up') end)
         on('ToHit', function(ev, rx) rx:modify('ac', state.left) end)",
    );
    assert_holds(&pack, &["| creature m | its script | it calls move"]);
    assert!(!pack.contains("_lua:"), "{pack}");
}

#[test]
fn a_refusal_names_the_file_and_the_entry() {
    let cases = [
        ("# nothing", "source: it holds no telosMUD"),
        ("attributes: [", "source"),
        ("attributes: [{min: 1}]", "source: attributes entry 1: `ref` is missing"),
        (
            "attributes: [{ref: a, default_base: [pow, 2, 3]}]",
            "source: attributes entry 1 (a): `default_base` has `pow`",
        ),
        (
            "zones: [{ref: z, mob_prototypes: [{ref: m, living: 3}]}]",
            "mob_prototypes entry 1 (m): living: expected a map",
        ),
    ];
    for (contents, error) in cases {
        assert_holds(&import(telos, contents).unwrap_err(), &[error]);
    }
}

#[test]
fn an_alias_bomb_is_refused() {
    let bomb = format!("a: &a [{}]\nb: [{}]", "x,".repeat(10_000), "*a,".repeat(10_000));
    assert_holds(&import(telos, bomb).unwrap_err(), &["source", "alias"]);
}

#[test]
fn bands_succeed_where_they_did_there() {
    let bands = |first: &str, last: &str| {
        format!("dice: 1d20, bands: [{{min: 15, label: {first}}}, {{label: {last}}}]")
    };
    for (keys, wanted) in [
        (format!("avoidance: [{{{}}}]", bands("dodge", "hit")), "{label: hit, success: false}"),
        (format!("avoidance: [{{{}}}]", bands("fail", "block")), "{label: block, success: true}"),
        (format!("to_hit: {{{}}}", bands("Missed", "miss")), "label: Missed, success: true}"),
        (format!("to_hit: {{vs: 9, {}}}", bands("hit", "graze")), "{label: graze, success: true}"),
    ] {
        let pack = import(telos, format!("combat_profiles: [{{ref: p, {keys}}}]")).unwrap();
        assert_holds(&pack, &[wanted]);
    }
}
