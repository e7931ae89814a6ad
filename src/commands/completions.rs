use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::output::PLAIN;
use crate::{Cli, Outcome, Output};

/// Print a script that completes this command in a shell
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fracas", &mut script);
    let script = String::from_utf8_lossy(&script);
    out.json(&json!({"shell": args.shell.to_string(), "script": script}));
    out.text(PLAIN, script);
    Ok(())
}
