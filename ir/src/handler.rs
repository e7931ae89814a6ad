//! Handlers, reactions and the scripts that they may run.

use serde::{Deserialize, Serialize};

use crate::{Ops, ScriptId};

/// What a creature, a pool or an affect responds to, in the order it does: ops before Lua.
pub type Handlers = Vec<Handler>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(u8)]
pub enum Handler {
    Ops(BusEvent, Ops),
    Script(BusEvent, ScriptId),
    Reaction(Checkpoint, ScriptId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BusEvent {
    OnEnterCombat,
    OnTurn,
    OnTurnEnd,
    OnCheck,
    OnHit,
    OnDamageTaken,
    OnHealed,
    OnKill,
    OnDeath,
    OnLeaveRoom,
    OnAbilityResolved,
    OnApplyAffect,
    OnAffectExpire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Checkpoint {
    ToHit,
    AfterRoll,
    OnDamageTaken,
    BeforeCastCommit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Script {
    /// A Luau function body.
    pub source: String,
    /// The definition that holds it, such as `affect_defs.thorns`: the key of its `state`.
    pub owner: String,
}
