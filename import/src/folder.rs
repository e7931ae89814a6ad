//! Writing the pack's folder, all or nothing.

use std::path::Path;
use std::{fs, io};

use crate::section::Section;
use crate::{Error, Imported, Result};

impl Imported {
    /// With `force`, an earlier import's files are replaced. Other files are never touched.
    pub fn write(&self, folder: &Path, force: bool) -> Result<()> {
        let occupied = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
        if occupied && !force {
            return Err(Error::Occupied(folder.to_owned()));
        }
        let written =
            if folder.is_dir() { self.replace_files(folder) } else { self.create(folder) };
        written.map_err(|cause| Error::Write { path: folder.to_owned(), cause })
    }

    fn create(&self, folder: &Path) -> io::Result<()> {
        let folder = std::path::absolute(folder)?;
        let parent = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(parent)?;
        let scratch = tempfile::tempdir_in(parent)?;
        let staged = scratch.path().join("new");
        self.stage(&staged)?;
        fs::rename(staged, folder)
    }

    fn replace_files(&self, folder: &Path) -> io::Result<()> {
        let names = || self.files.iter().map(|(name, _)| name.clone());
        let unused = Section::ALL
            .map(Section::file)
            .into_iter()
            .filter(|file| names().all(|name| name != *file));
        let stale: Vec<_> = unused.filter(|file| folder.join(file).is_file()).collect();
        if let Some(name) = names().find(|name| folder.join(name).is_dir()) {
            return Err(io::Error::other(format!("{name} is a folder")));
        }
        // The scratch folder is hidden, so it is never part of the pack.
        let scratch = tempfile::tempdir_in(folder)?;
        let staged = scratch.path().join("new");
        self.stage(&staged)?;
        names().try_for_each(|name| fs::rename(staged.join(&name), folder.join(&name)))?;
        stale.iter().try_for_each(|name| fs::remove_file(folder.join(name)))
    }

    fn stage(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir(folder)?;
        self.files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
    }
}
