//! What play takes of the heap and the stack.

use fracas_ir::limits::REDIRECTS;
use fracas_runtime::command::Swing;
use fracas_runtime::{Command, EventMask, Time};
use serde_json::{Value, json};

use crate::support::{drain, names, send, zone};

const DUEL: &str = "
pack: duel
attribute_defs: {might: 3, dodge: 20, crit_mult: 2, soak_slash: 1, max_hp: 1000000, practice: 0, lore: practice / 10}
check_defs:
  # What it reads never stops growing, so a plan that rested on that would be bound at every hit.
  recall: {dice: 1d20, bonus: lore, vs: 15}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  ward: {absorb: true}
damage_type_defs:
  slash: {resist: {all: 100 / (100 + might)}}
combat_profile_defs:
  melee:
    to_hit: {dice: 2d20kh1, bonus: might, vs: 12, bands: [{face_eq: 20, label: crit}, {margin_min: 0, label: hit}, {label: miss}]}
    avoidance: [{dice: 1d100, bands: [{max: dodge, label: dodge}, {label: fail}]}]
    damage_bonus: floor(might / 2)
affect_defs:
  bleeding: {duration: 3 rounds, modifiers: [{attr: might, value: -1}], tick_every: 1 round, on_tick: {op: deal_damage, amount: 1}}
creature_defs:
  fencer:
    combat_profile: melee
    weapon: {dice: 1d8, type: slash, tags: [sharp], on_hit: {op: chance, p: 20%, then: {op: apply_affect, affect: bleeding}}}
    on_event:
      OnHit: {op: modify_attribute, target: self, attr: practice, amount: 1}
      OnDamageTaken: {op: if, when: $blow.has_tag(sharp), then: {op: modify_resource, resource: ward, amount: 1}}
";

#[test]
fn a_warmed_up_swing_that_kills_nobody_allocates_nothing() {
    for mask in [EventMask::NONE, EventMask::ALL] {
        let cast = ["a", "b"].map(|name| json!({"spawn": {"as": name, "creature": "fencer"}}));
        let mut zone = zone(DUEL, json!(cast));
        zone.subscribe(mask);
        send(&mut zone, json!([{"attack": {"actor": "a", "target": "b"}}]));
        let [a, b] = ["a", "b"].map(|name| zone.entity(name).unwrap().handle());
        let mut play = |rounds| {
            for _ in 0..rounds {
                zone.send(Swing::new(a, b)).unwrap();
                zone.send(Command::Advance(Time::Rounds(1.0))).unwrap();
                zone.drain_events().for_each(drop);
            }
        };
        play(3000);
        assert_eq!(allocation_counter::measure(|| play(300)).count_total, 0);
        assert!(zone.entity(b).unwrap().pool("hp").unwrap().value < 999_000);
    }
}

#[test]
fn rooms_that_were_left_are_forgotten_but_not_their_corpses_or_settings() {
    let spawn = |name, room| json!({"spawn": {"as": name, "creature": "fencer", "room": room}});
    let mut zone = zone(DUEL, json!([spawn("walker", "gate"), spawn("body", "crypt")]));
    send(&mut zone, json!([{"set_room": {"room": "temple", "safe": true}}]));
    send(&mut zone, json!([{"damage": {"target": "body", "amount": 1e7}}]));
    let mut wander = |rooms: std::ops::Range<u32>| {
        for room in rooms.map(|number| format!("instance_{number}")) {
            send(&mut zone, json!([{"move": {"actor": "walker", "room": room}}]));
            assert_eq!(zone.entity("walker").unwrap().room(), &*room);
            drain(&mut zone);
        }
    };
    wander(0..1_000);
    assert!(allocation_counter::measure(|| wander(1_000..11_000)).bytes_current < 50_000);
    assert_eq!(zone.entity("body").unwrap().room(), "crypt");
    assert!(zone.snapshot().windows(6).any(|word| word == b"temple"));
}

/// How many checks, blows and faults come of `a` rolling `c0`, which is ops as deep as they may be, of the
/// kind that takes the most stack, and then a blow at the first of the cast.
fn on_a_mebibyte_of_stack(creatures: &str, blow: &str, cast: Value) -> [usize; 3] {
    let mut source = format!(
        "pack: deep\nattribute_defs: {{max_hp: 1000, place: 0, heard: 0}}\npool_defs: {{hp: {{max_attr: max_hp, vital: true}}}}\n\
         damage_type_defs: {{cut: {{}}, burn: {{}}}}\ncreature_defs: {creatures}\ncheck_defs:\n"
    );
    for level in 0..63 {
        let next = format!(
            "{{op: check, area: everyone, where: $target.place < 1, check: c{}}}",
            level + 1
        );
        source += &format!("  c{level}: {{dice: 1, bands: [{{label: on, ops: {next}}}]}}\n");
    }
    source += &format!("  c63: {{dice: 1, bands: [{{label: on, ops: {blow}}}]}}\n");
    let mut zone = zone(&source, cast);
    let play = move || {
        send(&mut zone, json!([{"check": {"actor": "a", "check": "c0"}}]));
        names(&drain(&mut zone))
    };
    let events =
        std::thread::Builder::new().stack_size(1 << 20).spawn(play).unwrap().join().unwrap();
    ["check", "damage", "fault"].map(|name| events.iter().filter(|event| **event == name).count())
}

#[test]
fn the_deepest_legal_nesting_fits_a_mebibyte_of_stack() {
    let twin = "{twin: {on_event: {OnDamageTaken: {op: check, check: c0}}}}";
    let cast = json!(["a", "b"].map(|name| json!({"spawn": {"as": name, "creature": "twin"}})));
    let blow = "{op: deal_damage, amount: 1, fixed: true}";
    assert_eq!(on_a_mebibyte_of_stack(twin, blow, cast), [9 * 64, 9, 1]);
}

/// A blow in parts is passed down a line of guards. The last answers it, and each answer, with another.
#[test]
fn so_do_the_deepest_reactions_with_the_most_redirects() {
    let answer = |level| {
        let ops =
            "{op: modify_attribute, target: self, attr: heard, amount: 1}, {op: check, check: c0}";
        format!("{{by: self, when: heard == {level}, ops: [{ops}]}}")
    };
    let creatures = format!(
        "{{first: {{on_reaction: {{BeforeDamage: {{against: self, ops: {{op: adjust, amount: 1}}}}}}}}, \
         guard: {{on_reaction: {{OnDamageTaken: {{against: ally, when: $target.place == place - 1, ops: {{op: redirect}}}}}}}}, \
         last: {{extends: guard, on_reaction: {{AfterDamage: [{}]}}}}}}",
        (0..8).map(answer).collect::<Vec<_>>().join(", ")
    );
    let spawn = |name: &str, creature, place: usize| json!({"spawn": {"as": name, "creature": creature, "attributes": {"place": place}}});
    let guards = (1..REDIRECTS).map(|place| spawn(&format!("g{place}"), "guard", place));
    let cast =
        [spawn("first", "first", 0), spawn("a", "last", REDIRECTS)].into_iter().chain(guards);
    let blow = "{op: deal_damage, amount: 1, type: cut, plus: [{amount: 1, type: burn}]}";
    assert_eq!(on_a_mebibyte_of_stack(&creatures, blow, cast.collect()), [9 * 64, 9 * 2, 1]);
}
