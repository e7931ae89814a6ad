//! Damage, and the saving throws against it.

use serde_json::{Value, json};

use super::Monster;
use super::dice::Dice;
use super::entry::{index_of, options};
use super::stat_block::score;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{one_or_list, without_blanks};
use crate::{Result, names};

/// One part of an attack's or a breath's damage.
pub struct Damage {
    pub dice: Dice,
    pub kind: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Save {
    /// Such as `dex`.
    pub score: &'static str,
    pub dc: u32,
    /// Whether a success takes half the damage, or none.
    pub halves: bool,
}

impl Save {
    /// The `dc` of an action or of a damage part.
    pub fn read(holder: &Fields) -> Result<Option<Self>> {
        let Some(dc) = holder.child("dc")? else { return Ok(None) };
        let score = index_of(&dc, "dc_type")?.as_deref().and_then(score);
        let (Some(score), Some(value)) = (score, dc.number("dc_value")?) else {
            return Err(dc.error("it needs a `dc_type`, such as dex, and a `dc_value`"));
        };
        let halves = dc.text("success_type")?.is_some_and(|kind| kind.eq_ignore_ascii_case("half"));
        Ok(Some(Self { score, dc: value as u32, halves }))
    }
}

impl Damage {
    pub fn op(&self) -> Value {
        self.op_of(self.dice.to_json())
    }

    fn op_of(&self, amount: Value) -> Value {
        without_blanks(json!({"op": "deal_damage", "amount": amount, "type": self.kind}))
    }
}

impl Monster<'_> {
    /// An action's damage parts, each with any save of its own.
    pub(super) fn read_damage(
        &mut self,
        name: &str,
        action: &Fields,
    ) -> Result<Vec<(Damage, Option<Save>)>> {
        let mut parts = Vec::new();
        for mut part in action.children("damage")? {
            if let Some(first) = options(&part)?.into_iter().next() {
                self.choose(name, "of its choices of damage, the first is used");
                part = first;
            }
            let Some(written) = part.get("damage_dice") else { continue };
            let unreadable = || {
                part.error(format!("`damage_dice` should be such as \"2d6 + 5\", not {written}"))
            };
            let mut dice = Dice::from_json(written).ok_or_else(unreadable)?;
            // Older copies of the database keep the flat part apart.
            if let Some(bonus) = part.number("damage_bonus")?.filter(|bonus| *bonus != 0.0) {
                dice = Dice::parse(&format!("{}{bonus:+}", dice.text)).ok_or_else(unreadable)?;
            }
            let kind = index_of(&part, "damage_type")?.map(|kind| self.damage_type(&kind));
            parts.push((Damage { dice, kind }, Save::read(&part)?));
        }
        Ok(parts)
    }

    /// Defines the type, if `d20` does not.
    pub(super) fn damage_type(&mut self, kind: &str) -> String {
        let name = names::legal(kind);
        if !self.library.has(Section::DamageType, &name) {
            self.choose(kind, "d20 has no such damage type, so it is defined");
            self.draft.define(Section::DamageType, &name, json!({}));
        }
        name
    }

    /// The `check` op for a save. All monsters share one definition for each score and DC.
    pub(super) fn saving_throw(&mut self, Save { score, dc, .. }: Save) -> Value {
        let name = format!("{score}_save_dc{dc}");
        self.draft.define(
            Section::Check,
            &name,
            json!({"extends": format!("{score}_save"), "vs": dc}),
        );
        json!({"op": "check", "check": name})
    }

    /// Rolls the damage once, and has each target save against it. A critical doubles none of it.
    pub(super) fn damage_with_save(
        &mut self,
        parts: &[Damage],
        save: Save,
        area: Option<&str>,
    ) -> Vec<Value> {
        let (mut ops, mut saved, mut failed) = (Vec::new(), Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            let own_name = (index > 0).then(|| format!("value{}", index + 1));
            let value = own_name.as_deref().unwrap_or("value");
            ops.push(without_blanks(
                json!({"op": "read", "value": part.dice.to_json(), "as": own_name}),
            ));
            saved.extend(save.halves.then(|| part.op_of(format!("floor(${value} / 2)").into())));
            failed.push(part.op_of(format!("${value}").into()));
        }
        let throw = self.saving_throw(save);
        ops.push(without_blanks(
            json!({"op": "either", "area": area, "if": throw, "then": one_or_list(saved), "else": one_or_list(failed)}),
        ));
        ops
    }
}
