//! Auras, fields and wards as an engine meets them: in queries, saves and reloads.

use fracas_runtime::probe::Probe;
use fracas_runtime::{Narrator, Reaches, SaveError, Zone};
use serde_json::{Value, json};

use crate::support::{body, changes, drain, names, program, send, zone};

const CAMP: &str = "
pack: camp
rules: {pulse: 1s}
attribute_defs: {max_hp: 50, guard: 0, charm: 2}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
affect_defs:
  hale: {modifiers: [{attr: max_hp, value: 10}, {attr: guard, value: 1, group: morale}]}
  proud: {modifiers: [{attr: guard, value: 3, group: morale}]}
  banner: {aura: {affect: hale, reaches: allies, radius: 2}}
  cowed: {prevents: [act]}
  dread: {aura: {affect: cowed, reaches: all, radius: charm}}
  shell: {absorbs: 7}
  wet: {}
ability_defs:
  rain: {on_resolve: {op: field, affect: wet, reaches: enemies, radius: 3, duration: 4, group: sky}}
  drizzle: {on_resolve: {op: field, affect: wet, reaches: all}}
  chant: {cast_time: 9}
creature_defs:
  knight: {affects: [banner]}
  squire: {abilities: [chant]}
  witch: {}
";

fn camp() -> Zone {
    zone(
        CAMP,
        json!([
            {"spawn": {"as": "ann", "creature": "knight", "player": true, "at": [0, 0]}},
            {"spawn": {"as": "bo", "creature": "squire", "player": true, "at": [2, 0]}},
            {"spawn": {"as": "cy", "creature": "squire", "player": true, "at": [4, 0]}},
            {"spawn": {"as": "hag", "creature": "witch", "at": [7, 0]}},
            {"affect": {"target": "bo", "affect": "shell"}},
            {"resolve": {"actor": "hag", "ability": "rain"}},
        ]),
    )
}

fn holders(zone: &Zone, affect: &str) -> Vec<String> {
    let holds = |one: &fracas_runtime::EntityView| {
        one.affects().any(|on| on.affect == *affect && on.from_aura)
    };
    zone.entities().filter(holds).map(|one| one.name().to_string()).collect()
}

fn reloaded(from: &str, to: &str) -> Zone {
    let mut zone = camp();
    assert!(CAMP.contains(from));
    zone.reload(&program(&CAMP.replace(from, to))).unwrap();
    zone
}

#[test]
fn queries_tell_fields_wards_and_the_modifiers_that_lost() {
    let mut zone = camp();
    send(&mut zone, json!([{"advance": 1}, {"affect": {"target": "bo", "affect": "proud"}}]));
    let fields: Vec<_> = zone.fields().collect();
    assert_eq!(fields[0].reaches, Reaches::Enemies);
    assert_eq!(
        json!(fields),
        json!([{"affect": "wet", "owner": "hag", "team": "mobs", "reaches": "enemies", "room": "start",
                "at": [7.0, 0.0], "radius": 3.0, "remaining": 3, "group": "sky"}])
    );
    let bo = zone.entity("bo").unwrap();
    let affects: Vec<_> = bo.affects().map(|on| (on.from_aura, on.innate, on.absorbs)).collect();
    assert_eq!(affects, [(true, false, None), (false, false, Some(7)), (false, false, None)]);
    let modifiers = bo.explain("guard").unwrap().modifiers;
    let verdicts: Vec<_> = modifiers.iter().map(|it| (it.group.as_deref(), it.lost)).collect();
    assert_eq!(verdicts, [(Some("morale"), true), (Some("morale"), false)]);
}

#[test]
fn the_narrator_tells_fields_and_what_they_give() {
    let mut zone = camp();
    send(&mut zone, json!([{"resolve": {"actor": "hag", "ability": "rain"}}, {"advance": 4}]));
    send(&mut zone, json!([{"move": {"actor": "cy", "at": [1, 0]}}]));
    let story = Narrator::new(zone.program()).story(&drain(&mut zone), None);
    assert_eq!(
        story.iter().map(|line| &line.text).collect::<Vec<_>>(),
        [
            "Witch's field of wet ends.",
            "Witch creates a field of wet at 7, 0 (radius 3, 4s).",
            "Witch's field of wet ends.",
            "Squire loses wet.",
            "Squire gains hale from knight.",
        ]
    );
}

