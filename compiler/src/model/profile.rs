//! Attacks and combat profiles.

use fracas_ir as ir;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Both, CheckRef, Formula, Name, Ops, Spanned, Text};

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
    /// More parts of the same blow, each with its own type.
    pub plus: Option<Spanned<Vec<DamagePart>>>,
    /// The most distance allowed.
    pub reach: Option<Formula>,
    /// Tags for the roll and the blow.
    pub tags: Option<Vec<Name>>,
    /// Run once, aimed at the defender, when the swing lands.
    pub on_hit: Option<Ops>,
    /// What the narrator calls it.
    pub name: Option<Text>,
}

/// A part of a blow besides its main one.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct DamagePart {
    /// The raw damage; a negative amount is 0.
    pub amount: Formula,
    /// The damage type. Default the main part's.
    #[serde(rename = "type")]
    pub damage_type: Option<Name>,
    /// With `false`, no critical reaches it. Default true.
    pub critical: Option<bool>,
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
    /// How it swings of its own accord. Default `action`.
    pub auto_attack: Option<Spanned<AutoAttack>>,
    /// It uses its tactics when it is idle and not in its turn, as `swing_time` implies. With no `swing_time`, it needs `auto_attack: never`.
    pub timed: Option<Spanned<bool>>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    AutoAttack => ir::AutoAttack {
        /// In its turn, or with `swing_time` as actions.
        Action,
        /// It swings only by ops and commands.
        Never,
        /// A swing lands each `swing_time`, and never makes it busy.
        Background,
    }
}

/// What an entry of a routine adds to an attack.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Repeats {
    /// How many such swings. Default 1.
    pub count: Option<Formula>,
}
