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
            "attribute_defs:\n  c: 0\n",
            "| attribute a | all of it | it does not compile",
            "| attribute b | all of it |",
        ],
    );
}

#[test]
fn only_an_area_that_fills_the_room_is_one_and_healing_spares_enemies() {
    let cases = [
        ("deal_damage, area: target", "{op: deal_damage, amount: 1}"),
        ("deal_damage, area: room, target: other", "{op: deal_damage, area: everyone, amount: 1}"),
        ("restore, area: room", "{op: heal, area: allies, amount: 1}"),
        ("heal, area: room_and_adjacent", "| ability a | its reach into other rooms |"),
    ];
    for (op, wanted) in cases {
        let world = format!("abilities: [{{ref: a, on_resolve: [{{op: {op}, amount: 1}}]}}]");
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
fn an_ability_at_an_enemy_is_harmful_unless_it_says_otherwise() {
    let cases = [("", "area: everyone"), ("disposition: helpful", "harmful: false")];
    for (disposition, wanted) in cases {
        let world = format!(
            "abilities: [{{ref: a, targeting: {{mode: enemy, area: room, {disposition}}}, on_resolve: [{{op: send, text: x}}]}}]"
        );
        assert_holds(&import(telos, world).unwrap(), &[wanted]);
    }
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
