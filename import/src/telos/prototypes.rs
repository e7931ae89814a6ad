//! Mobs and items.

use serde_json::{Map, Value, json};

use super::Importer;
use super::ops::message;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::{number, without_blanks};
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
                let Some(base) = self.formula(&bases, key)? else { continue };
                let name = self.attribute_name(key);
                let default = self.draft.definition(Section::Attribute, &name);
                if default.is_none_or(|default| *default.get("base").unwrap_or(default) != base) {
                    attributes.insert(name, base);
                }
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
}
