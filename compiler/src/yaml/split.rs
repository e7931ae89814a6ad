//! Finds formulas that YAML split at their commas, as in `{base: max(10, level)}`, and rejoins them.

use super::{Entry, Kind, Node};
use crate::codes::Code;
use crate::report::{Problem, Report};
use crate::wording::shorten;

pub fn rejoin_entries(entries: Vec<Entry>, source: &str, report: &mut Report) -> Vec<Entry> {
    rejoin(entries, |entry| &mut entry.value, |next| next.is_bare_key().then_some(&next.key))
        .map(|(entry, last)| Entry { value: mend(entry.value, last, source, report), ..entry })
        .collect()
}

pub fn rejoin_items(items: Vec<Node>, source: &str, report: &mut Report) -> Vec<Node> {
    rejoin(items, |item| item, |next| Some(next))
        .map(|(item, last)| mend(item, last, source, report))
        .collect()
}

/// Each part that stands for itself, with the last of the pieces that close its parentheses.
fn rejoin<T>(
    mut parts: Vec<T>,
    value: impl Fn(&mut T) -> &mut Node,
    piece: impl Fn(&T) -> Option<&Node>,
) -> impl Iterator<Item = (T, Option<Node>)> {
    let mut joined = Vec::new();
    let mut at = 0;
    while at < parts.len() {
        let (first, mut end) = (at, value(&mut parts[at]).span.end);
        let mut open = unclosed(value(&mut parts[at])).unwrap_or(0);
        at += 1;
        while open > 0 {
            let Some(next) = parts.get(at).and_then(&piece) else { break };
            let Some(more) = unclosed(next).filter(|_| next.span.start >= end) else { break };
            (open, end) = (open + more, next.span.end);
            if open <= 0 {
                joined.push((first..=at, next.clone()));
            }
            at += 1;
        }
    }
    let mut joined = joined.into_iter().peekable();
    parts.into_iter().enumerate().filter_map(move |(at, part)| match joined.peek() {
        Some((pieces, last)) if at == *pieces.start() => Some((part, Some(last.clone()))),
        Some((pieces, _)) if pieces.contains(&at) => {
            joined.next_if(|(pieces, _)| at == *pieces.end());
            None
        }
        _ => Some((part, None)),
    })
}

/// How many more parentheses unquoted text opens than it closes.
fn unclosed(node: &Node) -> Option<isize> {
    let change = |byte| isize::from(byte == b'(') - isize::from(byte == b')');
    node.plain().map(|text| text.bytes().map(change).sum())
}

fn mend(first: Node, last: Option<Node>, source: &str, report: &mut Report) -> Node {
    let Some(last) = last else { return first };
    let span = first.span.to(last.span);
    let text = source.get(span.bytes()).unwrap_or_default();
    let quoted = format!("\"{text}\"");
    report.add(
        Problem::new(Code::SplitFormula, span, "this formula is split at its comma")
            .label("inside `{...}` or `[...]`, a comma ends the value")
            .did_you_mean(Some(&quoted))
            .help(format!("put it in quotes: {}", shorten(&quoted, 80))),
    );
    Node { span, kind: Kind::Plain(text.into()), mended: true }
}
