//! Placeholders that nothing fills in, and parts of a template that do nothing.

use super::refuses;
use crate::support::{build, check, rendered};

#[test]
fn a_placeholder_outside_any_expansion_is_called_one() {
    refuses(
        "ability_defs: {a: {on_resolve: {op: deal_damage, amount: 2d<n> + 1, type: <type>}}}",
        &["E0903 <n>", "E0903 <type>"],
    );
    refuses("formula_defs: {half: {params: [n], value: <n> / 2}}", &["E0903 <n>"]);
    refuses(
        "item_defs: {t: {params: [n], charges: <n>}, u: {extends: t, with: {n: <m>}}}",
        &["E0903 <m>"],
    );
}

#[test]
fn a_definition_that_lacks_its_for_each_is_one_error() {
    let user = "creature_defs: {imp: {affects: [resist_fire]}}";
    check(&format!("affect_defs: {{resist_<t>: {{tags: [<t>]}}}}\n{user}"), &["E0903 resist_<t>"]);
    check(
        &format!("affect_defs: {{resist_<t>: {{foreach: {{t: [fire]}}, tags: [<t>]}}}}\n{user}"),
        &["E0202 foreach"],
    );
    check("scenario_defs: {a <b> c: {steps: [{expect: true}]}}", &[]);
}

#[test]
fn the_keys_of_a_map_are_not_repeated() {
    check(
        "creature_defs: {imp: {attributes: {for_each: {s: [might]}, <s>: 1}}}",
        &["E0904 for_each"],
    );
}

#[test]
fn the_own_keys_of_a_use_are_not_filled_in() {
    let using = |keys: &str| {
        format!(
            "item_defs: {{t: {{params: [n], meta: <n>}}, u: {{extends: t, with: {{n: 1}}, {keys}}}}}"
        )
    };
    check(&using("name: wand of <n> <b>"), &["W0110 <n>"]);
    check(&using("charges: <n>"), &["E0903 <n>"]);
    assert!(rendered(&build(&using("charges: <n>"))).contains("only the template is filled in"));
    check(&using("slot: neck, modifiers: [{for_each: {n: [2]}, attr: might, value: <n>}]"), &[]);
}

#[test]
fn what_does_nothing_in_a_template_is_pointed_out() {
    check("item_defs: {t: {params: [n, kind], name: <n> of a kind}}", &["W0110 kind"]);
    check("item_defs: {t: {params: {n: , twice: 2 * <n>}, meta: {<twice>: 1}}}", &[]);
    check("item_defs: {t: {params: [old], renamed_from: [<old>]}}", &["W0110 renamed_from"]);
}
