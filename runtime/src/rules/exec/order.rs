//! The order in which an area goes.

use std::cmp::Ordering;

use fracas_ir::Order;

use crate::{
    eval::View,
    link::price,
    rules::Exec,
    world::{Pool, Slot},
};

impl View<'_> {
    /// The weaker comes first.
    pub fn compare_shares(&self, first: Slot, second: Slot) -> Ordering {
        let (first, second) = (self.share(first), self.share(second));
        (first.0 * second.1).cmp(&(second.0 * first.1))
    }

    /// Its share of the primary pool, as a fraction. One with no such pool counts as whole.
    fn share(&self, slot: Slot) -> (i128, i128) {
        match self.program.pack.primary_pool.map(|pool| self.world[slot].pool(pool)) {
            Some(Pool { value, max: max @ 1.. }) => (value.into(), max.into()),
            _ => (1, 1),
        }
    }
}

impl Exec<'_> {
    /// Sorts at least the first `limit` of those in spawn order, which settles ties.
    #[inline(never)]
    pub(super) fn sort_area(
        &mut self,
        reached: &mut [Slot],
        order: Order,
        limit: usize,
        focus: Option<[f64; 2]>,
    ) {
        let (view, count) = (self.view(), reached.len());
        self.spend_work(price::each(count * count.max(1).ilog2() as usize));
        match order {
            Order::Spawn => {}
            Order::Nearest => reached.sort_by(|&first, &second| {
                view.distance_from(focus, first).total_cmp(&view.distance_from(focus, second))
            }),
            Order::Weakest => reached.sort_by(|&first, &second| view.compare_shares(first, second)),
            Order::Random => self.draws.put_in_order(reached, limit),
        }
    }
}
