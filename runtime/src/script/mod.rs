//! The seam between the rules and Lua: what a script is told, and what it may ask for.
//!
//! A script changes nothing itself. It reads the world, draws, and gives a [`Reply`] for the rules
//! to carry out.

#![cfg_attr(not(feature = "lua"), allow(dead_code))]

#[cfg(feature = "lua")]
mod lua;

use fracas_ir::{AffectId, Checkpoint, DamageTypeId, KeptRoll, PoolId, Quantity, ScriptId};
use fracas_luau::api::Site;

use crate::{
    Name,
    world::{Data, MatterId, NOBODY, Portion, Slot, World},
};

/// One run of a script. A missing entity is `NOBODY`.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub script: ScriptId,
    /// `self`, whose `state` it uses.
    pub owner: Slot,
    pub affect_source: Slot,
    /// A source, and what is read in its place once it is dead or gone.
    pub remembered: (Slot, Slot),
    pub cue: Cue,
    /// What a reaction, or an op in one, is answering.
    pub matter: MatterId,
}

/// Why it runs: the makings of `ev` or `ctx`.
#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Event {
        other: Slot,
        magnitude: f64,
    },
    Op {
        target: Slot,
        source: Slot,
        value: Option<f64>,
    },
    /// To the call's matter.
    Reaction(Checkpoint),
}

/// What a script that ran to its end asks for. It holds only what the checkpoint allows.
#[derive(Default)]
pub(crate) struct Reply {
    pub returned_false: bool,
    pub verdict: Verdict,
    /// What `consume_resource` took, which the owner could afford.
    pub spent: smallvec::SmallVec<[(PoolId, i64); 2]>,
    pub requests: Vec<Request>,
    /// The new `state`, if the script may have changed it.
    pub state: Option<Data>,
}

/// Changes to the result that is being decided, made in this order. Each number is finite.
#[derive(Default, PartialEq)]
pub(crate) struct Verdict {
    pub reroll: Option<KeptRoll>,
    /// One for each quantity that it changes.
    pub adjustments: smallvec::SmallVec<[(Quantity, f64); 2]>,
    /// Each with whether it declines a critical.
    pub parts: Vec<(Portion, bool)>,
    pub cancel: bool,
    pub redirect: Option<Slot>,
}

/// An op that the script's owner runs on `target`. Numbers are finite.
pub(crate) struct Request {
    pub target: Slot,
    pub ask: Ask,
}

pub(crate) enum Ask {
    Damage { amount: f64, damage_type: Option<DamageTypeId>, pool: Option<PoolId> },
    Heal { pool: Option<PoolId>, amount: f64 },
    ModifyResource { pool: PoolId, amount: f64 },
    ApplyAffect { affect: AffectId, duration: Option<f64>, magnitude: Option<f64> },
    RemoveAffect { affect: AffectId },
    Attack,
    Send { text: String },
    Emit { name: Name, values: Vec<(Name, f64)> },
}

/// A script that raised an error or ran past a limit.
pub(crate) struct ScriptFault {
    pub message: String,
    /// From 1, within the script.
    pub line: Option<u32>,
}

/// How a run ended.
pub(crate) struct Ran {
    pub outcome: Result<Reply, ScriptFault>,
    pub steps: u64,
    /// It ran past its steps or its memory.
    pub is_overrun: bool,
}

/// What one run of a script may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptLimits {
    pub(crate) steps: u64,
    pub(crate) memory: usize,
}

impl Default for ScriptLimits {
    /// 100,000 steps and 4 MiB.
    fn default() -> Self {
        Self { steps: 100_000, memory: 4 << 20 }
    }
}

impl ScriptLimits {
    /// A step is a loop turn or a call. Long expressions and library calls count by their size.
    #[must_use]
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// The bytes that a run may allocate. Luau takes memory in pages, so the least is 1 MiB.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes.max(1 << 20), ..self }
    }
}

impl Call {
    /// Whose attributes, pools, affects and tags a handle reads.
    pub fn reader(&self, world: &World, slot: Slot) -> Slot {
        let (source, memory) = self.remembered;
        if slot == source && memory != NOBODY && !world[slot].is_alive() { memory } else { slot }
    }
}

impl Verdict {
    /// What it adds to a quantity, or multiplies `mult` by.
    pub fn adjustment(&self, quantity: Quantity) -> Option<f64> {
        self.adjustments.iter().find(|entry| entry.0 == quantity).map(|entry| entry.1)
    }
}

impl Cue {
    pub fn site(self) -> Site {
        match self {
            Self::Event { .. } => Site::Event,
            Self::Op { .. } => Site::Op,
            Self::Reaction(checkpoint) => Site::Reaction(checkpoint),
        }
    }
}

#[cfg(feature = "lua")]
pub(crate) use self::lua::run;

/// A pack with scripts is refused at load, so nothing calls this.
#[cfg(not(feature = "lua"))]
pub(crate) fn run(
    _: ScriptLimits,
    _: &Call,
    _: crate::eval::View<'_>,
    _: &mut crate::eval::Draws,
    _: &mut Vec<String>,
) -> Ran {
    let message = crate::LoadError::NeedsLua.to_string();
    Ran { outcome: Err(ScriptFault { message, line: None }), steps: 0, is_overrun: false }
}