#[test]
fn a_character_leaves_what_auras_give_and_takes_its_own_aura() {
    let mut zone = camp();
    let [ann, bo] = ["ann", "bo"].map(|name| zone.save_character(name).unwrap());
    let mut elsewhere = Zone::new(zone.program(), 1);
    elsewhere.load_character(&bo).unwrap();
    assert!(holders(&elsewhere, "hale").is_empty());
    assert_eq!(elsewhere.entity("bo").unwrap().affects().next().unwrap().absorbs, Some(7));
    elsewhere.load_character(&ann).unwrap();
    assert_eq!(holders(&elsewhere, "hale"), ["bo", "ann"]);
    assert_eq!(names(&drain(&mut elsewhere)), ["aura_entered", "pool_changed"]);

    send(&mut zone, json!([{"despawn": {"actor": "bo"}}]));
    zone.load_character(&bo).unwrap();
    assert_eq!(zone.entity("bo").unwrap().pool("hp").unwrap().value, 60);
    assert!(changes(&zone).is_empty());
}

#[test]
fn a_reload_follows_an_edited_aura_and_reports_who_it_changes() {
    let zone = reloaded("radius: 2", "radius: 4");
    assert_eq!(holders(&zone, "hale"), ["ann", "bo", "cy"]);
    assert_eq!(changes(&zone)[0], "cy's hale: borne went from 0 to 1");
    let zone = reloaded("{aura: {affect: hale, reaches: allies, radius: 2}}", "{}");
    assert!(holders(&zone, "hale").is_empty());
    assert_eq!(changes(&zone)[1], "bo's hale: borne went from 1 to 0");
    let zone = reloaded("radius: 2", "radius: charm - 1");
    assert_eq!(holders(&zone, "hale"), ["ann"]);
    assert_eq!(changes(&zone)[0], "ann's banner: radius went from none to 1");
}

#[test]
fn what_an_edit_brings_into_an_aura_meets_the_gate_and_is_interrupted() {
    let mut zone = camp();
    let chant = |name| json!({"use": {"actor": name, "ability": "chant"}});
    send(&mut zone, json!([chant("bo"), chant("cy")]));
    drain(&mut zone);
    let edited = CAMP
        .replace("affect: hale, reaches: allies", "affect: cowed, reaches: allies")
        .replace("witch: {}", "witch: {attributes: {charm: 3}, affects: [dread]}");
    zone.reload(&program(&edited)).unwrap();
    assert_eq!(holders(&zone, "cowed"), ["ann", "cy", "hag"]);
    let mut cancelled = drain(&mut zone);
    cancelled.retain(|event| event.kind.name() == "action_cancelled");
    assert_eq!(json!(cancelled.iter().map(|it| &it.actor).collect::<Vec<_>>()), json!(["cy"]));
}

#[test]
fn a_ward_keeps_what_it_has_left_through_an_edit() {
    assert!(changes(&reloaded("absorbs: 7", "absorbs: 3")).is_empty());
    assert_eq!(changes(&reloaded("absorbs: 7", "")), ["bo's shell: absorbs went from 7 to none"]);
    let zone = reloaded("  wet: {}", "  wet: {absorbs: 2}");
    assert_eq!(changes(&zone), ["cy's wet: absorbs went from none to 2"]);
}

#[test]
fn a_field_follows_a_rename_and_a_new_pulse_and_ends_without_its_affect_or_owner() {
    let renamed = CAMP.replace("wet: {}", "damp: {renamed_from: [wet]}").replace(": wet", ": damp");
    let mut zone = camp();
    zone.reload(&program(&renamed.replace("1s", "500ms"))).unwrap();
    assert_eq!(holders(&zone, "damp"), ["cy"]);
    assert_eq!(zone.fields().next().unwrap().remaining, Some(8));
    for (from, to) in [("wet", "dry"), ("witch", "crone")] {
        let mut zone = reloaded(from, to);
        assert_eq!((zone.fields().count(), holders(&zone, "wet").len()), (0, 0));
        assert!(changes(&zone).contains(&"hag's wet: field went from 1 to 0".to_owned()));
        assert!(names(&drain(&mut zone)).contains(&"field_ended"));
    }
}

