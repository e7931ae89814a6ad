//! What the keys of single ops hold.

use fracas_ir as ir;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Formula, Ops, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SetMode {
    /// Whatever it holds now.
    Set,
    /// Only if that raises it.
    TakeHigher,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    /// The pending action.
    Action,
    /// The cast that it concentrates on.
    Concentration,
}

choices! {
    #[serde(rename_all = "snake_case")]
    Audience => ir::Audience {
        /// The actor.
        Actor,
        /// The target.
        Victim,
        /// The room.
        Room,
    }
}

/// One case of a `switch`.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Case {
    /// A whole number or a range of them: `3`, `0-5`, `16+` or `-3--1`.
    #[serde(rename = "match")]
    pub range: Text,
    /// Run when it matches.
    #[serde(default)]
    pub ops: Ops,
}

/// One option of `random`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RandomOption {
    /// Its share of the draw. Default 1.
    pub weight: Option<Formula>,
    /// Run when it is drawn.
    pub ops: Ops,
}
