//! Names are compared in composed Unicode (NFC), so how an accent was typed does not matter.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect() }
}

/// Looks for a name that comes from outside the program. It is tried as it is first, since a
/// version 1 file holds its names as they were typed.
pub fn by_name<T>(name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    find(name).or_else(|| find(&composed(name)))
}