#[test]
fn an_impossible_field_or_ward_is_refused() {
    let mut zone = camp();
    let snapshot = zone.snapshot();
    let edits = [
        ("/entities/3/fields/0/serial", json!(999)),
        ("/entities/3/fields/0/remaining", json!(u64::MAX)),
        ("/entities/3/fields/0/reaches", Value::Null),
        ("/entities/3/fields/0/memory/sheet/lag", json!(u64::MAX)),
        ("/entities/1/sheet/entries/affects/1/ward", json!(u64::MAX)),
    ];
    let magic = snapshot[..4].try_into().unwrap();
    let envelope = fracas_ir::Envelope { kind: "snapshot", magic, version: 2 };
    assert_eq!(zone.restore(&envelope.seal(&body(&snapshot))), Ok(Vec::new()));
    for (pointer, value) in edits {
        let mut damaged = body(&snapshot);
        *damaged.pointer_mut(pointer).unwrap() = value;
        let refusal = zone.restore(&envelope.seal(&damaged));
        assert!(matches!(refusal, Err(SaveError::Damaged { .. })), "{pointer}");
    }
}

#[test]
fn a_field_keeps_an_empty_room_and_frees_its_owners_slot_when_it_ends() {
    let mut zone = camp();
    send(&mut zone, json!([{"move": {"actor": "ann", "room": "bog"}}]));
    send(&mut zone, json!([{"resolve": {"actor": "ann", "ability": "drizzle"}}]));
    for number in 0..300 {
        send(&mut zone, json!([{"move": {"actor": "ann", "room": format!("instance_{number}")}}]));
    }
    send(
        &mut zone,
        json!([{"move": {"actor": "bo", "room": "bog"}}, {"despawn": {"actor": "hag"}}]),
    );
    assert_eq!(holders(&zone, "wet"), ["bo", "cy"]);
    let residents = |zone: &Zone| body(&zone.snapshot())["entities"].as_array().unwrap().len();
    assert_eq!(residents(&zone), 4);
    send(&mut zone, json!([{"advance": 4}]));
    assert_eq!(residents(&zone), 3);
}

#[test]
fn the_work_of_a_move_does_not_grow_with_the_crowd() {
    let work = [10, 1000].map(|crowd| {
        let mut zone = zone(CAMP, json!([]));
        for number in 0..crowd + 10 {
            let creature = if number < 10 { "knight" } else { "squire" };
            let (name, at) = (format!("e{number}"), [number * 10, 0]);
            send(&mut zone, json!([{"spawn": {"as": name, "creature": creature, "at": at}}]));
        }
        let before = zone.ops_run();
        for step in 0..100 {
            send(&mut zone, json!([{"move": {"actor": "e15", "at": [step, 0]}}]));
        }
        zone.ops_run() - before
    });
    assert!(work[0] > 0 && work[0].abs_diff(work[1]) <= 1, "{work:?}");
}

#[test]
fn fields_laid_without_end_in_a_crowd_stop_at_the_allowance() {
    let churn = "{op: repeat, times: 100, ops: {op: repeat, times: 100, ops: [
        {op: field, affect: wet, reaches: all, group: sky}, {op: field, affect: hale, reaches: all, group: sky}]}}";
    let pack = CAMP.replace("chant: {cast_time: 9}", &format!("chant: {{on_resolve: {churn}}}"));
    let spawn = |number| json!({"spawn": {"as": format!("e{number}"), "creature": "squire"}});
    let mut zone = zone(&pack, (0..200).map(spawn).collect());
    zone.subscribe(fracas_runtime::EventMask::FAULT);
    send(&mut zone, json!([{"use": {"actor": "e0", "ability": "chant"}}]));
    assert_eq!(names(&drain(&mut zone)), ["fault"]);
    let fields: Vec<_> = zone.fields().collect();
    assert_eq!((fields.len(), holders(&zone, &fields[0].affect).len()), (1, 200));
}
