//! Follows docs/tutorial.md from an empty folder.

use crate::docs::{Block, every_block};
use crate::support::Folder;

#[test]
fn the_tutorial_goes_as_it_is_written() {
    let folder = Folder::new();
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/tutorial.md");
    for Block { language, option: file, text, place } in every_block(page.as_ref()) {
        match language.as_str() {
            "yaml" | "csv" => folder.write(&file, text),
            "diff" => {
                let (old, new) = text.trim_end()[1..].split_once("\n+").unwrap();
                let before = folder.text(&file);
                assert!(before.contains(old), "{place}");
                folder.write(&file, before.replace(old, new));
            }
            "console" => text.split("$ fracas ").skip(1).for_each(|shown| run(&folder, shown)),
            _ => panic!("{place}: nothing follows a `{language}` block"),
        }
    }
    assert!(folder.path("vale.frc").exists());
}

/// `shown` is the arguments, then the starts of lines that are printed, in their order.
fn run(folder: &Folder, shown: &str) {
    let (arguments, lines) = shown.split_once('\n').expect("a whole line");
    let run = folder.run(arguments).exits(lines.contains("error[").into());
    let printed = run.stderr + &run.stdout;
    let mut rest = printed.lines();
    for line in lines.lines().filter(|line| *line != "...") {
        assert!(rest.any(|real| real.starts_with(line)), "{arguments}: no {line:?} in\n{printed}");
    }
}

#[test]
fn a_newcomers_mistakes_are_met_with_the_way_out() {
    let folder = Folder::new();
    folder.run("new vale").exits(0);
    for (mistake, help) in [
        ("creature_defs: {imp: {attributes: {hp: 5}}}", "its maximum, `max_hp`"),
        ("creature_defs: {imp: {on_reaction_lua: rx:cancel()}}", "under its checkpoint"),
        ("scenario_defs: {a: {cast: {imp: orc}, steps: [expect: imp.hp == 1]}}", "mean `$imp`"),
    ] {
        folder.write("vale/mine.yaml", mistake);
        folder.run("check vale").exits(1).says(help);
    }
}
