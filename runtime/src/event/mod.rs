//! What a zone tells its engine.

mod details;
mod kinds;
mod mask;
mod question;

use serde::Serialize;

pub use self::{
    details::{Audience, Checkpoint, Faces, Outcome, Visibility},
    kinds::EventKind,
    mask::EventMask,
    question::Question,
};
use crate::{Name, Party};

/// One thing that happened. In JSON it is one flat object: `{"pulse": 10, "event": "died", ...}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Event {
    /// The zone's clock.
    pub pulse: u64,
    /// Who acts: the roller of a check, the source of a blow or an affect, the killer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub actor: Option<Party>,
    /// Whom it happens to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub target: Option<Party>,
    /// Where it can be seen. Only a `round` and a `fault` are in no room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<Name>,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
}
