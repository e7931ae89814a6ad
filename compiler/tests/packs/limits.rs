//! At a limit a pack compiles; past it there is one short error.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use fracas_compiler::{Options, Overlay, Sources, compile};

use crate::support::{build, findings, program, rendered};

#[track_caller]
fn refused(sections: &str) {
    let compilation = build(sections);
    let codes: Vec<_> = compilation.diagnostics().iter().map(|found| found.code).collect();
    assert_eq!(codes, ["E0106"], "{}", rendered(&compilation));
    assert!(rendered(&compilation).len() < 2000);
}

#[track_caller]
fn limit(most: usize, sections: impl Fn(usize) -> String) {
    assert_eq!(rendered(&build(&sections(most))), "");
    refused(&sections(most + 1));
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut all, at| {
        let _ = writeln!(all, "  {}", line(at));
        all
    })
}

#[test]
fn formulas_nest_64_deep_but_a_sum_is_flat() {
    for (open, close) in [("(", ")"), ("abs(", ")"), ("-", ""), ("not ", ""), ("1 ^ ", "")] {
        limit(64, |depth| {
            format!("attribute_defs: {{a: '{}'}}", nested(open, "might", close, depth))
        });
    }
    refused(&format!("attribute_defs: {{a: '{}'}}", nested("(", "1", ")", 100_000)));
    assert_eq!(
        rendered(&build(&format!("attribute_defs: {{a: {}1}}", "might + ".repeat(20_000)))),
        ""
    );
}

#[test]
fn yaml_nests_128_deep() {
    let meta =
        |depth: usize| format!("item_defs: {{a: {{meta: {}}}}}", nested("[", "", "]", depth - 3));
    limit(128, meta);
    refused(&meta(100_000));
}

#[test]
fn ops_nest_64_deep_through_calls_too() {
    let ops = |depth| {
        format!(
            "ability_defs: {{a: {{on_resolve: {}}}}}",
            nested("{op: if, when: 1, then: ", "{op: fail}", "}", depth)
        )
    };
    limit(64, ops);
    refused(&ops(124));
    limit(64, |depth| {
        let calls =
            lines(depth, |at| format!("a{at}: {{on_resolve: {{op: call, ability: a{}}}}}", at + 1));
        format!("ability_defs:\n{calls}  a{depth}: {{on_resolve: {{op: fail}}}}")
    });
}

#[test]
fn attributes_chain_256_long() {
    limit(256, |links| {
        format!(
            "attribute_defs:\n{}  a{links}: 1",
            lines(links, |at| format!("a{at}: a{}", at + 1))
        )
    });
}

#[test]
fn aliases_expand_100_times() {
    let doubling = lines(80, |at| format!("a{}: {{meta: &m{} [*m{at}, *m{at}]}}", at + 1, at + 1));
    refused(&format!("item_defs:\n  a0: {{meta: &m0 1}}\n{doubling}"));
}

#[test]
fn extends_makes_five_million_nodes_more() {
    let heirs = lines(2000, |at| format!("a{at}: {{extends: big}}"));
    refused(&format!("item_defs:\n  big: {{meta: [{}]}}\n{heirs}", "1, ".repeat(5000)));
}

/// These are enough to pass 100 times the pack's size. A benchmark compiles 5,000.
#[test]
fn many_creatures_may_extend_one_with_300_attributes() {
    let attributes = lines(300, |at| format!("a{at}: 0"));
    let bases = lines(300, |at| format!("    a{at}: {at}"));
    let heirs = lines(700, |at| format!("c{at}: {{extends: base}}"));
    let pack = program(build(&format!(
        "attribute_defs:\n{attributes}creature_defs:\n  base:\n    attributes:\n{bases}{heirs}"
    )));
    assert_eq!(pack.creatures.len(), 701);
    assert!(pack.creatures.iter().all(|creature| creature.attributes.len() == 300));
}

