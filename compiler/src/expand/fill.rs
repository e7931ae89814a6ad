//! Copies a node with its placeholders filled in and its lists' entries repeated.

use std::collections::HashMap;
use std::sync::Arc;

use fracas_ir::composed;
use fracas_ir::limits::YAML_NESTING;

use super::placeholder::whole_placeholder;
use super::scope::{Bindings, Value};
use super::size::{size_and_height, text_size};
use super::views::Blank;
use super::{Expander, FOR_EACH, Scope};
use crate::codes::Code;
use crate::report::Problem;
use crate::span::Span;
use crate::yaml::{Entry, Kind, Node, is_null, repeated_key};

/// The error is where a value is lacking, so that its key or entry is left out.
pub type Filled = Result<Node, Span>;

pub fn holds_for_each(node: &Node) -> bool {
    node.entries().iter().any(|entry| entry.name() == FOR_EACH || holds_for_each(&entry.value))
        || node.items().iter().any(holds_for_each)
}

impl Expander<'_, '_> {
    /// A definition, without its `for_each` and the keys `left_out`.
    pub fn fill_definition(&mut self, node: &Node, left_out: &[&str], scope: &Scope) -> Node {
        match node.is_map() {
            true => self.fill_map(node, left_out, scope, 0),
            false => self.fill(node, scope, 0).unwrap_or_else(|_| node.clone()),
        }
    }

    /// `depth` is how many lists and maps of its definition are around it.
    pub fn fill(&mut self, node: &Node, scope: &Scope, depth: usize) -> Filled {
        let span = scope.span(node.span);
        if depth > YAML_NESTING {
            self.refuse_depth(span);
        }
        Ok(match &node.kind {
            _ if self.is_abandoned() => Node::new(span, Kind::Bad),
            Kind::Plain(text) | Kind::Quoted(text) => {
                match whole_placeholder(text).and_then(|name| self.value(name, scope, depth)) {
                    Some(value) => return self.place(value, span, depth),
                    None => self.fill_text(node, scope, depth),
                }
            }
            Kind::List(items) => self.fill_list(node, items, scope, depth),
            // A lone op counts as a list.
            Kind::Map(_) if is_repeated(node, scope) && node.get("op").is_some() => {
                self.fill_list(node, std::slice::from_ref(node), scope, depth)
            }
            Kind::Map(_) => self.fill_map(node, &[], scope, depth),
            Kind::Null | Kind::Bad => self.made(Node { span, ..node.clone() }, 1, scope),
        })
    }

    pub(super) fn value(&mut self, name: &str, scope: &Scope, depth: usize) -> Option<Value> {
        let name = &*composed(name);
        scope.bindings().find_map(|bindings| match bindings {
            Bindings::Row(row) => self.in_row(row, name, depth),
            Bindings::Arguments(arguments) => arguments.get(name).cloned().map(Value::Given),
        })
    }

    /// What no placeholder is in reach of is no expansion, and is not counted.
    pub(super) fn made(&mut self, node: Node, size: usize, scope: &Scope) -> Node {
        if !scope.is_empty() {
            self.charge(size);
        }
        node
    }

    fn place(&mut self, value: Value, placeholder: Span, depth: usize) -> Filled {
        let mut node = match value {
            Value::Blank(at) => return self.leave_out(at),
            Value::Name(name) => Node::new(placeholder, Kind::Plain(name)),
            Value::Given(node) => Node { span: self.views().place(node.span, placeholder), ..node },
        };
        // Only a cell can be this, which keeps its text for where it lands inside other text.
        if matches!(&node.kind, Kind::Plain(text) if is_null(text)) {
            node.kind = Kind::Null;
        }
        let (size, height) = size_and_height(&node);
        if depth + height > YAML_NESTING {
            self.refuse_depth(placeholder);
        }
        Ok(if self.charge(size) { node } else { Node::new(placeholder, Kind::Bad) })
    }

    /// It makes nothing, but is work all the same.
    fn leave_out(&mut self, blank: Span) -> Filled {
        self.charge(1);
        Err(blank)
    }

