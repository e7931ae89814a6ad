//! The values that events carry.

use std::ops::Deref;

use serde::Serialize;
use smallvec::SmallVec;

/// The faces of a roll, in the order they were drawn. It reads as a slice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Faces(SmallVec<[i32; 8]>);

impl Faces {
    #[inline]
    pub(crate) fn of(faces: &[i32]) -> Self {
        Self(match *faces {
            [only] => SmallVec::from_buf_and_len([only; 8], 1),
            _ => SmallVec::from_slice(faces),
        })
    }
}

impl Deref for Faces {
    type Target = [i32];

    fn deref(&self) -> &[i32] {
        &self.0
    }
}

/// How a swing ended. One that a block only reduced is still a hit or a critical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The roll to hit failed.
    Miss,
    /// A dodge, a parry or the like negated it.
    Avoided,
    /// It landed.
    Hit,
    /// It landed as a critical.
    Crit,
}

/// How much of a check its roller may be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Visibility {
    /// Nothing.
    Hide,
    /// The result.
    Summary,
    /// The numbers too.
    Show,
}

impl Visibility {
    /// Of a check, to one with this setting.
    pub(crate) fn of(check: &fracas_ir::Check, show_rolls: bool) -> Self {
        match check.visibility {
            Some(fracas_ir::Visibility::Show) => Self::Show,
            Some(fracas_ir::Visibility::Summary) => Self::Summary,
            None if show_rolls => Self::Show,
            Some(fracas_ir::Visibility::Hide) | None => Self::Hide,
        }
    }
}

/// Whom a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    /// The one who acts.
    Actor,
    /// The one whom it happens to.
    Victim,
    /// The onlookers.
    Room,
}

/// A moment at which a reaction may run. In JSON it is spelt as in a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Checkpoint {
    /// Before a roll to hit.
    ToHit,
    /// After a check's roll, before its band is chosen.
    AfterRoll,
    /// After a blow's mitigation, before it is absorbed.
    OnDamageTaken,
    /// Before another's cast takes effect.
    BeforeCastCommit,
    /// Before a check's boon and bane.
    BeforeRoll,
    /// When a blow is rolled, before its mitigation.
    BeforeDamage,
    /// When a blow has been taken.
    AfterDamage,
    /// When a turn has ended.
    AfterTurn,
    /// After a death, before the corpse or the respawn.
    AfterDeath,
    /// When a turn has begun.
    BeforeTurn,
}

#[doc(hidden)]
impl From<fracas_ir::Checkpoint> for Checkpoint {
    fn from(checkpoint: fracas_ir::Checkpoint) -> Self {
        use fracas_ir::Checkpoint::*;
        match checkpoint {
            ToHit => Self::ToHit,
            AfterRoll => Self::AfterRoll,
            OnDamageTaken => Self::OnDamageTaken,
            BeforeCastCommit => Self::BeforeCastCommit,
            BeforeRoll => Self::BeforeRoll,
            BeforeDamage => Self::BeforeDamage,
            AfterDamage => Self::AfterDamage,
            BeforeTurn => Self::BeforeTurn,
            AfterTurn => Self::AfterTurn,
            AfterDeath => Self::AfterDeath,
        }
    }
}
