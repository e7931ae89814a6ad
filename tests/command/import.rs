use crate::support::Folder;

const MONSTERS: &str = include_str!("../../import/tests/fixtures/monsters.json");

const WYRM_SCENARIOS: &str = "\
scenario_defs:
  each attack of the routine keeps its own bonus and every part:
    rules: {turns: manual}
    cast: {wyrm: kiln_wyrm, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [20, 1]
      - attack: {actor: wyrm, target: dummy}
      - next_turn
      - affect: {target: wyrm, affect: recharge_5}
      - revoke: {actor: wyrm, ability: kiln_wyrm_shatter}
      - rolls: [3, 5, 2, 3, 20, 1, 1]
      - auto
      - expect: $dummy.hp == 1000 - (5 + 4 + 2) - 0 - (1 + 1 + 4)
  a breath needs its recharge, and a daily action runs out:
    cast: {wyrm: kiln_wyrm, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [1, 1, 1, 1, 1, 1, 1, 1, 1, 15]
      - use: {actor: wyrm, ability: kiln_wyrm_cinder_breath, target: dummy}
      - expect: $dummy.hp == 997
      - use: {actor: wyrm, ability: kiln_wyrm_cinder_breath, target: dummy, refused: requirement}
      - use: {actor: wyrm, ability: kiln_wyrm_shatter, target: dummy}
      - use: {actor: wyrm, ability: kiln_wyrm_shatter, target: dummy}
      - use: {actor: wyrm, ability: kiln_wyrm_shatter, target: dummy, refused: cooldown}
  two resistances to one type halve it once:
    cast: {wyrm: kiln_wyrm}
    steps:
      - run: {actor: wyrm, ops: {op: deal_damage, amount: 8, type: piercing, tags: [attack]}}
      - run: {actor: wyrm, ops: {op: deal_damage, amount: 8, type: slashing, tags: [attack]}}
      - expect: $wyrm.hp == 82
";

fn imported() -> Folder {
    let folder = Folder::new().with("monsters.json", MONSTERS);
    folder.run("import srd5e monsters.json -o srd").exits(0).says("2 creatures").says("IMPORT.md");
    folder
}

#[test]
fn imported_monsters_play_by_their_stat_blocks() {
    let folder = imported().with("srd/scenarios.yaml", WYRM_SCENARIOS);
    folder.run("check srd --deny-warnings").exits(0);
    folder.run("test srd").exits(0).prints("3 passed");
}

#[test]
fn monsters_use_their_actions_sensibly() {
    let folder = Folder::new()
        .with("menagerie.json", include_str!("../../import/tests/fixtures/menagerie.json"));
    folder.run("import srd5e menagerie.json -o srd").exits(0);
    folder.write(
        "srd/scenarios.yaml",
        include_str!("../../import/tests/fixtures/menagerie_scenarios.yaml"),
    );
    folder.run("check srd --deny-warnings").exits(0);
    folder.run("test srd").exits(0).prints("6 passed");
}

#[test]
fn sim_says_what_a_fighter_lacks() {
    let run = imported().run("sim srd kiln_wyrm 4xgoblin -n 10").exits(0);
    assert!((run.stdout + &run.stderr).contains("Glazed Hide"));
}

#[test]
fn a_second_import_needs_force() {
    let folder = imported();
    folder.write("5e/5e-SRD-Monsters.json", folder.read("monsters.json"));
    folder.run("import srd5e 5e -o whole").exits(0);
    folder.run("import srd5e monsters.json -o srd").exits(1).says("--force");
    let run = folder.run("import srd5e monsters.json -o srd --force --json").exits(0);
    assert_eq!(run.json()["whole_creatures"], 1);
}

#[test]
fn a_failed_import_leaves_no_folder() {
    let folder = Folder::new().with("bad.json", r#"[{"index": "imp"}]"#);
    folder.run("import srd5e bad.json -o srd").exits(1).says("bad.json: entry 1 (imp)");
    assert!(!folder.path("srd").exists());
}

#[test]
fn a_world_is_never_written_over_itself() {
    let folder = Folder::new().with("world/pack.yaml", "attributes: [{ref: might}]");
    folder.run("import telos world -o world --force").exits(2).says("folders of their own");
    folder.run("import telos world -o pack").exits(0);
}
