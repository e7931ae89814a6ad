//! An entity's pools, affects and items, as queries give them.

use serde::Serialize;

use crate::{Name, Party};

/// One of an entity's pools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PoolInfo {
    /// What it holds.
    pub value: i64,
    /// The most that it can hold.
    pub max: i64,
}

/// One instance of an affect.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AffectInfo {
    /// Which affect.
    pub affect: Name,
    /// Who applied it, if anyone did.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub source: Option<Party>,
    /// At least 1.
    pub stacks: u32,
    /// What scales its modifiers and its ticks.
    pub magnitude: f64,
    /// Pulses, if time ends it.
    pub remaining: Option<u64>,
    /// The bearer's turns, if they end it.
    pub turns: Option<u32>,
    /// It comes from the creature or a worn item, and no op removes it.
    pub innate: bool,
    /// An aura or a field of its source's gives it, and no op removes it.
    pub from_aura: bool,
    /// What is left, if it is a ward.
    pub absorbs: Option<i64>,
    /// How far its own aura reaches, if it has one that does not fill the room.
    pub radius: Option<f64>,
}

/// One instance of an item with charges or durability, or all of a plain item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ItemInfo {
    /// Which item.
    pub item: Name,
    /// How many, a worn one included.
    pub count: u64,
    /// Whether one of them is worn.
    pub worn: bool,
    /// What is left, if it has charges.
    pub charges: Option<u32>,
    /// What is left, if it wears out.
    pub durability: Option<u32>,
}
