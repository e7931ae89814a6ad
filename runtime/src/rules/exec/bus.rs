//! The event bus: who listens, in what order.

use std::ops::ControlFlow;

use fracas_ir::{BusEvent, Handler, OpId, cold_path};

use crate::{
    eval::Frame,
    link::{Cause, CauseWord, Marks, bus_bit},
    rules::Exec,
    script::Cue,
    world::{Instance, Life, NOBODY, Slot},
};

/// One handler of an entity.
#[derive(Clone, Copy)]
pub(crate) struct Listener<'a> {
    pub handler: &'a Handler,
    cause: CauseWord,
    /// An affect's applier and the memory of it; else the owner and nobody.
    source: Slot,
    memory: Slot,
    /// Where the search for the next one begins.
    rest: Cursor,
}

/// A place among an entity's handlers that stays good while affects come and go.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// One more than the serial of an affect, or 0 for the creature's handlers and then the pools'.
    holder: u64,
    handler: usize,
}

impl Listener<'_> {
    pub fn affect_source(&self) -> Slot {
        if self.cause == CauseWord::OTHER { NOBODY } else { self.source }
    }
}

impl<'a> Exec<'a> {
    /// The first from a place on, leaving out affects that came after `began`.
    #[inline(always)]
    fn listener(&self, owner: Slot, bit: u32, from: Cursor, began: u64) -> Option<Listener<'a>> {
        let mut affects = self.world[owner].affects();
        if from.holder != 0 {
            affects = &affects[affects.partition_point(|on| on.serial + 1 < from.holder)..];
        } else if let Some(own) = self.own_listener(owner, bit, from.handler) {
            return Some(own);
        }
        self.affects_listener(affects, bit, from, began)
    }

    /// Among those of its creature, and then of its pools.
    #[inline(always)]
    fn own_listener(&self, owner: Slot, bit: u32, first: usize) -> Option<Listener<'a>> {
        let (program, entity) = (self.program, &self.world[owner]);
        let creature = &program.creatures[entity.creature().index()];
        if creature.listening.once & bit == 0 {
            return None;
        }
        let own = |handler, next| {
            let rest = Cursor { holder: 0, handler: next };
            Listener { handler, cause: CauseWord::OTHER, source: owner, memory: NOBODY, rest }
        };
        if let Some((handler, next)) = wanted(&creature.handlers, bit, first).next() {
            return Some(own(handler, next));
        }
        let count = creature.handlers.len();
        let first = first.saturating_sub(count);
        for (handler, next) in wanted(&program.pool_handlers, bit, first) {
            // Once a pool's handlers have begun they all run, though one may empty its maximum.
            let pool = program.handled_pools[next - 1];
            let has_begun = || first > 0 && program.handled_pools[first - 1] == pool;
            if entity.pool(pool).max > 0 || has_begun() {
                return Some(own(handler, count + next));
            }
        }
        None
    }

    #[inline(always)]
    fn affects_listener(
        &self,
        affects: &[Instance],
        bit: u32,
        from: Cursor,
        began: u64,
    ) -> Option<Listener<'a>> {
        for on in affects.iter().filter(|on| on.listens & bit != 0 && on.serial <= began) {
            let first = if on.serial + 1 == from.holder { from.handler } else { 0 };
            let handlers = &self.program.affects[on.affect.index()].handlers;
            if let Some((handler, next)) = wanted(handlers, bit, first).next() {
                let Instance { source, memory, .. } = *on;
                let rest = Cursor { holder: on.serial + 1, handler: next };
                return Some(Listener {
                    handler,
                    cause: Cause::Affect(on.affect).into(),
                    source,
                    memory,
                    rest,
                });
            }
        }
        None
    }

    /// Where there is at most one, it does not matter where the search begins.
    #[inline(always)]
    fn only_listener(&self, owner: Slot, bit: u32) -> Option<Listener<'a>> {
        let of_an_affect =
            self.affects_listener(self.world[owner].affects(), bit, Cursor::default(), u64::MAX);
        if of_an_affect.is_some() { of_an_affect } else { self.own_listener(owner, bit, 0) }
    }

    #[inline(never)]
    fn next_listener(
        &self,
        owner: Slot,
        bit: u32,
        from: Cursor,
        began: u64,
    ) -> Option<Listener<'a>> {
        self.listener(owner, bit, from, began)
    }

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
        let (began, has_several) = (self.world.serial, self.world[owner].listens_again & bit != 0);
        let mut next = self.listener(owner, bit, Cursor::default(), began);
        while let Some(listener) = next {
            hear(self, listener)?;
            if !has_several
                || self.world.any_died_since([owner], began)
                || self.world.stage.allowance.is_overdrawn()
            {
                break;
            }
            next = self.next_listener(owner, bit, listener.rest, began);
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
        self.fire_in_place(event, owner, other, facts);
    }

    /// The same as [`fire`](Self::fire), inlined whole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fire_in_place(
        &mut self,
        event: BusEvent,
        owner: Slot,
        other: Slot,
        facts: impl Fn(&mut Frame),
    ) {
        let able = if event == BusEvent::OnDeath { Life::Dead } else { Life::Alive };
        let bit = bus_bit(event);
        if !self.listens(owner, bit) || self.world[owner].life != able {
            return;
        }
        if self.world[owner].listens_again & bit != 0 {
            cold_path();
            self.dispatch_to_several(bit, owner, other, &{ facts });
        } else if let Some(listener) = self.only_listener(owner, bit) {
            self.hear(&listener, owner, other, facts);
        }
    }

    #[inline(never)]
    fn dispatch_to_several(
        &mut self,
        bit: u32,
        owner: Slot,
        other: Slot,
        facts: &dyn Fn(&mut Frame),
    ) {
        let _ = self.each_listener(owner, bit, |exec, listener| {
            exec.hear(&listener, owner, other, facts);
            ControlFlow::Continue(())
        });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hear(
        &mut self,
        listener: &Listener<'a>,
        owner: Slot,
        other: Slot,
        facts: impl Fn(&mut Frame),
    ) {
        let mut frame = self.handler_frame(listener, owner, other);
        facts(&mut frame);
        match listener.handler {
            Handler::Ops(_, ops) => self.run_nested(ops, &mut frame),
            Handler::Script(_, script) => {
                cold_path();
                let cue = Cue::Event { other, magnitude: frame.magnitude };
                self.run_handler_script(*script, listener.affect_source(), cue, &frame);
            }
            Handler::Reaction(..) | Handler::ReactionOps(..) => {}
        }
    }

    /// Begins a handler's run. In an affect's, `$source` is the applier.
    #[inline(always)]
    pub fn handler_frame(&mut self, listener: &Listener<'_>, owner: Slot, other: Slot) -> Frame {
        let Listener { cause, source, memory, .. } = *listener;
        let mut frame = self.frame(owner, owner);
        (frame.agent_at_actor, frame.source, frame.other) = (source, source, other);
        (frame.remembered, frame.memory) = (source, memory);
        (frame.cause, frame.marks) = (cause, Marks::PROC);
        frame
    }

    /// Runs a handler's or a hook's ops, as a run of their own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run_nested(&mut self, ops: &[OpId], frame: &mut Frame) {
        if let Some(&first) = ops.first() {
            self.nested(
                frame.actor,
                |exec| exec.place_of(first),
                #[inline(always)]
                |exec| exec.run(ops, frame),
            );
            self.world.stage.end(frame.values);
        }
    }
}

/// Those from `first` on that have a bit, each with the place of the one after it.
#[inline(always)]
fn wanted(
    handlers: &[(u32, Handler)],
    bit: u32,
    first: usize,
) -> impl Iterator<Item = (&Handler, usize)> {
    let rest = handlers.get(first..).unwrap_or_default().iter().zip(first + 1..);
    rest.filter(move |(entry, _)| entry.0 == bit).map(|(entry, next)| (&entry.1, next))
}
