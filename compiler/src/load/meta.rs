//! Holds each definition's `meta` against the JSON Schema that `meta_schemas` gives its section.

use jsonschema::Validator;
use jsonschema::paths::Location;
use serde_json::Value;

use super::layer::Layer;
use super::{Merged, MergedDef};
use crate::codes::Code;
use crate::model::Section;
use crate::report::{Problem, Report};
use crate::wording::{list, quote, shorten};
use crate::yaml::{Entry, Kind, Node};

const MESSAGE_CHARACTERS: usize = 200;

/// A schema binds what its own layer and the later ones write: the packs below could not know of it.
pub fn check(layers: &[Layer], merged: &Merged, report: &mut Report) {
    for (index, layer) in layers.iter().enumerate() {
        for entry in &layer.meta_schemas {
            let Some(section) = section(entry, report) else { continue };
            let Some(validator) = validator(&entry.value, report) else { continue };
            let bound = |def: &&MergedDef| def.latest().layer >= index && !def.orphan;
            for def in merged.section(section).iter().filter(bound) {
                check_one(def, &validator, entry, report);
            }
        }
    }
}

fn section(entry: &Entry, report: &mut Report) -> Option<Section> {
    let section = Section::with_key(entry.name());
    if section.is_none() {
        let keys = Section::KEYS.iter().copied();
        let problem = Problem::new(
            Code::UnknownKey,
            entry.key.span,
            format!("unknown section {}", quote(entry.name())),
        )
        .help(format!("write one of {}", list(keys.clone(), "or")))
        .did_you_mean(report.speller.closest(entry.name(), keys));
        report.add(problem);
    }
    section
}

fn validator(schema: &Node, report: &mut Report) -> Option<Validator> {
    if matches!(schema.kind, Kind::Null | Kind::Bad) {
        return None;
    }
    let problem = match (outward_reference(schema), jsonschema::validator_for(&schema.to_json())) {
        (None, Ok(validator)) => return Some(validator),
        (Some(reference), _) => {
            Problem::new(Code::BadMetaSchema, reference.span, "this `$ref` leaves its schema")
                .help("put what it refers to under `$defs`, and write `$ref: \"#/$defs/name\"`")
        }
        (None, Err(error)) => {
            let reason = shorten(&error.to_string(), MESSAGE_CHARACTERS);
            let span = find(schema, error.instance_path()).span;
            Problem::new(Code::BadMetaSchema, span, format!("this is not a JSON Schema: {reason}"))
                .help("write a schema such as `{type: object, required: [sprite]}`")
        }
    };
    report.add(problem);
    None
}

fn outward_reference(node: &Node) -> Option<&Node> {
    let leaves = |target: &&Node| target.text().is_some_and(|text| !text.starts_with('#'));
    let values = node.entries().iter().map(|entry| &entry.value);
    node.get("$ref")
        .filter(leaves)
        .or_else(|| values.chain(node.items()).find_map(outward_reference))
}

fn check_one(def: &MergedDef, validator: &Validator, schema: &Entry, report: &mut Report) {
    let meta = def.node.get("meta").filter(|meta| !matches!(meta.kind, Kind::Null));
    let json = meta.map_or_else(|| Value::Object(Default::default()), Node::to_json);
    for error in validator.iter_errors(&json) {
        let span = meta.map_or(def.latest().span, |meta| find(meta, error.instance_path()).span);
        let reason = shorten(&error.to_string(), MESSAGE_CHARACTERS);
        let help = match meta {
            Some(_) => "make it fit the schema in `meta_schemas`",
            None => "give the definition a `meta` that fits the schema in `meta_schemas`",
        };
        report.add(
            Problem::new(
                Code::MetaMismatch,
                span,
                format!("`meta` does not fit its schema: {reason}"),
            )
            .related(schema.key.span, "the schema")
            .help(help),
        );
    }
}

/// The node at a JSON pointer, or the last one on the way there.
fn find<'n>(root: &'n Node, pointer: &Location) -> &'n Node {
    pointer.as_str().split('/').skip(1).fold(root, |node, step| {
        let item = step.parse().ok().and_then(|index: usize| node.items().get(index));
        item.or_else(|| node.get(&step.replace("~1", "/").replace("~0", "~"))).unwrap_or(node)
    })
}
