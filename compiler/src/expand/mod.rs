//! Placeholders: fills them in with a template's arguments or a `for_each` row.
//!
//! A definition is filled in one pass, so what an argument or a cell holds is never taken for a
//! placeholder. Each node that is made keeps the way back to what was written, through [`Views`].

mod blame;
mod cell;
mod fill;
mod joined;
mod placeholder;
mod repeat;
mod roster;
mod rows;
mod scope;
mod size;
mod strays;
mod table;
mod term;
mod text;
mod views;

use std::collections::HashMap;
use std::sync::Arc;

use fracas_ir::limits::EXPANDED_NODES;

use crate::codes::Code;
use crate::load::Reading;
use crate::model::{Section, Text};
use crate::report::{Problem, Report};
use crate::span::Span;
pub use blame::retell;
pub use fill::holds_for_each;
pub use placeholder::all_placeholders;
use placeholder::placeholders;
pub use repeat::Made;
use roster::Roster;
pub use rows::Row;
pub use scope::{Arguments, Scope};
use table::Table;
pub use views::{TemplateUse, Use, Views};

pub const FOR_EACH: &str = "for_each";

pub struct Expander<'r, 'a> {
    pub reading: &'r mut Reading<'a>,
    pub roster: Roster,
    /// The section of the definition that is being filled in.
    pub section: Section,
    /// The definition to name if the limit is passed.
    pub cause: Span,
    /// How many more nodes may be made.
    allowance: usize,
    /// The least that the definitions repeated so far will take of it.
    promised: usize,
    /// By file; none for one that is no table.
    tables: HashMap<u32, Option<Arc<Table>>>,
}

impl<'r, 'a> Expander<'r, 'a> {
    /// `homes` are those of the layers, lowest first.
    pub fn new(reading: &'r mut Reading<'a>, homes: impl Iterator<Item = usize>) -> Self {
        Self {
            reading,
            roster: Roster::new(homes),
            section: Section::ALL[0],
            cause: Span::default(),
            allowance: EXPANDED_NODES,
            promised: 0,
            tables: HashMap::new(),
        }
    }

    pub fn report(&mut self) -> &mut Report {
        self.reading.report
    }

    pub fn views(&mut self) -> &mut Views {
        &mut self.reading.files.views
    }

    pub fn is_abandoned(&self) -> bool {
        self.reading.report.abandoned
    }

    /// Of all the tables that were read.
    pub fn table_rows(&self) -> usize {
        self.tables.values().flatten().map(|table| table.rows()).sum()
    }

    /// Counts nodes that are about to be made, and says whether they may be.
    pub fn charge(&mut self, nodes: usize) -> bool {
        match self.allowance.checked_sub(nodes) {
            Some(left) => self.allowance = left,
            None => self.refuse_size(self.cause),
        }
        !self.is_abandoned()
    }

    /// The file of a script. Each copy of its path makes a copy of it.
    pub fn script(&mut self, path: &Text) -> Option<u32> {
        let file = self.reading.named_file(path, "script")?;
        let is_a_copy = self.views().is_view(path.span.file);
        let text = self.reading.files.get(file).text();
        (!is_a_copy || (!self.is_abandoned() && self.charge(size::text_size(text)))).then_some(file)
    }

    fn refuse_size(&mut self, span: Span) {
        let message = format!(
            "templates and `for_each` expand this pack past the limit of {EXPANDED_NODES} nodes"
        );
        let help =
            "repeat less, or make what the copies share a definition of its own, and name it";
        self.give_up(Problem::new(Code::OverLimit, span, message).help(help));
    }

    /// For a limit that is passed: nothing more is made.
    pub fn give_up(&mut self, problem: Problem) {
        if !self.is_abandoned() {
            self.report().add(problem);
            self.report().abandoned = true;
        }
    }
}
