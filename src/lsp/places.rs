//! From the compiler's places to the editor's.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use fracas_compiler::Location;
use fracas_compiler::internal::BUILT_IN_FOLDER;
use lsp_types::{Range, Uri};
use tempfile::TempDir;

use super::document::position;
use super::uri::{self, real};
use super::workspace::Workspace;

/// Copies of the built-in packs, made when first needed, since an editor can only show a file.
#[derive(Default)]
pub struct BuiltIns(OnceCell<Option<TempDir>>);

impl BuiltIns {
    fn folder(&self) -> Option<&Path> {
        self.0.get_or_init(copy_built_ins).as_ref().map(TempDir::path)
    }
}

fn copy_built_ins() -> Option<TempDir> {
    let folder = TempDir::with_prefix("fracas-built-in-").ok()?;
    for name in fracas_packs::names() {
        for (path, contents) in fracas_packs::files(name)? {
            let path = folder.path().join(name).join(path);
            fs::create_dir_all(path.parent()?).ok()?;
            fs::write(&path, contents).ok()?;
            let mut permissions = fs::metadata(&path).ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).ok()?;
        }
    }
    Some(folder)
}

/// It asks the disk about each file once.
pub struct Places<'a> {
    workspace: &'a Workspace,
    /// Each file's URI, and whether the editor sees a byte order mark in it.
    files: HashMap<PathBuf, Option<(Uri, bool)>>,
}

impl<'a> Places<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, files: HashMap::new() }
    }

    pub fn locate(
        &mut self,
        Location { file, bytes, .. }: &Location,
    ) -> Option<lsp_types::Location> {
        let known = self.files.entry(file.path().to_owned());
        let (uri, is_marked) =
            known.or_insert_with_key(|path| find(self.workspace, path)).clone()?;
        let position = |offset| {
            let offset = file.text().floor_char_boundary(offset);
            let (line, column) = file.line_and_column(offset);
            let before = file.text()[..offset].chars().rev().take(column as usize - 1);
            position(line - 1, before, is_marked)
        };
        Some(lsp_types::Location::new(uri, Range::new(position(bytes.start), position(bytes.end))))
    }
}

fn find(workspace: &Workspace, path: &Path) -> Option<(Uri, bool)> {
    let file = match path.strip_prefix(BUILT_IN_FOLDER) {
        Ok(inside) => real(&workspace.built_ins.folder()?.join(inside)),
        Err(_) => real(path),
    };
    match workspace.documents.get(&file) {
        Some(document) => Some((document.uri.clone(), document.is_marked)),
        None => Some((uri::from_path(&file)?, false)),
    }
}
