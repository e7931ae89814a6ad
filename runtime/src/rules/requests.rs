//! Running a script, and carrying out what it asks for.

use fracas_ir::{Place, ScriptId};

use super::{
    BlowTags, Crit, Exec, Frame, Marks, View, affects::Application, bus::Listener, funnel::Blow,
};
use crate::{
    EventKind, EventMask,
    script::{Ask, Call, Cue, Reply, Request, STRIKES, ScriptFault, Verdict},
    world::NOBODY,
};

impl Exec<'_> {
    /// An event script or a reaction, as one run of the budget.
    #[inline(never)]
    pub(super) fn run_handler_script(
        &mut self,
        script: ScriptId,
        listener: &Listener<'_>,
        cue: Cue,
        frame: &Frame,
    ) -> Option<Verdict> {
        if self.is_switched_off(script) {
            return None;
        }
        let call =
            Call { script, owner: frame.actor, affect_source: listener.affect_source(), cue };
        let run = |exec: &mut Self| exec.run_script(&call, frame).map(|(verdict, _)| verdict);
        self.nested(|exec| exec.place_of_script(script), run).flatten()
    }

    #[inline(never)]
    pub(super) fn run_lua_op(&mut self, script: ScriptId, frame: &Frame) -> bool {
        let value = self.program.known.value.and_then(|name| self.world.stage.value(frame, name));
        let cue = Cue::Op { target: frame.target, source: frame.source, value };
        let call = Call { script, owner: frame.actor, affect_source: NOBODY, cue };
        !self.is_switched_off(script)
            && self.run_script(&call, frame).is_some_and(|(_, succeeded)| succeeded)
    }

    fn is_switched_off(&self, script: ScriptId) -> bool {
        self.world.strikes[script.index()] >= STRIKES
    }

    fn place_of_script(&self, script: ScriptId) -> Option<Place> {
        self.program.debug.scripts.get(script.index()).copied()
    }

    /// Its verdict and whether it did not return `false`; `None` if it faulted.
    fn run_script(&mut self, call: &Call, frame: &Frame) -> Option<(Verdict, bool)> {
        let mut logs = Vec::new();
        let view = View { program: self.program, world: self.world };
        let outcome = crate::script::run(self.script_limits, call, view, self.draws, &mut logs);
        for text in logs {
            self.tell(EventMask::LOG, call.owner, NOBODY, |_| EventKind::Log { text });
        }
        match outcome {
            Ok(reply) => {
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
        let start = self.place_of_script(script);
        let below = fault.line.unwrap_or(1).saturating_sub(1);
        self.fault(
            start.map(|start| Place { line: start.line.saturating_add(below), ..start }),
            &fault.message,
        );
        self.world.strikes[script.index()] += 1;
        if self.is_switched_off(script) {
            self.fault(
                start,
                "this script faulted 5 times in a row, and is switched off until a reload",
            );
        }
    }

    fn carry_out(&mut self, call: &Call, reply: Reply, frame: &Frame) {
        let (owner, definition) =
            (call.owner, &self.program.names.script_owners[call.script.index()]);
        let did_something = reply.verdict != Verdict::default()
            || !reply.spent.is_empty()
            || !reply.requests.is_empty();
        if let Some(checkpoint) = checkpoint(call.cue).filter(|_| did_something) {
            let event =
                |_: View<'_>| EventKind::Reaction { checkpoint, definition: definition.clone() };
            self.tell(EventMask::REACTION, owner, frame.other, event);
        }
        if let Some(state) = reply.state {
            let states = &mut self.world[owner].rare_mut().states;
            match states.iter_mut().find(|entry| entry.0 == *definition) {
                Some(entry) => entry.1 = state,
                None => states.push((definition.clone(), state)),
            }
        }
        for (pool, amount) in reply.spent {
            self.spend(owner, pool, amount);
        }
        for Request { target, ask } in reply.requests {
            if self.world[owner].died_since(frame.began)
                || !self.spend_op(|exec| exec.place_of_script(call.script))
            {
                break;
            }
            let marks = frame.marks.without(Marks::CRIT);
            self.grant(ask, &Frame { target, magnitude: 1.0, crit: Crit::NONE, marks, ..*frame });
        }
    }

    fn grant(&mut self, ask: Ask, frame: &Frame) {
        let target = frame.target;
        if target == NOBODY
            || self.world[target].died_since(frame.began) && !matches!(ask, Ask::Emit { .. })
        {
            return;
        }
        match ask {
            Ask::Damage { amount, damage_type, pool } => {
                let tags = BlowTags { damage_type, chain: frame.tags, marks: frame.marks };
                self.deal(frame, target, &Blow { amount, pool, tags });
            }
            Ask::Heal { pool, amount } => _ = self.heal(frame, pool, amount),
            Ask::ModifyResource { pool, amount } => _ = self.modify_resource(frame, pool, amount),
            Ask::ApplyAffect { affect, duration, magnitude } => {
                let magnitude = magnitude.unwrap_or(1.0);
                self.apply_affect(frame, Application { affect, duration, turns: None, magnitude });
            }
            Ask::RemoveAffect { affect } => _ = self.remove_affect(frame, affect, u64::MAX),
            Ask::Attack => _ = self.attack_op(frame, None, None),
            Ask::Send { text } => _ = self.send_text(frame, &text),
            Ask::Emit { name, values } => {
                self.tell(EventMask::CUSTOM, frame.actor, target, |_| EventKind::Custom {
                    name,
                    values,
                });
            }
        }
    }
}

fn checkpoint(cue: Cue) -> Option<&'static str> {
    match cue {
        Cue::Event { .. } | Cue::Op { .. } => None,
        Cue::ToHit { .. } => Some("ToHit"),
        Cue::AfterRoll { .. } => Some("AfterRoll"),
        Cue::DamageTaken { .. } => Some("OnDamageTaken"),
        Cue::BeforeCastCommit { .. } => Some("BeforeCastCommit"),
    }
}
