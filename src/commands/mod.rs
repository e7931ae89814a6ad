//! One file for each subcommand. Each has its `Args`, whose doc comment is its help, and a `run`.

mod build;
mod check;
mod completions;
mod explain;
mod fight;
mod import;
mod inspect;
mod lsp;
mod matrix;
mod new;
mod odds;
mod play;
mod replay;
mod schema;
mod sim;
mod test;
mod tune;
mod weights;

use crate::{Outcome, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::Args),
    Check(check::Args),
    Test(test::Args),
    Build(build::Args),
    Inspect(inspect::Args),
    Fight(fight::Args),
    Play(play::Args),
    Replay(replay::Args),
    Sim(sim::Args),
    Tune(tune::Args),
    Weights(weights::Args),
    Matrix(matrix::Args),
    Odds(odds::Args),
    Import(import::Args),
    Schema(schema::Args),
    Explain(explain::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::New(args) => new::run(args, out),
            Self::Check(args) => check::run(args, out),
            Self::Test(args) => test::run(args, out),
            Self::Build(args) => build::run(args, out),
            Self::Inspect(args) => inspect::run(args, out),
            Self::Fight(args) => fight::run(args, out),
            Self::Play(args) => play::run(args, out),
            Self::Replay(args) => replay::run(args, out),
            Self::Sim(args) => sim::run(args, out),
            Self::Tune(args) => tune::run(args, out),
            Self::Weights(args) => weights::run(args, out),
            Self::Matrix(args) => matrix::run(args, out),
            Self::Odds(args) => odds::run(args, out),
            Self::Import(args) => import::run(args, out),
            Self::Schema(args) => schema::run(args, out),
            Self::Explain(args) => explain::run(args, out),
            Self::Lsp(args) => lsp::run(args, out),
            Self::Completions(args) => completions::run(args, out),
        }
    }
}
