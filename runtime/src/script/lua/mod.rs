//! The sandbox that scripts run in.
//!
//! Each thread keeps one warm VM for all its zones. It is only a cache: nothing a script does to it
//! lasts. How much of its memory is free does depend on earlier runs, so it may decide only runs that
//! stay well inside their limits. Any other is run again, with the same draws, in a new VM, whose
//! answer is the same everywhere.

mod arguments;
mod crowd;
mod dice;
mod entity;
mod environment;
mod errors;
mod hooks;
mod locale;
mod math;
mod meter;
mod numeral;
mod reaction;
mod record;
mod run;
mod state;
mod stock;
mod vm;

use std::cell::RefCell;

use self::{meter::Stop, run::Run, vm::Vm};
use crate::{
    ScriptLimits,
    eval::{Draws, View},
    script::{Call, Ran, ScriptFault},
};

/// The warm VM gives up at this share of the steps, so that little work is done twice.
const WARM_SHARE: u64 = 8;

thread_local! {
    static WARM: RefCell<Option<Vm>> = const { RefCell::new(None) };
}

/// Runs a script. What it prints goes to `logs`, even if it faults.
pub(crate) fn run(
    limits: ScriptLimits,
    call: &Call,
    view: View<'_>,
    draws: &mut Draws,
    logs: &mut Vec<String>,
) -> Ran {
    WARM.with_borrow_mut(|warm| {
        let mut run = Run::new(*call, limits.steps / WARM_SHARE);
        let mut outcome = warm.as_mut().map(|vm| vm.run_warm(limits, &mut run, view, draws));
        if run.meter.stop().is_some() {
            outcome = None;
        }
        let outcome = outcome.unwrap_or_else(|| {
            run = run.again(limits.steps);
            let vm = Vm::new().map_err(|error| errors::fault(&error))?;
            warm.insert(vm).run_new(limits, &mut run, view, draws)
        });
        *logs = run.logs;
        match run.meter.stop() {
            None => Ran {
                outcome: outcome.map(|()| run.reply),
                steps: run.meter.steps(),
                is_overrun: false,
            },
            Some(stop) => {
                let message = match stop {
                    Stop::Steps => format!("the script ran past its {} steps", limits.steps),
                    Stop::Memory => {
                        format!("the script ran past its {} KiB of memory", limits.memory >> 10)
                    }
                };
                let outcome = Err(ScriptFault { message, line: run.stopped_on });
                Ran { outcome, steps: limits.steps, is_overrun: true }
            }
        }
    })
}

#[cfg(test)]
mod tests;
