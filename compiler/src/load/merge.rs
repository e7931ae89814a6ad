//! Stacks each pack's definitions on those of the layers below.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use fracas_ir::composed;
use fracas_ir::limits::DEFINITIONS_IN_A_SECTION;
use serde::de::DeserializeOwned;

use super::extends::Resolver;
use super::layer::Layer;
use super::template::{Template, is_template};
use crate::codes::Code;
use crate::decode::Decoder;
use crate::expand::{Arguments, Expander, FOR_EACH, Made, Row};
use crate::model::{Def, DefId, Headed, Section, Spanned, Text};
use crate::report::Problem;
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{Entry, Node};

/// Every section's definitions in name order, as nodes.
#[derive(Default)]
pub struct Merged {
    pub(super) sections: [Vec<MergedDef>; Section::ALL.len()],
    pub(super) templates: [Vec<Template>; Section::ALL.len()],
    /// Where `extends` names each definition.
    pub extended: Vec<(Span, DefId)>,
    /// Where each template is named, by its place among its section's templates.
    pub template_uses: Vec<(Span, DefId)>,
}

pub struct MergedDef {
    pub name: String,
    pub node: Node,
    /// Never empty; lowest layer first.
    pub history: Vec<Change>,
    /// It was defined twice.
    pub disputed: bool,
    /// What it extends is not there.
    pub orphan: bool,
    /// The template that it extends, by its place, and what that was filled in with.
    pub template: Option<Box<(usize, Arguments)>>,
}

/// What one layer did to a definition.
pub struct Change {
    /// Counted from the lowest.
    pub layer: usize,
    pub action: &'static str,
    pub extends: Option<String>,
    /// Of the name.
    pub span: Span,
    /// The name and the keys, with their placeholders.
    pub written: Entry,
    /// What a `for_each` made it for.
    pub row: Option<Row>,
    /// The file that it is in, or the row's view of that.
    pub(super) file: u32,
    is_template: bool,
}

const PATCHED: &str = "patched";

impl MergedDef {
    pub fn latest(&self) -> &Change {
        &self.history[self.history.len() - 1]
    }

    /// The latest whole definition, and the patches of it.
    pub(super) fn in_force(&self) -> &[Change] {
        &self.history
            [self.history.iter().rposition(|change| change.action != PATCHED).unwrap_or(0)..]
    }
}

impl Change {
    /// Where to send someone who looks for it.
    pub fn place(&self) -> Span {
        self.row.as_ref().map_or(self.span, Row::span)
    }
}

impl Merged {
    pub fn new(layers: &[Layer], expander: &mut Expander) -> Self {
        let expands = layers.iter().any(|layer| layer.expands);
        let (defined, disputed) = Default::default();
        let mut stack = Stack { expander, expands, defined, disputed };
        for (index, layer) in layers.iter().enumerate() {
            stack.add(index, layer);
        }
        let mut merged = Self::default();
        for (section, defined) in Section::ALL.into_iter().zip(stack.defined) {
            if let Some(excess) = defined.values().nth(DEFINITIONS_IN_A_SECTION) {
                let message = format!(
                    "`{}` passes the limit of {DEFINITIONS_IN_A_SECTION} definitions",
                    section.key()
                );
                let problem =
                    Problem::new(Code::OverLimit, excess.latest().written.key.span, message);
                expander.give_up(problem.help("split the game into packs that are built apart"));
            }
            for def in defined.into_values() {
                match def.latest().is_template {
                    true => merged.templates[section as usize]
                        .push(Template::new(section, def, expander)),
                    false => merged.sections[section as usize].push(def),
                }
            }
        }
        // A table's row counts as a name and a map.
        let written =
            layers.iter().map(|layer| layer.nodes).sum::<usize>() + 2 * expander.table_rows();
        let mut resolver = Resolver::new(&mut merged, expander, written, expands);
        resolver.follow_extends();
        resolver.merged.sections[Section::Scenario as usize]
            .retain(|def| def.latest().layer + 1 == layers.len());
        if expands {
            resolver.fill_calls();
            resolver.try_unused_templates();
        }
        merged
    }

    pub fn section(&self, section: Section) -> &[MergedDef] {
        &self.sections[section as usize]
    }

    pub fn templates(&self, section: Section) -> &[Template] {
        &self.templates[section as usize]
    }

    pub fn find(&self, section: Section, name: &str) -> Option<usize> {
        self.section(section).binary_search_by(|def| def.name.as_str().cmp(name)).ok()
    }

    pub fn find_template(&self, section: Section, name: &str) -> Option<usize> {
        self.templates(section).binary_search_by(|found| found.def.name.as_str().cmp(name)).ok()
    }

    /// Of the definitions, then of the templates.
    pub(super) fn names(&self, section: Section) -> impl Iterator<Item = &str> {
        let templates = self.templates(section).iter().map(|template| &template.def);
        self.section(section).iter().chain(templates).map(|def| def.name.as_str())
    }

    pub fn decode<T: DeserializeOwned>(&self, section: Section, decoder: &Decoder) -> Vec<Def<T>> {
        let decode = |def: &MergedDef| {
            let read: Spanned<Headed<T>> = decoder.decode(&def.name, &def.node, &[])?;
            Some(Def {
                name: Text::new(def.name.clone(), def.latest().span),
                header: read.value.shared,
                body: read.value.own,
                faults: read.faults + u32::from(def.disputed || def.orphan),
                orphan: def.orphan,
            })
        };
        self.section(section).iter().filter_map(decode).collect()
    }
}

