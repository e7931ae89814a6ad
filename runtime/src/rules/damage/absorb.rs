//! Wards and absorb pools, which take a blow before its pool does.

use fracas_ir::{FormulaId, PoolId};
use smallvec::SmallVec;

use super::{
    Part,
    wound::{Strike, Wound},
};
use crate::{
    eval::{BlowTags, DepletionFacts, Frame},
    link::price,
    rules::Exec,
    world::Origin,
};

#[derive(Clone, Copy)]
enum Buffer {
    /// By the serial of its instance.
    Ward(u64),
    Pool(PoolId),
}

impl Exec<'_> {
    /// Gives what came off the pool and its buffers. Buffers that it empties go once all of it is off.
    #[inline(never)]
    pub(super) fn wound_through_buffers(
        &mut self,
        frame: &Frame,
        strike: &Strike<'_>,
        parts: &mut [Part],
    ) -> i64 {
        let (Strike { victim, pool, tags, .. }, pack) = (*strike, &self.program.pack);
        let (absorbs, buffers) =
            (self.program.pools[pool.index()].absorbs, &self.program.buffers[pool.index()]);
        self.spend_work(price::scan(buffers.len()));
        let mut taken = SmallVec::<[(Buffer, DepletionFacts, bool); 4]>::new();
        let mut offer = |exec: &mut Self, buffer, holds: i64, when| {
            let facts = exec.take_share(frame, strike, parts, holds, when);
            if facts.amount > 0 {
                taken.push((buffer, facts, facts.applied == holds));
            }
        };
        if self.world[victim].cover.has_wards() && pack.primary_pool == Some(pool) {
            self.spend_work(price::scan(self.world[victim].affects().len()));
            for index in 0..self.world[victim].affects().len() {
                let instance = &self.world[victim].affects()[index];
                let (def, holds) = (&pack[instance.affect], instance.ward);
                // One that was applied with a size of 0 is used up by the first blow that comes to it.
                if holds > 0 || def.absorbs.is_some() && instance.origin == Origin::Applied {
                    let ward = Buffer::Ward(instance.serial);
                    offer(self, ward, holds, def.absorbs_when);
                }
            }
        }
        for &buffer in buffers {
            let holds = self.world[victim].pool(buffer).value;
            if holds > 0 {
                offer(self, Buffer::Pool(buffer), holds, pack[buffer].absorbs_when);
            }
        }

        let outlasted = self.outlast(victim, pool, parts);
        let (before, wound @ Wound { facts: rest, struck }) =
            self.subtract(frame, victim, pool, parts, absorbs);
        self.tell_damage(frame, strike, parts, before);
        if let Some(held) = outlasted {
            self.fill_again(victim, pool, held);
        }
        for &(buffer, facts, _) in &taken {
            match buffer {
                Buffer::Ward(serial) => {
                    if let Some(index) = self.world[victim].find_instance(serial) {
                        self.world[victim].drain_ward(index, facts.applied);
                    }
                }
                Buffer::Pool(buffer) => self.lower_pool(frame.agent, victim, buffer, facts.applied),
            }
        }
        if outlasted.is_none() {
            self.pool_changed(frame.agent, victim, pool, before);
        }
        let absorbed: i64 = taken.iter().map(|(_, facts, _)| facts.applied).sum();
        // One that the blow is aimed at breaks as those before it do.
        if absorbs && rest.applied > 0 {
            taken.push((Buffer::Pool(pool), rest, self.world[victim].pool(pool).value == 0));
        }
        for &(buffer, facts, is_emptied) in &taken {
            match buffer {
                _ if !is_emptied || self.world[victim].died_since(struck) => {}
                Buffer::Ward(serial) => self.break_ward(strike, serial),
                Buffer::Pool(buffer) => self.deplete(frame, victim, buffer, facts, *tags),
            }
        }
        absorbed + self.aftermath(frame, strike, parts, &wound)
    }

    /// What comes to a buffer that holds so much, and what it takes: of the first type first.
    fn take_share(
        &mut self,
        frame: &Frame,
        strike: &Strike<'_>,
        parts: &mut [Part],
        holds: i64,
        when: Option<FormulaId>,
    ) -> DepletionFacts {
        let mut facts = DepletionFacts::default();
        for part in parts.iter_mut().filter(|part| part.amount > part.absorbed) {
            let passes = when.is_none_or(|when| {
                self.spend_work(self.program.formulas.price([when]).saturating_add(1));
                let tags = BlowTags {
                    damage_type: part.damage_type,
                    chain: strike.own_tags.chain,
                    ..*strike.tags
                };
                self.holds(when, &self.mitigation_frame(frame, strike.victim, tags))
            });
            if passes {
                let comes = part.amount - part.absorbed;
                let share = comes.min(holds - facts.applied);
                part.absorbed += share;
                facts = DepletionFacts {
                    amount: facts.amount.saturating_add(comes),
                    applied: facts.applied + share,
                };
            }
        }
        facts
    }

    /// One that no op could remove stays, empty; so does one that an earlier hook has filled again.
    fn break_ward(&mut self, strike: &Strike<'_>, serial: u64) {
        let entity = &self.world[strike.victim];
        let instance = entity.find_instance(serial).map(|index| &entity.affects()[index]);
        if instance.is_some_and(|instance| instance.origin == Origin::Applied && instance.ward == 0)
        {
            self.expire(strike.victim, serial);
        }
    }
}
