use crate::{Outcome, Output};

/// Run the language server, for an editor to talk to on stdin and stdout
#[derive(clap::Args)]
pub struct Args {
    /// Some editors always pass this
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

pub fn run(_: Args, _: &mut Output) -> Outcome {
    crate::lsp::serve()
}
