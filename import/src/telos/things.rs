//! Mobs, items and loot.

use serde_json::{Map, Value, json};

use super::Importer;
use super::ops::message;
use crate::draft::Section;
use crate::fields::Fields;
use crate::yaml::{number, without_blanks};
use crate::{Result, names};

impl Importer<'_> {
    pub(super) fn creature(&mut self, reference: &str, mob: &Fields) -> Result<Option<Value>> {
        let Some(living) = mob.child("living")? else {
            self.leave_out("all of it", "it is not living, so it cannot fight");
            return Ok(None);
        };
        let mut attributes = Map::new();
        if let Some(bases) = living.child("attributes")? {
            for key in bases.keys() {
                attributes.extend(
                    self.formula(&bases, key)?.map(|base| (self.attribute_name(key), base)),
                );
            }
        }
        let mut inventory = Map::new();
        for (item, count) in self.world.carried.get(reference).into_iter().flatten() {
            inventory.extend(self.existing(Section::Item, item).map(|item| (item, number(*count))));
        }
        let profile = living
            .text("combat_profile")?
            .and_then(|profile| self.existing(Section::Profile, profile));
        Ok(Some(json!({
            "name": mob.text("short")?.map(message),
            "description": mob.text("long")?.map(message),
            "attributes": attributes,
            "combat_profile": profile.or_else(|| self.bare_profile()),
            "weapon": self.weapon(mob)?,
            "inventory": inventory,
            "loot_table": living.text("loot_table")?.and_then(|table| self.existing(Section::LootTable, table)),
        })))
    }

    fn bare_profile(&mut self) -> Option<String> {
        let body = json!({"unarmed_dice": self.unarmed_dice()?});
        let name = self.bare_profile.clone();
        self.draft.define(Section::Profile, &name, body);
        Some(name)
    }

    /// A reference to nothing is listed, and costs only itself.
    fn existing(&mut self, section: Section, reference: &str) -> Option<String> {
        if self.world.entry(section, reference).is_none() {
            self.leave_out(&section.label(reference), "nothing defines it");
            return None;
        }
        Some(self.name(section, reference))
    }

    fn weapon(&mut self, holder: &Fields) -> Result<Option<Value>> {
        let Some(weapon) = holder.child("weapon")? else { return Ok(None) };
        Ok(Some(without_blanks(json!({
            "name": weapon.text("attack_verb")?,
            // With no dice of its own, a weapon takes the next in line.
            "dice": Some(self.amount(&weapon)?).filter(|dice| *dice != 0),
            "type": weapon.text("damage_type")?.and_then(|kind| self.existing(Section::DamageType, kind)),
        }))))
    }

    pub(super) fn item(&mut self, item: &Fields) -> Result<Value> {
        let mut body = json!({"name": item.text("short")?.map(message), "description": item.text("long")?.map(message)});
        if let Some(wearable) = item.child("wearable")? {
            let mut slots = wearable.texts("locations")?;
            slots.sort_by_key(|slot| *slot != "wield" && !self.world.weapon_slots.contains(slot));
            let slot = slots
                .first()
                .map(|slot| if self.world.weapon_slots.contains(slot) { "wield" } else { slot });
            for other in slots.iter().skip(1) {
                self.leave_out(&format!("the slot {other}"), "an item here has one slot");
            }
            body["slot"] = slot.map(names::legal).into();
            body["modifiers"] = self.modifiers(&wearable)?;
        }
        body["weapon"] = self.weapon(item)?.into();
        Ok(body)
    }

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
