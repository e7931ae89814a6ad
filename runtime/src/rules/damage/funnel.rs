//! The damage funnel, which every blow goes down: from the gate to the victim's reactions.

use fracas_ir::{Checkpoint, PoolId, math};

use super::{Blow, Part, Ready, wound::Strike};
use crate::{
    eval::{BlowTags, Frame},
    rules::Exec,
    world::{Ending, Slot},
};

impl Exec<'_> {
    /// Deals a blow for whoever has the credit of the run's. Gives what came off pools and buffers.
    #[inline(never)]
    pub fn deal(&mut self, frame: &Frame, victim: Slot, blow: &Blow<'_>) -> i64 {
        if victim == frame.actor && frame.agent_at_actor != frame.agent {
            return self.deal_for_another(frame, blow);
        }
        if !self.gate(frame, victim) {
            return 0;
        }
        self.funnel(frame, victim, blow, &[])
    }

    #[inline(never)]
    fn deal_for_another(&mut self, frame: &Frame, blow: &Blow<'_>) -> i64 {
        self.deal(&Frame { agent: frame.agent_at_actor, ..*frame }, frame.actor, blow)
    }

    /// All that follows the gate. `armour` is what a plan has ready for each part; without, it is met as it is written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn funnel(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Ready],
    ) -> i64 {
        if self.is_heard(Checkpoint::BeforeDamage, [victim, frame.agent])
            && let Some(dealt) = self.reshape(frame, victim, *blow)
        {
            return dealt;
        }
        if !blow.plus.is_empty() {
            return self.route(frame, victim, *blow, armour, &[]);
        }
        // The same steps, for which the compiler then knows how many parts there are.
        let mut parts = [self.view().part(blow, blow.main(), armour.first())];
        self.land(frame, victim, blow, &mut parts, &[])
    }

    /// `BeforeDamage`. Gives what was dealt in the end, if a reaction came between.
    #[inline(never)]
    fn reshape(&mut self, frame: &Frame, victim: Slot, blow: Blow<'_>) -> Option<i64> {
        let began = self.world.serial;
        let portions = self.before_damage(frame, victim, &blow)?;
        let is_alive = !self.world[victim].died_since(began);
        Some(if is_alive { self.route(frame, victim, blow.of(&portions), &[], &[]) } else { 0 })
    }

    /// Sorts a blow into its parts. `passed` is those whom it has been redirected from.
    #[inline(never)]
    fn route(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: Blow<'_>,
        armour: &[Ready],
        passed: &[Slot],
    ) -> i64 {
        let mut parts = self.view().parts(&blow, armour);
        self.land(frame, victim, &blow, &mut parts, passed)
    }

    /// Mitigates each part, then strikes each pool in turn with all that goes to it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> i64 {
        for part in &mut *parts {
            part.pool = part.pool.filter(|&pool| self.world[victim].pool(pool).max != 0);
        }
        if parts.iter().all(|part| part.pool.is_none()) || self.shrugs_off(victim) {
            return 0;
        }
        for part in &mut *parts {
            if part.pool.is_some() {
                self.mitigate(frame, victim, &blow.tags, part);
            }
        }
        let (began, mut dealt) = (self.world.serial, 0);
        for parts in parts.chunk_by_mut(|first, second| first.pool == second.pool) {
            if let Some(pool) = parts[0].pool.filter(|_| !self.world[victim].died_since(began)) {
                dealt += self.strike(frame, victim, blow, pool, parts, passed);
            }
        }
        dealt
    }

    /// Whether invulnerability ignores a blow. One that counts moves the deadline.
    #[inline(always)]
    fn shrugs_off(&mut self, victim: Slot) -> bool {
        let Some(attr) = self.program.known.invulnerability else { return false };
        if self.world.now < self.world[victim].invulnerable_until {
            return true;
        }
        self.world[victim].invulnerable_until =
            self.world.after(math::pulses(self.world[victim].attr(attr)));
        false
    }

    /// What goes to one pool is one blow from here on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn strike(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        pool: PoolId,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> i64 {
        let mut tags = BlowTags { damage_type: parts[0].damage_type, ..blow.tags };
        if parts.len() > 1 {
            tags = self.tags_of(tags, parts.iter().map(|part| part.damage_type));
        }
        let strike = Strike { victim, pool, tags, own_tags: blow.tags.chain };
        if self.is_heard(Checkpoint::OnDamageTaken, [victim, frame.agent])
            && let Some(dealt) = self.parry(frame, strike, *blow, parts, passed)
        {
            return dealt;
        }
        self.wound(frame, strike, parts)
    }

    /// `OnDamageTaken`. Gives what was dealt in the end, if the blow does not go on to this victim.
    #[inline(never)]
    fn parry(
        &mut self,
        frame: &Frame,
        strike: Strike,
        blow: Blow<'_>,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> Option<i64> {
        let (Strike { victim, pool, tags, .. }, began) = (strike, self.world.serial);
        let amount =
            Some(parts.iter().map(|part| part.amount).sum::<i64>()).filter(|&amount| amount > 0)?;
        let mitigated = (pool, tags, Part::portions(parts, |part| part.amount as f64));
        match self.mitigated_damage(
            Checkpoint::OnDamageTaken,
            frame,
            [victim; 2],
            mitigated,
            passed,
        )? {
            (_, Some(Ending::Redirected(next))) => {
                let (raw, passed) =
                    (Part::portions(parts, |part| part.raw), [passed, &[victim]].concat());
                let may_go = self.gate(frame, next);
                self.world.stage.redirects += 1;
                let dealt = may_go.then(|| self.route(frame, next, blow.of(&raw), &[], &passed));
                self.world.stage.redirects -= 1;
                dealt.or(Some(0))
            }
            (_, Some(Ending::Cancelled)) => Some(0),
            (_, None) if self.world[victim].died_since(began) => Some(0),
            (left, None) => {
                let mut reduction = (amount - left).max(0);
                for part in parts {
                    let taken = reduction.min(part.amount);
                    (part.amount, reduction) = (part.amount - taken, reduction - taken);
                }
                None
            }
        }
    }
}
