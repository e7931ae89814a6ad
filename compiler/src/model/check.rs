//! Checks and their bands.

use super::{Formula, Name, Ops, ShortOrLong, Spanned, Text};
use fracas_ir as ir;
use schemars::JsonSchema;
use serde::Deserialize;

/// A name from `check_defs`, or a check written in place.
pub type CheckRef = Spanned<ShortOrLong<Name, Box<Check>>>;

/// A roll, and what its results mean.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Check {
    /// The roll: any formula, such as `1d20`, `3d6>=4` or `chance(dodge)`.
    pub dice: Option<Formula>,
    /// Added to the roll to give the total.
    pub bonus: Option<Formula>,
    /// The DC, or `{contested: ...}` for a roll by the target. The margin is the total less this.
    pub vs: Option<Spanned<ShortOrLong<Formula, Contest>>>,
    /// Above 0, and with no bane, `boon_dice` are rolled.
    pub boon: Option<Formula>,
    /// Above 0, and with no boon, `bane_dice` are rolled.
    pub bane: Option<Formula>,
    /// The roll with a boon, such as `2d20kh1`.
    pub boon_dice: Option<Formula>,
    /// The roll with a bane, such as `2d20kl1`.
    pub bane_dice: Option<Formula>,
    /// Who rolls, and whom bare names read. Default `actor`.
    pub subject: Option<Spanned<Subject>>,
    /// Tried in order: the first whose tests all hold wins, and the last has no test.
    pub bands: Vec<Spanned<Band>>,
    /// How much of the roll is shown. Left out, only those with `show_rolls` see it.
    pub visibility: Option<Visibility>,
    /// What the roll is called. Default the check's name.
    pub label: Option<Text>,
    /// For `$check.has_tag`.
    pub tags: Vec<Name>,
}

/// A DC that the target rolls.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Contest {
    /// The target's roll, in which bare names read the target.
    pub contested: Option<Box<Roll>>,
}

/// The target's side of a contest.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Roll {
    /// The roll.
    pub dice: Option<Formula>,
    /// Added to the roll to give the DC.
    pub bonus: Option<Formula>,
    /// Above 0, and with no bane, `boon_dice` are rolled.
    pub boon: Option<Formula>,
    /// Above 0, and with no boon, `bane_dice` are rolled.
    pub bane: Option<Formula>,
    /// The roll with a boon.
    pub boon_dice: Option<Formula>,
    /// The roll with a bane.
    pub bane_dice: Option<Formula>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// The actor rolls.
    Actor,
    /// The target rolls: a save.
    Target,
}

choices! {
    #[serde(rename_all = "snake_case")]
    Visibility => ir::Visibility {
        /// Nothing is shown.
        Hide,
        /// Only the result is shown.
        Summary,
        /// The dice, the total and the DC are shown.
        Show,
    }
}

/// One result of a check. Bounds are inclusive.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Band {
    /// What the result is called. `crit` or `critical`, alone or before `hit`, makes a critical. Default `success` or `fail`.
    pub label: Option<Text>,
    /// The least total.
    pub min: Option<Formula>,
    /// The greatest total.
    pub max: Option<Formula>,
    /// The least margin.
    pub margin_min: Option<Formula>,
    /// The greatest margin.
    pub margin_max: Option<Formula>,
    /// A face that kept dice of the roll's first dice term must show.
    pub face_eq: Option<Spanned<i32>>,
    /// How many dice must show `face_eq`. Default 1.
    pub face_count: Option<Spanned<u32>>,
    /// A predicate that must hold too.
    pub when: Option<Formula>,
    /// Default false if a word of the label is `miss`, `missed`, `misses`, `fail`, `failed`, `fails`, `failure`, `fumble`, `fumbled` or `botch`, in any letter case; else true.
    pub success: Option<bool>,
    /// In avoidance: takes this off the raw damage, in place of negating the swing.
    pub reduce: Option<Formula>,
    /// Run when this band wins.
    pub ops: Ops,
}
