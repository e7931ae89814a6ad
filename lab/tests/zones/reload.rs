use fracas_runtime::{SaveError, Zone};
use serde_json::json;

use crate::support::{drain, names, program, send, zone};

const BEFORE: &str = "
pack: realm
rules: {pulse: 1s, round: 2}
attribute_defs: {might: 10, max_hp: 50}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
affect_defs:
  strong: {modifiers: [{attr: might, value: 2}]}
  scaly: {modifiers: [{attr: might, value: 100}]}
ability_defs:
  chant: {cast_time: 5s, on_resolve: {op: emit, name: chanted}}
item_defs:
  gem: {}
creature_defs:
  hero: {weapon: {dice: 1}, inventory: {gem: 2}}
  imp: {weapon: {dice: 1}}
  orc: {weapon: {dice: 1}}
";

fn brawl() -> Zone {
    zone(
        BEFORE,
        json!([
            {"spawn": {"as": "ann", "creature": "hero", "player": true}},
            {"spawn": {"as": "imp", "creature": "imp"}},
            {"spawn": {"as": "orc", "creature": "orc"}},
            {"affect": {"target": "ann", "affect": "strong"}},
            {"attack": {"actor": "ann", "target": "imp"}},
            {"attack": {"actor": "orc", "target": "ann"}},
            {"advance": "3s"},
            {"grant": {"actor": "ann", "ability": "chant"}},
            {"use": {"actor": "ann", "ability": "chant"}},
        ]),
    )
}

fn reload(zone: &mut Zone, edits: &[(&str, &str)]) -> Vec<String> {
    let source =
        edits.iter().fold(BEFORE.to_owned(), |source, (from, to)| source.replace(from, to));
    let missing = zone.reload(&program(&source)).unwrap();
    missing
        .iter()
        .map(|missing| format!("{}: {}.{}", missing.entity, missing.section, missing.name))
        .collect()
}

#[test]
fn new_numbers_take_hold_and_the_fight_goes_on() {
    let mut zone = brawl();
    let ann = zone.entity("ann").unwrap().handle();
    let edits =
        [("value: 2", "value: 5"), ("dice: 1", "dice: 10"), ("orc: {", "orc: {affects: [scaly], ")];
    assert!(reload(&mut zone, &edits).is_empty());
    assert_eq!(drain(&mut zone), []);
    send(&mut zone, json!([{"advance": "1s"}]));
    let ann = zone.entity(ann).unwrap();
    assert_eq!((ann.attribute("might"), ann.pool("hp").unwrap().value), (Some(15.0), 28));
    assert_eq!(zone.entity("orc").unwrap().attribute("might"), Some(110.0));
}

#[test]
fn an_action_whose_ability_is_gone_is_cancelled() {
    let mut zone = brawl();
    assert_eq!(reload(&mut zone, &[("  chant:", "  hum:")]), ["ann: ability_defs.chant"]);
    let events = json!(drain(&mut zone));
    assert_eq!(
        (&events[0]["event"], &events[0]["reason"]),
        (&json!("action_cancelled"), &json!("unknown_ability"))
    );
    assert_eq!(zone.entity("ann").unwrap().action_state().kind(), None);
}

#[test]
fn one_whose_creature_is_gone_vanishes_and_its_foe_turns_elsewhere() {
    let mut zone = brawl();
    assert_eq!(reload(&mut zone, &[("  imp:", "  elf:")]), ["imp: creature_defs.imp"]);
    assert_eq!(names(&drain(&mut zone)), ["vanished"]);
    assert!(zone.entity("imp").is_none());
    assert_eq!(zone.entity("ann").unwrap().target().unwrap().name, "orc");
}

