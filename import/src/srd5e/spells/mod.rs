//! Spellcasting: a caster's numbers, an ability for each of its spells, and when it casts them.

mod book;
mod file;
mod list;
mod tactics;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::Monster;
use super::stat_block::SCORES;
use crate::fields::as_number;
use crate::section::Section;
use crate::{Result, names, pattern};
use book::{BOOK, Page};
use file::{Plain, SpellFile};
use list::{Casting, Known, Supply};

/// A spell that a legendary action or a Multiattack may cast.
pub struct Spell {
    /// In lower case, as text has it: `acid arrow`.
    pub name: String,
    /// 0 for a cantrip.
    pub level: u32,
    /// Casts it at `$target`, and pays for it.
    pub ops: Vec<Value>,
    /// Whether it can be paid for and is worth casting. Every read has `$actor` or `$target` before it.
    pub when: Option<String>,
    pub worth: f64,
}

/// What all the casters of an import share.
#[derive(Default)]
pub struct Spellbook {
    file: Option<SpellFile>,
    /// The name that each way of casting a spell was defined under, by the name that it asked for.
    abilities: BTreeMap<String, String>,
}

impl Spellbook {
    pub fn load(file: Option<&Path>) -> Result<Self> {
        Ok(Self { file: file.map(file::read).transpose()?, abilities: BTreeMap::new() })
    }
}

/// One of a monster's spells that can be played.
struct Prepared {
    known: Known,
    page: Page,
    /// With none, `d20` has its template.
    plain: Option<Plain>,
    /// Arguments for that template.
    with: Value,
}

impl Prepared {
    /// The level of its cheapest casting.
    fn lowest_slot(&self, slots: &BTreeMap<u32, u32>) -> Option<u32> {
        match (self.page.level, self.known.supply) {
            (0, _) => Some(0),
            (level, Supply::Slots) => slots.range(level..).next().map(|(slot, _)| *slot),
            (level, _) => Some(self.known.level.unwrap_or(level).clamp(level, 9)),
        }
    }

    fn takes_a_slot(&self) -> bool {
        self.page.level > 0 && self.known.supply == Supply::Slots
    }
}

