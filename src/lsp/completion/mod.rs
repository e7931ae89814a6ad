//! What may be typed at the cursor.

mod formula;
mod lua;
mod yaml;

use std::collections::HashSet;

use lsp_types::{
    CompletionItem, CompletionItemKind as Icon, CompletionParams, CompletionTextEdit,
    Documentation, TextEdit,
};

use super::formula::word_at;
use super::hover::markdown;
use super::names::{self, Kind, Site};
use super::outline::{Outline, Role};
use super::script;
use super::shape::Shape;
use super::workspace::{Cursor, Workspace};

/// Put at the cursor, so that the outline has a scalar there even before anything is typed. No name
/// holds it, so the word being typed is never offered back.
const CARET: char = '‸';

pub fn complete(workspace: &Workspace, params: CompletionParams) -> Option<Vec<CompletionItem>> {
    let cursor = workspace.cursor(&params.text_document_position)?;
    let (document, offset) = (cursor.document, cursor.offset);
    let word = word_at(&document.text[..offset], offset);
    let trigger = params.context.and_then(|context| context.trigger_character);
    let only_for_lua = trigger.is_some_and(|typed| [":", "\"", "'"].contains(&typed.as_str()));
    let items = match document.is_yaml() {
        true => in_yaml(cursor, word.start, only_for_lua)?,
        false => in_lua_file(cursor, word.start)?,
    };

    let (range, mut seen) = (document.range(word), HashSet::new());
    let items =
        items.into_iter().filter(|item| seen.insert((item.label.clone(), item.detail.clone())));
    let placed = items.enumerate().map(|(rank, mut item)| {
        let text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        item.text_edit = Some(CompletionTextEdit::Edit(TextEdit::new(range, text)));
        item.sort_text = Some(format!("{rank:06}"));
        item
    });
    Some(placed.collect())
}

/// `word` is where the word that is being typed starts.
fn in_yaml(cursor: Cursor, word: usize, only_for_lua: bool) -> Option<Vec<CompletionItem>> {
    let mut text = cursor.document.text.clone();
    text.insert(cursor.offset, CARET);
    let outline = Outline::of(&text);
    let scalar = outline.scalar_at(cursor.offset)?;
    let (before, node) = (text.get(scalar.bytes.start..word)?, scalar.node);
    let mut offers = Offers { site: Site { cursor, outline: &outline, node }, items: Vec::new() };
    if before.ends_with('<') {
        offers.placeholders();
        if !offers.items.is_empty() {
            return Some(offers.items);
        }
    }
    if let Some(site) = script::site(&outline, node).filter(|_| scalar.role == Role::Value) {
        offers.lua(before, site);
        return Some(offers.items);
    } else if only_for_lua {
        return None;
    }

    let shape = Shape::at(&outline, node);
    if scalar.role != Role::Value && before.is_empty() {
        offers.keys(&shape, if scalar.role == Role::Key { "" } else { ": " });
    }
    let is_in_a_map = !offers.items.is_empty()
        && (outline.nodes[node].key.is_some() || outline.entries(node).next().is_some());
    if scalar.role == Role::Value || (scalar.role == Role::Either && !is_in_a_map) {
        // An argument that is more than one word is most likely a formula.
        let is_formula = shape.is_formula()
            || (!before.is_empty() && outline.keys_above(node).skip(1).any(|key| key == "with"));
        if is_formula && !text[word..].starts_with(|first: char| first.is_ascii_digit()) {
            offers.formula(before, scalar.bytes.clone());
        } else if before.is_empty() {
            offers.values(&shape);
        }
    }
    Some(offers.items)
}

fn in_lua_file(cursor: Cursor, word: usize) -> Option<Vec<CompletionItem>> {
    let sites = cursor.document.is_lua().then(|| script::sites_of_file(cursor))?;
    let outline = Outline::of("");
    let mut offers =
        Offers { site: Site { cursor, outline: &outline, node: 0 }, items: Vec::new() };
    sites.into_iter().for_each(|site| offers.lua(&cursor.document.text[..word], site));
    Some(offers.items)
}

struct Offers<'a> {
    site: Site<'a>,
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
