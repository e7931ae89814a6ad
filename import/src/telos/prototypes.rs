//! Mobs and items.

use serde_json::{Map, Value, json};

use super::formula::as_value;
use super::values::positive;
use super::words::message;
use super::{Importer, dice};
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
                let base = number(bases.number(key)?.unwrap_or(0.0));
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
        let mut body = described(mob)?;
        body["attributes"] = attributes.into();
        body["combat_profile"] = profile.map_or_else(|| self.bare_profile(), Ok)?.into();
        body["weapon"] = self.weapon(mob)?;
        body["inventory"] = inventory.into();
        let loot = living.text("loot_table")?;
        body["loot_table"] = loot.and_then(|table| self.existing(Section::LootTable, table)).into();
        if let Some(source) = mob.text("lua")? {
            self.triggers(source, &mut body);
        }
        Ok(Some(body))
    }

    fn weapon(&mut self, holder: &Fields) -> Result<Value> {
        let Some(weapon) = holder.child("weapon")? else { return Ok(Value::Null) };
        let rolled = positive(&weapon, "dice_num")?.zip(positive(&weapon, "dice_size")?);
        Ok(without_blanks(json!({
            "name": weapon.text("attack_verb")?,
            "dice": rolled.and_then(|(count, size)| dice::plain(count, size)).map_or(0.into(), as_value),
            "type": self.type_name(weapon.text("damage_type")?),
        })))
    }

    pub(super) fn item(&mut self, item: &Fields) -> Result<Value> {
        let mut body = described(item)?;
        if let Some(wearable) = item.child("wearable")? {
            body["slot"] = self.slot(&wearable)?.into();
            body["modifiers"] = self.item_modifiers(&wearable)?;
            let affects = wearable.texts("equip_affects")?;
            body["equip_affects"] = affects.iter().filter_map(|it| self.worn_affect(it)).collect();
        }
        body["weapon"] = self.weapon(item)?;
        Ok(body)
    }

    fn slot(&mut self, wearable: &Fields) -> Result<Option<String>> {
        let for_weapons = self.world.weapon_slot();
        let mut slots = wearable.texts("locations")?;
        for slot in &mut slots {
            *slot = match *slot {
                "wielded" => "wield",
                "held" => "hold",
                other => other,
            };
        }
        slots.sort_by_key(|slot| *slot != for_weapons);
        for other in slots.iter().skip(1) {
            self.leave_out(&format!("the slot {other}"), "an item here has one slot");
        }
        Ok(slots.first().map(|&slot| match slot {
            _ if slot == for_weapons => "wield".to_owned(),
            "wield" => "wield_".to_owned(),
            _ => names::legal(slot),
        }))
    }

    fn worn_affect(&mut self, reference: &str) -> Option<String> {
        let name = self.existing(Section::Affect, reference)?;
        if let Some(pulses) = self.catalogue.affect(reference)?.duration {
            let part = format!("that {name} ends after {pulses} pulses");
            self.leave_out(&part, "here it lasts while the item is worn");
        }
        Some(name)
    }
}

fn described(prototype: &Fields) -> Result<Value> {
    Ok(json!({
        "name": prototype.text("short")?.map(message),
        "description": prototype.text("long")?.map(message),
    }))
}
