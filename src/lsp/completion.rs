//! What may be typed at the cursor.

use std::collections::HashSet;

use fracas_compiler::internal::{FUNCTIONS, Function, KEYWORDS, continues_name};
use lsp_types::{
    CompletionItem, CompletionItemKind as Icon, CompletionParams, CompletionTextEdit,
    Documentation, TextEdit,
};

use super::formula::{self, CONTEXT, Next, SCOPES};
use super::hover::markdown;
use super::names::{self, ATTRIBUTE, Kind, POOL, Site};
use super::outline::{Outline, Role};
use super::shape::{Shape, Term};
use super::workspace::Workspace;

/// Put at the cursor, so that the outline has a scalar there even before anything is typed. No name
/// holds it, so the word being typed is never offered back.
const CARET: char = '‸';

pub fn complete(workspace: &Workspace, params: CompletionParams) -> Option<Vec<CompletionItem>> {
    let cursor = workspace.cursor(&params.text_document_position)?;
    let (document, offset) = (cursor.document, cursor.offset);
    let mut text = document.is_yaml().then(|| document.text.clone())?;
    text.insert(offset, CARET);
    let outline = Outline::of(&text);
    let scalar = outline.scalar_at(offset)?;
    let typed = &text[scalar.bytes.start..offset];
    let word = formula::word_at(typed, typed.len());
    let (before, word) = typed.split_at(word.start);

    let site = Site { cursor, outline: &outline, node: scalar.node };
    let mut offers = Offers { site, shape: Shape::at(&outline, scalar.node), items: Vec::new() };
    if scalar.role != Role::Value && before.is_empty() {
        offers.keys(if scalar.role == Role::Key { "" } else { ": " });
    }
    let is_in_a_map = !offers.items.is_empty()
        && (outline.nodes[site.node].key.is_some() || outline.entries(site.node).next().is_some());
    if scalar.role == Role::Value || (scalar.role == Role::Either && !is_in_a_map) {
        if offers.shape.is_formula() && !word.starts_with(|first: char| first.is_ascii_digit()) {
            offers.formula(before);
        } else if before.is_empty() {
            offers.values();
        }
    }

    let range = document.range(offset - word.len()..offset);
    let mut seen = HashSet::new();
    let items = offers
        .items
        .into_iter()
        .filter(|item| seen.insert((item.label.clone(), item.detail.clone())));
    let placed = items.enumerate().map(|(rank, mut item)| {
        let text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        item.text_edit = Some(CompletionTextEdit::Edit(TextEdit::new(range, text)));
        item.sort_text = Some(format!("{rank:06}"));
        item
    });
    Some(placed.collect())
}

struct Offers<'a> {
    site: Site<'a>,
    shape: Shape,
    /// The likeliest first.
    items: Vec<CompletionItem>,
}

