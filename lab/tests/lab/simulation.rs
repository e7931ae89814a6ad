use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;

use fracas_lab::matchup::{First, Matchup, fight_seed};
use fracas_lab::sim::{FOLLOWED_FIGHTS, Summary, Sweep, Tally, simulate};
use fracas_runtime::{EventKind, Zone};

use crate::{arena, assert_close, lasting, load, matchup, then, with};

fn play(matchup: &Matchup, fights: Range<u64>, threads: usize) -> Tally {
    let threads = NonZero::new(threads).expect("a thread");
    simulate(matchup, 7, fights, threads, |_| {}).expect("fights")
}

/// Rounds, manual turns, timed melee, scripts, a spawn that draws, gauntlets and a set length.
fn varied_matchups() -> Vec<Matchup> {
    let moody = "
rules: {turns: manual}
pool_defs: {rage: {max_attr: max_hp, start: 1d6}}
creature_defs: {moody: {weapon: {dice: rage / 1d3 + 1 / (1d6 - 1)}}}";
    vec![
        matchup(&load("diku"), "warrior", "troll"),
        matchup(&load("d20"), "knight,mage", "ogre,3xgoblin"),
        matchup(&load("windup"), "swordsman", "swordsman"),
        matchup(&arena(moody), "moody", "2xgoblin"),
        then(matchup(&load("d20"), "knight,priest", "goblin"), "2xgoblin ogre", "7s"),
        then(matchup(&arena(moody), "2xmoody", "goblin"), "moody goblin", "3rounds"),
        lasting(
            with(&matchup(&load("windup"), "wizard", "archer"), "archer.hp=50%").expect("a pool"),
            "9s",
        ),
    ]
}

#[test]
fn neither_threads_nor_cutting_up_the_range_change_the_result() {
    for matchup in varied_matchups() {
        let whole = play(&matchup, 80..110, 1);
        assert_eq!(whole.fights(), 30);
        assert_eq!(play(&matchup, 80..110, 3), whole);
        let shipped = |fights| {
            let json = serde_json::to_string(&play(&matchup, fights, 2)).unwrap();
            serde_json::from_str::<Tally>(&json).unwrap()
        };
        assert_eq!(
            [93..103, 5..5, 103..110, 80..93].map(shipped).into_iter().sum::<Tally>(),
            whole
        );
    }
}

#[test]
fn a_simulated_fight_is_the_fight_that_can_be_watched() {
    for matchup in varied_matchups() {
        // The clock is stopped to follow pools in the first few, and not in the others.
        for index in FOLLOWED_FIGHTS - 3..FOLLOWED_FIGHTS + 3 {
            let mut zone = Zone::new(matchup.program(), fight_seed(7, index));
            let ending = matchup.fight(index, &mut zone, |_, _| {}).unwrap();
            let (mut swings, mut damage, mut faults, mut deaths) = (0, 0, 0, 0);
            for event in zone.drain_events() {
                match event.kind {
                    EventKind::Swing { .. } => swings += 1,
                    EventKind::Damage { applied, absorbed, .. } => damage += applied + absorbed,
                    EventKind::Fault { .. } => faults += 1,
                    EventKind::Died { .. } => deaths += 1,
                    _ => {}
                }
            }
            let tally = play(&matchup, index..index + 1, 1);
            assert_eq!(tally.sides.iter().position(|side| side.wins == 1), ending.winner);
            assert_eq!(tally.rounds, BTreeMap::from([(ending.rounds, 1)]));
            assert_eq!((tally.pulses, tally.swings()), (ending.pulses, swings));
            let dealt = tally
                .sides
                .iter()
                .map(|s| s.damage_by_type.values().sum::<u64>() + s.friendly_damage);
            assert_eq!(dealt.sum::<u64>(), damage as u64);
            let taken = tally.fighters.iter().map(|fighter| fighter.damage_taken);
            assert_eq!(taken.sum::<u64>(), damage as u64);
            assert_eq!(tally.fighters.iter().map(|fighter| fighter.deaths).sum::<u64>(), deaths);
            assert_eq!(tally.faults.values().map(|faults| faults.count).sum::<u64>(), faults);
        }
    }
}

