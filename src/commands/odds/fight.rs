//! The exact odds of a whole fight.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;

use fracas_lab::matchup::{DEFAULT_MAX_ROUNDS, First, Matchup};
use fracas_lab::odds::{FightOdds, Headway, OddsError};
use fracas_lab::report::percent_to;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::chart;
use crate::bars::breakdown;
use crate::load::Opened;
use crate::output::{FAINT, PLAIN, STRONG, WARY};
use crate::{Outcome, Output, trials};

const FEW_ROUNDS: usize = 10;
const BAR_STEPS: f64 = 1_000.0;

#[derive(clap::Args)]
#[command(next_help_heading = "With --fight")]
#[group(id = "fight_options", conflicts_with_all = ["swing", "ability", "check"], requires = "pack")]
pub struct Args {
    /// Who has the first move and the ties [default: each side in half of all fights]
    #[arg(long, value_name = "a|b|alternate")]
    first: Option<First>,
    /// Call it a draw after this many rounds
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ROUNDS)]
    max_rounds: u32,
    /// It changes only the speed, and at most two are used [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
    /// Write a report with charts, as one file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args, opened: &Opened, mut matchup: Matchup, out: &mut Output) -> Outcome {
    args.html.iter().try_for_each(|path| opened.admit_output(path))?;
    matchup.set_first(args.first.unwrap_or(First::Alternate));
    matchup.set_max_rounds(args.max_rounds)?;
    let odds = solve(&matchup, trials::threads(args.threads))?;
    for fault in &odds.faults {
        out.note(WARY, "fault:", fault);
    }
    out.json(&odds);
    if !out.wants_json() {
        print(&odds, out);
    }
    trials::write_page(args.html.as_deref(), || odds.to_html(), out)
}

fn solve(matchup: &Matchup, threads: NonZero<usize>) -> Result<FightOdds, OddsError> {
    // It draws only on a terminal.
    let style = ProgressStyle::with_template("{wide_bar:.cyan} {msg:>38}");
    let bar = ProgressBar::new(BAR_STEPS as u64)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    FightOdds::of(matchup, threads, |headway @ Headway { states, unresolved }| {
        bar.set_position((headway.share() * BAR_STEPS) as u64);
        bar.set_message(format!("{} states, {unresolved:.1e} unresolved", HumanCount(states)));
        ControlFlow::Continue(())
    })
}

fn print(odds: &FightOdds, out: &mut Output) {
    let mut results: Vec<_> = odds
        .sides
        .iter()
        .zip(odds.wins)
        .map(|(side, wins)| (format!("{side} wins"), wins))
        .collect();
    results.extend((odds.draws > 0.0).then(|| ("a draw".to_owned(), odds.draws)));
    breakdown(&results, 1.0, |chance| format!("{:>9}", percent_to(4, chance)), "", out);
    out.line(PLAIN, "");
    chart::values(&odds.rounds.distribution, FEW_ROUNDS, "rounds", out);
    out.line(STRONG, format!("\n{}", chart::spread(odds.rounds.mean, odds.rounds.sd)));
    for (side, left) in odds.sides.iter().zip(&odds.health_left) {
        if let Some(left) = left {
            out.line(
                PLAIN,
                format!("health left if {side} wins: {}", chart::spread(left.mean, left.sd)),
            );
        }
    }
    let first = match odds.first {
        First::A => "side A first",
        First::B => "side B first",
        First::Alternate => "each side first in half of all fights",
    };
    let states = HumanCount(odds.states);
    let rest = if odds.unresolved > 0.0 { "less than 1e-12" } else { "nothing" };
    out.line(FAINT, format!("{states} states, with {first}; {rest} is unresolved"));
}
