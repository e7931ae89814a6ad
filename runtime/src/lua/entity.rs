//! The methods of a handle.

use fracas_luau::api::Section;
use mlua::{Error, IntoLuaMulti, Lua, Result, Table, Value};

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
    fn read<R: IntoLuaMulti>(
        &self,
        name: &'static str,
        read: impl Fn(&Lua, &mut Host<'_>, Slot, [&Value; 2]) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        let method = function(self.lua, move |lua, host, (on, a, b): (Value, Value, Value)| {
            let slot = host.run.slot(&on).ok_or_else(|| needs_colon("self", name))?;
            host.run.meter.charge(350);
            read(lua, host, slot, [&a, &b])
        })?;
        self.table.raw_set(name, method)
    }

    fn act(
        &self,
        name: &'static str,
        ask: impl Fn(&mut Host<'_>, [&Value; 2]) -> Result<Ask> + Send + 'static,
    ) -> Result<()> {
        self.read(name, move |_, host, target, arguments| {
            let ask = ask(host, arguments)?;
            host.request(target, ask);
            Ok(())
        })
    }
}

pub fn needs_colon(on: &str, method: &str) -> Error {
    Error::runtime(format!("call `{method}` with a colon, as in `{on}:{method}(...)`"))
}

fn reads(methods: &Methods<'_>) -> Result<()> {
    methods.read("id", |lua, host, slot, _| host.string(lua, &*host.view.world[slot].id))?;
    methods.read("name", |lua, host, slot, _| host.string(lua, host.view.display_name(slot)))?;
    methods.read("attr", |_, host, slot, [name, _]| {
        let attr = host.named(Section::Attribute, &host.view.program.pack.attributes, name)?;
        Ok(host.view.world[slot].attr(attr))
    })?;
    methods.read("resource", |_, host, slot, [name, _]| {
        let pool = host.pool(name)?;
        Ok((host.view.world[slot].pool(pool).value - host.spent(slot, pool)) as f64)
    })?;
    methods.read("resource_max", |_, host, slot, [name, _]| {
        Ok(host.view.world[slot].pool(host.pool(name)?).max as f64)
    })?;
    methods.read("has_affect", |_, host, slot, [name, _]| {
        let affect = host.affect(name)?;
        Ok(host.view.has_affect(slot, affect))
    })?;
    methods.read("has_tag", |_, host, slot, [tag, _]| {
        let tag = host.view.program.names.word(&host.text("a tag", tag)?);
        Ok(tag.is_some_and(|tag| host.view.has_tag(slot, tag)))
    })?;
    methods.read("is_player", |_, host, slot, _| Ok(host.view.world[slot].player))?;
    methods.read("is_dead", |_, host, slot, _| Ok(!host.view.world[slot].is_alive()))?;
    methods.read("is_enemy", |_, host, slot, [of, _]| {
        let of = optional(of, |of| host.entity("whose enemy it is", of))?;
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
    methods.read("attack", |_, host, attacker, [target, _]| {
        if attacker != host.run.call.owner {
            return Err(Error::runtime("only `self` can attack, as in `self:attack(target)`"));
        }
        host.request(host.entity("the target", target)?, Ask::Attack);
        Ok(())
    })?;
    methods.act("send", |host, [text, _]| Ok(Ask::Send { text: host.told("the text", text)? }))?;
    methods.act("emit", |host, [name, values]| {
        let name = host.told("the name", name)?.into();
        let entries = optional(values, |values| host.entries("the values", values))?;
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

    fn told(&mut self, what: &str, value: &Value) -> Result<String> {
        let text = self.text(what, value)?;
        self.run.meter.charge_each(text.len() as u64, TOLD_BYTE);
        Ok(text.to_owned())
    }

    /// Hands the script a string.
    pub fn string(&mut self, lua: &Lua, text: impl AsRef<[u8]>) -> Result<Value> {
        let string = lua.create_string(text)?;
        self.run.meter.string(&string.as_bytes());
        Ok(Value::String(string))
    }

    fn options<const N: usize>(
        &mut self,
        what: &str,
        table: &Value,
        keys: [&str; N],
    ) -> Result<[Value; N]> {
        let mut values = [const { Value::Nil }; N];
        for (name, value) in self.entries(what, table)? {
            let index = keys.iter().position(|key| *key == name).ok_or_else(|| {
                Error::runtime(format!("`{name}` is not one of `{}`", keys.join("`, `")))
            })?;
            values[index] = value;
        }
        Ok(values)
    }
}