    fn refuse_depth(&mut self, span: Span) {
        let message = format!("once this is filled in, nesting passes the limit of {YAML_NESTING}");
        let help = "make a deep part a definition of its own, and name it";
        self.give_up(Problem::new(Code::OverLimit, span, message).help(help));
    }

    fn fill_list(&mut self, list: &Node, items: &[Node], scope: &Scope, depth: usize) -> Node {
        let mut filled = Vec::with_capacity(items.len());
        for item in items {
            if is_repeated(item, scope) {
                self.repeat_entry(item, scope, depth + 1, &mut filled);
                continue;
            }
            match self.fill(item, scope, depth + 1) {
                Ok(Node { kind: Kind::List(spliced), .. }) if item.text().is_some() => {
                    filled.extend_from_slice(&spliced);
                }
                other => filled.extend(other.ok()),
            }
        }
        let (span, kind) = (scope.span(list.span), Kind::List(Arc::new(filled)));
        self.made(Node { span, kind, mended: list.mended }, 1, scope)
    }

    pub(super) fn fill_map(
        &mut self,
        map: &Node,
        left_out: &[&str],
        scope: &Scope,
        depth: usize,
    ) -> Node {
        let (span, mut mended) = (scope.span(map.span), map.mended);
        let mut entries = Vec::with_capacity(map.entries().len());
        let mut has_new_keys = false;
        for entry in map.entries().iter().filter(|entry| !left_out.contains(&entry.name())) {
            let scope =
                &if depth == 0 && entry.name() == "meta" { scope.in_data() } else { *scope };
            let filled = self
                .fill(&entry.value, scope, depth + 1)
                .and_then(|value| Ok((self.fill_key(&entry.key, scope, depth + 1)?, value)));
            match filled {
                Ok((key, value)) if key.text().is_some() => {
                    has_new_keys |= key.text() != entry.key.text();
                    entries.push(Entry { key, value });
                }
                Ok(_) => mended = true,
                Err(at) => {
                    let blank = Blank { key: entry.key.clone(), at };
                    self.views().blanks.entry(span).or_default().push(blank);
                }
            }
        }
        if has_new_keys {
            mended |= self.drop_repeated_keys(&mut entries);
        }
        self.made(Node { mended, ..Node::map(span, entries) }, 1, scope)
    }

    /// Text, or what has been reported.
    pub(super) fn fill_key(&mut self, key: &Node, scope: &Scope, depth: usize) -> Filled {
        let whole = key.text().and_then(whole_placeholder);
        let mut filled = match whole.and_then(|name| Some((name, self.value(name, scope, depth)?)))
        {
            Some((_, Value::Blank(at))) => return self.leave_out(at),
            Some((name, value)) => {
                let placeholder = scope.span(key.span);
                match self.as_text(name, value, placeholder) {
                    Some((text, at)) => {
                        let span = at.map_or(placeholder, |at| self.views().place(at, placeholder));
                        let size = text_size(&text);
                        self.made(Node::new(span, Kind::Quoted(text)), size, scope)
                    }
                    None => Node::new(placeholder, Kind::Bad),
                }
            }
            None => self.fill_text(key, scope, depth),
        };
        if let Some(std::borrow::Cow::Owned(name)) = filled.text().map(composed) {
            filled.kind = Kind::Quoted(name.into());
        }
        Ok(filled)
    }

    /// Says whether there were any.
    fn drop_repeated_keys(&mut self, entries: &mut Vec<Entry>) -> bool {
        let (mut first_places, count) = (HashMap::new(), entries.len());
        entries.retain(|entry| match first_places.get(entry.name()) {
            Some(&first) => {
                self.reading.report.add(repeated_key(entry, first));
                false
            }
            None => first_places.insert(entry.name().to_owned(), entry.key.span).is_none(),
        });
        entries.len() < count
    }
}

fn is_repeated(node: &Node, scope: &Scope) -> bool {
    !scope.is_data && node.get(FOR_EACH).is_some()
}
