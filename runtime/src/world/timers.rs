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

/// What has fallen due for an entity.
#[derive(Clone, Copy)]
pub(crate) enum Errand {
    /// Of the affect at this place among its own.
    Tick {
        index: usize,
    },
    /// Of an affect or a field.
    Expiry {
        serial: u64,
    },
    Vanish,
    Commit,
    BackgroundSwing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Timer {
    /// The pulse and the phase, in one number.
    moment: u64,
    /// Of the affect, the field, the entity, the action or the background swing.
    serial: u64,
    slot: Slot,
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
    fn phase(&self) -> Phase {
        match self.moment % 4 {
            0 => Phase::Tick,
            1 => Phase::Expiry,
            2 => Phase::Vanish,
            _ => Phase::Commit,
        }
    }

    /// What it is for, unless that is over or has been put off.
    #[inline(always)]
    fn errand(&self, entities: &[Entity]) -> Option<Errand> {
        let (entity, serial, pulse) = (&entities[self.slot.0 as usize], self.serial, self.pulse());
        let instance =
            || entity.find_instance(serial).map(|index| (index, &entity.affects()[index]));
        let is_a_fields = || entity.rare().fields.iter().any(|laid| laid.serial == serial);
        match self.phase() {
            Phase::Expiry if is_a_fields() => Some(Errand::Expiry { serial }),
            _ if !entity.is_present() => None,
            Phase::Tick => instance()
                .and_then(|(index, on)| (on.next_tick == pulse).then_some(Errand::Tick { index })),
            Phase::Expiry => instance()
                .and_then(|(_, on)| (on.expires == pulse).then_some(Errand::Expiry { serial })),
            Phase::Vanish => (entity.serial == serial && entity.rare().vanishes == pulse)
                .then_some(Errand::Vanish),
            Phase::Commit if entity.rare().pending.is_some_and(|it| it.serial == serial) => {
                Some(Errand::Commit)
            }
            Phase::Commit => {
                (entity.background_swing()?.serial == serial).then_some(Errand::BackgroundSwing)
            }
        }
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

    /// The next that is due, of a phase up to `last`. A tick's timer stays first, to be [put off](Self::put_off_first).
    #[inline(always)]
    pub fn next_due(
        &mut self,
        now: u64,
        last: Phase,
        entities: &[Entity],
    ) -> Option<(Slot, Errand)> {
        loop {
            let &Reverse(timer) =
                self.heap.peek().filter(|timer| timer.0.moment <= last.of(now))?;
            let errand = timer.errand(entities);
            if !matches!(errand, Some(Errand::Tick { .. })) {
                self.heap.pop();
            }
            if let Some(errand) = errand {
                return Some((timer.slot, errand));
            }
        }
    }

    /// It takes half the work of setting a new one in its place.
    #[inline]
    pub fn put_off_first(&mut self, pulse: u64) {
        if let Some(mut first) = self.heap.peek_mut() {
            first.0.moment = first.0.phase().of(pulse);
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
        timers.retain(|timer| timer.0.errand(entities).is_some());
        timers.sort_unstable();
        timers.dedup();
        self.weeded = timers.len();
        self.heap = timers.into();
    }
}
