//! The damage funnel, which every blow goes down.

use fracas_ir::{BusEvent, Checkpoint, PoolId, math};
use smallvec::SmallVec;

use super::{Armour, Mitigated};
use crate::{
    EventKind, EventMask,
    eval::{BlowTags, DepletionFacts, Frame, View},
    link::{Cause, bus_bit, checkpoint_bit, price},
    rules::{
        Exec,
        exec::{BlowKind, Parry},
    },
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn deal(&mut self, frame: &Frame, victim: Slot, blow: &Blow) -> i64 {
        if victim == frame.actor && frame.agent_at_actor != frame.agent {
            return self.deal_for_another(frame, blow);
        }
        self.deal_unplanned(frame, victim, blow, None)
    }

    #[inline(never)]
    fn deal_for_another(&mut self, frame: &Frame, blow: &Blow) -> i64 {
        self.deal_unplanned(
            &Frame { agent: frame.agent_at_actor, ..*frame },
            frame.actor,
            blow,
            None,
        )
    }

    /// A blow that is no swing's has no plan, and meets the victim's armour as it is written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deal_unplanned(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow,
        before: Option<&Visited<'_>>,
    ) -> i64 {
        let formulas = &self.program.formulas;
        let armour =
            self.view().armour(victim, blow.tags.damage_type, |factor| formulas.written(factor));
        self.funnel(frame, victim, blow, &armour, before)
    }

    /// The whole way, from the gate.
    #[inline(never)]
    pub fn funnel(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow,
        armour: &Armour,
        before: Option<&Visited<'_>>,
    ) -> i64 {
        let (true, Some(pool)) = (self.gate(frame, victim), blow.pool.or(armour.pool)) else {
            return 0;
        };
        if self.world[victim].pool(pool).max == 0 || self.shrugs_off(victim) {
            return 0;
        }
        let mut mitigated = self.mitigate(frame, victim, blow, armour);
        if self.listens(victim, checkpoint_bit(Checkpoint::OnDamageTaken)) && mitigated.amount > 0 {
            let visited = &Visited { victim, before };
            match self.damage_reactions(frame.agent, pool, blow.tags, mitigated.amount, visited) {
                Parry::Reduced(amount) => mitigated.amount = amount,
                Parry::Cancelled => return 0,
                Parry::Redirected(victim) => return self.redirect(frame, victim, blow, visited),
            }
        }
        self.wound(frame, victim, pool, &blow.tags, &mitigated)
    }

    #[cold]
    fn redirect(&mut self, frame: &Frame, victim: Slot, blow: &Blow, visited: &Visited<'_>) -> i64 {
        self.deal_unplanned(frame, victim, blow, Some(visited))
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wound(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: &BlowTags,
        blow: &Mitigated,
    ) -> i64 {
        let (source, entity, struck) = (frame.agent, &self.world[victim], self.world.serial);
        let link = &self.program.pools[pool.index()];
        let buffers = &link.buffers;
        let absorbed =
            buffers.iter().fold(0, |sum, &buffer| blow.amount.min(sum + entity.pool(buffer).value));
        let size = blow.amount - absorbed;
        let facts = DepletionFacts { amount: size, applied: size.min(entity.pool(pool).value) };
        self.spend_work(price::scan(buffers.len()));
        self.tell_damage(frame, victim, pool, tags, blow, [absorbed, facts.applied]);
        if self.world.stage.notes_struck {
            self.world.stage.struck.push(victim);
        }

        if absorbed > 0 || link.absorbs {
            self.absorb_and_subtract(frame, victim, pool, tags, blow.amount, facts);
        } else {
            self.subtract(source, victim, pool, facts);
        }
        if size > 0 {
            self.aftermath(frame, victim, pool, tags, facts, struck);
        }
        if facts.applied > 0 {
            self.tell(EventMask::HURT, source, victim, move |view| EventKind::Hurt {
                pool: view.program.names.pools[pool.index()].clone(),
                amount: facts.applied,
            });
        }
        absorbed + facts.applied
    }

    #[inline(always)]
    fn subtract(&mut self, source: Slot, victim: Slot, pool: PoolId, blow: DepletionFacts) {
        if blow.amount > 0 {
            self.lower_pool(source, victim, pool, blow.applied);
            self.add_threat(victim, source, blow.amount as f64);
        }
    }

    /// Buffers that a blow empties, one that it is aimed at too, are depleted once all of it has been taken off.
    #[inline(never)]
    fn absorb_and_subtract(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: &BlowTags,
        mut amount: i64,
        rest: DepletionFacts,
    ) {
        let (mut broken, struck) = (SmallVec::<[_; 2]>::new(), self.world.serial);
        for &buffer in &self.program.pools[pool.index()].buffers {
            let applied = amount.min(self.world[victim].pool(buffer).value);
            if applied > 0 {
                self.lower_pool(frame.agent, victim, buffer, applied);
                if self.world[victim].pool(buffer).value == 0 {
                    broken.push((buffer, DepletionFacts { amount, applied }));
                }
                amount -= applied;
            }
        }
        self.subtract(frame.agent, victim, pool, rest);
        if self.program.pools[pool.index()].absorbs && self.world[victim].pool(pool).value == 0 {
            broken.extend((rest.applied > 0).then_some((pool, rest)));
        }
        for (buffer, facts) in broken {
            if !self.world[victim].died_since(struck) {
                self.deplete(frame, victim, buffer, facts, *tags);
            }
        }
    }

    /// `OnDamageTaken`; `OnHit`, unless the source's own is already running; then depletion.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aftermath(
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
        if self.world[victim].pool(pool).value == 0
            && !self.program.pools[pool.index()].absorbs
            && !self.world[victim].died_since(struck)
        {
            self.deplete(frame, victim, pool, blow, *tags);
        }
    }

    #[inline(always)]
    fn tell_damage(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        tags: &BlowTags,
        blow: &Mitigated,
        [absorbed, applied]: [i64; 2],
    ) {
        let (source, cause, damage_type) = (frame.agent, frame.cause, tags.damage_type);
        if absorbed + applied > 0 {
            self.score(|scorekeeper, View { world, .. }| {
                let seats = [
                    world[if source == NOBODY { victim } else { source }].seat(),
                    world[victim].seat(),
                ];
                let (kind, lost) = (BlowKind::new(cause, damage_type), (absorbed + applied) as u64);
                scorekeeper.blow(seats[0], seats[1], kind, lost, world.now);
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
