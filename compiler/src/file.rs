//! Source files, and places in them.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Characters are counted ahead of time for blocks of this many bytes, so that a column costs
/// little even in a pack written on one line.
const BLOCK: usize = 256;

/// A file that the compiler read.
pub struct SourceFile {
    path: PathBuf,
    portable_name: String,
    text: String,
    layout: OnceLock<Layout>,
}

struct Layout {
    line_starts: Vec<u32>,
    characters_before_block: Vec<u32>,
}

impl SourceFile {
    pub(crate) fn new(path: PathBuf, portable_name: String, text: String) -> Arc<Self> {
        Arc::new(Self { path, portable_name, text, layout: OnceLock::new() })
    }

    /// As it was reached from the path given to the compiler.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Without any byte order mark. Spans count bytes of this.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A name that does not depend on the folder the pack was built from.
    pub(crate) fn portable_name(&self) -> &str {
        &self.portable_name
    }

    /// The line and column of a byte offset, from 1, with columns in characters.
    pub fn line_and_column(&self, offset: usize) -> (u32, u32) {
        let offset = offset.min(self.text.len());
        let line = self.layout().line_starts.partition_point(|&start| start as usize <= offset);
        let start = self.layout().line_starts[line - 1] as usize;
        (line as u32, self.characters_before(offset) - self.characters_before(start) + 1)
    }

    /// The bytes of a line, counted from 1, with its line break.
    pub(crate) fn line(&self, number: u32) -> Option<Range<usize>> {
        let starts = &self.layout().line_starts;
        let start = *starts.get(number.checked_sub(1)? as usize)? as usize;
        Some(start..starts.get(number as usize).map_or(self.text.len(), |&next| next as usize))
    }

    fn characters_before(&self, offset: usize) -> u32 {
        let block = offset / BLOCK;
        self.layout().characters_before_block[block]
            + characters(&self.text.as_bytes()[block * BLOCK..offset])
    }

    fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |at: usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            let later_lines = (0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1);
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += characters(block);
                Some(*total)
            });
            Layout {
                line_starts: [0].into_iter().chain(later_lines).collect(),
                characters_before_block: [0].into_iter().chain(totals).collect(),
            }
        })
    }
}

/// Counts the bytes that start a character.
fn characters(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// A stretch of a source file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Location {
    /// What it is a stretch of.
    pub file: Arc<SourceFile>,
    /// Of [`SourceFile::text`].
    pub bytes: Range<usize>,
}

impl Location {
    /// Counts from 1.
    pub fn line(&self) -> u32 {
        self.file.line_and_column(self.bytes.start).0
    }

    /// Counts characters, from 1.
    pub fn column(&self) -> u32 {
        self.file.line_and_column(self.bytes.start).1
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        self.file.text.get(self.bytes.clone()).unwrap_or_default()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.path.display(), self.line(), self.column())
    }
}
