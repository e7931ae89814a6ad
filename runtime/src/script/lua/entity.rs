//! The methods of a handle.

use fracas_luau::api::Section;
use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::{
    arguments::{number, optional},
    run::{Host, function},
};
use crate::{
    script::{Ask, Request},
    world::Slot,
};

/// A request goes on to run as an op, and a line of text to be told as an event.
const REQUEST: u64 = 4_000;
const TOLD_BYTE: u64 = 40;

pub fn methods(lua: &Lua) -> Result<Table> {
    let methods = Methods { lua, table: lua.create_table()? };
    reads(&methods)?;
    acts(&methods)?;
    Ok(methods.table)
}

struct Methods<'a> {
    lua: &'a Lua,
    table: Table,
}

impl Methods<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        work: impl Fn(&Lua, &mut Host<'_>, Slot, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        let method = function(self.lua, move |lua, host, (on, arguments): (Value, A)| {
            let slot = host.run.slot(&on).ok_or_else(|| needs_colon("self", name))?;
            host.run.meter.charge(350);
            work(lua, host, slot, arguments)
        })?;
        self.table.raw_set(name, method)
    }

    fn act(
        &self,
        name: &'static str,
        ask: impl Fn(&mut Host<'_>, [&Value; 2]) -> Result<Ask> + Send + 'static,
    ) -> Result<()> {
        self.add(name, move |_, host, target, (first, second): (Value, Value)| {
            let ask = ask(host, [&first, &second])?;
            host.request(target, ask);
            Ok(())
        })
    }
}

pub fn needs_colon(on: &str, method: &str) -> Error {
    Error::runtime(format!("call `{method}` with a colon, as in `{on}:{method}(...)`"))
}

fn reads(methods: &Methods<'_>) -> Result<()> {
    methods.add("id", |lua, host, slot, ()| host.string(lua, &*host.view.world[slot].id))?;
    methods.add("name", |lua, host, slot, ()| host.string(lua, host.view.display_name(slot)))?;
    methods.add("attr", |_, host, slot, name: Value| {
        let attr = host.named(Section::Attribute, &host.view.program.pack.attributes, &name)?;
        Ok(host.view.world[host.reader(slot)].attr(attr))
    })?;
    methods.add("resource", |_, host, slot, name: Value| {
        let pool = host.pool(&name)?;
        Ok((host.view.world[host.reader(slot)].pool(pool).value - host.consumed(slot, pool)) as f64)
    })?;
    methods.add("resource_max", |_, host, slot, name: Value| {
        Ok(host.view.world[host.reader(slot)].pool(host.pool(&name)?).max as f64)
    })?;
    methods.add("has_affect", |_, host, slot, name: Value| {
        let affect = host.affect(&name)?;
        Ok(host.view.has_affect(host.reader(slot), affect))
    })?;
    methods.add("has_tag", |_, host, slot, tag: Value| {
        let tag = host.view.program.names.word(&host.text("a tag", &tag)?);
        Ok(tag.is_some_and(|tag| host.view.has_tag(host.reader(slot), tag)))
    })?;
    methods.add("is_player", |_, host, slot, ()| Ok(host.view.world[slot].player))?;
    methods.add("is_dead", |_, host, slot, ()| Ok(!host.view.world[slot].is_alive()))?;
    methods.add("is_enemy", |_, host, slot, of: Value| {
        let of = optional(&of, |of| host.entity("whose enemy it is", of))?;
        Ok(host.view.is_enemy(of.unwrap_or(host.run.call.owner), slot))
    })
}

fn acts(methods: &Methods<'_>) -> Result<()> {
    methods.act("damage", |host, [blow, _]| {
        let [amount, kind, pool] =
            host.options("the blow", blow, ["amount", "type", "resource"])?;
        let types = &host.view.program.pack.damage_types;
        Ok(Ask::Damage {
            amount: number("`amount`", &amount)?,
            damage_type: optional(&kind, |name| host.named(Section::DamageType, types, name))?,
            pool: optional(&pool, |name| host.pool(name))?,
        })
    })?;
    methods.act("heal", |host, [pool, amount]| {
        let pool = optional(pool, |name| host.pool(name))?;
        Ok(Ask::Heal { pool, amount: number("the amount", amount)? })
    })?;
    methods.act("modify_resource", |host, [pool, amount]| {
        Ok(Ask::ModifyResource { pool: host.pool(pool)?, amount: number("the amount", amount)? })
    })?;
    methods.act("apply_affect", |host, [affect, options]| {
        let affect = host.affect(affect)?;
        let [duration, magnitude] =
            optional(options, |all| host.options("the options", all, ["duration", "magnitude"]))?
                .unwrap_or_default();
        Ok(Ask::ApplyAffect {
            affect,
            duration: optional(&duration, |value| number("`duration`", value))?,
            magnitude: optional(&magnitude, |value| number("`magnitude`", value))?,
        })
    })?;
    methods.act("remove_affect", |host, [affect, _]| {
        Ok(Ask::RemoveAffect { affect: host.affect(affect)? })
    })?;
    methods.add("attack", |_, host, attacker, target: Value| {
        if attacker != host.run.call.owner {
            return Err(Error::runtime("only `self` can attack, as in `self:attack(target)`"));
        }
        host.request(host.entity("the target", &target)?, Ask::Attack);
        Ok(())
    })?;
    methods.act("send", |host, [text, _]| {
        Ok(Ask::Send { text: host.text_to_tell("the text", text)? })
    })?;
    methods.act("emit", |host, [name, values]| {
        let name = host.text_to_tell("the name", name)?.into();
        let entries = optional(values, |values| host.named_values("the values", values))?;
        let values = entries.unwrap_or_default().into_iter().map(|(name, value)| {
            let value = match value {
                Value::Boolean(truth) => f64::from(truth),
                _ => number(&format!("`{name}`"), &value)?,
            };
            Ok((name.into(), value))
        });
        Ok(Ask::Emit { name, values: values.collect::<Result<_>>()? })
    })
}

impl Host<'_> {
    fn reader(&self, slot: Slot) -> Slot {
        self.run.call.reader(self.view.world, slot)
    }

    fn request(&mut self, target: Slot, ask: Ask) {
        self.run.meter.charge(REQUEST);
        self.run.reply.requests.push(Request { target, ask });
    }

    pub fn log(&mut self, text: &[u8]) {
        self.run.meter.charge(REQUEST);
        self.run.meter.charge_each(text.len() as u64, TOLD_BYTE);
        if self.run.meter.stop().is_none() {
            self.run.logs.push(String::from_utf8_lossy(text).into_owned());
        }
    }

    fn text_to_tell(&mut self, what: &str, value: &Value) -> Result<String> {
        let text = self.text(what, value)?;
        self.run.meter.charge_each(text.len() as u64, TOLD_BYTE);
        Ok(text.to_owned())
    }

    fn options<const N: usize>(
        &mut self,
        what: &str,
        table: &Value,
        keys: [&str; N],
    ) -> Result<[Value; N]> {
        let mut values = [const { Value::Nil }; N];
        for (name, value) in self.named_values(what, table)? {
            let index = keys.iter().position(|key| *key == name).ok_or_else(|| {
                Error::runtime(format!("`{name}` is not one of `{}`", keys.join("`, `")))
            })?;
            values[index] = value;
        }
        Ok(values)
    }
}
