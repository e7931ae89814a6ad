//! What falls due when.
//!
//! A timer is never taken back. It is checked against its entity when it falls due, and the heap is
//! weeded whenever it has doubled.

use std::{
    cmp::{Ordering, Reverse},
    collections::BinaryHeap,
};

use super::{Entity, NEVER, Slot, reusable};

/// In the order that a pulse runs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Tick,
    Expiry,
    Vanish,
    Commit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Timer {
    /// The pulse and the phase, in one number.
    moment: u64,
    /// Of the affect, the field, the entity, the action or the background swing.
    pub serial: u64,
    pub slot: Slot,
}

impl Ord for Timer {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        // One wide comparison, where field by field would be three hard branches.
        let key = |timer: &Self| u128::from(timer.moment) << 64 | u128::from(timer.serial);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Timer {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Phase {
    /// No pulse that is not `NEVER` comes near 2^62.
    #[inline(always)]
    fn of(self, pulse: u64) -> u64 {
        pulse << 2 | self as u64
    }
}

impl Timer {
    #[inline(always)]
    fn pulse(&self) -> u64 {
        self.moment >> 2
    }

    #[inline(always)]
    pub fn phase(&self) -> Phase {
        match self.moment % 4 {
            0 => Phase::Tick,
            1 => Phase::Expiry,
            2 => Phase::Vanish,
            _ => Phase::Commit,
        }
    }

    fn stands(&self, entities: &[Entity]) -> bool {
        let entity = &entities[self.slot.0 as usize];
        let instance = || entity.find_instance(self.serial).map(|index| &entity.affects()[index]);
        let is_a_fields = || entity.rare().fields.iter().any(|laid| laid.serial == self.serial);
        entity.is_present()
            && match self.phase() {
                Phase::Tick => {
                    instance().is_some_and(|instance| instance.next_tick == self.pulse())
                }
                Phase::Expiry => {
                    instance().is_some_and(|instance| instance.expires == self.pulse())
                }
                Phase::Vanish => {
                    entity.serial == self.serial && entity.rare().vanishes == self.pulse()
                }
                Phase::Commit => {
                    entity.rare().pending.is_some_and(|action| action.serial == self.serial)
                        || entity.background_swing().is_some_and(|next| next.serial == self.serial)
                }
            }
            || self.phase() == Phase::Expiry && is_a_fields()
    }
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Timers {
        heap: BinaryHeap<Reverse<Timer>>,
        /// How many were left by the last weeding.
        weeded: usize,
    }
}

impl Timers {
    pub fn set(&mut self, pulse: u64, phase: Phase, serial: u64, slot: Slot) {
        if pulse != NEVER {
            self.heap.push(Reverse(Timer { moment: phase.of(pulse), serial, slot }));
        }
    }

    #[inline]
    pub fn next_pulse(&self) -> u64 {
        self.heap.peek().map_or(NEVER, |timer| timer.0.pulse())
    }

    /// The next timer that is due, of a phase up to `last`.
    pub fn pop_due(&mut self, now: u64, last: Phase, entities: &[Entity]) -> Option<Timer> {
        loop {
            self.heap.peek().filter(|timer| timer.0.moment <= last.of(now))?;
            let Reverse(timer) = self.heap.pop()?;
            if timer.stands(entities) {
                return Some(timer);
            }
        }
    }

    #[inline(always)]
    pub fn weed(&mut self, entities: &[Entity]) {
        if self.heap.len() > 2 * self.weeded + 64 {
            self.weed_now(entities);
        }
    }

    #[cold]
    fn weed_now(&mut self, entities: &[Entity]) {
        let mut timers = std::mem::take(&mut self.heap).into_vec();
        timers.retain(|timer| timer.0.stands(entities));
        timers.sort_unstable();
        timers.dedup();
        self.weeded = timers.len();
        self.heap = timers.into();
    }
}
