//! Whom an op runs on.

use fracas_ir as ir;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Formula, Spanned};

/// Whom an op runs on. Any op may have these keys.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Aim {
    /// Which op this is.
    #[schemars(skip)]
    pub op: Option<serde::de::IgnoredAny>,
    /// Whom it runs on. Default `target`.
    pub target: Option<Spanned<Party>>,
    /// Another spelling of `target`.
    pub tgt: Option<Spanned<Party>>,
    /// Runs it once for each such living entity in the actor's room.
    pub area: Option<Spanned<Group>>,
    /// Narrows `area` to this distance from the run's target.
    pub radius: Option<Formula>,
    /// Narrows `area` by a predicate, with each as `$target`.
    #[serde(rename = "where")]
    pub filter: Option<Formula>,
    /// Narrows `area` to the first so many.
    pub limit: Option<Formula>,
    /// Sorts `area` before `limit`; ties go in spawn order. Default `spawn`.
    pub order: Option<Spanned<Order>>,
}

choices! {
    #[serde(rename_all = "snake_case")]
    Order => ir::Order {
        /// The oldest first.
        Spawn,
        /// The closest to the run's target, or to the point, first.
        Nearest,
        /// The smallest share of the primary pool first.
        Weakest,
        /// Drawn one at a time.
        Random,
    }
}

choices! {
    #[serde(rename_all = "snake_case")]
    Party => ir::Aim {
        /// The run's target.
        Target,
        /// The actor.
        #[serde(rename = "self")]
        Actor,
        /// Whoever applied the affect; elsewhere, the actor.
        Source,
        /// The other party to the event.
        Other,
    }
}

choices! {
    #[serde(rename_all = "snake_case")]
    Group => ir::Group {
        /// The actor's enemies.
        Enemies,
        /// The actor and its allies.
        Allies,
        /// All but the actor.
        Everyone,
        /// The actor and all others.
        All,
    }
}
