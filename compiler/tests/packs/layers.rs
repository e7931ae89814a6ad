use fracas_compiler::{Compilation, Options};
use serde_json::json;

use crate::support::{build, build_files, findings, program};

const BASE: &str = "pack: base
rules: {pulse: 1s, round: 3}
attribute_defs: {might: {base: 10, max: 30}}
ability_defs: {mend: {lag: 2, on_resolve: {op: heal, amount: 1, fixed: true}}}
creature_defs: {imp: {tags: [small], attributes: {might: 4}}, elder: {extends: imp}}
";

fn over_base(sections: &str) -> Compilation {
    let top = format!("pack: top\ndepends: [base.yaml]\n{sections}");
    build_files(&[("top.yaml", &top), ("base.yaml", BASE)], Options::default())
}

#[test]
fn maps_merge_and_all_else_replaces() {
    let compilation = over_base(
        "attribute_defs: {might: {extends: might, min: 1}, wit: 0}
ability_defs: {mend: {extends: mend, on_resolve: {op: kill}}}
creature_defs: {imp: {extends: imp, tags: [sly], attributes: {wit: 9}}}",
    );
    let resolved = |name| compilation.definitions(name)[0].resolved.clone();
    assert_eq!(resolved("might"), json!({"base": 10, "max": 30, "min": 1}));
    assert_eq!(resolved("mend"), json!({"lag": 2, "on_resolve": {"op": "kill"}}));
    assert_eq!(resolved("elder"), json!({"tags": ["sly"], "attributes": {"might": 4, "wit": 9}}));
}

#[test]
fn a_second_definition_must_say_what_it_does() {
    assert_eq!(findings(&over_base("creature_defs: {imp: {}}")), ["E0303 imp"]);
    let replaced = over_base("creature_defs: {imp: {override: true}}");
    assert_eq!(replaced.definitions("imp")[0].resolved, json!({}));
}

#[test]
fn rules_are_overridden_key_by_key_before_times_are_read() {
    let rules = program(over_base("rules: {pulse: 100ms}")).rules;
    assert_eq!((rules.round, rules.spawn_protection), (3, 100));
}

#[test]
fn neither_files_nor_scenarios_nor_line_ends_leave_a_trace() {
    let bytes = |files: &[(&str, &str)]| {
        build_files(files, Options::default().strip(true)).to_bytes().expect("a program")
    };
    let whole =
        bytes(&[("p.yaml", "pack: p\ncreature_defs:\n  a: {tags: [x]}\n  b: {tags: [y]}\n")]);
    let scenario = "scenario_defs: {s: {cast: {m: a}, steps: [{expect: $m.has_tag(z)}]}}";
    let spread = bytes(&[
        ("p/pack.yaml", "\u{feff}pack: p\r\ncreature_defs:\r\n  b: {tags: [y]}\r\n"),
        ("p/more/a.yml", "---\n---\ncreature_defs: {a: {<<: {tags: [x]}}}"),
        ("p/test.yaml", scenario),
        ("p/.hidden.yaml", "]"),
    ]);
    assert_eq!(whole, spread);
}

#[test]
fn a_script_file_stays_inside_the_pack() {
    let with = |path| {
        let pack = format!(
            "pack: p\nability_defs: {{a: {{on_resolve: {{op: lua, code: {{file: {path}}}}}}}}}"
        );
        build_files(
            &[("p/pack.yaml", &pack), ("p/a.lua", "return true"), ("b.lua", "")],
            Options::default(),
        )
    };
    assert_eq!(program(with("a.lua")).scripts[0].source, "return true");
    assert_eq!(findings(&with("../b.lua")), ["E0101 ../b.lua"]);
}

#[test]
fn a_scenario_with_its_own_rules_has_its_own_program() {
    let steps = "cast: {m: imp}, steps: [{advance: 1s}, {expect: $m.hp}]";
    let scenarios = build(&format!(
        "creature_defs: {{imp: }}\nscenario_defs: {{z: {{{steps}}}, a: {{rules: {{pulse: 100ms}}, {steps}}}}}"
    ))
    .scenarios();
    let pulses: Vec<_> =
        scenarios.iter().map(|each| (&*each.name, each.pack.rules.pulse_micros)).collect();
    assert_eq!(pulses, [("z", 250_000), ("a", 100_000)]);
}

#[test]
fn a_dependency_inside_the_folder_is_not_read_twice() {
    let with = |folder: &str| {
        let (top, base) =
            (format!("pack: p\ndepends: [{folder}]"), format!("p/{folder}/pack.yaml"));
        findings(&build_files(&[("p/pack.yaml", &top), (&base, BASE)], Options::default()))
    };
    assert_eq!(with("base"), ["E0107 base", "E0105 pack"]);
    assert_eq!([with("../base"), with(".vendor/base")], [[""; 0]; 2]);
}
