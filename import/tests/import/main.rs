#![allow(clippy::unwrap_used)]

mod actions;
mod folder;
mod spells;
mod srd5e;
mod telos;
mod traits;

use std::path::{Path, PathBuf};

use fracas_import::{Error, Imported};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Every file of the pack but its licences, as one text.
fn listing(imported: &Imported) -> String {
    imported
        .files
        .iter()
        .filter(|(name, _)| !name.starts_with("LICENSE"))
        .map(|(name, text)| format!("==> {name}\n{text}\n"))
        .collect()
}

/// Imports one file with these contents, and gives the listing or the error.
fn import(
    importer: fn(&Path) -> Result<Imported, Error>,
    contents: impl AsRef<[u8]>,
) -> Result<String, String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("source");
    std::fs::write(&file, contents).expect("a temporary file");
    match importer(&file) {
        Ok(imported) => Ok(listing(&imported)),
        Err(error) => Err(error.to_string().replace(&*file.to_string_lossy(), "source")),
    }
}

#[track_caller]
fn assert_holds(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
