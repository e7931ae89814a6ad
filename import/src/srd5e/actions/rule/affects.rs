//! Defines the affects that a rule leaves behind.

use serde_json::{Value, json};

use super::write::Writer;
use super::{ITSELF, Lasting, Whom, apply, removal};
use crate::section::Section;
use crate::shape::{one_or_list, without_blanks};
use crate::srd5e::Monster;

impl Monster<'_> {
    pub(super) fn name_lasting(&mut self, writer: &Writer, index: usize) -> String {
        let what = writer.rule.lastings[index].name.clone();
        writer
            .shared_name(index)
            .unwrap_or_else(|| self.define_own(Section::Affect, &what, |_| Value::Null))
    }

    pub(super) fn affect_of(&mut self, writer: &Writer, index: usize, is_scarce: bool) -> Value {
        let mut lasting = writer.rule.lastings[index].clone();
        let mut brings = Vec::new();
        for follower in writer.followers(index) {
            let name = &writer.names[follower];
            match writer.is_applied_apart(follower) {
                true => _ = lasting.push(&["on_expire"], removal(name)),
                false => brings.push(name.clone()),
            }
        }
        // The rolls look for the plain affect, to know who did the charming.
        if lasting.condition.as_deref() == Some("charmed") {
            brings.push("charmed".into());
        }
        if let Some(immunity) = &writer.immunity
            && writer.rule.immunity.is_some_and(|it| it.afterwards && lasting.leader.is_none())
        {
            lasting.push(&["on_expire"], apply(immunity));
        }
        if let Some(attack) = lasting.bonus_attack.as_ref() {
            match self.attack_named(attack) {
                Some(attack) => {
                    let strike =
                        json!({"op": "combined", "target": "other", "ops": self.attack_op(attack)});
                    let op =
                        json!({"op": "if", "when": "not prevented(bonus_action)", "then": strike});
                    lasting.push(&["on_event", "OnTurnEnd"], op);
                }
                None => self.leave_out(
                    &format!("{} (in part)", writer.part),
                    "it names no attack of its own",
                ),
            }
        }
        let body = writer.lay_out(lasting, brings, is_scarce);
        named(body, &writer.names[index])
    }
}

impl Writer<'_> {
    /// The affect of `d20`, for a follower that is a bare condition.
    pub(super) fn shared_name(&self, index: usize) -> Option<String> {
        let Lasting { leader, keys, lists, condition, .. } = &self.rule.lastings[index];
        let is_bare = leader.is_some() && keys.is_null() && lists.is_null();
        let has_one =
            |name: &&str| !matches!(*name, "charmed" | "frightened" | "petrified" | "stunned");
        condition
            .as_deref()
            .filter(has_one)
            .filter(|_| is_bare)
            .map(|name| format!("d20_also_{name}"))
    }

    /// The definition of an affect, over the template that ends it.
    fn lay_out(&self, mut lasting: Lasting, brings: Vec<String>, is_scarce: bool) -> Value {
        let (template, mut arguments) =
            lasting.ending.take().unwrap_or(("d20_bringing", json!({})));
        let mut condition = lasting.condition.take();
        if condition.as_deref() == Some("charmed") {
            (lasting.keys["category"], condition) = ("charmed".into(), None);
        }
        let has_a_source =
            !brings.is_empty() || lasting.leader.is_some() || !lasting.lists["on_expire"].is_null();
        let ticks = std::mem::take(&mut lasting.at_source_turn);
        if template.starts_with("d20_swallowed") {
            arguments["digestion"] = one_or_list(ticks);
        } else if !ticks.is_empty() {
            let ops = json!({"op": "combined", "target": "self", "ops": one_or_list(ticks)});
            let reaction =
                json!({"by": "anyone", "passive": true, "when": "$other.is($source)", "ops": ops});
            lasting.push(&["on_reaction", "BeforeTurn"], reaction);
        }
        // The escape is tried as the turn ends, so what follows it must see whether it worked.
        if template == "d20_escapable"
            && let Some(ops) = lasting.lists.pointer_mut("/on_event/OnTurnEnd")
        {
            let (when, then) = (format!("has_affect({ITSELF})"), ops.take());
            *ops = json!([{"op": "if", "when": when, "then": then}]);
        }
        match template {
            "d20_save_ends" => {
                arguments["condition"] = condition.as_deref().unwrap_or("d20_afflicted").into();
                let cause = (condition.as_deref() == Some("poisoned")).then_some("poison");
                let cause = cause.or((lasting.name == "charmed").then_some("charmed"));
                let causes =
                    cause.into_iter().chain(self.rule.magical.then_some("magic")).map(Value::from);
                let stated = arguments["against"].as_array().cloned().unwrap_or_default();
                arguments["against"] = stated.into_iter().chain(causes).collect();
                if has_a_source {
                    lasting.set("stack_scope", "source");
                }
            }
            "d20_grapple" | "d20_sole_grapple" => {
                arguments["worth_escaping"] = is_scarce.then_some(true).into()
            }
            _ => arguments["condition"] = condition.clone().into(),
        }
        if matches!(template, "d20_save_ends" | "d20_turning_to_stone")
            || template.starts_with("d20_swallowed")
        {
            for name in brings {
                lasting.push(&["on_apply"], apply(&name));
                lasting.push(&["on_expire"], removal(&name));
            }
        } else {
            arguments["brings"] = brings.into();
        }
        let mut body =
            json!({"name": lasting.name, "extends": template, "with": without_blanks(arguments)});
        if template == "d20_bringing" && !has_a_source {
            body = json!({"name": lasting.name, "extends": condition.as_deref().unwrap_or("d20_afflicted")});
        }
        if self.rule.aim.at == Whom::Itself {
            body["harmful"] = false.into();
        }
        for (key, value) in lasting.keys.as_object().into_iter().flatten() {
            body[key] = value.clone();
        }
        body["add"] = lasting.lists;
        body
    }
}

/// Puts an affect's name wherever it speaks of itself.
fn named(value: Value, name: &str) -> Value {
    match value {
        Value::String(text) => text.replace(ITSELF, name).into(),
        Value::Array(items) => items.into_iter().map(|item| named(item, name)).collect(),
        Value::Object(map) => {
            map.into_iter().map(|(key, value)| (key, named(value, name))).collect()
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => value,
    }
}
