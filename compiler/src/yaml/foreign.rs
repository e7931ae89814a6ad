//! YAML that is not a pack, read with the same limits and errors.

use std::path::Path;

use fracas_ir::limits::EXPANSION_FACTOR;
use serde_json::Value;

use super::{apply_merge_keys, parse};
use crate::codes::Code;
use crate::report::{Problem, Report};
use crate::span::Files;
use crate::{Diagnostic, SourceFile};

/// The documents of a file, or its first error.
pub fn read_yaml(path: &Path, text: String) -> Result<Vec<Value>, Box<Diagnostic>> {
    let (mut files, mut report) = (Files::default(), Report::default());
    let file = files.add(SourceFile::new(path.to_owned(), String::new(), text), 0);
    let mut parsed = parse(file, files.get(file).text(), &mut report);
    if let Some((_, alias)) = parsed.largest_alias
        && parsed.expanded > parsed.written * EXPANSION_FACTOR
    {
        let message = format!("aliases expand it past {EXPANSION_FACTOR} times its size");
        report.add(Problem::new(Code::OverLimit, alias, message));
        parsed.documents.clear();
    }
    let merged = parsed.documents.iter().map(|document| apply_merge_keys(document, &mut report));
    let documents = merged.map(|document| document.to_json()).collect();
    let error = report.into_diagnostics(&files).into_iter().find(Diagnostic::is_error);
    error.map_or(Ok(documents), |error| Err(Box::new(error)))
}
