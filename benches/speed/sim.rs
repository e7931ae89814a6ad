//! `fracas sim` as a whole process: start-up, compiling the pack and printing all count.

use std::process::Command;

use serde_json::Value;

use crate::by_hand::{self, Score};
use crate::measure::{at_least, at_most, figure, in_a_new_process, output, peak_memory, race};
use crate::{FRACAS, Outcome, pack};

pub const CHILD: &str = "--weigh-sim";

const DUEL: [&str; 3] = ["duel.yaml", "chief", "wraith"];
const BRAWL: [&str; 3] = ["brawl.yaml", "4xraider", "4xwarlock"];
const DUELS: u64 = 500_000;
const BRAWLS: u64 = 50_000;

fn sim([file, a, b]: [&str; 3], fights: u64, threads: u32) -> Outcome<Value> {
    let mut command = Command::new(FRACAS);
    command.args(["sim", &pack(file)?, a, b, "--json", "--seed", "1"]);
    // In the duel written by hand, the chief always swings first.
    command.args(["--first", "a"]);
    command.args(["-n", &fights.to_string(), "--threads", &threads.to_string()]);
    Ok(serde_json::from_str(&output(&mut command)?)?)
}

fn score(result: &Value) -> Score {
    let count = |value: &Value| value.as_u64().unwrap_or(0);
    Score { chief_wins: count(&result["sides"][0]["wins"]), swings: count(&result["swings"]) }
}

fn nanos_a_swing(seconds: f64, result: &Value) -> f64 {
    seconds * 1e9 / score(result).swings as f64
}

pub fn swing() -> Outcome {
    let (mut duel, mut direct) = (Value::Null, Score::default());
    let [interpreted, by_hand] =
        race([&mut || sim(DUEL, DUELS, 1).map(|result| duel = result), &mut || {
            direct = by_hand::duels(1, DUELS);
            Ok(())
        }])?;
    if direct != score(&duel) {
        return Err(
            format!("the duels differ: {direct:?} by hand, {:?} by sim", score(&duel)).into()
        );
    }
    figure("the chief wins", direct.chief_wins as f64 * 100.0 / DUELS as f64, "%");
    figure("a swing of the duel, written in Rust", nanos_a_swing(by_hand, &duel), "ns");
    figure("a swing of the duel, in sim", nanos_a_swing(interpreted, &duel), "ns");
    at_most("sim against Rust", interpreted / by_hand, "times", 5.0);
    Ok(())
}

pub fn brawl() -> Outcome {
    let (mut duel, mut brawl) = (Value::Null, Value::Null);
    let seconds = race([&mut || sim(DUEL, DUELS, 1).map(|result| duel = result), &mut || {
        sim(BRAWL, BRAWLS, 1).map(|result| brawl = result)
    }])?;
    let (duel, brawl) = (nanos_a_swing(seconds[0], &duel), nanos_a_swing(seconds[1], &brawl));
    figure("a swing of the duel", duel, "ns");
    figure("a swing of the brawl", brawl, "ns");
    at_most("brawl against duel", brawl / duel, "times", 4.0);
    Ok(())
}

pub fn threads() -> Outcome {
    for (matchup, fights) in [(DUEL, DUELS), (BRAWL, BRAWLS)] {
        let (mut alone, mut paired) = (Value::Null, Value::Null);
        let [one, two] =
            race([&mut || sim(matchup, fights, 1).map(|result| alone = result), &mut || {
                sim(matchup, fights, 2).map(|result| paired = result)
            }])?;
        if alone != paired {
            return Err("one thread and two give different results".into());
        }
        at_least(&format!("{}: two threads against one", matchup[0]), one / two, "times", 1.7);
    }
    Ok(())
}

pub fn memory() -> Outcome {
    let [file, a, b] = DUEL;
    let file = pack(file)?;
    let peak = |fights| in_a_new_process(CHILD, &["fracas", "sim", &file, a, b, "-n", fights]);
    let (few, many) = (peak("100000")?, peak("10000000")?);
    figure("peak for 100,000 duels", few / f64::from(1 << 20), "MiB");
    figure("peak for 10,000,000 duels", many / f64::from(1 << 20), "MiB");
    at_most("many against few", many / few, "times", 1.1);
    Ok(())
}

/// Runs the command in this process, and prints its peak memory.
pub fn weigh(args: &[String]) -> Outcome {
    if fracas::run(args) != 0 {
        return Err("the command failed".into());
    }
    println!("{}", peak_memory()?);
    Ok(())
}
