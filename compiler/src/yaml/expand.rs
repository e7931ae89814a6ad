//! Aliases and `<<` keys.

use std::collections::HashSet;
use std::sync::Arc;

use fracas_ir::limits::EXPANSION_FACTOR;

use super::parse::Parsed;
use super::{Entry, Kind, Node};
use crate::codes::Code;
use crate::report::{Problem, Report};

/// The documents of files that belong together; none if their aliases make too much of them.
pub fn expand(files: Vec<Parsed>, report: &mut Report) -> Vec<Node> {
    let written: usize = files.iter().map(|file| file.written).sum();
    let expanded = files.iter().map(|file| file.expanded).fold(0, usize::saturating_add);
    if let Some((_, alias)) = files.iter().filter_map(|file| file.largest_alias).max()
        && expanded > written * EXPANSION_FACTOR
    {
        let message =
            format!("aliases expand this past the limit of {EXPANSION_FACTOR} times its size");
        let problem = Problem::new(Code::OverLimit, alias, message).label("the largest alias");
        report.add(problem.help("write a large part once as a definition, and name it"));
        report.incomplete = true;
        return Vec::new();
    }
    let mut documents = Vec::new();
    for file in files {
        documents.extend(file.documents.into_iter().map(|document| match file.has_merge_keys {
            true => apply_merge_keys(&document, report),
            false => document,
        }));
    }
    documents
}

/// Puts the entries that each `<<` names in its place. A map's own keys win, then earlier merges.
fn apply_merge_keys(node: &Node, report: &mut Report) -> Node {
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
