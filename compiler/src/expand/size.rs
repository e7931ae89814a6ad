//! What a node counts for against the limit.

use super::FOR_EACH;
use super::placeholder::whole_placeholder;
use crate::yaml::{BYTES_IN_A_NODE, Node};

/// Any text may be a formula, so each operator in it counts as a term.
pub fn text_size(text: &str) -> usize {
    let mut operators = 0;
    let bytes = text.as_bytes();
    for (at, byte) in bytes.iter().enumerate() {
        operators += usize::from(match byte {
            b'+' | b'-' | b'*' | b'/' | b'^' | b',' | b'(' | b'<' | b'>' | b'=' => true,
            b'r' => bytes[..at].ends_with(b" o"),
            b'd' => bytes[..at].ends_with(b" an"),
            _ => false,
        });
    }
    1 + text.len() / BYTES_IN_A_NODE + operators
}

/// Its size, and how many lists and maps deep it is.
pub fn size_and_height(node: &Node) -> (usize, usize) {
    let in_entries = node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]);
    let own = (node.text().map_or(1, text_size), 0);
    in_entries
        .chain(node.items())
        .map(size_and_height)
        .fold(own, |(size, height), inner| (size + inner.0, height.max(inner.1 + 1)))
}

/// The least that a copy of a repeated map counts for, whatever its row holds.
pub fn least_size(map: &Node) -> usize {
    let kept = map.entries().iter().filter(|entry| entry.name() != FOR_EACH);
    let sizes = kept.map(|entry| (least(&entry.key), least(&entry.value)));
    1 + sizes
        .filter(|&(key, value)| key.min(value) > 0)
        .map(|(key, value)| key + value)
        .sum::<usize>()
}

fn least(node: &Node) -> usize {
    match node.text() {
        Some(text) => usize::from(whole_placeholder(text).is_none()),
        None if node.get(FOR_EACH).is_some() => 0,
        None if node.is_map() => least_size(node),
        None => 1 + node.items().iter().map(least).sum::<usize>(),
    }
}
