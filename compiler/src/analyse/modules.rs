//! Modules that require themselves, or too long a chain of others.

use fracas_ir::limits::MODULE_NESTING;

use super::Analysis;
use super::graph::search;
use crate::codes::Code;
use crate::lower::Origin;
use crate::model::Section;
use crate::report::Problem;
use crate::wording::cycle;

impl Analysis<'_> {
    pub(super) fn module_chains(&mut self) {
        let modules = &self.pack.modules;
        // For each module, those that it requires, and where.
        let mut requires: Vec<Vec<(usize, Origin)>> = vec![Vec::new(); modules.len()];
        for reference in self.notes.references.iter().filter(|it| it.to.section == Section::Module)
        {
            if let Some(owner) =
                reference.origin.owner.filter(|it| it.def.section == Section::Module)
            {
                requires[owner.def.index as usize]
                    .push((reference.to.index as usize, reference.origin));
            }
        }
        let found =
            search(0..modules.len(), |from| requires[from].iter().map(|edge| edge.0).collect());
        for members in &found.cycles {
            let next = members[1 % members.len()];
            if let Some(&(_, origin)) = requires[members[0]].iter().find(|edge| edge.0 == next) {
                let names = cycle(members.iter().map(|&member| modules[member].name.as_str()));
                let message = format!("modules require each other, in the cycle {names}");
                let help = "move what they share to a module of its own";
                self.error(origin, Problem::new(Code::Cycle, origin.span, message).help(help));
            }
        }
        let is_full = |edge: &&(usize, Origin)| found.heights[&edge.0] + 1 == MODULE_NESTING;
        for &(_, origin) in requires.iter().flatten().filter(is_full) {
            let message = format!("modules inside modules pass the limit of {MODULE_NESTING}");
            let help = "join some of them, or have the script require each";
            self.error(origin, Problem::new(Code::OverLimit, origin.span, message).help(help));
        }
    }
}
