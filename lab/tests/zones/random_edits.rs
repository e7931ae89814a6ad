//! Edit a pack at random, load a character, undo the edit and load it again: whatever differs was reported.
//! `FRACAS_SEEDS=200` searches for longer.

use std::collections::{BTreeMap, BTreeSet};

use fracas_runtime::{Command, Program, Zone};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::support::{body, program};

/// `<a|b>` is a choice. A name that ends in `_2` is the same thing, renamed.
const TEMPLATE: &str = r#"
pack: realm
rules: {pulse: <1s|250ms|2s|700ms>, pvp: open}
attribute_defs:
  might: <10|3>
  max_hp: <50|20|90>
  <luck: {|luck_2: {renamed_from: [luck], |fate: {>base: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true, on_max_change: <keep|shift|ratio>}
  <mana: {|mana_2: {renamed_from: [mana], |zeal: {><max_attr: might|absorb: true>}
affect_defs:
  <rage: {|rage_2: {renamed_from: [rage], |fury: {><stacking: stack, max_stacks: 5|stacking: stack, max_stacks: 2|stacking: stack, max_stacks: might / 4|stacking: refresh><|, duration: 20s|, turns: 2>}
  <mood: {|mood_2: {renamed_from: [mood], |whim: {>modifiers: [<|{attr: max_hp, value: 1d9}, |{attr: might, value: 2}, |{attr: might, value: 1d4}, >{attr: might, value: <1d1000|1d999|4>}<|, {attr: might, op: at_least, value: 1d6}|, {attr: max_hp, value: 5}>]}
  <venom: {|venom_2: {renamed_from: [venom], |toxin: {>duration: <33s|9s><|, concentration: true><, tick_every: 3s, on_tick: {op: deal_damage, amount: $source.might / 10}|, tick_every: 1d4 + 1, on_tick: {op: deal_damage, amount: 1}|>}
  <wary: {|wary_2: {renamed_from: [wary], |alert: {><on_event_lua: {OnDamageTaken: 'state.seen = now()'}|>}
  glow: {modifiers: [{attr: might, value: 1d100}]}
  scaly: {modifiers: [{attr: max_hp, value: <1d20|3>}]}
ability_defs:
  <shout: {|shout_2: {renamed_from: [shout], |yell: {>cooldown: 31s, lag: 9s, shared_cooldowns: {<voice|throat>: 11s}, on_resolve: {op: emit, name: loud}}
item_defs:
  <belt: {|belt_2: {renamed_from: [belt], |sash: {>slot: <waist|hand|hip><, durability: 9|, durability: 2|><, equip_affects: [glow]|>}
  <ring: {|ring_2: {renamed_from: [ring], |band: {><slot: hand, modifiers: [{attr: max_hp, value: 1d30}]|slot: hand|>}
  <arrow: {|arrow_2: {renamed_from: [arrow], |bolt: {><|charges: 4|charges: 1|durability: 3>}
creature_defs:
  hero: {affects: [<scaly|glow|scaly, glow|>]}
"#;

/// The template with each choice made by `choose`, from its number and how many it offers.
fn pack(mut choose: impl FnMut(usize, usize) -> usize) -> String {
    let parts = TEMPLATE.split(['<', '>']).enumerate().map(|(index, part)| {
        let offers: Vec<&str> = part.split('|').collect();
        offers[choose(index, offers.len())]
    });
    parts.collect()
}

fn a_character(program: &Program, seed: u64) -> Vec<u8> {
    let affect = |name| json!({"affect": {"target": "ann", "affect": name}});
    let to_ann = |command: &str, item: &str| json!({command: {"actor": "ann", "item": item}});
    let commands = json!([
        {"spawn": {"as": "ann", "creature": "hero", "player": true}},
        {"spawn": {"as": "bob", "creature": "hero", "player": seed.is_multiple_of(2)}},
        {"write": {"actor": "ann", "attributes": {"luck": 6}}},
        affect("rage"), affect("rage"), affect("rage"), affect("mood"), affect("wary"),
        {"affect": {"actor": "bob", "target": "ann", "affect": "venom"}},
        to_ann("give", "belt"), to_ann("give", "ring"), to_ann("equip", "belt"), to_ann("equip", "ring"),
        {"give": {"actor": "ann", "item": "arrow", "count": 3}},
        {"grant": {"actor": "ann", "ability": "shout"}},
        {"use": {"actor": "ann", "ability": "shout"}},
        {"damage": {"target": "ann", "amount": 3}},
        {"advance": "4s"},
    ]);
    let mut zone = Zone::new(program, seed);
    for command in serde_json::from_value::<Vec<Command>>(commands).unwrap() {
        _ = zone.send(command);
    }
    zone.save_character("ann").unwrap()
}

/// The character as it is saved again, what was changed, and what was missing.
fn through(program: &Program, character: &[u8]) -> (Vec<u8>, Vec<String>, Vec<String>) {
    let mut zone = Zone::new(program, 9);
    let (ann, missing) = zone.load_character(character).unwrap();
    let changed = zone.load_changes().iter().map(|it| format!("{}.{}", it.section, it.name));
    let missing = missing.iter().map(|it| format!("{}.{}", it.section, it.name));
    (zone.save_character(ann).unwrap(), changed.collect(), missing.collect())
}

/// All that a character holds, under the definition that each part belongs to.
fn by_definition(character: &[u8]) -> BTreeMap<String, Vec<String>> {
    let (mut sheet, mut parts) = (body(character), BTreeMap::<String, Vec<String>>::new());
    let mut add = |key: String, part: &Value| {
        let known = parts.entry(key).or_default();
        known.push(part.to_string());
        known.sort();
    };
    let mut entries = sheet["entries"].take();
    for (key, section) in [
        ("bases", "attribute_defs"),
        ("pools", "pool_defs"),
        ("grants", "ability_defs"),
        ("cooldowns", "ability_defs"),
        ("shared_cooldowns", "shared_cooldowns"),
    ] {
        for (name, entry) in entries[key].as_object().unwrap() {
            add(format!("{section}.{name}"), entry);
        }
    }
    for kind in ["affect", "item"] {
        for entry in entries[format!("{kind}s")].as_array_mut().unwrap() {
            // Of a remembered source, the pack above reads only a base.
            entry["memory"] = entry["memory"]["sheet"]["entries"]["bases"].clone();
            (entry["serial"], entry["turns_from"]) = (Value::Null, Value::Null);
            add(format!("{kind}_defs.{}", entry[kind].as_str().unwrap()), entry);
        }
    }
    for (owner, state) in sheet["states"].take().as_object().unwrap() {
        add(owner.clone(), state);
    }
    add("creature_defs.hero".to_owned(), &sheet);
    parts
}

#[test]
fn whatever_an_edit_and_its_undoing_change_was_reported() {
    let seeds: u64 = std::env::var("FRACAS_SEEDS").map_or(30, |seeds| seeds.parse().unwrap());
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let (mut same, mut different) = (0, 0);
    for seed in 0..seeds {
        let mut chosen = BTreeMap::new();
        let source = pack(|choice, offers| {
            *chosen.entry(choice).or_insert(if below(4) == 0 { below(offers) } else { 0 })
        });
        let original = program(&source);
        let (before, _, _) = through(&original, &a_character(&original, seed));
        for rarity in [2, 4, 4, 8, 8, 8, 16, 16] {
            let edit = pack(
                |choice, offers| {
                    if below(rarity) == 0 { below(offers) } else { chosen[&choice] }
                },
            );
            // What is only missing is kept, so that excuses nothing.
            let (between, changed, _) = through(&program(&edit), &before);
            let (after, changed_back, missing) = through(&original, &between);
            let reported = [changed, changed_back, missing].concat();
            let reported: BTreeSet<&str> =
                reported.iter().map(|it| it.trim_end_matches("_2")).collect();
            let [before, after] = [&before, &after].map(|character| by_definition(character));
            for key in before.keys().chain(after.keys()) {
                let (was, is) = (before.get(key), after.get(key));
                *(if was == is { &mut same } else { &mut different }) += 1;
                assert!(
                    was == is || reported.contains(key.trim_end_matches("_2")),
                    "{key} went from\n{was:?} to\n{is:?} with {reported:?} under\n{source}\nand\n{edit}"
                );
            }
        }
    }
    assert!(same > different && different > 50, "{same} the same and {different} different");
}
