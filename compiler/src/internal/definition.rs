//! One definition as it was resolved, for `inspect` and for editors.

use serde_json::Value;

use crate::load::{Change, MergedDef, Template, callee_of};
use crate::model::Section;
use crate::yaml::{Entry, Kind, Node};
use crate::{Compilation, Location};

/// Keys that say how a definition is made, and are no part of what it is.
const DIRECTIONS: [&str; 6] = ["extends", "override", "with", "for_each", "add", "remove"];

/// A definition with its layers and `extends` merged, or a template as its layers write it.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Such as `creature_defs`.
    pub section: &'static str,
    pub name: String,
    /// Lowest layer first.
    pub history: Vec<Contribution>,
    /// In the shape that an author writes. An op that runs a template has it under `filled_in`.
    pub resolved: Value,
    /// Its own, if it is a template.
    pub parameters: Option<Vec<Parameter>>,
    /// The template that it extends.
    pub template: Option<FilledIn>,
}

/// What one layer did to a definition.
#[derive(Clone, Debug)]
pub struct Contribution {
    pub layer: String,
    /// `defined`, `patched` or `replaced`.
    pub action: &'static str,
    /// The other definition that it starts from.
    pub extends: Option<String>,
    /// Of its name, as that is written.
    pub location: Location,
    pub repetition: Option<Repetition>,
}

/// What a `for_each` made a definition for.
#[derive(Clone, Debug)]
pub struct Repetition {
    /// The name with its placeholders.
    pub pattern: String,
    pub row: Location,
    /// The values, if they are a combination and so not all written there.
    pub combination: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub default: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct FilledIn {
    pub name: String,
    pub location: Location,
    /// By parameter, defaults included.
    pub arguments: Value,
}

#[doc(hidden)]
impl Compilation {
    /// The definitions with this name, one for each section that has it. It works when there are
    /// errors too.
    pub fn definitions(&self, name: &str) -> Vec<Definition> {
        let (merged, name) = (&self.loaded.merged, &*fracas_ir::composed(name));
        let found =
            Section::ALL.into_iter().filter_map(|section| match merged.find(section, name) {
                Some(at) => Some(self.describe(section, &merged.section(section)[at])),
                None => {
                    let template =
                        &merged.templates(section)[merged.find_template(section, name)?];
                    Some(self.describe_template(section, template))
                }
            });
        found.collect()
    }

    fn describe(&self, section: Section, def: &MergedDef) -> Definition {
        let template = def.template.as_deref().map(|(index, arguments)| {
            let template = &self.loaded.merged.templates(section)[*index];
            let names = template.parameters.iter().map(|parameter| &*parameter.name);
            let given = names.filter_map(|name| Some((name, arguments.get(name)?.to_json())));
            FilledIn {
                name: template.def.name.clone(),
                location: self.loaded.files.locate(template.def.latest().place()),
                arguments: given.collect(),
            }
        });
        Definition {
            section: section.key(),
            name: def.name.clone(),
            history: def.history.iter().map(|change| self.contribution(change)).collect(),
            resolved: self.resolved(&def.node),
            parameters: None,
            template,
        }
    }

    fn describe_template(&self, section: Section, template: &Template) -> Definition {
        let parameters = template.parameters.iter().map(|parameter| Parameter {
            name: (*parameter.name).to_owned(),
            default: parameter.default().map(Node::to_json),
        });
        Definition {
            resolved: template.def.node.to_json(),
            parameters: Some(parameters.collect()),
            ..self.describe(section, &template.def)
        }
    }

    fn contribution(&self, change: &Change) -> Contribution {
        let files = &self.loaded.files;
        Contribution {
            layer: self.loaded.layers[change.layer].name.clone(),
            action: change.action,
            extends: change.extends.clone(),
            location: files.locate(change.written.key.span),
            repetition: change.row.as_ref().map(|row| Repetition {
                pattern: change.written.name().to_owned(),
                row: files.locate(row.span()),
                combination: row.combination(),
            }),
        }
    }

    fn resolved<'n>(&self, definition: &'n Node) -> Value {
        let own = definition.entries().iter().filter(|entry| !DIRECTIONS.contains(&entry.name()));
        let shown = |entry: &'n Entry| match entry.name() {
            "meta" => ("meta", entry.value.to_json()),
            key => (key, self.shown(&entry.value)),
        };
        if definition.is_map() { own.map(shown).collect() } else { definition.to_json() }
    }

    /// A formula is shown with the brackets that its arguments gained.
    fn shown<'n>(&self, node: &'n Node) -> Value {
        let shown = |entry: &'n Entry| match entry.name() {
            "with" if callee_of(node).is_some() => ("filled_in", self.resolved(&entry.value)),
            key => (key, self.shown(&entry.value)),
        };
        match &node.kind {
            Kind::List(items) => items.iter().map(|item| self.shown(item)).collect(),
            Kind::Map(entries) => entries.iter().map(shown).collect(),
            _ => (self.loaded.files.views.as_formula(node.span))
                .filter(|_| self.loaded.bracketed.contains(&node.span))
                .map_or_else(|| node.to_json(), |(_, formula)| formula.into()),
        }
    }
}
