//! `remove` and `add`: change the lists that a definition has once it is merged.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::slice;
use std::sync::Arc;

use fracas_ir::composed;

use super::lay_over::is_lone_op;
use crate::codes::Code;
use crate::expand::Views;
use crate::report::{Problem, Report};
use crate::wording::quote;
use crate::yaml::{Entry, Kind, Node};

const REMOVE: &str = "remove";
const ADD: &str = "add";

pub fn has_edits(definition: &Node) -> bool {
    definition.entries().iter().any(|entry| matches!(entry.name(), REMOVE | ADD))
}

/// Makes the edits that `part` asks for. An `orphan` lacks what it extends, and so may lack any entry.
pub fn edit_lists(
    merged: &Node,
    part: &Node,
    orphan: bool,
    views: &Views,
    report: &mut Report,
) -> Node {
    [REMOVE, ADD].into_iter().fold(merged.clone(), |node, verb| {
        let Some(edits) = part.get(verb).filter(|edits| !edits.is_null()) else { return node };
        let mut editor = Editor { verb, path: Vec::new(), orphan, is_flawed: false, views, report };
        let mut edited = editor.edit(Some(&node), edits).unwrap_or(node);
        edited.mended |= editor.is_flawed;
        edited
    })
}

struct Editor<'e> {
    verb: &'static str,
    /// The keys that lead to what is being edited.
    path: Vec<&'e str>,
    orphan: bool,
    is_flawed: bool,
    views: &'e Views,
    report: &'e mut Report,
}

impl<'e> Editor<'e> {
    /// Nothing, if nothing changes.
    fn edit(&mut self, target: Option<&Node>, edits: &'e Node) -> Option<Node> {
        let target = target.filter(|target| !target.is_null());
        self.is_flawed |= edits.is_flawed();
        let is_unread = |node: &Node| matches!(node.kind, Kind::Bad);
        if edits.is_null() || is_unread(edits) || target.is_some_and(is_unread) {
            return None;
        }
        let (verb, key) = (self.verb, self.path.last().copied().unwrap_or(self.verb));
        let (message, help) = match (self.as_list(edits), target.map(|target| self.as_list(target))) {
            (Some(entries), None | Some(Some(_))) if !self.path.is_empty() => {
                let before = target.and_then(|target| self.as_list(target)).unwrap_or_default();
                let after = if verb == ADD { [before, entries].concat() } else { self.without(before, entries) };
                let (span, mended) = target.map_or((edits.span, false), |target| (target.span, target.mended));
                return (after.len() != before.len()).then(|| Node { span, kind: Kind::List(Arc::new(after)), mended });
            }
            (None, None | Some(None)) if edits.is_map() && target.is_none_or(Node::is_map) => {
                return self.edit_map(target, edits);
            }
            _ if self.path.is_empty() => (
                format!("expected a map for `{verb}`, found {}", edits.describe()),
                format!("say which list it is for: `{verb}: {{tags: [undead]}}`"),
            ),
            (_, Some(None)) => (
                format!("`{verb}` is for lists, but {} is {}", quote(key), target.map_or("nothing", Node::describe)),
                "to change it, write the key beside `extends`: a map is merged, and null brings back a default".to_owned(),
            ),
            _ => (
                format!("expected a list for {}, found {}", quote(key), edits.describe()),
                format!("`{verb}` is for lists: put brackets around the entries, even around one"),
            ),
        };
        self.report.skipped.push(edits.span);
        self.refuse(Problem::new(Code::WrongShape, edits.span, message).help(help));
        None
    }

