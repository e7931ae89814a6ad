//! Checks, attacks and combat profiles.

use super::{Both, Formula, Name, Ops, ShortOrLong, Spanned, Text};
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
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Band {
    /// What the result is called. `crit` and `critical` make a critical.
    pub label: Text,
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
    /// Default false for the labels `miss`, `fumble`, `fail` and `failure`, else true.
    pub success: Option<bool>,
    /// In avoidance: takes this off the raw damage, in place of negating the swing.
    pub reduce: Option<Formula>,
    /// Run when this band wins.
    #[serde(default)]
    pub ops: Ops,
}

/// A weapon, an entry of a routine, or what an `attack` op lays over the weapon.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Attack {
    /// The damage: any formula.
    pub dice: Option<Formula>,
    /// The damage type.
    #[serde(rename = "type")]
    pub damage_type: Option<Name>,
    /// Replaces the profile's `damage_bonus`.
    pub bonus: Option<Formula>,
    /// Added to the `to_hit` total.
    pub hit_bonus: Option<Formula>,
    /// Multiplies the dice and the bonus together.
    pub mult: Option<Formula>,
    /// The most distance allowed.
    pub reach: Option<Formula>,
    /// Tags for the roll and the blow.
    pub tags: Option<Vec<Name>>,
    /// Run once, aimed at the defender, when the swing lands.
    pub on_hit: Option<Ops>,
    /// What the narrator calls it.
    pub name: Option<Text>,
}

/// How a creature swings and defends.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Profile {
    /// The attacker's check. With none, every swing hits.
    pub to_hit: Option<CheckRef>,
    /// A second roll after a plain hit: success makes it critical.
    pub crit_check: Option<CheckRef>,
    /// This profile's own criticals cannot be avoided.
    pub crit_skips_avoidance: bool,
    /// Checks that its owner makes in order when it defends; the first success ends them.
    pub avoidance: Option<Spanned<Vec<CheckRef>>>,
    /// Added to the damage dice.
    pub damage_bonus: Option<Formula>,
    /// The damage with no weapon. Default 0.
    pub unarmed_dice: Option<Formula>,
    /// A routine that replaces `attacks` and the weapon; at most 50 swings in all.
    pub multiattack: Option<Spanned<Vec<Both<Repeats, Attack>>>>,
    /// Makes melee timed: each swing winds up this long, in place of coming with the round.
    pub swing_time: Option<Formula>,
}

/// What an entry of a routine adds to an attack.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Repeats {
    /// How many such swings. Default 1.
    pub count: Option<Formula>,
}
