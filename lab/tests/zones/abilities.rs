//! Uses, channels, points and background swings, as an engine queries, saves and reloads them.

use fracas_runtime::command::Use;
use fracas_runtime::probe::Probe;
use fracas_runtime::{Narrator, Refusal, SaveError, Zone};
use serde_json::{Value, json};

use crate::support::{as_version_1, changes, drain, names, program, send, zone};

const PACK: &str = "
pack: vale
rules: {pulse: 1s, round: 1000s}
attribute_defs: {max_hp: 100, x: 0}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
combat_profile_defs:
  raider: {unarmed_dice: 1, swing_time: 3s, auto_attack: background}
  caster: {timed: true, auto_attack: never}
ability_defs:
  dash: {uses: 3, cooldown: 10s, on_resolve: {op: emit, name: dashed}}
  shout: {cooldown: 30s, on_resolve: {op: emit, name: shouted}}
  hail: {target: point, channel: {duration: 6s, every: 3s, on_tick: {op: deal_damage, area: enemies, radius: 1, amount: 5}}}
  poke: {on_resolve: {op: modify_attribute, attr: x, amount: 1}}
creature_defs:
  hero: {combat_profile: raider, abilities: [dash, shout, hail]}
  post: {}
  imp: {combat_profile: caster, abilities: [poke], tactics: [{use: poke, max_in_a_row: 2}]}
  sage: {combat_profile: caster, abilities: [shout, poke], tactics: [{use: shout, when: hp + x + hp.max > 0}, {use: poke, when: hp + x + hp.max < 0}]}
";

fn after(commands: Value) -> Zone {
    let mut zone = zone(
        PACK,
        json!([
            {"spawn": {"as": "ann", "creature": "hero", "player": true, "at": [0, 0]}},
            {"spawn": {"as": "post", "creature": "post", "at": [5, 5]}},
        ]),
    );
    send(&mut zone, commands);
    drain(&mut zone);
    zone
}

fn using(ability: &str) -> Value {
    json!({"use": {"actor": "ann", "ability": ability, "at": [5, 4]}})
}

fn reload(zone: &mut Zone, from: &str, to: &str) -> Vec<String> {
    assert!(PACK.contains(from), "{from}");
    assert_eq!(zone.reload(&program(&PACK.replace(from, to))), Ok(Vec::new()));
    changes(zone)
}

fn uses(zone: &Zone, ability: &str) -> Option<(u64, u64, Option<u64>)> {
    zone.entity("ann").unwrap().uses(ability).map(|uses| (uses.left, uses.max, uses.next))
}

fn lost(zone: &Zone) -> i64 {
    100 - zone.entity("post").unwrap().pool("hp").unwrap().value
}

fn two_dashes() -> Zone {
    after(json!([using("dash"), using("dash"), {"advance": 4}]))
}

fn channelling() -> Zone {
    after(json!([using("hail"), {"advance": 1}]))
}

fn swinging() -> Zone {
    after(json!([{"attack": {"actor": "ann", "target": "post"}}, {"advance": 1}]))
}

#[test]
fn a_channel_can_be_queried_and_is_narrated() {
    let mut zone = after(json!([]));
    let nowhere = Use::new("ann", "hail").at([f64::NAN, 0.0]);
    assert!(matches!(zone.send(nowhere), Err(Refusal::Invalid { .. })));
    send(&mut zone, json!([using("dash"), using("hail"), {"advance": 2}]));
    let action = json!({"ability": "hail", "target": "ann", "direction": null, "at": [5.0, 4.0],
        "channel": true, "duration": 6, "remaining": 4});
    assert_eq!(json!(zone.entity("ann").unwrap().action()), action);
    send(&mut zone, json!([{"advance": 4}]));
    let story = Narrator::new(zone.program()).with_rolls(true).story(&drain(&mut zone), None);
    let mut lines: Vec<_> = story.iter().map(|line| line.text.as_str()).collect();
    lines.retain(|line| !line.contains("damage"));
    let wanted = [
        "Hero uses dash.",
        "Hero's dash has 2 of 3 uses left.",
        "Hero uses hail at 5, 4.",
        "Hero channels hail at 5, 4 (6s).",
        "Hero's hail ends.",
    ];
    assert_eq!(lines, wanted);
}

#[test]
fn a_characters_uses_stand_still_while_it_is_away() {
    let mut other = Zone::new(&program(PACK), 0);
    send(&mut other, json!([{"advance": 500}]));
    other.load_character(&two_dashes().save_character("ann").unwrap()).unwrap();
    assert_eq!((uses(&other, "dash"), uses(&other, "shout")), (Some((1, 3, Some(6))), None));
    send(&mut other, json!([{"advance": 6}]));
    assert_eq!(uses(&other, "dash"), Some((2, 3, Some(10))));
}

#[test]
fn uses_follow_an_edited_pack() {
    let mut zone = two_dashes();
    assert_eq!(reload(&mut zone, "uses: 3", "uses: 5"), [""; 0]);
    assert_eq!(uses(&zone, "dash"), Some((3, 5, Some(6))));
    assert_eq!(reload(&mut zone, "10s", "2s"), ["ann's dash: recharge went from 10 to 2"]);
    send(&mut zone, json!([{"advance": 6}]));
    assert_eq!(uses(&zone, "dash"), Some((2, 3, Some(2))));

    let mut zone = two_dashes();
    let changed = reload(&mut zone, "cooldown: 10s, ", "");
    assert_eq!(changed, ["ann's dash: recharge went from 10 to none"]);
    send(&mut zone, json!([{"advance": 99}]));
    assert_eq!(uses(&zone, "dash"), Some((2, 3, None)));
    assert_eq!(reload(&mut zone, "10s", "7s").len(), 2);
    assert_eq!(uses(&zone, "dash"), Some((2, 3, Some(7))));
}

