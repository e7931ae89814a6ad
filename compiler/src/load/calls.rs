//! `call` and `check` ops that name a template: it is filled in, and takes the place of their `with`.

use std::sync::Arc;

use fracas_ir::composed;
use fracas_ir::limits::{OP_NESTING, YAML_NESTING};

use super::extends::{Place, Resolver};
use super::template::WITH;
use crate::codes::Code;
use crate::expand::Use;
use crate::model::Section;
use crate::report::Problem;
use crate::wording::{cycle, quote};
use crate::yaml::{Entry, Kind, Node};

/// Room for every nesting of ops that is within its limit, which is checked when they are lowered.
const DEEPEST: usize = 4 * YAML_NESTING;

/// The key that names what an op runs, and the section that that is in.
pub fn callee_of(op: &Node) -> Option<(&Entry, Section)> {
    match op.get("op")?.text()? {
        "call" => Some((op.entry("ability")?, Section::Ability)),
        "check" => Some((op.entry("check")?, Section::Check)),
        _ => None,
    }
}

impl Resolver<'_, '_, '_> {
    pub fn fill_calls(&mut self) {
        // They are kept aside, since a template may extend a definition whose ops must still be as written.
        let mut filled = Vec::new();
        for section in Section::ALL {
            for index in 0..self.merged.section(section).len() {
                let def = &self.merged.section(section)[index];
                self.expander.cause = def.latest().written.key.span;
                filled.extend(
                    self.in_definition(&def.node.clone(), 0).map(|node| (section, index, node)),
                );
            }
        }
        for (section, index, node) in filled {
            self.merged.sections[section as usize][index].node = node;
        }
    }

    /// Each of these gives nothing if it finds nothing to change.
    fn in_definition(&mut self, definition: &Node, depth: usize) -> Option<Node> {
        self.in_entries(definition, &["meta", WITH, "add", "remove"], depth)
    }

    fn in_entries(&mut self, map: &Node, passed_over: &[&str], depth: usize) -> Option<Node> {
        let entries = changed(map.entries(), |entry| {
            let value = (!passed_over.contains(&entry.name())).then_some(&entry.value)?;
            Some(Entry { value: self.in_node(value, depth + 1)?, key: entry.key.clone() })
        });
        Some(Node { kind: Kind::Map(Arc::new(entries?)), ..*map })
    }

    fn in_node(&mut self, node: &Node, depth: usize) -> Option<Node> {
        match &node.kind {
            _ if self.expander.is_abandoned() => None,
            Kind::List(items) => {
                let items = changed(items, |item| self.in_node(item, depth + 1));
                Some(Node { kind: Kind::List(Arc::new(items?)), ..*node })
            }
            Kind::Map(_) => match callee_of(node) {
                Some((named, section)) => {
                    let inner = self.in_entries(node, &[WITH], depth);
                    self.call(inner.as_ref().unwrap_or(node), named, section, depth).or(inner)
                }
                // With nothing to be for, arguments must not be taken for a template that is filled in.
                None if matches!(node.get("op").and_then(Node::text), Some("call" | "check")) => {
                    node.get(WITH).map(|_| with_instead(node, None, None))
                }
                None => self.in_entries(node, &[], depth),
            },
            _ => None,
        }
    }

    fn call(&mut self, op: &Node, named: &Entry, section: Section, depth: usize) -> Option<Node> {
        let with = op.entry(WITH).filter(|with| !with.value.is_null());
        let name = named.value.text().map(composed);
        let failed = || Some(with_instead(op, None, Some(named)));
        let Some(index) = name.as_ref().and_then(|name| self.merged.find_template(section, name))
        else {
            return match name.filter(|name| self.merged.find(section, name).is_none()) {
                Some(name) if self.report_misspelt(section, &name, &named.value) => failed(),
                // What is not there at all is told when it is lowered.
                Some(_) => with.map(|_| with_instead(op, None, None)),
                None => {
                    let is_refused =
                        named.value.is_flawed() || self.refuse_arguments(with?, Some(&named.value));
                    Some(Node { mended: is_refused, ..with_instead(op, None, None) })
                }
            };
        };
        if let Some(problem) = self.recursion(section, index, named) {
            self.expander.report().add(problem);
            return failed();
        }
        if depth > DEEPEST {
            let message = format!("op nesting passes the limit of {OP_NESTING}");
            let help =
                "list ops one after another in place of nesting them; `call` counts as a level";
            self.expander
                .give_up(Problem::new(Code::OverLimit, self.expander.cause, message).help(help));
            return None;
        }
        let filling = self.bind(section, index, named, with, None);
        let (filled, orphan) = self.resolve(section, Place::Template(index), Some(filling));
        let mut value = self.in_definition(&filled, depth + 1).unwrap_or(filled);
        value.mended |= orphan;
        let key =
            Node::new(with.map_or(named.key.span, |with| with.key.span), Kind::Plain(WITH.into()));
        Some(with_instead(op, Some(Entry { key, value }), None))
    }

    /// Lowering knows nothing of templates, so it could not guess one.
    fn report_misspelt(&mut self, section: Section, name: &str, written: &Node) -> bool {
        let guess = (!self.merged.templates(section).is_empty())
            .then(|| self.expander.report().speller.closest(name, self.merged.names(section)));
        let Some(guess) =
            guess.flatten().filter(|guess| self.merged.find(section, guess).is_none())
        else {
            return false;
        };
        let message = format!("unknown {} {}", section.noun(), quote(name));
        let problem =
            Problem::new(Code::UnknownName, written.span, message).did_you_mean(Some(guess));
        self.expander.report().add_unless_skipped(name, problem);
        true
    }

    /// An op that is an argument belongs to whoever wrote it, so a template may be given a call of itself.
    fn recursion(&self, section: Section, index: usize, named: &Entry) -> Option<Problem> {
        let (files, name) =
            (&self.expander.reading.files, self.merged.templates(section)[index].def.name.as_str());
        let mut calls = vec![(name, named.value.span)];
        let around = files.views.uses_around(named.key.span).filter_map(|made_by| match made_by {
            Use::Template(used) => Some(used),
            Use::Row(_) => None,
        });
        for used in around {
            if (used.section, &*used.name) != (section, name) {
                calls.push((&used.name, used.at));
                continue;
            }
            calls.reverse();
            let first = (0..calls.len()).min_by_key(|&at| files.written(calls[at].1)).unwrap_or(0);
            // The call before the first names the template that holds the first.
            let names =
                (0..calls.len()).map(|at| calls[(first + calls.len() - 1 + at) % calls.len()].0);
            let message = format!("this call is recursive, in the cycle {}", cycle(names));
            let problem = Problem::new(Code::RecursiveCall, files.written(calls[first].1), message)
                .help("nothing may run itself, even under a condition: use `repeat` for a loop");
            return Some(problem);
        }
        None
    }
}

/// The op with another `with`, or none, and with its callee as already reported if that is given.
fn with_instead(op: &Node, with: Option<Entry>, failed: Option<&Entry>) -> Node {
    let kept = op.entries().iter().filter(|entry| entry.name() != WITH).map(|entry| {
        match failed.is_some_and(|failed| failed.name() == entry.name()) {
            true => Entry { key: entry.key.clone(), value: Node::new(entry.value.span, Kind::Bad) },
            false => entry.clone(),
        }
    });
    Node { kind: Kind::Map(Arc::new(kept.chain(with).collect())), ..*op }
}

/// The parts, if any has something to take its place.
fn changed<T: Clone>(parts: &[T], mut change: impl FnMut(&T) -> Option<T>) -> Option<Vec<T>> {
    let mut copy: Option<Vec<T>> = None;
    for (index, part) in parts.iter().enumerate() {
        if let Some(new) = change(part) {
            copy.get_or_insert_with(|| parts.to_vec())[index] = new;
        }
    }
    copy
}
