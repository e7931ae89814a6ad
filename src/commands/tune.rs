use fracas_lab::matchup::Subject;
use fracas_lab::trials::Measure;
use fracas_lab::tune::{Between, Target, Tuning, tune};

use crate::bars::{bar, columns};
use crate::load::PackArg;
use crate::matchup::MatchupArgs;
use crate::output::{BAD, FAINT, PLAIN, STRONG, WARY};
use crate::trials::{TrialArgs, warn_of_faults};
use crate::{Failure, Outcome, Output};

/// Find the value of a number that gives the win rate, length or damage that you want
#[derive(clap::Args)]
#[command(mut_arg("fights", |n| n.help("The most fights at one value").default_value("40000")))]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    /// The number to tune: ogre.max_hp, one fighter's goblin_2.ac, the pool knight.hp, or a constant
    #[arg(long, value_name = "NAME")]
    vary: Subject,
    #[command(flatten)]
    aim: Aim,
    /// Where to look [default: outwards from the present value]
    #[arg(long, value_name = "LO..HI[:STEP]", allow_hyphen_values = true)]
    between: Option<Between>,
    #[command(flatten)]
    matchup: MatchupArgs,
    #[command(flatten)]
    trials: TrialArgs,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Aim {
    /// How often side A should win, such as 60%
    #[arg(long, value_name = "RATE", value_parser = |text: &str| Target::read(Measure::WinRate, text))]
    win: Option<Target>,
    /// How many rounds a fight should last, on average
    #[arg(long, value_name = "N", value_parser = |text: &str| Target::read(Measure::Rounds, text))]
    rounds: Option<Target>,
    /// How much damage side A should deal a second; usually with --for
    #[arg(long, alias = "damage", value_name = "N")]
    #[arg(value_parser = |text: &str| Target::read(Measure::DamagePerSecond, text))]
    dps: Option<Target>,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let opened = args.pack.open()?;
    args.trials.html.iter().try_for_each(|path| opened.admit_output(path))?;
    let matchup = args.matchup.build(&opened, out)?;
    let target = args.aim.win.or(args.aim.rounds).or(args.aim.dps).expect("one is required");
    let tuning = args
        .trials
        .run(|trials| tune(&matchup, &args.vary, target, args.between.as_ref(), trials))?;
    out.json(&tuning);
    print(&tuning, out);
    warn_of_faults(&tuning.conditions, out);
    tuning.caveats().iter().for_each(|caveat| out.note(WARY, "note:", caveat));
    args.trials.write_page(|| tuning.to_html(), out)?;
    let Some(shortfall) = tuning.shortfall() else { return Ok(()) };
    out.note(BAD, "error:", shortfall);
    Err(Failure::Reported)
}

fn print(tuning: &Tuning, out: &mut Output) {
    let Tuning { vary, answer, was, sides: [a, b], .. } = tuning;
    let (measure, points) = (tuning.conditions.measure, tuning.telling_points());
    let means = points.iter().map(|point| point.reading.of(measure).mean);
    let full = means.fold(if measure == Measure::WinRate { 1.0 } else { f64::EPSILON }, f64::max);
    let heading = [&vary.to_string(), measure.name(), "95% interval", "fights"].map(str::to_owned);
    let lines = columns(0, [heading].into_iter().chain(points.iter().map(|it| tuning.row(it))));
    out.line(FAINT, &lines[0]);
    for (line, point) in lines[1..].iter().zip(points) {
        out.text(if point.value == answer.value { STRONG } else { PLAIN }, line);
        bar(point.reading.of(measure).mean / full, out);
    }
    if tuning.reached {
        out.text(STRONG, format!("\n{}", tuning.outcome()));
        out.line(PLAIN, format!(" for {a} against {b}"));
        let bracket =
            |[low, high]: [f64; 2]| format!(" The target is met between {low} and {high}.");
        out.line(
            PLAIN,
            format!("It was {was}.{}", tuning.bracket.map(bracket).unwrap_or_default()),
        );
    }
}