#[test]
fn the_breakdowns_of_a_fight_with_no_dice_can_be_worked_out_by_hand() {
    let program = arena(
        "
damage_type_defs: {pierce: {}, poison: {}}
affect_defs:
  venom: {duration: 5, tick_every: 5, on_tick: {op: deal_damage, amount: 1, type: poison}}
creature_defs:
  adder: {weapon: {name: bite, dice: 2, type: pierce, on_hit: {op: apply_affect, affect: venom}}}",
    );
    // Bites at 10, 20, 30 and 40, the last for the 1 point left; ticks at 15, 25 and 35.
    let mut matchup = matchup(&program, "adder", "orc");
    matchup.set_first(First::A);
    let Summary { rounds, seconds, swings, sides: [adder, orc], .. } =
        Summary::new(&matchup, 7, &play(&matchup, 0..3, 1));
    assert_eq!((rounds.mean, rounds.sd, seconds, swings), (4.0, 0.0, 10.0, 21));
    assert_eq!(adder.damage_by_source, [("adder: bite".into(), 7.0), ("adder: venom".into(), 3.0)]);
    assert_eq!(adder.damage_by_type, [("pierce".into(), 7.0), ("poison".into(), 3.0)]);
    assert_eq!(orc.damage_by_source, [("orc: unarmed".into(), 3.0)]);
    assert_eq!((adder.damage_per_second, adder.seconds_to_first_impact), (Some(1.0), Some(2.5)));
    assert_eq!((adder.health_left, orc.health_left), (Some(0.7), None));
    assert_eq!(orc.affect_uptime, [("venom".into(), 15.0 / 40.0)]);
    assert_close(adder.ci95[0], 3.0 / (3.0 + 1.959_963_984_540_054f64.powi(2)));
}

#[test]
fn a_sweep_takes_in_both_ends() {
    let matchup = matchup(&arena(""), "goblin", "orc");
    let curve = |text: &str| {
        let sweep: Sweep = text.parse().unwrap();
        let curve = sweep.run(&matchup, 7, |matchup| Ok(play(matchup, 0..1, 1))).unwrap();
        curve
            .points
            .iter()
            .map(|point| (point.value, point.summary.sides[0].wins))
            .collect::<Vec<_>>()
    };
    assert_eq!(curve("goblin.might=2..5"), [(2.0, 0), (3.0, 0), (4.0, 1), (5.0, 1)]);
    assert_eq!(curve("orc.might=0.1..0.3:0.1"), [(0.1, 1), (0.2, 1), (0.3, 1)]);
    for bad in ["orc.might=5..1", "orc.might=1..5:0", "orc.might=1..1e9", "orc.might=4", "1..2"] {
        assert!(bad.parse::<Sweep>().is_err(), "{bad}");
    }
}

#[test]
fn an_affect_that_counts_turns_is_up_for_the_round_of_each_turn_under_it() {
    for rules in ["", "rules: {turns: manual}"] {
        for (turns, uptime) in [(1, 0.1), (3, 0.3)] {
            let program = arena(&format!(
                "{rules}
affect_defs: {{dazed: {{turns: {turns}}}}}
creature_defs:
  hexer:
    extends: orc
    attributes: {{max_hp: 99}}
    on_event:
      OnTurn: {{op: if, when: $round == 2, then: {{op: apply_affect, target: other, affect: dazed}}}}"
            ));
            // The orc dies in round 10. It is dazed before its turn in fight 0, and after it in 1.
            let matchup = matchup(&program, "hexer", "orc");
            for index in 0..2 {
                let summary = Summary::new(&matchup, 7, &play(&matchup, index..index + 1, 1));
                assert_eq!(summary.sides[1].affect_uptime, [("dazed".into(), uptime)], "{rules}");
            }
        }
    }
}

#[test]
fn a_summons_innate_affect_is_nobodys_uptime() {
    let program = arena(
        "
affect_defs: {fey: {modifiers: [{attr: might, value: 1}]}}
creature_defs:
  sprite: {extends: goblin, affects: [fey]}
  caller: {extends: orc, on_event: {OnEnterCombat: {op: summon, creature: sprite}}}",
    );
    let [callers, orcs] = play(&matchup(&program, "caller", "orc"), 0..4, 1).sides;
    assert_eq!((callers.wins, callers.damage_by_type["untyped"]), (4, 40));
    assert!(callers.affect_pulses.is_empty() && orcs.affect_pulses.is_empty());
}

#[test]
fn uptime_counts_what_auras_give_from_the_start_until_they_end() {
    let pack = "
affect_defs: {bold: {}, banner: {aura: {affect: bold, reaches: allies}}}
creature_defs:
  herald: {attributes: {max_hp: 1}, affects: [banner]}
  page: {attributes: {max_hp: 4}}";
    let tally = play(&matchup(&arena(pack), "herald,page", "orc"), 0..2, 1);
    let side = &tally.sides[0];
    // The herald falls in round 1, and the page in round 5.
    assert_eq!(side.affect_pulses, BTreeMap::from([("bold".to_owned(), side.pulses_alive / 3)]));
}

#[test]
fn what_happens_at_a_spawn_is_counted_to_the_right_side_in_every_fight() {
    let pack = "
creature_defs:
  caller: {on_event: {OnSpawn: {op: repeat, times: 1d3, ops: {op: summon, creature: goblin}}}}
  bomb: {on_event: {OnSpawn: {op: deal_damage, area: enemies, amount: 2}}}";
    let tally = play(&matchup(&arena(pack), "caller", "orc"), 0..20, 1);
    assert_eq!(tally.sides[1].damage_by_source.keys().collect::<Vec<_>>(), ["orc: unarmed"]);
    let tally = play(&matchup(&arena(pack), "orc", "bomb"), 0..20, 1);
    assert!(tally.sides[1].damage_by_source["bomb: handlers"] >= 20);
}
