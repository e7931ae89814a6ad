//! Wards and absorb pools, which take a blow before its pool does.

use fracas_ir::{FormulaId, PoolId};
use smallvec::SmallVec;

use super::{Part, wound::Strike};
use crate::{
    eval::{BlowTags, DepletionFacts, Frame},
    link::{PoolLink, price},
    rules::Exec,
    world::{Entity, Origin},
};

#[derive(Clone, Copy)]
enum Buffer {
    /// By the serial of its instance.
    Ward(u64),
    Pool(PoolId),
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
}

impl Exec<'_> {
    /// Gives what was absorbed, and the rest of the blow. Buffers that it empties go once all of it is off.
    #[inline(never)]
    pub(super) fn absorb_and_subtract(
        &mut self,
        frame: &Frame,
        strike: &Strike,
        parts: &mut [Part<'_>],
    ) -> (i64, DepletionFacts) {
        let (Strike { victim, pool, tags, .. }, pack) = (*strike, &self.program.pack);
        let mut taken = SmallVec::<[(Buffer, DepletionFacts, bool); 4]>::new();
        let mut offer = |exec: &mut Self, buffer, holds: i64, when| {
            let facts = exec.take_share(frame, strike, parts, holds, when);
            taken.extend((facts.amount > 0).then_some((buffer, facts, facts.applied == holds)));
        };
        if self.world[victim].has_wards && pack.primary_pool == Some(pool) {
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
        for &buffer in &self.program.pools[pool.index()].buffers {
            let holds = self.world[victim].pool(buffer).value;
            if holds > 0 {
                offer(self, Buffer::Pool(buffer), holds, pack[buffer].absorbs_when);
            }
        }

        let outlasted = self.outlast(frame, victim, pool, parts);
        let rest = outlasted
            .unwrap_or_else(|| self.tell_damage([frame.agent, victim], frame.cause, pool, parts));
        let struck = self.world.serial;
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
        let applied = if outlasted.is_some() { 0 } else { rest.applied };
        self.subtract([frame.agent, victim], pool, DepletionFacts { applied, ..rest });
        let absorbed = taken.iter().map(|(_, facts, _)| facts.applied).sum();
        // One that the blow is aimed at breaks as those before it do.
        if self.program.pools[pool.index()].absorbs && rest.applied > 0 {
            taken.push((Buffer::Pool(pool), rest, self.world[victim].pool(pool).value == 0));
        }
        for &(buffer, facts, is_emptied) in &taken {
            match buffer {
                _ if !is_emptied || self.world[victim].died_since(struck) => {}
                Buffer::Ward(serial) => self.break_ward(strike, serial),
                Buffer::Pool(buffer) => self.deplete(frame, victim, buffer, facts, tags),
            }
        }
        (absorbed, rest)
    }

    /// What comes to a buffer that holds so much, and what it takes: of the first type first.
    fn take_share(
        &mut self,
        frame: &Frame,
        strike: &Strike,
        parts: &mut [Part<'_>],
        holds: i64,
        when: Option<FormulaId>,
    ) -> DepletionFacts {
        let mut facts = DepletionFacts::default();
        for part in parts.iter_mut().filter(|part| part.amount > part.absorbed) {
            let passes = when.is_none_or(|when| {
                self.spend_work(self.program.formulas.price([when]).saturating_add(1));
                let tags = BlowTags {
                    damage_type: part.damage_type,
                    chain: strike.own_tags,
                    ..strike.tags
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
    fn break_ward(&mut self, strike: &Strike, serial: u64) {
        let entity = &self.world[strike.victim];
        let instance = entity.find_instance(serial).map(|index| &entity.affects()[index]);
        if instance.is_some_and(|instance| instance.origin == Origin::Applied && instance.ward == 0)
        {
            self.expire(strike.victim, serial);
        }
    }
}
