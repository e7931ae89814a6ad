//! Putting a save's times into a pulse of another length.

use super::{
    report::{Report, Subject},
    snapshot::{Resident, Snapshot},
};
use crate::world::Sheet;

/// Rounds up, as the compiler does, so that no time comes to nothing.
pub(super) struct Retimer<'a> {
    /// The two pulses, in nanoseconds.
    old: u128,
    new: u128,
    /// How far each clock is into its present pulse.
    old_carry: u128,
    new_carry: u128,
    report: &'a mut Report,
}

impl<'a> Retimer<'a> {
    /// `None` if the pulse is the same, or the save does not say what it was.
    pub fn between(saved_micros: u64, pack_micros: u64, report: &'a mut Report) -> Option<Self> {
        let [old, new] = [saved_micros, pack_micros].map(|micros| u128::from(micros) * 1000);
        (old != 0 && old != new).then_some(Self { old, new, old_carry: 0, new_carry: 0, report })
    }

    /// The clock keeps the time that has passed, so regeneration keeps its beat.
    pub fn snapshot(mut self, snapshot: &mut Snapshot) {
        self.old_carry = snapshot.carry_nanos.min(self.old - 1);
        let passed = self.nanos(snapshot.now).saturating_add(self.old_carry);
        self.new_carry = passed % self.new;
        (snapshot.now, snapshot.carry_nanos) = (saturate(passed / self.new), self.new_carry);
        self.wait_if_any(&None, "round", &mut snapshot.rounds.next);
        snapshot.entities.iter_mut().for_each(|resident| self.resident(resident));
    }

    fn resident(&mut self, resident: &mut Resident) {
        let sheet = &mut resident.sheet;
        self.sheet(sheet, !resident.gone);
        let itself = Some(Subject::new(&sheet.name, "creature_defs", &sheet.creature));
        self.wait(&itself, "idle", &mut resident.idle);
        self.wait(&itself, "corpse_ownership", &mut resident.owned);
        self.wait_if_any(&itself, "vanishes", &mut resident.vanishes);
        for field in &mut resident.fields {
            let subject = Some(Subject::new(&sheet.name, "affect_defs", &field.affect));
            self.wait_if_any(&subject, "field_remaining", &mut field.remaining);
            field.memory.iter_mut().for_each(|memory| self.sheet(&mut memory.sheet, false));
        }
        if let Some(action) = &mut resident.action {
            self.wait(&itself, "wind_up", &mut action.remaining);
            self.length(&None, "wind_up", &mut action.duration);
            action.duration = action.duration.max(action.remaining);
            if let Some(channel) = &mut action.channel {
                self.wait_if_any(&itself, "channel_tick", &mut channel.next_tick);
                self.length_if_any(&itself, "channel_every", &mut channel.every);
            }
        }
        if let Some(swing) = resident.fight.as_mut().and_then(|it| it.background_swing.as_mut()) {
            self.wait(&itself, "background_swing", &mut swing.remaining);
        }
    }

    pub fn sheet(&mut self, sheet: &mut Sheet, is_present: bool) {
        let entity = &sheet.name;
        let of = |section, name: &_| is_present.then(|| Subject::new(entity, section, name));
        let itself = of("creature_defs", &sheet.creature);
        self.wait(&itself, "protection", &mut sheet.protection);
        self.wait(&itself, "invulnerability", &mut sheet.invulnerability);
        self.wait(&itself, "lag", &mut sheet.lag);
        for (ability, remaining) in &mut sheet.entries.cooldowns {
            self.wait(&of("ability_defs", ability), "cooldown", remaining);
        }
        for (ability, uses) in &mut sheet.entries.uses {
            self.wait_if_any(&of("ability_defs", ability), "cooldown", &mut uses.next);
            self.length_if_any(&of("ability_defs", ability), "recharge", &mut uses.every);
        }
        for (group, remaining) in &mut sheet.entries.shared_cooldowns {
            self.wait(&of("shared_cooldowns", group), "cooldown", remaining);
        }
        for saved in &mut sheet.entries.affects {
            let affect = of("affect_defs", &saved.affect);
            self.wait_if_any(&affect, "remaining", &mut saved.remaining);
            self.wait_if_any(&affect, "next_tick", &mut saved.next_tick);
            self.length(&affect, "tick_every", &mut saved.tick_every);
            if let Some(memory) = &mut saved.memory {
                self.sheet(&mut memory.sheet, false);
            }
        }
    }

    /// Pulses to a deadline, which stays at the same moment.
    fn wait(&mut self, subject: &Option<Subject>, what: &str, pulses: &mut u64) {
        if *pulses > 0 {
            let nanos = (self.nanos(*pulses) - self.old_carry).saturating_add(self.new_carry);
            *pulses = self.pulses(subject, what, nanos);
        }
    }

    fn wait_if_any(&mut self, subject: &Option<Subject>, what: &str, pulses: &mut Option<u64>) {
        pulses.iter_mut().for_each(|pulses| self.wait(subject, what, pulses));
    }

    fn length(&mut self, subject: &Option<Subject>, what: &str, pulses: &mut u64) {
        *pulses = self.pulses(subject, what, self.nanos(*pulses));
    }

    fn length_if_any(&mut self, subject: &Option<Subject>, what: &str, pulses: &mut Option<u64>) {
        pulses.iter_mut().for_each(|pulses| self.length(subject, what, pulses));
    }

    fn nanos(&self, pulses: u64) -> u128 {
        self.old.saturating_mul(pulses.into())
    }

    fn pulses(&mut self, subject: &Option<Subject>, what: &str, nanos: u128) -> u64 {
        let pulses = saturate(nanos.div_ceil(self.new));
        if !nanos.is_multiple_of(self.new) {
            let exact = nanos as f64 / self.new as f64;
            self.report.compare(subject, what, [Some(exact), Some(pulses as f64)]);
        }
        pulses
    }
}

fn saturate(pulses: u128) -> u64 {
    pulses.min(fracas_ir::limits::WHOLE_NUMBER.into()) as u64
}
