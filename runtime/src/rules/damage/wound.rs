//! The end of the funnel: a mitigated blow comes off a pool, and what follows from that.

use fracas_ir::{BusEvent, Checkpoint, PoolId};

use super::Part;
use crate::{
    EventKind, EventMask,
    eval::{BlowTags, DepletionFacts, Frame, SwingFacts, View},
    link::{Cause, bus_bit},
    rules::{Exec, exec::BlowKind},
    world::{FULLEST, NOBODY, Slot, TagChain},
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
        let (Strike { victim, pool, tags, .. }, source, struck) =
            (strike, frame.agent, self.world.serial);
        if self.world.stage.notes_struck {
            self.world.stage.struck.push(victim);
        }
        let (entity, link) = (&self.world[victim], &self.program.pools[pool.index()]);
        let is_buffered = entity.has_wards
            || link.absorbs
            || link.buffers.iter().any(|&buffer| entity.pool(buffer).value > 0);
        self.spend_work(link.price);
        let (absorbed, facts) = if is_buffered {
            self.apart_with_parts(frame, parts, |exec, frame, parts| {
                exec.absorb_and_subtract(frame, &{ strike }, parts)
            })
        } else {
            let facts = self.tell_damage(frame, strike, parts);
            self.subtract(source, strike, facts);
            (0, facts)
        };

        let handled = (self.world[victim].listens & bus_bit(BusEvent::OnDamageTaken))
            | (self.world[source].listens & bus_bit(BusEvent::OnHit));
        if handled != 0 && facts.amount > 0 {
            self.run_blow_handlers(
                [source, victim],
                &{ tags },
                frame.swing_of(tags),
                facts.amount,
                struck,
            );
        }
        if self.is_heard(Checkpoint::AfterDamage, [victim, source]) && absorbed + facts.amount > 0 {
            self.apart_with_parts(frame, parts, |exec, frame, parts| {
                exec.after_damage(frame, &{ strike }, parts, struck)
            });
        }
        let entity = &self.world[victim];
        if entity.pool(pool).value == 0
            && facts.amount > 0
            && !link.absorbs
            && !entity.died_since(struck)
        {
            self.apart(frame, move |exec, frame| exec.deplete(frame, victim, pool, facts, tags));
        }
        if self.wants(EventMask::HURT) && facts.applied > 0 {
            let amount = facts.applied;
            self.post(source, victim, move |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount,
            });
        }
        absorbed + facts.applied
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, source: Slot, strike: Strike, blow: DepletionFacts) {
        if blow.amount > 0 {
            self.lower_pool(source, strike.victim, strike.pool, blow.applied);
            self.add_threat(strike.victim, source, blow.amount as f64);
        }
    }

    /// `OnDamageTaken`, then `OnHit`, unless the source's own is already running.
    #[inline(never)]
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
    fn after_damage(&mut self, frame: &Frame, strike: &Strike, parts: &[Part<'_>], struck: u64) {
        let Strike { victim, pool, tags, .. } = *strike;
        // One whom a handler killed may have respawned far away.
        let place = if self.world[victim].died_since(struck) { frame.agent } else { victim };
        let taken = (pool, tags, Part::portions(parts, |part| part.amount as f64));
        self.mitigated_damage(Checkpoint::AfterDamage, frame, [victim, place], taken, &[]);
    }

    /// Tells each part, of which the pool takes the first first. Gives the blow's size and what the pool takes.
    #[inline(always)]
    pub(super) fn tell_damage(
        &mut self,
        frame: &Frame,
        strike: Strike,
        parts: &[Part<'_>],
    ) -> DepletionFacts {
        let Strike { victim, pool, .. } = strike;
        let (source, cause, left) = (frame.agent, frame.cause, self.world[victim].pool(pool).value);
        let mut facts = DepletionFacts::default();
        for &part in parts {
            let size = part.amount - part.absorbed;
            let applied = size.min(left - facts.applied);
            facts =
                DepletionFacts { amount: facts.amount + size, applied: facts.applied + applied };
            if parts.len() > 1 {
                facts.amount = facts.amount.min(FULLEST);
            }
            if part.absorbed + applied > 0 {
                self.score(|scorekeeper, View { world, .. }| {
                    let credited = if source == NOBODY { victim } else { source };
                    let (kind, lost) =
                        (BlowKind::new(cause, part.damage_type), (part.absorbed + applied) as u64);
                    scorekeeper.blow(
                        world[credited].seat(),
                        world[victim].seat(),
                        kind,
                        lost,
                        world.now,
                    );
                });
            }
            self.tell(EventMask::DAMAGE, source, victim, move |view| {
                let names = &view.program.names;
                let (ability, affect) = match cause {
                    Cause::Ability(ability) => {
                        (Some(names.abilities[ability.index()].clone()), None)
                    }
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
                    overflow: size - applied,
                }
            });
        }
        facts
    }
}
