//! `state`: plain data in the zone, and a table while a script has it.

use fracas_ir::limits::{STATE_BYTES, STATE_NESTING};
use mlua::{Error, Lua, Result, Table, Value};

use super::{
    arguments::{any_number, describe},
    meter::Meter,
    run::Host,
};
use crate::world::Data;

impl Host<'_> {
    /// Most scripts never name it, so it is built when one does.
    pub fn state(&mut self, lua: &Lua) -> Result<Table> {
        if let Some(state) = &self.run.rare().state {
            return Ok(state.clone());
        }
        let call = self.run.call;
        let definition = &self.view.program.names.script_owners[call.script.index()];
        let states = &self.view.world[call.owner].rare().states;
        let entries =
            match states.iter().find(|entry| entry.0 == *definition).map(|entry| &*entry.1) {
                Some(Data::Table(entries)) => entries.as_slice(),
                _ => &[],
            };
        let state = self.table_of(lua, entries)?;
        Ok(self.run.rare().state.insert(state).clone())
    }

    fn table_of(&mut self, lua: &Lua, entries: &[(Data, Data)]) -> Result<Table> {
        let table = lua.create_table()?;
        self.run.meter.add_entries(entries.len() as u64);
        self.run.meter.charge_each(entries.len() as u64, 200);
        for (key, value) in entries {
            if let Data::Number(number) = key {
                self.run.meter.key(*number);
            }
            self.run.meter.look_up(1);
            self.run.heed_limits()?;
            table.raw_set(self.value_of(lua, key)?, self.value_of(lua, value)?)?;
        }
        Ok(table)
    }

    fn value_of(&mut self, lua: &Lua, data: &Data) -> Result<Value> {
        match data {
            Data::Bool(truth) => Ok(Value::Boolean(*truth)),
            Data::Number(number) => Ok(Value::Number(*number)),
            Data::Text(text) => self.string(lua, text),
            Data::Table(entries) => self.table_of(lua, entries).map(Value::Table),
        }
    }
}

/// What a script left in `state`, with keys in order.
pub fn keep(state: Table, meter: &mut Meter) -> Result<Data> {
    Keeper { meter, bytes: 0 }.data(Value::Table(state), 0)
}

struct Keeper<'a> {
    meter: &'a mut Meter,
    bytes: usize,
}

impl Keeper<'_> {
    fn data(&mut self, value: Value, depth: usize) -> Result<Data> {
        let data = match value {
            Value::Boolean(truth) => Ok(Data::Bool(truth)),
            Value::String(text) => Ok(Data::Text(text.as_bytes().to_vec())),
            Value::Table(table) => self.table(&table, depth),
            Value::LightUserData(_) => refuse("cannot hold an entity; keep its `:id()`"),
            _ => match any_number(&value) {
                // The bits of a NaN differ between processors.
                Some(number) if !number.is_nan() => Ok(Data::Number(number)),
                _ => refuse(format!("holds only plain data, not {}", describe(&value))),
            },
        }?;
        self.bytes += data.own_bytes();
        if self.bytes > STATE_BYTES {
            return refuse(format!("holds at most {} KiB", STATE_BYTES >> 10));
        }
        Ok(data)
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Data> {
        if depth == STATE_NESTING {
            return refuse(format!("nests at most {STATE_NESTING} deep, and cannot hold itself"));
        }
        if table.has_metatable() {
            return refuse("holds only plain data, not a table with a metatable");
        }
        self.meter.sweep();
        if self.meter.stop().is_some() {
            return refuse("took too long to read");
        }
        let mut entries = Vec::new();
        table.for_each(|key, value| {
            entries.push((self.data(key, depth + 1)?, self.data(value, depth + 1)?));
            Ok(())
        })?;
        entries.sort_unstable_by(|first, second| first.0.key_order(&second.0));
        Ok(Data::Table(entries))
    }
}

fn refuse(why: impl std::fmt::Display) -> Result<Data> {
    Err(Error::runtime(format!("`state` {why}")))
}
