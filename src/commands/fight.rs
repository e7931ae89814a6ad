use std::path::PathBuf;

use fracas_lab::matchup::{Ending, Matchup, fight_seed};
use fracas_runtime::probe::Probe;
use fracas_runtime::{Event, Zone};
use serde::Serialize;

use crate::commentary::Commentary;
use crate::load::PackArg;
use crate::matchup::MatchupArgs;
use crate::output::{GOOD, PLAIN, WARY, counted};
use crate::{Outcome, Output, files};

/// Narrate one fight
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArg,
    #[command(flatten)]
    matchup: MatchupArgs,
    /// The same seed gives the same fight
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Show this fight of a `sim` with the same seed
    #[arg(long, value_name = "I", default_value_t = 0)]
    index: u64,
    /// Also tell every roll, pool change and cooldown
    #[arg(long)]
    rolls: bool,
    /// Write a replay of the fight
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    events: Vec<Event>,
    winner: Option<usize>,
    rounds: u32,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let opened = args.pack.open()?;
    args.record.iter().try_for_each(|path| opened.admit_output(path))?;
    let program = opened.program()?;
    let matchup = args.matchup.build(&program, out)?;
    let mut commentary = Commentary::new(&program, matchup.spawns(), args.rolls);
    let mut events = Vec::new();
    let new_zone = if args.record.is_some() { Zone::new_recording } else { Zone::new };
    let mut zone = new_zone(&program, fight_seed(args.seed, args.index));
    let ending = matchup.fight(args.index, &mut zone, |zone, _| {
        events.extend(zone.drain_events());
        if !out.wants_json() {
            commentary.tell(&events, out);
            events.clear();
        }
    })?;
    conclude(&commentary, &matchup, ending, &zone, out);
    if let Some((path, replay)) = args.record.zip(zone.save_replay()) {
        files::replace(&path, replay)?;
    }
    out.json(&Report { events, winner: ending.winner, rounds: ending.rounds });
    Ok(())
}

fn conclude(
    commentary: &Commentary,
    matchup: &Matchup,
    ending: Ending,
    zone: &Zone,
    out: &mut Output,
) {
    let length = format!(
        "{} ({})",
        counted(ending.rounds as usize, "round"),
        commentary.time(ending.pulses)
    );
    match ending.winner {
        Some(side) => {
            let (letter, name) = (["A", "B"][side], &matchup.sides()[side].name);
            out.line(GOOD, format!("\nSide {letter} ({name}) wins after {length}."));
        }
        None => out.line(WARY, format!("\nIt is a draw after {length}.")),
    }
    for (name, title) in &commentary.fighters {
        if let Some(fighter) = zone.entity(name).filter(|fighter| !fighter.is_dead()) {
            let (health, most) = zone.health(fighter.handle());
            out.line(PLAIN, format!("  {title}: {health}/{most}"));
        }
    }
}
