use std::path::Path;

use fracas_compiler::internal::is_manifest;
use fracas_compiler::internal::scenario::Scenario;
use fracas_lab::scenario::{self, Runner};
use serde_json::{Value, json};

use crate::load::{Opened, PackArg};
use crate::output::{BAD, GOOD, PLAIN, WARY};
use crate::{Failure, Outcome, Output, watch};

/// Play a pack's scenarios
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    /// Play only those whose name holds this text, in any letter case
    filter: Option<String>,
    /// Play them again whenever a file changes
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    watch::with_pack(&args.pack.pack, args.watch, out, |opened, out| test(opened, &args, out))
}

fn test(opened: &Opened, args: &Args, out: &mut Output) -> Outcome {
    opened.pack()?;
    let mut runner = Runner::default();
    let mut results = Vec::new();
    for scenario in chosen(opened, args, out) {
        let failure = runner.run(&scenario).err();
        let (style, verdict) = if failure.is_some() { (BAD, "FAILED") } else { (GOOD, "ok") };
        out.text(style, format!("{verdict:7}"));
        out.line(PLAIN, &scenario.name);
        out.flush();
        results.push((scenario, failure));
    }

    let failures =
        results.iter().filter_map(|(scenario, failure)| Some((scenario, failure.as_ref()?)));
    failures.clone().for_each(|(scenario, failure)| explain(scenario, failure, out));
    let failed = failures.count();
    let passed = results.len() - failed;
    let scenarios: Vec<_> =
        results.iter().map(|(s, failure)| document(s, failure.as_deref())).collect();
    out.json(&json!({"passed": passed, "failed": failed, "scenarios": scenarios}));
    out.text(PLAIN, if results.is_empty() { "" } else { "\n" });
    out.line(if failed == 0 { GOOD } else { BAD }, format!("{passed} passed, {failed} failed"));
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn chosen(opened: &Opened, args: &Args, out: &mut Output) -> Vec<Scenario> {
    let Some(source) = opened.source() else {
        out.note(WARY, "warning:", "a compiled file holds no scenarios; test its source");
        return Vec::new();
    };
    let mut scenarios = source.scenarios();
    let (named, filter) = (&args.pack.pack, args.filter.as_deref().unwrap_or_default());
    if *named != opened.path && !is_manifest(named) {
        scenarios.retain(|scenario| is_in(scenario.location.file.path(), named));
    }
    let (written, wanted) = (scenarios.len(), filter.to_lowercase());
    scenarios.retain(|scenario| scenario.name.to_lowercase().contains(&wanted));
    if written == 0 {
        out.note(WARY, "warning:", format!("{} has no `scenario_defs`", named.display()));
    } else if scenarios.is_empty() {
        out.note(WARY, "warning:", format!("no scenario has `{filter}` in its name"));
    }
    scenarios
}

fn is_in(file: &Path, part: &Path) -> bool {
    let paths = file.canonicalize().ok().zip(part.canonicalize().ok());
    paths.is_some_and(|(file, part)| file.starts_with(part))
}

fn explain(scenario: &Scenario, failure: &scenario::Failure, out: &mut Output) {
    out.note(BAD, "\nFAILED", &scenario.name);
    out.diagnostics(std::slice::from_ref(&failure.diagnostic));
    if !failure.fight_so_far.is_empty() {
        let fight = failure.fight_so_far.join("\n    ");
        out.note(PLAIN, " ", format!("The fight so far:\n    {fight}"));
    }
}

fn document(scenario: &Scenario, failure: Option<&scenario::Failure>) -> Value {
    json!({
        "name": scenario.name,
        "passed": failure.is_none(),
        "failure": failure.map(|failure| &failure.diagnostic),
        "detail": failure.map(|failure| &failure.diagnostic.label.text),
        "fight_so_far": failure.map(|failure| &failure.fight_so_far),
    })
}
