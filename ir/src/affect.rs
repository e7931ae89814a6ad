//! Affects: what lasts on an entity.

use serde::{Deserialize, Serialize};

use crate::{AffectId, DamageTypeId, FormulaId, Handlers, Modifier, Ops, Word, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Affect {
    pub duration: Option<FormulaId>,
    pub turns: Option<FormulaId>,
    pub stacking: Stacking,
    pub max_stacks: Option<FormulaId>,
    /// `stack_scope: source`.
    pub per_source: bool,
    pub modifiers: Vec<Modifier>,
    pub prevents: Vec<Word>,
    pub tags: Vec<Word>,
    pub category: Option<Word>,
    pub dispellable: bool,
    /// The two halves of `grants_immunity`; a name may be in both.
    pub immune_to_affects: Vec<AffectId>,
    pub immune_to_categories: Vec<Word>,
    pub damage_taken_mult: Vec<TakenFactor>,
    pub suspends_death: bool,
    pub concentration: bool,
    pub tick_every: Option<FormulaId>,
    pub reset_tick: bool,
    pub on_tick: Ops,
    pub on_apply: Ops,
    pub on_expire: Ops,
    pub handlers: Handlers,
    pub class: Class,
    /// Why it has that class, in sentences for `inspect`.
    pub class_reasons: Vec<String>,
    /// It is a ward of this size.
    #[serde(skip_serializing_if = "is_default")]
    pub absorbs: Option<FormulaId>,
    #[serde(skip_serializing_if = "is_default")]
    pub absorbs_when: Option<FormulaId>,
    #[serde(skip_serializing_if = "is_default")]
    pub aura: Option<Aura>,
    #[serde(skip_serializing_if = "is_default")]
    pub spares_source: bool,
    /// Only the narrator heeds it.
    #[serde(skip_serializing_if = "is_default")]
    pub quiet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aura {
    /// It has no aura of its own.
    pub affect: AffectId,
    pub reaches: Reaches,
    /// `None` is the whole room.
    pub radius: Option<FormulaId>,
}

/// Whom an aura or a field gives its affect to, by their team and its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaches {
    Allies,
    Enemies,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stacking {
    #[default]
    Refresh,
    Stack,
    Extend,
    Ignore,
    Strongest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TakenFactor {
    /// `None` is `all`.
    pub damage_type: Option<DamageTypeId>,
    pub factor: FormulaId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    /// Behind the harm gate.
    #[default]
    Harmful,
    /// Not gated, but lost at respawn.
    Neutral,
    /// Survives respawn.
    Benign,
}
