//! Each way that a scenario can fail, and what the author is told.

use fracas_compiler::{Options, Overlay, compile};
use fracas_lab::scenario::Runner;
use fracas_runtime::Zone;

use crate::support::{ARENA, Folder};

/// The steps start at line 15.
fn pack(steps: &[&str]) -> String {
    let steps = steps.join("\n      - ");
    format!(
        "{ARENA}scenario_defs:\n  Only One:\n    cast: {{a: orc, b: goblin}}\n    steps:\n      - {steps}\n"
    )
}

const SWING: &str = "swing: {actor: a, target: b}";
const FAULT: &str = "run: {actor: a, ops: {op: heal, amount: 1 / might}}";
const TRUE: &str = "expect: $a.hp == 20";

#[test]
fn a_failure_points_at_its_step_and_says_why() {
    let cases: &[(&[&str], usize, &str)] = &[
        (
            &["rolls: [3]", SWING, "expect: $b.hp == $b.hp.max - 2"],
            2,
            "`$b.hp` is 5, and `$b.hp.max - 2` is 6",
        ),
        (&["expect: [$a.hp == 20, $a.is_dead()]"], 0, "this is false"),
        (&["expect: 1 / $a.might"], 0, "not a number"),
        (&["rolls: [2, 6]", "expect: 1d6 == 6"], 1, "`1d6` is 2"),
        (&["rolls: [7]", SWING, TRUE], 1, "a number from 1 to 6"),
        (&["rolls: [yes]", SWING, TRUE], 1, "a number from 1 to 6"),
        (&["rolls: [1]", "expect: chance(0.5)"], 1, "`yes` or `no`"),
        (&["rolls: [1, 2, 3]", SWING, TRUE], 0, "left over: 2, 3"),
        (&["swing: {actor: a, target: a}", TRUE], 0, "the target is missing"),
        (&["swing: {actor: a, target: b, refused: dead}"], 0, "it was carried out"),
        (&["swing: {actor: a, target: a, refused: dead}"], 0, "refused as `target_invalid`"),
        (&["run: {actor: a, ops: {op: fail}}", TRUE], 0, "they failed"),
        (&["run: {actor: a, ops: [], fails: true}"], 0, "they succeeded"),
        (&[SWING, "events: [damage, swing]"], 1, "not after"),
        (&[SWING, "events: [swing, swing]"], 1, "not after"),
        (&[SWING, "events: [{event: swing, outcome: miss}]"], 1, "no such event"),
        (&[SWING, "advance: 1", "events: [swing]"], 2, "no such event"),
        (&[SWING, "no_events: [died, {event: hurt, target: b}]"], 1, "raised this"),
        (&[FAULT, TRUE], 0, "raised a fault at"),
        (&[FAULT, "advance: 1", "events: [fault]"], 0, "raised a fault at"),
    ];
    for &(steps, step, detail) in cases {
        let tested = Folder::new().with("p.yaml", pack(steps)).run("test p.yaml --json").exits(1);
        let scenario = &tested.json()["scenarios"][0];
        assert_eq!(scenario["failure"]["line"], 15 + step, "{steps:?}\n{}", tested.stderr);
        assert!(scenario["detail"].as_str().unwrap().contains(detail), "{}", tested.stderr);
    }
}

#[test]
fn what_was_foreseen_passes() {
    let steps = [
        FAULT,
        "events: [fault]",
        "rolls: [4, no]",
        SWING,
        "expect: not chance(0.5)",
        "events: [swing, {event: damage, raw: 4, applied: 4.0}]",
        "despawn: {actor: b}",
        "spawn: {as: c, creature: goblin}",
        "expect: [$b.hp == 4, $b.is_dead(), $c.hp == 8]",
    ];
    Folder::new()
        .with("p.yaml", pack(&steps))
        .run("test p.yaml")
        .exits(0)
        .prints("1 passed, 0 failed");
}

#[test]
fn a_failure_is_shown_with_its_source_and_the_fight_so_far() {
    let steps = [
        "rolls: [3, 5]",
        "attack: {actor: a, target: b}",
        "advance: 1 round",
        "expect: $a.hp > 15",
    ];
    let run = Folder::new().with("p.yaml", pack(&steps)).run("test p.yaml").exits(1);
    insta::assert_snapshot!(format!("{}---\n{}", run.stdout, run.stderr));
}

