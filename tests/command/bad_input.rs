//! Files that would exhaust the stack, memory or patience each get a short refusal.

use fracas_ir::{Envelope, FRC, FormulaId};

use crate::support::Folder;

const DEEP: usize = 100_000;

#[track_caller]
fn refused(folder: &Folder, pack: &str, cause: &str) {
    let run = folder.run(&format!("check {pack}")).exits(1).says(cause);
    assert!(run.stderr.len() < 3_000, "{} bytes:\n{:.3000}", run.stderr.len(), run.stderr);
}

#[track_caller]
fn source_refused(body: impl AsRef<[u8]>, cause: &str) {
    refused(&Folder::new().with("p.yaml", [b"pack: p\n", body.as_ref()].concat()), "p.yaml", cause);
}

#[track_caller]
fn compiled_refused(file: impl AsRef<[u8]>, cause: &str) {
    refused(&Folder::new().with("p.frc", file), "p.frc", cause);
}

#[test]
fn alias_bombs() {
    let start = "creature_defs:\n  orc:\n    meta:\n      - &a0 ";
    let tenfold =
        |level: usize| format!("      - &a{} [{}]\n", level + 1, format!("*a{level},").repeat(10));
    source_refused(format!("{start}x\n{}", (0..12).map(tenfold).collect::<String>()), "alias");
    let (items, aliases) = ("x,".repeat(10_000), "*a0,".repeat(10_000));
    source_refused(format!("{start}[{items}]\n      - [{aliases}]\n"), "alias");
}

#[test]
fn deep_nesting() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(DEEP), close.repeat(DEEP));
    for value in [nested("[", "]"), nested("{a: ", "}"), nested("(", ")"), nested("abs(", ")")] {
        source_refused(format!("attribute_defs:\n  x: {value}\n"), "nest");
    }
    for value in [nested("-", ""), nested("not ", ""), nested("2^", "")] {
        source_refused(format!("attribute_defs:\n  x: {value}\n"), "nest");
    }
}

#[test]
fn dependency_cycles() {
    let folder = Folder::new()
        .with("a/pack.yaml", "pack: a\ndepends: [../b]\n")
        .with("b/pack.yaml", "pack: b\ndepends: [../a]\n")
        .with("c/pack.yaml", "pack: c\ndepends: [.]\n");
    refused(&folder, "a", "`a` → `b` → `a`");
    refused(&folder, "c", "`c` → `c`");
}

#[test]
fn text_that_is_not_utf_8() {
    source_refused(b"# caf\xe9\n", "UTF-8");
}

#[test]
fn compiled_files_that_are_damaged_foreign_or_too_new() {
    let folder = Folder::new();
    folder.run("build windup -o good.frc").exits(0);
    let good = folder.read("good.frc");
    for at in [5, 39, 40, good.len() / 2, good.len() - 1] {
        let mut flipped = good.clone();
        flipped[at] ^= 0x10;
        compiled_refused(flipped, "damaged");
        compiled_refused(&good[..at], "damaged");
    }
    compiled_refused("", "not a fracas compiled pack");
    compiled_refused(&good[1..], "not a fracas compiled pack");
    let (body, _) = FRC.body(&good).unwrap();
    compiled_refused(Envelope { version: FRC.version + 1, ..FRC }.wrap(body), "reads up to");

    let mut pack = fracas_ir::decode(&good).unwrap().pack;
    pack.attributes[0].base = FormulaId(u32::MAX);
    compiled_refused(fracas_ir::encode(&pack, None), "past the end of `formulas`");
}
