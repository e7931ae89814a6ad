//! Follows the `$ref`s of a `meta` schema, to find those that would make checking run away.

use std::collections::HashMap;

use fracas_ir::limits::{EXPANSION_FACTOR, YAML_NESTING};
use serde_json::Value;

use crate::yaml::Node;

/// Steps that any `meta` may take, so that a small tree is not held to its own size.
const FREE_STEPS: usize = 10_000;

pub fn outward_reference(node: &Node) -> Option<&Node> {
    let leaves = |target: &&Node| target.text().is_some_and(|text| !text.starts_with('#'));
    let values = node.entries().iter().map(|entry| &entry.value);
    node.get("$ref")
        .filter(leaves)
        .or_else(|| values.chain(node.items()).find_map(outward_reference))
}

pub struct References<'a> {
    schema: &'a Value,
    parts: Vec<&'a Value>,
    anchors: HashMap<&'a str, &'a Value>,
}

impl<'a> References<'a> {
    pub fn of(schema: &'a Value) -> Self {
        let parts = all_parts(schema);
        let anchor = |&part: &&'a Value| {
            Some((part.get("$anchor").or(part.get("$dynamicAnchor"))?.as_str()?, part))
        };
        Self { schema, anchors: parts.iter().filter_map(anchor).collect(), parts }
    }

    /// Whether they hold one value against the schema's parts without end, or far more often than
    /// its size explains. A schema that comes back to itself for a part of the value is fine.
    pub fn run_away(&self) -> bool {
        let referred = self.parts.iter().flat_map(|part| self.referred(part));
        let mut waiting: Vec<_> = referred.map(|part| (part, 0)).collect();
        let mut allowed = self.parts.len() * EXPANSION_FACTOR;
        while let Some((part, depth)) = waiting.pop() {
            if depth > YAML_NESTING || allowed == 0 {
                return true;
            }
            allowed -= 1;
            waiting.extend(self.about_the_same_value(part).map(|next| (next, depth + 1)));
        }
        false
    }

    /// A schema that comes back to itself in two ways doubles the work at each level of a value.
    pub fn run_away_over(&self, value: &Value) -> bool {
        let size = self.parts.len() + all_parts(value).len();
        let mut allowed = FREE_STEPS + size * EXPANSION_FACTOR;
        let mut waiting = vec![(self.schema, value)];
        while let Some((part, value)) = waiting.pop() {
            let before = waiting.len();
            waiting.extend(self.about_the_same_value(part).map(|next| (next, value)));
            for (key, member) in value.as_object().into_iter().flatten() {
                waiting.extend(about_a_member(part, key).map(|next| (next, member)));
            }
            for (index, item) in value.as_array().into_iter().flatten().enumerate() {
                waiting.extend(about_an_item(part, index).map(|next| (next, item)));
            }
            let Some(left) = allowed.checked_sub(waiting.len() - before) else { return true };
            allowed = left;
        }
        false
    }

    fn referred(&self, part: &'a Value) -> impl Iterator<Item = &'a Value> {
        ["$ref", "$dynamicRef", "$recursiveRef"].into_iter().filter_map(|key| {
            let fragment = part.get(key)?.as_str()?.strip_prefix('#')?;
            self.schema.pointer(fragment).or_else(|| self.anchors.get(fragment).copied())
        })
    }

    fn about_the_same_value(&self, part: &'a Value) -> impl Iterator<Item = &'a Value> {
        let listed = ["allOf", "anyOf", "oneOf"].map(|key| part[key].as_array());
        let single = ["not", "if", "then", "else"].map(|key| part.get(key));
        let keyed = ["dependentSchemas", "dependencies"].map(|key| part[key].as_object());
        (listed.into_iter().flatten().flatten())
            .chain(single.into_iter().flatten())
            .chain(keyed.into_iter().flatten().flat_map(|map| map.values()))
            .chain(self.referred(part))
    }
}

/// Every pattern is taken to match.
fn about_a_member<'a>(part: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let own = (part["properties"].get(key))
        .or(part.get("additionalProperties"))
        .or(part.get("unevaluatedProperties"));
    part["patternProperties"].as_object().into_iter().flat_map(|map| map.values()).chain(own)
}

fn about_an_item(part: &Value, index: usize) -> impl Iterator<Item = &Value> {
    let own = (part["prefixItems"].get(index).or(part["items"].get(index)))
        .or(part.get("items").filter(|items| !items.is_array()))
        .or(part.get("additionalItems"))
        .or(part.get("unevaluatedItems"));
    own.into_iter().chain(part.get("contains"))
}

fn all_parts(whole: &Value) -> Vec<&Value> {
    let mut parts = vec![whole];
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        parts.extend(part.as_array().into_iter().flatten());
        parts.extend(part.as_object().into_iter().flat_map(|map| map.values()));
        next += 1;
    }
    parts
}
