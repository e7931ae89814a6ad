//! Regeneration. Only those whom it may change are visited.

use std::ops::Bound;

use fracas_ir::{PoolId, math::TOLERANCE};

use crate::{
    eval::{Frame, View},
    link::RegenLink,
    rules::Exec,
    world::{Member, NEVER, NOBODY, Notices, Slot, points},
};

impl View<'_> {
    /// Whether regeneration would change this pool now, or might with nothing to wake it.
    fn is_restless(&self, slot: Slot, link: &RegenLink) -> bool {
        (link.regen.in_combat || !self.world[slot].is_fighting())
            && (!link.is_steady
                || self.would_change(slot, link, self.read_raw(link.regen.amount, slot, slot)))
    }

    fn would_change(&self, slot: Slot, link: &RegenLink, amount: f64) -> bool {
        let pool = self.world[slot].pool(link.pool);
        let has_room = pool.value < pool.max || self.program.pack[link.pool].max_attr.is_none();
        let has_a_fraction = || self.fraction(slot, link.pool) != 0.0;
        match amount {
            0.0 => false,
            ..0.0 => pool.value > 0 || has_a_fraction(),
            _ => has_room || has_a_fraction(),
        }
    }

    pub fn fraction(&self, slot: Slot, pool: PoolId) -> f64 {
        let fractions = &self.world[slot].rare().fractions;
        fractions.iter().find(|entry| entry.0 == pool).map_or(0.0, |entry| entry.1)
    }

    fn may_regenerate(&self, slot: Slot) -> bool {
        self.world[slot].is_alive()
            && self.program.regenerating_pools.iter().any(|link| self.is_restless(slot, link))
    }

    /// The next pulse at which anyone may regenerate.
    #[inline(always)]
    pub fn next_regeneration(&self) -> u64 {
        if self.world.regenerating.is_empty() { NEVER } else { self.next_period() }
    }

    #[inline(never)]
    fn next_period(&self) -> u64 {
        self.world.stage.notice(Notices::REGENERATION);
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

    pub fn stop_regeneration(&mut self, slot: Slot) {
        if std::mem::take(&mut self.world[slot].regenerating) {
            let member = self.world.member(slot);
            self.world.regenerating.remove(&member);
        }
    }

    #[inline(never)]
    pub fn regenerate(&mut self) {
        self.world.stage.notice(Notices::REGENERATION);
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
            self.renew_allowance();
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
            || entity.downed
            || entity.is_fighting() && !link.regen.in_combat
        {
            return;
        }
        let amount = self.view().read_raw(link.regen.amount, frame.actor, frame.actor);
        if self.view().would_change(frame.actor, link, amount) {
            let amount =
                if amount.is_nan() { self.not_a_number(link.regen.amount, 0.0) } else { amount };
            let value = self.gather(frame.actor, link.pool, amount);
            self.write_pool(frame, link.pool, value);
        }
    }

    /// Adds an amount to the fraction that a pool has kept, and gives the value that the pool comes to.
    fn gather(&mut self, slot: Slot, pool: PoolId, amount: f64) -> i64 {
        let (before, kept) = (self.world[slot].pool(pool), self.view().fraction(slot, pool));
        let whole = points(kept + amount);
        let (value, rest) = (before.value + whole, kept + amount - whole as f64);
        let is_full = value >= before.max && self.program.pack[pool].max_attr.is_some();
        let is_at_its_end = amount > 0.0 && is_full || amount < 0.0 && value <= 0;
        let is_noise = whole != 0 && rest.abs() <= TOLERANCE || rest.abs() >= 1.0;
        let rest = if is_at_its_end || is_noise { 0.0 } else { rest };
        if rest != kept {
            let fractions = &mut self.world[slot].rare_mut().fractions;
            fractions.retain(|entry| entry.0 != pool);
            fractions.extend((rest != 0.0).then_some((pool, rest)));
        }
        value
    }

    pub fn drop_fractions(&mut self, slot: Slot) {
        if !self.world[slot].rare().fractions.is_empty() {
            self.world[slot].rare_mut().fractions.clear();
        }
    }
}
