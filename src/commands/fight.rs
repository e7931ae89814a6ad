use fracas_lab::matchup::{Ending, Matchup, fight_seed};
use fracas_runtime::probe::Probe;
use fracas_runtime::{Command, Event, Line, Name, Narrator, Program, Tone, Zone};
use serde::Serialize;

use crate::load::{self, PackArg};
use crate::matchup::MatchupArgs;
use crate::output::{BAD, FAINT, GOOD, PLAIN, STRONG, WARY, counted};
use crate::{Outcome, Output};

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
}

#[derive(Serialize)]
struct Report {
    events: Vec<Event>,
    winner: Option<usize>,
    rounds: u32,
}

pub fn run(args: Args, out: &mut Output) -> Outcome {
    let program = load::program(&args.pack.pack)?;
    let matchup = args.matchup.build(&program, out)?;
    let mut commentary = Commentary::new(&matchup, args.rolls);
    let mut events = Vec::new();
    let mut zone = Zone::new(&program, fight_seed(args.seed, args.index));
    let ending = matchup.fight(&mut zone, |zone, command| {
        events.extend(zone.drain_events());
        if !out.wants_json() {
            commentary.follow(&command, &events, out);
            events.clear();
        }
    })?;
    commentary.conclude(&matchup, ending, &zone, out);
    out.json(&Report { events, winner: ending.winner, rounds: ending.rounds });
    Ok(())
}

struct Commentary<'a> {
    program: &'a Program,
    narrator: Narrator,
    /// What the fighters that have yet to spawn are called.
    unspawned: std::vec::IntoIter<String>,
    /// Each fighter's name in the zone, and what it is called.
    fighters: Vec<(Name, String)>,
    /// A round is announced only once something happens in it.
    heading: Option<Line>,
    last_pulse: Option<u64>,
}

impl<'a> Commentary<'a> {
    fn new(matchup: &'a Matchup, rolls: bool) -> Self {
        let program = matchup.program();
        let narrator = Narrator::new(program).with_rolls(rolls);
        let unspawned = names(matchup).into_iter();
        Self { program, narrator, unspawned, fighters: Vec::new(), heading: None, last_pulse: None }
    }

    fn follow(&mut self, command: &Command, events: &[Event], out: &mut Output) {
        if let Command::Spawn(spawn) = command
            && let Some(called) = self.unspawned.next()
        {
            self.narrator.call(&spawn.name, &called);
            self.fighters.push((spawn.name.clone(), called));
        }
        for line in self.narrator.story(events, None) {
            let style = match line.tone {
                Tone::Heading => {
                    self.heading = Some(line);
                    continue;
                }
                Tone::Dramatic => WARY,
                Tone::Aside => FAINT,
                Tone::Fault => BAD,
                _ => PLAIN,
            };
            if let Some(heading) = self.heading.take().filter(|round| round.pulse == line.pulse) {
                out.line(STRONG, format!("\n{}", heading.text));
            }
            let is_later = self.last_pulse.replace(line.pulse) != Some(line.pulse);
            let time = if is_later { self.time(line.pulse) } else { String::new() };
            out.text(FAINT, format!("{time:>8}  "));
            out.line(style, line.text);
        }
    }

    fn conclude(&self, matchup: &Matchup, ending: Ending, zone: &Zone, out: &mut Output) {
        let length =
            format!("{} ({})", counted(ending.rounds as usize, "round"), self.time(ending.pulses));
        match ending.winner {
            Some(side) => {
                let (letter, name) = (["A", "B"][side], &matchup.sides()[side].name);
                out.line(GOOD, format!("\nSide {letter} ({name}) wins after {length}."));
            }
            None => out.line(WARY, format!("\nIt is a draw after {length}.")),
        }
        for (name, called) in &self.fighters {
            if let Some(fighter) = zone.entity(name).filter(|fighter| !fighter.is_dead()) {
                let (health, most) = zone.health(fighter.handle());
                out.line(PLAIN, format!("  {called}: {health}/{most}"));
            }
        }
    }

    fn time(&self, pulse: u64) -> String {
        format!("{}s", self.program.pulse().as_micros() as f64 * pulse as f64 / 1e6)
    }
}

/// By seat. Those that would share a name are numbered: `the orc` becomes `orc 1` and `orc 2`.
fn names(matchup: &Matchup) -> Vec<String> {
    let name = |creature: &String| match matchup.program().definition("creature_defs", creature) {
        Some(def) if def.display_name != def.name => def.display_name.to_owned(),
        _ => creature.replace('_', " "),
    };
    let names: Vec<_> = matchup.sides().iter().flat_map(|side| &side.creatures).map(name).collect();
    let numbered = |(seat, name): (usize, &String)| {
        let namesakes = |among: &[String]| among.iter().filter(|other| *other == name).count();
        if namesakes(&names) == 1 {
            return name.clone();
        }
        let bare = ["the ", "a ", "an "].iter().find_map(|article| name.strip_prefix(article));
        format!("{} {}", bare.unwrap_or(name), namesakes(&names[..=seat]))
    };
    names.iter().enumerate().map(numbered).collect()
}