#[test]
fn a_filter_picks_by_name() {
    let folder = Folder::new().with("p.yaml", pack(&["expect: $a.hp == 0"]));
    folder.run("test p.yaml only").exits(1).prints("0 passed, 1 failed");
    folder.run("test p.yaml other").exits(0).prints("0 passed, 0 failed").says("`other`");
}

#[test]
fn a_hook_may_swap_the_zone_between_steps() {
    let steps = ["rolls: [3]", SWING, "expect: $b.hp == 5"];
    let compiled =
        compile(&Overlay::new().with("p.yaml", pack(&steps)), "p.yaml", Options::default());
    let (scenario, mut runner, mut calls) = (&compiled.scenarios()[0], Runner::default(), 0);
    assert!(runner.run_with(scenario, |_| calls += 1).is_ok());
    assert_eq!(calls, 5);
    let emptied = runner.run_with(scenario, |zone| *zone = Zone::new(zone.program(), 0));
    assert!(emptied.unwrap_err().diagnostic.message.contains("refused"));
}

#[test]
fn a_failure_shows_which_draw_took_each_queued_roll() {
    let pack = "\
pack: p
attribute_defs: {max_hp: 20, combat_order: 0}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
combat_profile_defs:
  sly: {to_hit: {label: aim, dice: 1d20, vs: 10, visibility: hide}, unarmed_dice: 1d6}
creature_defs:
  orc:
    combat_profile: sly
    on_event: {OnEnterCombat: {op: set_attribute, attr: combat_order, amount: 1d10}}
scenario_defs:
  s:
    cast: {a: orc, b: orc}
    steps:
      - rolls: [3, 9, 15, 4, yes]
      - attack: {actor: a, target: b}
      - advance: 1000
      - expect: $a.hp
";
    let folder = Folder::new().with("p.yaml", pack);
    let rolls = folder.run("test p.yaml --json").exits(1).json()["scenarios"][0]["rolls"].take();
    let wanted = [
        ("3", 15, "a d10 for the combat_order (initiative) of a"),
        ("9", 15, "a d10 for the combat_order (initiative) of b"),
        ("15", 16, "a d20 in: B rolls aim: 15 against 10, success."),
        ("4", 16, "a d6 before: A takes 4 damage from b (16/20 hp left)."),
        ("yes", 16, "it does not fit a d20 in: A rolls aim"),
    ];
    assert_eq!(rolls.as_array().unwrap().len(), wanted.len());
    for (taken, (roll, line, draw)) in rolls.as_array().unwrap().iter().zip(wanted) {
        assert!(taken["roll"] == roll && taken["line"] == line, "{taken}");
        assert!(taken["draw"].as_str().unwrap().starts_with(draw), "{taken}");
    }
    folder.run("test p.yaml").says("9  line 15: a d10 for the combat_order (initiative) of b");
}

#[test]
fn every_event_of_a_long_advance_counts_though_few_are_kept() {
    let endless = [
        "write: {actor: a, attributes: {might: -6}}",
        "write: {actor: b, attributes: {might: -6}}",
        "attack: {actor: a, target: b}",
        "advance: 500 rounds",
    ];
    let test = |last: &str| {
        Folder::new().with("p.yaml", pack(&[&endless[..], &[last]].concat())).run("test p.yaml")
    };
    let round = |number| format!("{{event: round, number: {number}}}");
    test(&format!("events: [{}, swing, {}]", round(300), round(500))).exits(0);
    test(&format!("no_events: [{}]", round(501))).exits(0);
    test(&format!("no_events: [{}]", round(400))).exits(1).says("earlier lines").says("Round 500");
    test(&format!("events: [{}, {}]", round(400), round(300))).exits(1).says("not after");

    let too_long = pack(&["advance: 100000001", TRUE]);
    Folder::new().with("p.yaml", too_long).run("test p.yaml").exits(1).says("at most 100,000,000");
}
