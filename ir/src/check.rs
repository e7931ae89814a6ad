//! Checks, attacks and the combat profiles that make swings of them.

use serde::{Deserialize, Serialize};

use crate::{AttackId, CheckId, DamageTypeId, FormulaId, Ops, Word, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Check {
    /// The author's `label`, else the check's name, else the key it stands under, such as `to_hit`.
    pub label: String,
    /// The template that an op filled in, whose name it has in events. Left out when there is none,
    /// so that a pack without one keeps its hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    pub tags: Vec<Word>,
    pub roll: Roll,
    pub versus: Versus,
    /// `subject: target`.
    pub target_rolls: bool,
    /// The last has no test. With none, the labels are `success` and `fail`.
    pub bands: Vec<Band>,
    pub visibility: Option<Visibility>,
}

/// One side's roll. A formula that is left out is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Roll {
    pub dice: Option<FormulaId>,
    pub bonus: Option<FormulaId>,
    pub boon: Option<FormulaId>,
    pub bane: Option<FormulaId>,
    pub boon_dice: Option<FormulaId>,
    pub bane_dice: Option<FormulaId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Versus {
    #[default]
    Nothing,
    Dc(FormulaId),
    Contest(Roll),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Band {
    pub label: String,
    pub success: bool,
    /// Its label names a critical.
    pub critical: bool,
    pub min: Option<FormulaId>,
    pub max: Option<FormulaId>,
    pub margin_min: Option<FormulaId>,
    pub margin_max: Option<FormulaId>,
    pub faces: Option<Faces>,
    pub when: Option<FormulaId>,
    pub reduce: Option<FormulaId>,
    pub ops: Ops,
}

/// At least `count` kept dice of the roll's first term show `face`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Faces {
    pub face: i32,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Hide,
    Summary,
    Show,
}

/// A weapon, a routine's entry, or the keys that an `attack` op lays over the weapon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attack {
    pub name: Option<String>,
    pub dice: Option<FormulaId>,
    pub damage_type: Option<DamageTypeId>,
    pub bonus: Option<FormulaId>,
    pub hit_bonus: Option<FormulaId>,
    pub mult: Option<FormulaId>,
    pub reach: Option<FormulaId>,
    pub tags: Option<Vec<Word>>,
    pub on_hit: Option<Ops>,
    /// An op's replaces the weapon's, as each of its keys does.
    #[serde(skip_serializing_if = "is_default")]
    pub plus: Option<Vec<DamagePart>>,
}

/// A part of a blow besides its main one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DamagePart {
    pub amount: FormulaId,
    /// `None` is the main part's.
    pub damage_type: Option<DamageTypeId>,
    /// `critical: false`.
    pub never_critical: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub to_hit: Option<CheckId>,
    pub crit_check: Option<CheckId>,
    pub crit_skips_avoidance: bool,
    pub avoidance: Vec<CheckId>,
    pub damage_bonus: Option<FormulaId>,
    pub unarmed_dice: Option<FormulaId>,
    pub multiattack: Vec<RoutineEntry>,
    pub swing_time: Option<FormulaId>,
    /// `--keep-going` met a bad `multiattack`: swings by or at its users are refused.
    pub broken: bool,
    /// `Background` only with a `swing_time`.
    #[serde(skip_serializing_if = "is_default")]
    pub auto_attack: AutoAttack,
    /// It is timed though it has no `swing_time`. Only under `AutoAttack::Never`.
    #[serde(skip_serializing_if = "is_default")]
    pub timed: bool,
}

impl Profile {
    /// Whether it acts when it is idle, and not in its turn.
    pub fn is_timed(&self) -> bool {
        self.timed || self.swing_time.is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum AutoAttack {
    #[default]
    Action,
    Never,
    Background,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoutineEntry {
    pub attack: AttackId,
    /// `None` is 1.
    pub count: Option<FormulaId>,
}

impl Roll {
    pub fn formulas(&self) -> impl Iterator<Item = FormulaId> + use<> {
        [self.boon, self.bane, self.dice, self.boon_dice, self.bane_dice, self.bonus]
            .into_iter()
            .flatten()
    }
}

impl Band {
    pub fn has_test(&self) -> bool {
        self.faces.is_some() || self.tests().next().is_some()
    }

    /// The formulas that decide whether it matches.
    pub fn tests(&self) -> impl Iterator<Item = FormulaId> + use<> {
        [self.min, self.max, self.margin_min, self.margin_max, self.when].into_iter().flatten()
    }
}

impl Check {
    /// Its own formulas, not those of its bands' ops.
    pub fn formulas(&self) -> impl Iterator<Item = FormulaId> {
        let (dc, contest) = match self.versus {
            Versus::Nothing => (None, Roll::default()),
            Versus::Dc(dc) => (Some(dc), Roll::default()),
            Versus::Contest(roll) => (None, roll),
        };
        let bands = self.bands.iter().flat_map(|band| band.tests().chain(band.reduce));
        self.roll.formulas().chain(dc).chain(contest.formulas()).chain(bands)
    }
}

impl Attack {
    /// Its own formulas, not those of `on_hit`.
    pub fn formulas(&self) -> impl Iterator<Item = FormulaId> {
        self.reach.into_iter().chain(self.hit_bonus).chain(self.damage_formulas())
    }

    /// Those that are worked out once the swing has landed.
    pub fn damage_formulas(&self) -> impl Iterator<Item = FormulaId> {
        let parts = self.plus.iter().flatten().map(|part| part.amount);
        [self.dice, self.bonus, self.mult].into_iter().flatten().chain(parts)
    }
}
