use fracas_runtime::command::Use;
use fracas_runtime::{Refusal, SaveError, Zone};
use serde_json::json;

use crate::support::{drain, program, send, zone};

const PLAIN: &str = "
pack: realm
rules: {pulse: 1s}
attribute_defs: {might: 10, max_hp: 50}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
ability_defs:
  shout: {cooldown: 30s, shared_cooldowns: {voice: 10s}, on_resolve: {op: emit, name: shout}}
creature_defs:
  hero: {abilities: [shout]}
";

const EXTRAS: &str = r#"
affect_defs:
  blessed: {duration: 60s, modifiers: [{attr: might, value: 1d1000}]}
  venom: {duration: 9s, tick_every: 3s, on_tick: {op: deal_damage, amount: $source.might}}
  charmed: {concentration: true}
  marked: {stacking: stack, stack_scope: source}
  haunted:
    on_event:
      OnDamageTaken:
        op: emit
        name: marks
        values:
          own: $source.stacks(marked, $source)
          anns: $source.stacks(marked, $actor)
          nobodys: $source.stacks(marked, $other)
    on_reaction_lua:
      OnDamageTaken: |
        local it = ev.affect_source
        print(it:id(), it:name(), it:is_dead(), it:attr("might"), it:stacks("marked", it))
        it:damage{amount = 1}
        rx:replace_target(it)
  counting:
    on_event_lua:
      OnDamageTaken: |
        state.seen = (state.seen or 0) + 1
        print(state.seen)
item_defs:
  belt: {slot: waist, durability: 9, modifiers: [{attr: max_hp, value: 20}]}
  coin: {}
"#;

fn full() -> String {
    format!("{PLAIN}{EXTRAS}")
}

fn load(source: &str, character: &[u8]) -> (Zone, Vec<String>) {
    let mut zone = Zone::new(&program(source), 2);
    send(&mut zone, json!([{"advance": 1000}]));
    let (handle, missing) = zone.load_character(character).unwrap();
    assert_eq!(zone.entity("ann").unwrap().handle(), handle);
    assert_eq!(drain(&mut zone), []);
    (zone, missing.iter().map(|missing| format!("{}.{}", missing.section, missing.name)).collect())
}

fn ann(commands: serde_json::Value) -> Vec<u8> {
    let mut zone = zone(
        &full(),
        json!([
            {"spawn": {"as": "ann", "creature": "hero", "player": true, "room": "inn"}},
            {"spawn": {"as": "imp", "creature": "hero", "room": "inn", "attributes": {"might": 7}}},
        ]),
    );
    send(&mut zone, commands);
    zone.save_character("ann").unwrap()
}

#[test]
fn a_pack_that_lacks_an_affect_and_an_item_loses_nothing() {
    let saved = ann(json!([
        {"give": {"actor": "ann", "item": "belt"}},
        {"give": {"actor": "ann", "item": "coin", "count": 12}},
        {"equip": {"actor": "ann", "item": "belt"}},
        {"write": {"actor": "ann", "pools": {"hp": 66}}},
        {"affect": {"target": "ann", "affect": "blessed"}},
        {"affect": {"actor": "imp", "target": "ann", "affect": "venom"}},
    ]));
    let (lacking, missing) = load(PLAIN, &saved);
    assert_eq!(
        missing,
        ["item_defs.belt", "item_defs.coin", "affect_defs.blessed", "affect_defs.venom"]
    );
    let bare = lacking.entity("ann").unwrap();
    assert_eq!(
        (bare.attribute("might"), bare.pool("hp").unwrap().value, bare.items().count()),
        (Some(10.0), 50, 0)
    );

    let (back, missing) = load(&full(), &lacking.save_character("ann").unwrap());
    assert!(missing.is_empty());
    assert_eq!(back.entity("ann").unwrap().pool("hp").unwrap().value, 66);
    assert!(back.save_character("ann").unwrap() == saved);
}

#[test]
fn inert_entries_last_through_a_snapshot() {
    let saved = ann(json!([{"affect": {"actor": "imp", "target": "ann", "affect": "venom"}}]));
    let (mut lacking, _) = load(PLAIN, &saved);
    assert_eq!(lacking.restore(&lacking.snapshot()).unwrap().len(), 1);
    assert!(lacking.save_character("ann").unwrap() == saved);
}

