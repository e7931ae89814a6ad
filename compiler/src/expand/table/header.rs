//! What a table's first row says: its separator, and the names of its columns.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::formula::continues_name;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// For a table of one column: no text holds this byte.
const NO_SEPARATOR: u8 = 0xFF;
/// How far down a header is looked for, to say that what stands above it is a title.
const MOST_TITLE_LINES: usize = 20;

pub fn column_name(heading: &str) -> String {
    let words: Vec<_> = heading.split_whitespace().collect();
    fracas_ir::composed(&words.join("_").to_lowercase()).into_owned()
}

/// Where the header's line starts, and what parts its cells. If it holds several separators, the one
/// wins that gives the most `wanted` columns, then the most names.
pub fn separator(text: &str, wanted: &HashSet<String>) -> (usize, u8) {
    let is_filler = |next: char| next.is_whitespace() || SEPARATORS.contains(&next) || next == '"';
    let content = text.find(|next| !is_filler(next) && next != '\u{FEFF}').unwrap_or(text.len());
    let line = text[..content].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let start = text.len() - text[line..].trim_start_matches('\u{FEFF}').len();
    let header = outside_quotes(&text[start..], &['\n', '\r']).next().unwrap_or_default();
    // Excel reads and some programs write this line above the header.
    if let Some(&[declared]) = header.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
        return (start + header.len(), declared);
    }
    let scored = SEPARATORS.into_iter().filter_map(|separator| {
        let cells: Vec<_> = outside_quotes(header, &[separator]).collect();
        let names: Vec<_> = cells.iter().map(|cell| column_name(&cell.replace('"', ""))).collect();
        let is_name = |name: &&String| !name.is_empty() && name.chars().all(continues_name);
        let score = (
            names.iter().filter(|name| wanted.contains(*name)).count(),
            names.iter().filter(is_name).count(),
            Reverse(cells.first()?.len()),
        );
        (cells.len() > 1).then_some((score, separator as u8))
    });
    (start, scored.max().map_or(NO_SEPARATOR, |(_, separator)| separator))
}

fn outside_quotes<'t>(text: &'t str, marks: &[char]) -> impl Iterator<Item = &'t str> {
    let (mut is_quoted, mut last) = (false, ',');
    text.split(move |next: char| {
        // A quote in the middle of a cell, as in `12" gun`, opens nothing.
        is_quoted ^= next == '"' && (is_quoted || last == '"' || SEPARATORS.contains(&last));
        last = if next == ' ' { last } else { next };
        !is_quoted && marks.contains(&next)
    })
}

/// The number of a line after `from` that names a `wanted` column.
pub fn find_title(text: &str, from: usize, wanted: &HashSet<String>) -> Option<usize> {
    let names_one = |line: &str| {
        line.split(SEPARATORS).any(|cell| wanted.contains(&column_name(&cell.replace('"', ""))))
    };
    let lines = text[from..].lines().flat_map(|line| line.split('\r'));
    let below = lines.take(MOST_TITLE_LINES).position(names_one)?;
    Some(text[..from].lines().count() + below)
}
