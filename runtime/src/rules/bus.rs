//! The event bus: who listens, in what order.

use fracas_ir::{AffectId, BusEvent, Handler, OpId, PoolId};

use super::{Exec, Frame, Marks, View};
use crate::{
    probe::Cause,
    program::{Linked, bus_bit, handler_bit},
    script::Cue,
    world::{Instance, Life, NOBODY, Slot},
};

/// Walks an entity's handlers: its creature's, its pools' by name, its affects' as applied.
///
/// It holds no borrow, and looks again before each one, since each may change what comes after.
pub(super) struct Listeners<'a> {
    owner: Slot,
    bit: u32,
    /// An affect that is applied after this does not hear, and an owner who dies after it hears no more.
    began: u64,
    handlers: std::slice::Iter<'a, Handler>,
    pools: std::slice::Iter<'a, (PoolId, u32)>,
    /// The serial of the affect that `handlers` is from, or 0.
    instance: u64,
}

pub(super) struct Listener<'a> {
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
                    instance.serial > self.instance
                        && program.affects[instance.affect.index()].listens & bit != 0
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
    /// Makes a handler's frame its own: in an affect's, `$source` is the applier.
    pub fn claim(&self, frame: &mut Frame) {
        if let Some((affect, source, memory)) = self.affect {
            (frame.cause, frame.source, frame.memory) = (Cause::Affect(affect), source, memory);
        }
    }

    pub fn affect_source(&self) -> Slot {
        self.affect.map_or(NOBODY, |(_, source, _)| source)
    }
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn listens(&self, owner: Slot, bit: u32) -> bool {
        self.world[owner].listens & bit != 0
    }
}

impl<'a> Exec<'a> {
    /// Runs the owner's handlers for an event. `facts` sets what they may read of it.
    #[inline(always)]
    pub(super) fn fire(
        &mut self,
        event: BusEvent,
        owner: Slot,
        other: Slot,
        facts: impl FnOnce(&mut Frame),
    ) {
        if self.view().listens(owner, bus_bit(event)) {
            self.fire_now(event, owner, other, facts);
        }
    }

    #[inline(never)]
    fn fire_now(
        &mut self,
        event: BusEvent,
        owner: Slot,
        other: Slot,
        facts: impl FnOnce(&mut Frame),
    ) {
        let mut frame = self.handler_frame(owner, other);
        facts(&mut frame);
        self.dispatch(event, &mut frame);
    }

    pub(super) fn handler_frame(&mut self, owner: Slot, other: Slot) -> Frame {
        Frame { other, marks: Marks::PROC, ..Frame::new(self.world, owner, owner) }
    }

    fn dispatch(&mut self, event: BusEvent, frame: &mut Frame) {
        let able = if event == BusEvent::OnDeath { Life::Dead } else { Life::Alive };
        if self.world[frame.actor].life != able {
            return;
        }
        let mut listeners = Listeners::new(self, frame.actor, bus_bit(event));
        let check = frame.check;
        while let Some(listener) = listeners.next(self) {
            // A run leaves its frame as it found it, but for `$check`.
            (frame.began, frame.check) = (self.world.next_serial(), check);
            listener.claim(frame);
            match listener.handler {
                Handler::Ops(_, ops) => self.run_nested(ops, frame),
                Handler::Script(_, script) => {
                    let cue = Cue::Event { other: frame.other, magnitude: frame.magnitude };
                    self.run_handler_script(*script, &listener, cue, frame, None);
                }
                Handler::Reaction(..) => {}
            }
        }
    }

    /// Runs a handler's or a hook's ops, as a run of their own.
    #[inline]
    pub(super) fn run_nested(&mut self, ops: &[OpId], frame: &mut Frame) {
        if let Some(&first) = ops.first() {
            self.nested(|exec| exec.place_of(first), |exec| exec.run(ops, frame));
            self.world.stage.end(frame);
        }
    }
}
