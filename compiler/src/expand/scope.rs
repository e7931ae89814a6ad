//! What placeholders stand for in one part of a definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Row;
use crate::span::Span;
use crate::yaml::Node;

/// A template's, by parameter.
pub type Arguments = BTreeMap<Arc<str>, Node>;

#[derive(Clone, Copy)]
pub struct Scope<'s> {
    /// The file or view that what is made here is in.
    pub file: u32,
    bindings: Option<(Bindings<'s>, &'s Scope<'s>)>,
    /// In `meta`, `for_each` is a key like any other.
    pub(super) is_data: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Bindings<'s> {
    Row(&'s Row),
    Arguments(&'s Arguments),
}

/// What one placeholder stands for.
pub(super) enum Value {
    Given(Node),
    /// A definition's name, which nobody wrote as an argument.
    Name(Arc<str>),
    /// None: the blank cell, or the row that lacks it.
    Blank(Span),
}

impl<'s> Scope<'s> {
    /// Binds nothing.
    pub fn of(file: u32) -> Self {
        Self { file, bindings: None, is_data: false }
    }

    pub fn with_row(&'s self, row: &'s Row, file: u32) -> Self {
        Self { file, bindings: Some((Bindings::Row(row), self)), ..*self }
    }

    pub fn with_arguments(&'s self, arguments: &'s Arguments, file: u32) -> Self {
        Self { file, bindings: Some((Bindings::Arguments(arguments), self)), ..*self }
    }

    pub fn in_data(self) -> Self {
        Self { is_data: true, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.bindings.is_none()
    }

    pub fn span(&self, written: Span) -> Span {
        Span { file: self.file, ..written }
    }

    /// The innermost first, since it hides the others.
    pub(super) fn bindings(&self) -> impl Iterator<Item = Bindings<'s>> {
        std::iter::successors(self.bindings, |(_, outer)| outer.bindings).map(|(own, _)| own)
    }

    pub(super) fn binds(&self, name: &str) -> bool {
        self.bindings().any(|bindings| match bindings {
            Bindings::Row(row) => row.binds(name),
            Bindings::Arguments(arguments) => arguments.contains_key(&*fracas_ir::composed(name)),
        })
    }

    pub(super) fn has_a_table(&self) -> bool {
        self.bindings()
            .any(|bindings| matches!(bindings, Bindings::Row(row) if row.is_in_a_table()))
    }

    pub(super) fn names(&self) -> Vec<&'s str> {
        let names = self.bindings().flat_map(|bindings| match bindings {
            Bindings::Row(row) => row.names(),
            Bindings::Arguments(arguments) => arguments.keys().map(|name| &**name).collect(),
        });
        names.collect()
    }
}
