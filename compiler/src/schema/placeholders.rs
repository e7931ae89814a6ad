//! Makes room in the schema for what is filled in and repeated before a pack is decoded.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::expand::FOR_EACH;

const PLACEHOLDER: &str = r"<[^\s<>]+>";
/// The keywords whose schemas are about the same value.
const ALTERNATIVES: [&str; 5] = ["then", "else", "allOf", "anyOf", "oneOf"];

/// Lets a placeholder stand for any value and any key.
pub fn allow_everywhere(root: &mut Value) {
    let definitions =
        root["definitions"].as_object_mut().into_iter().flat_map(|all| all.values_mut());
    definitions.for_each(allow_inside);
    root["definitions"]["Placeholder"] = json!({
        "description": "Text with a `<name>` in it, which a template or a `for_each` fills in.",
        "type": "string",
        "pattern": PLACEHOLDER,
    });
}

fn allow_inside(schema: &mut Value) {
    let Value::Object(keywords) = schema else { return };
    if keywords.get("additionalProperties") == Some(&json!(false)) {
        keywords.insert("patternProperties".to_owned(), json!({ PLACEHOLDER: true }));
    }
    for (keyword, inner) in keywords {
        match keyword.as_str() {
            "properties" => {
                inner.as_object_mut().into_iter().flat_map(|all| all.values_mut()).for_each(allow)
            }
            "items" | "additionalProperties" | "propertyNames" => allow(inner),
            keyword if ALTERNATIVES.contains(&keyword) => each(inner).for_each(allow_inside),
            _ => {}
        }
    }
}

fn allow(schema: &mut Value) {
    allow_inside(schema);
    let is_text = |kind: &Value| kind == "string";
    let takes_text = is_text(&schema["type"])
        || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(is_text));
    let takes_any_text = takes_text && schema.get("enum").is_none();
    let Some(keywords) = schema.as_object_mut().filter(|_| !takes_any_text) else { return };
    let about = keywords.shift_remove("description");
    *schema = json!({ "if": { "$ref": "#/definitions/Placeholder" }, "else": schema.take() });
    if let Some(about) = about {
        schema["description"] = about;
    }
}

/// Gives `for_each` to every map that can be an entry of a list.
pub fn let_entries_repeat(root: &mut Value) {
    let key = root["definitions"]["PoolDef"]["properties"][FOR_EACH].clone();
    let (mut named, mut done) = (Vec::new(), BTreeSet::new());
    find_lists(&mut root["definitions"], &key, &mut named);
    while let Some(name) = named.pop() {
        if done.insert(name.clone()) {
            let_repeat(&mut root["definitions"][&name], &key, &mut named);
        }
    }
}

fn find_lists(schema: &mut Value, key: &Value, named: &mut Vec<String>) {
    match schema {
        Value::Array(parts) => parts.iter_mut().for_each(|part| find_lists(part, key, named)),
        Value::Object(keywords) => {
            for (keyword, inner) in keywords {
                find_lists(inner, key, named);
                if keyword == "items" {
                    let_repeat(inner, key, named);
                }
            }
        }
        _ => {}
    }
}

fn let_repeat(entry: &mut Value, key: &Value, named: &mut Vec<String>) {
    let Value::Object(keywords) = entry else { return };
    let referred =
        keywords.get("$ref").and_then(Value::as_str).and_then(|path| path.rsplit('/').next());
    named.extend(referred.map(str::to_owned));
    if let Some(Value::Object(properties)) = keywords.get_mut("properties") {
        // Each kind of op only lets through the keys that all have.
        let is_a_kind_of_op = properties.get("op") == Some(&json!(true));
        properties
            .insert(FOR_EACH.to_owned(), if is_a_kind_of_op { json!(true) } else { key.clone() });
    }
    if let Some(most) = keywords.get("maxProperties").and_then(Value::as_u64) {
        keywords.insert("maxProperties".to_owned(), json!(most + 1));
        let alone = json!({ "if": { "required": [FOR_EACH] }, "else": { "maxProperties": most } });
        keywords.insert("allOf".to_owned(), json!([alone]));
        return;
    }
    for (_, inner) in
        keywords.iter_mut().filter(|(keyword, _)| ALTERNATIVES.contains(&keyword.as_str()))
    {
        each(inner).for_each(|alternative| let_repeat(alternative, key, named));
    }
}

/// A schema, or each of a list of them.
fn each(schemas: &mut Value) -> impl Iterator<Item = &mut Value> {
    match schemas {
        Value::Array(list) => list.iter_mut(),
        one => std::slice::from_mut(one).iter_mut(),
    }
}
