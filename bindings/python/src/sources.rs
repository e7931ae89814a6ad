//! The files that a pack was compiled from. They pickle with its program, so that a worker with no
//! files can set a constant too.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fracas_compiler::{Options, Sources, compile};
use fracas_lab::matchup;
use pyo3::prelude::*;

/// Every answer that the compiler had, by the path that it asked about. In Python it is a dict.
#[derive(Default, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Answers {
    pack: OsString,
    identities: HashMap<OsString, OsString>,
    folders: HashSet<OsString>,
    lists: HashMap<OsString, Vec<OsString>>,
    files: HashMap<OsString, Vec<u8>>,
}

fn recall<T: Clone>(answers: &HashMap<OsString, T>, path: &Path) -> io::Result<T> {
    answers.get(path.as_os_str()).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
}

impl Sources for Answers {
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        recall(&self.identities, path).map(PathBuf::from)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.folders.contains(path.as_os_str())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(recall(&self.lists, folder)?.into_iter().map(PathBuf::from).collect())
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        recall(&self.files, file)
    }
}

pub struct Recorder<S> {
    sources: S,
    pub answers: RefCell<Answers>,
}

impl<S> Recorder<S> {
    pub fn new(sources: S, pack: &Path) -> Self {
        Self { sources, answers: Answers { pack: pack.into(), ..Answers::default() }.into() }
    }
}

impl<S: Sources> Sources for Recorder<S> {
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        let identity = self.sources.identify(path)?;
        self.answers.borrow_mut().identities.insert(path.into(), identity.clone().into());
        Ok(identity)
    }

    fn is_folder(&self, path: &Path) -> bool {
        let is_folder = self.sources.is_folder(path);
        self.answers.borrow_mut().folders.extend(is_folder.then(|| OsString::from(path)));
        is_folder
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let paths = self.sources.list(folder)?;
        self.answers
            .borrow_mut()
            .lists
            .insert(folder.into(), paths.iter().map(Into::into).collect());
        Ok(paths)
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.sources.read(file)?;
        self.answers.borrow_mut().files.insert(file.into(), bytes.clone());
        Ok(bytes)
    }
}

#[pyclass(frozen, module = "fracas._native")]
pub struct Source(pub matchup::Source);

#[pymethods]
impl Source {
    #[new]
    fn new(files: Answers) -> Self {
        Self(matchup::Source::lazy(move || {
            Arc::new(compile(&files, &files.pack, Options::default()))
        }))
    }
}
