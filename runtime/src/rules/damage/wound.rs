//! The end of the funnel: a mitigated blow comes off a pool, and what follows from that.

use fracas_ir::{BusEvent, Checkpoint, PoolId};

use super::Part;
use crate::{
    EventKind, EventMask,
    eval::{BlowTags, DepletionFacts, Frame, SwingFacts, View},
    link::{Cause, PoolLink, bus_bit},
    rules::{Exec, exec::BlowKind},
    world::{Entity, FULLEST, NOBODY, Pool, Portions, Slot, TagChain, by_key},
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

/// A blow that has come off its pool, of which nothing has followed yet.
#[derive(Clone, Copy)]
pub(crate) struct Wound {
    pub pool: PoolId,
    pub before: Pool,
    pub(super) part: Part<'static>,
    pub facts: DepletionFacts,
}

impl Entity {
    /// Whether a blow at this pool has a ward or an absorb pool to get through.
    #[inline(always)]
    pub(super) fn is_buffered(&self, link: &PoolLink) -> bool {
        for &buffer in &link.buffers {
            if self.pool(buffer).value > 0 {
                return true;
            }
        }
        self.has_wards || link.absorbs
    }

    /// Subtracts a blow, and adds to the threat that it has toward the source. Says whether that is all:
    /// if not, or if events are wanted, [`Exec::follow_blow`] does the rest.
    #[inline(always)]
    pub(super) fn take_blow(
        &mut self,
        source: Slot,
        pool: PoolId,
        link: &PoolLink,
        blow: DepletionFacts,
    ) -> bool {
        self.pools[pool.index()].lower(blow.applied, link.absorbs);
        let Ok(index) = by_key::find(&self.threat, source) else { return false };
        self.threat[index].1 += blow.amount as f64;
        !self.heeds_changes_to(link)
    }
}

impl Exec<'_> {
    /// From absorb to `hurt`. Gives what came off the pool and its buffers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn wound(&mut self, frame: &Frame, strike: &Strike, parts: &mut [Part<'_>]) -> i64 {
        let struck = self.world.serial;
        let (absorbed, facts) = self.absorb_and_subtract(frame, strike, parts);
        let taken = || Part::portions(parts, |part| part.amount as f64);
        self.aftermath(frame, strike, facts, struck, taken);
        absorbed + facts.applied
    }

    #[inline(always)]
    pub(super) fn subtract(
        &mut self,
        parties @ [source, victim]: [Slot; 2],
        pool: PoolId,
        blow: DepletionFacts,
    ) {
        let before = self.world[victim].pool(pool);
        self.world[victim].take_blow(source, pool, &self.program.pools[pool.index()], blow);
        self.follow_blow(parties, pool, before, blow);
    }

    #[inline(always)]
    fn follow_blow(
        &mut self,
        [source, victim]: [Slot; 2],
        pool: PoolId,
        before: Pool,
        blow: DepletionFacts,
    ) {
        self.heed_change(source, victim, pool, before);
        if blow.amount > 0
            && let Err(index) = by_key::find(&self.world[victim].threat, source)
        {
            self.list_threat(victim, index, source, blow.amount as f64);
        }
    }

    #[inline(never)]
    pub fn follow_wound(&mut self, frame: &Frame, victim: Slot, tags: &BlowTags, wound: &Wound) {
        let (Wound { pool, before, ref part, facts }, parties) = (*wound, [frame.agent, victim]);
        self.note_struck(victim);
        self.tell_part(parties, frame.cause, pool, part, facts.applied);
        self.follow_blow(parties, pool, before, facts);
        let strike = Strike { victim, pool, tags: *tags, own_tags: tags.chain };
        let taken = || Part::portions(&[*part], |part| part.amount as f64);
        self.aftermath(frame, &strike, facts, self.world.serial, taken);
    }

    #[inline(always)]
    fn note_struck(&mut self, victim: Slot) {
        if self.world.stage.notes_struck {
            self.world.stage.struck.push(victim);
        }
    }

    /// Handlers, `AfterDamage`, depletion and `hurt`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aftermath(
        &mut self,
        frame: &Frame,
        strike: &Strike,
        facts: DepletionFacts,
        struck: u64,
        taken: impl FnOnce() -> Portions,
    ) {
        let (Strike { victim, pool, ref tags, .. }, source) = (*strike, frame.agent);
        if facts.amount > 0 {
            self.run_blow_handlers(
                [source, victim],
                tags,
                frame.swing_of(*tags),
                facts.amount,
                struck,
            );
        }
        if self.is_heard(Checkpoint::AfterDamage, [victim, source]) {
            self.after_damage(frame, strike, taken(), struck);
        }
        let entity = &self.world[victim];
        if entity.pool(pool).value == 0
            && facts.amount > 0
            && !self.program.pools[pool.index()].absorbs
            && !entity.died_since(struck)
        {
            self.deplete(frame, victim, pool, facts, *tags);
        }
        if facts.applied > 0 {
            self.tell(EventMask::HURT, source, victim, move |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount: facts.applied,
            });
        }
    }

    /// `OnDamageTaken`, then `OnHit`, unless the source's own is already running.
    #[inline(always)]
    fn run_blow_handlers(
        &mut self,
        [source, victim]: [Slot; 2],
        tags: &BlowTags,
        swing: SwingFacts,
        size: i64,
        struck: u64,
    ) {
        let facts = |handler: &mut Frame| {
            (handler.magnitude, handler.blow, handler.swing) = (size as f64, *tags, swing)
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
    fn after_damage(&mut self, frame: &Frame, strike: &Strike, taken: Portions, struck: u64) {
        let Strike { victim, pool, tags, .. } = *strike;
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
        self.note_struck(victim);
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
    pub(super) fn score_part(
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
