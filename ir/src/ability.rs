//! Abilities and what they cost.

use serde::{Deserialize, Serialize};

use crate::{FormulaId, ItemId, Ops, PoolId, Word, is_default};

/// `harmful` and `movement` have their defaults filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ability {
    pub target: Targeting,
    pub harmful: bool,
    pub range: Option<FormulaId>,
    pub tags: Vec<Word>,
    pub requires: Option<FormulaId>,
    pub costs: Vec<Cost>,
    /// `pay: begin`.
    pub pay_at_begin: bool,
    pub cast_time: Option<FormulaId>,
    pub kind: ActionKind,
    pub movement: Movement,
    pub lag: Option<FormulaId>,
    pub cooldown: Option<FormulaId>,
    pub shared_cooldowns: Vec<(Word, FormulaId)>,
    pub on_resolve: Ops,
    /// It reads only what an attribute may, of the user.
    #[serde(skip_serializing_if = "is_default")]
    pub uses: Option<FormulaId>,
    #[serde(skip_serializing_if = "is_default")]
    pub channel: Option<Channel>,
    /// `starts_fight: false`.
    #[serde(skip_serializing_if = "is_default")]
    pub starts_no_fight: bool,
}

/// The second action, which begins when the commit is over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    pub duration: FormulaId,
    /// `None` never ticks.
    pub every: Option<FormulaId>,
    pub on_tick: Ops,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targeting {
    Enemy,
    Ally,
    Any,
    #[default]
    Oneself,
    Direction,
    Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cost {
    pub of: Currency,
    pub amount: FormulaId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Currency {
    Pool(PoolId),
    Item(ItemId),
    /// Of the item that the ability is used from.
    #[default]
    Charges,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActionKind {
    Melee,
    #[default]
    Cast,
    Ranged,
    Device,
    Skill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Movement {
    #[default]
    Allowed,
    Interrupts,
    Blocked,
}
