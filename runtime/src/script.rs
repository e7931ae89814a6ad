//! The seam between the rules and Lua: what a script is told, and what it may ask for.
//!
//! A script changes nothing itself. It reads the world, draws, and gives a [`Reply`] for the rules
//! to carry out.

use fracas_ir::{AbilityId, AffectId, CheckId, DamageTypeId, PoolId, ScriptId};

use crate::{
    Name,
    rules::{BlowTags, TagChain},
    world::Slot,
};

/// Faults in a row that switch a script off.
pub(crate) const STRIKES: u8 = 5;

/// One run of a script. A missing entity is `NOBODY`.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub script: ScriptId,
    /// `self`, whose `state` it uses.
    pub owner: Slot,
    pub affect_source: Slot,
    pub cue: Cue,
}

/// Why it runs: the makings of `ev` or `ctx`.
#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Event { other: Slot, magnitude: f64 },
    Op { target: Slot, source: Slot, value: Option<f64> },
    ToHit { attacker: Slot },
    AfterRoll { roller: Slot, total: f64, dc: f64, check: CheckId, tags: TagChain },
    DamageTaken { source: Slot, amount: f64, pool: PoolId, blow: BlowTags },
    BeforeCastCommit { caster: Slot, ability: AbilityId, target: Slot },
}

/// What a script that ran to its end asks for. It holds only what the checkpoint allows.
#[derive(Default)]
pub(crate) struct Reply {
    pub returned_false: bool,
    pub verdict: Verdict,
    /// What `consume_resource` took, which the owner could afford.
    pub spent: Vec<(PoolId, i64)>,
    pub requests: Vec<Request>,
    /// The new `state`, if the script may have changed it.
    pub state: Option<Data>,
}

/// Changes to the result that is being decided. Each number is finite, and is added.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Verdict {
    pub dc: f64,
    pub total: f64,
    /// Never above 0.
    pub amount: f64,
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

/// The plain data that `state` may hold.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Data {
    Bool(bool),
    Number(f64),
    Text(Vec<u8>),
    Table(Vec<(Data, Data)>),
}

impl Data {
    /// Whether a script could have left this as its `state`. Saves are checked by it.
    pub fn is_state(&self) -> bool {
        matches!(self, Self::Table(_))
    }
}

/// A script that raised an error or ran out of its budget.
pub(crate) struct ScriptFault {
    pub message: String,
    /// From 1, within the script.
    pub line: Option<u32>,
}

/// Stands in for the sandbox until it is linked: a pack with scripts faults when one runs.
#[derive(Default)]
pub(crate) struct Sandbox;

impl Sandbox {
    /// Drops what it cached of the old program, at a reload.
    pub fn forget(&mut self) {}

    pub fn run(
        &mut self,
        _call: &Call,
        _view: crate::rules::View<'_>,
        _draws: &mut crate::draws::Draws,
        _logs: &mut Vec<String>,
    ) -> Result<Reply, ScriptFault> {
        Err(ScriptFault { message: "this runtime was built without Lua".to_owned(), line: None })
    }
}
