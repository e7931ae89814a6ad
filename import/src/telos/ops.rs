//! Effect ops and the handlers that hold them.

use serde_json::{Map, Value, json};

use super::Importer;
use super::checks::Purpose;
use crate::fields::{Fields, as_text};
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};
use crate::{Result, pattern};

const EVENTS: [&str; 13] = [
    "OnEnterCombat",
    "OnTurn",
    "OnTurnEnd",
    "OnCheck",
    "OnHit",
    "OnDamageTaken",
    "OnHealed",
    "OnKill",
    "OnDeath",
    "OnLeaveRoom",
    "OnAbilityResolved",
    "OnApplyAffect",
    "OnAffectExpire",
];

impl Importer<'_> {
    /// The ops under `key` that can be carried over. The others are listed.
    pub(super) fn ops(&mut self, holder: &Fields, key: &str) -> Result<Vec<Value>> {
        let mut ops = Vec::new();
        for op in holder.children(key)? {
            let kind = op.required_text("op")?;
            match self.op(kind, &op)? {
                Ok(body) => ops.push(body),
                Err(reason) => {
                    op.skip_all();
                    self.leave_out(&format!("the op {kind}"), reason);
                }
            }
        }
        Ok(ops)
    }

    /// Events that fracas does not have stay unread, and so are listed.
    pub(super) fn handlers(&mut self, holder: &Fields) -> Result<Value> {
        let mut handlers = Map::new();
        if let Some(events) = holder.child("on_event")? {
            for event in events.keys().filter(|event| EVENTS.contains(event)) {
                handlers.insert(event.to_owned(), one_or_list(self.ops(&events, event)?));
            }
        }
        Ok(without_blanks(handlers.into()))
    }

    /// The op, or why it is left out.
    fn op(&mut self, kind: &str, op: &Fields) -> Result<std::result::Result<Value, &'static str>> {
        let area = area(op, !matches!(kind, "heal" | "restore"))?;
        if op.text("area")? == Some("room_and_adjacent") {
            self.leave_out("its reach into other rooms", "an op here stays in one room");
        }
        let target = op.text("target")?.or(op.text("tgt")?).filter(|_| area.is_none());
        let mut body = json!({"op": kind, "target": target, "area": area});
        match kind {
            "deal_damage" | "heal" | "restore" | "modify_resource" | "set_resource" => {
                body["op"] = if kind == "restore" { "heal" } else { kind }.into();
                body["resource"] = self.named(Section::Pool, op, "resource")?.into();
                body["amount"] = self.amount(op)?;
                if kind == "deal_damage" {
                    body["type"] = self.named(Section::DamageType, op, "type")?.into();
                } else if kind == "set_resource" {
                    body["mode"] = op.text("mode")?.filter(|mode| *mode != "set").into();
                }
            }
            "modify_attribute_base" | "set_attribute_base" => {
                body["op"] = kind.trim_end_matches("_base").into();
                body["attr"] = self.attribute_name(op.required_text("attr")?).into();
                body["amount"] = self.amount(op)?;
            }
            "apply_affect" | "remove_affect" => {
                let Some(affect) = self.affect_name(op.required_text("affect")?)? else {
                    return Ok(Err("its affect was not imported"));
                };
                if op.flag("harmful")? == Some(true) {
                    self.harmful_affects.insert(affect.clone());
                }
                body["affect"] = affect.into();
                if kind == "apply_affect" {
                    body["duration"] =
                        self.formula(op, "duration")?.filter(|pulses| *pulses != 0).into();
                    body["magnitude"] = self.formula(op, "magnitude")?.into();
                }
            }
            "dispel" => {
                body["category"] = op.text("category")?.map(crate::names::legal).into();
                body["count"] = op
                    .number("count")?
                    .or(op.number("amount")?)
                    .filter(|count| *count > 0.0)
                    .map(number)
                    .into();
            }
            "act" => {
                body["to"] = op.text("to")?.filter(|to| *to != "room").into();
                body["text"] = message(op.required_text("text")?).into();
            }
            "send" => body["text"] = message(op.required_text("text")?).into(),
            "check" => {
                let check = op.child("check")?.ok_or_else(|| op.error("`check` is missing"))?;
                body["check"] = self.check(&check, Purpose::Other)?;
            }
            "if" | "chance" => {
                let (key, test) = match kind {
                    "if" => ("when", self.condition(op)?.map(Value::from)),
                    _ => ("p", self.formula(op, "prob")?.or(self.formula(op, "p")?)),
                };
                let Some(test) = test else {
                    return Ok(Err("its test is not one that the importer knows"));
                };
                body[key] = test;
                for branch in ["then", "else"] {
                    body[branch] = one_or_list(self.ops(op, branch)?);
                }
            }
            _ if kind.ends_with("_item") || kind.contains("recipe") => {
                return Ok(Err("crafting is the engine's work"));
            }
            _ => return Ok(Err("fracas has no such op")),
        }
        Ok(Ok(without_blanks(body)))
    }

    /// Both tests are of the op's target.
    fn condition(&mut self, op: &Fields) -> Result<Option<String>> {
        if let Some(reference) = op.text("has_affect")? {
            return Ok(self
                .affect_name(reference)?
                .map(|affect| format!("$target.has_affect({affect})")));
        }
        let Some(test) = op.child("resource_min")? else { return Ok(None) };
        let pool = self.name(Section::Pool, test.required_text("resource")?);
        Ok(Some(format!(
            "$target.{pool} >= {}",
            as_text(&self.formula(&test, "min")?.unwrap_or(0.into()))
        )))
    }

    fn affect_name(&mut self, reference: &str) -> Result<Option<String>> {
        let Some(affect) = self.world.entry(Section::Affect, reference) else { return Ok(None) };
        Ok((affect.text("scope")? != Some("room")).then(|| self.name(Section::Affect, reference)))
    }
}

/// Whom an ability or an op reaches, if it fills the room.
pub fn area(holder: &Fields, harmful: bool) -> Result<Option<&'static str>> {
    let fills_the_room = holder.text("area")?.is_some_and(|area| area.starts_with("room"));
    Ok(fills_the_room.then_some(if harmful { "everyone" } else { "allies" }))
}

/// Text here knows names, but no pronouns, objects or colours. Other tokens stay as they are written.
pub fn message(text: &str) -> String {
    let reword = |found: &regex::Captures| match found[0].to_lowercase().as_str() {
        "$s" => "their".to_owned(),
        "$e" => "they".to_owned(),
        "$m" => "them".to_owned(),
        "$n" | "$$" => found[0].to_owned(),
        token if token.starts_with('$') => format!("${}", &found[0]),
        _ => String::new(),
    };
    pattern!(r"\$([semSEM]\b|[nN][A-Za-z_]*|\$|)|\{\{[A-Z_]+\}\}")
        .replace_all(text, reword)
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::message;

    #[test]
    fn a_token_that_text_here_lacks_is_kept_as_it_is_written() {
        assert_eq!(
            message("$n pays $N $$5 for $p, $name, with $s last $."),
            "$n pays $N $$5 for $$p, $$name, with their last $$."
        );
    }
}
