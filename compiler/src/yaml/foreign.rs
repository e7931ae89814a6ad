//! YAML that is not a pack, read with the same limits and errors.

use std::path::Path;

use serde_json::Value;

use super::{Node, expand, parse};
use crate::report::Report;
use crate::span::Files;
use crate::{Diagnostic, SourceFile};

/// The documents of a file, or its first error.
pub fn read_yaml(path: &Path, text: String) -> Result<Vec<Value>, Box<Diagnostic>> {
    let (mut files, mut report) = (Files::default(), Report::default());
    let file = files.add(SourceFile::new(path.to_owned(), String::new(), text), 0);
    let parsed = parse(file, files.get(file).text(), &mut report);
    let documents = expand(vec![parsed], &mut report).iter().map(Node::to_json).collect();
    let error = report.into_diagnostics(&files).into_iter().find(Diagnostic::is_error);
    error.map_or(Ok(documents), |error| Err(Box::new(error)))
}
