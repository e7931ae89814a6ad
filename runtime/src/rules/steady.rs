//! Swinging by an [aim](super::aim).
//!
//! It must give what [`swing`](super::swing) would, and hands over to it for whatever more there is: a
//! critical, a listener, an emptied pool. A zone that is subscribed to `check` events never swings by an
//! aim, so the tests that compare subscriptions compare the two.

use std::ops::Range;

use fracas_ir::{CheckId, PoolId, Rules};

use super::{
    CheckFacts, Exec, Frame, View,
    aim::{Aim, Rung, SteadyBlow},
    mitigation::{Mitigated, after_soak},
};
use crate::{
    EventMask, Outcome,
    draws::Draws,
    probe::Impact,
    program::{Linked, PlainBand},
    world::{Revision, Slot, World},
};

const TELLS_OF_A_SWING: EventMask =
    EventMask::SWING.with(EventMask::DAMAGE).with(EventMask::POOL_CHANGED).with(EventMask::HURT);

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

impl Aim {
    /// The outcome, the face of `to_hit`, and the check and band that avoided it.
    #[inline(always)]
    fn roll(&self, draws: &mut Draws) -> (Outcome, u32, Option<(CheckId, usize)>) {
        let (face, to_hit) = self.to_hit.roll(draws);
        if !to_hit.success {
            return (Outcome::Miss, face, None);
        }
        if !(to_hit.critical && self.crit_skips_avoidance) {
            for rung in &self.ladder {
                let (_, band) = rung.roll(draws);
                if band.success {
                    return (Outcome::Avoided, face, Some((rung.check, band.index.into())));
                }
            }
        }
        (if to_hit.critical { Outcome::Crit } else { Outcome::Hit }, face, None)
    }
}

impl SteadyBlow {
    #[inline(always)]
    fn roll(&self, rules: &Rules, draws: &mut Draws) -> Mitigated {
        let raw =
            (draws.seeded_dice(self.count, self.sides) + i64::from(self.plus)) as f64 + self.bonus;
        let (amount, soaked) = after_soak(rules, raw, self.resist, self.soak);
        Mitigated::new(rules, raw, soaked, amount)
    }
}

/// A swing that has been rolled by an aim, and is not over.
struct Rolled {
    outcome: Outcome,
    avoided_by: Option<(CheckId, usize)>,
    blow: Option<(PoolId, Mitigated)>,
}

impl Exec<'_> {
    /// Swings for as long as the attacker's aim serves. Gives the swings of the turn that are left, or
    /// `None` if it does not serve at all.
    #[inline(always)]
    pub(super) fn steady_swings(&mut self, attacker: Slot, defender: Slot) -> Option<Range<u32>> {
        if self.wants(EventMask::CHECK) || self.draws.oracle.is_some() {
            return None;
        }
        let (world, outbox, program) = (&mut *self.world, &mut *self.outbox, self.program);
        let revisions = [attacker, defender].map(|slot| world.entities[slot.0 as usize].revision);
        let aim = match world.stage.aims.get(attacker.0 as usize) {
            Some(Some(aim)) if aim.blow_revisions == revisions.map(|revision| revision.any) => aim,
            _ => {
                world.aim_anew(program, attacker, defender, revisions);
                world.stage.aims.get(attacker.0 as usize)?.as_ref()?
            }
        };
        let swings = aim.swings;
        for index in 0..swings {
            world.serial += 1;
            let (outcome, face, avoided_by) = aim.roll(self.draws);
            let [source, target] = aim.seats.map(|seat| seat as usize);
            if let Some(meter) = &mut outbox.meter {
                meter.swing(source, outcome);
            }
            let is_untold = !outbox.mask.intersects(TELLS_OF_A_SWING);
            let mut rolled = Rolled { outcome, avoided_by, blow: None };
            match (outcome, &aim.blow) {
                (Outcome::Miss | Outcome::Avoided, _) if is_untold => continue,
                (Outcome::Hit, Some(blow)) => {
                    let mitigated = blow.roll(&program.pack.rules, self.draws);
                    let (victim, size) =
                        (&mut world.entities[defender.0 as usize], mitigated.amount);
                    let left = &mut victim.pools[blow.pool.index()].value;
                    let threat = victim.threat.iter_mut().find(|entry| entry.0 == attacker);
                    let is_simple = blow.is_bare
                        && is_untold
                        && (1..*left).contains(&size)
                        && !program.regenerates[1];
                    if is_simple
                        && victim.fight != 0
                        && let Some(threat) = threat
                    {
                        *left -= size;
                        threat.1 += size as f64;
                        if let Some(meter) = &mut outbox.meter {
                            let SteadyBlow { cause, damage_type, .. } = *blow;
                            let (pulse, source, lost) = (world.now, Some(source), size as u64);
                            meter.blow(&Impact { pulse, source, target, cause, damage_type, lost });
                        }
                        continue;
                    }
                    rolled.blow = Some((blow.pool, mitigated));
                }
                _ => {}
            }
            let total = f64::from(face) + f64::from(aim.to_hit.bonus);
            let margin = total - f64::from(aim.to_hit.dc);
            self.finish_swing([attacker, defender], index, &rolled, [total, margin]);
            return Some(index + 1..swings);
        }
        (swings > 0).then_some(0..0)
    }

    /// Builds the frame that the swing would have had by now, and goes on the general way.
    #[inline(never)]
    fn finish_swing(
        &mut self,
        [attacker, defender]: [Slot; 2],
        index: u32,
        rolled: &Rolled,
        [total, margin]: [f64; 2],
    ) {
        let strike = self.weapon(attacker);
        self.tell_swing(attacker, defender, strike, rolled.outcome, rolled.avoided_by);
        if matches!(rolled.outcome, Outcome::Miss | Outcome::Avoided) {
            return;
        }
        let mut frame = Frame::new(self.world, attacker, defender);
        (frame.deliberate, frame.cause) = (true, strike.cause());
        (frame.swing.index, frame.swing.crit) = (index as u8, rolled.outcome == Outcome::Crit);
        self.add_attack_tags(&mut frame, strike);
        frame.check = CheckFacts { total, margin, success: true, tags: frame.tags };
        if let Some((pool, mitigated)) = &rolled.blow {
            self.wound(&frame, defender, *pool, frame.swing_tags(strike.damage_type), mitigated);
            self.run_on_hit(&mut frame, strike);
        } else {
            self.land(self.program.profile(self.world[attacker].style), &mut frame, strike, 0.0);
        }
        self.world.stage.end(&frame);
    }
}

impl World {
    #[inline(never)]
    fn aim_anew(
        &mut self,
        program: &Linked,
        attacker: Slot,
        defender: Slot,
        revisions: [Revision; 2],
    ) {
        let index = attacker.0 as usize;
        if self.stage.aims.len() <= index {
            self.stage.aims.resize_with(index + 1, || None);
        }
        let mut aim = self.stage.aims[index].take().unwrap_or_default();
        let view = View { program, world: self };
        if aim.revisions != revisions.map(|revision| revision.rolls) {
            aim.revisions = revisions.map(|revision| revision.rolls);
            aim.swings = view.aim_rolls(&mut aim, attacker, defender).unwrap_or(0);
        }
        aim.blow_revisions = revisions.map(|revision| revision.any);
        aim.blow = if aim.swings > 0 { view.aim_blow(attacker, defender) } else { None };
        self.stage.aims[index] = Some(aim);
    }
}
