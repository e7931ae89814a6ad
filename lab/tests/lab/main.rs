//! The lab, on packs that are compiled as the tests run.

#![allow(clippy::unwrap_used)]

mod constants;
mod exact_fights;
mod fairness;
mod fighters;
mod formulas;
mod gauntlets;
mod matchups;
mod questions;
mod reactions;
mod sampling;
mod set_length;
mod settings;
mod simulation;
mod trials;

use fracas_compiler::internal::compile_formula;
use fracas_compiler::{Disk, Options, compile};
use fracas_lab::matchup::{Matchup, MatchupError};
use fracas_lab::odds::{Odds, OddsError};
use fracas_lab::sim::{Summary, simulate};
use fracas_runtime::Program;

/// Every swing hits for `might`, and the tests add what they need as a second document.
const ARENA: &str = "\
pack: arena
attribute_defs: {max_hp: 10, might: 1}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
combat_profile_defs:
  brawl: {unarmed_dice: might}
creature_defs:
  orc: {combat_profile: brawl}
  goblin: {extends: orc, attributes: {max_hp: 3}}
---
";

fn load(pack: impl AsRef<std::path::Path>) -> Program {
    let compilation = compile(&Disk, pack, Options::default());
    let errors: Vec<_> = compilation.diagnostics().iter().map(|d| d.render(false)).collect();
    let file = compilation.to_bytes().unwrap_or_else(|| panic!("{}", errors.concat()));
    Program::load(&file).expect("what compiles loads")
}

fn arena(more: &str) -> Program {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("arena.yaml");
    std::fs::write(&path, format!("{ARENA}{more}")).expect("a writable file");
    load(path)
}

fn matchup(program: &Program, a: &str, b: &str) -> Matchup {
    let sides = [a, b].map(|side| side.parse().expect("a side"));
    Matchup::new(program, sides).expect("creatures of the pack")
}

/// With settings, which are parted by spaces.
fn with(matchup: &Matchup, settings: &str) -> Result<Matchup, MatchupError> {
    let settings = settings.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
    let mut changed = matchup.clone();
    changed.set_all(&settings).map(|()| changed)
}

fn then(mut matchup: Matchup, later: &str, rest: &str) -> Matchup {
    let later = later.split_whitespace().map(|side| side.parse().expect("a side")).collect();
    matchup.set_gauntlet(later, Some(rest.parse().expect("a time"))).expect("a gauntlet");
    matchup
}

fn lasting(mut matchup: Matchup, duration: &str) -> Matchup {
    matchup.set_duration(duration.parse().expect("a time")).expect("a duration");
    matchup
}

fn summary(matchup: &Matchup, fights: u64) -> Summary {
    simulated(matchup, 7, fights)
}

fn simulated(matchup: &Matchup, seed: u64, fights: u64) -> Summary {
    let tally = simulate(matchup, seed, 0..fights, std::num::NonZero::<usize>::MIN, |_| {});
    Summary::new(matchup, seed, &tally.expect("fights"))
}

fn odds_of(formula: &str) -> Result<Odds, OddsError> {
    let (pack, formula) = compile_formula(formula).unwrap_or_else(|_| panic!("{formula}"));
    Odds::of_formula(&pack[formula])
}

#[track_caller]
fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-12, "{found}, not {wanted}");
}

/// The chances are `ways` out of `all`.
#[track_caller]
fn assert_table(odds: &Odds, all: u32, table: &[(i32, u32)]) {
    let values: Vec<_> = odds.distribution.iter().map(|(value, _)| value).collect();
    assert_eq!(values, table.iter().map(|&(value, _)| f64::from(value)).collect::<Vec<_>>());
    for ((_, chance), &(_, ways)) in odds.distribution.iter().zip(table) {
        assert_close(chance, f64::from(ways) / f64::from(all));
    }
}
