//! Reads a map of the source, and remembers what was read, so that nothing is dropped in silence.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use serde_json::{Map, Value};

use crate::{Error, Result};

#[derive(Clone)]
pub struct Fields<'a> {
    /// The file and the entry, for errors.
    place: String,
    map: &'a Map<String, Value>,
    /// Shared with the maps inside this one.
    marks: Rc<RefCell<Marks>>,
}

/// Values go by their addresses, which the borrow of the source keeps fixed.
#[derive(Default)]
struct Marks {
    read: HashSet<*const Value>,
    opened: HashSet<*const Value>,
}

impl<'a> Fields<'a> {
    pub fn new(place: String, value: &'a Value) -> Result<Self> {
        Self::sharing(Rc::default(), place, value)
    }

    fn sharing(marks: Rc<RefCell<Marks>>, place: String, value: &'a Value) -> Result<Self> {
        let Some(map) = value.as_object() else {
            return Err(Error::at(place, format!("expected a map, found {}", describe(value))));
        };
        marks.borrow_mut().opened.insert(value);
        Ok(Self { place, map, marks })
    }

    pub fn error(&self, problem: impl ToString) -> Error {
        Error::at(&self.place, problem)
    }

    /// A null reads as missing.
    pub fn get(&self, key: &str) -> Option<&'a Value> {
        let value = self.map.get(key)?;
        self.marks.borrow_mut().read.insert(value);
        (!value.is_null()).then_some(value)
    }

    /// Marks these keys as read.
    pub fn skip(&self, keys: &[&str]) {
        for key in keys {
            self.get(key);
        }
    }

    /// Marks all that is inside as read, for a part that is reported as a whole.
    pub fn skip_all(&self) {
        let mut marks = self.marks.borrow_mut();
        for value in self.map.values() {
            marks.read.insert(value);
            for inner in inside(value) {
                marks.opened.remove(&std::ptr::from_ref(inner));
            }
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.map.keys().map(String::as_str)
    }

    fn typed<T>(
        &self,
        key: &str,
        wanted: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong =
            |value| self.error(format!("`{key}` should be {wanted}, not {}", describe(value)));
        self.get(key).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    /// Blank text reads as missing.
    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        Ok(self.typed(key, "text", Value::as_str)?.map(str::trim).filter(|text| !text.is_empty()))
    }

    pub fn required_text(&self, key: &str) -> Result<&'a str> {
        self.text(key)?.ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// It may be in quotes.
    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.typed(key, "a number", as_number)
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.typed(key, "true or false", Value::as_bool)
    }

    fn list(&self, key: &str) -> Result<&'a [Value]> {
        Ok(self.typed(key, "a list", Value::as_array)?.map_or(&[], Vec::as_slice))
    }

    pub fn texts(&self, key: &str) -> Result<Vec<&'a str>> {
        let wrong = || self.error(format!("`{key}` should be a list of text"));
        self.list(key)?.iter().map(|item| item.as_str().ok_or_else(wrong)).collect()
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>> {
        let place = format!("{}: {key}", self.place);
        self.get(key).map(|value| Self::sharing(self.marks.clone(), place, value)).transpose()
    }

    /// The maps of a list.
    pub fn children(&self, key: &str) -> Result<Vec<Self>> {
        let items = self.list(key)?.iter().enumerate().filter(|(_, item)| !item.is_null());
        let open = |(index, item)| {
            let place = format!("{}: {key} {}", self.place, entry_name(index, item));
            Self::sharing(self.marks.clone(), place, item)
        };
        items.map(open).collect()
    }

    /// The keys here that nothing has read.
    pub fn unread_keys(&self) -> Vec<&'a str> {
        let marks = self.marks.borrow();
        let unread =
            |value: &Value| !value.is_null() && !marks.read.contains(&std::ptr::from_ref(value));
        self.map.iter().filter(|(_, value)| unread(value)).map(|(key, _)| key.as_str()).collect()
    }

    /// The same, and those of each map inside that was opened, as `outer.inner`.
    pub fn unread_paths(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.unread_keys().into_iter().map(str::to_owned).collect();
        for (key, value) in self.map {
            for inner in inside(value) {
                let opened = self.marks.borrow().opened.contains(&std::ptr::from_ref(inner));
                if let Some(map) = inner.as_object().filter(|_| opened) {
                    let child = Self { map, ..self.clone() };
                    paths.extend(child.unread_paths().iter().map(|path| format!("{key}.{path}")));
                }
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }
}

/// A list's items, or else the value itself.
pub fn inside(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub fn as_number(value: &Value) -> Option<f64> {
    let quoted = || value.as_str()?.trim().parse().ok();
    value.as_f64().or_else(quoted).filter(|number| number.is_finite())
}

/// Text without its quotes, or anything else as JSON has it.
pub fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Such as `entry 3 (goblin)`.
pub fn entry_name(index: usize, entry: &Value) -> String {
    match ["ref", "index", "name"].iter().find_map(|key| entry[key].as_str()) {
        Some(name) => format!("entry {} ({name})", index + 1),
        None => format!("entry {}", index + 1),
    }
}

fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}