impl Monster<'_> {
    pub(super) fn read_spells(&mut self) -> Result<()> {
        self.read_sight();
        let mut all: Option<Casting> = None;
        for key in ["special_abilities", "actions"] {
            for entry in self.fields.children(key)? {
                let Some(data) = entry.get("spellcasting") else { continue };
                let casting = self.read_casting(&entry, data)?;
                let part = entry.required_text("name")?;
                if casting.spells.is_empty() {
                    self.leave_out(part, "no list of spells was found in it");
                }
                match &mut all {
                    None => all = Some(casting),
                    Some(first) => self.merge(part, first, casting),
                }
            }
        }
        let Some(casting) = all else { return Ok(()) };
        let level = self.set_casting_numbers(&casting);
        let mut spells: Vec<_> =
            casting.spells.into_iter().filter_map(|known| self.prepare(known)).collect();
        spells.retain(|spell| !self.keep_as_reaction(spell, &casting.slots));
        self.spend_stopped_time(&mut spells, &casting.slots);
        for spell in &spells {
            match spell.lowest_slot(&casting.slots) {
                Some(slot)
                    if spell.page.beforehand || spell.known.remark.contains("before combat") =>
                {
                    self.cast_beforehand(spell, slot);
                }
                Some(slot) => self.play(spell, slot, level),
                None => self.leave_out(&spell.known.name, "it has no slot that is high enough"),
            }
        }
        self.play_higher(&spells, &casting.slots, level);
        Ok(())
    }

    /// These two senses matter against invisibility, darkness and illusions.
    fn read_sight(&mut self) {
        let senses = self.fields.get("senses").map(Value::to_string).unwrap_or_default();
        if pattern!(r#"(?i)(blind|true)sight[": ]+[1-9]"#).is_match(&senses) {
            self.tags.push("sees_unseen".to_owned());
        }
    }

    /// A creature has one set of numbers for all its spells.
    fn merge(&mut self, part: &str, first: &mut Casting, second: Casting) {
        if first.dc.zip(second.dc).is_some_and(|(one, other)| one != other) {
            self.approximate(part, "its spells have the DC and attack bonus of the first list");
        }
        first.level = first.level.or(second.level);
        (first.dc, first.attack) = (first.dc.or(second.dc), first.attack.or(second.attack));
        first.slots.extend(second.slots);
        first.spells.extend(second.spells);
    }

    /// Gives its caster level, which with none stated is its challenge rating.
    fn set_casting_numbers(&mut self, casting: &Casting) -> f64 {
        let number = |key: &str| self.fields.get(key).and_then(as_number);
        let rating = number("challenge_rating").unwrap_or(0.0);
        let score =
            SCORES.into_iter().find(|score| score.starts_with(casting.score.unwrap_or("cha")));
        let modifier = ((score.and_then(number).unwrap_or(10.0) - 10.0) / 2.0).floor();
        let proficiency =
            number("proficiency_bonus").unwrap_or(((rating + 7.0) / 4.0).floor().max(2.0));
        let dc = casting.dc.unwrap_or(8.0 + casting.attack.unwrap_or(proficiency + modifier));
        let level = casting.level.unwrap_or(rating.floor()).max(1.0);
        self.set("caster_level", level);
        self.set("spell_mod", modifier);
        self.set("spell_dc", dc);
        self.set("spell_attack", casting.attack.unwrap_or(dc - 8.0));
        for (slot, &count) in &casting.slots {
            self.set(&format!("max_slots_{slot}"), count.into());
        }
        level
    }

    /// Finds how a spell is played, or says why it is not.
    fn prepare(&mut self, known: Known) -> Option<Prepared> {
        let name = known.name.as_str();
        let file = self.library.spellbook.file.as_ref();
        let (has_file, written) = (file.is_some(), file.and_then(|file| file.get(name)).cloned());
        let dice = written.as_ref().and_then(|written| Some(written.damage()?.0.text));
        let is_other_version = |page: &Page| {
            page.dice.as_ref().zip(dice.as_ref()).is_some_and(|(ours, its)| ours != its)
        };
        let escapes = name == "plane shift" && known.remark.contains("self only");
        if let Some(why) = book::without_bearing(if escapes { "teleport" } else { name }) {
            self.pass_over(name, why);
            return None;
        }
        if let Some(page) = BOOK.get(name).filter(|page| !is_other_version(page)) {
            let with = self.arguments(&known)?;
            page.chosen.iter().for_each(|choice| self.choose(name, choice));
            page.approximated.iter().for_each(|how| self.approximate(name, how));
            return Some(Prepared { page: page.clone(), plain: None, with, known });
        }
        let Some(written) = written else {
            let hint = if has_file {
                "nor has the file of spells"
            } else {
                "give a file of spells with --spells"
            };
            self.leave_out(name, &format!("d20 has no such spell; {hint}"));
            return None;
        };
        if written.is_slow() {
            self.pass_over(name, book::TOO_SLOW);
            return None;
        }
        let is_typed = |kind: &String| self.library.has(Section::DamageType, kind);
        let Some(plain) = written.plain().filter(|plain| plain.page.deals.iter().all(is_typed))
        else {
            self.leave_out(name, "d20 has no such spell, and it is not plain damage or healing");
            return None;
        };
        if let Some((data, text)) = written.dice_in_data.zip(dice) {
            self.prefer_text(name, "the damage", &data.text, &text);
        }
        if plain.does_more {
            self.leave_out(&format!("{name} (in part)"), "only its first roll is imported");
        }
        Some(Prepared { page: plain.page.clone(), plain: Some(plain), with: json!({}), known })
    }

    fn arguments(&mut self, known: &Known) -> Option<Value> {
        if known.name != "conjure elemental" {
            return Some(json!({}));
        }
        let named = pattern!("[a-z]+ elemental").find(&known.remark);
        let creature = names::legal(named.map_or("earth elemental", |named| named.as_str()));
        if !self.library.monsters.contains(&creature) {
            self.pass_over(&known.name, book::TOO_SLOW);
            return None;
        }
        Some(json!({"creature": creature}))
    }

    /// Says whether the spell is a reaction. Those spend slots, so an innate one is given its uses as slots.
    fn keep_as_reaction(&mut self, spell: &Prepared, slots: &BTreeMap<u32, u32>) -> bool {
        const ENDLESS: u32 = 1000;
        let (Some(affect), level) = (&spell.page.reaction, spell.page.level) else { return false };
        self.give(affect);
        let times = match spell.known.supply {
            Supply::Slots => return true,
            Supply::AtWill => ENDLESS,
            Supply::Daily(times) => times,
        };
        if slots.contains_key(&level) {
            self.approximate(&spell.known.name, "it spends slots, and has no uses of its own");
        } else {
            self.set(&format!("max_slots_{level}"), times.into());
        }
        true
    }

    /// Time Stop's turns go on the first two wards that need no concentration.
    fn spend_stopped_time(&mut self, spells: &mut [Prepared], slots: &BTreeMap<u32, u32>) {
        let Some(index) = spells.iter().position(|spell| spell.known.name == "time stop") else {
            return;
        };
        let is_ward = |spell: &&Prepared| {
            spell.page.on.as_deref() == Some("self")
                && spell.page.worth > 0.0
                && !spell.page.kept_up
        };
        let wards =
            spells.iter().filter(is_ward).filter_map(|ward| Some((ward, ward.lowest_slot(slots)?)));
        let turn = |(ward, slot): (&Prepared, u32)| {
            let (ops, payable) = self.casting_ops(ward, slot);
            json!({"op": "if", "when": payable.unwrap_or("true".into()), "then": ops})
        };
        spells[index].with = json!({"turns": wards.take(2).map(turn).collect::<Vec<_>>()});
    }

    fn cast_beforehand(&mut self, spell: &Prepared, slot: u32) {
        let ability = self.spell_ability(spell, slot);
        self.add_handler("on_event", "OnSpawn", json!({"op": "call", "ability": ability}));
        self.choose(&spell.known.name, "it is cast before the fight, and costs nothing in it");
        // A stat block lists what Stoneskin gives among its resistances.
        let resistances = self.fields.get("damage_resistances").map(Value::to_string);
        if spell.known.name == "stoneskin"
            && resistances.is_some_and(|all| all.contains("stoneskin"))
        {
            self.affects.retain(|affect| affect != "resist_nonmagical");
        }
    }

    /// Grants one way of casting a spell, which is defined once for all who cast it so.
    fn spell_ability(&mut self, spell: &Prepared, slot: u32) -> String {
        let (id, level) = (names::legal(&spell.known.name), spell.page.level);
        let mut body = match &spell.plain {
            Some(plain) => plain.body(slot),
            None => {
                let mut with = spell.with.clone();
                if slot > level {
                    with["slot"] = slot.into();
                }
                json!({"extends": format!("spell_{id}"), "with": with})
            }
        };
        let mut words = vec![id];
        if spell.takes_a_slot() || slot > level {
            words.push(format!("level {slot}"));
        }
        if !spell.takes_a_slot() {
            let supply = if spell.known.supply == Supply::Slots {
                Supply::AtWill
            } else {
                spell.known.supply
            };
            words.push(supply.to_string());
            if level > 0 {
                body["remove"] = json!({"costs": [{"resource": format!("slots_{slot}")}]});
            }
            if let Supply::Daily(times) = supply {
                body["uses"] = times.into();
            }
        }
        if spell.with != json!({}) {
            words.insert(0, self.name.clone());
        }
        let wanted = names::legal(&words.join(" "));
        let name = self.library.spellbook.abilities.get(&wanted).cloned().unwrap_or_else(|| {
            let name = self.library.claim(Section::Ability, &wanted);
            self.draft.define(Section::Ability, &name, body);
            self.library.spellbook.abilities.insert(wanted, name.clone());
            name
        });
        self.grant(&name);
        name
    }

    /// The ops that pay for a spell and cast it within another action, and whether it can be paid for.
    fn casting_ops(&mut self, spell: &Prepared, slot: u32) -> (Vec<Value>, Option<String>) {
        let ability = self.spell_ability(spell, slot);
        let mut cast = json!({"op": "call", "ability": ability});
        if spell.page.on.as_deref() == Some("self") {
            cast["target"] = "self".into();
        }
        let (pay, left) = match spell.known.supply {
            _ if spell.takes_a_slot() => {
                let pool = format!("slots_{slot}");
                (
                    json!({"op": "modify_resource", "target": "self", "resource": pool, "amount": -1}),
                    pool,
                )
            }
            Supply::Daily(_) => {
                let left = format!("uses({ability})");
                (
                    json!({"op": "set_uses", "target": "self", "ability": ability, "amount": format!("{left} - 1")}),
                    left,
                )
            }
            Supply::Slots | Supply::AtWill => return (vec![cast], None),
        };
        (vec![pay, cast], Some(format!("$actor.{left} > 0")))
    }
}
