//! The debug section: where each piece of code was written.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::ScriptId;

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
    /// Where each line of a script begins, by script, for those whose lines YAML folded or escaped.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub script_lines: BTreeMap<usize, Vec<u32>>,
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
    /// Where a script's line was written. It counts from 1.
    pub fn script_line(&self, script: ScriptId, line: u32) -> Option<Place> {
        let (start, below) = (*self.scripts.get(script.index())?, line.saturating_sub(1));
        let line = match self.script_lines.get(&script.index()) {
            Some(lines) => *lines.get(below as usize).or(lines.last())?,
            None => start.line.saturating_add(below),
        };
        Some(Place { line, ..start })
    }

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
