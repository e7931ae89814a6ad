//! What is left of the work that one turn, tick, expiry, commit or command may do.

use std::cell::Cell;

use fracas_ir::{
    cold_path,
    limits::{ALLOWANCE, ALLOWANCE_FOR_AN_ENTITY, HANDLER_RUNS, OVERDRAFT},
};

use super::Slot;

/// Work is counted in a script's steps; [`crate::link::price`] says what the rest costs.
#[derive(Default)]
pub(crate) struct Allowance {
    /// Rules that only read do work too.
    left: Cell<i64>,
    /// All that has been given and not taken back, so that less `left` it is all that was spent.
    granted: Cell<i64>,
    /// Numbers each count of handlers. One allowance has several if a commit falls within it.
    count: u64,
    first_count: u64,
    /// By slot.
    reached: Vec<Reached>,
    /// The `first_count` of the last allowance in which a script ran past the default steps.
    excused: u64,
    pub depth: u32,
    pub told_of_work: bool,
    pub told_of_handlers: bool,
}

#[derive(Clone, Copy, Default)]
struct Reached {
    count: u64,
    handler_runs: u32,
}

impl Allowance {
    #[inline(always)]
    pub fn renew(&mut self) {
        self.refill();
        self.count_handlers_afresh();
        self.first_count = self.count;
        self.told_of_work = false;
    }

    #[inline(always)]
    pub fn refill(&self) {
        self.grant(ALLOWANCE - self.left.get());
    }

    #[inline(always)]
    fn grant(&self, work: i64) {
        self.left.set(self.left.get() + work);
        self.granted.set(self.granted.get().wrapping_add(work));
    }

    #[inline(always)]
    pub fn count_handlers_afresh(&mut self) {
        self.count += 1;
        self.told_of_handlers = false;
    }

    /// No price comes near overflowing: each is bounded by the size of a pack, or held to a `u32`.
    #[inline(always)]
    pub fn spend(&self, work: u32) {
        self.left.set(self.left.get() - i64::from(work));
    }

    /// Spends, unless it is spent already. Says whether there was enough.
    #[inline(always)]
    pub fn afford(&self, work: u32) -> bool {
        let left = self.left.get() - i64::from(work);
        if left < 0 {
            cold_path();
            self.spend(if self.is_spent() { 0 } else { work });
            return false;
        }
        self.left.set(left);
        true
    }

    /// Gives a function that takes back all that is spent from now on, for work that has to begin again,
    /// or that only fills a cache.
    #[inline]
    pub fn refund(&self) -> impl Fn() {
        let left = self.left.get();
        move || self.left.set(left)
    }

    /// No more ops or handlers may run.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.left.get() < 0
    }

    /// Not even a swing or a formula may go on.
    #[inline(always)]
    pub fn is_overdrawn(&self) -> bool {
        self.left.get() < -OVERDRAFT
    }

    /// Whether these steps of a script, past the default limit, are the first such.
    pub fn excuse_long_script(&mut self, steps: u64) -> bool {
        steps > 0 && std::mem::replace(&mut self.excused, self.first_count) != self.first_count
    }

    /// In the zone's whole life.
    pub fn spent_in_all(&self) -> u64 {
        self.granted.get().wrapping_sub(self.left.get()) as u64
    }

    /// Notes that an op or a handler has come to an entity. The first time, the allowance grows.
    #[inline(always)]
    pub fn reach(&mut self, slot: Slot) -> &mut u32 {
        self.come_to(slot, true)
    }

    /// The same, with no growth.
    pub fn note(&mut self, slot: Slot) {
        self.come_to(slot, false);
    }

    /// Gives how many of its handlers have run in this count.
    #[inline(always)]
    fn come_to(&mut self, slot: Slot, grows: bool) -> &mut u32 {
        let index = slot.0 as usize;
        let reached = if index < self.reached.len() {
            &mut self.reached[index]
        } else {
            make_room(&mut self.reached, index)
        };
        if reached.count != self.count {
            if grows && reached.count < self.first_count && self.left.get() >= 0 {
                *self.left.get_mut() += ALLOWANCE_FOR_AN_ENTITY;
                self.granted.set(self.granted.get().wrapping_add(ALLOWANCE_FOR_AN_ENTITY));
            }
            *reached = Reached { count: self.count, handler_runs: 0 };
        }
        &mut reached.handler_runs
    }

    /// Says whether the entity may run one more handler, and counts it if so.
    #[inline(always)]
    pub fn take_handler_run(&mut self, owner: Slot) -> bool {
        let runs = self.reach(owner);
        *runs < HANDLER_RUNS && {
            *runs += 1;
            true
        }
    }
}

#[cold]
#[inline(never)]
fn make_room(reached: &mut Vec<Reached>, index: usize) -> &mut Reached {
    reached.resize(index + 1, Reached::default());
    &mut reached[index]
}
