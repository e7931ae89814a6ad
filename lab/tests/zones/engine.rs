//! The promises of the API that no scenario can see.

use fracas_runtime::command::{Attack, Damage, Despawn, Give, Spawn};
use fracas_runtime::{ActionKind, Command, EventMask, Program, Refusal, Time, Zone};
use serde_json::json;

use crate::support::{drain, names, program, send, zone};

const REALM: &str = "
pack: realm
license: CC0-1.0
rules: {pulse: 250ms}
attribute_defs:
  might: {base: 10, max: 40}
  max_hp: 50
pool_defs:
  hp: {max_attr: max_hp, vital: true}
affect_defs:
  rage: {stacking: stack, modifiers: [{attr: might, op: mul, value: 2}]}
ability_defs:
  aim: {kind: ranged, cast_time: 2s, on_resolve: {op: emit, name: shot}}
item_defs:
  ring: {slot: finger, modifiers: [{attr: might, value: 3}]}
creature_defs:
  hero: {name: the hero, meta: {sprite: 7}, attributes: {might: 12}, equipment: [ring], abilities: [aim]}
";

fn with_ann() -> Zone {
    zone(REALM, json!([{"spawn": {"as": "ann", "creature": "hero"}}]))
}

#[test]
fn zones_move_between_threads_and_share_a_program() {
    fn is_send<T: Send>() {}
    fn is_shared<T: Send + Sync>() {}
    is_send::<Zone>();
    is_shared::<Program>();
    let program = program(REALM);
    let zone = std::thread::spawn(move || Zone::new(&program, 1)).join().unwrap();
    assert_eq!(zone.program().name(), "realm");
}

#[test]
fn a_stale_handle_never_means_the_newcomer_in_its_slot() {
    let mut zone = with_ann();
    let ann = zone.entity("ann").unwrap().handle();
    zone.send(Despawn::new(ann)).unwrap();
    zone.send(Spawn::new("ann", "hero")).unwrap();
    assert!(zone.entity(ann).is_none());
    assert_eq!(zone.send(Attack::new(ann, "ann")), Err(Refusal::Dead));
    assert_eq!(zone.send(Attack::new("ann", ann)), Err(Refusal::TargetInvalid));
}

#[test]
fn frames_add_up_to_pulses() {
    let mut zone = with_ann();
    for _ in 0..125 {
        zone.send(Command::Advance(std::time::Duration::from_millis(16).into())).unwrap();
    }
    assert_eq!(zone.now(), 8);
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let mut zone = with_ann();
    let mut refusal = |command: Command| zone.send(command).unwrap_err().to_string();
    assert_eq!(refusal(Give::new("ann", "rign").into()), r#"the pack has no item named "rign""#);
    assert_eq!(refusal(Damage::new("ann", f64::NAN).into()), "a number must be finite");
    assert_eq!(
        refusal(Command::Advance(Time::Pulses(-1.0))),
        "a time must be finite and not negative"
    );
    assert_eq!(
        refusal(Command::Advance(Time::Rounds(1e300))),
        "the clock advances by at most 100,000,000 pulses at once"
    );
}

#[test]
fn only_subscribed_events_are_kept() {
    let mut zone = with_ann();
    zone.subscribe(EventMask::DIED | EventMask::HURT);
    zone.send(Damage::new("ann", 99)).unwrap();
    assert_eq!(names(&drain(&mut zone)), ["died", "hurt"]);
}

#[test]
fn an_attribute_is_explained_by_its_base_and_each_modifier() {
    let mut zone = with_ann();
    send(
        &mut zone,
        json!([{"affect": {"target": "ann", "affect": "rage"}}, {"affect": {"target": "ann", "affect": "rage"}}]),
    );
    assert_eq!(
        json!(zone.entity("ann").unwrap().explain("might")),
        json!({
            "base": 12.0,
            "base_from": "creature",
            "modifiers": [
                {"op": "add", "value": 3.0, "item": "ring", "affect": null, "group": null, "lost": false},
                {"op": "mul", "value": 4.0, "item": null, "affect": "rage", "group": null, "lost": false},
            ],
            "min": null,
            "max": 40.0,
            "value": 40.0,
        })
    );
}

#[test]
fn a_late_observer_sees_how_far_a_wind_up_has_come() {
    let mut zone = with_ann();
    send(&mut zone, json!([{"use": {"actor": "ann", "ability": "aim"}}, {"advance": "500ms"}]));
    let state = zone.entity("ann").unwrap().action_state();
    assert_eq!(
        (state.kind(), state.total_ms(), state.remaining_ms()),
        (Some(ActionKind::Ranged), 2000, 1500)
    );
}

#[test]
fn credits_and_meta_reach_the_engine() {
    let program = program(REALM);
    let hero = program.definition("creature_defs", "hero").unwrap();
    assert_eq!((hero.display_name, hero.meta), ("the hero", Some(r#"{"sprite":7}"#)));
    assert_eq!(program.credits().last().unwrap().license, Some("CC0-1.0"));
}
