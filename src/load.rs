//! What PACK means: a folder, a YAML file, a compiled file or a built-in pack.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use fracas_compiler::{Compilation, Disk, Options, compile};
use fracas_ir::{DebugInfo, Decoded, FRC, Pack};
use fracas_runtime::{Program, probe};

use crate::{Failure, Outcome};

pub const PACK_KINDS: &str = "folder, file or built-in pack";

#[derive(clap::Args)]
pub struct PackArg {
    /// A folder, a YAML file, a compiled .frc, or the name of a built-in pack
    #[arg(value_name = "PACK")]
    pub pack: PathBuf,
}

pub enum Opened {
    /// It may have errors.
    Source(Box<Compilation>),
    /// It has been verified.
    Compiled(Box<Decoded>),
}

pub fn open(pack: &Path, options: Options) -> Outcome<Opened> {
    let is_built_in = fracas_packs::names().any(|name| pack == Path::new(name));
    if !is_built_in && matches!(pack.try_exists(), Ok(false)) {
        let name = pack.to_string_lossy();
        return Err(if pack.extension().is_none() && pack.components().count() == 1 {
            Failure::unknown(PACK_KINDS, &name, fracas_packs::names())
        } else {
            Failure::unknown("folder or file", &name, [])
        });
    }
    let Some(file) = read_if_compiled(pack).map_err(|error| Failure::file(pack, error))? else {
        let source = compile(&Disk, pack, options);
        return match folder_around(pack, &source) {
            Some(folder) => Err(Failure::usage(format!(
                "{} is one file of a pack; name its folder, `{}`",
                pack.display(),
                folder.display()
            ))),
            None => Ok(Opened::Source(Box::new(source))),
        };
    };
    let decoded = fracas_ir::decode(&file).map_err(|error| Failure::file(pack, error))?;
    fracas_ir::verify(&decoded.pack).map_err(|error| Failure::file(pack, FRC.damaged(error)))?;
    Ok(Opened::Compiled(Box::new(decoded)))
}

/// The pack, ready to play. Its warnings are left to `check`.
pub fn program(pack: &Path) -> Outcome<Program> {
    open(pack, Options::default())?.program(pack)
}

impl Opened {
    /// `path` is what it was opened from.
    pub fn program(&self, path: &Path) -> Outcome<Program> {
        let (code, debug) = self.pack()?;
        probe::link(code.clone(), debug.cloned().unwrap_or_default())
            .map_err(|error| Failure::file(path, error))
    }

    /// The program, or the errors that there are instead.
    pub fn pack(&self) -> Outcome<(&Pack, Option<&DebugInfo>)> {
        match self {
            Self::Source(source) => match source.program() {
                Some((pack, debug)) => Ok((pack, Some(debug))),
                None => Err(Failure::Diagnostics(source.diagnostics().to_vec())),
            },
            Self::Compiled(file) => Ok((&file.pack, file.debug.as_ref())),
        }
    }

    pub fn source(&self) -> Option<&Compilation> {
        match self {
            Self::Source(source) => Some(source),
            Self::Compiled(_) => None,
        }
    }
}

/// For a file with no `pack` key, whose every name would be unknown, the folder that it belongs to.
fn folder_around<'a>(file: &'a Path, source: &Compilation) -> Option<&'a Path> {
    let is_nameless = source.diagnostics().iter().any(|d| d.message == "the key `pack` is missing");
    let folder =
        file.parent().filter(|_| is_nameless && file.is_file() && !file.ends_with("pack.yaml"))?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    folder.join("pack.yaml").is_file().then_some(folder)
}

/// A compiled file is known by its magic number, or by its name when that is damaged.
fn read_if_compiled(path: &Path) -> io::Result<Option<Vec<u8>>> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut start = Vec::new();
    File::open(path)?.take(FRC.magic.len() as u64).read_to_end(&mut start)?;
    if start == FRC.magic {
        return fs::read(path).map(Some);
    }
    Ok(path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("frc")).then_some(start))
}