#[test]
fn an_ability_may_gain_or_lose_its_uses() {
    let mut zone = two_dashes();
    assert_eq!(reload(&mut zone, "uses: 3, ", ""), ["ann's dash: uses_spent went from 2 to none"]);
    assert_eq!(zone.entity("ann").unwrap().cooldown("dash"), Some(6));
    assert_eq!(
        reload(&mut zone, "uses: 3", "uses: 4"),
        ["ann's dash: uses_spent went from none to 1"]
    );
    assert_eq!(uses(&zone, "dash"), Some((3, 4, Some(6))));
}

#[test]
fn the_uses_of_a_missing_ability_are_kept_for_it() {
    let mut zone = two_dashes();
    let missing = zone.reload(&program(&PACK.replace("dash", "dart"))).unwrap();
    assert_eq!(
        json!(missing),
        json!([{"entity": "ann", "section": "ability_defs", "name": "dash"}])
    );
    send(&mut zone, json!([{"advance": 99}]));
    zone.reload(&program(PACK)).unwrap();
    assert_eq!(uses(&zone, "dash"), Some((1, 3, Some(6))));
}

#[test]
fn a_channel_that_the_pack_no_longer_has_is_cancelled() {
    let mut zone = channelling();
    reload(
        &mut zone,
        "channel: {duration: 6s, every: 3s, on_tick: {op: deal_damage, area: enemies, radius: 1, amount: 5}}",
        "on_resolve: {op: fail}",
    );
    assert_eq!(names(&drain(&mut zone)), ["action_cancelled"]);
    assert_eq!(zone.entity("ann").unwrap().action(), None);
}

#[test]
fn a_new_pulse_keeps_the_times_of_uses_ticks_and_background_swings() {
    let faster = |mut zone: Zone| {
        assert_eq!(reload(&mut zone, "pulse: 1s", "pulse: 250ms"), [""; 0]);
        zone
    };
    let mut zone = faster(two_dashes());
    send(&mut zone, json!([{"advance": "6s"}]));
    assert_eq!(uses(&zone, "dash"), Some((2, 3, Some(40))));
    for (zone, blow) in [(channelling(), 5), (swinging(), 1)] {
        let mut zone = faster(zone);
        for (wait, blows) in [(7, 0), (1, 1), (11, 1), (1, 2)] {
            send(&mut zone, json!([{"advance": wait}]));
            assert_eq!(lost(&zone), blow * blows);
        }
    }
}

#[test]
fn background_swings_come_and_go_with_the_profile() {
    let mut zone = swinging();
    let changed = reload(&mut zone, "background", "never");
    assert_eq!(changed, ["ann's hero: background_swing went from 2 to none"]);
    send(&mut zone, json!([{"advance": 9}]));
    let changed = reload(&mut zone, "dice: 1", "dice: 4");
    assert_eq!(changed, ["ann's hero: background_swing went from none to 3"]);
    send(&mut zone, json!([{"advance": 3}]));
    assert_eq!(lost(&zone), 4);
}

#[test]
fn a_streak_follows_its_entry() {
    let mut zone = after(json!([
        {"spawn": {"as": "imp", "creature": "imp"}},
        {"attack": {"actor": "imp", "target": "post"}},
    ]));
    let moved = "[{use: poke, when: x < 0}, {use: poke, max_in_a_row: 2}";
    assert_eq!(reload(&mut zone, "[{use: poke, max_in_a_row: 2}", moved), [""; 0]);
    send(&mut zone, json!([{"advance": 9}]));
    assert_eq!(zone.entity("imp").unwrap().attribute("x"), Some(2.0));
    let changed = reload(&mut zone, ", max_in_a_row: 2", "");
    assert_eq!(changed, ["imp's imp: in_a_row went from 2 to none"]);
}

#[test]
fn impossible_uses_ticks_and_swings_are_refused() {
    for (mut zone, path, values) in [
        (two_dashes(), "/sheet/entries/uses/dash/spent", [0, u64::MAX]),
        (two_dashes(), "/sheet/entries/uses/dash/every", [0, u64::MAX]),
        (channelling(), "/action/channel/next_tick", [0, 6]),
        (channelling(), "/action/channel/every", [0, u64::MAX]),
        (swinging(), "/fight/background_swing/remaining", [0, u64::MAX]),
    ] {
        for value in values {
            let forged = as_version_1(&zone.snapshot(), |body| {
                *body["entities"][0].pointer_mut(path).unwrap() = json!(value);
            });
            assert!(matches!(zone.restore(&forged), Err(SaveError::Damaged { .. })), "{path}");
        }
    }
}

#[test]
fn a_timed_fighter_that_waits_is_not_asked_in_every_pulse() {
    let mut zone = after(json!([
        {"spawn": {"as": "sage", "creature": "sage"}},
        {"attack": {"actor": "sage", "target": "post"}},
    ]));
    let before = zone.ops_run();
    send(&mut zone, json!([{"advance": 3001}]));
    assert_eq!(names(&drain(&mut zone)).iter().filter(|&&name| name == "custom").count(), 100);
    // Asking in each pulse would come to over 1,000.
    assert!(zone.ops_run() - before < 500, "{}", zone.ops_run() - before);
}
