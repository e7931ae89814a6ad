//! `for_each`, on a definition and on an entry of a list.

use fracas_ir::limits::DEFINITIONS_IN_A_SECTION;

use super::placeholder::placeholders;
use super::size::least_size;
use super::{Expander, FOR_EACH, Row, Scope, Use};
use crate::codes::Code;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{Entry, Kind, Node};

/// One definition that a `for_each` makes. The rest of it is filled in when it is merged.
pub struct Made {
    pub name: Node,
    pub row: Row,
    /// The row's view of the definition.
    pub file: u32,
}

/// What a definition counts for besides its keys, since it takes more room than a node.
const NODES_IN_A_DEFINITION: usize = 4;

impl Expander<'_, '_> {
    pub(super) fn repeat_entry(
        &mut self,
        map: &Node,
        scope: &Scope,
        depth: usize,
        into: &mut Vec<Node>,
    ) {
        let Some(written) = map.entry(FOR_EACH).filter(|entry| !entry.value.is_null()) else {
            return into.push(self.fill_map(map, &[FOR_EACH], scope, depth));
        };
        let repeats = self.rows(&written.value, &[map], scope, depth);
        if repeats.is_flawed {
            self.report().skipped.push(map.span);
            into.push(Node::new(scope.span(map.span), Kind::Bad));
        }
        if repeats.count > 0 && repeats.count.saturating_mul(least_size(map)) > self.allowance {
            self.refuse_size(scope.span(written.key.span));
        }
        for index in 0..repeats.count {
            if self.is_abandoned() {
                return;
            }
            let row = Row { rows: repeats.rows.clone(), index };
            let file = self.views().copy(scope.file, Use::Row(row.clone()));
            into.push(self.fill_map(map, &[FOR_EACH], &scope.with_row(&row, file), depth));
        }
    }

    /// `written` is the definition's `for_each`.
    pub fn repeat_definition(&mut self, definition: &Entry, written: &Entry) -> Vec<Made> {
        let Entry { key, value: body } = definition;
        self.cause = key.span;
        let scope = Scope::of(key.span.file);
        let repeats = self.rows(&written.value, &[key, body], &scope, 0);
        let row = |index| Row { rows: repeats.rows.clone(), index };
        let first = (repeats.count > 0).then(|| row(0));
        let is_named = self.check_pattern(key, first.as_ref(), written.key.span);
        if repeats.is_flawed || !is_named {
            self.leave_unmade(definition);
        }
        let count = if is_named { repeats.count } else { 0 };
        // A template's body is counted at each use.
        let size = if body.get("params").is_some() { 0 } else { least_size(body) };
        self.promised = self.promised.saturating_add(count.saturating_mul(size));
        let own = count.saturating_mul(NODES_IN_A_DEFINITION);
        if own.saturating_add(self.promised) > self.allowance || count > DEFINITIONS_IN_A_SECTION {
            self.refuse_size(written.key.span);
        }
        let mut made = Vec::new();
        for index in 0..count {
            if !self.charge(NODES_IN_A_DEFINITION) {
                return Vec::new();
            }
            let row = row(index);
            let file = self.views().copy(scope.file, Use::Row(row.clone()));
            match self.fill_key(key, &scope.with_row(&row, file), 0) {
                Ok(name) if name.text().is_some() => made.push(Made { name, row, file }),
                Ok(_) => {}
                Err(blank) => {
                    let message =
                        format!("this row has no {} to be named by", quote(definition.name()));
                    let at = self.views().place(blank, key.span);
                    let problem = Problem::new(Code::BadPlaceholder, at, message);
                    self.report().add(problem.help("give it one, or take the row out"));
                }
            }
        }
        made
    }

    /// What it would have made is then not missed.
    pub(super) fn leave_unmade(&mut self, definition: &Entry) {
        self.roster.spoil(self.section);
        self.report().skipped.push(definition.span());
        self.report().unmade.push(definition.name().to_owned());
    }

    /// One value of a repeated definition, ahead of the rest. One with a placeholder that the row
    /// does not bind is left for a template's arguments.
    pub fn peek(&mut self, written: &Node, made: &Made) -> Option<Node> {
        let text = written.text().unwrap_or_default();
        if placeholders(text).any(|(_, name)| !made.row.binds(name)) || !text.contains('<') {
            return Some(written.clone());
        }
        self.fill(written, &Scope::of(made.file).with_row(&made.row, made.file), 1).ok()
    }

    /// Whether a repeated definition's name differs from row to row.
    fn check_pattern(&mut self, key: &Node, row: Option<&Row>, for_each: Span) -> bool {
        let pattern = key.text().unwrap_or_default();
        if placeholders(pattern).any(|(_, name)| row.is_none_or(|row| row.binds(name))) {
            return true;
        }
        let (outer, names) = (Scope::of(key.span.file), row.map(Row::names).unwrap_or_default());
        if let Some(row) = row {
            self.note_strays(key.span, pattern, &outer.with_row(row, outer.file));
        }
        let example = format!("{pattern}_<{}>", names.first().unwrap_or(&"name"));
        let message = format!("{} is repeated, but its name holds no placeholder", quote(pattern));
        self.report().add(
            Problem::new(Code::BadRepeat, key.span, message)
                .related(for_each, "repeated by this")
                .help(format!("each copy needs a name of its own, as in {}", quote(&example))),
        );
        false
    }
}
