//! Holds each definition's `meta` against the JSON Schema that `meta_schemas` gives its section.

use fracas_ir::limits::EXPANSION_FACTOR;
use jsonschema::Validator;
use jsonschema::error::ValidationErrorKind;
use jsonschema::paths::Location;
use serde_json::Value;

use super::layer::Layer;
use super::meta_refs::{References, outward_reference};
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
            let json = entry.value.to_json();
            let references = References::of(&json);
            let Some(validator) = validator(&entry.value, &json, &references, report) else {
                continue;
            };
            let bound = |def: &&MergedDef| def.latest().layer >= index && !def.orphan;
            for def in merged.section(section).iter().filter(bound) {
                check_one(def, &validator, &references, entry, report);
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

fn validator(
    schema: &Node,
    json: &Value,
    references: &References,
    report: &mut Report,
) -> Option<Validator> {
    if matches!(schema.kind, Kind::Null | Kind::Bad) {
        return None;
    }
    if references.run_away() {
        let message = format!(
            "`$ref`s go round in a circle, or expand this schema past the limit of \
             {EXPANSION_FACTOR} times its size"
        );
        let help =
            "refer back to a schema only under `properties` or `items`, and use fewer layers";
        report.add(Problem::new(Code::BadMetaSchema, schema.span, message).help(help));
        return None;
    }
    let problem = match (outward_reference(schema), jsonschema::validator_for(json)) {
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

fn check_one(
    def: &MergedDef,
    validator: &Validator,
    references: &References,
    schema: &Entry,
    report: &mut Report,
) {
    let meta = def.node.get("meta").filter(|meta| !matches!(meta.kind, Kind::Null));
    let json = meta.map_or_else(|| Value::Object(Default::default()), Node::to_json);
    if references.run_away_over(&json) {
        let span = meta.map_or(def.latest().span, |meta| meta.span);
        let message = format!(
            "checking this `meta` passes the limit of {EXPANSION_FACTOR} steps for each of its parts"
        );
        let help = "nest it less, or have the schema come back to itself only once for each part";
        let problem = Problem::new(Code::OverLimit, span, message);
        return report.add(problem.related(schema.key.span, "the schema").help(help));
    }
    for error in validator.iter_errors(&json) {
        let span = meta.map_or(def.latest().span, |meta| {
            at_fault(find(meta, error.instance_path()), error.kind()).span
        });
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

/// A key that the schema does not allow, else the whole value.
fn at_fault<'n>(value: &'n Node, kind: &ValidationErrorKind) -> &'n Node {
    match kind {
        ValidationErrorKind::AdditionalProperties { unexpected }
        | ValidationErrorKind::UnevaluatedProperties { unexpected } => {
            unexpected.first().and_then(|key| value.entry(key)).map_or(value, |entry| &entry.key)
        }
        _ => value,
    }
}

/// The node at a JSON pointer, or the last one on the way there.
fn find<'n>(root: &'n Node, pointer: &Location) -> &'n Node {
    pointer.as_str().split('/').skip(1).fold(root, |node, step| {
        let item = step.parse().ok().and_then(|index: usize| node.items().get(index));
        item.or_else(|| node.get(&step.replace("~1", "/").replace("~0", "~"))).unwrap_or(node)
    })
}