#[test]
fn text_that_is_not_utf8_is_refused_at_its_first_bad_byte() {
    let sources = Overlay::new().with("p.yaml", &b"pack: p\nversion: caf\xe9"[..]);
    let compilation = compile(&sources, "p.yaml", Options::default());
    let [error] = compilation.diagnostics() else { panic!("{}", rendered(&compilation)) };
    assert_eq!(
        (error.code, error.label.location.line(), error.label.location.column()),
        ("E0101", 2, 13)
    );
}

#[test]
fn a_source_file_holds_32_mib() {
    refused(&"#".repeat(32 << 20));
}

/// A folder of nine files, each just within its own limit.
struct Heavy;

impl Sources for Heavy {
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.extension().is_none()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let names = (1..9).map(|at| format!("{at}.yaml")).chain(["pack.yaml".to_owned()]);
        Ok(names.map(|name| folder.join(name)).collect())
    }

    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(vec![0; 32 << 20])
    }
}

#[test]
fn a_pack_holds_256_mib_and_past_that_nothing_is_parsed_or_built() {
    let compilation = compile(&Heavy, "heavy", Options::default().keep_going(true));
    let [error] = compilation.diagnostics() else { panic!("{}", rendered(&compilation)) };
    assert_eq!(
        (error.code, error.label.location.file.path()),
        ("E0106", Path::new("heavy/8.yaml"))
    );
    assert!(compilation.to_bytes().is_none());
}

#[test]
fn a_creatures_bases_may_lengthen_a_chain_to_its_limit() {
    limit(256, |links| {
        let chain =
            lines(
                links,
                |at| if at == 99 { "a99: 0".into() } else { format!("a{at}: a{}", at + 1) },
            );
        format!(
            "attribute_defs:\n{chain}  a{links}: 1\ncreature_defs: {{imp: {{attributes: {{a99: a100}}}}}}"
        )
    });
}

#[test]
fn callers_of_a_huge_ability_get_a_bounded_number_of_errors() {
    let pack = |op: fn(usize) -> String| {
        let ops = lines(200, |at| format!("  - {}", op(at)));
        let calls = "[{op: call, ability: big}, {op: heal, amount: $v199}]";
        build(&format!(
            "ability_defs:\n  a: {{on_resolve: {calls}}}\n  big:\n    on_resolve:\n{ops}"
        ))
    };
    assert_eq!(rendered(&pack(|at| format!("{{op: read, value: 1, as: v{at}}}"))), "");
    let unset = pack(|at| format!("{{op: heal, amount: $v{at}}}"));
    assert!((1..50).contains(&unset.diagnostics().len()), "{}", rendered(&unset));
}

#[test]
fn a_meta_schema_that_doubles_at_each_level_is_not_followed_deep() {
    let pack = |depth| {
        let twice = "{anyOf: [&list {type: array, items: {$ref: '#'}}, *list]}";
        let meta = nested("[", "", "]", depth);
        format!("meta_schemas: {{item_defs: {twice}}}\nitem_defs: {{a: {{meta: {meta}}}}}")
    };
    assert_eq!(rendered(&build(&pack(8))), "");
    refused(&pack(100));
}

#[test]
fn a_meta_schema_may_describe_a_tree_but_not_run_away() {
    let codes = |schema: &str| {
        let pack =
            format!("meta_schemas: {{item_defs: {schema}}}\nitem_defs: {{a: {{meta: [[3]]}}}}");
        findings(&build(&pack)).iter().map(|found| found[..5].to_owned()).collect::<Vec<_>>()
    };
    assert!(codes("{anyOf: [{type: number}, {type: array, items: {$ref: '#'}}]}").is_empty());
    assert_eq!(codes("{not: {$ref: '#'}}"), ["E0208"]);
    let doubling = lines(60, |at| {
        let next = format!("{{$ref: '#/$defs/a{}'}}", at + 1);
        format!("a{at}: {{allOf: [{next}, {next}]}},")
    });
    assert_eq!(
        codes(&format!("{{$ref: '#/$defs/a0', $defs: {{{doubling}  a60: false}}}}")),
        ["E0208"]
    );
}
