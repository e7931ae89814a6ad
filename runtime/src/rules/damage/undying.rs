//! A target for measuring damage: what would empty its health fills it again instead.

use fracas_ir::PoolId;

use super::Part;
use crate::{
    eval::{DepletionFacts, Frame, View},
    rules::Exec,
    world::{FULLEST, NOBODY, Slot},
};

impl View<'_> {
    pub(super) fn is_health(&self, pool: PoolId) -> bool {
        self.program.pack[pool].vital || self.program.pack.primary_pool == Some(pool)
    }

    #[inline]
    pub(super) fn never_empties(&self, slot: Slot, pool: PoolId) -> bool {
        self.world[slot].undying && self.is_health(pool)
    }
}

impl Exec<'_> {
    /// Tells a blow that would empty such a pool as if the pool had taken it all, and fills the pool.
    /// Any other blow is left alone.
    pub(super) fn outlast(
        &mut self,
        frame: &Frame,
        victim: Slot,
        pool: PoolId,
        parts: &[Part<'_>],
    ) -> Option<DepletionFacts> {
        let before = self.world[victim].pool(pool);
        let size =
            || parts.iter().map(|part| part.amount - part.absorbed).fold(0, i64::saturating_add);
        if !self.view().never_empties(victim, pool) || size() < before.value {
            return None;
        }
        self.world[victim].pools[pool.index()].value = FULLEST;
        let facts = self.tell_damage([frame.agent, victim], frame.cause, pool, parts);
        self.world[victim].pools[pool.index()] = before;
        self.set_pool(NOBODY, victim, pool, before.max);
        Some(facts)
    }
}
