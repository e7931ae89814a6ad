//! The lines that were played, the rolls that they queued, and playing them again.

use fracas_compiler::internal::scenario::ScriptedRoll;
use fracas_lab::scenario::{Misfit, Rolls};
use fracas_runtime::{Command, Refusal, Zone};

use super::refusals;
use super::session::Session;
use crate::Output;
use crate::output::{FAINT, WARY};

/// A line that reached the zone.
pub struct Move {
    pub line: String,
    /// What it queued.
    pub rolls: Vec<ScriptedRoll>,
    pub commands: Vec<Command>,
}

impl Session {
    pub fn queue(&mut self, rolls: Vec<ScriptedRoll>, line: &str, out: &mut Output) {
        let queue = Rolls::of(&mut self.zone);
        queue.queue(&rolls);
        match queue.waiting() {
            [] => out.line(FAINT, "No roll is queued, so the seed decides."),
            waiting => out.line(FAINT, format!("The next draws: {}.", Rolls::written(waiting))),
        }
        if !rolls.is_empty() {
            self.moves.push(Move { line: line.trim().to_owned(), rolls, commands: Vec::new() });
        }
    }

    /// Makes every move again in a new zone.
    pub fn replay(&mut self, seed: Option<u64>, aloud: bool, out: &mut Output) {
        self.seed = seed.unwrap_or(self.seed);
        self.zone = Zone::new(self.zone.program(), self.seed);
        self.rules_changed = false;
        self.events.clear();
        let moves = std::mem::take(&mut self.moves);
        for made in &moves {
            Rolls::of(&mut self.zone).queue(&made.rolls);
            let sent = made.commands.iter().map(|command| self.zone.send(command));
            let refusals: Vec<Refusal> = sent.filter_map(Result::err).collect();
            let events: Vec<_> = self.zone.drain_events().collect();
            let misfit = self.misfit();
            if !aloud {
                self.note(events, out);
                continue;
            }
            out.line(FAINT, format!("> {}", made.line));
            self.narrate(events, out);
            misfit.iter().for_each(|remark| out.line(WARY, remark));
            if let ([command], [why]) = (&made.commands[..], &refusals[..]) {
                out.line(WARY, refusals::in_words(why, command, &self.zone));
            }
        }
        self.moves = moves;
        self.show_everyone(out);
    }

    pub fn misfit(&mut self) -> Option<String> {
        let Misfit { roll, draw } = Rolls::of(&mut self.zone).take_misfit()?;
        Some(format!(
            "The roll `{roll}` does not fit {draw}, so the seed took over; `undo` takes the line back."
        ))
    }
}
