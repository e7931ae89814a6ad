//! An open buffer, and positions in it. The protocol counts columns in UTF-16 units.

use std::ops::Range;
use std::path::PathBuf;

use lsp_types::{Position, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use crate::files;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub struct Document {
    pub uri: Uri,
    /// As it was opened, with its links unresolved.
    pub path: PathBuf,
    pub version: i32,
    /// The nearest folder with a `pack.yaml`.
    pub folder: Option<PathBuf>,
    /// Whether the editor's text begins with a byte order mark, which then takes a column.
    pub is_marked: bool,
    /// Without the mark, as in the compiler's places.
    pub text: String,
}

impl Document {
    pub fn new(
        TextDocumentItem { uri, version, text, .. }: TextDocumentItem,
        path: PathBuf,
    ) -> Self {
        let mut document =
            Self { uri, path, version, folder: None, is_marked: false, text: String::new() };
        document.replace(text);
        document
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return self.replace(change.text) };
        let start = self.offset(range.start);
        self.text.replace_range(start..self.offset(range.end).max(start), &change.text);
    }

    fn replace(&mut self, text: String) {
        self.is_marked = text.starts_with(BYTE_ORDER_MARK);
        self.text = text;
        if self.is_marked {
            self.text.remove(0);
        }
    }

    pub fn is_yaml(&self) -> bool {
        files::is_yaml(&self.path)
    }

    pub fn is_lua(&self) -> bool {
        files::ends_in(&self.path, &["lua", "luau"])
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(bytes) = lines(&self.text).nth(line as usize) else { return self.text.len() };
        let mut column = u32::from(self.is_marked && line == 0);
        let mut characters = self.text[bytes.clone()].char_indices();
        let found = characters.find(|(_, next)| {
            column += next.len_utf16() as u32;
            column > character
        });
        found.map_or(bytes.end, |(at, _)| bytes.start + at)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        let position = |offset| {
            let (line, bytes) = (0..).zip(lines(&self.text[..offset])).last().unwrap_or_default();
            position(line, self.text[bytes].chars(), self.is_marked)
        };
        lsp_types::Range::new(position(bytes.start), position(bytes.end))
    }
}

/// The position that follows these characters on their line.
pub fn position(line: u32, before: impl Iterator<Item = char>, is_marked: bool) -> Position {
    let units: usize = before.map(char::len_utf16).sum();
    Position::new(line, units as u32 + u32::from(is_marked && line == 0))
}

/// The bytes of each line, without its LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let line_from = |start: usize| {
        start..text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length)
    };
    std::iter::successors(Some(line_from(0)), move |line| {
        let line_break = if text[line.end..].starts_with("\r\n") { 2 } else { 1 };
        (line.end < text.len()).then(|| line_from(line.end + line_break))
    })
}
