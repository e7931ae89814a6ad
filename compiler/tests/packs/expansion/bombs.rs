//! Expansion that would run away gives one error.

use crate::support::{build, findings, rendered};

#[track_caller]
fn refused(sections: &str) {
    let compilation = build(sections);
    let codes: Vec<_> = findings(&compilation).iter().map(|found| found[..5].to_owned()).collect();
    assert_eq!(codes, ["E0106"], "{}", rendered(&compilation));
}

/// Templates of which each uses the one before.
fn chain(length: usize, first: &str, next: &str, argument: &str) -> String {
    let links = (1..=length).map(|at| {
        format!("  t{at}: {{params: [x], {}}}\n", next.replace('#', &(at - 1).to_string()))
    });
    let links: String = links.collect();
    format!(
        "ability_defs:\n  t0: {{params: [x], {first}}}\n{links}  a: {{extends: t{length}, with: {{x: {argument}}}}}"
    )
}

const TEN: &str = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";

#[test]
fn products() {
    let names = |count: usize| (0..count).map(|at| format!("n{at}: {TEN}, ")).collect::<String>();
    refused(&format!("item_defs: {{i<n0>: {{for_each: {{{}}}}}}}", names(40)));
    refused(&format!("item_defs: {{i<n0>: {{for_each: {{{}}}, meta: {TEN}}}}}", names(6)));
    refused(&format!(
        "ability_defs: {{a: {{on_resolve: {{for_each: {{{}}}, op: kill}}}}}}",
        names(7)
    ));
}

#[test]
fn arguments_that_double() {
    refused(&chain(60, "meta: <x>", "extends: t#, with: {x: {a: <x>, b: <x>}}", "1"));
    refused(&chain(60, "range: <x>", "extends: t#, with: {x: <x>+<x>}", "1"));
}

#[test]
fn templates_that_call_templates_twice() {
    let heavy = format!(
        "meta: '{}', on_resolve: [&c {{op: call, ability: t#, with: {{x: <x>}}}}, *c]",
        "+".repeat(500)
    );
    refused(&chain(40, "on_resolve: {op: heal, amount: <x>}", &heavy, "1"));
}

#[test]
fn what_is_left_out_counts_too() {
    let blanks = format!("[{}]", "<z>, ".repeat(1000));
    let inner = format!("{{for_each: [{{z: }}], op: combined, ops: {blanks}}}");
    let rows = format!("{{a: {TEN}, b: {TEN}, c: {TEN}, e: {TEN}}}");
    refused(&format!(
        "ability_defs: {{a: {{on_resolve: {{for_each: {rows}, op: combined, ops: {inner}}}}}}}"
    ));
}

#[test]
fn nesting_that_grows() {
    refused(&chain(200, "meta: <x>", "extends: t#, with: {x: {a: <x>}}", "1"));
    let calls = |length| {
        chain(
            length,
            "on_resolve: {op: heal, amount: <x>}",
            "on_resolve: {op: call, ability: t#, with: {x: <x>}}",
            "1",
        )
    };
    assert_eq!(rendered(&build(&calls(64))), "");
    refused(&calls(65));
    refused(&calls(1000));
}

#[test]
fn a_long_line_of_templates_is_no_bomb() {
    assert_eq!(
        rendered(&build(&chain(3000, "range: <x>", "extends: t#, with: {x: <x>}", "1"))),
        ""
    );
}
