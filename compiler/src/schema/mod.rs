//! The JSON Schema of a pack's files, made from the source model.

mod placeholders;

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::model::*;

/// The JSON Schema of a pack's files. It knows their shape; names and formulas are the compiler's.
pub fn schema() -> Value {
    let mut schema = schema_as_filled_in();
    placeholders::let_entries_repeat(&mut schema);
    placeholders::allow_everywhere(&mut schema);
    schema
}

/// For the reference's tables: it has no placeholders, and no entry of a list has `for_each`.
pub fn schema_as_filled_in() -> Value {
    let settings =
        SchemaSettings::draft07().with_transform(RecursiveTransform(as_the_decoder_reads));
    generate(settings)
}

/// For completion: a formula has `"format": "formula"`, and a name `"format": "name"`.
pub fn schema_with_formats() -> Value {
    let mut schema = generate(SchemaSettings::draft07());
    placeholders::let_entries_repeat(&mut schema);
    schema
}

fn generate(settings: SchemaSettings) -> Value {
    let mut schema = settings.into_generator().into_root_schema_for::<Both<Manifest, Sections>>();
    schema.insert("title".to_owned(), json!("fracas pack"));
    schema.insert("description".to_owned(), json!("One YAML document of a fracas pack."));
    schema.to_value()
}

/// A map with keys of its own has no others, and a key that may be left out may be null.
fn as_the_decoder_reads(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    if schema.get("type").is_none() {
        return;
    }
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let needs_a_key = !required.is_empty() || schema.get("minProperties").is_some();
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        let optional = properties.iter_mut().filter(|(key, _)| !required.contains(&json!(key)));
        allow_null(optional.filter_map(|(_, property)| property.get_mut("type")));
        allow_null(schema.get_mut("type").filter(|_| !needs_a_key).into_iter());
        schema.ensure_object().entry("additionalProperties").or_insert(json!(false));
    }
}

fn allow_null<'a>(types: impl Iterator<Item = &'a mut Value>) {
    for kind in types.filter(|kind| kind.is_string()) {
        *kind = json!([kind, "null"]);
    }
}

macro_rules! described {
    ($($name:ident $(<$($parameter:ident),*>)? => |$generator:ident| $schema:expr;)*) => {$(
        impl $(<$($parameter: JsonSchema),*>)? JsonSchema for $name $(<$($parameter),*>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

// Alternatives are told apart with `if`, never `oneOf`: an editor then reports the one mistake, and
// a validator does not try every op at every level.
described! {
    Formula => |_generator| {
        let mut schema = scalar();
        schema.insert("format".to_owned(), json!("formula"));
        schema
    };
    Name => |_generator| json_schema!({ "type": "string", "format": "name" });
    ScriptPath => |_generator| scalar();
    Spanned<T> => |generator| if T::schema_id() == String::schema_id() { scalar() } else { generator.subschema_for::<T>() };
    OneOrMany<T> => |generator| {
        let one = generator.subschema_for::<T>();
        json_schema!({ "if": { "type": ["array", "null"] }, "then": { "items": one }, "else": one })
    };
    ShortOrLong<S, L> => |generator| json_schema!({
        "if": { "type": "object" },
        "then": generator.subschema_for::<L>(),
        "else": generator.subschema_for::<S>(),
    });
    Map<K, V> => |generator| map::<K, V>(generator);
    Spent<T> => |generator| generator.subschema_for::<T>();
    Filled<T> => |generator| generator.subschema_for::<Arguments>();
    Arguments => |_generator| json_schema!({ "type": "object" });
    Edits => |_generator| json_schema!({ "type": "object" });
    Parameters => |_generator| json_schema!({ "type": ["object", "array"], "items": { "type": "string" } });
    ForEach => |_generator| json_schema!({
        "type": ["object", "array", "string"],
        "additionalProperties": { "if": { "type": "string" }, "then": { "enum": Section::KEYS }, "else": { "type": "array" } },
        "items": { "type": "object" },
    });
}

/// YAML reads `3` and `true` as a number and a boolean, where the compiler takes their text.
fn scalar() -> Schema {
    json_schema!({ "type": ["string", "number", "boolean"] })
}

fn map<K: JsonSchema, V: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<V>(), "propertyNames": generator.subschema_for::<K>() })
}

impl<S: JsonSchema, T: JsonSchema> JsonSchema for Both<S, T> {
    fn inline_schema() -> bool {
        !matches!(&*S::schema_name(), "Header" | "Aim")
    }

    fn schema_name() -> Cow<'static, str> {
        match &*S::schema_name() {
            "Aim" => "Op".into(),
            _ => format!("{}Def", T::schema_name()).into(),
        }
    }

    fn schema_id() -> Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let shared = S::json_schema(generator).to_value();
        let own = T::json_schema(generator).to_value();
        let whole = if own.get("oneOf").is_some() {
            op(&shared, &own, generator)
        } else {
            unite(own, &shared)
        };
        whole.try_into().unwrap_or_default()
    }
}

/// Where both have a key, that of `whole` stands.
fn unite(mut whole: Value, part: &Value) -> Value {
    for (key, property) in part["properties"].as_object().into_iter().flatten() {
        if whole["properties"].get(key).is_none() {
            whole["properties"][key] = property.clone();
        }
    }
    let required: Vec<_> = [&whole, part]
        .iter()
        .filter_map(|schema| schema["required"].as_array())
        .flatten()
        .cloned()
        .collect();
    if !required.is_empty() {
        whole["required"] = required.into();
    }
    whole
}

/// The name, the description and the contents of each variant of an enum.
fn variants(schema: &Value) -> impl Iterator<Item = (&String, &Value, &Value)> {
    schema["oneOf"].as_array().into_iter().flatten().filter_map(|variant| {
        let (name, contents) = variant["properties"].as_object()?.iter().next()?;
        Some((name, &variant["description"], contents))
    })
}

fn op(aim: &Value, kinds: &Value, generator: &SchemaGenerator) -> Value {
    let names: Vec<_> = variants(kinds)
        .map(|(name, about, _)| json!({ "const": name, "description": about }))
        .collect();
    let kind = json!({ "description": "Which op this is.", "oneOf": names });
    let mut whole =
        unite(json!({ "type": "object", "required": ["op"], "properties": { "op": kind } }), aim);
    let common = whole["properties"].as_object().into_iter().flatten().map(|(key, _)| (key, true));
    let common = json!({ "properties": Value::from_iter(common) });
    let keys_of_each = variants(kinds).map(|(name, _, keys)| {
        let defined = keys["$ref"]
            .as_str()
            .and_then(|path| generator.definitions().get(path.rsplit('/').next()?));
        let when = json!({ "required": ["op"], "properties": { "op": { "const": name } } });
        json!({ "if": when, "then": unite(defined.unwrap_or(keys).clone(), &common) })
    });
    whole["allOf"] = keys_of_each.collect();
    whole["additionalProperties"] = true.into();
    whole
}

/// A step is a map with one key, or the bare name of a command that needs no keys.
pub(crate) fn step(schema: &mut Schema) {
    let described = variants(schema.as_value()).map(|(name, about, contents)| {
        (name, json!({ "description": about, "allOf": [contents] }))
    });
    *schema = json_schema!({
        "if": { "type": "string" },
        "then": { "enum": ["next_turn", "auto"] },
        "else": { "type": "object", "minProperties": 1, "maxProperties": 1, "properties": Value::from_iter(described) },
    });
}
