//! The methods of a handle.

use fracas_ir::{AffectId, Group, Query, Scope};
use fracas_luau::api::Section;
use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::{
    arguments::{number, optional},
    run::{Host, function},
};
use crate::{
    eval::Frame,
    link::Read,
    script::{Ask, Request},
    world::{NOBODY, Notices, Slot},
};

/// A request goes on to run as an op, and a line of text to be told as an event.
pub const REQUEST: u64 = 4_000;
const TOLD_BYTE: u64 = 40;
/// Finding an entity's handle, and putting it in a list.
const LISTED: u64 = 250;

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
    methods.add("id", |lua, host, slot, ()| {
        if host.view.world[slot].master != slot {
            host.view.world.stage.notice(Notices::SUMMONS_ID);
        }
        host.lua_string(lua, host.view.world[host.identity(slot)].id.as_bytes())
    })?;
    methods.add("name", |lua, host, slot, ()| {
        host.string(lua, host.view.display_name(host.identity(slot)))
    })?;
    methods.add("attr", |_, host, slot, name: Value| {
        let attr = host.named(Section::Attribute, &host.view.program.pack.attributes, &name)?;
        if Some(attr) == host.view.program.known.combat_order {
            return Ok(host.view.initiative(host.reader(slot), attr));
        }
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
    methods
        .add("is_player", |_, host, slot, ()| Ok(host.view.world[host.identity(slot)].player))?;
    methods.add("is_dead", |_, host, slot, ()| Ok(!host.view.world[slot].is_alive()))?;
    methods.add("is_enemy", |_, host, slot, of: Value| {
        let of = optional(&of, |of| host.entity("whose enemy it is", of))?;
        let of = of.unwrap_or(host.run.call.owner);
        Ok(host.view.is_enemy(host.reader(of), host.reader(slot)) || host.view.was_enemy(of, slot))
    })?;
    methods
        .add("enemies", |lua, host, slot, ()| host.group(lua, host.reader(slot), Group::Enemies))?;
    methods
        .add("allies", |lua, host, slot, ()| host.group(lua, host.reader(slot), Group::Allies))?;
    methods.add("distance", |_, host, slot, to: Value| {
        let to = optional(&to, |to| host.entity("the other", to))?.unwrap_or(host.run.call.owner);
        Ok(host.view.distance(host.reader(slot), host.reader(to)))
    })?;
    methods.add("stacks", |_, host, slot, (name, from): (Value, Value)| {
        host.of_an_affect(slot, [&name, &from], Query::Stacks, Query::StacksFrom)
    })?;
    methods.add("remaining", |_, host, slot, (name, from): (Value, Value)| {
        host.of_an_affect(slot, [&name, &from], Query::Remaining, Query::RemainingFrom)
    })?;
    methods.add("cooldown", |_, host, slot, name: Value| {
        let ability = host.ability(&name)?;
        Ok(host.view.own_cooldown(host.reader(slot), ability) as f64)
    })
}

fn acts(methods: &Methods<'_>) -> Result<()> {
    methods.act("damage", |host, [blow, _]| {
        let [amount, kind, pool] =
            host.options("the blow", blow, ["amount", "type", "resource"])?;
        Ok(Ask::Damage {
            amount: number("`amount`", &amount)?,
            damage_type: optional(&kind, |name| host.damage_type(name))?,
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
    methods.add("call", |_, host, caller, (ability, target): (Value, Value)| {
        if caller != host.run.call.owner {
            return Err(Error::runtime("only `self` can call, as in `self:call(ability, target)`"));
        }
        let ability = host.ability(&ability)?;
        host.request(host.entity("the target", &target)?, Ask::Call { ability });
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

    /// A source that the zone lacks has only its memory to say who it was.
    fn identity(&self, slot: Slot) -> Slot {
        if slot == NOBODY { self.reader(slot) } else { slot }
    }

    /// As formulas and areas have it.
    fn group(&mut self, lua: &Lua, slot: Slot, group: Group) -> Result<Table> {
        self.run.meter.charge(2_000);
        self.run.meter.charge_each(self.view.world.room_of(slot).living.len() as u64, 50);
        self.run.heed_limits()?;
        let members: Vec<_> = self.view.group(slot, group).collect();
        self.run.meter.charge_each(members.len() as u64, LISTED);
        self.run.meter.add_entries(members.len() as u64);
        self.run.heed_limits()?;
        lua.create_sequence_from(members.into_iter().map(|member| self.run.handle(member)))
    }

    /// A formula's query of all an affect's instances, or of those from one source.
    fn of_an_affect(
        &mut self,
        slot: Slot,
        [name, from]: [&Value; 2],
        of_all: fn(AffectId) -> Query,
        of_one: fn(AffectId, Scope) -> Query,
    ) -> Result<f64> {
        let (affect, bearer) = (self.affect(name)?, self.reader(slot));
        let from = optional(from, |from| self.entity("the source", from))?;
        let query = if from.is_some() { of_one(affect, Scope::Target) } else { of_all(affect) };
        self.run.meter.charge_each(self.view.world[bearer].affects().len() as u64, 4);
        // A memory is the source of its own affects.
        let other = from.filter(|&from| self.reader(from) != bearer);
        let frame = Frame::new(self.view.world, bearer, other.unwrap_or(bearer));
        Ok(self.view.read_once(&Read::Query(Scope::Bare, query), &frame))
    }

    fn request(&mut self, target: Slot, ask: Ask) {
        self.run.meter.charge(REQUEST);
        self.run.reply().requests.push(Request { target, ask });
    }

    pub fn log(&mut self, text: &[u8]) {
        self.run.meter.charge(REQUEST);
        self.run.meter.charge_each(text.len() as u64, TOLD_BYTE);
        if self.run.meter.stop().is_none() {
            self.run.rare().logs.push(String::from_utf8_lossy(text).into_owned());
        }
    }

    fn text_to_tell(&mut self, what: &str, value: &Value) -> Result<String> {
        let text = self.text(what, value)?;
        self.run.meter.charge_each(text.len() as u64, TOLD_BYTE);
        Ok(text.to_owned())
    }
}
