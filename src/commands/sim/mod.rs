mod text;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use fracas_lab::matchup::{First, Matchup};
use fracas_lab::report::Report;
use fracas_lab::sim::{Baseline, SimError, Summary, Sweep, simulate};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::load::PackArg;
use crate::matchup::MatchupArgs;
use crate::output::{BAD, FAINT, GOOD, WARY};
use crate::{Failure, Outcome, Output, files};

/// Play many fights, and see who wins and why
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    #[command(flatten)]
    matchup: MatchupArgs,
    /// How many fights
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    fights: u64,
    /// The same seed gives the same fights; `fight --seed N --index I` shows one of them
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// It changes only the speed [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
    /// Also play the fights at each value of an attribute
    #[arg(long, value_name = "CREATURE.ATTRIBUTE=LO..HI[:STEP]")]
    sweep: Option<Sweep>,
    /// The output of an earlier --json run; exit with 1 if a win rate has moved by more than chance
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write a report with charts, as one file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let opened = args.pack.open()?;
    args.html.iter().try_for_each(|path| opened.admit_output(path))?;
    if args.html.as_ref().is_some_and(|html| files::is_among(html, args.baseline.as_slice())) {
        return Err(Failure::usage("the report would replace the baseline; write somewhere else"));
    }
    let mut matchup = args.matchup.build(&opened.program()?, out)?;
    args.sweep.iter().try_for_each(|sweep| sweep.check(&matchup))?;
    let baseline =
        args.baseline.as_deref().map(|path| read_baseline(path, &matchup)).transpose()?;
    // Otherwise the first move alone would look like a change in the rules.
    if let (None, Some(Baseline { first: first @ (First::A | First::B), .. })) =
        (args.matchup.first, &baseline)
    {
        matchup.set_first(*first);
        out.note(
            FAINT,
            "note:",
            format!("playing with `--first {}`, as the baseline did", first.name()),
        );
    }

    let mut report = play(&args, &matchup)?;
    report.baseline = baseline.map(|baseline| baseline.compare(&report.summary));
    out.json(&report);
    text::print(&report, out);
    warn_of_faults(&report, out);
    if let Some(path) = &args.html {
        files::replace(path, report.to_html().map_err(Failure::content)?)?;
        out.note(GOOD, "Wrote", path.to_string_lossy());
    }
    if report.baseline.iter().flatten().any(|side| side.moved) {
        out.note(BAD, "error:", "a win rate has moved from the baseline by more than chance");
        return Err(Failure::Reported);
    }
    Ok(())
}

fn play(args: &Args, matchup: &Matchup) -> Result<Report, SimError> {
    let threads = args.threads.and_then(|threads| NonZero::new(threads.into()));
    let threads = threads.or_else(|| std::thread::available_parallelism().ok());
    let runs = 1 + args.sweep.as_ref().map_or(0, Sweep::points);
    // It draws only on a terminal.
    let style = ProgressStyle::with_template(
        "{wide_bar:.cyan} {human_pos} of {human_len} fights, {eta} left",
    );
    let progress = ProgressBar::new(args.fights * runs)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    let play = |matchup: &Matchup| {
        let threads = threads.unwrap_or(NonZero::<usize>::MIN);
        simulate(matchup, args.seed, 0..args.fights, threads, |fights| progress.inc(fights))
    };
    let mut report = Report::new(matchup, Summary::new(matchup, args.seed, &play(matchup)?));
    report.sweep =
        args.sweep.as_ref().map(|sweep| sweep.run(matchup, args.seed, play)).transpose()?;
    Ok(report)
}

fn read_baseline(path: &Path, matchup: &Matchup) -> Outcome<Baseline> {
    let bytes = files::read(path)?;
    let json = match bytes.strip_prefix(b"\xff\xfe") {
        // Windows PowerShell's `>` writes UTF-16.
        Some(wide) => {
            let units = wide.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
        None => String::from_utf8(bytes).map_err(|error| Failure::file(path, error))?,
    };
    Baseline::read(&json, matchup).map_err(|error| Failure::file(path, error))
}

fn warn_of_faults(report: &Report, out: &mut Output) {
    let mut told = std::collections::HashSet::new();
    let pinned = match report.summary.first {
        First::Alternate => String::new(),
        first => format!(" --first {}", first.name()),
    };
    let mut warn = |summary: &Summary, setting: String| {
        for (fault, faults) in
            summary.faults.iter().filter(|(fault, _)| told.insert((*fault).clone()))
        {
            let first = format!(
                "fight{setting}{pinned} --seed {} --index {}",
                summary.seed, faults.first_fight
            );
            out.note(
                WARY,
                "fault:",
                format!("{fault} (count {}; `{first}` shows one)", faults.count),
            );
        }
    };
    warn(&report.summary, String::new());
    if let Some(curve) = &report.sweep {
        for point in &curve.points {
            warn(
                &point.summary,
                format!(" --set {}.{}={}", curve.creature, curve.attribute, point.value),
            );
        }
    }
}

impl From<SimError> for Failure {
    fn from(error: SimError) -> Self {
        match error {
            SimError::Matchup(error) => error.into(),
            SimError::Threads(_) => Self::content(error),
        }
    }
}
