//! The open buffers in front of the disk, also where a link leads to one.

use std::io;
use std::path::{Path, PathBuf};

use fracas_compiler::internal::is_manifest;
use fracas_compiler::{Compilation, Options, Overlay, Sources, compile};

use super::uri::real;

#[derive(Clone)]
pub struct Buffers(pub Overlay);

impl Default for Buffers {
    fn default() -> Self {
        Self(Overlay::over_disk())
    }
}

impl Buffers {
    pub fn compile(&self, pack: &Path) -> Compilation {
        compile(self, pack, Options::default())
    }

    pub fn pack_folder(&self, file: &Path) -> Option<PathBuf> {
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
