//! Swinging by an [aim](super::aim).
//!
//! It must give what [`swing`](super::swing) would, and hands over to it for whatever more there is: a
//! listener, an emptied pool, extra dice. A zone that is subscribed to `check` events never swings by an
//! aim, so the tests that compare subscriptions compare the two.

use fracas_ir::{CheckId, PoolId, Rules};

use super::{
    CheckFacts, DepletionFacts, Exec, Frame, SwingFacts, View,
    aim::{Aim, SteadyBlow},
    mitigation::{Mitigated, after_soak},
    quiet::quiet_size,
};
use crate::{
    EventMask, Outcome,
    draws::Draws,
    program::{Linked, Strike},
    world::{Slot, World},
};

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
    /// The raw damage.
    #[inline(always)]
    fn roll(&self, draws: &mut Draws, is_critical: bool) -> f64 {
        let dice = draws.seeded_dice(self.count, self.sides) + i64::from(self.plus);
        (dice as f64 + self.bonus) * if is_critical { self.crit_mult } else { 1.0 }
    }

    fn mitigate(&self, rules: &Rules, raw: f64) -> Mitigated {
        let (amount, soaked) = after_soak(rules, raw, self.resist, self.soak);
        Mitigated::new(rules, raw, soaked, amount)
    }
}

/// A swing that an aim served for.
pub(super) struct Swung {
    /// How many swings the turn has.
    pub of: u32,
    /// It changed nothing but a pool and a threat.
    pub is_quiet: bool,
}

impl Exec<'_> {
    /// Makes one of a turn's swings, unless the attacker's aim does not serve.
    #[inline(always)]
    pub(super) fn steady_swing(
        &mut self,
        attacker: Slot,
        defender: Slot,
        index: u32,
    ) -> Option<Swung> {
        if !self.may_aim {
            return None;
        }
        let (world, program, is_hushed) = (&mut *self.world, self.program, self.is_hushed);
        let (aim, this, that) = loop {
            let parties = [attacker, defender].map(|slot| slot.0 as usize);
            let [this, that] = world.entities.get_disjoint_mut(parties).ok()?;
            match this.aim.0.as_deref() {
                Some(aim) if aim.revisions == [this.revision.any, that.revision.rolls] => {
                    break (aim, &*this, that);
                }
                _ => world.aim_anew(program, attacker, defender),
            }
        };
        let of = Some(aim.swings).filter(|&swings| swings > 0)?;
        world.serial += 1;
        let (rolled, mut rolled_raw) = (aim.roll(self.draws), None);
        let (meter, crit) = (&mut self.outbox.meter, rolled.outcome == Outcome::Crit);
        match (rolled.outcome, &aim.blow) {
            (Outcome::Miss | Outcome::Avoided, _) if is_hushed => {
                if let Some(meter) = meter {
                    meter.swing(this.seat(), rolled.outcome);
                }
                return Some(Swung { of, is_quiet: true });
            }
            (Outcome::Hit | Outcome::Crit, Some(blow)) if blow.crit_only_multiplies || !crit => {
                let raw = *rolled_raw.insert(blow.roll(self.draws, crit));
                let buffers =
                    if blow.is_fronted { &program.buffers[blow.pool.index()][..] } else { &[] };
                if is_hushed
                    && let Some(size) = quiet_size(&program.pack.rules, raw, blow.resist, blow.soak)
                    && that.take_quietly(blow.pool, buffers, size).is_some()
                {
                    if let Some(meter) = meter {
                        let seats = [this.seat(), that.seat()];
                        meter.hit(seats, rolled.outcome, blow.kind, size as u64, world.now);
                    }
                    let (is_quiet, pool) = (blow.is_bare, blow.pool);
                    if !that.raise_threat(attacker, size as f64) {
                        self.list_threat(defender, attacker, size as f64);
                    }
                    if !is_quiet {
                        let swing = SwingFacts { index: index as u8, crit };
                        self.follow_up([attacker, defender], swing, rolled.face, pool, size);
                    }
                    return Some(Swung { of, is_quiet });
                }
            }
            _ => {}
        }
        self.finish_swing([attacker, defender], index, rolled, rolled_raw);
        Some(Swung { of, is_quiet: false })
    }

    /// The frame that a swing would have had once it had landed.
    #[inline(always)]
    fn landed_frame(
        &mut self,
        [attacker, defender]: [Slot; 2],
        strike: &Strike,
        swing: SwingFacts,
        face: u32,
    ) -> Frame {
        let aim = self.world[attacker].aim.0.as_ref();
        let [total, margin] = aim.map_or([0.0; 2], |aim| aim.to_hit.facts(face));
        let mut frame = Frame::new(self.world, attacker, defender);
        (frame.deliberate, frame.cause, frame.swing) = (true, strike.cause(), swing);
        self.add_attack_tags(&mut frame, strike);
        frame.check = CheckFacts { total, margin, success: true, seal: None, tags: frame.tags };
        if swing.crit {
            self.make_critical(&mut frame);
        }
        frame
    }

    /// The handlers and the `on_hit` of a blow that was taken quietly.
    #[inline(never)]
    fn follow_up(
        &mut self,
        parties: [Slot; 2],
        swing: SwingFacts,
        face: u32,
        pool: PoolId,
        size: i64,
    ) {
        let strike = self.weapon(parties[0]);
        let mut frame = self.landed_frame(parties, strike, swing, face);
        let (tags, blow) =
            (frame.swing_tags(strike.damage_type), DepletionFacts { amount: size, applied: size });
        self.aftermath(&frame, parties[1], pool, &tags, blow);
        self.run_on_hit(&mut frame, strike);
        self.world.stage.end(&frame);
    }

    /// Goes on the general way. `raw` is its damage, if that has been rolled.
    #[inline(never)]
    fn finish_swing(
        &mut self,
        [attacker, defender]: [Slot; 2],
        index: u32,
        rolled: Rolled,
        raw: Option<f64>,
    ) {
        let strike = self.weapon(attacker);
        self.measure(|meter, view| meter.swing(view.world[attacker].seat(), rolled.outcome));
        if self.wants(EventMask::SWING) {
            let defence = self.view().avoided_by(attacker, defender, rolled);
            self.tell_swing(attacker, defender, strike, rolled.outcome, defence);
        }
        let aim = self.world[attacker].aim.0.as_ref();
        let Some(aim) = aim.filter(|_| matches!(rolled.outcome, Outcome::Hit | Outcome::Crit))
        else {
            return;
        };
        let blow = aim.blow.as_ref().zip(raw);
        let blow =
            blow.map(|(blow, raw)| (blow.pool, blow.mitigate(&self.program.pack.rules, raw)));
        let swing = SwingFacts { index: index as u8, crit: rolled.outcome == Outcome::Crit };
        let mut frame = self.landed_frame([attacker, defender], strike, swing, rolled.face);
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

impl World {
    #[inline(never)]
    fn aim_anew(&mut self, program: &Linked, attacker: Slot, defender: Slot) {
        let [this, that] = [attacker, defender].map(|slot| self[slot].revision);
        let mut aim = self[attacker].aim.0.take().unwrap_or_default();
        let view = View { program, world: self };
        if [aim.rolls_revision, aim.revisions[1]] != [this.rolls, that.rolls] {
            aim.swings = view.aim_rolls(&mut aim, attacker, defender).unwrap_or(0);
        }
        (aim.revisions, aim.rolls_revision) = ([this.any, that.rolls], this.rolls);
        aim.blow = if aim.swings > 0 { view.aim_blow(attacker, defender) } else { None };
        self[attacker].aim.0 = Some(aim);
    }
}
