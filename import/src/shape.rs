//! The shortest form that a pack allows for a value.

use serde_json::{Value, json};

/// A whole number is written without a point.
pub fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { whole.into() } else { value.into() }
}

/// Several ops as one.
pub fn together(mut ops: Vec<Value>) -> Value {
    if ops.len() == 1 { ops.remove(0) } else { json!({"op": "combined", "ops": ops}) }
}

/// A lone op needs no list around it.
pub fn one_or_list(mut items: Vec<Value>) -> Value {
    if items.len() == 1 { items.remove(0) } else { items.into() }
}

/// Takes the nulls and the empty lists and maps out of a map: they are the defaults.
pub fn without_blanks(mut value: Value) -> Value {
    if let Some(map) = value.as_object_mut() {
        map.retain(|_, value| match value {
            Value::Array(items) => !items.is_empty(),
            Value::Object(entries) => !entries.is_empty(),
            other => !other.is_null(),
        });
    }
    value
}
