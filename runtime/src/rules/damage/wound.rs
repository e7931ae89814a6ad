//! The end of the funnel: a mitigated blow comes off a pool, and what follows from that.

use fracas_ir::{BusEvent, Checkpoint, PoolId};

use super::Part;
use crate::{
    EventKind, EventMask,
    eval::{BlowTags, DepletionFacts, Frame, View},
    link::{Cause, bus_bit},
    rules::{Exec, exec::BlowKind},
    world::{FULLEST, NOBODY, Slot, TagChain, by_key},
};

/// One blow at one pool.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub victim: Slot,
    pub pool: PoolId,
    pub tags: BlowTags,
    /// Those of its tags that are not its types.
    pub own_tags: TagChain,
}

impl Exec<'_> {
    /// From absorb to `hurt`. Gives what came off the pool and its buffers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wound(&mut self, frame: &Frame, strike: Strike, parts: &mut [Part<'_>]) -> i64 {
        let (Strike { victim, pool, .. }, struck) = (strike, self.world.serial);
        let (link, parties) = (&self.program.pools[pool.index()], [frame.agent, victim]);
        self.spend_work(link.price);
        let (absorbed, facts) = if self.world[victim].is_buffered(link) {
            std::hint::cold_path();
            self.absorb_and_subtract(frame, &{ strike }, parts)
        } else {
            let facts = self.tell_damage(parties, frame.cause, pool, parts);
            self.subtract(parties, pool, facts);
            (0, facts)
        };
        self.aftermath(frame, strike, parts, facts, struck);
        absorbed + facts.applied
    }

    /// Takes a blow off its pool, and adds to the threat that the victim has toward the source.
    #[inline(always)]
    pub(super) fn subtract(
        &mut self,
        [source, victim]: [Slot; 2],
        pool: PoolId,
        blow: DepletionFacts,
    ) {
        self.lower_pool(source, victim, pool, blow.applied);
        let entity = &mut self.world[victim];
        match by_key::find(&entity.threat, source) {
            Ok(index) => entity.threat[index].1 += blow.amount as f64,
            Err(_) if blow.amount == 0 => {}
            Err(index) => self.list_threat(victim, index, source, blow.amount as f64),
        }
    }

    /// Handlers, `AfterDamage`, depletion and `hurt`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aftermath(
        &mut self,
        frame: &Frame,
        strike: Strike,
        parts: &[Part<'_>],
        facts: DepletionFacts,
        struck: u64,
    ) {
        let (Strike { victim, pool, tags, .. }, source) = (strike, frame.agent);
        let listens = self.world[victim].listens & bus_bit(BusEvent::OnDamageTaken)
            | self.world[source].listens & bus_bit(BusEvent::OnHit);
        if listens != 0 && facts.amount > 0 {
            self.run_blow_handlers(frame, victim, tags, facts.amount, struck);
        }
        if self.is_heard(Checkpoint::AfterDamage, [victim, source]) {
            std::hint::cold_path();
            self.after_damage(frame, strike, parts, struck);
        }
        let entity = &self.world[victim];
        if entity.pool(pool).value == 0
            && facts.amount > 0
            && !self.program.pools[pool.index()].absorbs
            && !entity.died_since(struck)
        {
            std::hint::cold_path();
            self.deplete(frame, victim, pool, facts, tags);
        }
        if facts.applied > 0 {
            self.tell(EventMask::HURT, source, victim, move |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount: facts.applied,
            });
        }
    }

    /// `OnDamageTaken`, then `OnHit`, unless the source's own is already running.
    #[inline(never)]
    fn run_blow_handlers(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: BlowTags,
        size: i64,
        struck: u64,
    ) {
        let (source, swing) = (frame.agent, frame.swing_of(tags));
        let facts = |handler: &mut Frame| {
            (handler.magnitude, handler.blow, handler.swing) = (size as f64, tags, swing)
        };
        if !self.world.any_died_since([victim], struck) {
            self.fire(BusEvent::OnDamageTaken, victim, source, facts);
        }
        let entity = &mut self.world[source];
        if entity.listens & bus_bit(BusEvent::OnHit) != 0
            && source != victim
            && !entity.in_on_hit
            && !entity.died_since(struck)
        {
            entity.in_on_hit = true;
            self.fire(BusEvent::OnHit, source, victim, facts);
            self.world[source].in_on_hit = false;
        }
    }

    #[inline(never)]
    fn after_damage(&mut self, frame: &Frame, strike: Strike, parts: &[Part<'_>], struck: u64) {
        let taken = Part::portions(parts, |part| part.amount as f64);
        let Strike { victim, pool, tags, .. } = strike;
        // One whom a handler killed may have respawned far away.
        let place = if self.world[victim].died_since(struck) { frame.agent } else { victim };
        if taken.iter().any(|part| part.amount > 0.0) {
            self.mitigated_damage(
                Checkpoint::AfterDamage,
                frame,
                [victim, place],
                (pool, tags, taken),
                &[],
            );
        }
    }

    /// Tells each part, of which the pool takes the first first. Gives the blow's size and what the pool takes.
    #[inline(always)]
    pub(super) fn tell_damage(
        &mut self,
        [source, victim]: [Slot; 2],
        cause: Cause,
        pool: PoolId,
        parts: &[Part<'_>],
    ) -> DepletionFacts {
        let (left, mut facts) = (self.world[victim].pool(pool).value, DepletionFacts::default());
        if self.world.stage.notes_struck {
            self.world.stage.struck.push(victim);
        }
        for part in parts {
            let size = part.amount - part.absorbed;
            let applied = size.min(left - facts.applied);
            facts = DepletionFacts {
                amount: (facts.amount + size).min(FULLEST),
                applied: facts.applied + applied,
            };
            self.score_part([source, victim], cause, part, applied);
            self.tell_part([source, victim], cause, pool, part, applied);
        }
        facts
    }

    #[inline(always)]
    fn score_part(
        &mut self,
        [source, victim]: [Slot; 2],
        cause: Cause,
        part: &Part<'_>,
        applied: i64,
    ) {
        if part.absorbed + applied > 0
            && let Some((scorekeeper, View { world, .. })) = self.scorekeeper()
        {
            let seats = [world[source].seat(), world[victim].seat()];
            let (kind, lost) =
                (BlowKind::new(cause, part.damage_type), (part.absorbed + applied) as u64);
            scorekeeper.blow(
                if source == NOBODY { seats[1] } else { seats[0] },
                seats[1],
                kind,
                lost,
                world.now,
            );
        }
    }

    #[inline(always)]
    fn tell_part(
        &mut self,
        [source, victim]: [Slot; 2],
        cause: Cause,
        pool: PoolId,
        part: &Part<'_>,
        applied: i64,
    ) {
        self.tell(EventMask::DAMAGE, source, victim, move |view| {
            let names = &view.program.names;
            let (ability, affect) = match cause {
                Cause::Ability(ability) => (Some(names.abilities[ability.index()].clone()), None),
                Cause::Affect(affect) => (None, Some(names.affects[affect.index()].clone())),
                Cause::Attack(_) | Cause::Unarmed | Cause::Other => (None, None),
            };
            EventKind::Damage {
                damage_type: part.damage_type.map(|id| names.damage_types[id.index()].clone()),
                pool: names.pools[pool.index()].clone(),
                ability,
                affect,
                raw: part.raw,
                resisted: part.resisted(),
                soaked: part.soaked,
                absorbed: part.absorbed,
                applied,
                overflow: part.amount - part.absorbed - applied,
            }
        });
    }
}
