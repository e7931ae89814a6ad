use crate::support::{ARENA, Folder};

fn recorded() -> Folder {
    let folder = Folder::new().with("arena.yaml", ARENA);
    folder.run("fight arena.yaml orc 2xgoblin --seed 3 --record fight.replay").exits(0);
    folder
}

#[test]
fn a_recorded_fight_plays_again_to_the_same_events() {
    let folder = recorded();
    let fought = folder.run("fight arena.yaml orc 2xgoblin --seed 3 --json").json();
    folder.run("build arena.yaml -o arena.frc --strip").exits(0);
    let replayed = folder.run("replay arena.frc fight.replay --json").exits(0).json();
    assert_eq!((&replayed["events"], &replayed["matches"]), (&fought["events"], &true.into()));
    folder
        .run("replay arena.yaml fight.replay")
        .exits(0)
        .prints("goblin 2")
        .prints("matches its recording");
}

#[test]
fn other_rules_are_named_as_the_cause() {
    let folder = recorded().with("arena.yaml", ARENA.replace("1d6", "1d8"));
    folder.run("replay arena.yaml fight.replay").exits(1).says("recorded with the pack whose hash");
}

#[test]
fn a_replay_that_goes_another_way_fails() {
    let folder = recorded();
    let file = folder.read("fight.replay");
    let envelope = fracas_ir::Envelope { kind: "replay", magic: *b"\x89FRP", version: 2 };
    let (mut replay, _): (serde_json::Value, _) = envelope.open(&file).unwrap();
    replay["seed"] = 4.into();
    folder.write("fight.replay", envelope.seal(&replay));
    folder.run("replay arena.yaml fight.replay").exits(1).says("its events differ");
}

#[test]
fn a_file_that_is_no_replay_is_refused() {
    let folder = recorded();
    folder.run("replay arena.yaml arena.yaml").exits(1).says("not a fracas replay");
    folder.write("short.replay", &folder.read("fight.replay")[..60]);
    folder.run("replay arena.yaml short.replay").exits(1).says("damaged");
}
