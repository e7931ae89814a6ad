//! What an ability costs, and paying it.

use fracas_ir::{Ability, Cost, Currency, PoolId, math};
use smallvec::SmallVec;

use super::Cleared;
use crate::{
    eval::{Frame, View},
    rules::Exec,
    world::{Slot, UsedFrom},
};

/// Costs, floored and summed for each thing that they are paid in.
#[derive(Default)]
pub(crate) struct Bill(SmallVec<[(Currency, i64); 4]>);

impl Bill {
    /// A negative cost is none.
    #[inline(always)]
    fn add(&mut self, of: Currency, amount: f64) {
        let amount = math::count(amount) as i64;
        match self.0.iter_mut().find(|line| line.0 == of) {
            Some(line) => line.1 = line.1.saturating_add(amount),
            None => self.0.push((of, amount)),
        }
    }

    #[inline(always)]
    pub fn pools(&self) -> impl Iterator<Item = (PoolId, i64)> {
        self.0.iter().filter_map(|&(of, amount)| match of {
            Currency::Pool(pool) => Some((pool, amount)),
            Currency::Item(_) | Currency::Charges => None,
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = (Currency, u64)> {
        self.0.iter().map(|&(of, amount)| (of, amount as u64))
    }

    pub fn charges(&self) -> i64 {
        self.0.iter().find(|line| line.0 == Currency::Charges).map_or(0, |line| line.1)
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn bill(&self, actor: Slot, def: &Ability, target: Slot) -> Bill {
        let mut bill = Bill::default();
        for cost in &def.costs {
            bill.add(cost.of, self.read(cost.amount, actor, target));
        }
        bill
    }

    #[inline(always)]
    pub fn can_pay(&self, actor: Slot, bill: &Bill, source: UsedFrom) -> bool {
        bill.0.iter().all(|&(of, amount)| self.has_enough(actor, of, amount, source))
    }

    #[inline(never)]
    fn has_enough(self, actor: Slot, of: Currency, amount: i64, source: UsedFrom) -> bool {
        match of {
            Currency::Pool(pool) => self.can_spend(actor, pool, amount),
            Currency::Item(item) => self.item_count(actor, item) >= amount as u64,
            Currency::Charges => {
                let charges = |index: usize| self.world[actor].items[index].charges.into();
                self.source_item(actor, source).map_or(0, charges) >= amount
            }
        }
    }
}

impl Exec<'_> {
    /// Puts a reaction's costs, which are all of pools, on an empty bill. Says whether the reactor can pay them all.
    #[inline(always)]
    pub fn can_afford(&mut self, costs: &[Cost], frame: &Frame, bill: &mut Bill) -> bool {
        for cost in costs {
            bill.add(cost.of, self.value(cost.amount, frame));
        }
        self.view().can_pay(frame.actor, bill, UsedFrom::Creature)
    }

    pub fn pay_from_pools(&mut self, payer: Slot, bill: &Bill) {
        for (pool, amount) in bill.pools() {
            self.spend(payer, pool, amount);
        }
    }

    #[inline(always)]
    pub fn pay(&mut self, action: &Cleared, def: &Ability, frame: &Frame) {
        if !def.costs.is_empty() {
            self.pay_costs(action, def, frame);
        }
    }

    #[inline(never)]
    fn pay_costs(&mut self, action: &Cleared, def: &Ability, frame: &Frame) {
        let actor = action.actor;
        let bill = self.view().bill(actor, def, action.target);
        for cost in &def.costs {
            // The bill read it in silence; only now may it fault.
            self.value(cost.amount, frame);
        }
        for &(of, amount) in &bill.0 {
            match of {
                Currency::Pool(pool) => self.spend(actor, pool, amount),
                Currency::Item(item) => {
                    // The potion that is drunk is the one that goes.
                    let source = self.view().source_item(actor, action.source);
                    let first = source.filter(|&index| self.world[actor].items[index].item == item);
                    self.withdraw(actor, (item, amount as u64), first, |_, _| {});
                }
                Currency::Charges => {
                    if let Some(index) = self.view().source_item(actor, action.source) {
                        self.single_out(actor, index);
                        let carried = &mut self.world[actor].items[index];
                        carried.charges = carried.charges.saturating_sub(amount as u32);
                    }
                }
            }
        }
    }
}
