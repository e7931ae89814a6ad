//! The clock. It skips the pulses in which nothing can happen.

use fracas_ir::{Turns, limits::WHOLE_NUMBER};

use crate::{
    Refusal, Time,
    eval::View,
    rules::Exec,
    time::pulse_nanos,
    world::{Errand, Juncture, NEVER, Phase},
};

/// Keeps one command from running for hours.
const LONGEST_ADVANCE: u64 = 100_000_000;

impl View<'_> {
    pub fn has_time_for(&self, pulses: u64) -> Result<(), Refusal> {
        if pulses > LONGEST_ADVANCE {
            Err(Refusal::Invalid {
                why: "the clock advances by at most 100,000,000 pulses at once",
            })
        } else if self.world.now + pulses > WHOLE_NUMBER {
            Err(Refusal::Invalid { why: "the zone's clock has run out" })
        } else {
            Ok(())
        }
    }

    pub fn nanos(&self, time: Time) -> Result<u128, Refusal> {
        let nanos = time.nanos(&self.program.pack.rules);
        nanos.ok_or(Refusal::Invalid { why: "a time must be finite and not negative" })
    }
}

impl Exec<'_> {
    /// The `advance` command.
    pub fn advance_by(&mut self, time: Time) -> Result<(), Refusal> {
        self.wind_clock(time).map(|pulses| self.advance(pulses, false))
    }

    /// Gives the whole pulses that are to pass, and carries the rest over.
    #[inline(always)]
    pub fn wind_clock(&mut self, time: Time) -> Result<u64, Refusal> {
        let nanos = self.view().nanos(time)?.saturating_add(self.world.carry);
        let pulse = pulse_nanos(&self.program.pack.rules);
        let pulses = u64::try_from(nanos / pulse).unwrap_or(u64::MAX);
        self.view().has_time_for(pulses)?;
        self.world.carry = nanos % pulse;
        Ok(pulses)
    }

    pub fn advance(&mut self, pulses: u64, stop_at_a_death: bool) {
        let (end, began) = (self.world.after(pulses), self.world.serial);
        while self.world.now < end {
            self.leap(end);
            if stop_at_a_death
                && (self.world.last_death > began || self.stops_at(|| Juncture::Pulse))
            {
                break;
            }
        }
    }

    /// Runs the next pulse in which anything can happen, or else the one at `end`.
    #[inline(always)]
    pub fn leap(&mut self, end: u64) {
        let soon = self.world.now + 1;
        let mut next = end;
        if !self.world.rounds.timed.is_empty() {
            next = next.min(self.begin_timed_actions());
        }
        next = next.min(self.world.timers.next_pulse()).min(self.world.rounds.next);
        self.world.now = next.min(self.view().next_regeneration()).max(soon);
        self.pulse();
    }

    /// Idle timed fighters begin their next action. Gives the pulse until which those who are still idle
    /// will stay so, unless something happens.
    #[inline(never)]
    fn begin_timed_actions(&mut self) -> u64 {
        if self.program.pack.rules.turns == Turns::Manual {
            return NEVER;
        }
        let world = &mut self.world;
        world.rounds.timed.refresh(&world.entities, self.program.known.combat_order);
        let (mut cursor, mut retry, mut someone_watches) = (0, NEVER, false);
        while let Some(&fighter) = self.world.rounds.timed.order.get(cursor) {
            cursor += 1;
            if fighter.holds(&self.world.entities) && !self.world[fighter.slot].is_busy() {
                self.renew_allowance();
                let follows_tactics = !self.world[fighter.slot].player;
                retry = retry.min(self.act_when_idle(fighter.slot, follows_tactics));
                let entity = &self.world[fighter.slot];
                if !entity.is_busy() {
                    someone_watches |= follows_tactics && entity.has_tactics;
                } else if someone_watches {
                    // One whose place has gone by may have a tactic for a foe who is busy.
                    retry = self.world.now;
                }
            }
        }
        retry
    }

    /// All that follows the clock's going up.
    #[inline(always)]
    fn pulse(&mut self) {
        if self.world.timers.next_pulse() <= self.world.now || !self.world.regenerating.is_empty() {
            self.run_what_is_due();
        }
        if self.world.rounds.next <= self.world.now {
            self.round();
        }
        self.world.sweep();
    }

    #[inline(never)]
    fn run_what_is_due(&mut self) {
        self.run_timers(Phase::Vanish);
        if !self.world.regenerating.is_empty() {
            self.regenerate();
        }
        if self.world.timers.next_pulse() <= self.world.now {
            self.run_timers(Phase::Commit);
        }
    }

    #[inline(never)]
    fn run_timers(&mut self, last: Phase) {
        while let Some((slot, errand)) =
            self.world.timers.next_due(self.world.now, last, &self.world.entities)
        {
            self.renew_allowance();
            match errand {
                Errand::Tick { index } => self.tick(slot, index),
                Errand::Expiry { serial } => self.time_out(slot, serial),
                Errand::Vanish => self.vanish(slot),
                Errand::Commit => self.commit(slot),
                Errand::BackgroundSwing => self.land_background_swing(slot),
            }
        }
    }
}
