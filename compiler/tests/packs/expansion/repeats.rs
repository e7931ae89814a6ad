use super::{assert_errors, layered, refuses, same, same_in_layers};
use crate::support::{build, names, program};

#[test]
fn every_combination_is_made_and_the_first_name_changes_slowest() {
    same(
        "ability_defs:
  <a>_<b>: {for_each: {a: [x, y], b: [1, 2]}, range: <b>}
  all: {on_resolve: [{op: kill}, {for_each: {a: [1, 2], b: [3, 4]}, op: lag, duration: <a><b>}]}
  lone: {on_resolve: {for_each: {a: [1, 2]}, op: lag, duration: <a>}}
  none: {on_resolve: [{for_each: {a: []}, op: kill}, {for_each: [], op: kill}]}",
        "ability_defs:
  x_1: {range: 1}
  x_2: {range: 2}
  y_1: {range: 1}
  y_2: {range: 2}
  all: {on_resolve: [{op: kill}, {op: lag, duration: 13}, {op: lag, duration: 14}, {op: lag, duration: 23}, {op: lag, duration: 24}]}
  lone: {on_resolve: [{op: lag, duration: 1}, {op: lag, duration: 2}]}
  none:",
    );
}

#[test]
fn a_section_gives_its_definitions_by_name_but_not_its_templates() {
    let pack = program(build(
        "attribute_defs: {for_<a>: {for_each: {a: item_defs}}}
item_defs: {<t>_orb: {for_each: {t: damage_type_defs}}, pattern: {params: []}}
damage_type_defs: {acid: }",
    ));
    assert_eq!(names(&pack.attributes), ["for_acid_orb", "for_fire_orb", "max_hp", "might"]);
}

#[test]
fn a_layer_sees_a_section_as_it_and_those_below_have_it() {
    let orbs = "{for_each: {t: damage_type_defs}, op: deal_damage, amount: 1, type: <t>}";
    same_in_layers(
        &format!(
            "item_defs: {{low_<t>: {{for_each: {{t: damage_type_defs}}}}}}\nability_defs: {{low: {{on_resolve: {orbs}}}}}"
        ),
        &format!(
            "damage_type_defs: {{acid: }}\nitem_defs: {{high_<t>: {{for_each: {{t: damage_type_defs}}}}}}\nability_defs: {{high: {{on_resolve: {orbs}}}}}"
        ),
        "damage_type_defs: {acid: }
item_defs: {low_fire: , high_acid: , high_fire: }
ability_defs:
  low: {on_resolve: &fire {op: deal_damage, amount: 1, type: fire}}
  high: {on_resolve: [{op: deal_damage, amount: 1, type: acid}, *fire]}",
    );
}

#[test]
fn sections_do_not_repeat_over_each_other() {
    refuses("item_defs: {a: , big_<i>: {for_each: {i: item_defs}}}", &["E0304 item_defs"]);
    refuses(
        "item_defs: {i_<c>: {for_each: {c: creature_defs}}}\ncreature_defs: {c_<i>: {for_each: {i: item_defs}}}",
        &["E0304 creature_defs"],
    );
    let lower = "item_defs: {i_<c>: {for_each: {c: creature_defs}}}\ncreature_defs: {imp: }";
    assert_errors(&layered(lower, "creature_defs: {c_<i>: {for_each: {i: item_defs}}}"), &[]);
}

#[test]
fn what_a_row_lacks_is_left_out() {
    same(
        "creature_defs:
  t: {params: {hp: 5}, name: a beast, attributes: {max_hp: <hp>}}
  <id>:
    for_each: [{id: a, name: Al, tag: big, hp: 9, stat: might}, {id: b, name: }]
    extends: t
    with: {hp: <hp>}
    name: <name>
    tags: [<tag>, wild]
    attributes: {<stat>: 1}",
        "creature_defs:
  a: {name: Al, tags: [big, wild], attributes: {max_hp: 9, might: 1}}
  b: {name: a beast, tags: [wild], attributes: {max_hp: 5}}",
    );
}

#[test]
fn repeats_nest_and_the_inner_name_hides_the_outer() {
    same(
        "item_defs:
  t: {params: [stats], slot: neck, modifiers: [{for_each: {s: <stats>}, attr: <s>, value: 1}]}
  <s>:
    for_each: [{s: a, stats: [might, max_hp]}]
    extends: t
    with: {stats: <stats>}
    add: {modifiers: [{for_each: {s: [might]}, attr: <s>, value: 2}]}
    name: <s>",
        "item_defs:
  a: {name: a, slot: neck, modifiers: [{attr: might, value: 1}, {attr: max_hp, value: 1}, {attr: might, value: 2}]}",
    );
}

