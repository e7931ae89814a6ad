//! `--then` and `--rest`. An orc has 10 health and a goblin 3, and each deals 1 a round.

use fracas_lab::matchup::{First, Matchup};
use fracas_runtime::Zone;

use crate::{arena, matchup, summary, then, with};

const RULES: [&str; 2] = ["", "rules: {turns: manual}\n"];

fn gauntlet(pack: &str, [a, b, later, rest]: [&str; 4], first: First) -> Matchup {
    let mut gauntlet = then(matchup(&arena(pack), a, b), later, rest);
    gauntlet.set_first(first);
    gauntlet
}

#[test]
fn wounds_carry_over_until_the_party_falls() {
    for rules in RULES {
        // Going second, it takes 3 from each goblin, and so falls to the fourth one's first blow.
        let sides = ["orc", "goblin", "goblin goblin goblin goblin", "0"];
        let run = summary(&gauntlet(rules, sides, First::B), 2);
        let rows: Vec<_> = (run.encounters.iter())
            .map(|one| (one.fights, one.cleared, one.rounds, one.deaths, one.health_left))
            .collect();
        let won = |left| (2, 1.0, Some(3.0), Some(0.0), Some(left));
        let (lost, unmet) = ((2, 0.0, Some(1.0), Some(1.0), None), (0, 0.0, None, None, None));
        assert_eq!(rows, [won(0.7), won(0.4), won(0.1), lost, unmet], "{rules}");
        assert_eq!((run.rounds.mean, run.seconds, run.sides[1].wins), (10.0, 25.0, 2));
        assert_eq!(run.sides[1].health_left, Some(1.0));
        assert_eq!(run.sides[1].name, ["goblin"; 5].join(" then "));
        let deaths: Vec<_> = run.sides[1].fighters.iter().map(|foe| foe.deaths).collect();
        assert_eq!(deaths, [2, 2, 2, 0, 0]);
    }
}

#[test]
fn a_later_side_has_its_share_of_first_moves() {
    for rules in RULES {
        let pack = format!(
            "{rules}creature_defs: {{imp: {{weapon: {{dice: 10}}}}, post: {{weapon: {{dice: 0}}}}}}"
        );
        for (first, rate) in [(First::A, 1.0), (First::B, 0.0), (First::Alternate, 0.5)] {
            let run = summary(&gauntlet(&pack, ["imp", "post", "post imp", "1s"], first), 4);
            assert_eq!((run.encounters[1].cleared, run.sides[0].win_rate), (1.0, rate), "{rules}");
        }
    }
}

#[test]
fn the_clock_runs_through_a_rest_but_that_is_no_part_of_the_fights_length() {
    for rules in RULES {
        let pack = format!(
            "{rules}pool_defs: {{grit: {{max_attr: max_hp, start: 0, regen: 1, regen_every: 20}}}}
creature_defs: {{monk: {{weapon: {{dice: 1 + grit}}}}}}"
        );
        for (rest, rounds) in [("0", 6.0), ("2rounds", 5.0), ("8h", 4.0)] {
            let run = summary(&gauntlet(&pack, ["monk", "goblin", "goblin", rest], First::A), 1);
            assert_eq!((run.rounds.mean, run.seconds), (rounds, rounds * 2.5), "{rest}");
        }
    }
}

#[test]
fn a_party_that_dies_in_a_rest_has_lost_the_next_encounter() {
    let pack = "
affect_defs: {venom: {tick_every: 5 rounds, on_tick: {op: deal_damage, amount: 10}}}
creature_defs:
  adder: {extends: goblin, on_event: {OnEnterCombat: {op: apply_affect, target: other, affect: venom}}}";
    let run = summary(&gauntlet(pack, ["orc", "adder", "goblin", "60s"], First::A), 1);
    let rows: Vec<_> =
        run.encounters.iter().map(|one| (one.fights, one.wins, one.deaths)).collect();
    assert_eq!(rows, [(1, 1, Some(0.0)), (1, 0, Some(1.0))]);
    assert_eq!((run.sides[1].wins, run.sides[1].fighters[1].pool_fights), (1, 0));
    assert_eq!(run.sides[1].health_left, Some(0.0));
}

#[test]
fn each_encounter_has_its_own_rounds_and_a_draw_ends_the_run() {
    let mut gauntlet = gauntlet("", ["orc", "goblin", "goblin orc goblin", "0"], First::A);
    gauntlet.set_max_rounds(3).unwrap();
    let run = summary(&gauntlet, 1);
    let rows: Vec<_> = run.encounters.iter().map(|one| (one.fights, one.wins, one.draws)).collect();
    assert_eq!((run.draws, rows), (1, vec![(1, 1, 0), (1, 1, 0), (1, 0, 1), (0, 0, 0)]));
}

#[test]
fn later_foes_spread_over_the_survivors_and_may_be_set() {
    let gauntlet = gauntlet("", ["goblin,2xorc", "goblin", "2xgoblin", "0"], First::B);
    let settings = "goblin_1.hp=1 goblin_3.hp=1 goblin_4.hp=1";
    let run = summary(&with(&gauntlet, settings).unwrap(), 1);
    let taken = |side: usize| {
        run.sides[side].fighters.iter().map(|one| one.damage_taken).collect::<Vec<_>>()
    };
    assert_eq!((taken(0), taken(1)), (vec![1.0, 2.0, 1.0], vec![3.0, 1.0, 1.0]));
}

#[test]
fn a_later_foes_uptime_is_of_its_own_life_and_leaves_out_what_is_innate() {
    let pack = "
affect_defs: {scaly: {}, fresh: {duration: 1 round}}
creature_defs:
  newt: {extends: goblin, affects: [scaly], on_event: {OnSpawn: {op: apply_affect, affect: fresh}}}";
    let run = summary(&gauntlet(pack, ["orc", "goblin", "newt", "1min"], First::A), 3);
    assert_eq!(run.sides[1].affect_uptime, [("fresh".into(), 1.0 / 6.0)]);
}

#[test]
fn the_commands_of_a_gauntlet_play_it_again() {
    for rules in RULES {
        let gauntlet = gauntlet(rules, ["2xorc", "goblin", "orc", "4s"], First::Alternate);
        let gauntlet = with(&gauntlet, "orc_3.hp=50%").unwrap();
        assert!(gauntlet.check_replay(0).is_ok() && gauntlet.check_replay(1).is_err());
        let [mut zone, mut again] = [0, 1].map(|_| Zone::new(gauntlet.program(), 1));
        gauntlet.fight(0, &mut zone, |_, command| again.send(command).unwrap()).unwrap();
        assert!(again.drain_events().eq(zone.drain_events()));
    }
}
