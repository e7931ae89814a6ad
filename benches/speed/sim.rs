//! `fracas sim` as a whole process: start-up, compiling the pack and printing all count.

use std::process::Command;

use serde_json::Value;

use crate::by_hand::{self, Score};
use crate::measure::{at_least, at_most, figure, in_a_new_process, output, peak_memory, race};
use crate::{FRACAS, Outcome, pack};

pub const CHILD: &str = "--weigh-sim";

const TABLETOP: [&str; 3] = ["tabletop", "knight", "ogre"];
const DUEL: [&str; 3] = ["duel.yaml", "chief", "wraith"];
const BRAWL: [&str; 3] = ["brawl.yaml", "4xraider", "4xwarlock"];
const DUELS: u64 = 500_000;
const BRAWLS: u64 = 50_000;

fn sim([file, a, b]: [&str; 3], fights: u64, threads: u32) -> Outcome<Value> {
    let mut command = Command::new(FRACAS);
    command.args(["sim", &pack(file)?, a, b, "--json", "--seed", "1"]);
    // In the fights written by hand, side A always has the first move.
    command.args(["--first", "a"]);
    command.args(["-n", &fights.to_string(), "--threads", &threads.to_string()]);
    Ok(serde_json::from_str(&output(&mut command)?)?)
}

pub fn swing() -> Outcome {
    against_rust(TABLETOP, by_hand::tabletop::fights)?;
    against_rust(DUEL, by_hand::duel::fights)
}

fn against_rust(matchup: [&str; 3], in_rust: fn(u64, u64) -> Score) -> Outcome {
    const FIGHTS: u64 = 1_000_000;
    let (mut result, mut direct) = (Value::Null, Score::default());
    let [interpreted, by_hand] =
        race([&mut || sim(matchup, FIGHTS, 1).map(|printed| result = printed), &mut || {
            direct = in_rust(1, FIGHTS);
            Ok(())
        }])?;
    let count = |value: &Value| value.as_u64().unwrap_or(0);
    let score =
        Score { wins: count(&result["sides"][0]["wins"]), swings: count(&result["swings"]) };
    if direct != score {
        return Err(format!("the fights differ: {direct:?} by hand, {score:?} by sim").into());
    }
    let nanos = |seconds: f64| seconds * 1e9 / score.swings as f64;
    figure(&format!("a swing of {}, in sim", matchup.join(" ")), nanos(interpreted), "ns");
    figure("  written in Rust", nanos(by_hand), "ns");
    at_most("  sim against Rust", interpreted / by_hand, "times", 2.0);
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
