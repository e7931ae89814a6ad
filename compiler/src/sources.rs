//! Where files come from: a disk, the built-in packs, an editor's unsaved buffers.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use fracas_ir::limits::SOURCE_FILE_BYTES;

/// The compiler's only way to the outside world.
pub trait Sources {
    /// The one name that every path to the same file or folder shares. Fails if nothing is there.
    fn identify(&self, path: &Path) -> io::Result<PathBuf>;

    /// Whether a folder is there.
    fn is_folder(&self, path: &Path) -> bool;

    /// The paths of the files and folders directly in `folder`, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// A file's bytes. It may stop anywhere past 32 MiB, since the compiler refuses such a file.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;
}

/// The file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Sources for Disk {
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        // A pipe such as `/dev/stdin` is there, yet has no canonical path.
        fs::canonicalize(path).or_else(|_| fs::metadata(path).map(|_| path.to_owned()))
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        fs::File::open(file)?.take(SOURCE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Files held in memory, alone or in front of the disk.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    files: BTreeMap<PathBuf, Vec<u8>>,
    disk: Option<Disk>,
}

impl Overlay {
    /// Holds only what is inserted.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whatever is not inserted comes from the disk.
    pub fn over_disk() -> Self {
        Self { files: BTreeMap::new(), disk: Some(Disk) }
    }

    /// Adds a file or replaces its contents.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.files.insert(tidy(path.as_ref()), contents.into());
    }

    /// [`insert`](Self::insert), for chaining.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.insert(path, contents);
        self
    }

    /// Forgets a file, so that the disk shows through again.
    pub fn remove(&mut self, path: impl AsRef<Path>) {
        self.files.remove(&tidy(path.as_ref()));
    }

    /// What is held under `folder`, relative to it.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = tidy(folder);
        self.files
            .range(folder.clone()..)
            .map_while(move |(path, _)| path.strip_prefix(&folder).ok())
            .filter(|rest| !rest.as_os_str().is_empty())
    }

    fn disk(&self) -> io::Result<Disk> {
        self.disk.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl Sources for Overlay {
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        self.disk().and_then(|disk| disk.identify(path)).or_else(|error| {
            let path = tidy(path);
            let held = self.files.contains_key(&path) || self.under(&path).next().is_some();
            if held { Ok(path) } else { Err(error) }
        })
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.under(path).next().is_some() || self.disk.is_some_and(|disk| disk.is_folder(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let held = self.under(folder).filter_map(|rest| rest.components().next());
        let mut paths: Vec<_> = held.map(|child| folder.join(child)).collect();
        match self.disk().and_then(|disk| disk.list(folder)) {
            Ok(on_disk) => paths.extend(on_disk),
            Err(error) if paths.is_empty() => return Err(error),
            Err(_) => {}
        }
        paths.sort();
        paths.dedup();
        Ok(paths)
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        match self.files.get(&tidy(file)) {
            Some(contents) => Ok(contents.clone()),
            None => self.disk()?.read(file),
        }
    }
}

/// The folder that built-in packs seem to be in, in diagnostics.
pub const BUILT_IN_FOLDER: &str = "<built-in>";

/// The files of one built-in pack, under [`BUILT_IN_FOLDER`].
pub(crate) fn built_in(name: &str) -> Option<Overlay> {
    let folder = Path::new(BUILT_IN_FOLDER).join(name);
    let files = fracas_packs::files(name)?.into_iter();
    Some(files.fold(Overlay::new(), |all, (path, bytes)| all.with(folder.join(path), bytes)))
}

/// Resolves `.` and `..` without asking the disk.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
