//! Saved pools, under the maxima that the pack now gives.

use std::collections::BTreeMap;

use fracas_ir::PoolId;

use super::Loader;
use crate::world::{Inert, Pool, SavedPool, Slot};

pub(super) type SavedPools = BTreeMap<PoolId, SavedPool>;

impl Loader<'_, '_> {
    pub(super) fn set_pools_as_saved(&mut self, slot: Slot, saved: &SavedPools) {
        for (&id, pool) in saved {
            let absorbs = self.exec.program.pools[id.index()].absorbs;
            let max = if absorbs { pool.value } else { pool.max };
            self.exec.world[slot].put_pool(
                id,
                absorbs,
                Pool { value: pool.value as i64, max: max as i64 },
            );
        }
    }

    /// A pool that the save lacks starts as at a spawn; one whose maximum differs follows its own rule.
    pub(super) fn settle_pools(&mut self, slot: Slot, saved: &SavedPools, inert: &mut Inert) {
        self.exec.start_pools(slot, |pool| !saved.contains_key(&pool));
        self.set_pools_as_saved(slot, saved);
        self.exec.reconcile_pools(slot);
        for (index, name) in self.exec.program.names.pools.iter().enumerate() {
            let mut saved = saved.get(&PoolId::from(index)).copied();
            let fraction = saved.as_mut().map_or(0.0, |saved| std::mem::take(&mut saved.fraction));
            if fraction != 0.0 {
                self.exec.world[slot].rare_mut().fractions.push((index.into(), fraction));
            }
            let loaded = SavedPool::from(self.exec.world[slot].pools()[index]);
            if saved != Some(loaded) {
                let subject = self.subject(slot, "pool_defs", name);
                self.report.compare_pools(&subject, [saved, Some(loaded)]);
                inert.resized.extend(saved.map(|saved| (name.clone(), [loaded, saved])));
            }
        }
    }
}
