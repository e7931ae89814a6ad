//! The event bus: who listens, in what order.

use std::ops::ControlFlow;

use fracas_ir::{AffectId, BusEvent, Handler, OpId};

use crate::{
    eval::Frame,
    link::{Cause, Marks, bus_bit, handler_bit},
    rules::Exec,
    script::Cue,
    world::{Instance, Life, NOBODY, Slot},
};

/// One handler of an entity.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    pub handler: &'a Handler,
    /// The affect that it is from, with that one's source and the memory of it.
    affect: Option<(AffectId, Slot, Slot)>,
}

impl Listener<'_> {
    pub fn affect_source(&self) -> Slot {
        self.affect.map_or(NOBODY, |(_, source, _)| source)
    }
}

impl<'a> Exec<'a> {
    #[inline(always)]
    pub fn listens(&self, owner: Slot, bit: u32) -> bool {
        self.world[owner].listens & bit != 0
    }

    /// Walks an entity's handlers: its creature's, its pools' by name, its affects' as applied.
    ///
    /// It looks again before each one, since each may change what comes after. An affect that is applied
    /// meanwhile does not hear, and an owner who dies hears no more.
    #[inline(always)]
    pub fn each_listener(
        &mut self,
        owner: Slot,
        bit: u32,
        mut hear: impl FnMut(&mut Self, Listener<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (program, began, creature) =
            (self.program, self.world.serial, self.world[owner].creature());
        let wanted = |handlers: &'a [Handler]| {
            handlers.iter().filter(move |&handler| handler_bit(handler) == bit)
        };
        let mut hear = |exec: &mut Self, handler, affect| {
            hear(exec, Listener { handler, affect })?;
            let is_over = exec.world.any_died_since([owner], began)
                || exec.world.stage.allowance.is_overdrawn();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };

        if program.creatures[creature.index()].listens & bit != 0 {
            for handler in wanted(&program.pack[creature].handlers) {
                hear(self, handler, None)?;
            }
            for &(pool, listens) in &program.listening_pools {
                if listens & bit != 0 && self.world[owner].pool(pool).max > 0 {
                    for handler in wanted(&program.pack[pool].handlers) {
                        hear(self, handler, None)?;
                    }
                }
            }
        }
        let mut next = 0;
        while let Some(&Instance { affect, serial, listens, .. }) =
            self.world[owner].affects().get(next)
        {
            next += 1;
            if listens & bit == 0 || serial > began {
                continue;
            }
            for handler in wanted(&program.pack[affect].handlers) {
                let Some(from) =
                    self.world[owner].affects()[..next].last().filter(|on| on.serial == serial)
                else {
                    break;
                };
                hear(self, handler, Some((affect, from.source, from.memory)))?;
                let affects = self.world[owner].affects();
                if affects.get(next.wrapping_sub(1)).is_none_or(|on| on.serial != serial) {
                    next = affects.partition_point(|on| on.serial <= serial);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Runs the owner's handlers for an event. `facts` sets what they may read of it.
    #[inline(always)]
    pub fn fire(&mut self, event: BusEvent, owner: Slot, other: Slot, facts: impl Fn(&mut Frame)) {
        if self.listens(owner, bus_bit(event)) {
            self.dispatch(event, owner, other, &{ facts });
        }
    }

    #[inline(never)]
    fn dispatch(&mut self, event: BusEvent, owner: Slot, other: Slot, facts: &dyn Fn(&mut Frame)) {
        let able = if event == BusEvent::OnDeath { Life::Dead } else { Life::Alive };
        if self.world[owner].life == able {
            let _ = self.each_listener(owner, bus_bit(event), |exec, listener| {
                exec.hear(&listener, owner, other, facts);
                ControlFlow::Continue(())
            });
        }
    }

    #[inline(never)]
    fn hear(
        &mut self,
        listener: &Listener<'a>,
        owner: Slot,
        other: Slot,
        facts: &dyn Fn(&mut Frame),
    ) {
        let mut frame = self.handler_frame(listener, owner, other);
        facts(&mut frame);
        match listener.handler {
            Handler::Ops(_, ops) => self.run_nested(ops, &mut frame),
            Handler::Script(_, script) => {
                let cue = Cue::Event { other, magnitude: frame.magnitude };
                self.run_handler_script(*script, listener.affect_source(), cue, &frame);
            }
            Handler::Reaction(..) | Handler::ReactionOps(..) => {}
        }
    }

    /// Begins a handler's run. In an affect's, `$source` is the applier.
    #[inline(always)]
    pub fn handler_frame(&mut self, listener: &Listener<'_>, owner: Slot, other: Slot) -> Frame {
        let (cause, source, memory) = match listener.affect {
            Some((affect, source, memory)) => (Cause::Affect(affect), source, memory),
            None => (Cause::Other, owner, NOBODY),
        };
        let frame =
            Frame { agent_at_actor: source, remembered: source, ..self.frame(owner, owner) };
        Frame { other, source, memory, cause, marks: Marks::PROC, ..frame }
    }

    /// Runs a handler's or a hook's ops, as a run of their own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run_nested(&mut self, ops: &[OpId], frame: &mut Frame) {
        if let Some(&first) = ops.first() {
            self.nested(frame.actor, |exec| exec.place_of(first), |exec| exec.run(ops, frame));
            self.world.stage.end(frame.values);
        }
    }
}
