use serde_json::json;

use crate::load::{Opened, PackArg};
use crate::output::{BAD, GOOD, tally};
use crate::{Failure, Outcome, Output, watch};

/// Report a pack's errors and warnings
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    watch::with_pack(&args.pack.pack, args.watch, out, |opened, out| {
        check(opened, args.deny_warnings, out)
    })
}

fn check(opened: &Opened, deny_warnings: bool, out: &mut Output) -> Outcome {
    let (pack, _) = opened.pack()?;
    let warnings = opened.source().map_or(&[][..], |source| source.diagnostics());
    out.diagnostics(warnings);
    out.json(&json!({"diagnostics": warnings}));
    if deny_warnings && !warnings.is_empty() {
        out.note(BAD, "error:", format!("--deny-warnings, and the pack has {}", tally(warnings)));
        return Err(Failure::Reported);
    }
    out.note(GOOD, "Checked", format!("{}: {}", pack.name(), tally(warnings)));
    Ok(())
}
