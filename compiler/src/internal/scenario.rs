//! Scenarios, compiled and ready to play.

use std::sync::Arc;

use fracas_ir::{DebugInfo, FormulaId, Ops, Pack};
use serde_json::{Map, Value};

use crate::lower::Lowerer;
use crate::report::Report;
use crate::stack::with_deep_stack;
use crate::{Compilation, Location, analyse};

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

#[doc(hidden)]
impl Compilation {
    /// The top pack's scenarios in file order; none if there are errors.
    pub fn scenarios(&self) -> Vec<Scenario> {
        if self.has_errors() { Vec::new() } else { with_deep_stack(|| self.lower_scenarios()) }
    }

    /// The pack is lowered again for each set of rules, since time literals depend on them.
    fn lower_scenarios(&self) -> Vec<Scenario> {
        let (loaded, defs) = (&self.loaded, &self.loaded.model.scenario_defs);
        let mut unheard = Report::default();
        let mut groups: Vec<(_, Vec<usize>)> = Vec::new();
        let mut probe = Lowerer::new(loaded, None, &mut unheard);
        for (index, def) in defs.iter().enumerate() {
            let (rules, profile) = probe.rules(def.body.rules.as_ref());
            let rules = (rules, profile.map(|(profile, _)| profile));
            match groups.iter_mut().find(|(known, _)| *known == rules) {
                Some((_, members)) => members.push(index),
                None => groups.push((rules, vec![index])),
            }
        }
        let mut scenarios = Vec::new();
        for (_, members) in groups {
            let mut lowerer =
                Lowerer::new(loaded, defs[members[0]].body.rules.as_ref(), &mut unheard);
            lowerer.definitions();
            analyse::classify(&loaded.model, &mut lowerer.pack);
            let played: Vec<_> =
                members.into_iter().map(|index| (&defs[index], lowerer.scenario(index))).collect();
            let (debug, pack) = (Arc::new(lowerer.debug_info()), Arc::new(lowerer.pack));
            scenarios.extend(played.into_iter().map(|(def, (cast, steps))| {
                let scenario = Scenario {
                    name: def.name.value.clone(),
                    location: loaded.files.locate(def.name.span),
                    seed: def.body.seed.unwrap_or(0),
                    pack: pack.clone(),
                    debug: debug.clone(),
                    cast,
                    steps,
                    cast_steps: def.body.cast.len(),
                };
                (def.name.span, scenario)
            }));
        }
        scenarios.sort_by_key(|(span, _)| *span);
        scenarios.into_iter().map(|(_, scenario)| scenario).collect()
    }
}
