//! Copies of a zone in memory, its hash, and starting its dice again.

use fracas_runtime::{Command, EventMask, Replay, Time, Zone};
use serde_json::json;

use crate::support::{drain, program, send};

const MELEE: &str = "
pack: melee
attribute_defs: {max_hp: 100000, might: 1, guard: 0, pace: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true, regen: 0.5, regen_every: 3, regen_in_combat: true}
affect_defs:
  sore:
    duration: 25
    modifiers: [{attr: might, value: 1}, {attr: guard, value: 1}, {attr: pace, value: 1}]
  tally:
    on_event_lua: {OnDamageTaken: 'state.blows = (state.blows or 0) + 1'}
creature_defs:
  brawler:
    weapon: {dice: 1d20 + might, on_hit: {op: apply_affect, affect: sore}}
    affects: [tally]
";

fn brawl(mut zone: Zone, pairs: u32) -> Zone {
    for [a, b] in (0..pairs).map(|pair| ["a", "b"].map(|side| format!("{side}{pair}"))) {
        send(
            &mut zone,
            json!([
                {"spawn": {"as": a, "creature": "brawler"}},
                {"spawn": {"as": b, "creature": "brawler"}},
                {"attack": {"actor": a, "target": b}},
            ]),
        );
    }
    zone
}

fn play(zone: &mut Zone, rounds: f64) {
    zone.send(Command::Advance(Time::Rounds(rounds))).unwrap();
}

#[test]
fn copying_into_a_warm_zone_allocates_nothing() {
    let mut zone = brawl(Zone::new(&program(MELEE), 1), 20);
    zone.subscribe(EventMask::NONE);
    play(&mut zone, 3.0);
    let mut saved = zone.copy();
    for frame in 0..20 {
        let saving = allocation_counter::measure(|| saved.copy_from(&zone)).count_total;
        play(&mut zone, 2.0);
        let rolling_back = allocation_counter::measure(|| zone.copy_from(&saved)).count_total;
        assert!(frame < 10 || saving + rolling_back == 0, "{frame}: {saving}, {rolling_back}");
        play(&mut zone, 1.0);
    }
}

#[test]
fn a_zone_takes_the_program_too_but_keeps_its_subscription_and_events() {
    let mut zone = brawl(Zone::new(&program(MELEE), 1), 1);
    let mut other = Zone::new(&program("{pack: other, creature_defs: {imp: {}}}"), 2);
    send(
        &mut other,
        json!([{"spawn": {"as": "a", "creature": "imp"}}, {"spawn": {"as": "b", "creature": "imp"}}]),
    );
    send(&mut other, json!([{"attack": {"actor": "a", "target": "b"}}]));
    other.subscribe(EventMask::ROUND);
    other.copy_from(&zone);
    assert_eq!(other.program().name(), "melee");
    assert!(!drain(&mut other).is_empty() && drain(&mut zone.copy()).is_empty());
    play(&mut zone, 4.0);
    play(&mut other, 4.0);
    assert_eq!((drain(&mut other).len(), other.snapshot()), (4, zone.snapshot()));
}

#[test]
fn the_hash_follows_the_snapshot_and_the_dice() {
    let mut zone = brawl(Zone::new(&program(MELEE), 1), 1);
    play(&mut zone, 2.0);
    let mut restored = Zone::new(zone.program(), 9);
    restored.restore(&zone.snapshot()).unwrap();
    assert_eq!(restored.state_hash(), zone.state_hash());
    restored.reseed(1);
    assert_ne!(restored.state_hash(), zone.state_hash());
}

#[test]
fn a_reseeded_zone_draws_as_a_new_one_and_its_replay_holds() {
    let program = program(MELEE);
    let mut zones =
        [Zone::new(&program, 7), Zone::new_recording(&program, 1)].map(|it| brawl(it, 1));
    zones[1].reseed(7);
    let [first, second] = zones.each_mut().map(|zone| {
        play(zone, 5.0);
        drain(zone)
    });
    assert_eq!(first, second);
    let replay = Replay::load(&zones[1].save_replay().unwrap()).unwrap();
    assert!(replay.play(&program, drop).is_ok());
}
