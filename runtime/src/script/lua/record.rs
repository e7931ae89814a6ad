//! The fields of `ev` and `ctx`.

use fracas_ir::{Checkpoint, Quantity, math};
use mlua::{Error, Lua, LuaString, MultiValue, Result, Table, Value};

use super::{run::Host, stock::Tag};
use crate::{
    link::Linked,
    script::{Cue, Verdict},
    world::{Matter, Portion, Subject},
};

/// Making a table, and each entry of it.
const TABLE: u64 = 1_000;
const ENTRY: u64 = 200;

/// The fields that a script may read, and the table that it keeps those of `ev` in.
pub struct Record {
    fields: Vec<Field>,
    /// Those that it may read after `rx` has changed them, each with Luau's copy of its name.
    changing: Vec<(Field, LuaString)>,
    table: Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Actor,
    Target,
    Source,
    Value,
    Item,
    AffectSource,
    Other,
    Magnitude,
    /// The party that acts in the matter, and the one that it acts against.
    By,
    Against,
    Tags,
    Label,
    Total,
    Dc,
    Faces,
    Band,
    Success,
    Amount,
    Type,
    Parts,
    Resource,
    Ability,
}

impl Record {
    pub fn new(lua: &Lua, fields: &[[&str; 2]], changing: &[&str], table: Table) -> Result<Self> {
        let changing = changing
            .iter()
            .map(|&name| Ok((Field::named(["ev", name])?, lua.create_string(name)?)));
        Ok(Self {
            fields: fields.iter().copied().map(Field::named).collect::<Result<_>>()?,
            changing: changing.collect::<Result<_>>()?,
            table,
        })
    }
}

impl Field {
    pub fn named(name: [&str; 2]) -> Result<Self> {
        Ok(match name {
            ["ctx", "actor"] => Self::Actor,
            ["ctx", "target"] => Self::Target,
            ["ctx", "source"] => Self::Source,
            ["ctx", "value"] => Self::Value,
            ["ctx", "item"] => Self::Item,
            [_, "affect_source"] => Self::AffectSource,
            [_, "other"] => Self::Other,
            [_, "magnitude"] => Self::Magnitude,
            [_, "attacker" | "roller" | "source" | "caster" | "fighter" | "killer"] => Self::By,
            [_, "target"] => Self::Against,
            [_, "tags"] => Self::Tags,
            [_, "label"] => Self::Label,
            [_, "total"] => Self::Total,
            [_, "dc"] => Self::Dc,
            [_, "faces"] => Self::Faces,
            [_, "band"] => Self::Band,
            [_, "success"] => Self::Success,
            [_, "amount"] => Self::Amount,
            [_, "type"] => Self::Type,
            [_, "parts"] => Self::Parts,
            [_, "resource"] => Self::Resource,
            [_, "ability"] => Self::Ability,
            [record, name] => return Err(Error::runtime(format!("`{record}` has no `{name}`"))),
        })
    }
}

