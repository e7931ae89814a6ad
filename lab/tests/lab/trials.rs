//! `tune`, `weights` and `matrix`, against a duel that is solved here exactly.

use std::num::NonZero;

use fracas_lab::matchup::{First, Matchup, Setting, Side};
use fracas_lab::matrix::{Matrix, Table, expand};
use fracas_lab::trials::{Measure, Trials};
use fracas_lab::tune::{Target, Trend, Tuning, tune};
use fracas_lab::weights::{Weights, weigh};

use crate::{arena, matchup, simulated};

const DUEL: &str = "\
attribute_defs: {luck: 0, brawn: might * 2, sting: 0.25, poise: luck + 1}
creature_defs:
  ann: {extends: orc, attributes: {max_hp: 14}, weapon: {dice: 1d6 + might}}
  bob: {extends: orc, attributes: {max_hp: 14}, weapon: {dice: 1d6 + might}}
  wasp: {extends: orc, attributes: {poise: 3}, weapon: {dice: 10 * chance(sting)}}
  vain: {extends: orc, weapon: {dice: 'max(0, 6 - abs(might - 7))'}}
  clumsy: {extends: orc, weapon: {dice: 4 / (1d4 - might)}}
";

/// The chance that it takes each number of swings, from one up, to deal this much.
fn swings_to_kill(health: usize, might: usize) -> Vec<f64> {
    let mut left = vec![0.0; health + 1];
    left[health] = 1.0;
    let swing = |_| {
        let mut next = vec![0.0; health + 1];
        for (health, chance) in left.iter().enumerate().skip(1) {
            (1..=6).for_each(|face| next[health.saturating_sub(face + might)] += chance / 6.0);
        }
        left = next;
        left[0]
    };
    (0..health).map(swing).collect()
}

/// Ann swings first, so she wins unless Bob needs fewer swings.
fn ann_wins([ann, bob]: [usize; 2], her_might: usize) -> f64 {
    let (hers, his) = (swings_to_kill(bob, her_might), swings_to_kill(ann, 1));
    let wins = |(swings, chance)| chance * (1.0 - his.iter().take(swings).sum::<f64>());
    hers.iter().enumerate().map(wins).sum()
}

fn duel(a: &str, b: &str) -> Matchup {
    let mut duel = matchup(&arena(DUEL), a, b);
    duel.set_first(First::A);
    duel
}

fn trials(seed: u64, fights: u64, threads: usize) -> Trials<'static> {
    let (fights, threads) = NonZero::new(fights).zip(NonZero::new(threads)).expect("not 0");
    Trials::new(seed, fights, threads, &()).expect("threads start")
}

fn parsed<T: std::str::FromStr>(words: &str) -> Vec<T> {
    let parse = |word: &str| word.parse().unwrap_or_else(|_| panic!("{word}"));
    words.split_whitespace().map(parse).collect()
}

fn tuned(duel: &Matchup, vary: &str, aim: (Measure, &str), between: &str, on: &Trials) -> Tuning {
    let target = Target::read(aim.0, aim.1).expect("a target");
    tune(duel, &parsed(vary)[0], target, parsed(between).first(), on).expect("fights that play")
}

fn weighed(duel: &Matchup, stats: &str, on: &Trials) -> Weights {
    weigh(duel, &parsed(stats), on).expect("fights that play")
}

#[test]
fn tune_lands_on_the_exact_answer_and_spends_its_fights_there() {
    let duel = duel("ann", "bob");
    for (rate, between) in [(0.6, ""), (0.1, "1..60")] {
        let miss = |health: &usize| (ann_wins([14, *health], 1) - rate).abs();
        let exact = (1..60).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        let aim = (Measure::WinRate, &*rate.to_string());
        let found = tuned(&duel, "bob.max_hp", aim, between, &trials(3, 3_000, 2));
        assert!((found.answer.value - exact as f64).abs() <= 1.0, "{found:?}, not {exact}");
        assert!(found.reached && found.trend == Trend::Falling);
        assert_eq!((found.answer.reading.fights, found.points[0].reading.fights), (3_000, 200));
        assert!(found.points.iter().all(|point| point.value.fract() == 0.0));
    }
}

#[test]
fn tunes_answer_is_that_of_a_sim_on_any_number_of_threads() {
    let duel = duel("ann", "bob");
    let [one, three] = [1, 3].map(|threads| {
        tuned(&duel, "bob.hp", (Measure::Rounds, "2"), "", &trials(5, 500, threads))
    });
    assert_eq!(one, three);
    let there = duel.with(&Setting::to(one.vary, one.answer.value)).unwrap();
    let (summary, reading) = (simulated(&there, 5, 500), one.answer.reading);
    assert_eq!(
        (reading.win_rate, reading.ci95),
        (summary.sides[0].win_rate, summary.sides[0].ci95)
    );
    assert!(
        (reading.rounds - summary.rounds.mean).abs() < 1e-12 && (reading.rounds - 2.0).abs() < 0.2
    );
}

#[test]
fn a_range_of_health_may_be_written_from_0() {
    let (duel, aim) = (duel("ann", "bob"), (Measure::WinRate, "60%"));
    for vary in ["bob.max_hp", "ann.hp"] {
        let found = tuned(&duel, vary, aim, "0..14", &trials(0, 20, 1));
        assert_eq!(found.points[0].value, 1.0, "{vary}");
    }
}

#[test]
fn a_fraction_is_tuned_in_hundredths() {
    let mut duel = duel("wasp", "orc");
    duel.set_max_rounds(1).unwrap();
    let found = tuned(&duel, "wasp.sting", (Measure::WinRate, "70%"), "", &trials(0, 2_000, 1));
    assert!(found.step == 0.01 && (found.answer.value - 0.7).abs() < 0.025, "{found:?}");
    let [low, high] = found.bracket.unwrap();
    assert!(low < 0.7 && 0.7 < high && found.answer.value.to_string().len() <= 4);
}

