//! The fields of `ev` and `ctx`.

use fracas_ir::Word;
use fracas_luau::source::MOST_FIELDS;
use mlua::{Lua, LuaString, Result, Table, Value};

use super::run::Host;
use crate::{link::Marks, script::Cue};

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
        let (pack, stage) = (&self.view.program.pack, &self.view.world.stage);
        let (call, verdict) = (self.run.call, self.run.reply.verdict);
        let word = |word: Word| pack[word].as_str();
        Ok(match (call.cue, name) {
            (Cue::Op { .. }, "actor") => self.run.handle(call.owner),
            (Cue::Op { value, .. }, "value") => value.map_or(Value::Nil, Value::Number),
            (_, "affect_source") => self.run.handle(call.affect_source),
            (Cue::Event { other: slot, .. }, "other")
            | (
                Cue::Op { target: slot, .. } | Cue::BeforeCastCommit { target: slot, .. },
                "target",
            )
            | (Cue::Op { source: slot, .. } | Cue::DamageTaken { source: slot, .. }, "source")
            | (Cue::ToHit { attacker: slot }, "attacker")
            | (Cue::AfterRoll { roller: slot, .. }, "roller")
            | (Cue::BeforeCastCommit { caster: slot, .. }, "caster") => self.run.handle(slot),
            (Cue::Event { magnitude, .. }, "magnitude") => Value::Number(magnitude),
            (Cue::AfterRoll { total, .. }, "total") => Value::Number(total + verdict.total),
            (Cue::AfterRoll { dc, .. }, "dc") => Value::Number(dc + verdict.dc),
            (Cue::AfterRoll { check, .. }, "label") => self.string(lua, &pack[check].label)?,
            (Cue::AfterRoll { tags, .. }, "tags") => self.tags(lua, stage.tags(tags).map(word))?,
            (Cue::DamageTaken { amount, .. }, "amount") => Value::Number(amount + verdict.amount),
            (Cue::DamageTaken { pool, .. }, "resource") => self.string(lua, &pack[pool].name)?,
            (Cue::DamageTaken { blow, .. }, "type") if let Some(id) = blow.damage_type => {
                self.string(lua, &pack[id].name)?
            }
            (Cue::DamageTaken { blow, .. }, "tags") => {
                let of_type = blow.damage_type.map(|id| pack[id].name.as_str());
                let given = stage.tags(blow.chain).map(word).chain(of_type);
                self.tags(lua, given.chain(blow.marks.choose(Marks::NAMES)))?
            }
            (Cue::BeforeCastCommit { ability, .. }, "ability") => {
                self.string(lua, &pack[ability].name)?
            }
            (Cue::BeforeCastCommit { ability, .. }, "tags") => {
                self.tags(lua, pack[ability].tags.iter().copied().map(word))?
            }
            _ => Value::Nil,
        })
    }
}
