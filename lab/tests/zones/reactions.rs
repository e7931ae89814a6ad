//! What an engine and its players are told of a reaction to a blow.

use fracas_runtime::{EventMask, Narrator};
use serde_json::{Value, json};

use crate::support::{drain, send, zone};

/// The `reaction` events and the story of an orc's swing at a monk who reacts so.
fn told(script: &str) -> (Vec<Value>, String) {
    let pack = format!(
        "pack: dojo
rules: {{default_profile: sure}}
attribute_defs: {{max_hp: 20}}
pool_defs: {{hp: {{max_attr: max_hp, vital: true}}}}
combat_profile_defs: {{sure: {{unarmed_dice: 5}}}}
affect_defs: {{poise: {{on_reaction_lua: {{OnDamageTaken: {script:?}}}}}}}
creature_defs: {{orc: {{}}, monk: {{affects: [poise]}}}}"
    );
    let cast = ["orc", "monk"].map(|name| json!({"spawn": {"as": name, "creature": name}}));
    let mut zone = zone(&pack, json!(cast));
    send(&mut zone, json!([{"swing": {"actor": "orc", "target": "monk"}}]));
    let events = drain(&mut zone);
    let story = Narrator::new(zone.program()).story(&events, None);
    let reactions = (events.iter().map(|event| json!(event)))
        .filter(|event| event["event"] == "reaction")
        .map(|event| json!([event["cancelled"], event["redirected_to"]]));
    (reactions.collect(), story.into_iter().map(|line| line.text).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_blow_that_never_lands_is_not_told_as_a_hit() {
    let stopped = "Orc strikes at monk. Monk stops the blow with poise.";
    for script in ["rx:cancel()", "rx:replace_target(ev.source) rx:cancel()"] {
        assert_eq!(told(script), (vec![json!([true, null])], stopped.into()));
    }
    let passed = "Orc strikes at monk. Monk passes the blow on to orc with poise. \
                  Orc takes 5 damage (15/20 hp left).";
    assert_eq!(told("rx:replace_target(ev.source)"), (vec![json!([false, "orc"])], passed.into()));
}

#[test]
fn a_redirect_that_is_ignored_is_no_reaction() {
    let hit = "Orc hits monk for 5 damage (15/20 hp left).";
    assert_eq!(told("rx:replace_target(self)"), (Vec::new(), hit.into()));
    let (reactions, _) = told("rx:replace_target(self) rx:modify('amount', -1)");
    assert_eq!(reactions, [json!([false, null])]);
}

#[test]
fn what_a_weapons_script_calls_reads_the_roll_under_any_subscription() {
    let pack = r#"pack: salle
attribute_defs: {max_hp: 100}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
combat_profile_defs: {sure: {to_hit: {dice: 1d2, vs: -5}}}
ability_defs: {press: {target: enemy, on_resolve: {op: deal_damage, amount: $check.margin}}}
creature_defs:
  fencer: {combat_profile: sure, weapon: {dice: 0, on_hit: {op: lua, code: 'self:call("press", ctx.target)'}}}
  dummy: {combat_profile: sure}"#;
    let [told, untold] = [EventMask::ALL, EventMask::DAMAGE].map(|mask| {
        let cast = ["fencer", "dummy"].map(|name| json!({"spawn": {"as": name, "creature": name}}));
        let mut zone = zone(pack, json!(cast));
        zone.subscribe(mask);
        send(&mut zone, json!(vec![json!({"swing": {"actor": "fencer", "target": "dummy"}}); 8]));
        let events = drain(&mut zone).into_iter().map(|event| json!(event));
        events.filter_map(|event| event["applied"].as_i64().filter(|&n| n > 0)).collect::<Vec<_>>()
    });
    assert!(told.len() == 8 && told.iter().all(|margin| (6..=7).contains(margin)), "{told:?}");
    assert_eq!(told, untold);
}
