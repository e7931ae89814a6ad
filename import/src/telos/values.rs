//! Single values, as telosMUD reads them.

use serde_json::Value;

use super::Importer;
use crate::Result;
use crate::fields::Fields;
use crate::shape::number;

/// Its YAML reader takes the words of YAML 1.1 for a flag too.
pub fn is_set(holder: &Fields, key: &str) -> Result<bool> {
    match holder.get(key).and_then(Value::as_str).map(str::to_lowercase).as_deref() {
        Some("y" | "yes" | "on") => Ok(true),
        Some("n" | "no" | "off") => Ok(false),
        _ => Ok(holder.flag(key)? == Some(true)),
    }
}

/// `true`, or else nothing, which is the default.
pub fn if_set(holder: &Fields, key: &str) -> Result<Value> {
    Ok(is_set(holder, key)?.then_some(true).into())
}

/// A whole number. There, 0 means none.
pub fn positive(holder: &Fields, key: &str) -> Result<Option<f64>> {
    Ok(holder.number(key)?.map(f64::trunc).filter(|value| *value > 0.0))
}

pub fn if_positive(holder: &Fields, key: &str) -> Result<Value> {
    Ok(positive(holder, key)?.map(number).into())
}

/// The first of an op's keys that holds text. Anything else counts as missing.
pub fn first_text<'a>(op: &Fields<'a>, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| op.get(key)?.as_str().filter(|text| !text.is_empty()))
}

impl Importer<'_> {
    /// A key of an op or a band that takes only a plain number.
    pub(super) fn scalar(&mut self, op: &Fields, key: &str) -> Option<f64> {
        op.get(key).map(|value| {
            value.as_f64().unwrap_or_else(|| {
                self.list(key, "it is not a plain number, so telosMUD reads 0");
                0.0
            })
        })
    }

    /// The same, as a count: 0 means none.
    pub(super) fn count(&mut self, op: &Fields, key: &str) -> Option<f64> {
        self.scalar(op, key).map(f64::trunc).filter(|count| *count > 0.0)
    }
}
