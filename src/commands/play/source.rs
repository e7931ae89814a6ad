//! The pack on disk, and whether it has changed.
//!
//! Files are compared rather than watched, so that a line sent just after a save always meets the
//! new rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fracas_compiler::Options;
use fracas_runtime::Program;

use crate::Outcome;
use crate::load::{self, Opened};

pub struct Source {
    pub path: PathBuf,
    /// Each file and folder that was read or looked for.
    stamps: BTreeMap<PathBuf, Stamp>,
}

type Stamp = Option<(SystemTime, u64)>;

impl Source {
    pub fn new(path: PathBuf) -> Self {
        Self { path, stamps: BTreeMap::new() }
    }

    pub fn has_changed(&self) -> bool {
        self.stamps.iter().any(|(path, old)| stamp(path) != *old)
    }

    pub fn read(&mut self) -> Outcome<Program> {
        // Stamp before reading, so that no change falls between the two.
        self.stamps.iter_mut().for_each(|(path, old)| *old = stamp(path));
        let opened = load::open(&self.path, Options::default());
        for path in opened.iter().flat_map(Opened::paths).chain([&self.path]) {
            self.stamps.entry(path.clone()).or_insert_with(|| stamp(path));
        }
        let opened = opened?;
        self.path.clone_from(&opened.path);
        opened.program()
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
