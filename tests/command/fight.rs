use fracas_runtime::Program;
use serde_json::json;

use crate::support::{ARENA, Folder};

#[allow(dead_code)]
#[path = "../../runtime/examples/fight.rs"]
mod example;

#[test]
fn source_a_compiled_file_and_the_runtime_alone_give_the_same_events() {
    let folder =
        Folder::new().with("manual.yaml", ARENA.replace("rules: {", "rules: {turns: manual, "));
    for (pack, a, b) in [
        ("diku", "4xwarrior", "4xtroll"),
        ("d20", "knight,mage", "ogre,2xgoblin"),
        ("windup", "swordsman", "swordsman"),
        ("manual.yaml", "orc", "3xgoblin"),
    ] {
        folder.run(&format!("build {pack} -o p.frc --strip")).exits(0);
        let fight =
            |pack, seed| folder.run(&format!("fight {pack} {a} {b} --seed {seed} --json")).exits(0);
        let from_source = fight(pack, 1);
        assert_eq!(fight("p.frc", 1).stdout, from_source.stdout, "{pack}");
        assert_ne!(fight("p.frc", 2).stdout, from_source.stdout, "{pack}");

        let program = Program::load(&folder.read("p.frc")).unwrap();
        let events = example::fight(&program, [a, b], 1).unwrap();
        assert!(json!(events) == from_source.json()["events"], "{pack}");
    }
}

#[test]
fn a_fight_is_narrated() {
    let run = Folder::new()
        .with("p.yaml", ARENA)
        .run("fight p.yaml orc 2xgoblin --set orc.might=2")
        .exits(0);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn rolls_are_told_only_when_asked_for() {
    let folder = Folder::new();
    assert!(!folder.run("fight d20 knight ogre").exits(0).stdout.contains(" against "));
    folder.run("fight d20 knight ogre --rolls").exits(0).prints(" against ");
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw() {
    let folder = Folder::new().with("p.yaml", ARENA);
    let line = "fight p.yaml orc orc --set orc.might=-6 --max-rounds 3";
    folder.run(line).exits(0).prints("draw after 3 rounds");
    let fight = folder.run(&format!("{line} --json")).exits(0).json();
    assert_eq!([&fight["winner"], &fight["rounds"]], [&json!(null), &json!(3)]);
}

#[test]
fn a_manual_turn_is_announced_only_if_nothing_is_done_in_it() {
    let folder = Folder::new().with("p.yaml", ARENA.replace("rules: {", "rules: {turns: manual, "));
    assert!(!folder.run("fight p.yaml orc goblin").exits(0).stdout.contains("turn"));
    let sleepers = "{pack: p, depends: [elemental], affect_defs: {coma: {prevents: [act]}},
        creature_defs: {log: {affects: [coma]}}}";
    let folder = folder.with("p.yaml", sleepers);
    folder.run("fight p.yaml log voltmoth").exits(0).prints("It is log's turn.");
}
