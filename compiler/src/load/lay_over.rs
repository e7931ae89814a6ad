//! One definition over another: maps merge key by key, and everything else replaces.

use std::collections::HashMap;

use crate::model::Section;
use crate::yaml::{Entry, Kind, Node};

/// Without the given keys of each.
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

/// A patch's `with` over that of what it patches.
pub fn merge_arguments(below: &Node, above: &Node) -> Node {
    merge(below, above, &mut vec!["with"])
}

fn merge<'a>(below: &Node, above: &'a Node, path: &mut Vec<&'a str>) -> Node {
    if !below.is_map() || !above.is_map() || is_lone_op(above, path) {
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

/// A lone op or reaction is a map, yet counts as a list. `path` holds the keys that lead to it.
pub fn is_lone_op(node: &Node, path: &[&str]) -> bool {
    match path {
        ["on_resolve" | "on_tick" | "on_apply" | "on_expire" | "on_depleted"]
        | ["on_event" | "on_reaction", _]
        | ["channel", "on_tick"]
        | ["weapon", "on_hit"] => node.is_map(),
        ["with", _, ..] => node.get("op").is_some(),
        _ => false,
    }
}

/// Shorthands are spelt out, so that they merge as the maps that they stand for.
pub fn long_form(section: Section, node: &Node) -> Node {
    match (section, &node.kind) {
        (_, Kind::Null) => Node { kind: Kind::Map(Default::default()), ..*node },
        (Section::Attribute, Kind::Plain(_) | Kind::Quoted(_) | Kind::List(_)) => {
            node.under("base")
        }
        (Section::Formula, Kind::Plain(_) | Kind::Quoted(_) | Kind::List(_)) => node.under("value"),
        (Section::Module, Kind::Plain(_) | Kind::Quoted(_) | Kind::List(_)) => node.under("code"),
        (Section::LootTable, Kind::List(_)) => node.under("entries"),
        (Section::Scenario, Kind::Map(_)) => rewrite(node, |entry| match entry.name() {
            "cast" if entry.value.is_map() => {
                rewrite(&entry.value, |member| match member.value.text() {
                    Some(_) => member.value.under("creature"),
                    None => member.value.clone(),
                })
            }
            _ => entry.value.clone(),
        }),
        _ => node.clone(),
    }
}

fn rewrite(map: &Node, value: impl Fn(&Entry) -> Node) -> Node {
    let entries =
        map.entries().iter().map(|entry| Entry { key: entry.key.clone(), value: value(entry) });
    Node { mended: map.mended, ..Node::map(map.span, entries.collect()) }
}
