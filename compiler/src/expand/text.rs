//! Placeholders inside text.

use std::ops::Range;
use std::sync::Arc;

use super::joined::{Joined, Piece};
use super::placeholder::placeholders;
use super::scope::Value;
use super::size::text_size;
use super::term::{ends_in_a_value, is_balanced, is_signed, needs_brackets};
use super::{Expander, Scope};
use crate::codes::Code;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{BYTES_IN_A_NODE, Kind, Node, OffsetMap};

/// An argument's text, and the placeholder that it takes the place of.
#[derive(Clone)]
struct Part {
    hole: Range<usize>,
    text: Arc<str>,
    argument: Option<Span>,
}

impl Expander<'_, '_> {
    pub(super) fn fill_text(&mut self, node: &Node, scope: &Scope, depth: usize) -> Node {
        let span = scope.span(node.span);
        let (Kind::Plain(pattern) | Kind::Quoted(pattern)) = &node.kind else {
            return Node::new(span, Kind::Bad);
        };
        let (mut parts, mut offsets) = (Vec::new(), None);
        for (hole, name) in placeholders(pattern).filter(|_| !scope.is_empty()) {
            let Some(value) = self.value(name, scope, depth) else { continue };
            let is_text = matches!(&value, Value::Name(_))
                || matches!(&value, Value::Given(given) if given.text().is_some());
            // Only an error needs the placeholder's own place.
            let at = match is_text {
                true => span,
                false => {
                    offsets.get_or_insert_with(|| self.offsets(span, pattern)).span(hole.clone())
                }
            };
            match self.as_text(name, value, at) {
                Some((text, argument)) => parts.push(Part { hole, text, argument }),
                None => return Node::new(span, Kind::Bad),
            }
        }
        if !scope.is_empty() && pattern.matches('<').count() > parts.len() {
            self.note_strays(node.span, pattern, scope);
        }
        if parts.is_empty() {
            return self.made(Node { span, ..node.clone() }, text_size(pattern), scope);
        }
        let Some((span, text)) = self.join(span, pattern, &parts) else {
            return Node::new(span, Kind::Bad);
        };
        let is_plain = matches!(node.kind, Kind::Plain(_)) && !crate::yaml::is_null(&text);
        let kind = if is_plain { Kind::Plain(text) } else { Kind::Quoted(text) };
        Node { span, kind, mended: node.mended }
    }

    /// A value's text and where it was written, or nothing once that has been reported.
    pub(super) fn as_text(
        &mut self,
        name: &str,
        value: Value,
        placeholder: Span,
    ) -> Option<(Arc<str>, Option<Span>)> {
        let (at, complaint, help) = match value {
            Value::Name(text) => return Some((text, None)),
            Value::Given(Node { kind: Kind::Plain(text) | Kind::Quoted(text), span, .. }) => {
                return Some((text, Some(span)));
            }
            Value::Given(Node { kind: Kind::Bad, .. }) => return None,
            Value::Blank(at) | Value::Given(Node { kind: Kind::Null, span: at, .. }) => (
                at,
                "has no value here".to_owned(),
                "give it one: only a placeholder that is a whole value can be left out",
            ),
            Value::Given(other) => (
                other.span,
                format!("is {} here", other.describe()),
                "give it a name, a number or text; put text that starts with a bracket in quotes",
            ),
        };
        let message = format!("{} is wanted as text, but {complaint}", quote(&format!("<{name}>")));
        let at = self.views().place(at, placeholder);
        self.report().add(Problem::new(Code::BadPlaceholder, at, message).help(help));
        None
    }

    fn join(&mut self, at: Span, pattern: &Arc<str>, parts: &[Part]) -> Option<(Span, Arc<str>)> {
        let terms = self.as_terms(pattern, parts);
        // The bytes are counted before they are made.
        let bytes = pattern.len() + terms.iter().map(|term| term.text.len()).sum::<usize>();
        if !self.charge(parts.len() + bytes / BYTES_IN_A_NODE) {
            return None;
        }
        let mut plain = assemble(at, pattern, parts, false);
        let mut formula = match terms.iter().find(|term| !is_balanced(&term.text)) {
            // It would close brackets that are not its own, so it is left to be refused alone.
            Some(term) => {
                let alone = Part { hole: 0..pattern.len(), ..term.clone() };
                assemble(at, pattern, &[alone], false)
            }
            None => assemble(at, pattern, &terms, true),
        };
        if formula.text != plain.text {
            formula.is_formula = true;
            plain.formula = Some(self.views().join(formula));
        }
        let text = plain.text.clone();
        self.charge(text_size(&text) - text.len() / BYTES_IN_A_NODE)
            .then(|| (self.views().join(plain), text))
    }

    fn as_terms(&self, pattern: &str, parts: &[Part]) -> Vec<Part> {
        let ending = |text: &str| (!text.trim().is_empty()).then(|| ends_in_a_value(text));
        let (mut copied, mut follows_a_value) = (0, false);
        let each = parts.iter().map(|part| {
            follows_a_value = ending(&pattern[copied..part.hole.start]).unwrap_or(follows_a_value);
            let term = self.as_term(part, follows_a_value);
            follows_a_value = ending(&term.text).unwrap_or(follows_a_value);
            copied = part.hole.end;
            term
        });
        each.collect()
    }

    /// An argument as a formula's parser would have it. After a value, its sign is an operator.
    fn as_term(&self, part: &Part, follows_a_value: bool) -> Part {
        let (Some(argument), mut term) = (part.argument, part.clone()) else { return part.clone() };
        let files = &self.reading.files;
        if let Some((span, text)) = files.views.as_formula(argument) {
            (term.argument, term.text) = (Some(span), text.into());
        } else if let Some(text) = Node::new(argument, Kind::Plain(part.text.clone())).respelt() {
            term.text = text.into();
        }
        if follows_a_value {
            // One that was passed on has had its sign dropped or bracketed already.
            if is_signed(&part.text) && !is_signed(&term.text) {
                term.text = format!("+{}", term.text).into();
            }
        } else if let (Some(unsigned), Some(at)) = (term.text.strip_prefix('+'), term.argument) {
            let start = at.start + u32::from(files.text(at).starts_with('+'));
            (term.argument, term.text) = (Some(Span { start, ..at }), unsigned.into());
        }
        term
    }

    pub(super) fn offsets(&self, span: Span, text: &str) -> OffsetMap {
        OffsetMap::new(span, self.reading.files.text(span), text)
    }
}

fn assemble(at: Span, pattern: &Arc<str>, parts: &[Part], as_terms: bool) -> Joined {
    let (mut text, mut copied) = (String::new(), 0);
    let mut pieces = Vec::with_capacity(parts.len());
    for (index, Part { hole, text: argument, argument: written }) in parts.iter().enumerate() {
        text += &pattern[copied..hole.start];
        let after = match parts.get(index + 1) {
            Some(next) if next.hole.start == hole.end => &next.text,
            Some(next) => &pattern[hole.end..next.hole.start],
            None => &pattern[hole.end..],
        };
        let is_bracketed = as_terms && needs_brackets(&text, argument, after);
        text.extend(is_bracketed.then_some('('));
        let bytes = text.len()..text.len() + argument.len();
        text += argument;
        text.extend(is_bracketed.then_some(')'));
        pieces.push(Piece { bytes, is_bracketed, hole: hole.clone(), argument: *written });
        copied = hole.end;
    }
    text += &pattern[copied..];
    Joined::new(text.into(), at, pattern.clone(), pieces)
}
