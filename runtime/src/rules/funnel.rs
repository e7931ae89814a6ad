//! The damage funnel, which every blow goes down.

use fracas_ir::{BusEvent, PoolId, math};

use super::{BlowTags, DepletionFacts, Exec, Frame, mitigation::Mitigated, reactions::Parry};
use crate::{
    EventKind, EventMask,
    probe::{Cause, Impact},
    program::bus_bit,
    world::{NOBODY, Slot},
};

#[derive(Clone, Copy)]
pub(super) struct Blow {
    /// Raw, and not rounded.
    pub amount: f64,
    pub pool: Option<PoolId>,
    pub tags: BlowTags,
}

/// Those whom a redirected blow has come by, latest first.
pub(super) struct Visited<'a> {
    pub victim: Slot,
    pub before: Option<&'a Visited<'a>>,
}

impl Exec<'_> {
    /// Deals a blow for the run's agent. Gives what came off pools and buffers.
    #[inline(always)]
    pub(super) fn deal(&mut self, frame: &Frame, victim: Slot, blow: &Blow) -> i64 {
        self.funnel(frame, blow, &Visited { victim, before: None })
    }

    fn funnel(&mut self, frame: &Frame, blow: &Blow, visited: &Visited<'_>) -> i64 {
        let victim = visited.victim;
        if !self.gate(frame, victim) {
            return 0;
        }
        let Some(pool) = self.route(blow).filter(|&pool| self.world[victim].pool(pool).max > 0)
        else {
            return 0;
        };
        if self.shrugs_off(victim) {
            return 0;
        }
        let mut mitigated = self.mitigate(frame, victim, blow);
        if self.program.reacts && mitigated.amount > 0 {
            match self.damage_reactions(frame.agent, pool, blow, mitigated.amount, visited) {
                Parry::Reduced(amount) => mitigated.amount = amount,
                Parry::Cancelled => return 0,
                Parry::Redirected(victim) => {
                    return self.funnel(frame, blow, &Visited { victim, before: Some(visited) });
                }
            }
        }
        self.wound(frame, victim, pool, blow.tags, &mitigated)
    }

    #[inline]
    fn route(&self, blow: &Blow) -> Option<PoolId> {
        blow.pool.or_else(|| match blow.tags.damage_type {
            Some(damage_type) => self.program.damage_types[damage_type.index()].pool,
            None => self.program.pack.primary_pool,
        })
    }

    /// Whether invulnerability ignores a blow. One that counts moves the deadline.
    #[inline]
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
    fn wound(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: BlowTags,
        blow: &Mitigated,
    ) -> i64 {
        let (source, buffers) = (frame.agent, &self.program.buffers[pool.index()]);
        let entity = &self.world[victim];
        let absorbed = (buffers.iter())
            .fold(0, |sum, &buffer| blow.amount.min(sum + entity.pool(buffer).value));
        let (size, before) = (blow.amount - absorbed, entity.pool(pool).value);
        let applied = size.min(before);
        self.tell_damage(frame, victim, pool, tags, blow, [absorbed, applied]);

        let mut left = absorbed;
        for &buffer in buffers {
            let held = self.world[victim].pool(buffer).value;
            left -= held - self.set_pool(source, victim, buffer, held - left);
        }
        if size == 0 {
            return absorbed;
        }

        let struck = self.world.serial;
        self.set_pool(source, victim, pool, before - applied);
        self.add_threat(victim, source, size as f64);
        let facts = |handler: &mut Frame| {
            (handler.magnitude, handler.blow, handler.swing) = (size as f64, tags, frame.swing);
        };
        self.fire(BusEvent::OnDamageTaken, victim, source, facts);
        if self.view().listens(source, bus_bit(BusEvent::OnHit)) && source != victim {
            self.on_hit(source, victim, struck, facts);
        }
        let entity = &self.world[victim];
        if entity.pool(pool).value == 0 && !entity.died_since(struck) {
            self.deplete(frame, victim, pool, DepletionFacts { amount: size, applied }, tags);
        }
        if applied > 0 {
            self.tell(EventMask::HURT, source, victim, |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount: applied,
            });
        }
        absorbed + applied
    }

    /// Fires `OnHit`, unless the source's own is already running.
    fn on_hit(&mut self, source: Slot, victim: Slot, struck: u64, facts: impl FnOnce(&mut Frame)) {
        let entity = &mut self.world[source];
        if !entity.in_on_hit && !entity.died_since(struck) {
            entity.in_on_hit = true;
            self.fire(BusEvent::OnHit, source, victim, facts);
            self.world[source].in_on_hit = false;
        }
    }

    #[inline(always)]
    fn tell_damage(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: BlowTags,
        blow: &Mitigated,
        [absorbed, applied]: [i64; 2],
    ) {
        let (source, cause, damage_type) = (frame.agent, frame.cause, tags.damage_type);
        if absorbed + applied > 0 {
            self.measure(|meter, view| {
                meter.blow(&Impact {
                    pulse: view.world.now,
                    source: (source != NOBODY).then(|| view.seat(source)),
                    target: view.seat(victim),
                    cause,
                    damage_type,
                    lost: (absorbed + applied) as u64,
                });
            });
        }
        self.tell(EventMask::DAMAGE, source, victim, |view| {
            let names = &view.program.names;
            let (ability, affect) = match cause {
                Cause::Ability(ability) => (Some(names.abilities[ability.index()].clone()), None),
                Cause::Affect(affect) => (None, Some(names.affects[affect.index()].clone())),
                Cause::Attack(_) | Cause::Other => (None, None),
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
