//! The fields of `ev` and `ctx`, each worked out when it is read.

use fracas_ir::Word;
use mlua::{Lua, Result, Value};

use super::run::Host;
use crate::{rules::Marks, script::Cue};

impl Host<'_> {
    pub fn field(&mut self, lua: &Lua, name: &[u8]) -> Result<Value> {
        let (pack, stage) = (&self.view.program.pack, &self.view.world.stage);
        let (call, verdict) = (self.run.call, self.run.reply.verdict);
        let word = |word: Word| pack[word].as_str();
        self.run.meter.charge(350);
        Ok(match (call.cue, name) {
            (Cue::Op { .. }, b"actor") => self.run.handle(call.owner),
            (Cue::Op { value, .. }, b"value") => value.map_or(Value::Nil, Value::Number),
            (_, b"affect_source") => self.run.handle(call.affect_source),
            (Cue::Event { other: slot, .. }, b"other")
            | (
                Cue::Op { target: slot, .. } | Cue::BeforeCastCommit { target: slot, .. },
                b"target",
            )
            | (Cue::Op { source: slot, .. } | Cue::DamageTaken { source: slot, .. }, b"source")
            | (Cue::ToHit { attacker: slot }, b"attacker")
            | (Cue::AfterRoll { roller: slot, .. }, b"roller")
            | (Cue::BeforeCastCommit { caster: slot, .. }, b"caster") => self.run.handle(slot),
            (Cue::Event { magnitude, .. }, b"magnitude") => Value::Number(magnitude),
            (Cue::AfterRoll { total, .. }, b"total") => Value::Number(total + verdict.total),
            (Cue::AfterRoll { dc, .. }, b"dc") => Value::Number(dc + verdict.dc),
            (Cue::AfterRoll { check, .. }, b"label") => self.string(lua, &pack[check].label)?,
            (Cue::AfterRoll { tags, .. }, b"tags") => self.set(lua, stage.tags(tags).map(word))?,
            (Cue::DamageTaken { amount, .. }, b"amount") => Value::Number(amount + verdict.amount),
            (Cue::DamageTaken { pool, .. }, b"resource") => self.string(lua, &pack[pool].name)?,
            (Cue::DamageTaken { blow, .. }, b"type") if let Some(id) = blow.damage_type => {
                self.string(lua, &pack[id].name)?
            }
            (Cue::DamageTaken { blow, .. }, b"tags") => {
                let of_type = blow.damage_type.map(|id| pack[id].name.as_str());
                let given = stage.tags(blow.chain).map(word).chain(of_type);
                self.set(lua, given.chain(blow.marks.choose(Marks::NAMES)))?
            }
            (Cue::BeforeCastCommit { ability, .. }, b"ability") => {
                self.string(lua, &pack[ability].name)?
            }
            (Cue::BeforeCastCommit { ability, .. }, b"tags") => {
                self.set(lua, pack[ability].tags.iter().copied().map(word))?
            }
            _ => Value::Nil,
        })
    }

    fn set<'a>(&mut self, lua: &Lua, members: impl Iterator<Item = &'a str>) -> Result<Value> {
        let set = lua.create_table()?;
        self.run.meter.charge(400);
        for member in members {
            self.run.meter.charge(400);
            self.run.check()?;
            set.raw_set(self.string(lua, member)?, true)?;
        }
        set.set_readonly(true);
        Ok(Value::Table(set))
    }
}
