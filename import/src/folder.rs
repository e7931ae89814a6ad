//! Writing a pack's folder, all or nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};

use crate::{Error, Imported, Result};

/// A line for each file that the last import wrote: its digest, two spaces and its name.
const RECORD: &str = ".fracas-import";

impl Imported {
    /// With `force`, the files that an import wrote and nobody has edited are replaced. Any other
    /// that is in the way is an error.
    pub fn write(&self, folder: &Path, force: bool) -> Result<()> {
        let occupied = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
        if occupied && !force {
            return Err(Error::Occupied(folder.to_owned()));
        }
        let record = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
        let lines = record.lines().filter_map(|line| line.split_once("  "));
        let old: BTreeMap<_, _> = lines.map(|(digest, name)| (name, digest)).collect();
        let new: BTreeMap<_, _> =
            self.files.iter().map(|(name, text)| (name.as_str(), digest(text))).collect();
        // One that is already as it would be written loses nothing, so a write that was cut short
        // can be made again.
        let is_ours = |name: &str| {
            let Some(found) = digest_of_file(&folder.join(name)) else { return false };
            old.get(name) == Some(&found.as_str()) || new.get(name) == Some(&found)
        };
        let is_in_the_way = |name: &&str| is_taken(&folder.join(name)) && !is_ours(name);
        let names: Vec<_> = new.keys().copied().filter(is_in_the_way).map(str::to_owned).collect();
        if !names.is_empty() {
            return Err(Error::InTheWay { folder: folder.to_owned(), names });
        }
        let is_stale = |name: &&str| {
            Path::new(name).file_name() == Some(name.as_ref())
                && !new.contains_key(name)
                && is_ours(name)
        };
        let stale: Vec<_> = old.keys().copied().filter(is_stale).collect();

        let record = new.iter().map(|(name, digest)| format!("{digest}  {name}\n")).collect();
        write_whole(folder, &[&self.files[..], &[(RECORD.to_owned(), record)]].concat())?;
        let removed = stale.iter().try_for_each(|name| fs::remove_file(folder.join(name)));
        removed.map_err(|cause| Error::Write { path: folder.to_owned(), cause })
    }
}

/// A checkout that changes line endings has edited nothing.
fn digest(text: &str) -> String {
    Sha256::digest(text.replace("\r\n", "\n")).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A link has none: whoever made it meant it to stay.
fn digest_of_file(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    fs::read_to_string(path).ok().map(|text| digest(&text))
}

fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Writes files, named by their paths within the folder. None is put in its place until all are
/// written, and if one cannot be, those that were added are taken away again.
pub fn write_whole(folder: &Path, files: &[(String, String)]) -> Result<()> {
    let written = std::path::absolute(folder).and_then(|folder| stage_and_move(&folder, files));
    written.map_err(|cause| Error::Write { path: folder.to_owned(), cause })
}

fn stage_and_move(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    // The scratch folder is hidden, so it is never part of a pack.
    let scratch =
        tempfile::tempdir_in(folder.ancestors().find(|at| at.exists()).unwrap_or(folder))?;
    let staged = scratch.path().join("new");
    for (name, text) in files {
        make_room(&staged.join(name))?;
        fs::write(staged.join(name), text)?;
    }
    if !folder.is_dir() {
        make_room(folder)?;
        return fs::rename(staged, folder);
    }
    let mut added: Vec<PathBuf> = Vec::new();
    let moved = files.iter().try_for_each(|(name, _)| {
        let path = folder.join(name);
        added.extend(path.ancestors().take_while(|at| !is_taken(at)).last().map(Path::to_owned));
        let moved = make_room(&path).and_then(|()| fs::rename(staged.join(name), &path));
        moved.map_err(|cause| io::Error::new(cause.kind(), format!("{name}: {cause}")))
    });
    for path in added.iter().filter(|_| moved.is_err()) {
        _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    moved
}

fn make_room(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
