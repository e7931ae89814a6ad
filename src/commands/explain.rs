use serde_json::json;

use crate::output::PLAIN;
use crate::{Failure, Outcome, Output};

/// Print the page of an error or a warning
#[derive(clap::Args)]
pub struct Args {
    /// As a diagnostic gives it, such as E0201
    code: String,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let code = args.code.to_uppercase();
    let page = fracas_compiler::explain(&code).ok_or_else(|| {
        Failure::usage(format!("no diagnostic has the code `{}`; they look like E0201", args.code))
    })?;
    out.json(&json!({"code": code, "page": page}));
    out.line(PLAIN, page.trim_end());
    Ok(())
}
