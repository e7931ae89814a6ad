//! Writing files so that nobody ever sees half of one.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::{Failure, Outcome};

/// Creates or replaces a file in one step, making its folder if need be.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Outcome {
    write(path, contents.as_ref())
        .map_err(|error| Failure::content(format!("cannot write {}: {error}", path.display())))
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming over a pipe or `/dev/null` would destroy it.
        return fs::write(path, contents);
    }
    // A link is written through, not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made this way, it has the permissions of any new file, and not those of a secret.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    draft.write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
