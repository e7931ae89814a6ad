//! Handlers, reactions and the scripts that they may run.

use serde::{Deserialize, Serialize};

use crate::{ModuleId, Ops, ReactionId, ScriptId, is_default};

/// What a creature, a pool or an affect responds to, in the order it does: ops before Lua.
pub type Handlers = Vec<Handler>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[repr(u8)]
pub enum Handler {
    Ops(BusEvent, Ops),
    Script(BusEvent, ScriptId),
    Reaction(Checkpoint, ScriptId),
    /// A reaction written as data.
    ReactionOps(Checkpoint, ReactionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum BusEvent {
    /// It joins a fight; `$other` is its opponent.
    OnEnterCombat,
    /// Its turn begins; `$other` is its opponent.
    OnTurn,
    /// Its turn ends; `$other` is its opponent.
    OnTurnEnd,
    /// It has rolled a check; `$check` is set, and `$other` is the other party.
    OnCheck,
    /// It has dealt a blow; `$other` is the victim and `$magnitude` the blow's size.
    OnHit,
    /// It has taken a blow; `$other` is the source and `$magnitude` the blow's size.
    OnDamageTaken,
    /// `heal` has raised its pool; `$other` is the source.
    OnHealed,
    /// It has killed `$other`.
    OnKill,
    /// It has died; `$other` is the killer.
    OnDeath,
    /// Its foe, `$other`, is about to flee.
    OnLeaveRoom,
    /// Its ability has resolved; `$other` is the target.
    OnAbilityResolved,
    /// An affect was applied to it; `$other` is the source.
    OnApplyAffect,
    /// An affect on it has ended; `$other` is the source.
    OnAffectExpire,
    /// It has been spawned or summoned, with its items and affects on; `$other` is the summoner.
    OnSpawn,
    /// A round of its fight begins, before the order is fixed; `$other` is its opponent.
    OnRoundStart,
    /// Its room or its coordinates have changed.
    OnMove,
    /// It has left its fight alive; `$other` was its opponent.
    OnLeaveCombat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Checkpoint {
    /// The defender, before the attack roll.
    ToHit,
    /// Each party to a check, once the total and the DC are known.
    AfterRoll,
    /// The victim, after mitigation and before absorb.
    OnDamageTaken,
    /// Each bystander, before a cast commits.
    BeforeCastCommit,
    /// Each party to a check, before its boon and bane.
    BeforeRoll,
    /// The source and the victim, once a blow is rolled and past the gate.
    BeforeDamage,
    /// The source and the victim, once a blow has been taken.
    AfterDamage,
    /// The one whose turn has ended, and its opponent.
    AfterTurn,
    /// The killer and the victim, before the corpse or the respawn.
    AfterDeath,
    /// The one whose turn has begun, and its opponent.
    BeforeTurn,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Script {
    /// A Luau function body.
    pub source: String,
    /// The definition that holds it, such as `affect_defs.thorns`: the key of its `state`.
    pub owner: String,
    /// The modules that it names with `require`, each once, ascending.
    #[serde(skip_serializing_if = "is_default")]
    pub requires: Vec<ModuleId>,
    /// Of a `lua` op written in a reaction: the checkpoint whose `ev` and `rx` it gets.
    #[serde(skip_serializing_if = "is_default")]
    pub checkpoint: Option<Checkpoint>,
}
