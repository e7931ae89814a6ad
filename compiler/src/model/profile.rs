//! Attacks and combat profiles.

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
