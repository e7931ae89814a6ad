//! Regeneration. Only those whom it may change are visited.

use std::ops::Bound;

use super::{Exec, Frame, View, pools::points};
use crate::{
    program::RegenLink,
    world::{Member, NEVER, NOBODY, Slot},
};

impl View<'_> {
    /// Whether regeneration would change this pool now, or might with nothing to wake it.
    fn is_restless(&self, slot: Slot, link: &RegenLink) -> bool {
        (link.regen.in_combat || !self.world[slot].is_fighting())
            && (!link.steady
                || self.would_change(slot, link, self.read_raw(link.regen.amount, slot, slot)))
    }

    fn would_change(&self, slot: Slot, link: &RegenLink, amount: f64) -> bool {
        let pool = self.world[slot].pool(link.pool);
        let has_room = pool.value < pool.max || self.program.pack[link.pool].max_attr.is_none();
        match points(amount) {
            1.. => has_room,
            0 => amount.is_nan() && has_room,
            _ => pool.value > 0,
        }
    }

    fn may_regenerate(&self, slot: Slot) -> bool {
        self.world[slot].is_alive()
            && self.program.regenerating_pools.iter().any(|link| self.is_restless(slot, link))
    }

    /// The next pulse at which anyone may regenerate.
    #[inline(always)]
    pub(super) fn next_regeneration(&self) -> u64 {
        if self.world.regenerating.is_empty() { NEVER } else { self.next_period() }
    }

    #[inline(never)]
    fn next_period(&self) -> u64 {
        let periods = self.program.regenerating_pools.iter().map(|link| link.regen.every);
        periods
            .map(|every| (self.world.now / every + 1).saturating_mul(every))
            .min()
            .unwrap_or(NEVER)
    }
}

impl Exec<'_> {
    /// Called when an entity's pools, attributes or fighting change.
    #[inline(always)]
    pub(crate) fn wake_regeneration(&mut self, slot: Slot) {
        if self.program.regenerating_pools.is_empty() {
            return;
        }
        let entity = &self.world[slot];
        if self.program.regenerates[usize::from(entity.is_fighting())] && !entity.regenerating {
            self.list_for_regeneration(slot);
        }
    }

    #[inline(never)]
    fn list_for_regeneration(&mut self, slot: Slot) {
        if self.view().may_regenerate(slot) {
            self.world[slot].regenerating = true;
            let member = self.world.member(slot);
            self.world.regenerating.insert(member);
        }
    }

    pub(super) fn stop_regeneration(&mut self, slot: Slot) {
        if std::mem::take(&mut self.world[slot].regenerating) {
            let member = self.world.member(slot);
            self.world.regenerating.remove(&member);
        }
    }

    #[inline(never)]
    pub(super) fn regenerate(&mut self) {
        let now = self.world.now;
        let due = self
            .program
            .regenerating_pools
            .iter()
            .filter(|link| now.is_multiple_of(link.regen.every));
        if due.clone().next().is_none() {
            return;
        }
        // Hooks may summon without end, so those who come in this pulse wait for the next.
        let last = Bound::Included(Member { serial: self.world.serial, slot: Slot(u32::MAX) });
        let mut done = Bound::Unbounded;
        while let Some(&member) = self.world.regenerating.range((done, last)).next() {
            done = Bound::Excluded(member);
            self.renew_budget();
            let frame = Frame { agent: NOBODY, ..self.frame(member.slot, member.slot) };
            for link in due.clone() {
                self.regenerate_pool(&frame, link);
            }
            if !self.view().may_regenerate(member.slot) {
                self.stop_regeneration(member.slot);
            }
        }
    }

    fn regenerate_pool(&mut self, frame: &Frame, link: &RegenLink) {
        let entity = &self.world[frame.actor];
        if entity.died_since(frame.began)
            || entity.held
            || entity.is_fighting() && !link.regen.in_combat
        {
            return;
        }
        let amount = self.view().read_raw(link.regen.amount, frame.actor, frame.actor);
        if self.view().would_change(frame.actor, link, amount) {
            let amount =
                if amount.is_nan() { self.not_a_number(link.regen.amount, 0.0) } else { amount };
            self.write_pool(
                frame,
                link.pool,
                self.world[frame.actor].pool(link.pool).value + points(amount),
            );
        }
    }
}
