//! Loot tables.

use serde_json::{Value, json};

use super::Importer;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, without_blanks};

impl Importer<'_> {
    pub(super) fn loot_table(&mut self, table: &Fields) -> Result<Value> {
        let mut entries = Vec::new();
        for roll in table.children("rolls")? {
            let kind = roll.text("kind")?.unwrap_or("guaranteed");
            let chance = (kind == "chance").then_some(roll.number("chance")?.unwrap_or(0.0));
            let mut entry = json!({"chance": chance.filter(|chance| *chance < 1.0).map(number)});
            match self.loot_pool(&roll)?.as_slice() {
                [] => continue,
                [only] => entry["item"] = only["item"].clone(),
                several => entry["pick"] = several.into(),
            }
            if kind == "weighted_n" {
                self.leave_out("all but one pick of a weighted_n roll", "an entry here picks once");
                roll.skip(&["n"]);
            }
            entries.push(without_blanks(entry));
        }
        Ok(entries.into())
    }

    fn loot_pool(&mut self, roll: &Fields) -> Result<Vec<Value>> {
        let mut pool = Vec::new();
        for entry in roll.children("pool")? {
            let by_tier =
                entry.text("tier")?.and_then(|tier| self.world.tier_weights.get(tier)).copied();
            let weight =
                entry.number("weight")?.filter(|weight| *weight > 0.0).or(by_tier).unwrap_or(1.0);
            pool.extend(
                self.existing(Section::Item, entry.required_text("item")?)
                    .map(|item| (item, weight)),
            );
        }
        // Weights here are whole numbers.
        let scale = if pool.iter().all(|(_, weight)| weight.fract() == 0.0) { 1.0 } else { 1000.0 };
        Ok(pool
            .iter()
            .map(|(item, weight)| json!({"item": item, "weight": number((weight * scale).round())}))
            .collect())
    }
}
