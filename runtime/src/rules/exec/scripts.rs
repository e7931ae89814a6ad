//! Running a script, and switching off one that keeps running past its limits.

use fracas_ir::{ModuleId, Place, ScriptId, find, limits::SCRIPT_OVERRUNS};

use crate::{
    EventKind, EventMask,
    eval::{Frame, View},
    link::{Cause, price},
    rules::Exec,
    script::{Call, Cue, Line, Ran, ScriptFault},
    world::{NOBODY, Slot},
};

struct Effect {
    /// It neither faulted nor returned `false`.
    succeeded: bool,
    has_replied: bool,
}

impl Exec<'_> {
    /// An event script or a reaction, as one of its owner's handlers. Says whether it asked for anything.
    #[inline(never)]
    pub fn run_handler_script(
        &mut self,
        script: ScriptId,
        affect_source: Slot,
        cue: Cue,
        frame: &Frame,
    ) -> bool {
        if self.is_switched_off(frame.actor, script) {
            self.spend_work(price::HANDLER);
            return false;
        }
        let call = Call {
            script,
            owner: frame.actor,
            affect_source,
            remembered: (frame.remembered, frame.memory),
            cue,
            matter: frame.matter,
        };
        let ran = self.nested(
            frame.actor,
            |exec| exec.place_of_script(script),
            |exec| exec.run_script(&call, frame),
        );
        // A swing that it asked for may have stored values.
        self.world.stage.end(frame.values);
        ran.is_some_and(|ran| ran.has_replied)
    }

    #[inline(never)]
    pub fn run_lua_op(&mut self, script: ScriptId, frame: &mut Frame) -> bool {
        let value =
            self.program.known.value.and_then(|name| self.world.stage.value(frame.values, name));
        let (checkpoint, matters) =
            (self.program.pack[script].checkpoint, &self.world.stage.matters);
        let open = matters.last().filter(|_| matters.len() == usize::from(frame.matter.0));
        // As a reaction op does, it fails anywhere but at its checkpoint.
        if checkpoint.is_some() && checkpoint != open.map(|matter| matter.checkpoint) {
            return false;
        }
        let has_an_item = self.view().has_an_item(frame);
        let cue =
            Cue::Op { target: frame.target, source: frame.source, value, has_an_item, checkpoint };
        let call = Call {
            script,
            owner: frame.actor,
            affect_source: if let Cause::Affect(_) = frame.cause.get() {
                frame.source
            } else {
                NOBODY
            },
            remembered: (frame.remembered, frame.memory),
            cue,
            matter: frame.matter,
        };
        let succeeded =
            !self.is_switched_off(frame.actor, script) && self.run_script(&call, frame).succeeded;
        self.follow_matter(frame);
        succeeded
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

    fn run_script(&mut self, call: &Call, frame: &Frame) -> Effect {
        let view = View { program: self.program, world: &self.world };
        let Ran { outcome, reply, logs, steps } =
            crate::script::run(self.script_limits, call, view, &mut self.draws);
        self.spend_work(price::SCRIPT_OR_FAULT);
        self.pay_for_script(steps);
        if let Some(logs) = logs {
            self.tell_logs(call.owner, logs);
        }
        match outcome {
            Ok(succeeded) => {
                self.count_overruns(call, false);
                let has_replied = reply.map(|reply| self.carry_out(call, *reply, frame)).is_some();
                Effect { succeeded, has_replied }
            }
            Err(fault) => {
                self.script_fault(call, &fault);
                Effect { succeeded: false, has_replied: false }
            }
        }
    }

    #[inline(never)]
    fn tell_logs(&mut self, owner: Slot, logs: Vec<String>) {
        for text in logs {
            self.spend_work(price::OP + price::text(text.len()));
            self.tell(EventMask::LOG, owner, NOBODY, move |_| EventKind::Log { text });
        }
    }

    #[cold]
    fn script_fault(&mut self, call: &Call, fault: &ScriptFault) {
        let (pack, Line { module, number }) = (&self.program.pack, &fault.line);
        let module = module.as_ref().and_then(|name| find::<_, ModuleId>(&pack.modules, name));
        let script = module.map_or(call.script, |module| pack[module].body);
        self.spend_work(price::SCRIPT_ERROR);
        self.expose_draws();
        self.fault(self.program.debug.script_line(script, *number), &fault.message);
        self.count_overruns(call, fault.is_overrun);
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
    #[inline(always)]
    fn count_overruns(&mut self, call: &Call, is_overrun: bool) {
        let before = self.overruns(call.owner, call.script);
        if (before > 0 || is_overrun) && call.owner != NOBODY {
            let overruns = &mut self.world[call.owner].rare_mut().overruns;
            overruns.retain(|entry| entry.0 != call.script);
            overruns.extend(is_overrun.then_some((call.script, before + 1)));
        }
    }
}
