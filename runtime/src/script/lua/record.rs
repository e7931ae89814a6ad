//! The fields of `ev` and `ctx`.

use fracas_ir::{Quantity, Word};
use fracas_luau::source::MOST_FIELDS;
use mlua::{Lua, LuaString, Result, Table, Value};

use super::run::Host;
use crate::{link::Marks, script::Cue, world::Subject};

/// The fields that a script may read, and the table that it keeps them in.
pub struct Record {
    /// Each with Luau's copy.
    names: Vec<(&'static str, LuaString)>,
    table: Table,
}

impl Record {
    pub fn new(lua: &Lua, names: Vec<&'static str>, table: Table) -> Result<Self> {
        let names = names.into_iter().map(|name| Ok((name, lua.create_string(name)?)));
        Ok(Self { names: names.collect::<Result<_>>()?, table })
    }
}

impl Host<'_> {
    /// The script's arguments. A run pays once for each, however often it reads it.
    #[inline]
    pub fn fields(&mut self, lua: &Lua) -> Result<[Value; MOST_FIELDS]> {
        let mut values = [const { Value::Nil }; MOST_FIELDS];
        for (value, (name, _)) in values.iter_mut().zip(&self.record.names) {
            self.run.meter.charge(350);
            *value = self.field(lua, name)?;
        }
        Ok(values)
    }

    /// Shows the script a field that `rx` has changed.
    pub fn refresh(&mut self, lua: &Lua, name: &'static str) -> Result<()> {
        let Record { names, table } = self.record;
        match names.iter().find(|field| field.0 == name) {
            Some((name, key)) => table.raw_set(key, self.field(lua, name)?),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn field(&mut self, lua: &Lua, name: &str) -> Result<Value> {
        let call = self.run.call;
        Ok(match (call.cue, name) {
            (Cue::Op { .. }, "actor") => self.run.handle(call.owner),
            (Cue::Op { value, .. }, "value") => value.map_or(Value::Nil, Value::Number),
            (_, "affect_source") => self.run.handle(call.affect_source),
            (Cue::Event { other: slot, .. }, "other")
            | (Cue::Op { target: slot, .. }, "target")
            | (Cue::Op { source: slot, .. }, "source") => self.run.handle(slot),
            (Cue::Event { magnitude, .. }, "magnitude") => Value::Number(magnitude),
            _ => return self.field_of_the_matter(lua, name),
        })
    }

    #[inline(always)]
    fn field_of_the_matter(&mut self, lua: &Lua, name: &str) -> Result<Value> {
        let (pack, stage) = (&self.view.program.pack, &self.view.world.stage);
        let Some(matter) = stage.matter(self.run.call.matter) else { return Ok(Value::Nil) };
        let (blow, check) = (matter.run.blow, matter.run.check);
        let adjusted = |number: f64, quantity| {
            Value::Number(number + self.run.reply.verdict.adjustment(quantity).unwrap_or(0.0))
        };
        let word = |word: &Word| pack[*word].as_str();
        Ok(match (&matter.subject, name) {
            (_, "attacker" | "roller" | "source" | "caster" | "fighter" | "killer") => {
                self.run.handle(matter.by)
            }
            (_, "target") => self.run.handle(matter.against),
            (_, "total") => adjusted(matter.numbers[Quantity::Total], Quantity::Total),
            (_, "dc") => adjusted(matter.numbers[Quantity::Dc], Quantity::Dc),
            (_, "amount") => adjusted(matter.blow_amount(), Quantity::Amount),
            (&Subject::Blow { pool: Some(pool), .. }, "resource") => {
                self.string(lua, &pack[pool].name)?
            }
            (_, "type") if let Some(id) = blow.damage_type => self.string(lua, &pack[id].name)?,
            (Subject::Blow { parts, .. }, "tags") => {
                let types =
                    parts.iter().filter_map(|part| Some(pack[part.damage_type?].name.as_str()));
                let given = stage.tags(blow.chain).map(|tag| word(&tag)).chain(types);
                self.tags(lua, given.chain(blow.marks.choose(Marks::NAMES)))?
            }
            (&Subject::Cast(ability), "ability") => self.string(lua, &pack[ability].name)?,
            (&Subject::Cast(ability), "tags") => {
                self.tags(lua, pack[ability].tags.iter().map(word))?
            }
            (_, "label") if let Some(id) = check.id => self.string(lua, &pack[id].label)?,
            (_, "tags") if let Some(id) = check.id => {
                let inherited = stage.tags(check.tags).map(|tag| word(&tag));
                self.tags(lua, pack[id].tags.iter().rev().map(word).chain(inherited))?
            }
            _ => Value::Nil,
        })
    }
}
