//! Running a script, and switching off one that keeps faulting.

use fracas_ir::{Place, ScriptId};

use super::{Exec, Frame, View, bus::Listener, funnel::Visited};
use crate::{
    EventKind, EventMask,
    script::{Call, Cue, STRIKES, ScriptFault, Verdict},
    world::NOBODY,
};

impl Exec<'_> {
    /// An event script or a reaction, as one run of the budget. It cannot send a blow back to those
    /// that the blow has `visited`.
    #[inline(never)]
    pub(super) fn run_handler_script(
        &mut self,
        script: ScriptId,
        listener: &Listener<'_>,
        cue: Cue,
        frame: &Frame,
        visited: Option<&Visited<'_>>,
    ) -> Option<Verdict> {
        if self.is_switched_off(script) {
            return None;
        }
        let call =
            Call { script, owner: frame.actor, affect_source: listener.affect_source(), cue };
        let run =
            |exec: &mut Self| exec.run_script(&call, frame, visited).map(|(verdict, _)| verdict);
        let verdict = self.nested(|exec| exec.place_of_script(script), run).flatten();
        // A swing that it asked for may have stored values.
        self.world.stage.end(frame);
        verdict
    }

    #[inline(never)]
    pub(super) fn run_lua_op(&mut self, script: ScriptId, frame: &Frame) -> bool {
        let value = self.program.known.value.and_then(|name| self.world.stage.value(frame, name));
        let cue = Cue::Op { target: frame.target, source: frame.source, value };
        let call = Call { script, owner: frame.actor, affect_source: NOBODY, cue };
        !self.is_switched_off(script)
            && self.run_script(&call, frame, None).is_some_and(|(_, succeeded)| succeeded)
    }

    fn is_switched_off(&self, script: ScriptId) -> bool {
        self.world.strikes[script.index()] >= STRIKES
    }

    pub(super) fn place_of_script(&self, script: ScriptId) -> Option<Place> {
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
        let outcome = crate::script::run(self.script_limits, call, view, self.draws, &mut logs);
        for text in logs {
            self.tell(EventMask::LOG, call.owner, NOBODY, |_| EventKind::Log { text });
        }
        match outcome {
            Ok(mut reply) => {
                let Verdict { cancel, redirect, .. } = &mut reply.verdict;
                let mut visits = std::iter::successors(visited, |visit| visit.before);
                redirect.take_if(|victim| *cancel || visits.any(|visit| visit.victim == *victim));
                self.world.strikes[call.script.index()] = 0;
                let result = (reply.verdict, !reply.returned_false);
                self.carry_out(call, reply, frame);
                Some(result)
            }
            Err(fault) => {
                self.strike(call.script, &fault);
                None
            }
        }
    }

    fn strike(&mut self, script: ScriptId, fault: &ScriptFault) {
        self.breach_screen();
        self.fault(self.program.debug.script_line(script, fault.line.unwrap_or(1)), &fault.message);
        self.world.strikes[script.index()] += 1;
        if self.is_switched_off(script) {
            self.fault(
                self.place_of_script(script),
                "this script faulted 5 times in a row, and is switched off until a reload",
            );
        }
    }
}