    fn as_list<'n>(&self, node: &'n Node) -> Option<&'n [Node]> {
        match &node.kind {
            Kind::List(items) => Some(items),
            _ => is_lone_op(node, &self.path).then_some(slice::from_ref(node)),
        }
    }

    fn edit_map(&mut self, target: Option<&Node>, edits: &'e Node) -> Option<Node> {
        let before = target.map_or(&[][..], Node::entries);
        let places: HashMap<_, _> = before.iter().map(Entry::name).zip(0..).collect();
        let mut after: Option<Vec<Entry>> = None;
        for entry in edits.entries() {
            let place: Option<usize> = places.get(entry.name()).copied();
            self.path.push(entry.name());
            let edited = self.edit(place.map(|place| &before[place].value), &entry.value);
            self.path.pop();
            let Some(value) = edited else { continue };
            let after = after.get_or_insert_with(|| before.to_vec());
            match place {
                Some(place) => after[place].value = value,
                None => after.push(Entry { key: entry.key.clone(), value }),
            }
        }
        Some(Node { kind: Kind::Map(Arc::new(after?)), ..*target.unwrap_or(edits) })
    }

    /// Entries are looked up by their traits, so that long lists do not take quadratic time.
    fn without(&mut self, entries: &[Node], unwanted: &[Node]) -> Vec<Node> {
        let mut bearers: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            for mark in
                [false, true].into_iter().flat_map(|as_formula| self.traits(entry, as_formula))
            {
                bearers.entry(mark).or_default().insert(index);
            }
        }
        let is_excused = self.orphan || entries.iter().any(Node::is_flawed);
        let (mut is_removed, mut found) = (vec![false; entries.len()], BTreeMap::new());
        for pattern in unwanted {
            // With a key fewer it would match more than its author wrote.
            if self.views.lost_a_key(pattern.span) {
                continue;
            }
            if pattern.is_map() && pattern.entries().is_empty() {
                self.matches_all(pattern);
                continue;
            }
            let is_there = *found.entry(self.traits(pattern, false)).or_insert_with_key(|traits| {
                let sets: Option<Vec<_>> = traits.iter().map(|mark| bearers.get(mark)).collect();
                let sets = sets.unwrap_or_default();
                let rarest = sets.iter().copied().min_by_key(|set| set.len()).into_iter().flatten();
                let matching = rarest.filter(|index| sets.iter().all(|set| set.contains(index)));
                matching.fold(false, |_, &index| {
                    is_removed[index] = true;
                    true
                })
            });
            if !is_there && !is_excused && !holds_an_error(pattern) {
                self.not_there(pattern, entries);
            }
        }
        entries
            .iter()
            .zip(is_removed)
            .filter(|(_, is_removed)| !is_removed)
            .map(|(entry, _)| entry.clone())
            .collect()
    }

    /// An entry matches a pattern if it has all of its traits. A map has one for each key.
    fn traits(&self, node: &Node, as_formula: bool) -> Vec<String> {
        let each = node.entries().iter().map(|entry| {
            format!("{:?}: {}", entry.name(), self.spelling(&entry.value, as_formula))
        });
        match node.is_map() {
            true => each.chain(["a map".to_owned()]).collect(),
            false => vec![self.spelling(node, as_formula)],
        }
    }

    /// The same for equal values, however they are written.
    fn spelling(&self, node: &Node, as_formula: bool) -> String {
        match &node.kind {
            Kind::Null | Kind::Bad => String::new(),
            Kind::List(items) => {
                let items: Vec<_> =
                    items.iter().map(|item| self.spelling(item, as_formula)).collect();
                format!("[{}]", items.join(","))
            }
            Kind::Map(_) => {
                let mut traits = self.traits(node, as_formula);
                traits.sort();
                format!("{{{}}}", traits.join(","))
            }
            Kind::Plain(text) | Kind::Quoted(text) => {
                let formula = self.views.as_formula(node.span).filter(|_| as_formula);
                let plain = Node::new(node.span, Kind::Plain(text.clone()));
                let value = plain.as_number().map(|number| number.to_string()).or(plain.respelt());
                format!(
                    "{:?}",
                    value.map_or(composed(formula.map_or(text, |(_, text)| text)), Into::into)
                )
            }
        }
    }

    fn matches_all(&mut self, pattern: &Node) {
        if pattern.is_flawed() {
            self.is_flawed = true;
            return;
        }
        let key = self.path.last().copied().unwrap_or_default();
        let message = format!("an empty map does not say which entry of {} to remove", quote(key));
        let help = format!(
            "give some of the entry's keys; to empty the list, write {} outside `remove`",
            quote(&format!("{key}: []"))
        );
        self.refuse(Problem::new(Code::WrongShape, pattern.span, message).help(help));
    }

    fn not_there(&mut self, pattern: &Node, entries: &[Node]) {
        let key = quote(self.path.last().copied().unwrap_or_default());
        let message = match pattern.text() {
            Some(text) => format!("{} is not in {key}, so it cannot be removed", quote(text)),
            None => format!("no entry of {key} is like this, so it cannot be removed"),
        };
        let help = match entries.is_empty() {
            true => format!("{key} is empty here: check the key, and what this extends"),
            false => "write the entry as it is inherited; for a map, some of its keys are enough"
                .to_owned(),
        };
        let guess = pattern.text().and_then(|text| {
            self.report.speller.closest(text, entries.iter().filter_map(Node::text))
        });
        self.refuse(
            Problem::new(Code::NothingToRemove, pattern.span, message)
                .help(help)
                .did_you_mean(guess),
        );
    }

    fn refuse(&mut self, problem: Problem) {
        self.is_flawed = true;
        self.report.add(problem);
    }
}

fn holds_an_error(node: &Node) -> bool {
    let values = node.entries().iter().map(|entry| &entry.value);
    node.is_flawed() || values.chain(node.items()).any(holds_an_error)
}
