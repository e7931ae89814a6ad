//! The damage funnel, which every blow goes down.

use fracas_ir::{BusEvent, Checkpoint, PoolId, math};
use smallvec::SmallVec;

use super::Mitigated;
use crate::{
    EventKind, EventMask,
    eval::{BlowTags, DepletionFacts, Frame, View},
    link::{Cause, bus_bit, checkpoint_bit, price},
    rules::Exec,
    rules::exec::{BlowKind, Parry},
    world::{NOBODY, Slot},
};

#[derive(Clone, Copy)]
pub(crate) struct Blow {
    /// Raw, and not rounded.
    pub amount: f64,
    pub pool: Option<PoolId>,
    pub tags: BlowTags,
}

/// Those whom a redirected blow has come by, latest first.
pub(crate) struct Visited<'a> {
    pub victim: Slot,
    pub before: Option<&'a Visited<'a>>,
}

impl Exec<'_> {
    /// Deals a blow for whoever has the credit of the run's. Gives what came off pools and buffers.
    pub fn deal(&mut self, frame: &Frame, victim: Slot, blow: &Blow) -> i64 {
        if victim == frame.actor && frame.agent_at_actor != frame.agent {
            return self.deal(&Frame { agent: frame.agent_at_actor, ..*frame }, victim, blow);
        }
        if self.gate(frame, victim) { self.funnel(frame, victim, blow, None) } else { 0 }
    }

    /// From past the gate.
    #[inline(never)]
    fn funnel(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow,
        before: Option<&Visited<'_>>,
    ) -> i64 {
        let Some(pool) = self.route(blow).filter(|&pool| self.world[victim].pool(pool).max > 0)
        else {
            return 0;
        };
        if self.shrugs_off(victim) {
            return 0;
        }
        let mut mitigated = self.mitigate(frame, victim, blow);
        if self.view().listens(victim, checkpoint_bit(Checkpoint::OnDamageTaken))
            && mitigated.amount > 0
        {
            let visited = &Visited { victim, before };
            match self.damage_reactions(frame.agent, pool, blow, mitigated.amount, visited) {
                Parry::Reduced(amount) => mitigated.amount = amount,
                Parry::Cancelled => return 0,
                Parry::Redirected(victim) if !self.gate(frame, victim) => return 0,
                Parry::Redirected(victim) => {
                    return self.funnel(frame, victim, blow, Some(visited));
                }
            }
        }
        self.wound(frame, victim, pool, blow.tags, &mitigated)
    }

    #[inline(always)]
    fn route(&self, blow: &Blow) -> Option<PoolId> {
        blow.pool.or_else(|| match blow.tags.damage_type {
            Some(damage_type) => self.program.damage_types[damage_type.index()].pool,
            None => self.program.pack.primary_pool,
        })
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

    /// From absorb to `hurt`.
    #[inline(always)]
    pub fn wound(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: BlowTags,
        blow: &Mitigated,
    ) -> i64 {
        let (source, entity) = (frame.agent, &self.world[victim]);
        self.spend_work(price::scan(
            entity.threat.len() + self.program.buffers[pool.index()].len(),
        ));
        let absorbed = self.absorbable(victim, pool, blow.amount);
        let (size, before) = (blow.amount - absorbed, entity.pool(pool));
        let applied = size.min(before.value);
        self.tell_damage(frame, victim, pool, tags, *blow, [absorbed, applied]);
        if self.world.stage.notes_struck {
            self.world.stage.struck.push(victim);
        }
        let broken = self.absorb(source, victim, pool, if absorbed > 0 { blow.amount } else { 0 });
        if size > 0 {
            self.lower_pool(source, victim, pool, applied);
            self.add_threat(victim, source, size as f64);
        }

        let struck = self.world.serial;
        for (ward, facts) in broken {
            if !self.world[victim].died_since(struck) {
                self.deplete(frame, victim, ward, facts, tags);
            }
        }
        if size > 0 {
            let facts = DepletionFacts { amount: size, applied };
            self.aftermath(frame, victim, pool, &tags, facts, struck);
        }
        if applied > 0 {
            self.tell(EventMask::HURT, source, victim, move |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount: applied,
            });
        }
        absorbed + applied
    }

    /// How much of a blow the buffers in front of a pool can take.
    #[inline(always)]
    fn absorbable(&self, victim: Slot, pool: PoolId, amount: i64) -> i64 {
        let (buffers, entity) = (self.program.buffers[pool.index()].iter(), &self.world[victim]);
        buffers.fold(0, |sum, &buffer| amount.min(sum + entity.pool(buffer).value))
    }

    /// Takes what they can of a blow off the buffers, and gives those that it emptied.
    fn absorb(
        &mut self,
        source: Slot,
        victim: Slot,
        pool: PoolId,
        mut amount: i64,
    ) -> SmallVec<[(PoolId, DepletionFacts); 1]> {
        let mut broken = SmallVec::new();
        for &buffer in &self.program.buffers[pool.index()] {
            let applied = amount.min(self.world[victim].pool(buffer).value);
            if applied > 0 {
                self.lower_pool(source, victim, buffer, applied);
                if self.world[victim].pool(buffer).value == 0 {
                    broken.push((buffer, DepletionFacts { amount, applied }));
                }
                amount -= applied;
            }
        }
        broken
    }

    /// `OnDamageTaken`; `OnHit`, unless the source's own is already running; then depletion.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn aftermath(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: &BlowTags,
        blow: DepletionFacts,
        struck: u64,
    ) {
        let source = frame.agent;
        let facts = |handler: &mut Frame| {
            (handler.magnitude, handler.blow, handler.swing) =
                (blow.amount as f64, *tags, frame.swing_of(*tags));
        };
        if !self.world[victim].died_since(struck) {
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
        if self.world[victim].pool(pool).value == 0 && !self.world[victim].died_since(struck) {
            self.deplete(frame, victim, pool, blow, *tags);
        }
    }

    #[inline(always)]
    fn tell_damage(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: BlowTags,
        blow: Mitigated,
        [absorbed, applied]: [i64; 2],
    ) {
        let (source, cause, damage_type) = (frame.agent, frame.cause, tags.damage_type);
        if absorbed + applied > 0 {
            self.score(|scorekeeper, View { world, .. }| {
                let seats = [if source == NOBODY { victim } else { source }, victim]
                    .map(|slot| world[slot].seat());
                scorekeeper.blow(
                    seats[0],
                    seats[1],
                    BlowKind::new(cause, damage_type),
                    (absorbed + applied) as u64,
                    world.now,
                );
            });
        }
        self.tell(EventMask::DAMAGE, source, victim, move |view| {
            let names = &view.program.names;
            let (ability, affect) = match cause {
                Cause::Ability(ability) => (Some(names.abilities[ability.index()].clone()), None),
                Cause::Affect(affect) => (None, Some(names.affects[affect.index()].clone())),
                Cause::Attack(_) | Cause::Unarmed | Cause::Other => (None, None),
            };
            EventKind::Damage {
                damage_type: damage_type.map(|id| names.damage_types[id.index()].clone()),
                pool: names.pools[pool.index()].clone(),
                ability,
                affect,
                raw: blow.raw,
                resisted: blow.resisted(),
                soaked: blow.soaked,
                absorbed,
                applied,
                overflow: blow.amount - absorbed - applied,
            }
        });
    }
}
