//! Instructions a swing, by callgrind: a figure that a busy machine does not change.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::measure::{at_most, output};
use crate::{FRACAS, Outcome, monsters, pack};

/// Neither may cost more than a little, though no simple case could pass over them.
const DUEL_WITH_EXTRAS: [(&str, &str); 2] = [
    ("weapon: {", "weapon: {hit_bonus: 0, "),
    ("pool_defs:\n", "pool_defs:\n  mana: {max_attr: max_hp, regen: 1}\n"),
];

pub fn swings() -> Outcome {
    let folder = tempfile::tempdir()?;
    let made = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let duel = std::fs::read_to_string(pack("duel.yaml")?)?;
    let extended = DUEL_WITH_EXTRAS.iter().fold(duel, |text, (old, new)| text.replace(old, new));
    std::fs::write(made("duel_with_extras.yaml"), extended)?;
    output(
        Command::new(FRACAS).args(["import", "srd5e"]).arg(monsters()?).args(["-o", &made("srd")]),
    )?;

    for (pack, sides, fights, limit) in [
        (pack("tabletop")?, ["knight", "ogre"], 2_000, 1_500.0),
        (pack("tabletop")?, ["knight,mage", "ogre,3xgoblin"], 1_000, 8_000.0),
        (pack("mud")?, ["warrior", "troll"], 1_000, 1_450.0),
        (made("srd"), ["owlbear", "2xogre"], 2_000, 2_000.0),
        ("d20".to_owned(), ["knight,mage", "ogre,3xgoblin"], 1_000, 5_000.0),
        (pack("brawl.yaml")?, ["4xraider", "4xwarlock"], 500, 1_800.0),
        (pack("duel.yaml")?, ["chief", "wraith"], 1_000, 800.0),
        (made("duel_with_extras.yaml"), ["chief", "wraith"], 1_000, 880.0),
    ] {
        let name = Path::new(&pack).file_stem().unwrap_or_default().to_string_lossy();
        let cost = a_swing(&pack, sides, fights)?;
        at_most(&format!("{name} {}", sides.join(" ")), cost, "instructions", limit);
    }
    Ok(())
}

/// From the difference between two runs, which leaves out starting up.
pub fn a_swing(pack: &str, sides: [&str; 2], fights: u64) -> Outcome<f64> {
    let (few, many) = (counted(pack, sides, fights)?, counted(pack, sides, 3 * fights)?);
    Ok((many[0] - few[0]) / (many[1] - few[1]))
}

/// Instructions and swings.
fn counted(pack: &str, sides: [&str; 2], fights: u64) -> Outcome<[f64; 2]> {
    let profile = tempfile::NamedTempFile::new()?;
    let mut command = Command::new("valgrind");
    command
        .arg("--tool=callgrind")
        .arg(format!("--callgrind-out-file={}", profile.path().display()));
    command.args([FRACAS, "sim", pack]).args(sides).args([
        "--json",
        "--seed",
        "1",
        "--threads",
        "1",
    ]);
    let printed = output(command.args(["-n", &fights.to_string()]));
    let result: Value = serde_json::from_str(&printed.map_err(|why| format!("valgrind: {why}"))?)?;
    let profile = std::fs::read_to_string(profile.path())?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: ")).unwrap_or_default();
    Ok([total.parse()?, result["swings"].as_f64().unwrap_or(0.0)])
}
