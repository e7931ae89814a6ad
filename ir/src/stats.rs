//! Attributes, their modifiers, pools and damage types.

use serde::{Deserialize, Serialize};

use crate::{AttrId, FormulaId, Handlers, Ops, PoolId, Word};

/// Its formulas hold only arithmetic, bare attributes and a bare `has_tag`, and form no cycle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attribute {
    pub base: FormulaId,
    pub min: Option<FormulaId>,
    pub max: Option<FormulaId>,
    /// It feeds its owner's `bane`.
    pub higher_is_worse: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Modifier {
    pub attr: AttrId,
    pub op: ModifierOp,
    pub value: FormulaId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModifierOp {
    #[default]
    Add,
    Mul,
    AtLeast,
    AtMost,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pool {
    /// `None` makes it an absorb pool.
    pub max_attr: Option<AttrId>,
    /// Of an absorb pool, with the default filled in. Never an absorb pool.
    pub fronts: Option<PoolId>,
    pub on_max_change: MaxChange,
    pub start: Option<FormulaId>,
    pub vital: bool,
    pub regen: Option<Regen>,
    pub per_round: bool,
    pub on_depleted: Ops,
    pub handlers: Handlers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MaxChange {
    #[default]
    Keep,
    Shift,
    Ratio,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Regen {
    pub amount: FormulaId,
    /// Pulses, at least 1.
    pub every: u64,
    pub in_combat: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DamageType {
    pub target_resource: Option<PoolId>,
    pub resist: Vec<Resist>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resist {
    /// `None` is `all`.
    pub tag: Option<Word>,
    pub factor: FormulaId,
}
