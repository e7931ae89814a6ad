//! The exact odds of whole fights, against sampling them.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::measure::{at_most, figure, output};
use crate::{FRACAS, Outcome, pack};

/// With the seconds that it took.
fn fracas(args: &[&str]) -> (Outcome<Value>, f64) {
    let start = Instant::now();
    let printed = output(Command::new(FRACAS).args(args).arg("--json"));
    (printed.and_then(|json| Ok(serde_json::from_str(&json)?)), start.elapsed().as_secs_f64())
}

/// The seconds that the exact answer and the sample take. They must agree within four standard errors.
fn both_ways([pack, a, b]: [&str; 3], first: &str, fights: f64) -> Outcome<[f64; 2]> {
    let (exact, solving) = fracas(&["odds", "--pack", pack, "--fight", a, b, "--first", first]);
    let (sampled, sampling) =
        fracas(&["sim", pack, a, b, "--first", first, "-n", &fights.to_string()]);
    let rates = exact?["wins"][0].as_f64().zip(sampled?["sides"][0]["win_rate"].as_f64());
    let (exact, sampled) = rates.ok_or("no rate was printed")?;
    if (exact - sampled).abs() > 4.0 * (exact * (1.0 - exact) / fights).sqrt() {
        return Err(format!("{a} wins {exact} exactly, but {sampled} in sim").into());
    }
    Ok([solving, sampling])
}

pub fn fights() -> Outcome {
    let [solving, sampling] = both_ways([&pack("duel.yaml")?, "chief", "wraith"], "a", 1e7)?;
    figure("the duel's exact odds", solving, "s");
    figure("  10,000,000 fights of it", sampling, "s");
    at_most("  exact against sampled", solving / sampling, "times", 1.0);
    for matchup in [["d20", "knight", "ogre"], ["d20", "priest", "2xgoblin"]] {
        at_most(&matchup.join(" "), both_ways(matchup, "alternate", 1e6)?[0], "s", 60.0);
    }
    let (refusal, seconds) =
        fracas(&["odds", "--pack", "d20", "--fight", "knight,mage", "ogre,3xgoblin"]);
    refusal.err().ok_or("a fight of six was not refused")?;
    at_most("refusing d20 knight,mage ogre,3xgoblin", seconds, "s", 10.0);
    Ok(())
}