/// The layers so far.
struct Stack<'e, 'r, 'a> {
    expander: &'e mut Expander<'r, 'a>,
    /// Some layer has a template or a `for_each`.
    expands: bool,
    defined: [BTreeMap<Arc<str>, MergedDef>; Section::ALL.len()],
    /// The repeated definitions that have been told of a clash.
    disputed: HashSet<Span>,
}

impl Stack<'_, '_, '_> {
    fn add(&mut self, index: usize, layer: &Layer) {
        let order = match layer.expands {
            true => self.expander.order_sections(index, &layer.definitions),
            false => Section::ALL.to_vec(),
        };
        for section in order {
            self.expander.section = section;
            for (_, entry) in layer.definitions.iter().filter(|(own, _)| *own == section) {
                match entry.value.entry(FOR_EACH).filter(|written| !written.value.is_null()) {
                    Some(written) => {
                        for made in self.expander.repeat_definition(entry, written) {
                            self.define(section, index, entry, Some(made));
                        }
                    }
                    // A scenario's name is any text.
                    None if section != Section::Scenario && self.expander.refuse_pattern(entry) => {
                    }
                    None => self.define(section, index, entry, None),
                }
            }
        }
    }

    fn define(&mut self, section: Section, layer: usize, entry: &Entry, made: Option<Made>) {
        let mut header = |key| {
            let written = entry.value.get(key)?;
            made.as_ref().map_or(Some(written.clone()), |made| self.expander.peek(written, made))
        };
        let (extends, replaces) = (header("extends"), header("override"));
        let key = made.as_ref().map_or(&entry.key, |made| &made.name);
        let (Some(name), span) = (key.shared_text().cloned(), key.span) else { return };
        let extends = extends.as_ref().and_then(Node::text).map(composed);
        let patches = extends.as_deref() == Some(&*name);
        let replaces = replaces.is_some_and(|claim| claim.as_bool() == Some(true));
        let mut change = Change {
            layer,
            action: "defined",
            extends: extends.filter(|_| !patches).map(Into::into),
            span,
            written: entry.clone(),
            file: made.as_ref().map_or(entry.key.span.file, |made| made.file),
            row: made.map(|made| made.row),
            is_template: is_template(section, &entry.value),
        };
        let defined = &mut self.defined[section as usize];
        match defined.get_mut(&name) {
            None if replaces => {
                self.expander.report().add(replaces_nothing(section, &name, &change))
            }
            None => {}
            Some(earlier) if earlier.latest().layer < layer && patches => {
                change.action = PATCHED;
                change.is_template |= earlier.latest().is_template;
            }
            Some(earlier)
                if earlier.latest().layer < layer && (replaces || section == Section::Scenario) =>
            {
                change.action = "replaced";
            }
            Some(earlier) => {
                earlier.disputed = true;
                let (first, report) = (earlier.latest(), self.expander.report());
                report.skipped.extend(change.row.is_none().then(|| entry.span()));
                // Each row of a list or a table can be mended alone; other clashes come in droves.
                let is_a_slip = first.written.key.span == entry.key.span
                    && change.row.as_ref().is_none_or(|row| !row.is_combination());
                if is_a_slip || self.disputed.insert(entry.key.span) {
                    report.add(defined_twice(section, &name, first, &change));
                }
                return;
            }
        }
        if self.expands {
            self.expander.roster.enrol(section, name.clone(), layer, change.is_template);
        }
        let new = || MergedDef {
            name: (*name).to_owned(),
            node: entry.value.clone(),
            history: Vec::with_capacity(1),
            disputed: false,
            orphan: false,
            template: None,
        };
        defined.entry(name.clone()).or_insert_with(new).history.push(change);
    }
}

fn replaces_nothing(section: Section, name: &str, change: &Change) -> Problem {
    let claim = change.written.value.entry("override").map_or(change.span, |claim| claim.key.span);
    let message = format!("no dependency defines the {} {}", section.noun(), quote(name));
    Problem::new(Code::NoEffect, Span { file: change.file, ..claim }, message)
        .label("this replaces nothing")
        .help("check the name, or remove `override`")
}

fn defined_twice(section: Section, name: &str, first: &Change, again: &Change) -> Problem {
    let help = match first.layer == again.layer {
        true => "remove or rename one of the two".to_owned(),
        false => {
            let name = again.written.name();
            format!("patch it with `extends: {name}`, or replace it with `override: true`")
        }
    };
    let how = |change: &Change| {
        change.row.as_ref().map_or("here".to_owned(), |row| format!("for {}", row.describe()))
    };
    let message = format!("the {} {} is defined twice", section.noun(), quote(name));
    let problem = Problem::new(Code::DefinedTwice, again.place(), message)
        .label(format!("defined again {}", how(again)))
        .related(first.place(), format!("first defined {}", how(first)))
        .help(help);
    match again.row {
        Some(_) => problem.related(again.written.key.span, "the name that is repeated"),
        None => problem,
    }
}
