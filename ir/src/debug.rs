//! The debug section: where each piece of code was written.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Each list runs beside the [`Pack`](crate::Pack) table of the same name, and is empty in a
/// stripped file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DebugInfo {
    /// Paths with `/`, that do not depend on the folder the pack was built from.
    pub files: Vec<String>,
    pub formulas: Vec<Place>,
    pub ops: Vec<Place>,
    /// Where each script's first line is.
    pub scripts: Vec<Place>,
}

/// Lines and columns count from 1, columns in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// An index into [`DebugInfo::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// A [`Place`] with its file looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl DebugInfo {
    pub fn position(&self, place: Place) -> Option<Position<'_>> {
        let file = self.files.get(place.file as usize)?;
        Some(Position { file, line: place.line, column: place.column })
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
