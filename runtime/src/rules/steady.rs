//! Swinging by an [aim](super::aim).
//!
//! It must give what [`swing`](super::swing) would, and hands over to it for whatever more there is: a
//! critical, a listener, an emptied pool. A zone that is subscribed to `check` events never swings by an
//! aim, so the tests that compare subscriptions compare the two.

use super::{
    CheckFacts, Exec, Frame,
    aim::{Aim, Rung, Steady, SteadyBlow},
    mitigation::{after_soak, rounded},
};
use crate::{
    EventMask, Outcome,
    draws::Draws,
    probe::Impact,
    program::PlainBand,
    world::{NO_AIM, Slot},
};

/// What a steady swing has left to do once it has been rolled.
struct Rest {
    outcome: Outcome,
    face: u32,
    /// The raw damage, if that has been rolled too.
    amount: Option<f64>,
}

impl Rung {
    #[inline(always)]
    fn roll(&self, draws: &mut Draws) -> (u32, PlainBand) {
        let face = match self.sides {
            0 => draws.seeded_chance(self.probability).into(),
            sides => draws.seeded_die(sides),
        };
        let band = self.spans.iter().position(|&(first, count)| face.wrapping_sub(first) < count);
        (face, self.bands[band.unwrap_or(self.spans.len())])
    }
}

impl Steady {
    /// The outcome, the face of `to_hit`, and the rung that avoided it.
    #[inline(always)]
    fn roll(&self, draws: &mut Draws) -> (Outcome, u32, Option<(&Rung, PlainBand)>) {
        let (face, to_hit) = self.to_hit.roll(draws);
        if !to_hit.success {
            return (Outcome::Miss, face, None);
        }
        if !(to_hit.critical && self.crit_skips_avoidance) {
            for rung in self.ladder.iter().take(self.rungs) {
                let (_, band) = rung.roll(draws);
                if band.success {
                    return (Outcome::Avoided, face, Some((rung, band)));
                }
            }
        }
        (if to_hit.critical { Outcome::Crit } else { Outcome::Hit }, face, None)
    }
}

impl Exec<'_> {
    /// Where the attacker's aim at the defender is, if its swing is steady.
    #[inline(always)]
    pub(super) fn take_aim(&mut self, attacker: Slot, defender: Slot) -> Option<(usize, u32)> {
        if self.wants(EventMask::CHECK) || self.draws.oracle.is_some() {
            return None;
        }
        let (index, revisions) = (
            self.world[attacker].aim as usize,
            [attacker, defender].map(|slot| self.world[slot].revision),
        );
        match self.world.stage.aims.get(index) {
            Some(aim) if aim.revisions == revisions => {
                aim.steady.as_ref().map(|steady| (index, steady.swings))
            }
            _ => self.aim_anew(attacker, defender, revisions),
        }
    }

    #[inline(never)]
    fn aim_anew(
        &mut self,
        attacker: Slot,
        defender: Slot,
        revisions: [u64; 2],
    ) -> Option<(usize, u32)> {
        let aim = Aim { revisions, steady: self.view().steady(attacker, defender) };
        if self.world[attacker].aim == NO_AIM {
            self.world[attacker].aim = self.world.stage.aims.len() as u32;
        }
        let (index, aims) = (self.world[attacker].aim as usize, &mut self.world.stage.aims);
        // A copy of a world has the indices but none of the aims.
        aims.resize(aims.len().max(index + 1), Aim { revisions: [0; 2], steady: None });
        aims[index] = aim;
        aim.steady.map(|steady| (index, steady.swings))
    }

    /// One swing of a turn. Says whether that was all plain, so that the aim still holds.
    #[inline(always)]
    pub(super) fn steady_swing(
        &mut self,
        aim: usize,
        [attacker, defender]: [Slot; 2],
        index: u32,
    ) -> bool {
        self.world.next_serial();
        let Some(steady) = &self.world.stage.aims[aim].steady else { return false };
        let (outcome, face, avoided) = steady.roll(self.draws);
        if let Some(meter) = &mut self.outbox.meter {
            meter.swing(steady.seats[0] as usize, outcome);
        }
        let is_told = self.wants(
            EventMask::SWING | EventMask::DAMAGE | EventMask::POOL_CHANGED | EventMask::HURT,
        );
        let mut rest = Rest { outcome, face, amount: None };
        match (outcome, &steady.blow) {
            _ if is_told => {
                let defence = avoided.map(|(rung, band)| (rung.check, band.index.into()));
                self.tell_swing(attacker, defender, self.weapon(attacker), outcome, defence);
            }
            (Outcome::Miss | Outcome::Avoided, _) => return true,
            (Outcome::Hit, Some(blow)) => {
                let SteadyBlow { count, sides, plus, bonus, pool, damage_type, cause, .. } = *blow;
                let raw = (self.draws.seeded_dice(count, sides) + i64::from(plus)) as f64 + bonus;
                let rules = &self.program.pack.rules;
                let size = rounded(rules, after_soak(rules, raw, blow.resist, blow.soak).0);
                let [source, target] = steady.seats.map(|seat| seat as usize);
                let left = &mut self.world.entities[defender.0 as usize].pools[pool.index()].value;
                if size == 0 {
                    return true;
                } else if size < *left {
                    *left -= size;
                    if let Some(meter) = &mut self.outbox.meter {
                        let (pulse, source, lost) = (self.world.now, Some(source), size as u64);
                        meter.blow(&Impact { pulse, source, target, cause, damage_type, lost });
                    }
                    self.wake_regeneration(defender);
                    self.add_threat(defender, attacker, size as f64);
                    return true;
                }
                rest.amount = Some(raw);
            }
            _ => {}
        }
        self.finish_swing(aim, [attacker, defender], index, rest);
        false
    }

    /// Builds the frame that the swing would have had by now, and lands it the general way.
    #[inline(never)]
    fn finish_swing(
        &mut self,
        aim: usize,
        [attacker, defender]: [Slot; 2],
        index: u32,
        rest: Rest,
    ) {
        let steady = self.world.stage.aims[aim].steady.as_ref();
        let Some(steady) = steady.filter(|_| matches!(rest.outcome, Outcome::Hit | Outcome::Crit))
        else {
            return;
        };
        let total = f64::from(rest.face) + f64::from(steady.to_hit.bonus);
        let margin = total - f64::from(steady.to_hit.dc);
        let strike = self.weapon(attacker);
        let mut frame = Frame::new(self.world, attacker, defender);
        (frame.deliberate, frame.cause) = (true, strike.cause());
        (frame.swing.index, frame.swing.crit) = (index as u8, rest.outcome == Outcome::Crit);
        self.add_attack_tags(&mut frame, strike);
        frame.check = CheckFacts { total, margin, success: true, tags: frame.tags };
        match rest.amount {
            Some(amount) => self.deal_swing(&frame, strike.damage_type, amount),
            None => {
                self.land(self.program.profile(self.world[attacker].style), &mut frame, strike, 0.0)
            }
        }
        self.world.stage.end(&frame);
    }
}
