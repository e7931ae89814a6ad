//! The sandbox that scripts run in.
//!
//! Each thread keeps one warm VM for all its zones. It is only a cache: nothing a script does to it
//! lasts. How much of its memory is free does depend on earlier runs, so it may decide only runs that
//! stay well inside their limits. Any other is run again, with the same draws, in a new VM, whose
//! answer is the same everywhere.

mod arguments;
mod compiled;
mod crowd;
mod dice;
mod entity;
mod environment;
mod errors;
mod hooks;
mod locale;
mod math;
mod meter;
mod modules;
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
    script::{Call, Outcome, Ran, ScriptFault},
};

thread_local! {
    static WARM: RefCell<Option<Vm>> = const { RefCell::new(None) };
}

#[inline]
pub(crate) fn run(limits: ScriptLimits, call: &Call, view: View<'_>, draws: &mut Draws) -> Ran {
    WARM.with_borrow_mut(|warm| {
        let (mut run, refund) = (Run::new(*call), view.world.stage.allowance.refund());
        let mut outcome = warm.as_mut().map(|vm| vm.run_warm(limits, &mut run, view, draws));
        if run.meter.stop().is_some() {
            outcome = None;
        }
        let outcome = outcome.unwrap_or_else(|| {
            refund();
            run_in_a_new_vm(warm, limits, &mut run, view, draws)
        });
        let steps = if run.meter.stop().is_some() { limits.steps } else { run.meter.steps() };
        let (logs, repeated) = match &mut run.rare {
            Some(rare) => (Some(std::mem::take(&mut rare.logs)), rare.repeated_steps),
            None => (None, 0),
        };
        Ran { outcome, reply: run.reply.take(), logs, steps: steps.saturating_add(repeated) }
    })
}

#[cold]
fn run_in_a_new_vm(
    warm: &mut Option<Vm>,
    limits: ScriptLimits,
    run: &mut Run,
    view: View<'_>,
    draws: &mut Draws,
) -> Outcome {
    run.begin_again();
    let vm = Vm::new().map_err(errors::fault)?;
    let outcome = warm.insert(vm).run_new(limits, run, view, draws);
    let message = match run.meter.stop() {
        None => return outcome,
        Some(Stop::Steps) => format!("the script ran past its {} steps", limits.steps),
        Some(Stop::Memory) => {
            format!("the script ran past its {} KiB of memory", limits.memory >> 10)
        }
    };
    let mut fault = ScriptFault::new(message, run.rare().stopped_on.take());
    fault.is_overrun = true;
    Err(fault)
}

#[cfg(test)]
mod tests;
