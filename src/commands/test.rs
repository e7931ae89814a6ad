use std::path::Path;

use fracas_compiler::internal::is_manifest;
use fracas_compiler::internal::scenario::Scenario;
use fracas_lab::scenario::{self, Runner, TakenRoll};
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
    for scenario in chosen(opened, args, out).into_iter().flatten() {
        let failure = runner.run(&scenario).err();
        let (style, verdict) = if failure.is_some() { (BAD, "FAILED") } else { (GOOD, "ok") };
        out.text(style, format!("{verdict:7}"));
        out.line(PLAIN, &scenario.name);
        out.flush();
        results.push((scenario.name, failure));
    }

    let failures = results.iter().filter_map(|(name, failure)| Some((name, failure.as_ref()?)));
    failures.clone().for_each(|(name, failure)| explain(name, failure, out));
    let failed = failures.count();
    let passed = results.len() - failed;
    let scenarios: Vec<_> =
        results.iter().map(|(name, failure)| document(name, failure.as_deref())).collect();
    out.json(&json!({"passed": passed, "failed": failed, "scenarios": scenarios}));
    out.text(PLAIN, if results.is_empty() { "" } else { "\n" });
    out.line(if failed == 0 { GOOD } else { BAD }, format!("{passed} passed, {failed} failed"));
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn chosen<'a>(
    opened: &'a Opened,
    args: &Args,
    out: &mut Output,
) -> Option<impl Iterator<Item = Scenario> + use<'a>> {
    let Some(source) = opened.source() else {
        out.note(WARY, "warning:", "a compiled file holds no scenarios; test its source");
        return None;
    };
    let (named, filter) = (&args.pack.pack, args.filter.as_deref().unwrap_or_default());
    let is_a_part = *named != opened.path && !is_manifest(named);
    let (mut written, wanted) = (0, filter.to_lowercase());
    let scenarios = source.scenarios_where(&mut |name, location| {
        let is_named = !is_a_part || is_in(location.file.path(), named);
        written += usize::from(is_named);
        is_named && name.to_lowercase().contains(&wanted)
    });
    if written == 0 {
        out.note(WARY, "warning:", format!("{} has no `scenario_defs`", named.display()));
    } else if scenarios.len() == 0 {
        out.note(WARY, "warning:", format!("no scenario has `{filter}` in its name"));
    }
    Some(scenarios)
}

fn is_in(file: &Path, part: &Path) -> bool {
    let paths = file.canonicalize().ok().zip(part.canonicalize().ok());
    paths.is_some_and(|(file, part)| file.starts_with(part))
}

fn explain(name: &str, failure: &scenario::Failure, out: &mut Output) {
    out.note(BAD, "\nFAILED", name);
    out.diagnostics(std::slice::from_ref(&failure.diagnostic));
    if !failure.rolls.is_empty() {
        let row = |it: &TakenRoll| format!("\n    {:>3}  line {}: {}", it.roll, it.line, it.draw);
        let rows: String = failure.rolls.iter().map(row).collect();
        out.note(PLAIN, " ", format!("The queued rolls:{rows}"));
    }
    if !failure.fight_so_far.is_empty() {
        let fight = failure.fight_so_far.join("\n    ");
        out.note(PLAIN, " ", format!("The fight so far:\n    {fight}"));
    }
}

fn document(name: &str, failure: Option<&scenario::Failure>) -> Value {
    json!({
        "name": name,
        "passed": failure.is_none(),
        "failure": failure.map(|failure| &failure.diagnostic),
        "detail": failure.map(|failure| &failure.diagnostic.label.text),
        "fight_so_far": failure.map(|failure| &failure.fight_so_far),
        "rolls": failure.map(|failure| &failure.rolls),
    })
}
