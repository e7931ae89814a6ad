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
    program::Linked,
    world::{Entity, Slot, World},
};

/// Past this, a table of sizes would cost more than it saves.
const MOST_SIZES: u32 = 40;

const TELLS_OF_A_SWING: EventMask =
    EventMask::SWING.with(EventMask::DAMAGE).with(EventMask::POOL_CHANGED).with(EventMask::HURT);

impl Rung {
    #[inline(always)]
    fn roll(&self, draws: &mut Draws) -> u32 {
        match self.sides {
            0 => draws.seeded_chance(self.probability).into(),
            sides => draws.seeded_die(sides),
        }
    }
}

/// A swing that has been rolled by an aim.
#[derive(Clone, Copy)]
struct Rolled {
    outcome: Outcome,
    /// Of `to_hit`, or of the rung that avoided it.
    face: u32,
    rung: usize,
}

impl Aim {
    #[inline(always)]
    fn roll(&self, draws: &mut Draws) -> Rolled {
        let face = self.to_hit.roll(draws);
        if !self.to_hit.succeeds.has(face) {
            return Rolled { outcome: Outcome::Miss, face, rung: 0 };
        }
        let is_critical = self.to_hit.is_critical.has(face);
        if !(self.crit_skips_avoidance && is_critical) {
            for (rung, check) in self.ladder.iter().enumerate() {
                let face = check.roll(draws);
                if check.succeeds.has(face) {
                    return Rolled { outcome: Outcome::Avoided, face, rung };
                }
            }
        }
        Rolled { outcome: if is_critical { Outcome::Crit } else { Outcome::Hit }, face, rung: 0 }
    }
}

impl SteadyBlow {
    #[inline(always)]
    fn mitigate(&self, rules: &Rules, dice: i64) -> Mitigated {
        let raw = (dice + i64::from(self.plus)) as f64 + self.bonus;
        let (amount, soaked) = after_soak(rules, raw, self.resist, self.soak);
        Mitigated::new(rules, raw, soaked, amount)
    }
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
        let revisions = [attacker, defender].map(|slot| world[slot].revision.any);
        let aim = match world.stage.aims.get_mut(attacker.0 as usize) {
            Some(Some(aim)) if aim.blow_revisions == revisions => &mut **aim,
            _ => {
                world.aim_anew(program, attacker, defender);
                world.stage.aims.get_mut(attacker.0 as usize)?.as_deref_mut()?
            }
        };
        let is_untold = !outbox.mask.intersects(TELLS_OF_A_SWING);
        for index in 0..aim.swings {
            world.serial += 1;
            let (rolled, mut dice) = (aim.roll(self.draws), None);
            if let Some(meter) = &mut outbox.meter {
                meter.swing(aim.seats[0] as usize, rolled.outcome);
            }
            if is_untold && matches!(rolled.outcome, Outcome::Miss | Outcome::Avoided) {
                continue;
            }
            if let Some(blow) = aim.blow.as_ref().filter(|_| rolled.outcome == Outcome::Hit) {
                let sum = *dice.insert(self.draws.seeded_dice(blow.count, blow.sides));
                let victim = &mut world.entities[defender.0 as usize];
                if is_untold
                    && let Some(&size) = aim.sizes.get(sum as usize)
                    && victim.take_quietly(attacker, blow.pool, size.into())
                {
                    if let Some(meter) = &mut outbox.meter {
                        let ([source, target], SteadyBlow { cause, damage_type, .. }) =
                            (aim.seats.map(|seat| seat as usize), *blow);
                        let (pulse, source, lost) = (world.now, Some(source), size.into());
                        meter.blow(&Impact { pulse, source, target, cause, damage_type, lost });
                    }
                    continue;
                }
            }
            let left = index + 1..aim.swings;
            self.finish_swing([attacker, defender], index, rolled, dice);
            return Some(left);
        }
        (aim.swings > 0).then_some(0..0)
    }

    /// Builds the frame that the swing would have had by now, and goes on the general way. `dice` is what
    /// its damage dice gave, if they have been rolled.
    #[inline(never)]
    fn finish_swing(
        &mut self,
        [attacker, defender]: [Slot; 2],
        index: u32,
        rolled: Rolled,
        dice: Option<i64>,
    ) {
        let strike = self.weapon(attacker);
        if self.wants(EventMask::SWING) {
            let defence = self.view().avoided_by(attacker, defender, rolled);
            self.tell_swing(attacker, defender, strike, rolled.outcome, defence);
        }
        let aim = self.world.stage.aims[attacker.0 as usize].as_ref();
        let Some(aim) = aim.filter(|_| matches!(rolled.outcome, Outcome::Hit | Outcome::Crit))
        else {
            return;
        };
        let total = f64::from(rolled.face) + f64::from(aim.to_hit.bonus);
        let margin = total - f64::from(aim.to_hit.dc);
        let blow = aim.blow.as_ref().zip(dice);
        let blow =
            blow.map(|(blow, dice)| (blow.pool, blow.mitigate(&self.program.pack.rules, dice)));

        let mut frame = Frame::new(self.world, attacker, defender);
        (frame.deliberate, frame.cause) = (true, strike.cause());
        (frame.swing.index, frame.swing.crit) = (index as u8, rolled.outcome == Outcome::Crit);
        self.add_attack_tags(&mut frame, strike);
        frame.check = CheckFacts { total, margin, success: true, seal: None, tags: frame.tags };
        if let Some((pool, mitigated)) = blow {
            self.wound(&frame, defender, pool, frame.swing_tags(strike.damage_type), &mitigated);
            self.run_on_hit(&mut frame, strike);
        } else {
            self.land(self.program.profile(self.world[attacker].style), &mut frame, strike, 0.0);
        }
        self.world.stage.end(&frame);
    }
}

