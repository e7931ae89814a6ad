//! The event bus: who listens, in what order.

use fracas_ir::{AffectId, BusEvent, Handler, OpId, PoolId};

use crate::{
    eval::{Frame, View},
    link::{Cause, Linked, Marks, bus_bit, handler_bit},
    rules::Exec,
    script::Cue,
    world::{Instance, Life, NOBODY, Slot},
};

/// Walks an entity's handlers: its creature's, its pools' by name, its affects' as applied.
///
/// It holds no borrow, and looks again before each one, since each may change what comes after.
pub(crate) struct Listeners<'a> {
    owner: Slot,
    bit: u32,
    /// An affect that is applied after this does not hear, and an owner who dies after it hears no more.
    began: u64,
    handlers: std::slice::Iter<'a, Handler>,
    pools: std::slice::Iter<'a, (PoolId, u32)>,
    /// The serial of the affect that `handlers` is from, or 0.
    instance: u64,
}

pub(crate) struct Listener<'a> {
    pub handler: &'a Handler,
    /// The affect that it is from, with that one's source and the memory of it.
    affect: Option<(AffectId, Slot, Slot)>,
}

impl<'a> Listeners<'a> {
    #[inline(always)]
    pub fn new(exec: &Exec<'a>, owner: Slot, bit: u32) -> Self {
        let (program, creature) = (exec.program, exec.world[owner].creature);
        let (handlers, pools): (&[Handler], &[_]) =
            if program.creature_listens[creature.index()] & bit == 0 {
                (&[], &[])
            } else {
                (&program.pack[creature].handlers, &program.listening_pools)
            };
        let (handlers, pools) = (handlers.iter(), pools.iter());
        Self { owner, bit, began: exec.world.serial, handlers, pools, instance: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, exec: &Exec<'a>) -> Option<Listener<'a>> {
        let (program, entity, bit): (&'a Linked, _, _) =
            (exec.program, &exec.world[self.owner], self.bit);
        if entity.died_since(self.began) {
            return None;
        }
        let is_wanted = |handler: &&Handler| handler_bit(handler) == bit;
        let of = |from: &Instance| Some((from.affect, from.source, from.memory));
        loop {
            if let Some(handler) = self.handlers.find(is_wanted) {
                if self.instance == 0 {
                    return Some(Listener { handler, affect: None });
                }
                if let Some(index) = entity.find_instance(self.instance) {
                    return Some(Listener { handler, affect: of(&entity.affects[index]) });
                }
            } else if let Some(&(pool, listens)) = self.pools.next() {
                if listens & bit != 0 && entity.pool(pool).max > 0 {
                    self.handlers = program.pack[pool].handlers.iter();
                }
            } else {
                let from = entity.affects.iter().find(|instance| {
                    instance.serial > self.instance && instance.listens & bit != 0
                });
                let from = from.filter(|from| from.serial <= self.began)?;
                self.instance = from.serial;
                self.handlers = program.pack[from.affect].handlers.iter();
                return Some(Listener {
                    handler: self.handlers.find(is_wanted)?,
                    affect: of(from),
                });
            }
        }
    }
}

impl Listener<'_> {
    pub fn affect_source(&self) -> Slot {
        self.affect.map_or(NOBODY, |(_, source, _)| source)
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn listens(&self, owner: Slot, bit: u32) -> bool {
        self.world[owner].listens & bit != 0
    }

    /// The handler of an affect, if it is the only one that wants this: then there is nothing to walk.
    #[inline(always)]
    fn sole_listener<'a>(
        &self,
        program: &'a Linked,
        owner: Slot,
        bit: u32,
    ) -> Option<Listener<'a>> {
        let entity = Some(&self.world[owner]).filter(|entity| entity.listens_widely & bit == 0)?;
        let from = entity.affects.iter().find(|instance| instance.listens & bit != 0)?;
        let mut handlers = program.pack[from.affect].handlers.iter();
        let handler = handlers.find(|handler| handler_bit(handler) == bit)?;
        Some(Listener { handler, affect: Some((from.affect, from.source, from.memory)) })
    }
}

impl<'a> Exec<'a> {
    /// Runs the owner's handlers for an event. `facts` sets what they may read of it.
    #[inline(always)]
    pub fn fire(&mut self, event: BusEvent, owner: Slot, other: Slot, facts: impl Fn(&mut Frame)) {
        if self.view().listens(owner, bus_bit(event)) {
            self.dispatch(event, owner, other, facts);
        }
    }

    #[inline(never)]
    fn dispatch(&mut self, event: BusEvent, owner: Slot, other: Slot, facts: impl Fn(&mut Frame)) {
        let able = if event == BusEvent::OnDeath { Life::Dead } else { Life::Alive };
        if self.world[owner].life != able {
            return;
        }
        match self.view().sole_listener(self.program, owner, bus_bit(event)) {
            Some(listener) => self.hear(&listener, owner, other, facts),
            None => self.dispatch_to_all(event, owner, other, &facts),
        }
    }

    #[inline(never)]
    fn dispatch_to_all(
        &mut self,
        event: BusEvent,
        owner: Slot,
        other: Slot,
        facts: &dyn Fn(&mut Frame),
    ) {
        let mut listeners = Listeners::new(self, owner, bus_bit(event));
        while let Some(listener) = listeners.next(self) {
            self.hear(&listener, owner, other, facts);
            if self.world.stage.allowance.is_overdrawn() {
                break;
            }
        }
    }

    #[inline(always)]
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
                let cue = Cue::Event { other, magnitude: frame.magnitude };
                self.run_handler_script(*script, &Listener { ..*listener }, cue, &frame, None);
            }
            Handler::Reaction(..) => {}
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
    #[inline(always)]
    pub fn run_nested(&mut self, ops: &[OpId], frame: &mut Frame) {
        if let Some(&first) = ops.first() {
            self.nested(frame.actor, |exec| exec.place_of(first), |exec| exec.run(ops, frame));
            self.world.stage.end(frame.values);
        }
    }
}