#[test]
fn cooldowns_survive_a_logout() {
    let saved = ann(json!([{"use": {"actor": "ann", "ability": "shout"}}, {"advance": "4s"}]));
    let (mut zone, _) = load(&full(), &saved);
    assert_eq!(zone.entity("ann").unwrap().cooldown("shout"), Some(26));
    send(&mut zone, json!([{"advance": "25s"}]));
    assert_eq!(zone.preflight(&Use::new("ann", "shout")), Err(Refusal::Cooldown));
    send(&mut zone, json!([{"advance": "1s"}, {"use": {"actor": "ann", "ability": "shout"}}]));
}

#[test]
fn a_poison_keeps_its_beat_and_remembers_its_source() {
    let saved = ann(
        json!([{"affect": {"actor": "imp", "target": "ann", "affect": "venom"}}, {"advance": "4s"}]),
    );
    let (mut zone, _) = load(&full(), &saved);
    let mut health = Vec::new();
    for _ in 0..6 {
        send(&mut zone, json!([{"advance": "1s"}]));
        health.push(zone.entity("ann").unwrap().pool("hp").unwrap().value);
    }
    assert_eq!(health, [43, 36, 36, 36, 29, 29]);
}

#[test]
fn a_source_that_stayed_behind_is_read_but_not_reached() {
    let saved = ann(json!([
        {"affect": {"actor": "imp", "target": "imp", "affect": "marked"}},
        {"affect": {"actor": "imp", "target": "imp", "affect": "marked"}},
        {"affect": {"actor": "ann", "target": "imp", "affect": "marked"}},
        {"affect": {"actor": "imp", "target": "ann", "affect": "haunted"}},
    ]));
    let (mut zone, _) = load(&full(), &saved);
    send(&mut zone, json!([{"damage": {"target": "ann", "amount": 4}}]));
    let events = json!(drain(&mut zone));
    let told = |kind: &str| {
        Vec::from_iter(events.as_array().unwrap().iter().filter(|event| event["event"] == kind))
    };
    assert_eq!(told("log")[0]["text"], "imp\thero\ttrue\t7\t2");
    assert_eq!(told("custom")[0]["values"], json!({"own": 2.0, "anns": 1.0, "nobodys": 0.0}));
    assert_eq!((told("damage").len(), told("fault").len()), (1, 0));
    assert_eq!(zone.entity("ann").unwrap().pool("hp").unwrap().value, 46);
}

#[test]
fn state_travels_but_the_fight_and_the_concentration_of_others_stay_behind() {
    let saved = ann(json!([
        {"affect": {"target": "ann", "affect": "counting"}},
        {"affect": {"actor": "imp", "target": "ann", "affect": "charmed"}},
        {"attack": {"actor": "imp", "target": "ann"}},
        {"damage": {"actor": "imp", "target": "ann", "amount": 1}},
    ]));
    let (mut zone, _) = load(&full(), &saved);
    let ann = zone.entity("ann").unwrap();
    assert_eq!((ann.room().as_str(), ann.target(), ann.threat().count()), ("inn", None, 0));
    assert_eq!(ann.affects().map(|on| on.affect).collect::<Vec<_>>(), ["counting"]);
    send(&mut zone, json!([{"damage": {"target": "ann", "amount": 1}}]));
    assert!(json!(drain(&mut zone)).as_array().unwrap().iter().any(|event| event["text"] == "2"));
}

#[test]
fn a_character_that_cannot_come_in_changes_nothing() {
    let saved = ann(json!([]));
    let (mut taken, _) = load(PLAIN, &saved);
    let before = taken.snapshot();
    assert!(matches!(taken.load_character(&saved), Err(SaveError::IdTaken { .. })));
    assert!(matches!(
        taken.load_character(&before),
        Err(SaveError::WrongKind { kind: "character", .. })
    ));
    assert!(taken.snapshot() == before);

    let mut foreign = Zone::new(&program(&PLAIN.replace("hero", "elf")), 1);
    let error = foreign.load_character(&saved).unwrap_err();
    assert_eq!(error.to_string(), r#""ann" is a "hero", and the pack has no such creature"#);
    assert_eq!(foreign.entities().count(), 0);
}
