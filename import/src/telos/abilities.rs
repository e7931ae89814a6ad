//! Abilities and affects.

use serde_json::{Value, json};

use super::Importer;
use super::ops::message;
use crate::draft::Section;
use crate::fields::Fields;
use crate::yaml::{number, one_or_list, without_blanks};
use crate::{Result, names};

impl Importer<'_> {
    pub(super) fn ability(&mut self, name: &str, ability: &Fields) -> Result<Option<Value>> {
        let mut effects = self.ops(ability, "on_resolve")?;
        let script = ability.text("on_resolve_lua")?;
        if effects.is_empty() && script.is_none() {
            self.leave_out("all of it", "it does nothing that fracas can do");
            return Ok(None);
        }
        let mut body = json!({"name": ability.text("name")?});
        if let Some(targeting) = ability.child("targeting")? {
            self.aim(&targeting, &mut body, &mut effects)?;
        }
        body["tags"] = tags(ability, "tags")?;
        let cost = |cost: &Fields| {
            let resource = self.name(Section::Pool, cost.required_text("resource")?);
            Ok(json!({"resource": resource, "amount": self.amount(cost)?}))
        };
        body["costs"] = ability.children("costs")?.iter().map(cost).collect::<Result<_>>()?;
        for key in ["cast_time", "lag", "cooldown"] {
            body[key] = positive(ability, key)?;
        }

        let mut ops = Vec::new();
        if let Some(messages) = ability.child("messages")? {
            for to in ["actor", "victim", "room"] {
                ops.extend(
                    messages
                        .text(to)?
                        .map(|text| json!({"op": "act", "to": to, "text": message(text)})),
                );
            }
        }
        let stands_without_script = !effects.is_empty();
        ops.append(&mut effects);
        if let Some(code) = script {
            if stands_without_script {
                body["on_resolve"] = one_or_list(ops.clone());
                self.draft.fall_back_to(name, body.clone());
            }
            ops.push(json!({"op": "lua", "code": format!("{code}\n")}));
        }
        body["on_resolve"] = one_or_list(ops);
        Ok(Some(body))
    }

    fn aim(&mut self, targeting: &Fields, body: &mut Value, effects: &mut [Value]) -> Result<()> {
        let harmful = targeting.text("disposition")? == Some("harmful");
        let target = match targeting.text("mode")? {
            None | Some("self" | "none") => None,
            Some(mode @ ("enemy" | "ally")) => Some(mode),
            Some(_) => Some("any"),
        };
        body["target"] = target.into();
        body["harmful"] =
            (target.is_some() && harmful != (target == Some("enemy"))).then_some(harmful).into();
        if targeting.text("scope")?.is_some_and(|scope| !matches!(scope, "room" | "self"))
            || targeting.number("range")?.is_some_and(|rooms| rooms > 0.0)
            || targeting.text("area")? == Some("room_and_adjacent")
        {
            self.leave_out("its reach into other rooms", "an ability here stays in one room");
        }
        if targeting.text("area")?.is_some_and(|area| area.starts_with("room")) {
            // `area` reads best straight after `op`.
            for op in effects
                .iter_mut()
                .filter(|op| op["target"].is_null())
                .filter_map(Value::as_object_mut)
            {
                op.shift_insert(
                    1,
                    "area".into(),
                    if harmful { "everyone" } else { "allies" }.into(),
                );
            }
        }
        Ok(())
    }

    pub(super) fn affect(&mut self, affect: &Fields) -> Result<Option<Value>> {
        if affect.text("scope")? == Some("room") {
            self.leave_out("all of it", "it lies on a room, and affects here lie on creatures");
            return Ok(None);
        }
        let mut body = json!({
            "name": affect.text("name")?,
            "category": affect.text("category")?.map(names::legal),
            "dispellable": affect.flag("dispellable")?.filter(|dispellable| !dispellable),
            "stacking": affect.text("stacking")?.filter(|stacking| *stacking != "refresh"),
            "max_stacks": positive(affect, "max_stacks")?,
            "stack_scope": affect.text("stack_scope")?.filter(|scope| *scope != "target"),
        });
        let Some(inner) = affect.child("body")? else { return Ok(Some(body)) };
        body["duration"] = positive(&inner, "duration")?;
        body["modifiers"] = self.modifiers(&inner)?;
        body["prevents"] = tags(&inner, "prevents")?;
        if let Some(tick) = inner.child("tick")? {
            body["tick_every"] = positive(&tick, "interval")?;
            body["on_tick"] = one_or_list(self.ops(&tick, "on_tick")?);
        }
        for hook in ["on_apply", "on_expire"] {
            body[hook] = one_or_list(self.ops(&inner, hook)?);
        }
        body["on_event"] = self.handlers(&inner)?;
        Ok(Some(body))
    }

    pub(super) fn modifiers(&mut self, holder: &Fields) -> Result<Value> {
        let modifier = |modifier: &Fields| {
            Ok(without_blanks(json!({
                "attr": self.attribute_name(modifier.required_text("attr")?),
                "op": modifier.text("op")?.filter(|op| *op != "add"),
                "value": self.formula(modifier, "value")?.unwrap_or(0.into()),
            })))
        };
        holder.children("modifiers")?.iter().map(modifier).collect()
    }
}

fn tags(holder: &Fields, key: &str) -> Result<Value> {
    Ok(holder.texts(key)?.into_iter().map(names::legal).collect())
}

/// There, 0 means none.
fn positive(holder: &Fields, key: &str) -> Result<Value> {
    Ok(holder.number(key)?.filter(|value| *value > 0.0).map(number).into())
}
