//! The methods of `rx`. What a checkpoint does not allow does nothing.

use fracas_ir::{Checkpoint, PoolId, Quantity};
use fracas_luau::api::{Allowed, Site};
use mlua::{Error, IntoLuaMulti, Lua, Result, Table, Value};

use super::{
    arguments::number,
    entity::needs_colon,
    run::{Host, function},
};
use crate::world::{Slot, points};

pub fn methods(lua: &Lua) -> Result<Table> {
    let rx = lua.create_table()?;
    add(lua, &rx, "modify", |lua, host, what, amount| {
        let what = host.text("what to modify", what)?;
        let changed = host.modify(&what, number("the amount", amount)?);
        changed.map_or(Ok(()), |field| host.refresh(lua, field))
    })?;
    add(lua, &rx, "cancel", |_, host, _, _| {
        host.run.reply.verdict.cancel = host.allowed().is_some_and(|allowed| allowed.cancel);
        Ok(())
    })?;
    add(lua, &rx, "replace_target", |_, host, target, _| {
        if host.allowed().is_some_and(|allowed| allowed.replace_target) {
            host.run.reply.verdict.redirect = Some(host.entity("the target", target)?);
        }
        Ok(())
    })?;
    add(lua, &rx, "consume_resource", |_, host, pool, amount| {
        let pool = host.pool(pool)?;
        host.consume(pool, number("the amount", amount)?)
    })?;
    Ok(rx)
}

fn add<R: IntoLuaMulti>(
    lua: &Lua,
    rx: &Table,
    name: &'static str,
    work: impl Fn(&Lua, &mut Host<'_>, &Value, &Value) -> Result<R> + Send + 'static,
) -> Result<()> {
    let address = rx.to_pointer().addr();
    let method = function(lua, move |lua, host, (on, a, b): (Value, Value, Value)| {
        if !on.is_table() || on.to_pointer().addr() != address {
            return Err(needs_colon("rx", name));
        }
        host.run.meter.charge(350);
        work(lua, host, &a, &b)
    })?;
    rx.raw_set(name, method)
}

impl Host<'_> {
    fn allowed(&self) -> Option<Allowed> {
        match self.run.call.cue.site() {
            Site::Reaction(checkpoint) => Some(Allowed::at(checkpoint)),
            Site::ReactionOp(_) | Site::Module => todo!("rules"),
            Site::Event | Site::Op => None,
        }
    }

    /// Returns the field of `ev` that shows the change.
    fn modify(&mut self, what: &str, by: f64) -> Option<&'static str> {
        use Checkpoint::*;
        let matter = self.view.world.stage.matter(self.run.call.matter)?;
        let (is_its_roll, verdict) =
            (matter.by == self.run.call.owner, &mut self.run.reply.verdict);
        let (quantity, field) = match (matter.checkpoint, what) {
            (ToHit, "ac") => (Quantity::Dc, "dc"),
            (BeforeRoll | AfterRoll, "ac") if !is_its_roll => (Quantity::Dc, "dc"),
            (BeforeRoll | AfterRoll, "total") if is_its_roll => (Quantity::Total, "total"),
            (OnDamageTaken, "amount") if by < 0.0 => (Quantity::Amount, "amount"),
            _ => return None,
        };
        let mut sum = (verdict.adjustment(quantity).unwrap_or(0.0) + by).clamp(f64::MIN, f64::MAX);
        if matter.checkpoint == OnDamageTaken {
            sum = points(matter.blow_amount() + sum).max(0) as f64 - matter.blow_amount();
        }
        verdict.adjustments.retain(|entry| entry.0 != quantity);
        verdict.adjustments.extend((sum != 0.0).then_some((quantity, sum)));
        Some(field)
    }

    fn consume(&mut self, pool: PoolId, amount: f64) -> Result<bool> {
        if amount < 0.0 {
            return Err(Error::runtime("a cost cannot be negative"));
        }
        let (owner, amount) = (self.run.call.owner, points(amount));
        let total = self.consumed(owner, pool) + amount;
        let can_pay = self.view.can_spend(owner, pool, total);
        if can_pay && amount > 0 {
            let spent = &mut self.run.reply.spent;
            match spent.iter_mut().find(|entry| entry.0 == pool) {
                Some(entry) => entry.1 = total,
                None => spent.push((pool, total)),
            }
        }
        Ok(can_pay)
    }

    /// What this run has so far taken from an entity's pool.
    pub fn consumed(&self, slot: Slot, pool: PoolId) -> i64 {
        let spent = self.run.reply.spent.iter().find(|entry| entry.0 == pool);
        spent.filter(|_| slot == self.run.call.owner).map_or(0, |entry| entry.1)
    }
}
