//! The open buffers, and the packs that they belong to, compiled as they stand.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use fracas_compiler::internal::is_manifest;
use fracas_compiler::{Compilation, Options, Overlay, Sources, compile};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    TextDocumentPositionParams, Uri,
};

use super::document::Document;
use super::outline::Outline;
use super::places::BuiltIns;
use super::uri::{self, real};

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
    /// While a syntax error hides part of the pack, the last compilation that saw all of it.
    last_whole: Option<Compilation>,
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
                earlier => Pack::new(compile(&self.buffers, home, Options::default()), earlier),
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
    /// Of the open packs that read this file, its own first.
    pub fn compilations(self) -> impl Iterator<Item = &'a Compilation> {
        self.packs().map(|pack| &pack.compilation)
    }

    /// Those that know what the file's pack defines, even in the middle of a line.
    pub fn recent_compilations(self) -> impl Iterator<Item = &'a Compilation> {
        self.packs()
            .take(1)
            .flat_map(|pack| [&pack.compilation].into_iter().chain(&pack.last_whole))
    }

    fn packs(self) -> impl Iterator<Item = &'a Pack> {
        let own = self.document.folder.as_deref().unwrap_or(self.file);
        let packs = self.workspace.packs.iter();
        let mut packs: Vec<_> = packs.filter(|(_, pack)| pack.reads.contains(self.file)).collect();
        packs.sort_by_key(|(home, _)| home.as_path() != own);
        packs.into_iter().map(|(_, pack)| pack)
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
    fn new(compilation: Compilation, earlier: Option<Self>) -> Self {
        let last_whole = earlier.filter(|_| !compilation.is_whole()).and_then(|earlier| {
            if earlier.compilation.is_whole() {
                Some(earlier.compilation)
            } else {
                earlier.last_whole
            }
        });
        let reads = compilation.paths_read().iter().map(|path| real(path)).collect();
        Self { compilation, last_whole, reads }
    }
}

/// The open buffers in front of the disk, also where a link leads to one.
struct Buffers(Overlay);

impl Default for Buffers {
    fn default() -> Self {
        Self(Overlay::over_disk())
    }
}

impl Buffers {
    fn pack_folder(&self, file: &Path) -> Option<PathBuf> {
        let folders = file.ancestors().skip(1).filter(|folder| folder.is_absolute());
        folders.map(real).find(|folder| {
            self.list(folder).is_ok_and(|paths| paths.iter().any(|path| is_manifest(path)))
        })
    }
}

impl Sources for Buffers {
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.identify(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.0.is_folder(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.0.list(folder)
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        self.0.read(&real(file))
    }
}
