//! Templates, `for_each`, tables and edits to lists.

mod blame;
mod bombs;
mod edits;
mod repeats;
mod strays;
mod tables;
mod templates;
mod written_out;

use fracas_compiler::{Compilation, Options};

use crate::support::{BASICS, build, build_files, program, rendered};

#[track_caller]
fn assert_same(short: Compilation, long: Compilation) {
    assert_eq!(program(short), program(long));
}

/// Both compile to one program.
#[track_caller]
fn same(short: &str, long: &str) {
    assert_same(build(short), build(long));
}

fn layered(lower: &str, upper: &str) -> Compilation {
    let lower = format!("pack: lower\n{lower}\n{BASICS}");
    let upper = format!("pack: upper\ndepends: [lower.yaml]\n{upper}");
    build_files(&[("upper.yaml", &upper), ("lower.yaml", &lower)], Options::default())
}

#[track_caller]
fn same_in_layers(lower: &str, upper: &str, long: &str) {
    assert_same(layered(lower, upper), layered(long, ""));
}

/// Each error as its code and the text under its label, then under each further label.
fn errors(compilation: &Compilation) -> Vec<String> {
    let errors = compilation.diagnostics().iter().filter(|found| found.is_error());
    let told = errors.map(|found| {
        let labels = [&found.label].into_iter().chain(&found.related);
        let texts: Vec<_> = labels.map(|label| label.location.text()).collect();
        format!("{} {}", found.code, texts.join(" | "))
    });
    told.collect()
}

#[track_caller]
fn assert_errors(compilation: &Compilation, wanted: &[&str]) {
    assert_eq!(errors(compilation), wanted, "{}", rendered(compilation));
}

#[track_caller]
fn refuses(sections: &str, wanted: &[&str]) {
    assert_errors(&build(sections), wanted);
}