impl<'a> Host<'a> {
    /// What a reaction is answering.
    #[inline]
    pub fn matter(&self) -> Option<&'a Matter> {
        self.view.world.stage.matter(self.run.call.matter)
    }

    /// Sets the script's arguments. A run pays once for each, however often it reads it.
    #[inline(never)]
    pub fn tell_fields(&mut self, lua: &Lua, arguments: &mut MultiValue) -> Result<()> {
        let (fields, matter) = (&self.script.body.record.fields, self.matter());
        self.run.meter.charge(350 * fields.len() as u64);
        if arguments.len() != fields.len() {
            arguments.resize(fields.len(), Value::Nil);
        }
        for (argument, &field) in arguments.iter_mut().zip(fields) {
            match (field, matter) {
                (Field::By, Some(matter)) => *argument = self.run.handle(matter.by),
                (Field::Against, Some(matter)) => *argument = self.run.handle(matter.against),
                (Field::Total, Some(matter)) => {
                    *argument = Value::Number(matter.numbers[Quantity::Total])
                }
                (Field::Dc, Some(matter)) => {
                    *argument = Value::Number(matter.numbers[Quantity::Dc])
                }
                (Field::Tags, Some(matter)) => *argument = Value::Table(self.tags_of(lua, matter)?),
                _ => *argument = self.other_field(lua, field, matter)?,
            }
        }
        Ok(())
    }

    /// Shows the script a number that `rx` has changed.
    #[inline(never)]
    pub fn refresh(&mut self, changed: Field) -> Result<()> {
        let Record { changing, table, .. } = &self.script.body.record;
        let key = changing.iter().find(|field| field.0 == changed);
        let (Some((_, key)), Some(matter), Some(reply)) = (key, self.matter(), &self.run.reply)
        else {
            return Ok(());
        };
        let adjusted = |quantity| matter.numbers[quantity] + reply.verdict.adjustment(quantity);
        let number = match changed {
            Field::Total => adjusted(Quantity::Total),
            Field::Dc => adjusted(Quantity::Dc),
            _ => {
                let parts = matter.parts().len() + reply.verdict.parts.len();
                self.run.meter.charge_each(parts as u64, 4);
                amount_after(matter, &reply.verdict)
            }
        };
        self.run.meter.charge(ENTRY);
        table.raw_set(key, number)
    }

    #[inline(never)]
    fn other_field(&mut self, lua: &Lua, field: Field, matter: Option<&Matter>) -> Result<Value> {
        let call = self.run.call;
        Ok(match (field, call.cue, matter) {
            (Field::Actor, ..) => self.run.handle(call.owner),
            (Field::AffectSource, ..) => self.run.source_handle(call.affect_source),
            (Field::Other, Cue::Event { other: slot, .. }, _)
            | (Field::Target, Cue::Op { target: slot, .. }, _) => self.run.handle(slot),
            (Field::Source, Cue::Op { source, .. }, _) => self.run.source_handle(source),
            (Field::Value, Cue::Op { value: Some(number), .. }, _)
            | (Field::Magnitude, Cue::Event { magnitude: number, .. }, _) => Value::Number(number),
            (Field::Item, Cue::Op { has_an_item: true, .. }, _) => self.item_values(lua)?,
            (Field::Amount, _, Some(matter)) => Value::Number(matter.blow_amount()),
            (Field::Success, _, Some(matter)) => Value::Boolean(matter.run.check.success),
            (Field::Faces, _, Some(matter)) => self.faces(lua, matter)?,
            (Field::Parts, _, Some(matter)) => self.parts(lua, matter)?,
            (_, _, Some(matter)) => match text_of(self.view.program, matter, field) {
                Some(text) => self.string(lua, text)?,
                None => Value::Nil,
            },
            _ => Value::Nil,
        })
    }

    #[inline(never)]
    fn tags_of(&mut self, lua: &Lua, matter: &Matter) -> Result<Table> {
        let (pack, stage, run) = (&self.view.program.pack, &self.view.world.stage, &matter.run);
        let types = &self.view.program.damage_types;
        self.tags(lua, |tags| {
            let (own, chain) = match (&matter.subject, run.check.id) {
                (&Subject::Cast(ability), _) => {
                    return tags.extend(pack[ability].tags.iter().copied().map(Tag::Word));
                }
                (Subject::Nothing | Subject::Roll(_), Some(id))
                    if matter.checkpoint != Checkpoint::AfterDeath =>
                {
                    (&pack[id].tags, run.check.tags)
                }
                _ => {
                    let main = run.blow.damage_type.map(|id| types[id.index()].tag);
                    tags.extend(stage.tags(run.blow.chain).chain(main).map(Tag::Word));
                    return tags.extend(run.blow.marks.choose([0, 1, 2, 3]).map(Tag::Mark));
                }
            };
            own.iter().for_each(|&word| tags.push(Tag::Word(word)));
            stage.tags(chain).for_each(|word| tags.push(Tag::Word(word)));
        })
    }

    /// Highest first, since exact odds do not know their order. A pack that never names them keeps none.
    #[inline(never)]
    fn faces(&mut self, lua: &Lua, matter: &Matter) -> Result<Value> {
        let (Subject::Roll(rolled), Some(id)) = (&matter.subject, matter.run.check.id) else {
            return Ok(Value::Nil);
        };
        if !self.view.program.checks[id.index()].plan.notes_face {
            return Ok(Value::Nil);
        }
        let mut faces = self.draws.kept.get(rolled.first_face..).unwrap_or_default().to_vec();
        faces.sort_unstable_by(|first, second| second.cmp(first));
        self.pay_for_a_table(faces.len())?;
        lua.create_sequence_from(faces.into_iter().map(f64::from)).map(read_only)
    }

    /// One for each type, the main one first. They add up to `ev.amount`.
    #[inline(never)]
    fn parts(&mut self, lua: &Lua, matter: &Matter) -> Result<Value> {
        let count = matter.parts().len();
        self.pay_for_a_table(count)?;
        self.run.meter.charge_each((count * count) as u64, 2);
        self.run.heed_limits()?;
        let list = lua.create_table_with_capacity(count, 0)?;
        for Portion { damage_type, amount } in matter.parts_as_they_stand() {
            self.pay_for_a_table(2)?;
            let name = damage_type.map(|id| self.string(lua, &self.view.program.pack[id].name));
            let entries =
                [("amount", Value::Number(amount)), ("type", name.unwrap_or(Ok(Value::Nil))?)];
            list.raw_push(read_only(lua.create_table_from(entries)?))?;
        }
        Ok(read_only(list))
    }

    #[inline(never)]
    fn item_values(&mut self, lua: &Lua) -> Result<Value> {
        let values = self.view.world.stage.item.borrow().clone();
        let count = values.defined().count();
        if count == 0 {
            return Ok(Value::Nil);
        }
        self.pay_for_a_table(count)?;
        let table = lua.create_table_with_capacity(0, count)?;
        for (name, value) in values.defined() {
            table.raw_set(self.lua_string(lua, name.as_bytes())?, value)?;
        }
        Ok(read_only(table))
    }

    fn pay_for_a_table(&mut self, entries: usize) -> Result<()> {
        self.run.meter.charge(TABLE + ENTRY * entries as u64);
        self.run.meter.add_entries(entries as u64);
        self.run.heed_limits()
    }
}