#[test]
fn renamed_definitions_are_followed() {
    let mut zone = brawl();
    let edits = [
        ("strong: {", "mighty: {renamed_from: [strong], "),
        ("  chant: {", "  hum: {renamed_from: [chant], "),
        ("gem: {}", "jewel: {renamed_from: [gem]}"),
        ("gem: 2", "jewel: 2"),
        ("hero: {", "paladin: {renamed_from: [hero], "),
        ("hp: {", "life: {renamed_from: [hp], "),
    ];
    assert!(reload(&mut zone, &edits).is_empty());
    let ann = zone.entity("ann").unwrap();
    assert_eq!((ann.creature().as_str(), ann.pool("life").unwrap().value), ("paladin", 48));
    assert_eq!(ann.affects().next().unwrap().affect, "mighty");
    assert_eq!(
        ann.items().map(|held| (held.item, held.count)).collect::<Vec<_>>(),
        [("jewel".into(), 2)]
    );
    assert!(ann.action_state().kind().is_some());
}

#[test]
fn a_bad_deploy_rolled_back_loses_nothing() {
    let mut zone = brawl();
    assert_eq!(
        reload(&mut zone, &[("gem", "rock"), ("strong", "weak")]),
        ["ann: item_defs.gem", "ann: affect_defs.strong"]
    );
    assert!(reload(&mut zone, &[]).is_empty());
    let ann = zone.entity("ann").unwrap();
    assert_eq!((ann.attribute("might"), ann.items().next().unwrap().count), (Some(12.0), 2));
}

#[test]
fn a_reload_that_would_lose_a_player_fails_and_changes_nothing() {
    let mut zone = brawl();
    let (before, hash) = (zone.snapshot(), zone.program().hash().to_owned());
    let result = zone.reload(&program(&BEFORE.replace("hero", "paladin")));
    assert!(matches!(result, Err(SaveError::NoCreature { .. })), "{result:?}");
    assert!(
        zone.snapshot() == before && zone.program().hash() == hash && drain(&mut zone).is_empty()
    );
}

#[test]
fn turns_may_change_from_timed_to_manual_and_back() {
    let mut zone = brawl();
    reload(&mut zone, &[("round: 2", "round: 2, turns: manual")]);
    send(&mut zone, json!([{"advance": "2s"}]));
    assert_eq!(drain(&mut zone), []);
    send(&mut zone, json!(["next_turn"]));
    assert!(zone.turn().is_some());
    reload(&mut zone, &[]);
    send(&mut zone, json!([{"advance": "2s"}]));
    assert!(zone.turn().is_none() && names(&drain(&mut zone)).contains(&"swing"));
}

#[test]
fn a_reload_switches_a_script_on_again_and_a_restore_does_not() {
    let source =
        BEFORE.replace("imp: {", "imp: {on_event_lua: {OnDamageTaken: 'while true do end'}, ");
    let mut zone = zone(&source, json!([{"spawn": {"as": "imp", "creature": "imp"}}]));
    let faults = |zone: &mut Zone| {
        send(zone, json!([{"damage": {"target": "imp", "amount": 1}}]));
        names(&drain(zone)).iter().filter(|name| **name == "fault").count()
    };
    assert_eq!([(); 6].map(|()| faults(&mut zone)), [1, 1, 1, 1, 2, 0]);
    zone.restore(&zone.snapshot()).unwrap();
    assert_eq!(faults(&mut zone), 0);
    zone.reload(&program(&source)).unwrap();
    assert_eq!(faults(&mut zone), 1);
}

#[test]
fn a_reload_is_not_held_to_one_commands_allowance_of_work() {
    let mut zone = zone(BEFORE, json!([]));
    for name in (0..400).map(|number| format!("imp_{number}")) {
        let strong = json!({"affect": {"target": name, "affect": "strong"}});
        send(&mut zone, json!([{"spawn": {"as": name, "creature": "imp"}}, strong]));
    }
    reload(&mut zone, &[("value: 2", &format!("value: {}", ["1000d2kh999"; 10].join(" + ")))]);
    assert_eq!(zone.entities().filter(|one| one.attribute("might") > Some(9990.0)).count(), 400);
}
