//! Abilities, with the affects that count their uses.

use serde_json::{Value, json};

use super::Monster;
use super::attack::Attack;
use super::entry::bare_name;
use super::usage::Usage;
use crate::section::Section;
use crate::shape::one_or_list;

/// An action that becomes an ability.
pub struct Special {
    pub name: String,
    pub usage: Usage,
    pub mean: f64,
    /// All its keys but `requires` and `on_resolve`.
    pub body: Value,
    pub ops: Vec<Value>,
}

impl Special {
    pub fn attack(attack: &Attack, usage: Usage) -> Self {
        let mut op = attack.body.clone();
        if let Some(keys) = op.as_object_mut() {
            keys.shift_insert(0, "op".into(), "attack".into());
        }
        let kind = if attack.ranged { "ranged" } else { "melee" };
        let body = json!({"name": attack.name, "target": "enemy", "kind": kind});
        Self { name: attack.name.clone(), usage, mean: attack.mean, body, ops: vec![op] }
    }
}

impl Monster<'_> {
    pub(super) fn define_ability(
        &mut self,
        Special { name, usage, mut body, mut ops, .. }: Special,
        weapon: &Value,
    ) -> String {
        // An `attack` op is laid over the weapon, and must take nothing from it.
        for key in ["tags", "on_hit"] {
            if ops[0]["op"] == "attack" && ops[0].get(key).is_none() && weapon.get(key).is_some() {
                ops[0][key] = json!([]);
            }
        }
        let name = bare_name(&name);
        let limit = match usage {
            Usage::AtWill => None,
            Usage::Recharge(least) => {
                let affect = self.recharge(&name, least);
                Some((format!("not has_affect({affect})"), affect))
            }
            Usage::Limited(times) => {
                let spent = json!({"stacking": "stack", "dispellable": false});
                let affect = self.define_own(Section::Affect, &format!("{name} spent"), |_| spent);
                Some((format!("stacks({affect}) < {times}"), affect))
            }
        };
        if let Some((requires, affect)) = limit {
            body["requires"] = requires.into();
            ops.insert(0, json!({"op": "apply_affect", "target": "self", "affect": affect}));
        }
        body["on_resolve"] = one_or_list(ops);
        self.define_own(Section::Ability, &name, |_| body)
    }

    /// The affect of `d20`, unless there is none for this roll or another action has it already.
    fn recharge(&mut self, action: &str, least: u8) -> String {
        let shared = format!("recharge_{least}");
        if self.library.has(Section::Affect, &shared) && self.recharges.insert(least) {
            return shared;
        }
        self.define_own(Section::Affect, &format!("{action} recharge"), |name| {
            let roll = json!({"op": "if", "when": format!("1d6 >= {least}"), "then": {"op": "remove_affect", "affect": name}});
            json!({"extends": "recharge_5", "on_event": {"OnTurn": roll}})
        })
    }
}
