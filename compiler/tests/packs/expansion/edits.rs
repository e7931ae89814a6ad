use super::{refuses, same, same_in_layers};

#[test]
fn remove_takes_every_match_and_then_add_appends() {
    let base = "a: {slot: neck, modifiers: [{attr: might, value: 1}, {attr: max_hp, value: 2}, {attr: might, value: 3}]}";
    for (edits, modifiers) in [
        ("remove: {modifiers: [{attr: might}]}", "{attr: max_hp, value: 2}"),
        (
            "remove: {modifiers: [{value: 1.0, attr: 'might'}, {value: 2}, {value: 2}]}",
            "{attr: might, value: 3}",
        ),
        (
            "add: {modifiers: [{attr: might, value: 4}]}, remove: {modifiers: [{attr: might}, {attr: max_hp}]}",
            "{attr: might, value: 4}",
        ),
        (
            "modifiers: [{attr: might, value: 5}], add: {modifiers: [{attr: might, value: 6}]}",
            "{attr: might, value: 5}, {attr: might, value: 6}",
        ),
    ] {
        same(
            &format!("item_defs: {{{base}, b: {{extends: a, {edits}}}, c: {{extends: b}}}}"),
            &format!(
                "item_defs: {{{base}, b: &b {{slot: neck, modifiers: [{modifiers}]}}, c: *b}}"
            ),
        );
    }
}

#[test]
fn a_lone_op_is_a_list_and_a_missing_list_is_empty() {
    same(
        "creature_defs:
  a: {on_event: {OnHit: {op: kill}, OnKill: {op: fail}}}
  b:
    extends: a
    remove: {on_event: {OnKill: {op: fail}}}
    add: {on_event: {OnHit: {op: fail}}, weapon: {tags: [x]}, meta: {drops: []}}",
        "creature_defs:
  a: {on_event: {OnHit: {op: kill}, OnKill: {op: fail}}}
  b: {on_event: {OnHit: [{op: kill}, {op: fail}], OnKill: []}, weapon: {tags: [x]}}",
    );
}

#[test]
fn a_pattern_with_a_blank_removes_nothing() {
    let base = "a: &a {slot: neck, modifiers: [{attr: might, value: 1}, {attr: max_hp, value: 1}]}
  t: {params: [unwanted], extends: a, remove: {modifiers: [<unwanted>]}}";
    for edit in [
        "extends: a, remove: {modifiers: [{attr: <loses>}]}",
        "extends: a, remove: {modifiers: [{attr: <loses>, value: 1}]}",
        "extends: a, remove: {modifiers: [{<key>: might}]}",
        "extends: t, with: {unwanted: {attr: <loses>}}",
    ] {
        let rows = "[{id: b, loses: might, key: attr}, {id: c}]";
        same(
            &format!("item_defs:\n  {base}\n  <id>: {{for_each: {rows}, {edit}}}"),
            &format!(
                "item_defs:\n  {base}\n  b: {{slot: neck, modifiers: [{{attr: max_hp, value: 1}}]}}\n  c: *a"
            ),
        );
    }
}

#[test]
fn each_layer_edits_in_turn() {
    let lower = "creature_defs: {a: {tags: [x]}, b: {extends: a, add: {tags: [y]}}}";
    let with_b = |tags: &str| format!("creature_defs: {{a: {{tags: [x]}}, b: {{tags: {tags}}}}}");
    same_in_layers(
        lower,
        "creature_defs: {b: {extends: b, remove: {tags: [y]}, add: {tags: [z]}}}",
        &with_b("[x, z]"),
    );
    same_in_layers(lower, "creature_defs: {b: {extends: b, tags: [w]}}", &with_b("[w]"));
}

#[test]
fn an_entry_from_a_template_is_matched_as_it_was_filled_in() {
    same(
        "ability_defs:
  t: {params: [n], on_resolve: [{op: lag, duration: 2 * <n>}, {op: kill}]}
  a: {extends: t, with: {n: 1 + 1}, remove: {on_resolve: {duration: 2 * (1 + 1)}}}",
        "ability_defs: {a: {on_resolve: {op: kill}}}",
    );
}

#[test]
fn edits_are_for_lists_and_for_what_is_there() {
    for (edits, error) in [
        ("remove: {tags: [x, z]}", "E0906 z"),
        ("remove: {affects: [z]}", "E0906 z"),
        ("remove: {weapon: {tags: [z]}}", "E0906 z"),
        ("remove: {attributes: [might]}", "E0201 [might]"),
        ("remove: {tags: [{}]}", "E0201 {}"),
        ("add: {attributes: {might: 2}}", "E0201 2"),
        ("add: {tags: z}", "E0201 z"),
        ("add: [z]", "E0201 [z]"),
        ("add: {tagz: [z]}", "E0202 tagz"),
    ] {
        refuses(
            &format!(
                "creature_defs: {{a: {{tags: [x], attributes: {{might: 1}}}}, b: {{extends: a, {edits}}}}}"
            ),
            &[error],
        );
    }
    refuses("creature_defs: {b: {extends: gone, remove: {tags: [x]}}}", &["E0302 gone"]);
}
