//! The methods of `rx`. What a checkpoint does not allow does nothing.

use fracas_ir::{Change, Checkpoint, KeptRoll, PoolId, Quantity};
use fracas_luau::api::{Allowed, KEPT_ROLLS};
use mlua::{Error, IntoLuaMulti, Lua, Result, Table, Value};

use super::{
    arguments::{number, optional, wrong},
    entity::{REQUEST, needs_colon},
    record::Field,
    run::{Host, function},
};
use crate::{
    script::{Cue, Verdict},
    world::{Matter, Portion, Slot, points},
};

pub fn methods(lua: &Lua) -> Result<Table> {
    let rx = lua.create_table()?;
    add(lua, &rx, "modify", |host, what, amount| {
        let what = host.text("what to modify", what)?;
        let changed = host.modify(&what, number("the amount", amount)?);
        changed.map_or(Ok(()), |field| host.refresh(field))
    })?;
    add(lua, &rx, "reroll", |host, keep, _| {
        let keep = optional(keep, |keep| host.kept_roll(keep))?.unwrap_or_default();
        if host.heeding(Change::Reroll).is_some() {
            host.run.meter.charge(REQUEST);
            host.run.reply().verdict.rerolls.push(keep);
        }
        Ok(())
    })?;
    add(lua, &rx, "add_damage", |host, part, _| {
        let Some(matter) = host.heeding(Change::AddDamage) else { return Ok(()) };
        host.add_damage(matter, part)?;
        host.refresh(Field::Amount)
    })?;
    add(lua, &rx, "cancel", |host, _, _| {
        if host.heeding(Change::Cancel).is_some() {
            host.run.reply().verdict.cancel = true;
        }
        Ok(())
    })?;
    add(lua, &rx, "replace_target", |host, target, _| {
        if let Some(matter) = host.heeding(Change::Redirect) {
            let victim = host.entity("the target", target)?;
            if matter.may_go_to(victim, host.view.world.stage.redirects) {
                host.run.reply().verdict.redirect = Some(victim);
            }
        }
        Ok(())
    })?;
    add(lua, &rx, "consume_resource", |host, pool, amount| {
        let pool = host.pool(pool)?;
        host.consume(pool, number("the amount", amount)?)
    })?;
    Ok(rx)
}

fn add<R: IntoLuaMulti>(
    lua: &Lua,
    rx: &Table,
    name: &'static str,
    work: impl Fn(&mut Host<'_>, &Value, &Value) -> Result<R> + Send + 'static,
) -> Result<()> {
    let address = rx.to_pointer().addr();
    let method = function(lua, move |_, host, (on, a, b): (Value, Value, Value)| {
        if !on.is_table() || on.to_pointer().addr() != address {
            return Err(needs_colon("rx", name));
        }
        host.run.meter.charge(350);
        work(host, &a, &b)
    })?;
    rx.raw_set(name, method)
}

impl<'a> Host<'a> {
    fn heeding(&self, change: Change) -> Option<&'a Matter> {
        self.matter().filter(|matter| matter.checkpoint.heeds(change))
    }

    /// Returns the field of `ev` that shows the change.
    fn modify(&mut self, what: &str, by: f64) -> Option<Field> {
        let (matter, call) = (self.matter()?, self.run.call);
        let quantity = Allowed::at(matter.checkpoint).quantity(what)?;
        let (is_its_roll, is_a_handler) =
            (matter.by == call.owner, matches!(call.cue, Cue::Reaction(_)));
        let is_ignored = match (matter.checkpoint, what) {
            (Checkpoint::BeforeRoll | Checkpoint::AfterRoll, "ac") => is_a_handler && is_its_roll,
            (Checkpoint::AfterRoll, "total") => is_a_handler && !is_its_roll,
            (Checkpoint::OnDamageTaken, _) => by >= 0.0,
            _ => false,
        };
        if is_ignored {
            return None;
        }
        let verdict = &mut self.run.reply().verdict;
        let (so_far, idle) = (verdict.adjustment(quantity), Verdict::idle(quantity));
        let mut all = if quantity == Quantity::Mult { so_far * by } else { so_far + by };
        all = all.clamp(f64::MIN, f64::MAX);
        if matter.checkpoint == Checkpoint::OnDamageTaken {
            all = points(matter.blow_amount() + all).max(0) as f64 - matter.blow_amount();
        }
        verdict.adjustments.retain(|entry| entry.0 != quantity);
        verdict.adjustments.extend((all != idle).then_some((quantity, all)));
        match quantity {
            Quantity::Total => Some(Field::Total),
            Quantity::Dc => Some(Field::Dc),
            Quantity::Amount | Quantity::Mult => Some(Field::Amount),
            Quantity::Boon | Quantity::Bane => None,
        }
    }

    fn kept_roll(&mut self, word: &Value) -> Result<KeptRoll> {
        let word = self.text("what to keep", word)?;
        let kept = KEPT_ROLLS.iter().find(|kept| *kept.0 == *word).map(|kept| kept.1);
        kept.ok_or_else(|| {
            Error::runtime(format!("a reroll keeps `new`, `higher` or `lower`, not `{word}`"))
        })
    }

    fn add_damage(&mut self, matter: &Matter, part: &Value) -> Result<()> {
        let [amount, dice, kind, critical] =
            self.options("the part", part, ["amount", "dice", "type", "critical"])?;
        let crit = match critical {
            Value::Nil | Value::Boolean(true) => matter.critical(false),
            Value::Boolean(false) => matter.critical(true),
            other => return Err(wrong("`critical`", "a boolean", &other)),
        };
        let damage_type = optional(&kind, |name| self.damage_type(name))?;
        let fixed =
            if amount.is_nil() && !dice.is_nil() { 0.0 } else { number("`amount`", &amount)? };
        let rolled = optional(&dice, |dice| self.roll(dice, crit.dice))?.unwrap_or(0.0);
        let amount = ((fixed + rolled) * crit.mult).clamp(0.0, f64::MAX);
        let parts = &mut self.run.reply().verdict.parts;
        match parts.iter_mut().find(|part| part.damage_type == damage_type) {
            Some(part) => part.amount = (part.amount + amount).min(f64::MAX),
            None => parts.push(Portion { damage_type, amount }),
        }
        self.run.meter.charge(REQUEST);
        Ok(())
    }

    fn consume(&mut self, pool: PoolId, amount: f64) -> Result<bool> {
        if amount < 0.0 {
            return Err(Error::runtime("a cost cannot be negative"));
        }
        let (owner, amount) = (self.run.call.owner, points(amount));
        let total = self.consumed(owner, pool) + amount;
        let can_pay = self.view.can_spend(owner, pool, total);
        if can_pay && amount > 0 {
            let spent = &mut self.run.reply().spent;
            match spent.iter_mut().find(|entry| entry.0 == pool) {
                Some(entry) => entry.1 = total,
                None => spent.push((pool, total)),
            }
        }
        Ok(can_pay)
    }

    /// What this run has so far taken from an entity's pool.
    pub fn consumed(&self, slot: Slot, pool: PoolId) -> i64 {
        let spent =
            self.run.reply.iter().flat_map(|reply| &reply.spent).find(|entry| entry.0 == pool);
        spent.filter(|_| slot == self.run.call.owner).map_or(0, |entry| entry.1)
    }
}
