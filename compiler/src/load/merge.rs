//! Lays each pack's definitions over those of the layers below.

use std::collections::BTreeMap;

use fracas_ir::limits::{DEFINITIONS_IN_A_SECTION, EXPANDED_NODES, EXPANSION_FACTOR};
use serde::de::DeserializeOwned;

use super::extends::{follow_extends, lay_over};
use super::layer::Layer;
use crate::codes::Code;
use crate::decode::Decoder;
use crate::model::{Def, DefId, Headed, Section, Spanned, Text};
use crate::report::{Problem, Report};
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{Entry, Kind, Node};

/// Every section's definitions in name order, as nodes.
#[derive(Default)]
pub struct Merged {
    sections: [Vec<MergedDef>; Section::ALL.len()],
    /// Where `extends` names each definition.
    pub extended: Vec<(Span, DefId)>,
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
}

/// What one layer did to a definition.
pub struct Change {
    /// Counted from the lowest.
    pub layer: usize,
    pub action: &'static str,
    pub extends: Option<String>,
    /// Of the name.
    pub span: Span,
}

impl MergedDef {
    pub fn latest(&self) -> &Change {
        &self.history[self.history.len() - 1]
    }
}

impl Merged {
    pub fn new(layers: &[Layer], report: &mut Report) -> Self {
        let mut sections: [BTreeMap<&str, MergedDef>; Section::ALL.len()] = Default::default();
        for (index, layer) in layers.iter().enumerate() {
            for (section, entry) in &layer.definitions {
                define(&mut sections[*section as usize], *section, entry, index, report);
            }
        }
        let mut merged = Self::default();
        let written: usize = layers.iter().map(|layer| layer.nodes).sum();
        let mut allowance = EXPANDED_NODES + written * EXPANSION_FACTOR;
        for (section, defined) in Section::ALL.into_iter().zip(sections) {
            let mut defs: Vec<_> = defined.into_values().collect();
            if let Some(excess) = defs.get(DEFINITIONS_IN_A_SECTION) {
                let message = format!(
                    "`{}` passes the limit of {DEFINITIONS_IN_A_SECTION} definitions",
                    section.key()
                );
                let problem = Problem::new(Code::OverLimit, excess.latest().span, message);
                report.add(problem.help("split the game into packs that are built apart"));
                report.abandoned = true;
                return merged;
            }
            let extended = follow_extends(section, &mut defs, &mut allowance, report);
            if section == Section::Scenario {
                defs.retain(|def| def.latest().layer + 1 == layers.len());
            } else {
                merged.extended.extend(extended);
            }
            merged.sections[section as usize] = defs;
        }
        merged
    }

    pub fn section(&self, section: Section) -> &[MergedDef] {
        &self.sections[section as usize]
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

fn define<'a>(
    defined: &mut BTreeMap<&'a str, MergedDef>,
    section: Section,
    entry: &'a Entry,
    layer: usize,
    report: &mut Report,
) {
    let (name, span) = (entry.name(), entry.key.span);
    let node = long_form(section, &entry.value);
    let extends = node.get("extends").and_then(Node::text).map(fracas_ir::composed);
    let extends = extends.as_deref();
    let patches = extends == Some(name);
    let replaces = node.entry("override").filter(|entry| entry.value.as_bool() == Some(true));
    let extends = extends.filter(|_| !patches).map(str::to_owned);
    let change = |action| Change { layer, action, extends, span };
    let Some(earlier) = defined.get_mut(name) else {
        if let Some(claim) = replaces {
            let message = format!("no dependency defines the {} {}", section.noun(), quote(name));
            let problem = Problem::new(Code::NoEffect, claim.key.span, message);
            report.add(
                problem.label("this replaces nothing").help("check the name, or remove `override`"),
            );
        }
        let history = vec![change("defined")];
        let def =
            MergedDef { name: name.to_owned(), node, history, disputed: false, orphan: false };
        defined.insert(name, def);
        return;
    };
    let same_layer = earlier.latest().layer == layer;
    if patches && !same_layer {
        earlier.node = lay_over(&earlier.node, &[], &node, &["extends"]);
        earlier.history.push(change("patched"));
    } else if !same_layer && (replaces.is_some() || section == Section::Scenario) {
        earlier.node = node;
        earlier.history.push(change("replaced"));
    } else {
        earlier.disputed = true;
        report.skipped.push(entry.span());
        let help = match same_layer {
            true => "remove or rename one of the two".to_owned(),
            false => {
                format!("patch it with `extends: {name}`, or replace it with `override: true`")
            }
        };
        let message = format!("the {} {} is defined twice", section.noun(), quote(name));
        report.add(
            Problem::new(Code::DefinedTwice, span, message)
                .label("defined again here")
                .related(earlier.latest().span, "first defined here")
                .help(help),
        );
    }
}

/// Shorthands are spelt out, so that they merge as the maps that they stand for.
fn long_form(section: Section, node: &Node) -> Node {
    match (section, &node.kind) {
        (_, Kind::Null) => Node { kind: Kind::Map(Default::default()), ..*node },
        (Section::Attribute, Kind::Plain(_) | Kind::Quoted(_) | Kind::List(_)) => {
            node.under("base")
        }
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
