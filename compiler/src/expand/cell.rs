//! What a cell of a table stands for. It is read only when a placeholder asks for it.

use std::sync::Arc;

use super::joined::{Joined, Piece};
use super::scope::Value;
use super::table::{Table, ambiguous_number, failed_cell, misread_as_a_formula};
use super::{Expander, Scope};
use crate::codes::Code;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{self, BYTES_IN_A_NODE, Kind, Node};

impl Expander<'_, '_> {
    pub(super) fn cell(&mut self, table: &Table, row: usize, column: usize, depth: usize) -> Value {
        let (written, is_quoted) = table.cell(row, column);
        let bad = Value::Given(Node::new(written, Kind::Bad));
        let heading = table.heading(column);
        if let Some(twin) = heading.twin {
            let message = format!("two columns are called {}", quote(&heading.name));
            let problem = Problem::new(Code::BadTable, twin, message);
            self.report()
                .add(problem.related(heading.span, "the first").help("rename one of them"));
            return bad;
        }
        let raw: Arc<str> = self.reading.files.text(written).into();
        if raw.is_empty() {
            return Value::Blank(written);
        }
        // It may be long, and yet stand for little.
        if !self.charge(raw.len() / BYTES_IN_A_NODE) {
            return bad;
        }
        let refusal =
            failed_cell(&raw, written).or_else(|| ambiguous_number(&raw, written, table.separator));
        if let Some(problem) = refusal {
            self.report().add(problem);
            return bad;
        }
        if let Some(problem) = misread_as_a_formula(&raw, written) {
            self.views().no_formulas.insert(written, problem);
        }
        let is_yaml = raw.starts_with(['[', '{']);
        let has_escapes = is_quoted && raw.contains(['"', '\r']);
        if !is_yaml && !has_escapes {
            return Value::Given(Node::new(written, Kind::Plain(raw)));
        }
        let joined = unescape(written, raw, is_quoted);
        let text = joined.text.clone();
        let span = self.views().join(joined);
        Value::Given(match is_yaml {
            true => self.yaml_cell(span, &text, depth),
            false => Node::new(span, Kind::Plain(text)),
        })
    }

    fn yaml_cell(&mut self, span: Span, text: &str, depth: usize) -> Node {
        let bad = Node::new(span, Kind::Bad);
        let parsed = yaml::parse(span.file, text, self.report());
        let (is_whole, expands) = (!parsed.is_cut_short, parsed.expands);
        match &yaml::expand(vec![parsed], self.report())[..] {
            [] => bad,
            _ if !is_whole => bad,
            [node] if expands => self.fill(node, &Scope::of(span.file), depth + 1).unwrap_or(bad),
            [node] => node.clone(),
            [_, second, ..] => {
                let problem = Problem::new(Code::BadTable, second.span, "a cell holds one value");
                self.report().add(problem.help("write one list or one map"));
                bad
            }
        }
    }
}

/// Between quotes, `""` is one quote and a line ends in `\n`.
fn unescape(written: Span, raw: Arc<str>, is_quoted: bool) -> Joined {
    let (mut text, mut pieces) = (String::with_capacity(raw.len()), Vec::new());
    let mut characters = raw.char_indices().peekable();
    while let Some((at, next)) = characters.next() {
        let is_escape = |&(_, second): &_| matches!((next, second), ('"', '"') | ('\r', '\n'));
        match characters.next_if(|second| is_quoted && is_escape(second)) {
            Some((_, meant)) => {
                let bytes = text.len()..text.len() + 1;
                pieces.push(Piece { bytes, is_bracketed: false, hole: at..at + 2, argument: None });
                text.push(meant);
            }
            None => text.push(next),
        }
    }
    Joined::new(text.into(), written, raw, pieces)
}
