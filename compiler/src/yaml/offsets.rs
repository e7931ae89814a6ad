//! Finds where a part of a scalar's text was written, through quotes, escapes and indentation.

use std::ops::Range;

use crate::span::Span;

/// YAML only ever adds, drops or folds white space, so the other characters of a scalar pair off
/// one to one with what was written.
#[derive(Clone, Debug)]
pub struct OffsetMap {
    whole: Span,
    /// Where in the text, and where in the source, each stretch begins in which the two run in step.
    stretches: Vec<(usize, usize)>,
}

impl OffsetMap {
    /// `written` is the source at `whole`, and `text` what YAML made of it.
    pub fn new(whole: Span, written: &str, text: &str) -> Self {
        let mut stretches = Vec::new();
        if written != text {
            let unquoted = visible(written).count() == visible(text).count();
            let quote = written.chars().next().filter(|c| !unquoted && matches!(c, '"' | '\''));
            let mut shift = 0;
            for (in_text, in_source) in visible(text).zip(visible_as_written(written, quote)) {
                if in_source.wrapping_sub(in_text) != shift {
                    shift = in_source.wrapping_sub(in_text);
                    stretches.push((in_text, in_source));
                }
            }
        }
        Self { whole, stretches }
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        let start = self.offset(bytes.start);
        let end = if bytes.is_empty() { start } else { self.offset(bytes.end - 1) + 1 };
        let inside =
            |offset: usize| (self.whole.start as usize + offset).min(self.whole.bytes().end);
        Span::new(self.whole.file, inside(start)..inside(end.max(start)))
    }

    fn offset(&self, offset: usize) -> usize {
        let begun = self.stretches.partition_point(|&(in_text, _)| in_text <= offset);
        let (in_text, in_source) = begun.checked_sub(1).map_or((0, 0), |at| self.stretches[at]);
        in_source + offset - in_text
    }
}

fn visible(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().filter(|(_, c)| !c.is_whitespace()).map(|(at, _)| at)
}

/// Where each visible character was written, an escape counting as one.
fn visible_as_written(written: &str, quote: Option<char>) -> impl Iterator<Item = usize> {
    let mut characters = written.char_indices().skip(usize::from(quote.is_some()));
    std::iter::from_fn(move || {
        loop {
            let (at, character) = characters.next()?;
            let meant = match (quote, character) {
                (Some('\''), '\'') => characters.next()?.1,
                (Some('"'), '\\') => escaped(&mut characters.by_ref().map(|(_, c)| c))?,
                _ => character,
            };
            if !meant.is_whitespace() {
                return Some(at);
            }
        }
    })
}

/// Reads past an escape, and gives a character that is white space if the escape's is.
fn escaped(rest: &mut impl Iterator<Item = char>) -> Option<char> {
    let digits = match rest.next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 't' | 'r' | 'v' | 'f' | 'N' | '_' | 'L' | 'P' => return Some(' '),
        other => return Some(other),
    };
    let code = rest.take(digits).fold(0, |code, digit| code << 4 | digit.to_digit(16).unwrap_or(0));
    // The first half of a surrogate pair stands for the whole.
    Some(char::from_u32(code).unwrap_or(if code < 0xDC00 { '?' } else { ' ' }))
}
