//! `test` and `play` on a job and on one ten times its size.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::measure::{at_most, in_a_new_process, output, race};
use crate::{FRACAS, Outcome, sim};

/// Its fights never end.
const SPARRING: &str = "\
pack: sparring
attribute_defs: {max_hp: 10}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
creature_defs: {monk: {weapon: {dice: 0}}}
";

fn long_advance(pulses: usize) -> String {
    let steps = format!("[attack: {{actor: a, target: b}}, advance: {pulses}, no_events: [died]]");
    let cast = "{a: monk, b: monk}";
    format!("{SPARRING}scenario_defs: {{s: {{rules: {{round: 1}}, cast: {cast}, steps: {steps}}}}}")
}

fn own_rules(scenarios: usize) -> String {
    let body = "cast: {a: monk}, steps: [expect: $a.hp == 10]";
    let scenario = |n| format!("  s{n}: {{rules: {{round: {n}}}, {body}}}\n");
    format!("{SPARRING}scenario_defs:\n{}", (1..=scenarios).map(scenario).collect::<String>())
}

pub fn growth() -> Outcome {
    let folder = tempfile::tempdir()?;
    let file = |name: &str, text: String| -> Outcome<String> {
        let path = folder.path().join(name);
        fs::write(&path, text)?;
        Ok(path.to_string_lossy().into_owned())
    };
    let test = |pack: &str| output(Command::new(FRACAS).args(["test", pack])).map(drop);
    let peak = |pack: &str| in_a_new_process(sim::CHILD, &["fracas", "test", pack]);

    let (short, long) =
        (file("short.yaml", long_advance(100_000))?, file("long.yaml", long_advance(1_000_000))?);
    let [once, tenfold] = race([&mut || test(&short), &mut || test(&long)])?;
    at_most("test: ten times the pulses", tenfold / once, "times", 13.0);
    at_most("its memory", peak(&long)? / peak(&short)?, "times", 1.1);

    let (few, many) = (file("few.yaml", own_rules(500))?, file("many.yaml", own_rules(5_000))?);
    let [once, tenfold] = race([&mut || test(&few), &mut || test(&many)])?;
    at_most("test: ten times the scenarios with rules", tenfold / once, "times", 13.0);

    let pack = file("sparring.yaml", SPARRING.to_owned())?;
    let spawns = |count: usize| file(&count.to_string(), "spawn monk\n".repeat(count));
    let (few, many) = (spawns(2_000)?, spawns(20_000)?);
    let [once, tenfold] = race([&mut || play(&pack, &few), &mut || play(&pack, &many)])?;
    at_most("play: ten times the spawns", tenfold / once, "times", 13.0);
    Ok(())
}

fn play(pack: &str, lines: impl AsRef<Path>) -> Outcome {
    output(Command::new(FRACAS).args(["play", pack]).stdin(File::open(lines)?)).map(drop)
}
