//! The report on each fighter, and settings for one fighter or a pool.

use fracas_lab::matchup::{First, Matchup};
use fracas_lab::sim::{FOLLOWED_FIGHTS, FighterSummary};

use crate::{arena, lasting, matchup, summary, then, with};

const HEALER: &str = "
pool_defs: {mana: {max_attr: max_hp}}
ability_defs:
  mend:
    target: self
    costs: [{resource: mana, amount: 4}]
    on_resolve: [{op: heal, amount: 5}, {op: heal, resource: mana, amount: 1}]
  sulk: {target: self}
creature_defs:
  healer: {extends: orc, abilities: [mend, sulk], tactics: [{use: mend, when: hp == 8}]}
";

fn values(fighter: &FighterSummary, pool: &str) -> Vec<f64> {
    fighter.pools[pool].over_time.iter().map(|point| point.1).collect()
}

#[test]
fn a_fighters_figures_can_be_worked_out_by_hand() {
    for rules in ["", "rules: {turns: manual}"] {
        // The goblin strikes first. The healer swings in rounds 1, 3 and 5, and mends in 2 and 4.
        let mut duel = matchup(&arena(&format!("{rules}{HEALER}")), "healer", "goblin");
        duel.set_first(First::B);
        let [a, b] = summary(&duel, FOLLOWED_FIGHTS + 5).sides;
        let (healer, goblin) = (&a.fighters[0], &b.fighters[0]);
        assert_eq!((healer.damage, healer.damage_taken, healer.healing), (3.0, 5.0, 4.0));
        assert_eq!(healer.uses, [("mend".into(), 2.0), ("sulk".into(), 0.0)]);
        assert_eq!((healer.deaths, goblin.deaths, goblin.death_rate), (0, 105, 1.0));
        assert_eq!((healer.pool_fights, healer.pools["hp"].max), (100, 10.0));
        assert_eq!(values(healer, "hp"), [10.0, 9.0, 10.0, 9.0, 10.0, 9.0], "{rules}");
        assert_eq!(values(healer, "mana"), [10.0, 10.0, 7.0, 7.0, 4.0]);
        assert_eq!(values(goblin, "hp"), [3.0, 2.0, 2.0, 1.0, 1.0, 0.0]);
        assert_eq!(goblin.pools["hp"].over_time[5].0, 12.5);
    }
}

#[test]
fn a_fight_that_is_over_counts_as_it_ended() {
    let [orcs, _] = summary(&matchup(&arena(""), "orc", "goblin"), 2).sides;
    assert_eq!(values(&orcs.fighters[0], "hp"), [10.0, 9.0, 8.0, 7.5]);
}

#[test]
fn readings_thin_out_in_a_long_fight_and_a_later_foe_has_its_own_clock() {
    let duel = with(&matchup(&arena(""), "orc", "goblin"), "orc.max_hp=2000").unwrap();
    let [orcs, _] = summary(&lasting(duel.clone(), "1024 rounds"), 1).sides;
    let points = &orcs.fighters[0].pools["hp"].over_time;
    assert_eq!((points.len(), points[112].0), (113, 2560.0));
    assert!(points.iter().all(|&(seconds, health)| health == 2000.0 - seconds / 2.5));

    let [_, foes] = summary(&then(duel, "goblin", "7pulses"), 2).sides;
    assert_eq!(values(&foes.fighters[1], "hp"), [3.0, 2.0, 1.0, 0.0]);
}

#[test]
fn the_sides_of_a_mirror_have_different_names() {
    let program = arena("creature_defs: {twin: {name: orc}}");
    let mirror = matchup(&program, "2xorc", "2xorc");
    assert_eq!(mirror.names(), ["2xorc (A)", "2xorc (B)"]);
    let alike = matchup(&program, "orc", "twin");
    assert_eq!([alike.names(), alike.titles()], [["orc", "twin"], ["orc (A)", "orc (B)"]]);
}

fn starting_health(matchup: &Matchup, settings: &str) -> Vec<f64> {
    let sides = summary(&with(matchup, settings).expect("settings"), 2).sides;
    sides.iter().flat_map(|side| &side.fighters).map(|one| values(one, "hp")[0]).collect()
}

#[test]
fn a_setting_may_name_one_fighter_or_a_pool() {
    let orcs = matchup(&arena(""), "orc", "2xorc");
    for (settings, health) in [
        ("orc_2.max_hp=20", [10.0, 20.0, 10.0]),
        ("orc.max_hp=20 orc_3.max_hp=+1", [20.0, 20.0, 21.0]),
        ("orc_3.max_hp=5 orc.max_hp=*2", [20.0, 20.0, 10.0]),
        ("orc.hp=4", [4.0; 3]),
        ("orc_1.hp=55% orc_2.hp-=1", [5.0, 9.0, 10.0]),
        ("orc_1.hp=15 orc_2.hp=50% orc.max_hp=30", [15.0, 15.0, 30.0]),
    ] {
        assert_eq!(starting_health(&orcs, settings), health, "{settings}");
    }
    let set = with(&orcs, "orc.max_hp=20 orc_1.max_hp=+1 orc_2.hp=25%").unwrap().settings();
    let wanted = [("orc.max_hp", 20.0), ("orc_1.max_hp", 21.0), ("orc_2.hp", 5.0)];
    assert_eq!(set, wanted.map(|(name, value)| (name.to_owned(), value)).into());
    assert_eq!(orcs.bounds(&"orc.hp".parse().unwrap()), Ok(Some([1.0, 10.0])));
    for (bad, why) in [
        ("orc.hp=0", "least is 1"),
        ("orc_3.hp=+1", "maximum is 10"),
        ("orc_4.hp=1", "either side"),
    ] {
        assert!(with(&orcs, bad).err().unwrap().to_string().contains(why), "{bad}");
    }
}

#[test]
fn it_does_not_matter_how_an_accent_is_typed() {
    let program = arena("creature_defs: {f\u{e9}e: {}}");
    for [side, who] in [["f\u{e9}e", "fe\u{301}e"], ["fe\u{301}e", "f\u{e9}e"]] {
        assert_eq!(
            starting_health(&matchup(&program, side, "orc"), &format!("{who}.hp=4")),
            [4.0, 10.0]
        );
    }
}

#[test]
fn a_share_of_a_pool_follows_health_that_is_rolled() {
    let pack = "
creature_defs:
  ooze: {on_event: {OnSpawn: {op: set_attribute, attr: max_hp, amount: 100 * 1d6}}}";
    let oozes = matchup(&arena(pack), "ooze", "goblin");
    let [full, half] = ["", "ooze.hp=50%"].map(|settings| starting_health(&oozes, settings)[0]);
    assert_eq!(half, full / 2.0);
}
