//! The schema and the compiler agree on what is well shaped.

use serde::Deserialize;
use serde_json::Value;

use crate::support::{build, rendered};

fn schema_errors(validator: &jsonschema::Validator, yaml: &str) -> Vec<String> {
    let documents = serde_yaml::Deserializer::from_str(yaml).map(|document| {
        let mut document = serde_yaml::Value::deserialize(document).expect("YAML");
        document.apply_merge().expect("merge keys");
        serde_json::to_value(document).expect("JSON")
    });
    let errors = |json: Value| {
        validator
            .iter_errors(&json)
            .map(|error| format!("{}: {error}", error.instance_path()))
            .collect::<Vec<_>>()
    };
    documents.flat_map(errors).collect()
}

fn validator() -> jsonschema::Validator {
    jsonschema::validator_for(&fracas_compiler::schema()).expect("a valid schema")
}

#[test]
fn the_built_in_packs_fit() {
    let validator = validator();
    for (path, bytes) in fracas_packs::names().filter_map(fracas_packs::files).flatten() {
        if path.ends_with(".yaml") {
            assert_eq!(
                schema_errors(&validator, &String::from_utf8_lossy(bytes)),
                [""; 0],
                "{path}"
            );
        }
    }
}

#[test]
fn both_take_or_both_refuse() {
    let validator = validator();
    let ops = |ops: &str| format!("ability_defs: {{a: {{on_resolve: {ops}}}}}");
    let step = |step: &str| {
        format!(
            "creature_defs: {{imp: }}\nscenario_defs: {{s: {{cast: {{m: imp}}, steps: [{step}, {{expect: true}}]}}}}"
        )
    };
    let good = [
        "rules:\nitem_defs:\ncreature_defs: {imp: {tags: , weapon: , name: 7, meta: [1, {a: b}]}}"
            .to_owned(),
        "attribute_defs: {a: true, b: 1.5, c: {min: 0}, e: }".to_owned(),
        "item_defs: {gold: }\nloot_table_defs: {a: [{item: gold}], b: {extends: a, name: B}}"
            .to_owned(),
        ops("{op: attack, dice: 1d6, tgt: self, on_hit: [{op: kill}]}"),
        ops("{op: check, check: {dice: 1d6, bands: [{min: 4}, {success: false}]}}"),
        step("{rolls: 5}, {no_events: died}"),
        ops("{op: check, check: {dice: 1d6, vs: {contested: {dice: 1d6}}}}"),
        step(
            "next_turn, {auto: {refused: not_fighting}}, {events: [died, {event: custom, name: x}]}",
        ),
        "item_defs: {wand: {params: {n: 1, key: slot}, charges: <n>, <key>: wield}, twig: {extends: wand}}".to_owned(),
        "affect_defs: {a_<n>: {for_each: [{n: 1, how: stack, on: OnHit, flag: true, m: []}], stacking: <how>, \
         dispellable: <flag>, modifiers: <m>, on_event: {<on>: [<m>]}}}".to_owned(),
        "affect_defs: {a: {modifiers: [{for_each: {s: attribute_defs}, attr: <s>, value: 1}]}}".to_owned(),
        "ability_defs: {t: {params: [o], on_resolve: {op: <o>}}, u: {on_resolve: \
         {for_each: {o: [kill]}, op: call, ability: t, with: {o: <o>}}}}".to_owned(),
        "creature_defs: {a: {tags: [x]}, b: {extends: a, remove: {tags: [x]}, add: {tags: [y]}}}".to_owned(),
        step("{for_each: {n: [1, 2]}, advance: <n>}"),
        "script_defs: {a: return 1, b: {code: return 2, description: two}}".to_owned(),
        "affect_defs: {a: {on_reaction: {AfterRoll: [{by: [self, ally], ops: {op: adjust, dc: 1}}], \
         AfterTurn: {by: self, ops: {op: field, affect: a, reaches: all, radius: 2}}}}}".to_owned(),
    ];
    let misshapen = [
        "item_defs: {wand: {params: 3}}".to_owned(),
        "item_defs: {<n>: {for_each: {n: items}}}".to_owned(),
        "creature_defs: {imp: {weapon: {for_each: {n: [1]}}}}".to_owned(),
        "creature_defs: {imp: {add: [big]}}".to_owned(),
        "creatures: {}".to_owned(),
        "rules: {turns: often}".to_owned(),
        "attribute_defs: {a: [1]}".to_owned(),
        "pool_defs: {mana: {max_attr: might, vital: yes}}".to_owned(),
        "creature_defs: {imp: {tags: big}}".to_owned(),
        "creature_defs: {imp: {on_event: {OnHurt: []}}}".to_owned(),
        "item_defs: {wand: {charges: -1}}".to_owned(),
        "creature_defs: {imp: {on_reaction: {ToHit: {by: self}}}}".to_owned(),
        "creature_defs: {imp: {on_reaction: {AfterTurn: {by: me}}}}".to_owned(),
        ops("heal"),
        ops("{amount: 1}"),
        ops("{op: heal}"),
        ops("{op: kill, amount: 1}"),
        ops("[{op: if, when: 1, then: {op: repeat, times: 2, ops: [{op: kil}]}}]"),
        ops("{op: lua, code: {path: a.lua}}"),
        step("attack"),
        step("{attack: {actor: m}}"),
        step("{advance: 1, expect: true}"),
        step("{events: [dead]}"),
    ];
    for (sections, is_good) in
        good.iter().map(|each| (each, true)).chain(misshapen.iter().map(|each| (each, false)))
    {
        let (compilation, errors) = (build(sections), schema_errors(&validator, sections));
        assert_eq!(!compilation.has_errors(), is_good, "{sections}\n{}", rendered(&compilation));
        assert_eq!(errors.is_empty(), is_good, "{sections}\n{errors:?}");
    }
}
