//! Affects while they last and as they end: ticks, turns, expiry, removal and dispel.

use fracas_ir::{AffectId, BusEvent, OpId, Word};
use smallvec::SmallVec;

use crate::{
    EventKind, EventMask,
    eval::{Frame, View},
    link::Marks,
    rules::Exec,
    world::{Instance, Origin, Slot},
};

/// Instances by serial, which stays good while hooks add and remove others.
type Serials = SmallVec<[u64; 8]>;

impl View<'_> {
    /// Where the hooks of an instance that has been on run. Its stacks are part of `$magnitude`.
    #[inline(always)]
    fn instance_frame(&self, bearer: Slot, instance: &Instance) -> Frame {
        let Instance { affect, source, memory, stacks, .. } = *instance;
        let mut frame =
            Frame::of_a_hook(self.world, bearer, affect, [source, memory], instance.scale());
        frame.stacks = stacks;
        frame
    }
}

impl Exec<'_> {
    /// Of the instance at `index`, whose timer is the first.
    pub fn tick(&mut self, bearer: Slot, index: usize) {
        let next_tick = self.world.after(self.world[bearer].affects()[index].tick_every);
        self.world.timers.put_off_first(next_tick);
        self.world[bearer].set_next_tick(index, next_tick);
        self.world.next_serial();
        let instance = &self.world[bearer].affects()[index];
        let on_tick = &self.program.pack[instance.affect].on_tick;
        let mut hook = self.view().instance_frame(bearer, instance);
        hook.marks = Marks::TICK;
        self.run_hook(on_tick, &mut hook);
    }

    /// The dead run no hooks.
    #[inline(always)]
    pub fn run_hook(&mut self, ops: &[OpId], hook: &mut Frame) {
        if !ops.is_empty() && self.world[hook.actor].is_alive() {
            self.run_hooks_ops(ops, hook);
        }
    }

    #[inline(never)]
    fn run_hooks_ops(&mut self, ops: &[OpId], hook: &mut Frame) {
        self.run_nested(ops, hook);
    }

    /// Ends an instance, if it is still on, with its event, its `on_expire` and `OnAffectExpire`.
    pub fn expire(&mut self, bearer: Slot, serial: u64) {
        let Some(instance) = self.detach(bearer, serial, true) else { return };
        let Instance { affect, source, .. } = instance;
        self.world.next_serial();
        // It is off, so a query would not find its stacks.
        let mut hook =
            self.view().instance_frame(bearer, &instance).with_own_stacks(instance.stacks);
        self.run_hook(&self.program.pack[affect].on_expire, &mut hook);
        if !self.world[bearer].died_since(hook.began) {
            self.fire(BusEvent::OnAffectExpire, bearer, source, |_| {});
        }
    }

    /// Takes an instance off with no hook or handler.
    pub fn detach(&mut self, bearer: Slot, serial: u64, told: bool) -> Option<Instance> {
        let entity = &mut self.world[bearer];
        let index = entity.find_instance(serial).filter(|_| entity.is_present())?;
        let instance = entity.affects_mut().remove(index);
        let affect = instance.affect;
        self.release_source(affect, serial, [instance.source, instance.memory]);
        self.score_affect(bearer, affect, false);
        if told {
            let is_empty = instance.ward == 0 && instance.origin == Origin::Applied;
            self.tell(EventMask::AFFECT_EXPIRED, instance.source, bearer, move |view| {
                EventKind::AffectExpired {
                    affect: view.program.names.affects[affect.index()].clone(),
                    used_up: is_empty && view.program.pack[affect].absorbs.is_some(),
                }
            });
        }
        self.affects_changed(bearer, affect);
        Some(instance)
    }

    #[inline]
    pub fn release_source(&mut self, affect: AffectId, serial: u64, [source, memory]: [Slot; 2]) {
        if self.program.pack[affect].concentration {
            self.let_drop(source, serial);
        }
        self.world.unpin(source);
        self.world.unpin(memory);
    }

    #[inline(always)]
    pub fn serials(&self, bearer: Slot, wanted: impl Fn(&Instance) -> bool) -> Serials {
        let mut serials = Serials::new();
        for instance in self.world[bearer].affects().iter().filter(|instance| wanted(instance)) {
            serials.push(instance.serial);
        }
        serials
    }

    /// At the end of a turn, counts it against the affects that were on when it began.
    #[inline(never)]
    pub fn count_turn(&mut self, bearer: Slot, began: u64) {
        for &serial in &self.serials(bearer, |instance| instance.turns.is_some()) {
            let entity = &mut self.world[bearer];
            let turns = entity.find_instance(serial).and_then(|index| entity.turns_mut(index));
            if let Some(turns) = turns.filter(|turns| turns.from < began) {
                turns.left = turns.left.saturating_sub(1);
                if turns.left == 0 {
                    self.with_own_handlers(|exec| exec.expire(bearer, serial));
                }
            }
        }
    }

    /// When a fighter stops, by dying too.
    pub fn end_turn_counted_affects(&mut self, bearer: Slot) {
        if self.world[bearer].counts_turns {
            for &serial in &self.serials(bearer, |instance| instance.turns.is_some()) {
                self.expire(bearer, serial);
            }
        }
    }

    /// Whether the run may take this instance off its target: removing help is harm.
    fn may_remove(&mut self, frame: &Frame, serial: u64) -> Option<usize> {
        let entity = &self.world[frame.target];
        let index = entity.find_instance(serial).filter(|_| !entity.died_since(frame.began))?;
        let Instance { affect, magnitude, .. } = entity.affects()[index];
        self.gate_if(!self.view().is_harmful(affect, magnitude), frame).then_some(index)
    }

    /// Takes stacks off every source's instance of an affect, or with `own` off that of whoever is credited.
    #[inline(never)]
    pub fn remove_affect(
        &mut self,
        frame: &Frame,
        affect: AffectId,
        stacks: u64,
        own: bool,
    ) -> bool {
        let (bearer, mut removed) = (frame.target, false);
        let owner = if bearer == frame.actor { frame.agent_at_actor } else { frame.agent };
        let wanted = |instance: &Instance| {
            instance.affect == affect
                && instance.origin == Origin::Applied
                && (!own || instance.source == owner)
        };
        for &serial in &self.serials(bearer, wanted) {
            let Some(index) = self.may_remove(frame, serial) else { continue };
            removed = true;
            let instance = &mut self.world[bearer].affects_mut()[index];
            if stacks < instance.stacks.into() {
                instance.stacks -= stacks as u32;
                self.follow_stacks(bearer, index);
                self.affects_changed(bearer, affect);
            } else {
                self.expire(bearer, serial);
            }
        }
        removed
    }

    /// Removes dispellable affects, the newest first unless told otherwise.
    #[inline(never)]
    pub fn dispel(
        &mut self,
        frame: &Frame,
        category: Option<Word>,
        count: u64,
        oldest_first: bool,
    ) -> bool {
        let (pack, mut removed) = (&self.program.pack, 0);
        let mut candidates = self.serials(frame.target, |instance| {
            let def = &pack[instance.affect];
            instance.origin == Origin::Applied
                && def.dispellable
                && (category.is_none() || def.category == category)
        });
        if !oldest_first {
            candidates.reverse();
        }
        for serial in candidates {
            if removed < count && self.may_remove(frame, serial).is_some() {
                removed += 1;
                self.expire(frame.target, serial);
            }
        }
        removed > 0
    }
}