impl Offers<'_> {
    fn offer(&mut self, label: &str, icon: Icon, detail: Option<String>, about: &str) {
        self.items.push(CompletionItem {
            label: label.to_owned(),
            kind: Some(icon),
            detail,
            documentation: (!about.is_empty())
                .then(|| Documentation::MarkupContent(markdown(about))),
            ..Default::default()
        });
    }

    /// Those that the map does not have yet, the required ones first.
    fn keys(&mut self, colon: &str) {
        let mut keys: Vec<_> = self.shape.keys().collect();
        keys.sort_by_key(|key| !self.shape.requires(key.name));
        for Term { name, about } in keys {
            self.offer(
                name,
                Icon::PROPERTY,
                self.shape.requires(name).then(|| "required".into()),
                about,
            );
        }
        let Site { outline, node, .. } = self.site;
        let chosen = self.shape.of_keys();
        self.choices(chosen.choices().collect());
        if chosen.is_name() {
            self.names(names::kinds_for(outline.nodes[node].key.unwrap_or_default()));
        }
        let written: HashSet<_> = outline.entries(node).map(|(key, _)| key).collect();
        self.items.retain(|item| !written.contains(item.label.as_str()));
        for item in &mut self.items {
            item.insert_text = Some(format!("{}{colon}", item.label));
        }
    }

    fn values(&mut self) {
        self.choices(self.shape.choices().collect());
        let Site { outline, node, .. } = self.site;
        let keys: Vec<_> = outline.keys_above(node).collect();
        match keys[..] {
            ["depends"] => {
                for name in fracas_packs::names() {
                    self.offer(name, Icon::MODULE, Some("built-in pack".into()), "");
                }
            }
            _ if !self.shape.is_name() => {}
            ["extends", _, section] => self.names(&[Kind::Defined(section)]),
            [_, "cast", _, "scenario_defs"] => self.names(names::kinds_for("creature")),
            [key, ..] => self.names(names::kinds_for(key)),
            [] => {}
        }
    }

    fn choices(&mut self, choices: Vec<Term>) {
        for Term { name, about } in choices {
            self.offer(name, Icon::ENUM_MEMBER, None, about);
        }
    }

    fn names(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            let noun =
                if let Kind::Defined(section) = kind { Some(names::noun(section)) } else { None };
            for (name, about) in self.site.names(kind) {
                self.offer(&name, Icon::VARIABLE, noun.clone(), &about);
            }
        }
    }
}

/// Inside a formula.
impl Offers<'_> {
    fn formula(&mut self, before: &str) {
        let Site { outline, node, .. } = self.site;
        let is_attribute = outline.section(node) == "attribute_defs";
        let is_expectation = outline.keys_above(node).next() == Some("expect");
        match formula::next(before) {
            Next::Argument("$entity") => self.scopes(is_expectation),
            Next::Argument(parameter) => self.names(names::kinds_for(parameter)),
            Next::PartOf(whole) => self.parts(whole),
            Next::Anything => {
                if is_attribute {
                    self.names(&[ATTRIBUTE]);
                    self.functions(|function| function.name == "has_tag");
                } else if is_expectation {
                    self.scopes(true);
                } else {
                    self.entity();
                    self.scopes(false);
                    self.context();
                }
                self.functions(|function| !function.is_query());
                KEYWORDS.iter().for_each(|word| self.offer(word, Icon::KEYWORD, None, ""));
            }
        }
    }

    fn parts(&mut self, whole: &str) {
        for (path, about) in CONTEXT {
            if let Some(part) = path.strip_prefix(whole).and_then(|rest| rest.strip_prefix('.')) {
                self.offer(part, Icon::FIELD, None, about);
            }
        }
        if whole.strip_prefix('$').is_some_and(|name| name.starts_with(continues_name)) {
            if self.items.is_empty() {
                self.entity();
            }
        } else if self.site.names(POOL).contains_key(whole) {
            self.offer("max", Icon::FIELD, None, "The most that the pool can hold.");
        }
    }

    fn entity(&mut self) {
        self.names(&[ATTRIBUTE, POOL]);
        self.functions(Function::is_query);
    }

    fn scopes(&mut self, only_the_cast: bool) {
        self.dollar_names(Kind::Cast);
        if !only_the_cast {
            SCOPES.iter().for_each(|(name, about)| self.offer(name, Icon::MODULE, None, about));
        }
    }

    fn context(&mut self) {
        self.dollar_names(Kind::Stored);
        CONTEXT.iter().for_each(|(path, about)| self.offer(path, Icon::FIELD, None, about));
    }

    fn dollar_names(&mut self, kind: Kind) {
        for name in self.site.names(kind).into_keys() {
            self.offer(&format!("${name}"), Icon::VARIABLE, None, "");
        }
    }

    fn functions(&mut self, wanted: fn(&Function) -> bool) {
        for function in FUNCTIONS.iter().filter(|function| wanted(function)) {
            self.offer(function.name, Icon::FUNCTION, Some(function.usage()), function.about);
        }
    }
}