#[test]
fn templates_and_patches_may_be_repeated_and_what_is_made_may_be_patched() {
    same_in_layers(
        "item_defs:
  t_<n>: {for_each: {n: [1, 2]}, params: {wear: <n>}, charges: <n>, durability: <wear>}
  i_<n>: {for_each: {n: [1, 2]}, extends: t_<n>}",
        "item_defs: {i_<k>: {for_each: {k: [2]}, extends: i_<k>, with: {wear: 7}, name: no. <k>}}",
        "item_defs: {i_1: {charges: 1, durability: 1}, i_2: {charges: 2, durability: 7, name: no. 2}}",
    );
}

#[test]
fn a_loot_table_that_is_only_a_list_repeats_its_entries_too() {
    same(
        "item_defs: {a: , b: }\nloot_table_defs: {all: [{for_each: {i: item_defs}, item: <i>}]}",
        "item_defs: {a: , b: }\nloot_table_defs: {all: [{item: a}, {item: b}]}",
    );
}

#[test]
fn meta_is_filled_in_but_repeats_nothing() {
    let pack = program(build("item_defs: {<n>: {for_each: {n: [a]}, meta: [{for_each: <n>}]}}"));
    assert_eq!(pack.items[0].meta.as_deref(), Some(r#"[{"for_each":"a"}]"#));
}

#[test]
fn scenarios_are_repeated_in_the_order_of_their_rows() {
    let compilation = build(
        "scenario_defs:
  first: {steps: [{expect: true}]}
  is <n> small: {for_each: {n: [9, 1]}, steps: [{for_each: {m: [1, 2]}, expect: <n> < 10 * <m>}]}
  last: {steps: [{expect: true}]}",
    );
    let shown = |scenario: &fracas_compiler::internal::scenario::Scenario| {
        format!("{} {}", scenario.name, scenario.steps.len())
    };
    let scenarios: Vec<_> = compilation.scenarios().iter().map(shown).collect();
    assert_eq!(scenarios, ["first 1", "is 9 small 2", "is 1 small 2", "last 1"]);
}

#[test]
fn a_syntax_error_in_a_repeated_definition_hides_its_names() {
    let compilation = crate::support::build_alone(
        "creature_defs: {imp: {inventory: {orb_1: 1}}}\nitem_defs:\n  orb_<n>: {for_each: {n: [1}}",
    );
    let codes: Vec<_> = compilation.diagnostics().iter().map(|found| found.code).collect();
    assert_eq!(codes, ["E0102"]);
}

#[test]
fn two_of_one_name_show_both_rows() {
    refuses(
        "item_defs: {<id>: {for_each: [{id: a, n: 1}, {id: b}, {id: a, n: 2}]}}",
        &["E0303 {id: a, n: 2} | {id: a, n: 1} | <id>"],
    );
    refuses("item_defs: {<a>: {for_each: {a: [x, y], b: [1, 2, 3]}}}", &["E0303 2 | 1 | <a>"]);
}

#[test]
fn a_bad_repeat_is_one_error_and_hides_only_the_names_that_it_would_make() {
    let using = |item: &str| {
        format!(
            "item_defs: {{{item}}}\ncreature_defs: {{imp: {{inventory: {{orb_1: 1, wand: 1}}}}}}"
        )
    };
    for (item, error) in [
        ("orb_<n>: {for_each: {n: 3}}", "E0904 3"),
        ("orb_<n>: {for_each: {n: item_def}}", "E0904 item_def"),
        ("orb_<n>: {for_each: [1, 2]}", "E0904 1"),
        ("orb_<n>: {for_each: {}}", "E0904 {}"),
        ("orb_<n>: {for_each: affect_defs}", "E0904 affect_defs"),
        ("orb_<n>: {for_each: none.csv}", "E0101 none.csv"),
        ("orb_<n>: {for_each: ../up.csv}", "E0101 ../up.csv"),
        ("orb_<n>: {for_each: {m: [1]}}", "E0903 <n>"),
        ("orb_1: {for_each: {n: [1]}}", "E0904 orb_1 | for_each"),
    ] {
        refuses(&using(item), &[error, "E0302 wand"]);
    }
}

#[test]
fn a_repeated_patch_of_a_misspelt_name_offers_the_name() {
    let patches = "item_defs: {<id>: {for_each: {id: [cloak, helmte]}, extends: <id>}}";
    let compilation = super::layered("item_defs: {cloak: , helmet: }", patches);
    super::assert_errors(&compilation, &["E0304 helmte | <id>"]);
    assert!(crate::support::rendered(&compilation).contains("did you mean `helmet`?"));
}
