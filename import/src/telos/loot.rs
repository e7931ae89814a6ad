//! Loot tables.

use serde_json::{Value, json};

use super::Importer;
use super::values::positive;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, without_blanks};

/// Each pick of a `weighted_n` roll is an entry here.
const MOST_PICKS: f64 = 64.0;

impl Importer<'_> {
    pub(super) fn loot_table(&mut self, table: &Fields) -> Result<Value> {
        let mut entries = Vec::new();
        for roll in table.children("rolls")? {
            let (chance, picks) = match roll.text("kind")? {
                Some("guaranteed" | "weighted_one") => (1.0, 1.0),
                Some("chance") => (roll.number("chance")?.unwrap_or(0.0).max(0.0), 1.0),
                Some("weighted_n") => (1.0, positive(&roll, "n")?.unwrap_or(1.0)),
                _ => {
                    roll.skip_all();
                    self.list("a roll of no known kind", "it drops nothing in telosMUD either");
                    continue;
                }
            };
            if picks > MOST_PICKS {
                self.leave_out(&format!("picks past {MOST_PICKS}"), "each is an entry here");
            }
            let mut entry = json!({"chance": (chance < 1.0).then(|| number(chance))});
            match self.loot_pool(&roll)?.as_slice() {
                [] => continue,
                [only] => entry["item"] = only["item"].clone(),
                several => entry["pick"] = several.into(),
            }
            entries.extend(vec![without_blanks(entry); picks.min(MOST_PICKS) as usize]);
        }
        Ok(entries.into())
    }

    fn loot_pool(&mut self, roll: &Fields) -> Result<Vec<Value>> {
        let tiers = &self.world.tiers;
        let floor = roll.text("quality_floor")?.and_then(|tier| tiers.get(tier));
        let mut pool = Vec::new();
        for entry in roll.children("pool")? {
            let tier = entry.text("tier")?.and_then(|tier| tiers.get(tier));
            let weights = [entry.number("weight")?, tier.map(|tier| tier.weight)];
            let weight = weights.into_iter().flatten().find(|weight| *weight > 0.0).unwrap_or(1.0);
            let item = entry.required_text("item")?;
            if tier.zip(floor).is_none_or(|(tier, floor)| tier.order >= floor.order) {
                pool.extend(self.existing(Section::Item, item).map(|item| (item, weight)));
            }
        }
        // Weights here are whole numbers.
        let makes_whole = |scale: &f64| {
            pool.iter().all(|(_, weight)| ((weight * scale).round() - weight * scale).abs() < 1e-9)
        };
        let scale = [1.0, 10.0, 100.0, 1e3, 1e4, 1e5].into_iter().find(makes_whole).unwrap_or(1e6);
        Ok(pool
            .iter()
            .map(|(item, weight)| json!({"item": item, "weight": number((weight * scale).round())}))
            .collect())
    }
}