fn text_of<'a>(program: &'a Linked, matter: &Matter, field: Field) -> Option<&'a str> {
    let (pack, run) = (&program.pack, &matter.run);
    let check = || Some(&program.checks[run.check.id?.index()]);
    Some(match (field, &matter.subject) {
        (Field::Label, _) => &check()?.label,
        (Field::Band, _) => check()?.band_labels.get(run.check.band as usize)?,
        (Field::Type, _) => &pack[run.blow.damage_type?].name,
        (Field::Resource, &Subject::Blow { pool, .. }) => &pack[pool?].name,
        (Field::Ability, &Subject::Cast(ability)) => &pack[ability].name,
        _ => return None,
    })
}

/// The blow as it would be if the script returned now.
fn amount_after(matter: &Matter, verdict: &Verdict) -> f64 {
    let by = verdict.adjustment(Quantity::Amount);
    let (Checkpoint::BeforeDamage, [main, others @ ..]) = (matter.checkpoint, matter.parts())
    else {
        return matter.blow_amount() + by;
    };
    let others = others.iter().chain(&verdict.parts).map(|part| math::max(part.amount, 0.0));
    let raw = math::max(main.amount + by, 0.0) + others.sum::<f64>();
    let mult = matter.numbers[Quantity::Mult] * verdict.adjustment(Quantity::Mult);
    (raw.min(f64::MAX) * mult.clamp(0.0, f64::MAX)).min(f64::MAX)
}

fn read_only(table: Table) -> Value {
    table.set_readonly(true);
    Value::Table(table)
}
