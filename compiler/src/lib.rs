//! Compiles fracas packs from YAML, with diagnostics.

mod diagnostic;
#[allow(dead_code)]
mod file;
mod render;
#[doc(hidden)]
pub mod scenario;
#[allow(dead_code)]
mod sources;

use std::path::{Path, PathBuf};

use fracas_ir::{DebugInfo, FormulaId, Pack};

pub use diagnostic::{Diagnostic, Label, Severity};
pub use file::{Location, SourceFile};
pub use sources::{Disk, Overlay, Sources};

/// How to compile.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Make a program even from a pack with errors, leaving out what is bad.
    pub keep_going: bool,
    /// Leave the debug section out of [`Compilation::to_bytes`].
    pub strip: bool,
}

impl Options {
    #[must_use]
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    #[must_use]
    pub fn strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }
}

/// Compiles a folder, a YAML file or, where no such path exists, the built-in pack of that name.
pub fn compile(_sources: &dyn Sources, _pack: impl AsRef<Path>, _options: Options) -> Compilation {
    Compilation { diagnostics: Vec::new(), files: Vec::new(), program: None }
}

/// Everything that came of compiling a pack.
pub struct Compilation {
    diagnostics: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    program: Option<(Pack, DebugInfo)>,
}

impl Compilation {
    /// In file order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The compiled file: there when there is no error, or with [`Options::keep_going`].
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        None
    }

    /// The files and folders that were read or looked for, built-ins aside: what to watch.
    pub fn paths_read(&self) -> &[PathBuf] {
        &self.files
    }

    #[doc(hidden)]
    pub fn program(&self) -> Option<(&Pack, &DebugInfo)> {
        self.program.as_ref().map(|(pack, debug)| (pack, debug))
    }

    #[doc(hidden)]
    pub fn into_program(self) -> Option<(Pack, DebugInfo)> {
        self.program
    }

    /// The top pack's scenarios in file order; none if there are errors.
    #[doc(hidden)]
    pub fn scenarios(&self) -> Vec<scenario::Scenario> {
        Vec::new()
    }

    /// The definitions with this name, one for each section that has it.
    #[doc(hidden)]
    pub fn definitions(&self, _name: &str) -> Vec<Definition> {
        Vec::new()
    }
}

/// A definition with its layers and `extends` merged.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Definition {
    /// Such as `creature_defs`.
    pub section: &'static str,
    pub name: String,
    /// Lowest layer first.
    pub history: Vec<Contribution>,
    /// In the shape that an author writes.
    pub resolved: serde_json::Value,
}

/// What one layer did to a definition.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Contribution {
    pub layer: String,
    /// `defined`, `patched` or `replaced`.
    pub action: &'static str,
    /// The other definition that it starts from.
    pub extends: Option<String>,
    pub location: Location,
}

/// Compiles one formula that names nothing, such as `4d6kh3 + 2`.
#[doc(hidden)]
pub fn compile_formula(_text: &str) -> Result<(Pack, FormulaId), Vec<Diagnostic>> {
    Err(Vec::new())
}

/// The JSON Schema of a pack's files.
pub fn schema() -> serde_json::Value {
    serde_json::Value::Bool(true)
}

/// The page, in Markdown, of a diagnostic's code, such as `E0201`.
pub fn explain(_code: &str) -> Option<String> {
    None
}
