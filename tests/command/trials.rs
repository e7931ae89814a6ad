//! `tune`, `weights` and `matrix`.

use serde_json::json;

use crate::support::{ARENA, Folder};

fn arena(more: &str) -> Folder {
    Folder::new().with("p.yaml", format!("{ARENA}{more}"))
}

#[test]
fn each_answers_in_text() {
    let run = |line: &str| arena("").run(&format!("{line} -n 300")).exits(0).stdout;
    insta::assert_snapshot!(
        [
            run("tune p.yaml orc goblin --vary goblin.max_hp --win 60%"),
            run("weights p.yaml goblin 2xgoblin --set goblin_1.max_hp=25"),
            run("matrix p.yaml --rows orc 2xgoblin --columns * 3x*"),
        ]
        .join("\n----\n")
    );
}

#[test]
fn the_json_has_the_answer_that_sim_confirms() {
    let folder = arena("");
    let run = |line: &str| folder.run(&format!("{line} -n 200 --seed 4 --json")).exits(0).json();
    let tuning = run("tune p.yaml orc goblin --vary goblin.max_hp --win 0.6 --between 10..30:2");
    let sim = run(&format!("sim p.yaml orc goblin --set goblin.max_hp={}", tuning["value"]));
    assert_eq!((&tuning["value"], &tuning["fights"]), (&json!(18.0), &sim["fights"]));
    for key in ["win_rate", "ci95"] {
        assert_eq!(tuning[key], sim["sides"][0][key]);
    }

    let table = run("matrix p.yaml --rows orc --columns orc goblin --set goblin.max_hp=18");
    assert_eq!((&table["rows"], &table["columns"]), (&json!(["orc"]), &json!(["orc", "goblin"])));
    assert_eq!(table["win_rates"][0][1], tuning["win_rate"]);

    let weights = run("weights p.yaml orc goblin --stats goblin.max_hp:10");
    let weight = &weights["weights"][0];
    assert_eq!((&weight["stat"], &weight["step"]), (&json!("goblin.max_hp"), &json!(10.0)));
    let [gain, before, after] = [&weight["gain"], &weights["win_rate"], &tuning["win_rate"]];
    let gap = gain.as_f64().unwrap() + before.as_f64().unwrap() - after.as_f64().unwrap();
    assert!(gap.abs() < 1e-12 && weight["ci95"].is_array());
}

#[test]
fn a_constant_can_be_tuned_weighed_and_set() {
    let folder = arena("  imp: {weapon: {dice: claws()}}\nformula_defs: {claws: 3}\n");
    let run = |line: &str| folder.run(&format!("{line} -n 4 --json")).exits(0).json();
    assert_eq!(run("tune p.yaml imp orc --vary claws --rounds 1")["value"], 20.0);
    let weights = run("weights p.yaml imp orc --stats claws --for 1round");
    let rate = weights["damage_per_second"].as_f64().unwrap() / 3.0;
    assert!((weights["weights"][0]["gain"].as_f64().unwrap() - rate).abs() < 1e-12);
    let table = run("matrix p.yaml --rows imp --columns orc --for 1round --set claws=1");
    assert!((table["damage_per_second"][0][0].as_f64().unwrap() - rate).abs() < 1e-12);
}

#[test]
fn a_table_tells_draws_from_losses() {
    let line = "matrix p.yaml --rows orc --max-rounds 1 -n 2";
    arena("").run(&format!("{line} --html r.html")).exits(0).prints("100.0% were draws");
    assert_eq!(arena("").run(&format!("{line} --json")).json()["draw_rates"], json!([[1.0]]));
}

#[test]
fn a_target_out_of_reach_is_a_failure_that_gives_the_nearest() {
    let line = "tune p.yaml goblin orc --vary orc.max_hp --win 90% --between 10..30 -n 100 --json";
    let tuning = arena("").run(line).exits(1).says("out of reach").says("orc.max_hp=10").json();
    assert_eq!((&tuning["reached"], &tuning["value"]), (&json!(false), &json!(10.0)));
}

#[test]
fn names_stay_text_in_pages_and_spreadsheets() {
    let crowd: String =
        (0..20).map(|number| format!("  rat_{number}: {{extends: sum}}\n")).collect();
    let folder =
        arena(&format!("  imp: {{name: <script>x</script>}}\n  sum: {{name: =1+1}}\n{crowd}"));
    for line in [
        "tune p.yaml imp sum --vary imp.max_hp --rounds 3",
        "weights p.yaml imp sum",
        "matrix p.yaml --rows imp sum",
        "matrix p.yaml --rows imp sum imp,sum --columns * --csv t.csv",
    ] {
        folder.run(&format!("{line} -n 4 --html r.html")).exits(0);
        let page = folder.text("r.html");
        assert!(page.contains("&lt;script&gt;x") && page.contains("=1+1"), "{line}");
        for outside in ["<script", "<link", "://", "url("] {
            assert!(!page.contains(outside), "{line}: {outside}");
        }
    }
    let csv = folder.text("t.csv");
    let starts: Vec<_> = csv.lines().map(|line| &line[..4]).collect();
    assert_eq!(starts, [",gob", "imp,", "sum,", "\"imp"]);
    assert!(!csv.contains(['=', '<']));
}

#[test]
fn a_fault_is_told_with_a_fight_that_shows_it() {
    let folder = arena("  imp: {weapon: {dice: 6 / (1d3 + might)}}\n");
    for line in [
        "tune p.yaml imp orc --vary imp.might --rounds 5 --between -1..1",
        "weights p.yaml imp orc --stats imp.might:-1",
        "matrix p.yaml --rows imp --columns orc --set imp.might=-1",
    ] {
        let told = folder.run(&format!("{line} -n 20 --first b")).says("fault: p.yaml:11:").stderr;
        let hint = told.split("`fight ").nth(1).and_then(|rest| rest.split('`').next()).unwrap();
        let fight = match hint.strip_prefix("PACK") {
            Some(rest) => format!("fight p.yaml {rest} --set imp.might=-1 --json"),
            None => format!("fight p.yaml imp orc {hint} --json"),
        };
        folder.run(&fight).prints("\"fault\"");
    }
}

#[test]
fn mistakes_are_named_before_any_fight() {
    let tune = "tune p.yaml orc goblin --vary orc.max_hp";
    for (line, cause) in [
        (tune, "--win"),
        (&format!("{tune} --win 60"), "`60%`"),
        (&format!("{tune} --win 60% --rounds 5"), "cannot be used with"),
        (&format!("{tune} --win 60% --for 10s"), "damage"),
        (&format!("{tune} --win 60% --between 9..1"), "write 1..9"),
        (&format!("{tune} --win 60% --between 1.2..1.8"), "no multiple of 1"),
        (&format!("{tune} --win 60% --between 1..1e300"), "too fine"),
        ("tune p.yaml orc goblin --vary orc.mihgt --win 60%", "did you mean `might`?"),
        ("weights p.yaml orc goblin --stats orc.might,ork.might", "did you mean `orc`?"),
        ("weights p.yaml orc goblin --stats orc.might:0", "other than 0"),
        ("matrix p.yaml --rows orc --columns orc gobiln", "did you mean `goblin`?"),
        ("matrix p.yaml --rows elf*", "no creature's name fits"),
        ("matrix p.yaml --rows orc --set goblin.might=1", "in the table"),
        ("matrix p.yaml --csv p.yaml", "part of the pack"),
        ("matrix p.yaml --csv t --html ./t", "same file"),
    ] {
        arena("").run(&format!("{line} -n 1000000000000")).exits(2).says(cause);
    }
}
