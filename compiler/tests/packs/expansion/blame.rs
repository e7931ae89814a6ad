//! A mistake is told once, where it can be mended.

use fracas_compiler::Options;

use super::{assert_errors, refuses};
use crate::support::{BASICS, build, build_files, names, program, rendered};

fn used(ops: &str, arguments: &[&str]) -> String {
    let uses =
        (1..).zip(arguments).map(|(at, x)| format!("  u{at}: {{extends: t, with: {{x: {x}}}}}\n"));
    format!(
        "attribute_defs: {{soak_fire: 0, soak_acid: 0}}\nability_defs:\n  t: {{params: [x], on_resolve: [{ops}]}}\n{}",
        uses.collect::<String>()
    )
}

#[track_caller]
fn blames(ops: &str, arguments: &[&str], wanted: &[&str], fix: Option<&str>) {
    refuses(&used(ops, arguments), wanted);
    assert_eq!(build(&used(ops, arguments)).diagnostics()[0].replacement.as_deref(), fix);
}

#[test]
fn the_templates_own_text() {
    blames(
        "{op: heal, amount: <x> + mihgt}",
        &["1", "2d6 + 1", "3"],
        &["E0302 mihgt | t"],
        Some("might"),
    );
    blames("{op: heal, amont: <x>}", &["1", "2"], &["E0202 amont | t"], Some("amount"));
    blames("{op: heal, amount: 'floor(<x>, 2) +'}", &["1"], &["E0401 + | t"], None);
    blames("{op: heal, amount: <y> + 1}", &["1", "2"], &["E0903 <y>"], None);
    blames("{op: modify_resource}", &["1", "2"], &["E0203 {op: modify_resource} | t"; 2], None);
}

#[test]
fn an_argument_however_often_it_is_used() {
    let twice = "{op: heal, amount: <x> * <x>}, {op: lag, duration: <x>}";
    blames(twice, &["1", "2 + mihgt"], &["E0302 mihgt | <x>"], Some("might"));
    blames("{op: heal, amount: 2 * <x>}", &["1", "1) + (2"], &["E0401 ) | 2 * <x>"], None);
    blames("{op: heal, amount: 2 * <x>}", &["1", "1 +"], &["E0401 1 + | <x>"], None);
    blames("{op: heal, amount: 2 * <x>}", &["[1]"], &["E0903 [1] | <x>"], None);
    blames("{op: heal, amount: 1d<x>}", &["0"], &["E0403 0 | <x>"], None);
    blames("<x>", &["[{op: kil}]"], &["E0204 kil"], Some("kill"));
    let typed = "{op: deal_damage, amount: 1, type: <x>}";
    blames(typed, &["fier", "plasma"], &["E0302 fier | <x>", "E0302 plasma | <x>"], Some("fire"));
    let all_wrong = ["E0302 acid | <x>", "E0302 cold | <x>", "E0302 plasma | <x>"];
    blames(typed, &["acid", "cold", "plasma"], &all_wrong, None);
    let timed = "{op: lag, duration: <x> rounds}";
    blames(timed, &["1", "might", "1 + 1"], &["E0401 might | <x>", "E0401 1 + 1 | <x>"], None);
    blames("{op: heal, amount: 2<x>}", &["d6", "1d6"], &["E0401 1d6 | <x>"], None);
}

#[test]
fn an_empty_argument_where_a_formula_needs_a_value() {
    for amount in ["2 * <x>", "<x> * 2", "max(<x>, 1)", "1 + (<x>)", "<x>d6"] {
        blames(&format!("{{op: heal, amount: '{amount}'}}"), &["''"], &["E0401 '' | <x>"], None);
    }
    blames("{op: heal, amount: '1d6<x> + 2 +'}", &["''"], &["E0401 + | t"], None);
}

