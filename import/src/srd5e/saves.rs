//! Damage, and the saving throws against it.

use serde_json::{Value, json};

use super::Monster;
use super::dice::Dice;
use super::entry::{index_of, options};
use super::stat_block::score;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::without_blanks;
use crate::{Result, names};

/// One part of an attack's or a breath's damage.
#[derive(Clone)]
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

    /// The op that rolls it. `against` are tags for what it resists.
    pub fn op(self, against: &[String]) -> Value {
        let arguments = json!({"stat": self.score, "dc": self.dc, "against": against});
        json!({"op": "check", "check": "d20_save", "with": without_blanks(arguments)})
    }

    pub fn describe(self, is_against_damage: bool) -> String {
        let on_success = match (is_against_damage, self.halves) {
            (false, _) => "",
            (true, true) => " for half",
            (true, false) => " for none",
        };
        format!("DC {} {}{on_success}", self.dc, self.score.to_uppercase())
    }
}

impl Damage {
    /// As an entry of `plus`.
    pub fn part(&self) -> Value {
        without_blanks(json!({"amount": self.dice.to_json(), "type": self.kind}))
    }

    /// The op that deals all the parts as one blow.
    pub fn blow(parts: &[Self]) -> Value {
        Self::blow_of(parts, |index| parts[index].dice.to_json())
    }

    /// The same, with other amounts.
    pub fn blow_of(parts: &[Self], amount: impl Fn(usize) -> Value) -> Value {
        let part = |(index, part): (usize, &Self)| {
            without_blanks(json!({"amount": amount(index), "type": part.kind}))
        };
        let mut parts = parts.iter().enumerate().map(part);
        let (first, plus) = (parts.next().unwrap_or_default(), parts.collect::<Vec<_>>());
        without_blanks(
            json!({"op": "deal_damage", "amount": first["amount"], "type": first["type"], "plus": plus}),
        )
    }

    pub fn mean(parts: &[Self]) -> f64 {
        parts.iter().fold(0.0, |sum, part| sum + part.dice.mean)
    }

    pub fn describe(parts: &[Self]) -> String {
        let words = |part: &Self| {
            format!("{} {}", part.dice.text, part.kind.as_deref().unwrap_or("damage"))
        };
        let parts: Vec<_> = parts.iter().map(words).collect();
        if parts.is_empty() { "none".to_owned() } else { parts.join(" plus ") }
    }
}

impl Monster<'_> {
    /// The damage parts in an action's data, each with any save of its own. Of a choice, the first.
    pub(super) fn read_damage(&self, action: &Fields) -> Result<Vec<(Damage, Option<Save>)>> {
        let mut parts = Vec::new();
        for part in action.children("damage")? {
            let part = options(&part)?.into_iter().next().unwrap_or(part);
            let Some(written) = part.get("damage_dice") else { continue };
            let unreadable = || {
                part.error(format!("`damage_dice` should be such as \"2d6 + 5\", not {written}"))
            };
            let mut dice = Dice::from_json(written).ok_or_else(unreadable)?;
            // Older copies of the database keep the flat part apart.
            if let Some(bonus) = part.number("damage_bonus")?.filter(|bonus| *bonus != 0.0) {
                dice = Dice::parse(&format!("{}{bonus:+}", dice.text)).ok_or_else(unreadable)?;
            }
            parts
                .push((Damage { dice, kind: index_of(&part, "damage_type")? }, Save::read(&part)?));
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
}
