//! Reading other people's files.

use std::path::Path;

use fracas_compiler::{Disk, Sources};

use crate::{Error, Result};

/// The compiler's own limit for a file.
const MOST_BYTES: usize = 32 << 20;

pub fn read(path: &Path) -> Result<String> {
    let bytes = Disk.read(path).map_err(|cause| Error::in_file(path, cause))?;
    if bytes.len() > MOST_BYTES {
        return Err(Error::in_file(path, "it is larger than 32 MiB"));
    }
    let text = str::from_utf8(&bytes)
        .map_err(|cause| Error::in_file(path, format!("it is not UTF-8 text ({cause})")))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
