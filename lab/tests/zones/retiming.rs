//! Times keep their length when the pulse changes.

use fracas_runtime::Zone;
use serde_json::json;

use crate::support::{as_version_1, changes, drain, program, send, zone};

const PACK: &str = r#"
pack: realm
rules:
  pulse: 1s
  round: 6s
  spawn_protection: 14s
  corpse_ownership: 8s
  corpse_decay: 16s
attribute_defs: {max_hp: 100, beat: 3s}
pool_defs:
  hp: {max_attr: max_hp, vital: true, regen: 1, regen_every: 7s}
affect_defs:
  venom: {duration: 20s, tick_every: 4s, on_tick: {op: deal_damage, amount: 1}}
  fever: {duration: 12s, tick_every: beat, on_tick: {op: deal_damage, amount: 2}}
ability_defs:
  pray: {cooldown: 3600s, lag: 9s, shared_cooldowns: {voice: 11s}, on_resolve: {op: summon, creature: orc, duration: 13s}}
  chant: {cast_time: 10s, on_resolve: {op: emit, name: chanted}}
creature_defs:
  hero: {abilities: [pray, chant], weapon: {dice: 1}}
  orc: {weapon: {dice: 1}}
"#;

fn with_pulse(pulse: &str) -> String {
    PACK.replace("pulse: 1s", &format!("pulse: {pulse}"))
}

fn busy_zone() -> Zone {
    let spawn = |name, room| json!({"spawn": {"as": name, "creature": "hero", "room": room}});
    zone(
        PACK,
        json!([
            {"spawn": {"as": "ann", "creature": "hero", "player": true}},
            {"spawn": {"as": "body", "creature": "hero"}},
            spawn("bo", "pit"), spawn("cy", "pit"), spawn("di", "cell"),
            {"damage": {"target": "ann", "amount": 999}},
            {"damage": {"target": "body", "amount": 999}},
            {"use": {"actor": "ann", "ability": "pray"}},
            {"use": {"actor": "di", "ability": "chant"}},
            {"affect": {"actor": "ann", "target": "ann", "affect": "venom"}},
            {"affect": {"target": "di", "affect": "fever"}},
            {"attack": {"actor": "bo", "target": "cy"}},
            {"advance": "2600ms"},
        ]),
    )
}

/// Each event of the next half minute, at the tenth of a second in which it came.
fn timeline(zone: &mut Zone) -> Vec<String> {
    let mut lines = Vec::new();
    for tenth in 0..300 {
        send(zone, json!([{"advance": "100ms"}]));
        lines.extend(drain(zone).iter().map(|event| format!("{tenth} {}", event.kind.name())));
    }
    lines
}

#[test]
fn everything_in_a_zone_happens_at_the_same_moment() {
    let expected = timeline(&mut busy_zone());
    for kind in ["damage", "swing", "vanished", "action_committed", "affect_expired"] {
        assert!(expected.iter().any(|line| line.ends_with(kind)), "{kind}");
    }
    let finer = program(&with_pulse("250ms"));
    let (mut reloaded, mut restored) = (busy_zone(), Zone::new(&finer, 0));
    restored.restore(&reloaded.snapshot()).unwrap();
    reloaded.reload(&finer).unwrap();
    for zone in [&mut reloaded, &mut restored] {
        let ann = zone.entity("ann").unwrap();
        assert_eq!(
            (zone.now(), ann.cooldown("pray"), ann.shared_cooldown("voice"), ann.lag()),
            (10, Some(14_390), 34, 26)
        );
        let action = zone.entity("di").unwrap().action_state();
        assert_eq!((action.total_ms(), action.remaining_ms()), (10_000, 7_500));
        assert_eq!((changes(zone), timeline(zone)), (Vec::new(), expected.clone()));
    }
}

#[test]
fn a_character_keeps_its_times_and_rounding_is_reported() {
    let ann = busy_zone().save_character("ann").unwrap();
    let mut finer = Zone::new(&program(&with_pulse("250ms")), 0);
    finer.load_character(&ann).unwrap();
    assert_eq!(finer.entity("ann").unwrap().cooldown("pray"), Some(3598 * 4));
    assert!(changes(&finer).is_empty());
    for (time, health) in [("11750ms", 99), ("250ms", 49)] {
        send(
            &mut finer,
            json!([{"advance": time}, {"write": {"actor": "ann", "pools": {"hp": 99}}}]),
        );
        _ = finer.send(fracas_runtime::command::Damage::new("ann", 50.0));
        assert_eq!(finer.entity("ann").unwrap().pool("hp").unwrap().value, health, "protection");
    }

    let mut coarser = Zone::new(&program(&with_pulse("2s")), 0);
    coarser.load_character(&ann).unwrap();
    assert_eq!(coarser.entity("ann").unwrap().cooldown("pray"), Some(1799));
    assert_eq!(
        changes(&coarser),
        ["ann's hero: lag went from 3.5 to 4", "ann's voice: cooldown went from 4.5 to 5"]
    );
}

#[test]
fn what_is_inert_keeps_its_time_too() {
    let ann = busy_zone().save_character("ann").unwrap();
    let mut lacking = Zone::new(&program(&with_pulse("100ms").replace("pray", "hum")), 0);
    assert_eq!(lacking.load_character(&ann).unwrap().1.len(), 1);
    lacking.reload(&program(PACK)).unwrap();
    assert_eq!(lacking.entity("ann").unwrap().cooldown("pray"), Some(3598));
}

#[test]
fn a_version_1_save_is_read_in_the_packs_pulse() {
    let (old, finer) = (busy_zone(), program(&with_pulse("250ms")));
    let [mut restored, mut loaded] = [0, 0].map(|seed| Zone::new(&finer, seed));
    restored.restore(&as_version_1(&old.snapshot(), |_| {})).unwrap();
    loaded.load_character(&as_version_1(&old.save_character("ann").unwrap(), |_| {})).unwrap();
    for zone in [restored, loaded] {
        assert_eq!(zone.entity("ann").unwrap().cooldown("pray"), Some(3598));
    }
}

#[test]
fn a_scripts_clock_goes_on_from_where_it_was() {
    let source = PACK.replace(
        "  orc: {",
        "  seer: {on_event_lua: {OnDamageTaken: 'state.due = state.due or now() + 10 print(state.due - now())'}}\n  orc: {",
    );
    let pulses_left = |zone: &mut Zone| {
        send(zone, json!([{"advance": 1}, {"damage": {"target": "sy", "amount": 1}}]));
        let events = json!(drain(zone));
        let log = events.as_array().unwrap().iter().find(|event| event["event"] == "log");
        log.unwrap()["text"].as_str().unwrap().to_owned()
    };
    let mut home =
        zone(&source, json!([{"advance": 5000}, {"spawn": {"as": "sy", "creature": "seer"}}]));
    assert_eq!(pulses_left(&mut home), "10");
    for age in [0, 90_000] {
        let mut away = zone(&source, json!([{"advance": age}]));
        away.load_character(&home.save_character("sy").unwrap()).unwrap();
        assert_eq!(pulses_left(&mut away), "9");
        away.restore(&away.snapshot()).unwrap();
        assert_eq!(pulses_left(&mut away), "8");
        let mut further = zone(&source, json!([{"advance": 77}]));
        further.load_character(&away.save_character("sy").unwrap()).unwrap();
        assert_eq!(pulses_left(&mut further), "7");
    }
    home.reload(&program(&source.replace("pulse: 1s", "pulse: 500ms"))).unwrap();
    assert_eq!(pulses_left(&mut home), "9");
}
