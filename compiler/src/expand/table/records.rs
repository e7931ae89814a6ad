//! The rows of a table, as places in its text.

use std::io::Cursor;
use std::ops::Range;

/// A row that is not blank.
pub struct Record {
    pub bytes: Range<usize>,
    pub cells: Vec<Cell>,
}

/// Without its quotes and the spaces round it.
#[derive(Clone, Copy)]
pub struct Cell {
    pub start: u32,
    pub end: u32,
    pub is_quoted: bool,
}

impl Cell {
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_blank(self) -> bool {
        self.start == self.end
    }
}

pub struct Records<'t> {
    text: &'t str,
    /// Where the reader's input starts in the text.
    start: usize,
    /// How far the text has been read.
    at: usize,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    fields: csv::ByteRecord,
}

impl<'t> Records<'t> {
    /// The error is the place of a quote that is not closed.
    pub fn new(text: &'t str, start: usize, separator: u8) -> Result<Self, usize> {
        let mut input = text.as_bytes()[start..].to_vec();
        settle_quotes(&mut input, separator).map_err(|quote| start + quote)?;
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(Cursor::new(input));
        Ok(Self { text, start, at: start, reader, fields: csv::ByteRecord::new() })
    }

    /// The reader gives no places, but each follows from the lengths of the fields before it.
    fn locate(&mut self) -> Option<Record> {
        let (text, input) = (self.text, self.reader.get_ref().get_ref());
        let first = text.len() - text.get(self.at..)?.trim_start_matches(['\n', '\r']).len();
        let (mut cells, mut next) = (Vec::with_capacity(self.fields.len()), first);
        for field in &self.fields {
            let is_quoted = input.get(next - self.start) == Some(&b'"');
            let quotes = || 2 + field.iter().filter(|&&byte| byte == b'"').count();
            self.at = next + field.len() + if is_quoted { quotes() } else { 0 };
            let written = text.get(next..self.at)?.trim();
            let inner = if is_quoted { written.get(1..written.len() - 1)?.trim() } else { written };
            let start = inner.as_ptr().addr() - text.as_ptr().addr();
            cells.push(Cell { start: start as u32, end: (start + inner.len()) as u32, is_quoted });
            next = self.at + 1;
        }
        Some(Record { bytes: first..self.at, cells })
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        // Reading from memory, with rows of any length, cannot fail.
        while self.reader.read_byte_record(&mut self.fields).ok()? {
            let record = self.locate()?;
            if !record.cells.iter().all(|cell| cell.is_blank()) {
                return Some(record);
            }
        }
        None
    }
}

/// The reader knows a quote only as a cell's first byte, and lets one that is never closed swallow
/// the rows after it. This moves each quote that opens a cell before any spaces, and hides one that
/// only opens a word, as in `"Big" Jim`. Every byte keeps its cell.
fn settle_quotes(bytes: &mut [u8], separator: u8) -> Result<(), usize> {
    let ends_cell = |byte: &u8| matches!(byte, b'\n' | b'\r') || *byte == separator;
    let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t') && !ends_cell(byte);
    let past_spaces =
        |bytes: &[u8], at: usize| at + bytes[at..].iter().take_while(is_space).count();
    let mut at = 0;
    while at < bytes.len() {
        let opening = past_spaces(bytes, at);
        if bytes.get(opening) == Some(&b'"') {
            let closing = closing_quote(bytes, opening).ok_or(opening)?;
            if bytes.get(past_spaces(bytes, closing + 1)).is_none_or(ends_cell) {
                bytes.swap(at, opening);
            } else if bytes[opening..closing].iter().any(ends_cell) {
                return Err(opening);
            } else {
                bytes[opening] = b'\'';
            }
            at = closing;
        }
        at += bytes[at..].iter().take_while(|byte| !ends_cell(byte)).count() + 1;
    }
    Ok(())
}

fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening + 1;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == b'"')?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
