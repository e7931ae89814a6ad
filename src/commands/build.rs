use std::path::PathBuf;

use fracas_compiler::{Compilation, Options};
use serde_json::json;

use crate::load::{self, PackArg};
use crate::output::{BAD, GOOD, tally};
use crate::{Failure, Outcome, Output, files};

/// Compile a pack into the file that engines load
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    /// Where to write it, such as game.frc
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out the source positions that faults quote
    #[arg(long)]
    strip: bool,
    /// Write a file despite errors, leaving out what is bad; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let opened = load::open(&args.pack.pack, Options::default().keep_going(args.keep_going))?;
    let (pack, debug) = opened.pack()?;
    let source = opened.source();
    // A compiled file may be stripped in place.
    if source.is_some() || !files::is_among(&args.output, opened.paths()) {
        opened.admit_output(&args.output)?;
    }
    let diagnostics = source.map_or(&[][..], Compilation::diagnostics);
    out.diagnostics(diagnostics);

    let file = fracas_ir::encode(pack, debug.filter(|_| !args.strip));
    files::replace(&args.output, &file)?;
    let path = args.output.to_string_lossy();
    if out.wants_json() {
        let hash = fracas_ir::hash(pack).to_string();
        out.json(
            &json!({"file": path, "bytes": file.len(), "hash": hash, "diagnostics": diagnostics}),
        );
    }
    if source.is_some_and(Compilation::has_errors) {
        let problems = tally(diagnostics);
        out.note(BAD, "error:", format!("the pack has {problems}; {path} leaves out what is bad"));
        return Err(Failure::Reported);
    }
    out.note(GOOD, "Built", format!("{path} ({} bytes)", file.len()));
    Ok(())
}
