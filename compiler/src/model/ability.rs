//! Abilities.

use super::{Formula, Map, Name, Ops, Spanned};
use fracas_ir as ir;
use schemars::JsonSchema;
use serde::Deserialize;

/// A spell, a skill or another action.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ability {
    /// What it is aimed at. Default `self`.
    pub target: Option<Targeting>,
    /// It starts a fight and must pass the harm gate. Default true for `target: enemy`.
    pub harmful: Option<bool>,
    /// With `false`, it starts no fight even if it is harmful. Default true.
    pub starts_fight: Option<Spanned<bool>>,
    /// The most distance allowed. Left out, anywhere in the room.
    pub range: Option<Formula>,
    /// It is refused while the user, or its room, prevents one of them.
    pub tags: Vec<Name>,
    /// A predicate that must hold.
    pub requires: Option<Formula>,
    /// What it spends.
    pub costs: Vec<Spanned<Cost>>,
    /// When the costs are paid. Default `commit`.
    pub pay: Option<Pay>,
    /// The wind-up, at most an hour. Default 0.
    pub cast_time: Option<Formula>,
    /// Which animation it has. Default `cast`.
    pub kind: Option<ActionKind>,
    /// What moving does to the wind-up. Default `interrupts` for `cast` and `device`, else `allowed`.
    pub movement: Option<Movement>,
    /// Recovery after the commit, in which `use` and `flee` are refused.
    pub lag: Option<Formula>,
    /// The time from the commit until it can be used again.
    pub cooldown: Option<Formula>,
    /// How many times it can be used; with a `cooldown`, one comes back each time that has passed. It reads what an attribute may.
    pub uses: Option<Formula>,
    /// For each group, how long from the begin every ability that names the group is held back.
    pub shared_cooldowns: Map<Name, Formula>,
    /// What it does.
    pub on_resolve: Ops,
    /// A second action, which begins when the commit is over and is cancelled as a wind-up is.
    pub channel: Option<Spanned<Channel>>,
}

/// What an ability goes on doing after its commit.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Channel {
    /// How long it lasts, at most an hour.
    pub duration: Formula,
    /// The time between ticks.
    pub every: Option<Formula>,
    /// Runs at the ability's target at each tick, up to and including the last pulse.
    #[serde(default)]
    pub on_tick: Ops,
}

/// `{resource, amount}`, `{item, count}` or `{charges}`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Cost {
    /// The pool to spend from.
    pub resource: Option<Name>,
    /// How much of the pool.
    pub amount: Option<Formula>,
    /// The item to use up.
    pub item: Option<Name>,
    /// How many of the item. Default 1.
    pub count: Option<Formula>,
    /// How many charges of the item that the ability is used from.
    pub charges: Option<Formula>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    Targeting => ir::Targeting {
        /// An enemy.
        Enemy,
        /// An ally, or oneself.
        Ally,
        /// Anyone.
        Any,
        /// The user.
        #[serde(rename = "self")]
        Oneself,
        /// A direction from 1 to 8.
        Direction,
        /// A point, `at: [x, y]`, which `range`, a `radius` and a field go by. The run's target is the user.
        Point,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pay {
    /// When it takes effect.
    Commit,
    /// Up front, and never refunded.
    Begin,
}

choices! {
    #[serde(rename_all = "snake_case")]
    ActionKind => ir::ActionKind {
        /// A blow by hand.
        Melee,
        /// A spell, which `BeforeCastCommit` reactions may counter.
        Cast,
        /// A shot or a throw.
        Ranged,
        /// The use of an item, which `BeforeCastCommit` reactions may counter.
        Device,
        /// Anything else.
        Skill,
    }
}

choices! {
    #[serde(rename_all = "snake_case")]
    Movement => ir::Movement {
        /// Moving changes nothing.
        Allowed,
        /// A move cancels the action.
        Interrupts,
        /// A move is refused.
        Blocked,
    }
}
