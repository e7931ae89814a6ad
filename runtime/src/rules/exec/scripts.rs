//! Running a script, and switching off one that keeps running past its limits.

use fracas_ir::{Place, ScriptId, limits::SCRIPT_OVERRUNS};

use crate::{
    EventKind, EventMask,
    eval::{Frame, View},
    link::price,
    rules::{Exec, damage::Visited},
    script::{Call, Cue, Ran, ScriptFault, Verdict},
    world::{NOBODY, Slot},
};

impl Exec<'_> {
    /// An event script or a reaction, as one of its owner's handlers. It cannot send a blow back to those
    /// that the blow has `visited`.
    #[inline(never)]
    pub fn run_handler_script(
        &mut self,
        script: ScriptId,
        affect_source: Slot,
        cue: Cue,
        frame: &Frame,
        visited: Option<&Visited<'_>>,
    ) -> Option<Verdict> {
        if self.is_switched_off(frame.actor, script) {
            self.spend_work(price::HANDLER);
            return None;
        }
        let call = Call {
            script,
            owner: frame.actor,
            affect_source,
            remembered: (frame.remembered, frame.memory),
            cue,
        };
        let run =
            |exec: &mut Self| exec.run_script(&call, frame, visited).map(|(verdict, _)| verdict);
        let verdict = self.nested(frame.actor, |exec| exec.place_of_script(script), run).flatten();
        // A swing that it asked for may have stored values.
        self.world.stage.end(frame.values);
        verdict
    }

    #[inline(never)]
    pub fn run_lua_op(&mut self, script: ScriptId, frame: &Frame) -> bool {
        let value =
            self.program.known.value.and_then(|name| self.world.stage.value(frame.values, name));
        let cue = Cue::Op { target: frame.target, source: frame.source, value };
        let call = Call {
            script,
            owner: frame.actor,
            affect_source: NOBODY,
            remembered: (frame.remembered, frame.memory),
            cue,
        };
        !self.is_switched_off(frame.actor, script)
            && self.run_script(&call, frame, None).is_some_and(|(_, succeeded)| succeeded)
    }

    fn is_switched_off(&self, owner: Slot, script: ScriptId) -> bool {
        self.overruns(owner, script) >= SCRIPT_OVERRUNS
    }

    fn overruns(&self, owner: Slot, script: ScriptId) -> u8 {
        let overruns = &self.world[owner].rare().overruns;
        overruns.iter().find(|entry| entry.0 == script).map_or(0, |entry| entry.1)
    }

    pub fn place_of_script(&self, script: ScriptId) -> Option<Place> {
        self.program.debug.scripts.get(script.index()).copied()
    }

    /// Its verdict and whether it did not return `false`; `None` if it faulted.
    fn run_script(
        &mut self,
        call: &Call,
        frame: &Frame,
        visited: Option<&Visited<'_>>,
    ) -> Option<(Verdict, bool)> {
        let mut logs = Vec::new();
        let view = View { program: self.program, world: self.world };
        let Ran { outcome, steps, is_overrun } =
            crate::script::run(self.script_limits, call, view, self.draws, &mut logs);
        self.spend_work(price::SCRIPT_OR_FAULT);
        self.pay_for_script(steps);
        for text in logs {
            self.spend_work(price::OP + price::text(text.len()));
            self.tell(EventMask::LOG, call.owner, NOBODY, |_| EventKind::Log { text });
        }
        match outcome {
            Ok(mut reply) => {
                let Verdict { cancel, redirect, .. } = &mut reply.verdict;
                let mut visits = std::iter::successors(visited, |visit| visit.before);
                redirect.take_if(|victim| *cancel || visits.any(|visit| visit.victim == *victim));
                self.count_overruns(call, false);
                let result = (reply.verdict, !reply.returned_false);
                self.carry_out(call, reply, frame);
                Some(result)
            }
            Err(fault) => {
                self.script_fault(call, &fault, is_overrun);
                None
            }
        }
    }

    fn script_fault(&mut self, call: &Call, fault: &ScriptFault, is_overrun: bool) {
        let line = fault.line.unwrap_or(1);
        self.expose_draws();
        self.fault(self.program.debug.script_line(call.script, line), &fault.message);
        self.count_overruns(call, is_overrun);
        if self.is_switched_off(call.owner, call.script) {
            let message = format!(
                "this script ran past its limits {SCRIPT_OVERRUNS} times in a row, and is switched off \
                 on {} until a reload",
                self.world[call.owner].name
            );
            self.fault(self.place_of_script(call.script), &message);
        }
    }

    /// Any run that stays within its limits starts the count again.
    fn count_overruns(&mut self, call: &Call, is_overrun: bool) {
        let before = self.overruns(call.owner, call.script);
        if before > 0 || is_overrun {
            let overruns = &mut self.world[call.owner].rare_mut().overruns;
            overruns.retain(|entry| entry.0 != call.script);
            overruns.extend(is_overrun.then_some((call.script, before + 1)));
        }
    }
}
