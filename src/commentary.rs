//! A fight's events in the terminal.

use std::collections::HashMap;

use fracas_runtime::command::Spawn;
use fracas_runtime::{Event, Line, Name, Narrator, Program, Tone, probe};

use crate::Output;
use crate::output::{BAD, FAINT, PLAIN, STRONG, WARY};

pub struct Commentary<'a> {
    program: &'a Program,
    narrator: Narrator,
    /// Each fighter's name in the zone, and what it is called.
    pub fighters: Vec<(Name, String)>,
    /// A round is announced only once something happens in it.
    heading: Option<Line>,
    has_rounds: bool,
    last_pulse: Option<u64>,
}

impl<'a> Commentary<'a> {
    pub fn new(program: &'a Program, spawns: &[Spawn], rolls: bool) -> Self {
        let mut narrator = Narrator::new(program).with_rolls(rolls).for_author(true);
        let fighters: Vec<_> =
            spawns.iter().map(|spawn| spawn.name.clone()).zip(titles(program, spawns)).collect();
        fighters.iter().for_each(|(name, title)| narrator.set_name(name, title));
        let has_rounds = probe::pack(program).goes_by_rounds();
        Self { program, narrator, fighters, heading: None, has_rounds, last_pulse: None }
    }

    /// By the name that it has in the zone, in place of its creature's.
    pub fn call_by_name(&mut self, entity: &Name) {
        self.narrator.set_name(entity, entity.as_str());
    }

    pub fn has_spoken(&self) -> bool {
        self.last_pulse.is_some()
    }

    pub fn tell(&mut self, events: &[Event], out: &mut Output) {
        for line in self.narrator.story(events, None) {
            let style = match line.tone {
                Tone::Heading => {
                    self.heading = self.has_rounds.then_some(line);
                    continue;
                }
                Tone::Dramatic => WARY,
                Tone::Aside => FAINT,
                Tone::Fault => BAD,
                _ => PLAIN,
            };
            if let Some(heading) = self.heading.take().filter(|round| round.pulse == line.pulse) {
                out.line(STRONG, format!("\n{}", heading.text));
                self.last_pulse = None;
            }
            let is_later = self.last_pulse.replace(line.pulse) != Some(line.pulse);
            if is_later {
                out.text(FAINT, format!("{:>8}  ", self.time(line.pulse)));
            } else {
                out.text(FAINT, "          ");
            }
            out.line(style, line.text);
        }
    }

    pub fn time(&self, pulse: u64) -> String {
        format!("{}s", self.program.pulse().as_micros() as f64 * pulse as f64 / 1e6)
    }
}

/// Those that would share a title are numbered: `the orc` becomes `orc 1` and `orc 2`.
fn titles(program: &Program, spawns: &[Spawn]) -> Vec<String> {
    let title = |spawn: &Spawn| match program.definition("creature_defs", &spawn.creature) {
        Some(def) if def.display_name != def.name => def.display_name.to_owned(),
        _ => spawn.creature.replace('_', " "),
    };
    let titles: Vec<String> = spawns.iter().map(title).collect();
    let mut namesakes: HashMap<&str, Vec<usize>> = HashMap::new();
    titles
        .iter()
        .enumerate()
        .for_each(|(seat, title)| namesakes.entry(title).or_default().push(seat));
    let numbered = |(seat, title): (usize, &String)| match namesakes[title.as_str()].as_slice() {
        [_] => title.clone(),
        seats => {
            let bare = ["the ", "a ", "an "].iter().find_map(|article| title.strip_prefix(article));
            format!("{} {}", bare.unwrap_or(title), seats.partition_point(|&other| other <= seat))
        }
    };
    titles.iter().enumerate().map(numbered).collect()
}
