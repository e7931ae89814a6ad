//! Internal to fracas: turns telosMUD worlds and fifth-edition monsters into packs.
//!
//! This crate serves `fracas import`, and has no stable API.

mod draft;
mod fields;
mod folder;
mod names;
mod page;
mod report;
mod section;
mod shape;
mod source;
mod srd5e;
mod telos;
mod yaml;

use std::path::{Path, PathBuf};

pub use folder::write_whole;
pub use report::Note;
pub use srd5e::{srd5e, srd5e_with_spells};
pub use telos::telos;

/// A pack that compiles, not yet written anywhere.
#[derive(Debug)]
pub struct Imported {
    /// Each file's name and text, `IMPORT.md` among them.
    pub files: Vec<(String, String)>,
    pub creatures: usize,
    /// The creatures that lost nothing that could bear on a fight.
    pub whole_creatures: usize,
    pub left_out: Vec<Note>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source is not what the importer reads. `place` names the file and the entry.
    #[error("{place}: {problem}")]
    Source { place: String, problem: String },
    #[error("{} already holds files; choose another folder, or give --force", .0.display())]
    Occupied(PathBuf),
    #[error(
        "nothing was written, since {} holds what no import wrote or was edited since: {}; move that away, or choose another folder",
        folder.display(),
        names.join(", ")
    )]
    InTheWay { folder: PathBuf, names: Vec<String> },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: std::io::Error },
}

impl Error {
    fn at(place: impl ToString, problem: impl ToString) -> Self {
        Self::Source { place: place.to_string(), problem: problem.to_string() }
    }

    fn in_file(path: &Path, problem: impl ToString) -> Self {
        Self::at(path.display(), problem)
    }
}

type Result<T> = std::result::Result<T, Error>;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;
