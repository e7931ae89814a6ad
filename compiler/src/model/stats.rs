//! Attributes, modifiers, pools and damage types.

use super::{Formula, Map, Name, Ops, Reactions, Script, Spanned};
use fracas_ir::{self as ir, BusEvent, Checkpoint};
use schemars::JsonSchema;
use serde::Deserialize;

/// A number that every entity has.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Attribute {
    /// A formula over the entity's other attributes and `has_tag`. Default 0.
    pub base: Option<Formula>,
    /// The least it can be, after modifiers.
    pub min: Option<Formula>,
    /// The most it can be, after modifiers.
    pub max: Option<Formula>,
}

/// A change to an attribute while an affect lasts or an item is worn.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Modifier {
    /// The attribute.
    pub attr: Name,
    /// How the value acts on it. Default `add`.
    pub op: Option<ModifierOp>,
    /// Worked out when the affect is applied or the item put on.
    pub value: Formula,
    /// Of an attribute's `add`s in one group only the highest bonus and the lowest penalty count, and likewise of its `mul`s.
    pub group: Option<Name>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    ModifierOp => ir::ModifierOp {
        /// Added to the base.
        Add,
        /// Multiplies the base and every `add`.
        Mul,
        /// Raises the result to this.
        AtLeast,
        /// Lowers the result to this.
        AtMost,
    }
}

/// A whole number that is spent and refilled.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pool {
    /// The attribute that gives its maximum. Every pool but an absorb pool needs one.
    pub max_attr: Option<Name>,
    /// What it does when its maximum changes. Default `keep`.
    pub on_max_change: Option<MaxChange>,
    /// What it holds at spawn. Default full.
    pub start: Option<Formula>,
    /// Emptying it kills.
    pub vital: bool,
    /// Of several vital pools, the one that blows and heals go to unless told otherwise.
    pub primary: Option<Spanned<bool>>,
    /// A buffer with no maximum: it starts empty, and takes blows before the pool it fronts.
    pub absorb: bool,
    /// The pool that an absorb pool shields. Default the primary pool.
    pub fronts: Option<Name>,
    /// Of an absorb pool: a predicate over the victim, `$source` and `$blow`. Damage that fails it goes by.
    pub absorbs_when: Option<Formula>,
    /// What it gains each `regen_every`; no randomness.
    pub regen: Option<Formula>,
    /// The time between gains. Default one round.
    pub regen_every: Option<Formula>,
    /// It regenerates in a fight too.
    pub regen_in_combat: bool,
    /// It is refilled as each round starts.
    pub per_round: bool,
    /// Runs when it is emptied, with the attacker as `$other`.
    pub on_depleted: Ops,
    /// Ops for bus events, on every entity whose maximum here is above 0.
    pub on_event: Map<Spanned<BusEvent>, Ops>,
    /// Scripts for bus events.
    pub on_event_lua: Map<Spanned<BusEvent>, Script>,
    /// For each checkpoint, a reaction or a list of them.
    pub on_reaction: Reactions,
    /// Scripts that may change a result while it is being decided.
    pub on_reaction_lua: Map<Spanned<Checkpoint>, Script>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    MaxChange => ir::MaxChange {
        /// It keeps its value.
        Keep,
        /// It gains or loses the difference.
        Shift,
        /// It keeps its share of the maximum.
        Ratio,
    }
}

/// A kind of damage.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DamageType {
    /// The pool that it goes to. Default the primary pool.
    pub target_resource: Option<Name>,
    /// A factor for `all`, or for victims with a tag; it may read the victim, `$source` and `$blow`.
    pub resist: Map<Name, Formula>,
    /// Replaces `($blow.raw * $blow.resist - $blow.soak) * $blow.taken`. It may read those four, and what `resist` may.
    pub mitigate: Option<Formula>,
}
