use crate::support::{ARENA, Folder};

fn arena(more: &str) -> Folder {
    Folder::new().with("arena.yaml", format!("{ARENA}{more}"))
}

#[test]
fn the_result_is_a_table_with_breakdowns() {
    let run = arena("").run("sim arena.yaml orc 2xgoblin -n 200 --sweep orc.might=0..2").exits(0);
    insta::assert_snapshot!(run.stdout);
    assert_eq!(run.stderr, "");
}

#[test]
fn json_accounts_for_every_fight() {
    let result = arena("").run("sim arena.yaml orc orc -n 300 --max-rounds 5 --json").json();
    let [draws, a, b] =
        [&result["draws"], &result["sides"][0]["wins"], &result["sides"][1]["wins"]]
            .map(|count| count.as_u64().unwrap());
    assert!(draws > 0 && a > 0 && b > 0);
    assert_eq!((&result["fights"], draws + a + b), (&300.into(), 300));
}

#[test]
fn a_baseline_fails_only_for_more_than_chance() {
    let folder = arena("");
    let sim = "sim arena.yaml orc 2xgoblin -n 500";
    let before = folder.run(&format!("{sim} --json")).stdout;
    folder.write("before.json", format!("\u{feff}{}", before.replace('\n', "\r\n")));
    folder.run(&format!("{sim} --baseline before.json --seed 9")).exits(0).prints("within chance");
    let moved = folder.run(&format!("{sim} --baseline before.json --set orc.might=2 --json"));
    assert_eq!(moved.exits(1).says("more than chance").json()["baseline"][0]["moved"], true);

    let wide = format!("\u{feff}{before}");
    folder.write("wide.json", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run(&format!("{sim} --baseline wide.json --html ./wide.json")).exits(2).says("replace");
    folder.run(&format!("{sim} --baseline wide.json")).exits(0).prints("within chance");

    folder.run("sim arena.yaml orc goblin --baseline before.json").exits(1).says("2xgoblin");
    folder.run(&format!("{sim} --baseline arena.yaml")).exits(1).says("not the output of");
}

#[test]
fn the_report_stands_alone_and_names_stay_text() {
    let folder =
        arena("  imp: {name: <script>alert(1)</script>, weapon: {name: <img src=x>, dice: 2}}\n");
    folder
        .run("sim arena.yaml imp orc --then imp -n 50 --sweep imp.might=0..3 --html r.html")
        .exits(0);
    let page = folder.text("r.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;img src=x&gt;"));
    assert_eq!(page.matches("<svg").count(), 3);
    for outside in ["<script", "<img", "<link", "://", "url("] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn what_an_importer_left_out_and_what_faults_are_both_told() {
    let folder =
        arena("  imp: {meta: {not_imported: [Shapechanger]}, weapon: {dice: 1 / (1d2 - 1)}}\n");
    let run = folder.run("sim arena.yaml 2ximp orc -n 20").exits(0);
    assert_eq!(run.stderr.matches("Shapechanger").count(), 1);
    run.says("fault: arena.yaml:11:").says("--index 0");
}

#[test]
fn mistakes_are_named_before_any_fight() {
    let sim = |rest: &str| arena("").run(&format!("sim arena.yaml {rest}")).exits(2);
    sim("orc gobiln").says("did you mean `goblin`?");
    sim("orc 5000xgoblin").says("at most 1000");
    sim("orc goblin --set orc.mihgt=1").says("did you mean `might`?");
    sim("orc goblin -n 1000000000000 --sweep ork.might=1..2").says("did you mean `orc`?");
    for zero in ["-n", "--threads", "--max-rounds"] {
        sim(&format!("orc goblin {zero} 0"));
    }
}

#[test]
fn the_first_move_alternates_unless_it_is_pinned_and_fight_agrees() {
    let folder = arena("  imp: {weapon: {dice: 20}}\n");
    let run = |line: &str| folder.run(&format!("{line} arena.yaml imp imp --json")).exits(0).json();
    for (first, wins, winners) in
        [("", [5, 5], [0, 1]), ("--first a", [10, 0], [0, 0]), ("--first B", [0, 10], [1, 1])]
    {
        let sim = run(&format!("sim -n 10 {first}"));
        assert_eq!([&sim["sides"][0]["wins"], &sim["sides"][1]["wins"]], wins);
        let winner = |index| run(&format!("fight --index {index} {first}"))["winner"].clone();
        assert_eq!([0, 1].map(winner), winners);
    }
    folder.run("sim arena.yaml imp imp --first c").exits(2).says("`a`, `b`");

    let told = folder.run("fight arena.yaml imp imp --first b --record r").prints("Imp 2 kills");
    assert!(told.stdout.contains("Side B"));
    folder.run("replay arena.yaml r").exits(0).prints("Imp 2 kills");
}

#[test]
fn a_baseline_of_the_first_release_is_met_with_side_a_first() {
    let old =
        r#"{"fights": 100, "sides": [{"name": "imp", "wins": 100}, {"name": "imp", "wins": 0}]}"#;
    let folder = arena("  imp: {weapon: {dice: 20}}\n").with("old.json", old);
    let sim = "sim arena.yaml imp imp -n 100 --baseline old.json";
    folder.run(sim).exits(0).says("--first a").prints("with side A first");
    folder.run(&format!("{sim} --first alternate")).exits(1);
}

#[test]
fn a_relative_setting_says_what_it_came_to() {
    let run = arena("").run("sim arena.yaml orc goblin -n 1 --set orc.max_hp=110% --json");
    assert_eq!(run.says("orc.max_hp is set to 22").json()["set"]["orc.max_hp"], 22.0);
}

#[test]
fn a_gauntlet_has_a_row_for_each_encounter_and_can_be_watched() {
    let folder = arena("");
    let run = "arena.yaml 2xorc goblin --then 2xgoblin --then orc --rest 1min --set orc_1.hp=50%";
    let told = folder.run(&format!("sim {run} -n 200")).exits(0).says("orc_1.hp is set to 10");
    insta::assert_snapshot!(told.stdout);

    let printed = folder.run(&format!("sim {run} -n 200 --json"));
    let result = printed.json();
    assert_eq!(result["encounters"][2]["cleared"], result["sides"][0]["win_rate"]);
    folder.write("before.json", &printed.stdout);
    folder.run(&format!("sim {run} -n 200 --baseline before.json")).exits(0);
    folder.run("sim arena.yaml 2xorc goblin --baseline before.json").exits(1).says("then orc");

    folder.run(&format!("fight {run} --record r")).exits(0).prints("Encounter 3: orc");
    folder.run("replay arena.yaml r").exits(0);
    folder.run(&format!("fight {run} --index 1 --record r")).exits(2).says("--first a");
}

#[test]
fn with_a_set_length_the_result_a_sweep_and_a_baseline_go_by_damage() {
    let folder = arena("");
    let sim = "sim arena.yaml orc goblin --for 60s -n 200 --set orc.max_hp=1000";
    let run = folder.run(&format!("{sim} --sweep orc.might=0..2 --html r.html")).exits(0);
    insta::assert_snapshot!(run.stdout);
    assert!(folder.text("r.html").contains("Damage a second by"));

    folder.write("before.json", folder.run(&format!("{sim} --json")).stdout);
    let guard = format!("{sim} --baseline before.json");
    folder.run(&format!("{guard} --seed 5")).exits(0).prints("within chance");
    folder.run(&format!("{guard} --set orc.might=+1")).exits(1).says("damage has moved");
    folder.run("sim arena.yaml orc goblin --baseline before.json").exits(1).says("--for 60s");

    folder.run("sim arena.yaml goblin orc --for 5min -n 9").exits(0).says("died early in 100.0%");
    folder.run(&format!("{sim} --sweep orc.hp=1..2")).says("with orc.hp=1, and is measured");
    folder.run("fight arena.yaml orc goblin --for 5s").exits(0).prints("Time is up");
    for bad in ["--for 300", "--for 9s --then orc", "--rest 9s", "--for 9s --record r"] {
        folder.run(&format!("fight arena.yaml orc goblin {bad}")).exits(2);
    }
}

#[test]
fn a_mirrors_sides_are_named_apart_and_its_baseline_still_reads() {
    let folder = arena("");
    let run = folder.run("sim arena.yaml orc orc -n 50 --json");
    let sides = &run.json()["sides"];
    assert_eq!([&sides[0]["name"], &sides[1]["name"]], ["orc (A)", "orc (B)"]);
    folder.write("before.json", &run.stdout);
    folder.run("sim arena.yaml orc orc -n 50 --baseline before.json").exits(0);
}

#[test]
fn a_constant_is_reached_in_source_and_a_compiled_pack_says_why_not() {
    let folder = arena("  imp: {weapon: {dice: 2 * bite()}}\nformula_defs: {bite: 1}\n");
    let result =
        folder.run("sim arena.yaml imp orc -n 1 --for 1round --sweep bite=1..3 --json").json();
    let points = result["sweep"]["points"].as_array().unwrap().iter();
    assert_eq!(
        points.map(|point| &point["sides"][0]["damage"]).collect::<Vec<_>>(),
        [2.0, 4.0, 6.0]
    );
    assert_eq!(result["sweep"]["subject"], "bite");
    assert_eq!(
        folder.run("odds --pack arena.yaml --swing imp orc --set bite=4 --json").json()["mean"],
        8.0
    );
    folder.run("fight arena.yaml imp orc --set bite=10").exits(0).prints("after 1 round");
    folder.run("fight arena.yaml imp orc --set bite=10 --record r").exits(2).says("constant");
    folder.run("sim arena.yaml imp orc --set bit=1").exits(2).says("did you mean `bite`?");
    folder.run("build arena.yaml -o arena.frc").exits(0);
    folder.run("sim arena.frc imp orc --set bite=2").exits(2).says("use the pack's source");
}
