//! The end of the funnel: a mitigated blow comes off a pool, and what follows from that.

use fracas_ir::{BusEvent, Checkpoint, PoolId, cold_path};

use super::{Part, blow::Parts};
use crate::{
    EventKind, EventMask,
    eval::{BlowTags, DepletionFacts, Frame},
    link::{Cause, CauseWord, PoolLink, bus_bit},
    rules::{Exec, exec::BlowKind},
    world::{FULLEST, Pool, Slot, by_key},
};

/// One blow at one pool.
#[derive(Clone, Copy)]
pub(super) struct Strike<'b> {
    pub victim: Slot,
    pub pool: PoolId,
    pub tags: &'b BlowTags,
    /// Without the types of its other parts.
    pub own_tags: &'b BlowTags,
}

/// What a blow did to its pool.
#[derive(Clone, Copy)]
pub(super) struct Wound {
    pub facts: DepletionFacts,
    /// The serial when it came off.
    pub struck: u64,
}

impl Exec<'_> {
    /// From absorb to `hurt`. Gives what came off the pool and its buffers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wound(
        &mut self,
        frame: &Frame,
        strike: Strike<'_>,
        link: &PoolLink,
        parts: impl Parts,
    ) -> i64 {
        let Strike { victim, pool, .. } = strike;
        let (source, entity) = (&self.world[frame.agent], &self.world[victim]);
        if entity.cover.is_any() {
            cold_path();
            return self.wound_through_buffers(frame, &{ strike }, parts.hand_over().as_mut());
        }
        debug_assert!(
            self.program.buffers[pool.index()].iter().all(|&it| entity.pool(it).value == 0)
        );
        if entity.heeds_changes_to(link)
            || self.wants(EventMask::DAMAGE | EventMask::POOL_CHANGED | EventMask::HURT)
        {
            cold_path();
            return self.wound_and_tell(frame, &{ strike }, parts);
        }
        let listens = entity.listens & bus_bit(BusEvent::OnDamageTaken)
            | source.listens & bus_bit(BusEvent::OnHit);
        let (before, wound) = self.subtract(frame, victim, pool, parts.list(), false);
        if listens != 0
            || wound.facts.applied == before.value
            || self.world.stage.notes_struck
            || self.is_heard(Checkpoint::AfterDamage, [victim, frame.agent])
        {
            let wound = Wound { struck: self.world.serial, ..wound };
            return self.aftermath(frame, &{ strike }, parts.hand_over().as_mut(), &wound);
        }
        wound.facts.applied
    }

    /// Takes a blow off its pool, counts it, and adds to the threat that the victim has toward the source.
    /// Also gives the pool as it was.
    #[inline(always)]
    pub(super) fn subtract(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        parts: &[Part],
        absorbs: bool,
    ) -> (Pool, Wound) {
        let (source, now) = (frame.agent, self.world.now);
        let dealer = self.world[source].seat();
        let entity = &mut self.world[victim];
        let (before, mut facts) = (entity.pool(pool), DepletionFacts::default());
        for (part, applied) in Part::shares(parts, before.value) {
            facts.amount += part.amount - part.absorbed;
            facts.applied += applied;
            if parts.len() > 1 {
                facts.amount = facts.amount.min(FULLEST);
            }
        }
        entity.put_pool(pool, absorbs, before.less(facts.applied, absorbs));
        for (part, applied) in Part::shares(parts, before.value) {
            let lost = (part.absorbed + applied) as u64;
            let kind = BlowKind::new(frame.cause, part.damage_type);
            self.outbox.ledger.count_blow([dealer, entity.seat()], kind, lost, now);
        }
        match by_key::get_mut(&mut entity.threat, source) {
            Some(threat) => *threat += facts.amount as f64,
            None if facts.amount == 0 => {}
            None => {
                cold_path();
                self.add_threat(victim, source, facts.amount as f64)
            }
        }
        (before, Wound { facts, struck: self.world.serial })
    }

    /// The same with its events, and then its aftermath.
    #[inline(never)]
    fn wound_and_tell(&mut self, frame: &Frame, strike: &Strike<'_>, parts: impl Parts) -> i64 {
        let parts = parts.list();
        let (before, wound) = self.subtract(frame, strike.victim, strike.pool, parts, false);
        self.tell_damage(frame, strike, parts, before);
        self.pool_changed(frame.agent, strike.victim, strike.pool, before);
        self.aftermath(frame, strike, parts, &wound)
    }

    /// Handlers, `AfterDamage`, depletion and `hurt`. Gives what came off the pool.
    #[inline(never)]
    pub(super) fn aftermath(
        &mut self,
        frame: &Frame,
        strike: &Strike<'_>,
        parts: &[Part],
        wound: &Wound,
    ) -> i64 {
        if self.world.stage.notes_struck {
            cold_path();
            self.world.stage.struck.push(strike.victim);
        }
        if wound.facts.amount > 0 {
            self.run_blow_handlers(frame, strike, wound);
        }
        if self.is_heard(Checkpoint::AfterDamage, [strike.victim, frame.agent]) {
            cold_path();
            self.after_damage(frame, strike, parts, wound.struck);
        }
        let entity = &self.world[strike.victim];
        if entity.pool(strike.pool).value == 0 {
            cold_path();
            if wound.facts.amount > 0
                && !self.program.pools[strike.pool.index()].absorbs
                && !entity.died_since(wound.struck)
            {
                self.deplete(frame, strike.victim, strike.pool, wound.facts, *strike.tags);
            }
        }
        if self.wants(EventMask::HURT) {
            cold_path();
            self.tell_hurt(frame.agent, strike, wound.facts.applied);
        }
        wound.facts.applied
    }

    #[inline(always)]
    fn tell_hurt(&mut self, source: Slot, &Strike { victim, pool, .. }: &Strike<'_>, amount: i64) {
        if amount > 0 {
            self.post(EventMask::HURT, source, victim, move |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount,
            });
        }
    }

    /// `OnDamageTaken`, then `OnHit`, unless the source's own is already running.
    #[inline(always)]
    fn run_blow_handlers(&mut self, frame: &Frame, strike: &Strike<'_>, wound: &Wound) {
        let (source, victim) = (frame.agent, strike.victim);
        let facts = move |handler: &mut Frame| {
            (handler.magnitude, handler.blow, handler.swing) =
                (wound.facts.amount as f64, *strike.tags, frame.swing_of(*strike.tags))
        };
        if !self.world.any_died_since([victim], wound.struck) {
            self.fire_in_place(BusEvent::OnDamageTaken, victim, source, facts);
        }
        let entity = &mut self.world[source];
        if entity.listens & bus_bit(BusEvent::OnHit) != 0
            && source != victim
            && !entity.in_on_hit
            && !entity.died_since(wound.struck)
        {
            cold_path();
            entity.in_on_hit = true;
            self.fire(BusEvent::OnHit, source, victim, facts);
            self.world[source].in_on_hit = false;
        }
    }

    #[inline(never)]
    fn after_damage(&mut self, frame: &Frame, strike: &Strike<'_>, parts: &[Part], struck: u64) {
        let taken = Part::portions(parts, |part| part.amount as f64);
        let Strike { victim, pool, tags, .. } = *strike;
        // One whom a handler killed may have respawned far away.
        let place = if self.world[victim].died_since(struck) { frame.agent } else { victim };
        if taken.iter().any(|part| part.amount > 0.0) {
            self.mitigated_damage(
                Checkpoint::AfterDamage,
                frame,
                [victim, place],
                (pool, *tags, taken),
                &[],
            );
        }
    }

    /// Tells each part of a blow that found its pool as `before`.
    #[inline(always)]
    pub(super) fn tell_damage(
        &mut self,
        frame: &Frame,
        &Strike { victim, pool, .. }: &Strike<'_>,
        parts: &[Part],
        before: Pool,
    ) {
        if self.wants(EventMask::DAMAGE) {
            for (part, applied) in Part::shares(parts, before.value) {
                self.tell_part([frame.agent, victim], frame.cause, pool, part, applied);
            }
        }
    }

    #[inline(always)]
    fn tell_part(
        &mut self,
        [source, victim]: [Slot; 2],
        cause: CauseWord,
        pool: PoolId,
        part: &Part,
        applied: i64,
    ) {
        self.post(EventMask::DAMAGE, source, victim, move |view| {
            let names = &view.program.names;
            let (ability, affect) = match cause.get() {
                Cause::Ability(ability) => (Some(names.abilities[ability.index()].clone()), None),
                Cause::Affect(affect) => (None, Some(names.affects[affect.index()].clone())),
                Cause::Attack(_) | Cause::Unarmed | Cause::Other => (None, None),
            };
            EventKind::Damage {
                damage_type: part.damage_type.map(|id| names.damage_types[id.index()].clone()),
                pool: names.pools[pool.index()].clone(),
                ability,
                affect,
                raw: part.raw(),
                resisted: part.resisted(),
                soaked: part.soaked,
                absorbed: part.absorbed,
                applied,
                overflow: part.amount - part.absorbed - applied,
            }
        });
    }
}
