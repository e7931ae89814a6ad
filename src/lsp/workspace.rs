//! The open buffers, and the packs that they belong to, compiled as they stand.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fracas_compiler::{Compilation, SourceFile};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    TextDocumentPositionParams, Uri,
};

use super::buffers::Buffers;
use super::document::Document;
use super::mend::mended;
use super::outline::Outline;
use super::places::BuiltIns;
use super::uri::{self, real};
use crate::files::is_yaml;

/// Paths here are [`real`].
#[derive(Default)]
pub struct Workspace {
    pub documents: BTreeMap<PathBuf, Document>,
    pub built_ins: BuiltIns,
    /// By its folder, or its one file.
    packs: BTreeMap<PathBuf, Pack>,
    buffers: Buffers,
    edited: BTreeSet<PathBuf>,
    disk_changed: bool,
}

struct Pack {
    compilation: Compilation,
    /// If a syntax error hides part of the pack, the pack with its files mended; made when needed.
    mended: OnceCell<Compilation>,
    reads: BTreeSet<PathBuf>,
}

/// A place in an open buffer.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub workspace: &'a Workspace,
    pub file: &'a Path,
    pub document: &'a Document,
    pub offset: usize,
}

impl Workspace {
    pub fn open(&mut self, DidOpenTextDocumentParams { text_document }: DidOpenTextDocumentParams) {
        let Some(path) = uri::to_path(&text_document.uri) else { return };
        let file = real(&path);
        let document = Document::new(text_document, path);
        self.buffers.0.insert(&file, document.text.as_str());
        self.documents.insert(file.clone(), document);
        self.edited.insert(file);
        self.look_again();
    }

    pub fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let Some(file) = self.file(&params.text_document.uri).cloned() else { return };
        let Some(document) = self.documents.get_mut(&file) else { return };
        document.version = params.text_document.version;
        params.content_changes.into_iter().for_each(|change| document.apply(change));
        self.buffers.0.insert(&file, document.text.as_str());
        self.edited.insert(file);
    }

    pub fn close(&mut self, params: DidCloseTextDocumentParams) {
        let Some(file) = self.file(&params.text_document.uri).cloned() else { return };
        self.documents.remove(&file);
        self.buffers.0.remove(&file);
        self.look_again();
    }

    /// Files may have come, gone or changed.
    pub fn look_again(&mut self) {
        self.disk_changed = true;
    }

    /// Compiles the packs that are out of date. If anything had changed, gives the edited files.
    pub fn compile(&mut self) -> Option<BTreeSet<PathBuf>> {
        let edited = std::mem::take(&mut self.edited);
        let disk_changed = std::mem::take(&mut self.disk_changed);
        if disk_changed {
            for document in self.documents.values_mut() {
                document.folder = self.buffers.pack_folder(&document.path);
            }
        } else if edited.is_empty() {
            return None;
        }
        let homes = self.documents.iter().filter_map(|(file, document)| home(file, document));
        let homes: BTreeSet<_> = homes.collect();
        self.packs.retain(|home, _| homes.contains(home.as_path()));
        for home in homes {
            let pack = match self.packs.remove(home) {
                Some(pack) if !disk_changed && pack.reads.is_disjoint(&edited) => pack,
                _ => Pack::new(self.buffers.compile(home)),
            };
            self.packs.insert(home.to_owned(), pack);
        }
        Some(edited)
    }

    pub fn compilations(&self) -> impl Iterator<Item = &Compilation> {
        self.packs.values().map(|pack| &pack.compilation)
    }

    /// Nothing, if the file is not open.
    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Option<Cursor<'_>> {
        let file = self.file(&at.text_document.uri)?;
        let document = &self.documents[file];
        Some(Cursor { workspace: self, file, document, offset: document.offset(at.position) })
    }

    fn file(&self, uri: &Uri) -> Option<&PathBuf> {
        self.documents.iter().find(|(_, document)| document.uri == *uri).map(|(file, _)| file)
    }
}

impl<'a> Cursor<'a> {
    /// Of the open packs that read this file, its own first, with their syntax errors mended.
    pub fn compilations(self) -> impl Iterator<Item = &'a Compilation> {
        self.packs().map(|(home, pack)| match pack.compilation.is_whole() {
            true => &pack.compilation,
            false => pack.mended.get_or_init(|| pack.mend(&self.workspace.buffers).compile(home)),
        })
    }

    pub fn own_pack(self) -> Option<&'a Compilation> {
        self.compilations().next()
    }

    /// The files of its own pack that define something.
    pub fn yaml_files(self) -> Vec<Arc<SourceFile>> {
        let declarations = self.own_pack().into_iter().flat_map(Compilation::declarations);
        let mut files: Vec<_> = declarations.map(|found| found.location.file).collect();
        files.retain(|file| is_yaml(file.path()));
        files.sort_by(|a, b| a.path().cmp(b.path()));
        files.dedup_by(|a, b| a.path() == b.path());
        files
    }

    /// Its own pack, if this file held that text.
    pub fn compile_as(self, text: &str) -> Option<Compilation> {
        let (home, pack) = self.packs().next()?;
        let mut buffers = pack.mend(&self.workspace.buffers);
        buffers.0.insert(self.file, mended(text));
        Some(buffers.compile(home))
    }

    /// A Lua file that no pack reads yet is still in the pack of its folder.
    fn packs(self) -> impl Iterator<Item = (&'a PathBuf, &'a Pack)> {
        let own = self.document.folder.as_deref().unwrap_or(self.file);
        let packs = self.workspace.packs.iter();
        let mut packs: Vec<_> =
            packs.filter(|(home, pack)| *home == own || pack.reads.contains(self.file)).collect();
        packs.sort_by_key(|(home, _)| home.as_path() != own);
        packs.into_iter()
    }
}

/// A lone file must look like a pack, since editors send every YAML file that they open.
fn home<'a>(file: &'a Path, document: &'a Document) -> Option<&'a Path> {
    let is_pack = || {
        let outline = Outline::of(&document.text);
        outline.sections().any(|(key, _)| key == "pack" || key.ends_with("_defs"))
    };
    document.folder.as_deref().or_else(|| (document.is_yaml() && is_pack()).then_some(file))
}

impl Pack {
    fn new(compilation: Compilation) -> Self {
        let reads = compilation.paths_read().iter().map(|path| real(path)).collect();
        Self { compilation, mended: OnceCell::new(), reads }
    }

    fn mend(&self, buffers: &Buffers) -> Buffers {
        let errors = self.compilation.diagnostics().iter().filter(|_| !self.compilation.is_whole());
        let files = errors.map(|found| &found.label.location.file);
        let files: BTreeMap<_, _> = files.map(|file| (file.path(), file.text())).collect();
        let mut buffers = buffers.clone();
        for (path, text) in files.into_iter().filter(|(path, _)| is_yaml(path)) {
            buffers.0.insert(real(path), mended(text));
        }
        buffers
    }
}
