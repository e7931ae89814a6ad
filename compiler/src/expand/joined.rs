//! A text that was put together, and where each part of it was written.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::views::View;
use crate::span::{Files, Span};
use crate::yaml::OffsetMap;

pub struct Joined {
    pub text: Arc<str>,
    /// The text as it was written, with its placeholders.
    pub pattern: Span,
    pub pattern_text: Arc<str>,
    /// Where the two differ, in order.
    pub pieces: Vec<Piece>,
    /// The same text with brackets round its arguments, if a formula would need any.
    pub formula: Option<Span>,
    pub is_formula: bool,
    offsets: OnceLock<Box<OffsetMap>>,
}

pub struct Piece {
    /// Of the joined text, without any brackets.
    pub bytes: Range<usize>,
    pub is_bracketed: bool,
    /// What it takes the place of in the pattern.
    pub hole: Range<usize>,
    /// None if nobody wrote it as an argument.
    pub argument: Option<Span>,
}

impl Piece {
    fn with_brackets(&self) -> Range<usize> {
        let bracket = usize::from(self.is_bracketed);
        self.bytes.start - bracket..self.bytes.end + bracket
    }

    pub fn holds(&self, bytes: &Range<usize>) -> bool {
        let own = self.with_brackets();
        own.start <= bytes.start && bytes.start < own.end && bytes.end <= own.end
    }
}

impl Joined {
    pub fn new(text: Arc<str>, pattern: Span, pattern_text: Arc<str>, pieces: Vec<Piece>) -> Self {
        let (formula, is_formula, offsets) = Default::default();
        Self { text, pattern, pattern_text, pieces, formula, is_formula, offsets }
    }

    /// The pieces that some bytes reach into.
    pub fn pieces_in(&self, bytes: &Range<usize>) -> &[Piece] {
        let first = self.pieces.partition_point(|piece| piece.with_brackets().end <= bytes.start);
        let end = bytes.end.max(bytes.start + 1);
        let after = self.pieces.partition_point(|piece| piece.with_brackets().start < end);
        &self.pieces[first..after.max(first)]
    }

    /// An argument with no text that is among some bytes, or has only spaces between it and them.
    pub fn empty_piece_at(&self, bytes: &Range<usize>) -> Option<&Piece> {
        let start = self.text.get(..bytes.start)?.trim_end().len();
        let end = self.text.len() - self.text.get(bytes.end..)?.trim_start().len();
        self.pieces.iter().find(|piece| {
            (start..=end).contains(&piece.bytes.start)
                && piece.argument.is_some()
                && self.text[piece.bytes.clone()].trim().is_empty()
        })
    }

    /// The part of the pattern that some bytes were made from.
    pub fn in_pattern(&self, bytes: Range<usize>, files: &Files) -> Span {
        if bytes == (0..self.text.len()) {
            return self.pattern;
        }
        let offset = |at: usize| {
            let begun = self.pieces.partition_point(|piece| piece.with_brackets().start <= at);
            match begun.checked_sub(1).map(|last| &self.pieces[last]) {
                Some(piece) if at < piece.with_brackets().end => piece.hole.clone(),
                Some(piece) => {
                    let literal = piece.hole.end + at - piece.with_brackets().end;
                    literal..literal + 1
                }
                None => at..at + 1,
            }
        };
        let start = offset(bytes.start).start;
        let written = match bytes.is_empty() {
            true => (self.pieces.iter().find(|piece| piece.bytes == bytes))
                .map_or(start..start, |piece| piece.hole.clone()),
            false => start..offset(bytes.end - 1).end,
        };
        let offsets = self.offsets.get_or_init(|| {
            Box::new(OffsetMap::new(self.pattern, files.text(self.pattern), &self.pattern_text))
        });
        offsets.span(written)
    }

    /// The part of a piece's argument that some bytes cover; all of it, for a bracket.
    pub fn in_argument(&self, piece: &Piece, bytes: Range<usize>, files: &Files) -> Option<Span> {
        let argument = piece.argument?;
        let inside = |at: usize| at.clamp(piece.bytes.start, piece.bytes.end) - piece.bytes.start;
        let (bytes, text) =
            (inside(bytes.start)..inside(bytes.end), &self.text[piece.bytes.clone()]);
        Some(match bytes.is_empty() || bytes.len() == text.len() {
            true => argument,
            false => OffsetMap::new(argument, files.text(argument), text).span(bytes),
        })
    }
}

impl Files {
    /// Where the text at a span was written: in an argument if it is all from one.
    pub fn written(&self, mut span: Span) -> Span {
        while let Some(view) = self.views.get(span.file) {
            span = match view {
                View::Joined(joined) => {
                    let bytes = span.bytes();
                    let piece =
                        joined.pieces_in(&bytes).first().filter(|piece| piece.holds(&bytes));
                    (piece.and_then(|piece| joined.in_argument(piece, span.bytes(), self)))
                        .unwrap_or_else(|| joined.in_pattern(bytes, self))
                }
                _ => Span { file: view.below(), ..span },
            };
        }
        span
    }
}
