//! Affects: what lasts on an entity.

use serde::{Deserialize, Serialize};

use crate::{AffectId, DamageTypeId, FormulaId, Handlers, Modifier, Ops, Word};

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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stacking {
    #[default]
    Refresh,
    Stack,
    Extend,
    Ignore,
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
