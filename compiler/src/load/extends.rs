//! `extends`: maps merge key by key, and everything else replaces.

use std::collections::HashMap;

use fracas_ir::limits::{EXPANDED_NODES, EXPANSION_FACTOR};

use super::MergedDef;
use crate::codes::Code;
use crate::model::{DefId, Section};
use crate::report::{Problem, Report};
use crate::span::Span;
use crate::wording::{cycle, quote};
use crate::yaml::{Entry, Node};

/// What says where a definition comes from is its own, and is not handed down.
const NOT_INHERITED: &[&str] = &["extends", "override", "renamed_from"];

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    OnTheWay,
    Done,
}

/// Merges each definition over the one that it extends, and gives the places that name one.
/// `allowance` is how many more nodes that may make.
pub fn follow_extends(
    section: Section,
    defs: &mut [MergedDef],
    allowance: &mut usize,
    report: &mut Report,
) -> Vec<(Span, DefId)> {
    let parents: Vec<_> =
        (0..defs.len()).map(|index| parent(section, defs, index, report)).collect();
    let mut progress = vec![Progress::Waiting; defs.len()];
    for start in 0..defs.len() {
        let mut line = Vec::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| progress[index] == Progress::Waiting) {
            progress[index] = Progress::OnTheWay;
            line.push(index);
            next = parents[index].map(|(parent, _)| parent);
        }
        let circle =
            line.iter().position(|&index| Some(index) == next).map_or(&[][..], |at| &line[at..]);
        if let Some((_, span)) =
            circle.iter().filter_map(|&index| parents[index]).min_by_key(|(_, span)| *span)
        {
            let members = cycle(circle.iter().map(|&index| &*defs[index].name));
            let problem = Problem::new(
                Code::Cycle,
                span,
                format!("`extends` goes round in a cycle: {members}"),
            );
            report.add(problem.help("one of them must stand on its own"));
        }
        for (at, &index) in line.iter().enumerate().rev() {
            progress[index] = Progress::Done;
            match parents[index] {
                Some(_) if at >= line.len() - circle.len() => defs[index].orphan = true,
                Some((parent, span)) => inherit(defs, index, parent, span, allowance, report),
                None => {}
            }
        }
    }
    let named = parents.into_iter().flatten();
    named.map(|(index, span)| (span, DefId { section, index: index as u32 })).collect()
}

fn parent(
    section: Section,
    defs: &mut [MergedDef],
    index: usize,
    report: &mut Report,
) -> Option<(usize, Span)> {
    let written = defs[index].node.get("extends")?;
    let name = &*fracas_ir::composed(written.text()?);
    let problem = match defs.binary_search_by(|def| def.name.as_str().cmp(name)) {
        Ok(found) if found != index => return Some((found, written.span)),
        Ok(_) => {
            let message = format!("{} extends itself, but no dependency defines it", quote(name));
            Problem::new(Code::Cycle, written.span, message)
                .help("extending its own name patches a dependency's definition: check `depends`")
        }
        Err(_) => {
            let others =
                defs.iter().map(|def| &*def.name).filter(|other| *other != defs[index].name);
            let message = format!("unknown {} {}", section.noun(), quote(name));
            Problem::new(Code::UnknownName, written.span, message)
                .help(format!("`extends` names another definition of `{}`", section.key()))
                .did_you_mean(report.speller.closest(name, others))
        }
    };
    report.add_unless_skipped(name, problem);
    defs[index].orphan = true;
    None
}

fn inherit(
    defs: &mut [MergedDef],
    index: usize,
    parent: usize,
    span: Span,
    allowance: &mut usize,
    report: &mut Report,
) {
    if *allowance > 0 {
        let node = lay_over(&defs[parent].node, NOT_INHERITED, &defs[index].node, &[]);
        *allowance = allowance.saturating_sub(node.weight());
        defs[index].node = node;
        if *allowance == 0 {
            let message = format!(
                "`extends` expands this pack past the limit of {EXPANDED_NODES} nodes and \
                 {EXPANSION_FACTOR} times its size"
            );
            let help = "move the large part that is shared to a definition of its own, and name it";
            report.add(Problem::new(Code::OverLimit, span, message).help(help));
            report.abandoned = true;
        }
    }
    defs[index].orphan |= defs[parent].orphan || *allowance == 0;
}

/// One definition over another, without the given keys of each.
pub fn lay_over(below: &Node, not_below: &[&str], above: &Node, not_above: &[&str]) -> Node {
    let without = |node: &Node, keys: &[&str]| {
        let kept = node.entries().iter().filter(|entry| !keys.contains(&entry.name()));
        Node {
            mended: node.mended || !node.is_map(),
            ..Node::map(node.span, kept.cloned().collect())
        }
    };
    merge(&without(below, not_below), &without(above, not_above), &mut Vec::new())
}

fn merge<'a>(below: &Node, above: &'a Node, path: &mut Vec<&'a str>) -> Node {
    if !below.is_map() || !above.is_map() || holds_ops(path) {
        return above.clone();
    }
    let mut entries = below.entries().to_vec();
    let places: HashMap<_, _> = below.entries().iter().map(Entry::name).zip(0..).collect();
    for entry in above.entries() {
        match places.get(entry.name()) {
            Some(&place) => {
                path.push(entry.name());
                let kept: &mut Entry = &mut entries[place];
                *kept =
                    Entry { key: entry.key.clone(), value: merge(&kept.value, &entry.value, path) };
                path.pop();
            }
            None => entries.push(entry.clone()),
        }
    }
    Node { mended: below.mended || above.mended, ..Node::map(above.span, entries) }
}

/// A lone op is a map, yet counts as a list.
fn holds_ops(path: &[&str]) -> bool {
    matches!(
        path,
        ["on_resolve" | "on_tick" | "on_apply" | "on_expire" | "on_depleted"]
            | ["on_event", _]
            | ["weapon", "on_hit"]
    )
}
