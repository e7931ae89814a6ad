//! The forms that the database gives to names, prose and choices.

use serde_json::Value;

use crate::Result;
use crate::fields::Fields;

/// With plain single spaces and apostrophes, which text copied from a page often lacks.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'")
}

/// The database refers to things as `{index, name, url}`; people also write the name alone.
pub fn reference(value: &Value) -> Option<String> {
    let text = value.as_str().or(value["index"].as_str()).or(value["name"].as_str())?;
    Some(tidy(text).to_lowercase())
}

pub fn index_of(holder: &Fields, key: &str) -> Result<Option<String>> {
    let wrong = || holder.error(format!("`{key}` should be a name, or a map with an `index`"));
    holder.get(key).map(|value| reference(value).ok_or_else(wrong)).transpose()
}

/// An entry's `desc`, on one line.
pub fn prose(entry: &Fields) -> Result<String> {
    Ok(tidy(entry.text("desc")?.unwrap_or_default()))
}

/// A name without its case, or a remark such as `(Bat Form Only)`.
pub fn bare_name(name: &str) -> String {
    tidy(name.split('(').next().unwrap_or(name)).to_lowercase()
}

/// The options of a `{choose, from}`.
pub fn options<'a>(choice: &Fields<'a>) -> Result<Vec<Fields<'a>>> {
    if choice.get("from").is_some_and(Value::is_array) {
        return choice.children("from");
    }
    choice.child("from")?.map_or(Ok(Vec::new()), |from| from.children("options"))
}
