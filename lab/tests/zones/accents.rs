//! A name from outside the pack is the same name however its accents are typed.

use fracas_runtime::Zone;
use serde_json::{Value, json};

use crate::support::{as_version_1, body, changes, describe, program, zone};

const PACK: &str = r#"
pack: p
rules: {start_room: entrée}
attribute_defs: {vitalité: 20, célérité: 1}
pool_defs: {santé: {max_attr: vitalité, vital: true}}
affect_defs:
  béni: {duration: 100, modifiers: [{attr: célérité, value: 1d6}]}
  inné:
    on_event_lua: {OnAbilityResolved: "state.casts = (state.casts or 0) + 1"}
  armé:
ability_defs:
  bénir:
    requires: in_room(entrée)
    cooldown: 50
    shared_cooldowns: {sacré: 30}
    on_resolve: {op: apply_affect, affect: béni}
item_defs:
  épée: {slot: côté, durability: 9, equip_affects: [armé], modifiers: [{attr: vitalité, value: 1d6}]}
  clé:
creature_defs:
  abbé: {affects: [inné], abilities: [bénir]}
"#;

fn commands() -> Value {
    json!([
        {"spawn": {"as": "ann", "creature": "abbé", "player": true, "room": "entrée", "attributes": {"célérité": 3}}},
        {"give": {"actor": "ann", "item": "épée"}},
        {"give": {"actor": "ann", "item": "clé", "count": 2}},
        {"equip": {"actor": "ann", "item": "épée"}},
        {"write": {"actor": "ann", "pools": {"santé": 7}}},
        {"use": {"actor": "ann", "ability": "bénir"}},
    ])
}

fn decompose(value: &mut Value) {
    *value = value.to_string().replace('é', "e\u{301}").parse().unwrap();
}

#[test]
fn commands_may_have_their_accents_apart() {
    let mut apart = commands();
    decompose(&mut apart);
    assert_eq!(describe(&zone(PACK, apart)), describe(&zone(PACK, commands())));
}

#[test]
fn a_version_1_character_with_its_accents_apart_loads_whole() {
    let save = zone(PACK, commands()).save_character("ann").unwrap();
    let [apart, composed] = [decompose, |_: &mut Value| {}].map(|edit| {
        let mut zone = Zone::new(&program(PACK), 1);
        let (_, missing) = zone.load_character(&as_version_1(&save, edit)).unwrap();
        assert!(missing.is_empty(), "{missing:?}");
        (describe(&zone), changes(&zone), body(&zone.save_character("ann").unwrap()))
    });
    assert_eq!(apart, composed);
}