#[test]
fn a_name_that_is_joined_of_both() {
    let set = |attr: &str| format!("{{op: set_attribute, attr: {attr}, amount: 1}}");
    blames(&set("soak_<x>"), &["fier"], &["E0302 fier | <x>"], Some("fire"));
    blames(&set("soak_<x>"), &["fire", "thunder"], &["E0302 thunder | <x>"], None);
    blames(&set("saok_<x>"), &["fire"], &["E0302 saok_<x> | t"], Some("soak_<x>"));
    blames(&set("resistance_<x>"), &["fire", "acid"], &["E0302 resistance_<x> | t"], None);
}

#[test]
fn a_placeholder_that_is_wrong_for_every_use() {
    let ops = "{op: deal_damage, amount: 1, tags: <x>}";
    blames(ops, &["a"; 10], &["E0201 <x> | t"], None);
    refuses(
        "damage_type_defs: {acid: }\nitem_defs: {i_<t>: {for_each: {t: damage_type_defs}, abilities: [<t>]}}",
        &["E0302 <t> | damage_type_defs"],
    );
}

#[test]
fn an_argument_is_followed_through_templates_and_calls() {
    let pack = |size: &str, bonus: &str| {
        format!(
            "ability_defs:
  inner: {{params: [n], on_resolve: {{op: heal, amount: 2 * <n>}}}}
  outer: {{params: [size], on_resolve: {{op: call, ability: inner, with: {{n: <size> + {bonus}}}}}}}
  a: {{extends: outer, with: {{size: {size}}}}}
  b: {{extends: outer, with: {{size: 1}}}}
  c: {{extends: a}}"
        )
    };
    refuses(&pack("1 + mihgt", "1"), &["E0302 mihgt | <n>"]);
    refuses(&pack("1", "mihgt"), &["E0302 mihgt | <n> | outer"]);
}

#[test]
fn what_one_use_leaves_unbound_is_told_at_that_use() {
    let pack = |first: &str| {
        format!(
            "ability_defs:
  t: {{params: [n], on_resolve: [{{op: heal, amount: $value * <n>}}, {{op: lag, duration: $value}}]}}
  a: {{on_resolve: [{first}{{op: call, ability: t, with: {{n: 1}}}}]}}
  b: {{on_resolve: {{op: call, ability: t, with: {{n: 2}}}}}}"
        )
    };
    refuses(&pack("{op: read, value: 1}, "), &["E0406 t | $value"]);
    refuses(&pack(""), &["E0406 $value | t"; 2]);
}

#[test]
fn an_error_is_not_left_in_a_built_in_pack() {
    let pack = "pack: p
depends: [diku]
formula_defs: {modifier_of: {override: true, params: [a, b], value: a + b}}";
    assert_errors(
        &build_files(&[("p.yaml", pack)], Options::default()),
        &["E0402 modifier_of | modifier_of(strength)"],
    );
}

#[test]
fn a_called_templates_other_keys_are_read_too() {
    refuses(
        "ability_defs: {t: {params: [], on_reslove: {op: kill}}, a: {on_resolve: {op: call, ability: t}}}",
        &["E0202 on_reslove | t"],
    );
}

#[test]
fn a_mistake_is_drawn_with_its_uses() {
    let compilation = build(
        "ability_defs:
  bolt:
    params: [dice, type]
    on_resolve: {op: deal_damage, amount: <dice> + mihgt, type: <type>}




  <id>:
    for_each:
      - {id: spark, type: fire}
      - {id: ember, type: fier}
    extends: bolt
    with: {dice: 1d6, type: <type>}",
    );
    insta::assert_snapshot!(rendered(&compilation));
}

#[test]
fn keeping_going_leaves_out_only_the_uses_that_are_wrong() {
    let pack = format!(
        "pack: p
item_defs:
  t: {{params: [n], charges: <n>}}
  fine: {{extends: t, with: {{n: 1}}}}
  wrong: {{extends: t, with: {{n: x}}}}
  lacking: {{extends: t}}
  excessive: {{extends: t, with: {{n: 1, colour: 2}}}}
  removing: {{remove: {{abilities: [a]}}}}
{BASICS}"
    );
    let pack = program(build_files(&[("p.yaml", &pack)], Options::default().keep_going(true)));
    assert_eq!(names(&pack.items), ["fine"]);
}
