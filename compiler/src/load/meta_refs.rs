//! Finds the `$ref`s of a `meta` schema that must not be followed.

use std::collections::HashMap;

use fracas_ir::limits::{EXPANSION_FACTOR, YAML_NESTING};
use serde_json::Value;

use crate::yaml::Node;

pub fn outward_reference(node: &Node) -> Option<&Node> {
    let leaves = |target: &&Node| target.text().is_some_and(|text| !text.starts_with('#'));
    let values = node.entries().iter().map(|entry| &entry.value);
    node.get("$ref")
        .filter(leaves)
        .or_else(|| values.chain(node.items()).find_map(outward_reference))
}

/// Whether `$ref`s hold one value against the schema's parts without end, or far more often than
/// its size explains. A schema that comes back to itself for a part of the value is fine.
pub fn runs_away(schema: &Value) -> bool {
    let parts = all_parts(schema);
    let anchors: HashMap<_, _> =
        parts.iter().filter_map(|&part| Some((part.get("$anchor")?.as_str()?, part))).collect();
    let referred = |part: &Value| {
        let fragment = part.get("$ref")?.as_str()?.strip_prefix('#')?;
        schema.pointer(fragment).or_else(|| anchors.get(fragment).copied())
    };
    let mut waiting: Vec<_> =
        parts.iter().filter_map(|part| referred(part)).map(|part| (part, 0)).collect();
    let mut allowed = parts.len() * EXPANSION_FACTOR;
    while let Some((part, depth)) = waiting.pop() {
        if depth > YAML_NESTING || allowed == 0 {
            return true;
        }
        allowed -= 1;
        waiting.extend(about_the_same_value(part).chain(referred(part)).map(|to| (to, depth + 1)));
    }
    false
}

fn all_parts(schema: &Value) -> Vec<&Value> {
    let mut parts = vec![schema];
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        parts.extend(part.as_array().into_iter().flatten());
        parts.extend(part.as_object().into_iter().flat_map(|map| map.values()));
        next += 1;
    }
    parts
}

fn about_the_same_value(part: &Value) -> impl Iterator<Item = &Value> {
    let listed = ["allOf", "anyOf", "oneOf"].map(|key| part.get(key).and_then(Value::as_array));
    let single = ["not", "if", "then", "else"].map(|key| part.get(key));
    let dependent = part.get("dependentSchemas").and_then(Value::as_object);
    let listed = listed.into_iter().flatten().flatten();
    listed.chain(single.into_iter().flatten()).chain(dependent.into_iter().flat_map(|m| m.values()))
}
