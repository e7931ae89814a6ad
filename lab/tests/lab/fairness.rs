//! Neither side gains by being called A.

use std::num::NonZero;

use fracas_lab::matchup::First;
use fracas_lab::sim::{Tally, simulate};
use fracas_runtime::Program;

use crate::{arena, load, matchup};

fn play(program: &Program, [a, b]: [&str; 2], first: First, fights: u64) -> Tally {
    let mut matchup = matchup(program, a, b);
    matchup.set_first(first);
    matchup.set_max_rounds(100).expect("a number of rounds");
    simulate(&matchup, 3, 0..fights, NonZero::<usize>::MIN, |_| {}).expect("fights")
}

#[test]
fn a_mirror_match_with_no_dice_is_split_exactly() {
    let timed = "combat_profile_defs: {quick: {unarmed_dice: 1, swing_time: 4}}
creature_defs: {fencer: {combat_profile: quick}}";
    let ambush = "creature_defs:
  lurker: {extends: orc, on_event: {OnEnterCombat: {op: kill, target: other}}}";
    for (pack, side) in [
        ("", "orc"),
        ("", "3xorc,2xgoblin"),
        ("attribute_defs: {combat_order: 5}", "2xorc"),
        ("rules: {turns: manual}", "orc,goblin"),
        (timed, "fencer"),
        (timed, "3xfencer"),
        (ambush, "lurker"),
    ] {
        let [a, b] = play(&arena(pack), [side, side], First::Alternate, 10).sides;
        assert_eq!((a.wins, &a), (5, &b), "{side} in {pack}");
    }
}

/// So whatever the lead is worth, in any rule, each side has it half the time.
#[test]
fn with_side_b_first_a_fight_is_that_of_the_sides_exchanged() {
    for (pack, a, b) in [
        ("d20", "knight,mage", "ogre,3xgoblin"),
        ("diku", "2xwarrior,cleric", "troll,wraith"),
        ("elemental", "cindermole,drizzlet", "thornbuck,voltmoth"),
        ("percentile", "master,gambler", "bulwark"),
        ("platformer", "player", "2xskeleton"),
        ("raid", "sentinel,cutthroat", "stormcaller,2xslagling"),
        ("skills", "hero", "3xzombie"),
        ("windup", "swordsman,archer", "2xwizard"),
    ] {
        let program = load(pack);
        for (a, b) in [(a, b), (a, a), (b, b)] {
            let mut exchanged = play(&program, [b, a], First::A, 10);
            exchanged.sides.reverse();
            exchanged.fighters.rotate_left(matchup(&program, b, a).members(0).len());
            assert_eq!(play(&program, [a, b], First::B, 10), exchanged, "{pack}: {a} and {b}");
        }
    }
}

#[test]
fn a_mirror_match_of_each_built_in_pack_is_even() {
    for (pack, side) in [
        ("d20", "2xgoblin"),
        ("diku", "warrior"),
        ("elemental", "duskrook"),
        ("percentile", "master"),
        ("platformer", "skeleton"),
        ("raid", "cutthroat"),
        ("skills", "hero"),
        ("windup", "swordsman"),
    ] {
        let [a, b] = play(&load(pack), [side, side], First::Alternate, 400).sides;
        // Three standard deviations of the difference.
        assert!(a.wins + b.wins > 200 && a.wins.abs_diff(b.wins) <= 60, "{pack}: {a:?} {b:?}");
    }
}
