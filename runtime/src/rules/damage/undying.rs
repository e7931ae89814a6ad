//! A target for measuring damage: what would empty its health fills it again instead.

use fracas_ir::PoolId;

use super::Part;
use crate::{
    eval::View,
    rules::Exec,
    world::{FULLEST, NOBODY, Pool, Slot},
};

impl View<'_> {
    #[inline(always)]
    pub(super) fn is_health(&self, pool: PoolId) -> bool {
        self.program.pools[pool.index()].is_vital || self.program.pack.primary_pool == Some(pool)
    }

    #[inline]
    pub(super) fn never_empties(&self, slot: Slot, pool: PoolId) -> bool {
        self.world[slot].undying && self.is_health(pool)
    }
}

impl Exec<'_> {
    /// If a blow would empty such a pool, makes it deep enough to take it all, and gives it as it was.
    #[inline]
    pub(super) fn outlast(&mut self, victim: Slot, pool: PoolId, parts: &[Part]) -> Option<Pool> {
        let size =
            || parts.iter().map(|part| part.amount - part.absorbed).fold(0, i64::saturating_add);
        let held = self.view().never_empties(victim, pool).then(|| self.world[victim].pool(pool));
        let held = held.filter(|held| size() >= held.value)?;
        self.world[victim].put_pool(
            pool,
            self.program.pools[pool.index()].absorbs,
            Pool { value: FULLEST, ..held },
        );
        Some(held)
    }

    #[cold]
    pub(super) fn fill_again(&mut self, victim: Slot, pool: PoolId, held: Pool) {
        self.world[victim].put_pool(pool, self.program.pools[pool.index()].absorbs, held);
        self.set_pool(NOBODY, victim, pool, held.max);
    }
}
