//! One scenario's zone and cast, stepped through.

use fracas_compiler::Location;
use fracas_compiler::internal::scenario::{Scenario, Step, StepKind};
use fracas_ir::OpId;
use fracas_runtime::probe::Probe;
use fracas_runtime::{Command, Event, EventMask, Handle, Narrator, Program, Refusal, Zone};
use serde::Deserialize;
use serde_json::Value;

use super::events::Recent;
use super::rolls::{Misfit, Rolls};
use super::{Verdict, expect, fail, with_help};

/// A long fight is shown by its end.
const MOST_LINES: usize = 60;

pub(super) struct Stage<'a> {
    scenario: &'a Scenario,
    program: &'a Program,
    zone: Zone,
    /// Beside [`Scenario::cast`]; `None` until spawned.
    cast: Vec<Option<Handle>>,
    recent: Recent,
    history: Vec<(&'a Step, Vec<Event>)>,
}

impl<'a> Stage<'a> {
    pub fn new(scenario: &'a Scenario, program: &'a Program) -> Self {
        let zone = Zone::new(program, scenario.seed);
        let cast = vec![None; scenario.cast.len()];
        Self { scenario, program, zone, cast, recent: Recent::default(), history: Vec::new() }
    }

    pub fn play(&mut self, between_steps: &mut impl FnMut(&mut Zone)) -> Verdict {
        for (index, step) in self.scenario.steps.iter().enumerate() {
            let rolls = self.zone.swap_oracle(None);
            between_steps(&mut self.zone);
            self.zone.swap_oracle(rolls);
            self.zone.subscribe(EventMask::ALL);

            let acts = matches!(step.kind, StepKind::Command { .. } | StepKind::Run { .. });
            // The cast spawns as one command.
            if acts && index >= self.scenario.cast_steps {
                self.recent.close()?;
            }
            let verdict = self.step(step);
            let events: Vec<_> = self.zone.drain_events().collect();
            // What an `expect` raises is no part of the game.
            if acts {
                self.recent.add(&events, &step.location);
                self.history.push((step, events));
            }
            // A roll that did not fit is the cause of whatever else went wrong.
            self.rolls_fitted(&step.location).and(verdict)?;
        }
        self.recent.close()?;
        self.rolls_are_used()
    }

    pub fn into_events(self) -> Vec<Event> {
        self.history.into_iter().flat_map(|(_, events)| events).collect()
    }

    pub fn fight_so_far(&self) -> Vec<String> {
        let mut narrator = Narrator::new(self.program).with_rolls(true);
        self.scenario.cast.iter().for_each(|name| narrator.set_name(name, name));
        let mut lines = Vec::new();
        for (index, (step, events)) in self.history.iter().enumerate() {
            if index >= self.scenario.cast_steps {
                let written = step.location.text().lines().next().unwrap_or_default();
                lines.push(format!("> {written}"));
            }
            lines
                .extend(narrator.story(events, None).iter().map(|line| format!("  {}", line.text)));
        }
        if let Some(earlier @ 2..) = lines.len().checked_sub(MOST_LINES) {
            lines.splice(..earlier, [format!("({earlier} earlier lines)")]);
        }
        lines
    }

    fn step(&mut self, step: &Step) -> Verdict {
        let at = &step.location;
        match &step.kind {
            StepKind::Rolls(rolls) => {
                Rolls::of(&mut self.zone).queue(rolls);
                Ok(())
            }
            StepKind::Command { command, refused } => self.command(command, refused.as_deref(), at),
            StepKind::Run { actor, target, ops, fails } => {
                self.run(*actor, *target, ops, *fails, at)
            }
            StepKind::Expect(expectations) => expectations.iter().try_for_each(|expectation| {
                let evaluate = |formula| self.zone.evaluate(formula, &self.cast);
                expect::holds(expectation, &self.scenario.pack, evaluate)
            }),
            StepKind::Events(patterns) => self.recent.require(patterns),
            StepKind::NoEvents(patterns) => self.recent.forbid(patterns),
        }
    }

