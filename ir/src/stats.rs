//! Attributes, their modifiers, pools and damage types.

use serde::{Deserialize, Serialize};

use crate::{AttrId, FormulaId, Handlers, Instr, Ops, Pack, PoolId, Query, Word, is_default};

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
    /// Only of an `Add` or a `Mul`.
    #[serde(skip_serializing_if = "is_default")]
    pub group: Option<Word>,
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
    /// Of an absorb pool.
    #[serde(skip_serializing_if = "is_default")]
    pub absorbs_when: Option<FormulaId>,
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
    #[serde(skip_serializing_if = "is_default")]
    pub mitigate: Option<FormulaId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resist {
    /// `None` is `all`.
    pub tag: Option<Word>,
    pub factor: FormulaId,
}

impl Pack {
    /// The `resist` entries that ask `resist()` of a type whose own entries ask it too. With none, no
    /// such question leads back to itself, or to more than one further level.
    pub fn nested_resists(&self) -> Vec<FormulaId> {
        let holds = |flags: &[bool], index: usize| flags.get(index) == Some(&true);
        // For each formula, whether it or a predicate in it asks about one of these types.
        let asking = |types: &[bool]| {
            let mut asks = Vec::with_capacity(self.formulas.len());
            for formula in &self.formulas {
                asks.push(formula.code.iter().any(|instr| {
                    matches!(instr, Instr::Query(_, Query::Resist(kind)) if holds(types, kind.index()))
                        || matches!(instr, Instr::Query(_, Query::CountOf(_, by)) if holds(&asks, by.index()))
                }));
            }
            asks
        };
        let asks_any = asking(&vec![true; self.damage_types.len()]);
        let is_derived = |kind: &DamageType| {
            kind.resist.iter().any(|entry| holds(&asks_any, entry.factor.index()))
        };
        let derived: Vec<_> = self.damage_types.iter().map(|kind| is_derived(kind)).collect();
        let asks_derived = asking(&derived);
        let entries = self.damage_types.iter().flat_map(|kind| &kind.resist);
        entries.map(|entry| entry.factor).filter(|id| holds(&asks_derived, id.index())).collect()
    }
}
