//! YAML's `<<` keys.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Entry, Kind, Node};
use crate::codes::Code;
use crate::report::{Problem, Report};

/// Puts the entries that each `<<` names in its place. A map's own keys win, then earlier merges.
pub fn apply_merge_keys(node: &Node, report: &mut Report) -> Node {
    match &node.kind {
        Kind::List(items) => {
            let items = items.iter().map(|item| apply_merge_keys(item, report)).collect();
            Node { kind: Kind::List(Arc::new(items)), ..*node }
        }
        Kind::Map(entries) => {
            let mut mended = node.mended;
            let mut taken: HashSet<String> = HashSet::new();
            let mut merged = Vec::with_capacity(entries.len());
            for entry in entries.iter() {
                let value = apply_merge_keys(&entry.value, report);
                if entry.key.plain() != Some("<<") {
                    merged.push(Entry { key: entry.key.clone(), value });
                    continue;
                }
                taken.extend(entries.iter().map(|own| own.name().to_owned()));
                let is_list = matches!(value.kind, Kind::List(_));
                for source in if is_list { value.items() } else { std::slice::from_ref(&value) } {
                    mended |= source.mended || !is_mergeable(source, entry, report);
                    let is_new = |entry: &&Entry| taken.insert(entry.name().to_owned());
                    merged.extend(source.entries().iter().filter(is_new).cloned());
                }
            }
            Node { mended, ..Node::map(node.span, merged) }
        }
        _ => node.clone(),
    }
}

fn is_mergeable(source: &Node, entry: &Entry, report: &mut Report) -> bool {
    if !matches!(source.kind, Kind::Map(_) | Kind::Bad) {
        let message = format!("`<<` merges maps, but this is {}", source.describe());
        let help = "write `<<: *anchor`, where the anchor is on a map";
        report.add(Problem::new(Code::WrongShape, entry.key.span, message).help(help));
    }
    source.is_map()
}