    fn command(&mut self, command: &Value, refused: Option<&str>, at: &Location) -> Verdict {
        let command = Command::deserialize(command)
            .map_err(|error| fail(at, "this is not a command", error.to_string()))?;
        let outcome = self.zone.send(&command);
        if let (Command::Spawn(spawn), Ok(())) = (&command, &outcome) {
            self.join_cast(&spawn.name);
        }
        match (outcome, refused) {
            (Ok(()), None) => Ok(()),
            (Err(refusal), Some(wanted)) if refusal.reason() == wanted => Ok(()),
            (Ok(()), Some(wanted)) => {
                Err(fail(at, format!("expected a refusal as `{wanted}`"), "it was carried out"))
            }
            (Err(refusal), Some(wanted)) => {
                let label = format!("it was refused as `{}`: {refusal}", refusal.reason());
                Err(fail(at, format!("expected a refusal as `{wanted}`"), label))
            }
            (Err(refusal), None) => {
                let help = format!("if that is meant, add `refused: {}`", refusal.reason());
                Err(with_help(refused_at(at, &refusal), help))
            }
        }
    }

    fn join_cast(&mut self, name: &str) {
        let seat = self.scenario.cast.iter().position(|member| member == name);
        if let Some((seat, handle)) = seat.zip(self.zone.entity(name).map(|entity| entity.handle()))
        {
            self.zone.keep(handle);
            self.cast[seat] = Some(handle);
        }
    }

    fn run(
        &mut self,
        actor: usize,
        target: Option<usize>,
        ops: &[OpId],
        fails: bool,
        at: &Location,
    ) -> Verdict {
        let member = |seat: usize| {
            let name = &self.scenario.cast[seat];
            self.cast[seat]
                .ok_or_else(|| fail(at, format!("`{name}` has not spawned"), "needed here"))
        };
        let (actor, target) = (member(actor)?, target.map(member).transpose()?);
        match (self.zone.run_ops(actor, target, ops, &self.cast), fails) {
            (Ok(true), false) | (Ok(false) | Err(_), true) => Ok(()),
            (Ok(true), true) => Err(fail(at, "expected the ops to fail", "they succeeded")),
            (Ok(false), false) => {
                let failed = fail(at, "expected the ops to succeed", "they failed");
                Err(with_help(failed, "if that is meant, add `fails: true`"))
            }
            (Err(refusal), false) => Err(refused_at(at, &refusal)),
        }
    }

    fn rolls_fitted(&mut self, step: &Location) -> Verdict {
        let Some(Misfit { roll, draw }) = Rolls::of(&mut self.zone).take_misfit() else {
            return Ok(());
        };
        let message = format!("the queued roll `{roll}` does not fit its draw");
        let mut misfit = fail(step, message, format!("this drew {draw}"));
        let queued = self.step_of_next_roll().map(|at| fail(at, "", format!("`{roll}` was next")));
        misfit.related.extend(queued.map(|queued| queued.label));
        Err(misfit)
    }

    fn rolls_are_used(&mut self) -> Verdict {
        let Some(queued) = self.step_of_next_roll() else { return Ok(()) };
        let left = Rolls::written(Rolls::of(&mut self.zone).waiting());
        let unused = fail(queued, "queued rolls were never used", format!("left over: {left}"));
        Err(with_help(unused, "a die with one face, or a chance of 0 or 1, draws nothing"))
    }

    fn step_of_next_roll(&mut self) -> Option<&'a Location> {
        let mut steps = self.scenario.steps.iter().flat_map(|step| {
            let rolls = if let StepKind::Rolls(rolls) = &step.kind { rolls.len() } else { 0 };
            std::iter::repeat_n(&step.location, rolls)
        });
        steps.nth(Rolls::of(&mut self.zone).used().len())
    }
}

fn refused_at(step: &Location, refusal: &Refusal) -> Box<fracas_compiler::Diagnostic> {
    fail(step, format!("the step was refused as `{}`", refusal.reason()), refusal.to_string())
}
