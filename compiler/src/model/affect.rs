//! Affects, and the handlers that they share with pools and creatures.

use super::{Formula, Map, Modifier, Name, Ops, Reactions, ScriptPath, ShortOrLong, Spanned, Text};
use fracas_ir::{self as ir, BusEvent, Checkpoint};
use schemars::JsonSchema;
use serde::Deserialize;

/// What lasts on an entity.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Affect {
    /// How long it lasts. Left out, until it is removed.
    pub duration: Option<Formula>,
    /// It also ends after this many of the bearer's turns, or when the bearer stops fighting.
    pub turns: Option<Formula>,
    /// What applying it again does. Default `refresh`.
    pub stacking: Option<Stacking>,
    /// The most stacks. Default no limit.
    pub max_stacks: Option<Formula>,
    /// Whether sources share an instance. Default `target`.
    pub stack_scope: Option<StackScope>,
    /// Changes to the bearer's attributes. An `add` grows with magnitude and stacks.
    pub modifiers: Vec<Modifier>,
    /// Tags of abilities that are refused, or `act`, `attack`, `react`, `move`, `aim` and `being_healed`.
    pub prevents: Vec<Name>,
    /// Given to the bearer.
    pub tags: Vec<Name>,
    /// A group for `dispel` and `grants_immunity`.
    pub category: Option<Name>,
    /// Whether `dispel` can remove it. Default true.
    pub dispellable: Option<bool>,
    /// Affects or categories that cannot be applied to the bearer.
    pub grants_immunity: Vec<Name>,
    /// A factor on the damage that the bearer takes, for a damage type or for `all`.
    pub damage_taken_mult: Map<Name, Formula>,
    /// Makes it a ward of this size before the primary pool, which ends when it is used up. It grows with magnitude and stacks.
    pub absorbs: Option<Formula>,
    /// A predicate over the bearer, `$source` and `$blow`: damage that fails it goes by the ward.
    pub absorbs_when: Option<Formula>,
    /// Gives another affect to those around the bearer.
    pub aura: Option<Spanned<Aura>>,
    /// The bearer is held at 0 in place of dying.
    pub suspends_death: Option<Spanned<bool>>,
    /// The bearer cannot harm whoever applied it, and turns to another foe if it has one.
    pub spares_source: bool,
    /// Its source keeps up only one such cast at a time, and only while it can act.
    pub concentration: bool,
    /// Says whether it is behind the harm gate. Left out, the compiler works it out.
    pub harmful: Option<bool>,
    /// The narrator tells only its bearer that it comes and goes. Its hooks may `act` in better words.
    pub quiet: bool,
    /// The time between ticks.
    pub tick_every: Option<Formula>,
    /// Applying it again restarts the beat of its ticks.
    pub reset_tick: bool,
    /// Runs at each tick.
    pub on_tick: Ops,
    /// Runs when it is first applied.
    pub on_apply: Ops,
    /// Runs when it ends, is removed or is dispelled.
    pub on_expire: Ops,
    /// Ops for bus events about the bearer.
    pub on_event: Map<Spanned<BusEvent>, Ops>,
    /// Scripts for bus events about the bearer.
    pub on_event_lua: Map<Spanned<BusEvent>, Script>,
    /// For each checkpoint, a reaction or a list of them.
    pub on_reaction: Reactions,
    /// Scripts that may change a result while it is being decided.
    pub on_reaction_lua: Map<Spanned<Checkpoint>, Script>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    Stacking => ir::Stacking {
        /// Restarts the duration and takes the new magnitude.
        Refresh,
        /// As `refresh`, and adds a stack.
        Stack,
        /// Adds the duration to what is left.
        Extend,
        /// Nothing changes, and the op fails.
        Ignore,
        /// As `refresh`, but as `ignore` if the magnitude is below the instance's.
        Strongest,
    }
}

/// An affect that is held by those around its owner.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Aura {
    /// What they hold. It cannot have an `aura` itself.
    pub affect: Name,
    /// Who holds it.
    pub reaches: Spanned<Reaches>,
    /// How far it reaches, worked out at application. Default the whole room.
    pub radius: Option<Formula>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    Reaches => ir::Reaches {
        /// The owner's team, the owner too.
        Allies,
        /// The other teams.
        Enemies,
        /// Everyone, the owner too.
        All,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StackScope {
    /// One instance on the bearer.
    Target,
    /// One instance for each source.
    Source,
}

/// A Luau function body, in place or in a file.
pub type Script = ShortOrLong<Text, ScriptFile>;

/// A script in a file of its own.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ScriptFile {
    /// Its path from the pack's folder, which it must be inside.
    pub file: ScriptPath,
}

/// Luau that scripts share, by `require("name")`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Module {
    /// The body of a function, which returns what `require` gives.
    pub code: Option<Text>,
    /// In place of `code`: a path from the pack's folder, which it must be inside.
    pub file: Option<ScriptPath>,
}
