//! The damage funnel, which every blow goes down: from the gate to the victim's reactions.

use fracas_ir::{BusEvent, Checkpoint, PoolId, math};

use super::{Armour, Blow, Part, Ready, Wound, wound::Strike};
use crate::{
    EventMask,
    eval::{BlowTags, DepletionFacts, Frame, View},
    link::{Cause, Hearing, bus_bit},
    rules::Exec,
    world::{Ending, Portion, Slot},
};

const OF_A_BLOW: Hearing = Hearing::at(Checkpoint::BeforeDamage)
    .with(Hearing::at(Checkpoint::OnDamageTaken))
    .with(Hearing::at(Checkpoint::AfterDamage));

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
        let view = View { program: self.program, world: &self.world };
        if let Some(armour) = view
            .constant_armour(victim, blow.tags.damage_type)
            .filter(|_| blow.plus.is_empty() && self.plans.folds())
            && let Some(dealt) = self.fall_through(
                [frame.agent, victim],
                frame.cause,
                blow.main(),
                blow.pool,
                &armour,
                |exec, wound| exec.follow_wound(frame, victim, &blow.tags, wound),
            )
        {
            return dealt;
        }
        self.funnel(frame, victim, blow, &[])
    }

    #[inline(never)]
    fn deal_for_another(&mut self, frame: &Frame, blow: &Blow<'_>) -> i64 {
        self.deal(&Frame { agent: frame.agent_at_actor, ..*frame }, frame.actor, blow)
    }

    /// Takes a part that is past the gate straight to its pool, with no frame, where no step of
    /// [`funnel`](Self::funnel) would stop it or ask for one. Anywhere else it does nothing. `follow` is for [`follow_wound`](Self::follow_wound).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fall_through(
        &mut self,
        [source, victim]: [Slot; 2],
        cause: Cause,
        portion: Portion,
        pool: Option<PoolId>,
        armour: &Armour,
        follow: impl FnOnce(&mut Self, &Wound),
    ) -> Option<i64> {
        let pool = pool.or(armour.pool)?;
        let (link, rules) = (&self.program.pools[pool.index()], &self.program.pack.rules);
        if armour.has_formulas
            || self.program.known.invulnerability.is_some()
            || self.is_heard_at(OF_A_BLOW, [victim, source])
        {
            return None;
        }
        let is_noticed = self.world[source].listens & bus_bit(BusEvent::OnHit) != 0
            || self.wants(EventMask::DAMAGE.with(EventMask::POOL_CHANGED).with(EventMask::HURT))
            || self.world.stage.notes_struck;
        let entity = &mut self.world[victim];
        let before = entity.pool(pool);
        if before.max == 0 || entity.is_buffered(link) {
            return None;
        }
        let raw = super::mitigation::tame(portion.amount);
        let part = Part::mitigated(portion.damage_type, rules, raw, armour.meet(rules, raw));
        let facts = DepletionFacts { amount: part.amount, applied: part.amount.min(before.value) };
        let is_all = entity.take_blow(source, pool, link, facts)
            && !is_noticed
            && facts.applied < before.value
            && entity.listens & bus_bit(BusEvent::OnDamageTaken) == 0;
        self.spend_work(armour.price.wrapping_add(link.price));
        self.score_part([source, victim], cause, &part, facts.applied);
        if !is_all {
            follow(self, &Wound { pool, before, part, facts });
        }
        Some(facts.applied)
    }

    /// All that follows the gate. `armour` is what a plan has ready for each part; without, it is met as it is written.
    #[inline(never)]
    pub fn funnel(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Ready],
    ) -> i64 {
        let (began, is_heard) =
            (self.world.serial, self.is_heard(Checkpoint::BeforeDamage, [victim, frame.agent]));
        match is_heard.then(|| self.before_damage(frame, victim, blow)).flatten() {
            None => self.route(frame, victim, blow, armour, &[]),
            Some(_) if self.world[victim].died_since(began) => 0,
            Some(portions) => self.route(frame, victim, &blow.of(&portions), &[], &[]),
        }
    }

    /// Mitigates each part, then strikes each pool in turn with all that goes to it. `passed` is those whom
    /// the blow has been redirected from.
    #[inline(never)]
    fn route(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Ready],
        passed: &[Slot],
    ) -> i64 {
        let (mut lone, mut several);
        let parts: &mut [Part<'_>] = if blow.plus.is_empty() {
            lone = [self.view().part(blow, blow.main(), armour.first())];
            &mut lone
        } else {
            several = self.view().parts(blow, armour);
            &mut several
        };
        for part in &mut *parts {
            part.pool = part.pool.filter(|&pool| self.world[victim].pool(pool).max != 0);
        }
        if parts.iter().all(|part| part.pool.is_none()) || self.shrugs_off(victim) {
            return 0;
        }
        for part in parts.iter_mut().filter(|part| part.pool.is_some()) {
            self.mitigate(frame, victim, &blow.tags, part);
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
            && let Some(dealt) = self.parry(frame, &strike, blow, parts, passed)
        {
            return dealt;
        }
        self.wound(frame, &strike, parts)
    }

    /// `OnDamageTaken`. Gives what was dealt in the end, if the blow does not go on to this victim.
    #[inline(never)]
    fn parry(
        &mut self,
        frame: &Frame,
        strike: &Strike,
        blow: &Blow<'_>,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> Option<i64> {
        let (Strike { victim, pool, tags, .. }, began) = (*strike, self.world.serial);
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
                let dealt = may_go.then(|| self.route(frame, next, &blow.of(&raw), &[], &passed));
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
