use crate::output::{PLAIN, pretty_json};
use crate::{Outcome, Output};

/// Print the JSON Schema of a pack's files, for editors
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, out: &mut Output) -> Outcome {
    let schema = fracas_compiler::schema();
    out.json(&schema);
    out.text(PLAIN, pretty_json(&schema));
    Ok(())
}
