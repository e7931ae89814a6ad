//! The way back from what expansion makes to what was written.
//!
//! A [`Span`] in what is made has a view in place of a file, so spans stay small and the passes after
//! this one need know nothing of expansion.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Row;
use super::joined::Joined;
use super::strays::Stray;
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::yaml::Node;

/// Files are numbered from 0, and views from here.
const FIRST_VIEW: u32 = 1 << 31;

#[derive(Default)]
pub struct Views {
    /// Each with the file that it comes down to.
    views: Vec<(View, u32)>,
    /// Placeholders that nothing binds, by where they were written.
    pub(super) strays: BTreeMap<Span, Stray>,
    /// The texts that have been searched for those.
    pub(super) searched: HashSet<Span>,
    /// Keys that were left out for want of a value, by the map that had them.
    pub(super) blanks: BTreeMap<Span, Vec<Blank>>,
    /// The cells that are an error if they are read as formulas.
    pub(super) no_formulas: BTreeMap<Span, Problem>,
}

pub(super) enum View {
    /// A file, or another view, as one use reads it.
    Copy { of: u32, made_by: Use },
    /// An argument where it takes the place of a whole value.
    Placed { argument: Span, placeholder: Span },
    /// A text that is written nowhere whole.
    Joined(Box<Joined>),
}

pub enum Use {
    Template(TemplateUse),
    Row(Row),
}

#[derive(Clone)]
pub struct TemplateUse {
    pub section: Section,
    pub name: Arc<str>,
    /// Where the template is named.
    pub at: Span,
    /// The file or view of what names it. The name itself may be an argument from elsewhere.
    pub within: u32,
}

pub(super) struct Blank {
    pub key: Node,
    /// The blank cell, or the row that lacks the value.
    pub at: Span,
}

impl Views {
    pub fn is_view(&self, file: u32) -> bool {
        self.get(file).is_some()
    }

    /// The view of `of` that one use has.
    pub fn copy(&mut self, of: u32, made_by: Use) -> u32 {
        self.add(View::Copy { of, made_by })
    }

    pub(super) fn place(&mut self, mut argument: Span, placeholder: Span) -> Span {
        // Only the last place that it was passed to matters.
        if let Some(View::Placed { argument: first, .. }) = self.get(argument.file) {
            argument = *first;
        }
        Span { file: self.add(View::Placed { argument, placeholder }), ..argument }
    }

    pub(super) fn join(&mut self, joined: Joined) -> Span {
        let bytes = 0..joined.text.len();
        Span::new(self.add(View::Joined(Box::new(joined))), bytes)
    }

    fn add(&mut self, view: View) -> u32 {
        let file = self.file(view.below());
        self.views.push((view, file));
        FIRST_VIEW + self.views.len() as u32 - 1
    }

    pub(super) fn get(&self, file: u32) -> Option<&View> {
        Some(&self.views[file.checked_sub(FIRST_VIEW)? as usize].0)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &View> {
        self.views.iter().map(|(view, _)| view)
    }

    /// The file that a view comes down to. A file is its own.
    pub fn file(&self, file: u32) -> u32 {
        file.checked_sub(FIRST_VIEW).map_or(file, |view| self.views[view as usize].1)
    }

    fn joined(&self, mut file: u32) -> Option<&Joined> {
        loop {
            match self.get(file)? {
                View::Joined(joined) => return Some(joined),
                view => file = view.below(),
            }
        }
    }

    /// The text that a view's spans count bytes of, unless that is a file's.
    pub fn text(&self, file: u32) -> Option<&str> {
        self.joined(file).map(|joined| &*joined.text)
    }

    /// A joined text with each argument as one term, if that reads differently.
    pub fn as_formula(&self, text: Span) -> Option<(Span, &str)> {
        let formula = self.joined(text.file)?.formula?;
        Some((formula, self.text(formula.file)?))
    }

    /// Whether a map had a key that was left out for want of a value.
    pub fn lost_a_key(&self, map: Span) -> bool {
        let below = |span: &Span| Some(Span { file: self.get(span.file)?.below(), ..*span });
        std::iter::successors(Some(map), below).any(|span| self.blanks.contains_key(&span))
    }

    /// The error for a cell that is, or is in, a formula, and must not be.
    pub fn misread_cell(&self, formula: Span) -> Option<&Problem> {
        let of_cell = |span: Span| match self.get(span.file) {
            Some(View::Placed { argument, .. }) => self.no_formulas.get(argument),
            _ => self.no_formulas.get(&span),
        };
        let pieces = self.joined(formula.file).into_iter().flat_map(|joined| &joined.pieces);
        pieces.filter_map(|piece| piece.argument).chain([formula]).find_map(of_cell)
    }

    /// What made the text at a span, from the nearest use outwards.
    pub fn uses_around(&self, span: Span) -> impl Iterator<Item = &Use> {
        let (mut file, mut user) = (span.file, None);
        std::iter::from_fn(move || {
            loop {
                let Some(view) = self.get(file) else {
                    file = user.take()?;
                    continue;
                };
                file = view.below();
                if let View::Copy { made_by, .. } = view {
                    if let Use::Template(template) = made_by {
                        user = Some(template.within);
                    }
                    return Some(made_by);
                }
            }
        })
    }
}

impl View {
    pub fn below(&self) -> u32 {
        match self {
            Self::Copy { of, .. } => *of,
            Self::Placed { argument, .. } => argument.file,
            Self::Joined(joined) => joined.pattern.file,
        }
    }
}
