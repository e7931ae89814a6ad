//! `require`. A module's body runs once in each run that asks for it, so nothing in it outlasts the run.

use std::collections::BTreeSet;

use fracas_ir::{ModuleId, Pack, ScriptId};
use fracas_luau::api::Section;
use mlua::{Error, Function, Result, Value};

use super::run::Host;

/// Rewriting and compiling take about 200 ns a byte.
const BYTES_IN_A_STEP: usize = 2;
const STEPS_FOR_A_MODULE: usize = 10;

/// All that a script may require, and what compiling them is worth, unless that is more than `most` steps.
pub fn needed(pack: &Pack, script: ScriptId, most: u64) -> Option<(BTreeSet<ModuleId>, u64)> {
    let (mut needed, mut steps, mut waiting) = (BTreeSet::new(), 0, vec![script]);
    while let Some(script) = waiting.pop() {
        for &module in &pack[script].requires {
            steps += 1;
            if needed.insert(module) {
                let body = pack[module].body;
                steps += (STEPS_FOR_A_MODULE + pack[body].source.len() / BYTES_IN_A_STEP) as u64;
                waiting.push(body);
            }
            if steps > most {
                return None;
            }
        }
    }
    Some((needed, steps))
}

impl Host<'_> {
    /// A module's body and its number if it has yet to run, and otherwise what it returned.
    pub fn module(&mut self, name: &Value) -> Result<(Option<Function>, Value)> {
        self.run.meter.charge(350);
        let (pack, modules) = (&self.view.program.pack, &self.script.modules);
        let id: ModuleId = self.named(Section::Module, &pack.modules, name)?;
        if let Some(returned) = self.run.rare().required.get(&id) {
            return Ok((None, returned.clone()));
        }
        let place = modules.binary_search_by_key(&id, |module| module.0).map_err(|_| {
            Error::runtime(format!("this script was not compiled to require `{}`", pack[id].name))
        })?;
        let body = &modules[place].1;
        self.run.meter.enter(&body.outline);
        Ok((Some(body.function.clone()), Value::Number(id.index() as f64)))
    }

    pub fn note_module(&mut self, number: usize, returned: Value) {
        self.run.meter.charge(350);
        self.run.rare().required.insert(number.into(), returned);
    }
}
