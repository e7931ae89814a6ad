//! Pools: their maxima, healing and direct writes.

use fracas_ir::{BusEvent, MaxChange, PoolId, cold_path, math};

use crate::{
    EventKind, EventMask,
    eval::{DepletionFacts, Frame, View},
    link::{Barred, PoolLink, price},
    rules::Exec,
    world::{Entity, FULLEST, NOBODY, Pool, Slot, points},
};

impl Entity {
    #[inline(always)]
    pub(super) fn heeds_changes_to(&self, pool: &PoolLink) -> bool {
        let [at_peace, in_a_fight] = pool.wakes_regeneration;
        self.downed || at_peace && (in_a_fight || !self.is_fighting()) && !self.regenerating
    }
}

impl View<'_> {
    /// Whether some vital pool is empty, even one whose maximum has gone.
    pub(crate) fn is_at_zero(&self, slot: Slot) -> bool {
        self.vital_pools(slot).any(|pool| pool.value == 0)
    }

    fn vital_pools(&self, slot: Slot) -> impl Iterator<Item = &Pool> {
        let pools = self.program.pack.pools.iter().zip(self.world[slot].pools());
        pools.filter(|(def, _)| def.vital).map(|(_, pool)| pool)
    }

    /// The maximum that an entity's attributes now give; `None` for an absorb pool.
    pub fn cap(&self, slot: Slot, pool: PoolId) -> Option<i64> {
        self.program.pack[pool].max_attr.map(|attr| points(self.world[slot].attr(attr)).max(0))
    }

    /// Whether it can spend this much: a cost never takes a vital pool's last point.
    pub fn can_spend(&self, slot: Slot, pool: PoolId, amount: i64) -> bool {
        let reserve = i64::from(self.program.pack[pool].vital);
        amount <= 0 || amount <= self.world[slot].pool(pool).value - reserve
    }
}

impl<'a> Exec<'a> {
    pub fn pool_ids(&self) -> impl Iterator<Item = PoolId> + use<> {
        self.spend_work(price::scan(self.program.pack.pools.len()));
        (0..self.program.pack.pools.len()).map(PoolId::from)
    }

    /// Sets a pool within its bounds, with no gate and no depletion. Gives the value that it took.
    #[inline(never)]
    pub fn set_pool(&mut self, agent: Slot, slot: Slot, pool: PoolId, value: i64) -> i64 {
        self.change_pool(agent, slot, pool, |_| value)[1]
    }

    /// The same, from the value that it has. Gives that and the new one.
    #[inline(always)]
    fn change_pool(
        &mut self,
        agent: Slot,
        slot: Slot,
        pool: PoolId,
        change: impl FnOnce(i64) -> i64,
    ) -> [i64; 2] {
        let (link, before) = (&self.program.pools[pool.index()], self.world[slot].pool(pool));
        let value = change(before.value);
        let max = if link.absorbs { value.clamp(0, FULLEST) } else { before.max };
        let value = value.min(max).max(0);
        self.replace_pool(agent, slot, pool, Pool { value, max });
        [before.value, value]
    }

    /// Takes points that it has off a pool.
    #[inline(always)]
    pub fn lower_pool(&mut self, agent: Slot, slot: Slot, pool: PoolId, amount: i64) {
        let after =
            self.world[slot].pool(pool).less(amount, self.program.pools[pool.index()].absorbs);
        self.replace_pool(agent, slot, pool, after);
    }

    #[inline(always)]
    fn replace_pool(&mut self, agent: Slot, slot: Slot, pool: PoolId, after: Pool) {
        let absorbs = self.program.pools[pool.index()].absorbs;
        if self.is_pool_followed(slot, pool) {
            cold_path();
            let before = self.world[slot].put_pool(pool, absorbs, after);
            self.follow_pool(agent, slot, pool, before);
        } else {
            self.world[slot].put_pool(pool, absorbs, after);
        }
    }

    #[inline(always)]
    fn is_pool_followed(&self, slot: Slot, pool: PoolId) -> bool {
        self.world[slot].heeds_changes_to(&self.program.pools[pool.index()])
            || self.wants(EventMask::POOL_CHANGED)
    }

    #[inline(always)]
    pub(super) fn pool_changed(&mut self, agent: Slot, slot: Slot, pool: PoolId, before: Pool) {
        if self.is_pool_followed(slot, pool) {
            self.follow_pool(agent, slot, pool, before);
        }
    }

    /// What follows a change to a pool.
    #[inline(never)]
    fn follow_pool(&mut self, agent: Slot, slot: Slot, pool: PoolId, before: Pool) {
        let (after, link) = (self.world[slot].pool(pool), &self.program.pools[pool.index()]);
        if (before.value, before.max) == (after.value, after.max)
            || self.world.stage.arriving == slot
        {
            return;
        }
        self.tell(EventMask::POOL_CHANGED, agent, slot, move |view| EventKind::PoolChanged {
            pool: view.program.names.pools[pool.index()].clone(),
            from: before.value,
            to: after.value,
            max: after.max,
        });
        if self.world[slot].downed && link.is_vital && after.value > before.value {
            let is_empty = |pool: &Pool| pool.max > 0 && pool.value == 0;
            let is_still_downed = self.view().vital_pools(slot).any(is_empty);
            self.world[slot].downed = is_still_downed;
        }
        if link.wakes_regeneration[usize::from(self.world[slot].is_fighting())] {
            self.wake_regeneration(slot);
        }
    }