#[test]
fn tune_says_what_is_wrong_with_a_curve() {
    let mut duel = duel("vain", "orc");
    duel.set_duration("1 round".parse().unwrap()).unwrap();
    let seconds = simulated(&duel, 0, 1).seconds;
    let aim_at = |vary, damage: f64| {
        let aim = (Measure::DamagePerSecond, &*(damage / seconds).to_string());
        tuned(&duel, vary, aim, "0..16", &trials(0, 4, 1))
    };
    let twice = aim_at("vain.might", 3.0);
    assert_eq!((twice.answer.value, twice.monotonic), (4.0, false));
    assert_eq!(twice.also_between, [[9.0, 11.0]]);
    assert!(twice.shortfall().is_none() && twice.caveats()[0].contains("not monotonic"));

    let too_much = aim_at("vain.might", 7.0);
    assert_eq!((too_much.answer.value, too_much.reached), (7.0, false));
    assert!(aim_at("vain.luck", 3.0).shortfall().unwrap().contains("makes no difference"));
    assert!(aim_at("vain.might", 3.25).caveats()[1].contains("no step of 1 lands"));
}

#[test]
fn a_weights_interval_holds_the_exact_gain_nineteen_times_in_twenty() {
    let duel = duel("ann", "bob");
    let gain = ann_wins([15, 14], 1) - ann_wins([14, 14], 1);
    let holds = |seed: &u64| {
        let [low, high] = weighed(&duel, "ann.max_hp", &trials(*seed, 150, 1)).weights[0].ci95;
        // Unpaired, it would be 0.2 wide.
        assert!(high - low < 0.13);
        (low..=high).contains(&gain)
    };
    assert!((0..40).filter(holds).count() >= 36);
}

#[test]
fn weights_takes_each_base_attribute_and_puts_the_largest_first() {
    let duel = duel("ann", "bob");
    let found = weighed(&duel, "", &trials(1, 1_000, 3));
    assert_eq!(found, weighed(&duel, "", &trials(1, 1_000, 1)));
    let steps: Vec<_> = found.weights.iter().map(|it| format!("{}:{}", it.stat, it.step)).collect();
    assert_eq!(
        steps,
        ["ann.might:1", "ann.max_hp:1", "ann.luck:1", "ann.poise:1", "ann.sting:0.01"]
    );
    let [low, high] = found.weights[0].ci95;
    assert!((low..=high).contains(&(ann_wins([14, 14], 2) - ann_wins([14, 14], 1))));
    assert_eq!(found.telling_and_idle().1, ["ann.luck", "ann.poise", "ann.sting"]);
}

#[test]
fn in_a_mirror_only_side_a_takes_the_step() {
    let best = &weighed(&duel("ann", "ann"), "", &trials(0, 200, 1)).weights[0];
    assert!(best.stat.to_string() == "ann_1.might" && best.ci95[0] > 0.0);
}

#[test]
fn where_b_cannot_die_a_weight_is_of_damage() {
    let mut duel = duel("ann", "orc");
    duel.set_duration("5 rounds".parse().unwrap()).unwrap();
    let found = weighed(&duel, "ann.might:-1", &trials(0, 20, 1));
    let (weight, summary) = (&found.weights[0], simulated(&duel, 0, 20));
    assert!((weight.gain + 5.0 / summary.seconds).abs() < 1e-12 && weight.ci95 == [weight.gain; 2]);
    let [ours, sims] =
        [Some(found.reading.damage_per_second_ci95), summary.sides[0].damage_per_second_ci95];
    assert!((ours.unwrap()[1] - sims.unwrap()[1]).abs() < 1e-9);
}

fn matrix(rows: &str, columns: &str, settings: &str) -> Matrix {
    let model = matchup(&arena(DUEL), "orc", "orc");
    let sides = expand(model.program(), &parsed::<Side>(rows), &parsed(columns)).expect("sides");
    Matrix::new(model, sides, &parsed(settings)).expect("a table")
}

#[test]
fn each_cell_is_the_sim_of_its_row_and_column() {
    let setting = "bob.max_hp=150%";
    let table = matrix("ann bob wasp", "bob 2xg*", setting).play(0..3, &trials(9, 50, 3)).unwrap();
    assert_eq!(table.columns, ["bob", "2xgoblin"]);
    for (row, rates) in table.rows.iter().zip(&table.win_rates) {
        for (column, &rate) in table.columns.iter().zip(rates) {
            let cell = matchup(&arena(DUEL), row, column);
            let cell = cell.with(&setting.parse().unwrap()).unwrap_or(cell);
            assert_eq!(rate, simulated(&cell, 9, 50).sides[0].win_rate, "{row} against {column}");
        }
    }
    assert_eq!((&*table.ranking[0].name, table.conditions.set["bob.max_hp"]), ("bob", 21.0));
}

#[test]
fn a_table_and_its_faults_are_the_same_however_it_is_split() {
    let matrix = matrix("", "", "");
    let whole = matrix.play(0..7, &trials(0, 6, 1)).unwrap();
    let parts = [0..1, 1..3, 3..7].map(|rows| matrix.play(rows, &trials(0, 6, 4)).unwrap());
    assert_eq!(parts.into_iter().reduce(Table::stack).unwrap(), whole);
    let faults: Vec<_> = whole.conditions.faults.0.values().collect();
    assert!(faults.len() == 1 && faults[0].count > 10);
    assert_eq!(faults[0].place.sides, Some(["ann".into(), "clumsy".into()]));
}
