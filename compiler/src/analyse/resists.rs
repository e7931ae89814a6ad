//! `resist` entries that lead back to themselves, or that nothing heeds.

use std::collections::HashSet;

use fracas_ir::{Context, Instr, Query};

use super::Analysis;
use crate::codes::Code;
use crate::report::Problem;

impl Analysis<'_> {
    pub(super) fn resist_chains(&mut self) {
        for entry in self.pack.nested_resists() {
            let origin = self.notes.formulas[entry.index()].origin;
            let message = "this asks `resist()` of a type whose own `resist` asks it too";
            let help = "an entry may lean only on a type with plain entries: put what they share in a named formula";
            self.error(origin, Problem::new(Code::NotAllowedHere, origin.span, message).help(help));
        }
    }

    pub(super) fn ignored_resists(&mut self) {
        let pack = self.pack;
        let asked = pack.formulas.iter().flat_map(|formula| &formula.code).filter_map(|instr| {
            if let Instr::Query(_, Query::Resist(kind)) = instr { Some(kind.index()) } else { None }
        });
        let asked: HashSet<_> = asked.collect();
        for (index, kind) in pack.damage_types.iter().enumerate() {
            if let (Some(mitigate), Some(entry)) = (kind.mitigate, kind.resist.first())
                && let note = &self.notes.formulas[mitigate.index()]
                && !note.broken
                && !asked.contains(&index)
                && !pack[mitigate].code.contains(&Instr::Context(Context::BlowResist))
            {
                let message = "`mitigate` does not read `$blow.resist`, so `resist` does nothing";
                self.report.add(
                    Problem::new(Code::NoEffect, note.origin.span, message)
                        .related(
                            self.notes.formulas[entry.factor.index()].origin.span,
                            "never used",
                        )
                        .help("`mitigate` replaces all of mitigation: multiply by `$blow.resist`"),
                );
            }
        }
    }
}
