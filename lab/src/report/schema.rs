//! The published schema of `sim --json` is fresh, and describes what is printed.

use std::num::NonZero;

use fracas_compiler::{Disk, Options, compile};
use fracas_runtime::Program;
use schemars::generate::SchemaSettings;

use super::Report;
use crate::matchup::Matchup;
use crate::sim::{Summary, Sweep, simulate};

#[test]
fn the_schema_is_fresh_and_holds() {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let schema = generator.into_root_schema_for::<Report>().to_value();
    let text = format!("{schema:#}\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../schemas/sim.schema.json");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(text.lines()), "it is stale: test with UPDATE=1");

    let file = compile(&Disk, "diku", Options::default()).to_bytes().unwrap();
    let sides = ["warrior", "rat"].map(|side| side.parse().unwrap());
    let duel = Matchup::new(&Program::load(&file).unwrap(), sides).unwrap();
    let [mut gauntlet, mut timed] = [duel.clone(), duel.clone()];
    gauntlet.set_gauntlet(vec!["9xtroll".parse().unwrap(); 2], None).unwrap();
    timed.set_duration("9s".parse().unwrap()).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    for matchup in [duel, gauntlet, timed] {
        let play = |matchup: &Matchup| simulate(matchup, 0, 0..2, NonZero::<usize>::MIN, |_| {});
        let mut report = Report::new(&matchup, Summary::new(&matchup, 0, &play(&matchup).unwrap()));
        report.sweep = "rat.hp=1..2".parse::<Sweep>().unwrap().run(&matchup, 0, play).ok();
        validator.validate(&serde_json::to_value(&report).unwrap()).unwrap();
    }
}
