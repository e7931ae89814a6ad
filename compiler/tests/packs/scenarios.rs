//! What the steps of a scenario may say.

use std::collections::BTreeSet;

use fracas_compiler::internal::scenario::{ScriptedRoll, StepKind};
use serde_json::{Value, json};

use crate::support::{build, check};

fn scenario(steps: &str) -> String {
    format!(
        "creature_defs: {{imp: }}\nscenario_defs: {{s: {{cast: {{hero: imp, orc: imp}}, steps: [{steps}]}}}}"
    )
}

#[test]
fn names_are_checked() {
    let steps = "{attack: {actor: hero, target: ork}}, {events: [dead]}, {expect: hp > $orc.hp}";
    check(&scenario(steps), &["E0302 ork", "E0204 dead", "E0405 hp"]);
}

#[test]
fn a_name_may_be_unknown_if_that_is_the_refusal() {
    for (step, wanted) in [
        ("use: {actor: hero, ability: fly, refused: unknown_ability}", &[][..]),
        ("use: {actor: hero, ability: fly, refused: cooldown}", &["E0302 fly"]),
        ("give: {actor: hero, item: gem, refused: unknown_name}", &[]),
        ("give: {actor: hero, item: gem, refused: unknown_ability}", &["E0302 gem"]),
        ("attack: {actor: hero, target: nobody, refused: target_invalid}", &[]),
        ("attack: {actor: hero, target: nobody, refused: protected}", &["E0302 nobody"]),
    ] {
        check(&scenario(&format!("{{{step}}}")), wanted);
    }
}

#[test]
fn ops_that_are_meant_to_fail_may_read_what_is_not_set() {
    let run =
        |fails| format!("{{run: {{actor: hero, ops: {{op: heal, amount: $x}}, fails: {fails}}}}}");
    check(&scenario(&run(true)), &[]);
    check(&scenario(&run(false)), &["E0406 $x"]);
}

#[test]
fn a_lone_entry_is_a_list_and_an_events_times_are_pulses() {
    let steps = "{rolls: 5}, {events: {event: lag, duration: 1s, pulse: 2 rounds}}";
    let scenarios = build(&scenario(steps)).scenarios();
    let [.., rolls, events] = &scenarios[0].steps[..] else { panic!("no steps") };
    assert!(matches!(&rolls.kind, StepKind::Rolls(rolls) if *rolls == [ScriptedRoll::Number(5)]));
    let StepKind::Events(patterns) = &events.kind else { panic!("{events:?}") };
    assert_eq!(json!(patterns[0].fields), json!({ "duration": 4, "pulse": 20 }));
}

#[test]
fn a_pattern_that_could_never_match_is_pointed_out() {
    for (pattern, wanted) in [
        ("event: died, acter: hero", &["W0110 acter"][..]),
        ("event: died, actor: heor, target: 'imp#1'", &["W0110 heor"]),
        ("event: damage, type: fier", &["E0302 fier"]),
        ("event: dmage, raw: 1", &["E0204 dmage"]),
    ] {
        check(&scenario(&format!("{{no_events: {{{pattern}}}}}")), wanted);
    }
}

#[test]
fn events_have_the_fields_that_the_runtime_tells() {
    let schema: Value =
        serde_json::from_str(include_str!("../../../schemas/event.schema.json")).unwrap();
    for kind in schema["oneOf"].as_array().unwrap() {
        let event = &kind["properties"]["event"]["const"];
        let told = [&schema, kind].map(|part| part["properties"].as_object().unwrap().keys());
        let told: BTreeSet<_> =
            told.into_iter().flatten().map(String::as_str).filter(|key| *key != "event").collect();
        let compilation = build(&scenario(&format!("{{events: {{event: {event}, xyzzy: 1}}}}")));
        let help = compilation.diagnostics()[0].help.as_ref().unwrap();
        assert_eq!(help.split('`').skip(1).step_by(2).collect::<BTreeSet<_>>(), told, "{event}");
    }
}