impl View<'_> {
    /// The check and the band that avoided a swing, if any did.
    fn avoided_by(
        &self,
        attacker: Slot,
        defender: Slot,
        rolled: Rolled,
    ) -> Option<(CheckId, usize)> {
        let ladder = self.program.style(self.world[defender].style).plain.avoidance.as_ref()?;
        let (check, mut found) =
            (ladder.get(rolled.rung).filter(|_| rolled.outcome == Outcome::Avoided)?, None);
        check.each_band(&self.world[defender], &self.world[attacker], |band, faces| {
            found =
                found.or((faces >> rolled.face & 1 == 1).then_some((check.id, band.index.into())));
        });
        found
    }
}

impl Entity {
    /// Takes a blow that only lowers a pool and adds to a threat. Says whether it was one.
    #[inline(always)]
    fn take_quietly(&mut self, attacker: Slot, pool: PoolId, size: i64) -> bool {
        let left = &mut self.pools[pool.index()].value;
        // One who is in no fight may start to regenerate.
        let is_quiet = self.fight != 0 && size > 0 && size < *left;
        let Some(threat) =
            self.threat.iter_mut().find(|entry| entry.0 == attacker).filter(|_| is_quiet)
        else {
            return false;
        };
        *left -= size;
        threat.1 += size as f64;
        true
    }
}

impl World {
    #[inline(never)]
    fn aim_anew(&mut self, program: &Linked, attacker: Slot, defender: Slot) {
        let revisions = [attacker, defender].map(|slot| self[slot].revision);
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
        aim.sizes.clear();
        if let Some(blow) =
            aim.blow.filter(|blow| blow.is_bare && blow.count * blow.sides <= MOST_SIZES)
        {
            let sums = 0..=i64::from(blow.count * blow.sides);
            aim.sizes.extend(sums.map(|sum| {
                u16::try_from(blow.mitigate(&program.pack.rules, sum).amount).unwrap_or(0)
            }));
        }
        self.stage.aims[index] = Some(aim);
    }
}
