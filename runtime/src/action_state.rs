//! What a client needs to draw a pending action.

use serde::Serialize;

/// Which animation an action plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ActionKind {
    Melee,
    Cast,
    Ranged,
    Device,
    Skill,
}

impl From<fracas_ir::ActionKind> for ActionKind {
    fn from(kind: fracas_ir::ActionKind) -> Self {
        match kind {
            fracas_ir::ActionKind::Melee => Self::Melee,
            fracas_ir::ActionKind::Cast => Self::Cast,
            fracas_ir::ActionKind::Ranged => Self::Ranged,
            fracas_ir::ActionKind::Device => Self::Device,
            fracas_ir::ActionKind::Skill => Self::Skill,
        }
    }
}

/// An entity's pending action, or that it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ActionState {
    sequence_id: u32,
    kind: Option<ActionKind>,
    total_ms: u32,
    remaining_ms: u32,
}

impl ActionState {
    /// The caller keeps `remaining_ms <= total_ms <= 3_600_000`, and both 0 only with no `kind`.
    pub(crate) fn new(
        sequence_id: u32,
        kind: Option<ActionKind>,
        total_ms: u32,
        remaining_ms: u32,
    ) -> Self {
        Self { sequence_id, kind, total_ms, remaining_ms }
    }
}
