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

const FROM_A_TABLE: &str = "\
pack: table
attribute_defs: {level: 1, armour: 10, max_hp: 10}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
damage_type_defs: {cut: {}, fire: {}}
creature_defs:
  monster: {params: [dice, type], tags: [wild], weapon: {dice: <dice> + level, type: <type>}}
  <id>:
    for_each: rows.csv
    extends: monster
    with: {dice: <dice>, type: <type>}
    name: a <name>
    add: {tags: <tags>}
    attributes: {max_hp: <hp>, armour: <armour>}
";

pub fn table() -> Outcome {
    let with_rows = |count: usize| -> Outcome<_> {
        let folder = tempfile::tempdir()?;
        let mut rows = String::from("Id,Name,HP,Armour,Dice,Type,Tags\r\n");
        for row in 1..=count {
            writeln!(rows, "m{row},beast no. {row},{row},12,1d8 + {row},cut,\"[big, old]\"\r")?;
        }
        std::fs::write(folder.path().join("rows.csv"), rows)?;
        std::fs::write(folder.path().join("pack.yaml"), FROM_A_TABLE)?;
        Ok(folder)
    };
    let (small, large) = (with_rows(5_000)?, with_rows(50_000)?);
    let [once, tenfold] = race([&mut || build(small.path()), &mut || build(large.path())])?;
    figure("a table of 5,000 rows", once * 1e3, "ms");
    figure("a table of 50,000 rows", tenfold * 1e3, "ms");
    at_most("ten times the rows", tenfold / once, "times", 13.0);
    Ok(())
}

/// Creatures that all extend one with 300 attributes.
pub fn heirs() -> Outcome {
    let folder = tempfile::tempdir()?;
    let attributes: String = (1..=300).map(|number| format!("a{number}: {number}, ")).collect();
    let with_heirs = |count: usize| -> Outcome<_> {
        let mut yaml = format!("pack: heirs\nattribute_defs: {{{attributes}}}\ncreature_defs:\n");
        writeln!(yaml, "  base: {{attributes: {{{attributes}}}}}")?;
        for heir in 1..=count {
            writeln!(yaml, "  c{heir}: {{extends: base, attributes: {{a1: {heir}}}}}")?;
        }
        let path = folder.path().join(format!("{count}.yaml"));
        std::fs::write(&path, yaml)?;
        Ok(path)
    };
    let (small, large) = (with_heirs(500)?, with_heirs(5_000)?);
    let [once, tenfold] = race([&mut || build(&small), &mut || build(&large)])?;
    figure("500 heirs of 300 attributes", once * 1e3, "ms");
    figure("5,000 heirs of 300 attributes", tenfold * 1e3, "ms");
    at_most("ten times the heirs", tenfold / once, "times", 13.0);
    Ok(())
}
