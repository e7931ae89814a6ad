use fracas_lab::matchup::{Ending, Matchup, Setting, Side};
use fracas_runtime::{Command, Event, Zone};

use crate::{arena, matchup};

const MANUAL: &str = "rules: {turns: manual}\n";

fn watch(matchup: &Matchup) -> (Ending, Vec<Command>, Vec<Event>) {
    let (mut commands, mut events) = (Vec::new(), Vec::new());
    let ending = matchup.fight(0, &mut Zone::new(matchup.program(), 1), |zone, command| {
        commands.push(command);
        events.extend(zone.drain_events());
    });
    (ending.expect("a fight"), commands, events)
}

fn end(more: &str, a: &str, b: &str, max_rounds: u32) -> (Option<usize>, u32, u64) {
    let mut matchup = matchup(&arena(more), a, b);
    matchup.set_max_rounds(max_rounds).expect("a number of rounds");
    let (Ending { winner, rounds, pulses }, ..) = watch(&matchup);
    (winner, rounds, pulses)
}

#[test]
fn a_side_is_creatures_with_counts() {
    let side: Side = " orc, 2 X goblin,".parse().unwrap();
    assert_eq!(side.creatures, ["orc", "goblin", "goblin"]);
    for bad in ["", ",", "0xorc", "3x", "3orc", "600xorc,600xorc", "99999999999999999999999xorc"] {
        assert!(bad.parse::<Side>().is_err(), "{bad}");
    }
}

#[test]
fn a_setting_is_a_finite_number_for_a_creature_in_the_fight() {
    for bad in [
        ".might=1",
        "orc.might=*2s",
        "orc.might",
        "orc.might=",
        "orc.might=inf",
        "orc.might=NaN",
        "orc.might=-10%",
        "orc.might=**2",
        "orc.might-=",
    ] {
        assert!(bad.parse::<Setting>().is_err(), "{bad}");
    }
    let mut matchup = matchup(&arena(""), "orc", "orc");
    let mut refusal = |text: &str| matchup.set(&text.parse().unwrap()).unwrap_err().to_string();
    assert!(refusal("goblin.might=1").contains("either side"));
    assert!(refusal("orc.mite=1").contains("no attribute or pool `mite`"));
    assert!(refusal("orc.hp=11").contains("`orc_1.max_hp`"));
}

#[test]
fn fighters_get_distinct_names_and_open_on_the_other_side_in_turn() {
    let program = arena("creature_defs: {goblin_2: {extends: orc}}");
    let (_, _, events) = watch(&matchup(&program, "goblin,goblin_2", "2xgoblin,orc"));
    let joined = events.iter().filter(|event| event.kind.name() == "fight_started");
    let pair =
        |event: &Event| [&event.actor, &event.target].map(|p| p.as_ref().unwrap().name.to_string());
    let pairs: Vec<_> = joined.map(|event| pair(event).join(">")).collect();
    let wanted =
        ["goblin_1>goblin_3", "goblin_3>goblin_1", "goblin_2>goblin_4", "goblin_4>goblin_2"];
    assert_eq!(pairs, [&wanted[..], &["orc>goblin_1"]].concat());
}

#[test]
fn the_last_round_allowed_is_played_and_no_more() {
    for rules in ["", MANUAL] {
        assert_eq!(end(rules, "orc", "goblin", 3), (Some(0), 3, 30));
        assert_eq!(end(rules, "goblin", "orc", 3), (Some(1), 3, 30));
        assert_eq!(end(rules, "orc", "goblin", 2), (None, 2, 20));
    }
}

#[test]
fn timed_melee_ends_at_the_pulse_of_the_last_blow() {
    let pack = "
combat_profile_defs: {quick: {unarmed_dice: 1, swing_time: 4}}
creature_defs: {fencer: {combat_profile: quick}}";
    assert_eq!(end(pack, "fencer", "goblin", 9), (Some(0), 2, 12));
}

#[test]
fn a_fight_that_lapses_is_a_draw_unless_an_affect_decides_it() {
    let pack = "
affect_defs:
  venom: {tick_every: 2 rounds, on_tick: {op: deal_damage, amount: 1}}
creature_defs:
  coward: {extends: orc, on_event: {OnTurn: {op: disengage, target: self}}}
  adder: {extends: coward, on_event: {OnEnterCombat: {op: apply_affect, target: other, affect: venom}}}";
    for rules in ["", MANUAL] {
        let pack = format!("{rules}{pack}");
        assert_eq!(end(&pack, "coward", "goblin", 50), (None, 50, 500));
        assert_eq!(end(&pack, "adder", "goblin", 50), (Some(0), 6, 60));
    }
}

#[test]
fn nobody_wins_when_nobody_is_left() {
    let pack =
        "creature_defs: {bomb: {extends: goblin, on_event: {OnDeath: {op: kill, target: other}}}}";
    assert_eq!(end(pack, "orc", "bomb", 9), (None, 3, 30));
}

#[test]
fn the_commands_of_a_fight_play_it_again() {
    for rules in ["", MANUAL] {
        let program = arena(&format!("{rules}creature_defs: {{wolf: {{weapon: {{dice: 1d4}}}}}}"));
        let (_, commands, events) = watch(&matchup(&program, "2xwolf", "orc,2xgoblin"));
        let mut again = Zone::new(&program, 1);
        commands.iter().for_each(|command| again.send(command).unwrap());
        assert_eq!(again.drain_events().collect::<Vec<_>>(), events);
    }
}
