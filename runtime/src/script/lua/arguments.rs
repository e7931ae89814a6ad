//! Reads what a script passes to the host, and says what was wanted when it is wrong.

use fracas_ir::{Def, find};
use fracas_luau::api::Section;
use mlua::{BorrowedStr, Error, Result, Table, Value};

use super::{run::Host, stock::Found};
use crate::world::Slot;

pub fn describe(value: &Value) -> &'static str {
    match value {
        Value::Nil => "nil",
        Value::Boolean(_) => "a boolean",
        Value::Number(number) if !number.is_finite() => "a number that is not finite",
        Value::Integer(_) | Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Table(_) => "a table",
        Value::Function(_) => "a function",
        Value::LightUserData(_) => "an entity",
        _ => "another kind of value",
    }
}

pub fn wrong(what: &str, wanted: &str, value: &Value) -> Error {
    Error::runtime(format!("{what} must be {wanted}, not {}", describe(value)))
}

pub fn any_number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

pub fn number(what: &str, value: &Value) -> Result<f64> {
    any_number(value).filter(|n| n.is_finite()).ok_or_else(|| wrong(what, "a number", value))
}

pub fn table<'a>(what: &str, value: &'a Value) -> Result<&'a Table> {
    value.as_table().ok_or_else(|| wrong(what, "a table", value))
}

fn text(what: &str, value: &Value) -> Result<BorrowedStr> {
    let string = value.as_string().ok_or_else(|| wrong(what, "a string", value))?;
    string.to_str().map_err(|_| Error::runtime(format!("{what} must be UTF-8")))
}

/// `nil` is `None`.
pub fn optional<T>(value: &Value, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
    (!value.is_nil()).then(|| read(value)).transpose()
}

impl Host<'_> {
    pub fn text(&mut self, what: &str, value: &Value) -> Result<BorrowedStr> {
        let text = text(what, value)?;
        self.run.meter.charge_each(text.len() as u64, 2);
        Ok(text)
    }

    pub fn entity(&self, what: &str, value: &Value) -> Result<Slot> {
        self.run.slot(value).ok_or_else(|| wrong(what, "an entity", value))
    }

    pub fn pool(&mut self, name: &Value) -> Result<fracas_ir::PoolId> {
        self.named(Section::Pool, &self.view.program.pack.pools, name)
    }

    pub fn affect(&mut self, name: &Value) -> Result<fracas_ir::AffectId> {
        self.named(Section::Affect, &self.view.program.pack.affects, name)
    }

    pub fn ability(&mut self, name: &Value) -> Result<fracas_ir::AbilityId> {
        self.named(Section::Ability, &self.view.program.pack.abilities, name)
    }

    pub fn damage_type(&mut self, name: &Value) -> Result<fracas_ir::DamageTypeId> {
        self.named(Section::DamageType, &self.view.program.pack.damage_types, name)
    }

    pub fn named<T, Id: From<usize>>(
        &mut self,
        section: Section,
        defs: &[Def<T>],
        name: &Value,
    ) -> Result<Id> {
        let meter = &mut self.run.meter;
        let found = self.stock.definition((self.view.program.serial, section), name, || {
            let name = text("a name", name)?;
            let index = find(defs, &name).ok_or_else(|| {
                meter.charge_each(name.len() as u64, 2);
                Error::runtime(format!("there is no {} `{name}`", section.noun()))
            })?;
            Ok(Found { index, name_length: name.len() })
        })?;
        meter.charge_each(found.name_length as u64, 2);
        Ok(found.index.into())
    }

    /// The values of a table that has no keys but these.
    pub fn options<const N: usize>(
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

    /// A table's entries by name, in order, so that the same mistake is always found first.
    pub fn named_values(&mut self, what: &str, value: &Value) -> Result<Vec<(String, Value)>> {
        let mut entries = Vec::new();
        self.run.meter.sweep();
        table(what, value)?.for_each(|key: Value, value: Value| {
            self.run.meter.charge(600);
            self.run.heed_limits()?;
            let Some(name) = key.as_string() else {
                return Err(Error::runtime(format!("each key of {what} must be a name")));
            };
            entries.push((name.to_string_lossy(), value));
            self.run.meter.charge_each(name.as_bytes().len() as u64, 10);
            Ok(())
        })?;
        entries.sort_by(|first, second| first.0.cmp(&second.0));
        Ok(entries)
    }
}
