//! Abilities.

use serde_json::{Value, json};

use super::Importer;
use super::affects::tags;
use super::formula::positive;
use super::ops::{area, message};
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{one_or_list, without_blanks};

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
                let Some(text) = messages.text(to)? else { continue };
                let to = (to != "room").then_some(to);
                ops.push(without_blanks(json!({"op": "act", "to": to, "text": message(text)})));
            }
        }
        let stands_without_script = !effects.is_empty();
        ops.append(&mut effects);
        if let Some(code) = script {
            if stands_without_script {
                body["on_resolve"] = one_or_list(ops.clone());
                self.draft.fall_back_to(Section::Ability, name, body.clone());
            }
            ops.push(json!({"op": "lua", "code": format!("{code}\n")}));
        }
        body["on_resolve"] = one_or_list(ops);
        Ok(Some(body))
    }

    fn aim(&mut self, targeting: &Fields, body: &mut Value, effects: &mut [Value]) -> Result<()> {
        let target = match targeting.text("mode")? {
            None | Some("self" | "none") => None,
            Some(mode @ ("enemy" | "ally")) => Some(mode),
            Some(_) => Some("any"),
        };
        let is_hostile = target == Some("enemy");
        let harmful = targeting.text("disposition")?.map_or(is_hostile, |said| said == "harmful");
        body["target"] = target.into();
        body["harmful"] = (target.is_some() && harmful != is_hostile).then_some(harmful).into();
        if targeting.text("scope")?.is_some_and(|scope| !matches!(scope, "room" | "self"))
            || targeting.number("range")?.is_some_and(|rooms| rooms > 0.0)
            || targeting.text("area")? == Some("room_and_adjacent")
        {
            self.leave_out("its reach into other rooms", "an ability here stays in one room");
        }
        if let Some(area) = area(targeting, harmful)? {
            let unaimed = effects.iter_mut().filter(|op| op["target"].is_null());
            for op in unaimed.filter_map(Value::as_object_mut) {
                // `area` reads best straight after `op`.
                op.shift_insert(1, "area".into(), area.into());
            }
        }
        Ok(())
    }
}
