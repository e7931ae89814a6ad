//! Snapshots, characters, replays and reload.
//!
//! Saves hold names, never indices, so that they outlive edits to the pack. Whatever can be derived is
//! left out and derived again, so a save cannot contradict itself there.

mod character;
mod dress;
mod replay;
mod restore;
mod sheet;
mod snapshot;

use fracas_ir::{Def, FileError, find, limits::WHOLE_NUMBER};
use serde::Serialize;

pub use self::replay::{Replay, ReplayError};
pub(crate) use self::{replay::Recording, sheet::Inert};
use crate::{Name, program::Linked};

/// Why a save was not loaded, or a reload not made. The zone is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SaveError {
    /// It is not the kind of save that was asked for.
    #[error("this is not a fracas {kind}")]
    #[non_exhaustive]
    WrongKind { kind: &'static str },
    /// Its checksum or its contents are wrong.
    #[error("the save is damaged: {why}")]
    #[non_exhaustive]
    Damaged { why: String },
    /// A later release wrote it.
    #[error("the save has format version {version}, which is newer than this runtime")]
    #[non_exhaustive]
    TooNew { version: u32 },
    /// A player or a character is of a creature that the pack lacks, and so could not be kept.
    #[error("{entity:?} is a {creature:?}, and the pack has no such creature")]
    #[non_exhaustive]
    NoCreature { entity: Name, creature: Name },
    /// The character's name or id is in use.
    #[error("an entity or a corpse already has the name or the id of {entity:?}")]
    #[non_exhaustive]
    IdTaken { entity: Name },
}

/// Something that a save holds and the pack does not define.
///
/// An entity keeps it, inert, and saves it again. The exceptions are a missing creature, whose entity is
/// left out, and items on a corpse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Missing {
    /// Who holds it.
    pub entity: Name,
    /// Where its definition was, such as `affect_defs`.
    pub section: &'static str,
    /// The definition's name.
    pub name: Name,
}

impl From<FileError> for SaveError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::WrongKind { kind } => Self::WrongKind { kind },
            FileError::Damaged { reason, .. } => Self::Damaged { why: reason },
            FileError::TooNew { version, .. } => Self::TooNew { version },
        }
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), SaveError> {
    if holds { Ok(()) } else { Err(SaveError::Damaged { why: otherwise.to_owned() }) }
}

fn require_whole(numbers: impl IntoIterator<Item = u64>) -> Result<(), SaveError> {
    require(
        numbers.into_iter().all(|number| number <= WHOLE_NUMBER),
        "a count or a time is too large",
    )
}

fn require_finite(numbers: impl IntoIterator<Item = f64>) -> Result<(), SaveError> {
    require(numbers.into_iter().all(f64::is_finite), "a number is not finite")
}

/// The definition that has this name, or had it.
fn find_renamed<T, Id: From<usize>>(
    program: &Linked,
    section: &str,
    defs: &[Def<T>],
    name: &str,
) -> Option<Id> {
    find(defs, name).or_else(|| find(defs, program.names.renamed(section, name)?))
}