    /// Brings each pool into line with its maximum's attribute.
    pub(crate) fn reconcile_pools(&mut self, slot: Slot) {
        for pool in self.pool_ids() {
            let before = self.world[slot].pool(pool);
            let Some(max) = self.view().cap(slot, pool).filter(|&max| max != before.max) else {
                continue;
            };
            let last_point = before.value.min(1);
            let value = match self.program.pack[pool].on_max_change {
                _ if !self.world[slot].is_alive() => before.value,
                MaxChange::Shift => (before.value + max - before.max).max(last_point),
                MaxChange::Ratio if before.max > 0 => {
                    let scaled =
                        i128::from(before.value) * i128::from(max) / i128::from(before.max);
                    (scaled as i64).max(last_point)
                }
                _ => before.value,
            };
            // It is an event, and one attribute may be the maximum of many pools.
            self.spend_work(price::OP);
            self.replace_pool(NOBODY, slot, pool, Pool { value: value.min(max), max });
        }
        self.note_reactions(slot);
    }

    /// Fills every pool to its maximum, and empties the absorb pools.
    pub fn fill_pools(&mut self, slot: Slot) {
        for pool in self.pool_ids() {
            let max = self.view().cap(slot, pool).unwrap_or(0);
            self.replace_pool(NOBODY, slot, pool, Pool { value: max, max });
        }
        self.note_reactions(slot);
    }

    /// Fills every pool, then gives those that are new their `start`.
    pub(crate) fn start_pools(&mut self, slot: Slot, is_new: impl Fn(PoolId) -> bool) {
        self.fill_pools(slot);
        let frame = self.frame(slot, slot);
        for pool in self.pool_ids().filter(|&pool| is_new(pool)) {
            if let Some(start) = self.program.pack[pool].start {
                let start = points(self.value(start, &frame));
                self.set_pool(NOBODY, slot, pool, start);
            }
        }
    }

    /// A direct write to the run's target, past the gate. Emptying a vital pool is depletion.
    pub fn write_pool(&mut self, frame: &Frame, pool: PoolId, value: i64) {
        let slot = frame.target;
        let Pool { value: before, max } = self.world[slot].pool(pool);
        let value = if value <= 0 && self.view().never_empties(slot, pool) { max } else { value };
        let after = self.set_pool(frame.agent, slot, pool, value);
        if before > 0 && after == 0 && self.program.pack[pool].vital {
            let facts = DepletionFacts { amount: before - value, applied: before };
            self.deplete(frame, slot, pool, facts, Default::default());
        }
    }

    fn write_for_op(&mut self, frame: &Frame, pool: PoolId, value: i64, lethal: bool) {
        if lethal {
            self.write_pool(frame, pool, value);
        } else {
            self.set_pool(frame.agent, frame.target, pool, value);
        }
    }

    pub fn modify_resource(
        &mut self,
        frame: &Frame,
        pool: PoolId,
        amount: f64,
        lethal: bool,
    ) -> bool {
        let change = points(amount);
        let passes = self.gate_if(change < 0, frame);
        if passes {
            let value = self.world[frame.target].pool(pool).value + change;
            self.write_for_op(frame, pool, value, lethal);
        }
        passes
    }

    pub fn set_resource(
        &mut self,
        frame: &Frame,
        pool: PoolId,
        amount: f64,
        take_higher: bool,
        lethal: bool,
    ) -> bool {
        let before = self.world[frame.target].pool(pool).value;
        let value = if take_higher { points(amount).max(before) } else { points(amount) };
        let passes = self.gate_if(value.max(0) < before, frame);
        if passes {
            self.write_for_op(frame, pool, value, lethal);
        }
        passes
    }

    #[inline(always)]
    pub fn heal(&mut self, frame: &Frame, pool: Option<PoolId>, amount: f64) -> bool {
        let (healer, target) = (frame.agent, frame.target);
        if !self.world[target].is_alive() {
            return false;
        }
        let may_rise = !self.world[target].barred.any_of(Barred::BEING_HEALED);
        let Some(pool) = pool.or(self.program.pack.primary_pool).filter(|_| may_rise) else {
            return true;
        };
        let amount = math::count(amount);
        if let Some(oracle) = &mut self.draws.oracle {
            cold_path();
            let parties = [healer, target].map(|slot| self.world.handle(slot));
            oracle.heal_is_offered(parties, pool, amount);
        }
        let is_health = self.view().is_health(pool);
        let seat = self.world[if healer == NOBODY { target } else { healer }].seat();
        let [before, after] = self.change_pool(healer, target, pool, |value| value + amount as i64);
        let amount = after - before;
        if amount > 0 {
            if is_health {
                self.outbox.ledger.count_healing(seat, amount as u64);
            }
            self.tell(EventMask::HEALED, healer, target, move |view| EventKind::Healed {
                pool: view.program.names.pools[pool.index()].clone(),
                amount,
            });
            self.fire(BusEvent::OnHealed, target, healer, |_| {});
        }
        true
    }

    /// Pays a cost that [`View::can_spend`] allowed. It is no depletion.
    pub fn spend(&mut self, slot: Slot, pool: PoolId, amount: i64) {
        if let Some(oracle) = &mut self.draws.oracle {
            cold_path();
            oracle.cost_is_paid(self.world.handle(slot), pool, amount);
        }
        self.change_pool(slot, slot, pool, |value| value - amount);
    }
}
