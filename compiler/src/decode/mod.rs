//! A serde `Deserializer` over the YAML tree that reports each mistake and goes on.
//!
//! What is wrong is read as a placeholder, so that one mistake gives one error. A few types of
//! [`shapes`] are known by name, and give the source model what serde's own `flatten` and `untagged`
//! would, but with spans.

mod access;
mod choice;
mod deserializer;
mod keys;
pub mod shapes;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use serde::de::DeserializeOwned;

use crate::codes::Code;
use crate::expand::Views;
use crate::report::{Problem, Report};
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{Kind, Node};
pub use shapes::*;

type Keys = &'static [&'static str];

pub struct Decoder<'a> {
    report: RefCell<&'a mut Report>,
    /// Mistakes met so far, those reported by earlier passes included.
    faults: Cell<u32>,
    /// The keys of the first half of a [`Both`], which its second half passes over.
    shared_keys: Cell<Keys>,
    views: &'a Views,
    found: RefCell<Found>,
}

/// What decoding learns of the nodes that it reads.
#[derive(Default)]
pub struct Found {
    /// The paths in every `{file: ...}`.
    pub script_files: Vec<Text>,
    /// The texts that were read as formulas, with brackets round their arguments.
    pub bracketed: HashSet<Span>,
}

impl<'a> Decoder<'a> {
    pub fn new(report: &'a mut Report, views: &'a Views) -> Self {
        let (faults, shared_keys, found) = Default::default();
        Self { report: RefCell::new(report), faults, shared_keys, views, found }
    }

    /// Reads what stands under `key`, but for the keys in `others`, which something else reads.
    pub fn decode<T: DeserializeOwned>(&self, key: &str, node: &Node, others: Keys) -> Option<T> {
        let outcome = T::deserialize(Reader { others, ..self.reader(node, key) });
        // Only a model type that asks for what this decoder never gives can fail.
        outcome
            .map_err(|error| self.add(Problem::new(Code::WrongShape, node.span, error.to_string())))
            .ok()
    }

    pub fn into_found(self) -> Found {
        self.found.into_inner()
    }

    fn reader<'r>(&'r self, node: &'r Node, key: &'r str) -> Reader<'r, 'a> {
        if node.is_flawed() {
            self.faults.update(|faults| faults + 1);
        }
        let (span, node) = (node.span, Some(node));
        Reader {
            decoder: self,
            node,
            span,
            key,
            in_list: false,
            wanted: "text",
            others: &[],
            partial: false,
            excused: false,
        }
    }

    fn add(&self, problem: Problem) {
        self.faults.update(|faults| faults + 1);
        self.report.borrow_mut().add(problem);
    }

    fn skip(&self, span: Span) {
        self.report.borrow_mut().skipped.push(span);
    }

    fn closest<'k>(&self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
        self.report.borrow_mut().speller.closest(word, known)
    }
}

/// What stands in for something that has been reported.
static PLACEHOLDER: Node =
    Node { span: Span { file: 0, start: 0, end: 0 }, kind: Kind::Bad, mended: false };

/// Reads one node, or the lack of one.
#[derive(Clone, Copy)]
struct Reader<'r, 'a> {
    decoder: &'r Decoder<'a>,
    /// `None` for a key that was left out.
    node: Option<&'r Node>,
    /// The node's, or that of the map that lacks it.
    span: Span,
    /// The key that it stands under.
    key: &'r str,
    /// It is one entry of the key's list.
    in_list: bool,
    /// What to call the text that is wanted here.
    wanted: &'static str,
    /// Keys of this map that something else reads.
    others: Keys,
    /// It reads the first half of a [`Both`], and leaves all complaints about the map to the second.
    partial: bool,
    /// If it is missing, an error about its map has already said enough.
    excused: bool,
}

impl<'r> Reader<'r, '_> {
    /// The node, unless it is left out, null or already reported.
    fn present(self) -> Option<&'r Node> {
        self.node.filter(|node| !matches!(node.kind, Kind::Null | Kind::Bad))
    }

    fn is_reported(self) -> bool {
        self.node.is_some_and(|node| matches!(node.kind, Kind::Bad))
    }

    fn placeholder(self) -> Self {
        self.decoder.faults.update(|faults| faults + 1);
        Self { node: Some(&PLACEHOLDER), ..self }
    }

    fn wrong_shape(self, wanted: &str, help: &str) {
        if self.is_reported() {
            return;
        }
        let found = self.node.map_or("nothing", Node::describe);
        let place = match self.key {
            "" => String::new(),
            key if self.in_list => format!(" in the list of {}", quote(key)),
            key => format!(" for {}", quote(key)),
        };
        self.decoder.skip(self.span);
        self.decoder.add(
            Problem::new(
                Code::WrongShape,
                self.span,
                format!("expected {wanted}{place}, found {found}"),
            )
            .label(format!("this should be {wanted}"))
            .help(help),
        );
    }

    fn scalar<T: Default>(self, read: impl Fn(&Node) -> Option<T>, wanted: &str, help: &str) -> T {
        self.node.and_then(read).unwrap_or_else(|| {
            self.wrong_shape(wanted, help);
            T::default()
        })
    }

    fn whole_number<T: Default + TryFrom<i128>>(self, lowest: i128, highest: i128) -> T {
        let whole = |node: &Node| {
            let float = || node.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i128);
            node.as_integer().or_else(float)
        };
        match self.node.and_then(whole).map(T::try_from) {
            Some(Ok(number)) => return number,
            Some(Err(_)) => {
                let problem =
                    Problem::new(Code::BadValue, self.span, "this number is out of range");
                self.decoder.add(problem.help(format!("write one from {lowest} to {highest}")));
            }
            None => self
                .wrong_shape("a whole number", "write one such as `3`: no formula can stand here"),
        }
        T::default()
    }

    /// The reader of a formula. Only in one does an argument gain brackets.
    fn formula(self) -> Self {
        let views = self.decoder.views;
        let Some(made) = self.present().filter(|node| views.is_view(node.span.file)) else {
            return Self { wanted: FORMULA, ..self };
        };
        if let Some(problem) = views.misread_cell(made.span) {
            self.decoder.add(problem.clone());
            return self.placeholder();
        }
        let bracketed = views.as_formula(made.span);
        if bracketed.is_some() {
            self.decoder.found.borrow_mut().bracketed.insert(self.span);
        }
        Self { wanted: FORMULA, span: bracketed.map_or(self.span, |(span, _)| span), ..self }
    }

    fn text(self) -> String {
        let read = |node: &Node| {
            let as_formula = || match self.decoder.views.as_formula(node.span) {
                Some((_, bracketed)) => Some(bracketed.to_owned()),
                None => node.respelt(),
            };
            let text = node.text()?;
            Some(
                (self.wanted == FORMULA)
                    .then(as_formula)
                    .flatten()
                    .unwrap_or_else(|| text.to_owned()),
            )
        };
        let help = match self.wanted {
            FORMULA => "write a number or a formula, such as `2d6 + strength`",
            NAME => "write one name, without brackets",
            _ => "write the text, in quotes if it starts with a bracket or holds `: `",
        };
        self.scalar(read, self.wanted, help)
    }
}

const FORMULA: &str = "a formula";
const NAME: &str = "a name";
