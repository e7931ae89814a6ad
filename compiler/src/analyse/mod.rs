//! What can only be known of the whole program: cycles, scopes, harm, and things that look wrong.

mod attributes;
mod bands;
mod bounds;
mod classify;
pub mod graph;
mod harm;
mod heeding;
mod matching;
mod modules;
mod nesting;
mod reach;
mod resists;
mod scopes;
mod too_small;
mod unused;
mod warnings;
mod words;

use fracas_ir::Pack;

use crate::load::{Loaded, Merged};
use crate::lower::{Notes, Origin, Owner};
use crate::model::Model;
use crate::report::{Problem, Report};
use crate::span::Files;
pub use classify::classify;
pub use warnings::RULE_ATTRIBUTES;
pub use words::MARKS;

/// A lowered program with where it came from. Its ops may name definitions that are not there,
/// but never an ability or a check.
pub struct Analysis<'a> {
    model: &'a Model,
    merged: &'a Merged,
    files: &'a Files,
    pack: &'a Pack,
    notes: &'a Notes,
    report: &'a mut Report,
    spoiled: Vec<Owner>,
}

/// Reports errors and warnings, and gives what the errors are in.
pub fn check(loaded: &Loaded, pack: &Pack, notes: &Notes, report: &mut Report) -> Vec<Owner> {
    let mut analysis = Analysis::new(loaded, pack, notes, report);
    analysis.attribute_chains();
    let callees_first = analysis.nesting();
    analysis.module_chains();
    analysis.resist_chains();
    analysis.scopes(&callees_first);
    analysis.heeding(&callees_first);
    analysis.bands();
    analysis.warnings();
    analysis.too_small();
    analysis.unused();
    analysis.spoiled
}

/// Only what would keep the program from loading.
pub fn check_structure(
    loaded: &Loaded,
    pack: &Pack,
    notes: &Notes,
    report: &mut Report,
) -> Vec<Owner> {
    let mut analysis = Analysis::new(loaded, pack, notes, report);
    analysis.attribute_chains();
    analysis.nesting();
    analysis.module_chains();
    analysis.spoiled
}

impl<'a> Analysis<'a> {
    fn new(loaded: &'a Loaded, pack: &'a Pack, notes: &'a Notes, report: &'a mut Report) -> Self {
        let Loaded { model, merged, files, .. } = loaded;
        Self { model, merged, files, pack, notes, report, spoiled: Vec::new() }
    }

    fn error(&mut self, origin: Origin, problem: Problem) {
        self.spoiled.extend(origin.owner);
        self.report.add(problem);
    }
}
