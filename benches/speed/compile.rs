//! From YAML on disk to the bytes of a compiled file.

use std::fmt::Write;
use std::path::Path;

use fracas_compiler::{Disk, Options, compile};

use crate::Outcome;
use crate::measure::{at_most, figure, race};

const CREATURES: usize = 1_000;

/// Each creature has an attribute, an affect, an ability and an item of its own.
fn bestiary(creatures: usize) -> Outcome<String> {
    let sections = [
        ("attribute_defs", "lore_#: floor((might + #) / 2)"),
        (
            "affect_defs",
            "hex_#: {duration: 3 rounds, modifiers: [{attr: might, value: -1}], tick_every: 1 round, \
             on_tick: {op: deal_damage, amount: 1d4}}",
        ),
        (
            "ability_defs",
            "curse_#: {target: enemy, cooldown: 5s, on_resolve: [{op: deal_damage, amount: 2d6 + lore_#}, \
             {op: chance, p: 30%, then: {op: apply_affect, affect: hex_#}}]}",
        ),
        ("item_defs", "blade_#: {slot: wield, weapon: {dice: 1d8 + #}}"),
        (
            "creature_defs",
            "beast_#: {attributes: {might: #}, equipment: [blade_#], abilities: [curse_#], \
             tactics: [{use: curse_#, when: hp < hp.max / 2}]}",
        ),
    ];
    let mut yaml =
        String::from("pack: bestiary\npool_defs: {hp: {max_attr: might, vital: true}}\n");
    for (section, entry) in sections {
        writeln!(yaml, "{section}:")?;
        if section == "attribute_defs" {
            writeln!(yaml, "  might: 10")?;
        }
        for number in 1..=creatures {
            writeln!(yaml, "  {}", entry.replace('#', &number.to_string()))?;
        }
    }
    Ok(yaml)
}

fn build(path: &Path) -> Outcome {
    let compilation = compile(&Disk, path, Options::default());
    match compilation.diagnostics().first() {
        Some(problem) => Err(problem.render(false).into()),
        None => Ok(compilation.to_bytes().map(drop).ok_or("there is no program")?),
    }
}

pub fn scaling() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (small, large) = (folder.path().join("small.yaml"), folder.path().join("large.yaml"));
    std::fs::write(&small, bestiary(CREATURES)?)?;
    std::fs::write(&large, bestiary(10 * CREATURES)?)?;
    let [once, tenfold] = race([&mut || build(&small), &mut || build(&large)])?;
    figure("5,000 definitions", once * 1e3, "ms");
    figure("50,000 definitions", tenfold * 1e3, "ms");
    at_most("ten times the pack", tenfold / once, "times", 13.0);
    Ok(())
}
