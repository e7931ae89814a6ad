//! Scenarios, compiled and ready to play.

use std::sync::Arc;

use fracas_ir::{DebugInfo, FormulaId, Ops, Pack};
use serde_json::{Map, Value};

use crate::Location;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    /// Of its name.
    pub location: Location,
    pub seed: u64,
    /// The whole program under this scenario's rules, with the code of its steps. Scenarios with
    /// the same rules share one.
    pub pack: Arc<Pack>,
    pub debug: Arc<DebugInfo>,
    /// In the order of [`fracas_ir::Scope::Cast`]: the cast, then those that steps spawn.
    pub cast: Vec<String>,
    /// The first `cast_steps` of them spawn the cast.
    pub steps: Vec<Step>,
    pub cast_steps: usize,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub location: Location,
    pub kind: StepKind,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Rolls(Vec<ScriptedRoll>),
    /// `actor` and `target` index [`Scenario::cast`].
    Run {
        actor: usize,
        target: Option<usize>,
        ops: Ops,
        fails: bool,
    },
    Expect(Vec<Expectation>),
    Events(Vec<EventPattern>),
    NoEvents(Vec<EventPattern>),
    /// A command in the engine's JSON form, and the refusal that it must meet.
    Command {
        command: Value,
        refused: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptedRoll {
    /// A die's face or the result of `range`.
    Number(i64),
    Chance(bool),
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub location: Location,
    pub text: String,
    pub formula: FormulaId,
    /// Of a comparison: the text and code of its left and right sides.
    pub sides: Option<[(String, FormulaId); 2]>,
}

#[derive(Clone, Debug)]
pub struct EventPattern {
    pub location: Location,
    pub event: String,
    /// What the event's JSON must hold, besides its name.
    pub fields: Map<String, Value>,
}
