//! Which handles a zone has given out. No snapshot holds this, so a restore does not undo it.

use std::{
    collections::{BTreeSet, VecDeque},
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use super::{Entity, LAST_GENERATION, Shared, Slot, World, reusable};
use crate::link::Linked;

/// The fewest births that are remembered. One that is forgotten gets a new handle if it is made again.
const REMEMBERED: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Birth {
    slot: Slot,
    /// A digest of who came, where and when.
    identity: u64,
    generation: u32,
}

/// What had been given out by the last restore.
#[derive(Default)]
struct Given {
    /// For each slot, the first generation that nobody has had.
    unused: Vec<u32>,
    births: BTreeSet<Birth>,
}

reusable! {
    #[derive(Default)]
    pub(crate) struct Births {
        recent: Shared<VecDeque<Birth>>,
        given: Shared<Given>,
    }
}

impl Given {
    /// From `next` on, the generation that this same one had before, or else one that nobody has had.
    fn generation_for(&self, next: Birth) -> u32 {
        let again = self.births.range(next..=Birth { generation: u32::MAX, ..next }).next();
        let unused = self.unused.get(next.slot.0 as usize).copied().unwrap_or(0);
        again.map_or(next.generation.max(unused), |birth| birth.generation)
    }
}

impl World {
    /// Gives an entity a slot, under a handle that has never meant another in this zone.
    pub fn insert_newcomer(&mut self, program: &Linked, entity: Entity) -> Slot {
        let mut digest = DefaultHasher::new();
        let (creature, room) =
            (&program.pack[entity.creature()].name, &self.room(entity.room).name);
        (&entity.name, &entity.id, &entity.team, creature, room, self.now).hash(&mut digest);

        let (identity, mut slot) = (digest.finish(), self.insert(entity));
        loop {
            let next = Birth { slot, identity, generation: self[slot].generation };
            let generation = self.births.given.0.generation_for(next);
            self[slot].generation = generation.min(LAST_GENERATION);
            if generation <= LAST_GENERATION {
                let recent = Arc::make_mut(&mut self.births.recent.0);
                if recent.len() >= REMEMBERED.max(2 * self.entities.len()) {
                    recent.pop_front();
                }
                recent.push_back(Birth { generation, ..next });
                return slot;
            }
            let entity = self[slot].clone();
            self.vacate(slot);
            slot = self.insert(entity);
        }
    }

    /// What a world that takes this one's place must know of its handles.
    pub fn births_so_far(&self) -> Births {
        let mut unused = self.births.given.0.unused.clone();
        unused.resize(unused.len().max(self.entities.len()), 0);
        for (unused, entity) in unused.iter_mut().zip(self.entities.iter()) {
            *unused = (*unused).max(entity.generation + 1);
        }
        let recent = self.births.recent.clone();
        let births = recent.0.iter().copied().collect();
        Births { recent, given: Shared(Arc::new(Given { unused, births })) }
    }
}
