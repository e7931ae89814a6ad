//! A creature's tactics.

use fracas_ir as ir;

use super::Lowerer;
use crate::codes::Code;
use crate::model::{self, Section};

impl Lowerer<'_> {
    /// `faults` are the creature's.
    pub(super) fn tactics(&mut self, tactics: &[model::Tactic], faults: u32) -> Vec<ir::Tactic> {
        let lowered: Vec<_> = tactics.iter().map(|tactic| self.tactic(tactic)).collect();
        if faults == 0 {
            tactics.iter().for_each(|tactic| self.check_tactic_keys(tactic));
            self.lone_weights(&lowered);
        }
        lowered
    }

    fn tactic(&mut self, tactic: &model::Tactic) -> ir::Tactic {
        ir::Tactic {
            ability: self.id(Section::Ability, &tactic.ability),
            when: self.steady(&tactic.when, "when"),
            target: tactic.target.map(Into::into).unwrap_or_default(),
            free: tactic.free,
            weight: self.steady(&tactic.weight, "weight"),
            max_in_a_row: tactic.max_in_a_row.as_ref().map(|most| most.value),
            repeat: tactic.repeat.as_ref().is_some_and(|says| says.value),
        }
    }

    fn check_tactic_keys(&mut self, tactic: &model::Tactic) {
        if let Some(repeat) = tactic.repeat.as_ref().filter(|says| says.value && !tactic.free) {
            let message = "only a `free` tactic can `repeat`: any other takes the turn";
            let help = "add `free: true`, and give the ability a cost that ends the repeats";
            self.complain(Code::ConflictingKeys, repeat.span, message, help);
        }
        if let Some(most) = tactic.max_in_a_row.as_ref().filter(|most| most.value == 0) {
            let message = "with `max_in_a_row: 0` the tactic could never be used";
            self.complain(Code::BadValue, most.span, message, "write 1 or more, or leave it out");
        }
    }

    /// A weight is easily taken for a probability.
    fn lone_weights(&mut self, tactics: &[ir::Tactic]) {
        for choice in tactics.chunk_by(|a, b| a.weight.is_some() && b.weight.is_some()) {
            if let [ir::Tactic { weight: Some(weight), .. }] = *choice
                && self.pack[weight].as_constant().is_some_and(|weight| weight > 0.0)
            {
                let span = self.notes.formulas[weight.index()].origin.span;
                let message =
                    "no neighbour has a `weight`, so this tactic is taken whenever it can be";
                let help =
                    "put the tactics to choose among next to each other, each with a `weight`";
                self.complain(Code::NoEffect, span, message, help);
            }
        }
    }
}
