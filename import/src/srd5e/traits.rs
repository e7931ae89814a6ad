//! Traits and reactions.

use serde_json::json;

use super::Monster;
use super::entry::{bare_name, prose};
use super::usage::Usage;
use crate::section::Section;
use crate::{Result, pattern};

impl Monster<'_> {
    pub(super) fn read_traits(&mut self) -> Result<()> {
        for entry in self.fields.children("special_abilities")? {
            let (name, text) = (entry.required_text("name")?, prose(&entry)?);
            match bare_name(name).as_str() {
                plain @ ("pack tactics" | "magic resistance" | "magic weapons"
                | "undead fortitude" | "blood frenzy") => {
                    self.give(&plain.replace(' ', "_"));
                }
                "legendary resistance" => {
                    let uses = match Usage::read(name, &entry)? {
                        Usage::Limited(times) => times,
                        _ => 3,
                    };
                    self.set("legendary_resistances", uses.into());
                }
                "regeneration" => self.read_regeneration(name, &text),
                // Such as Angelic Weapons, whose extra damage is already in the attacks.
                _ if text.contains("weapon attacks are magical")
                    && text.contains("(included in the attack") =>
                {
                    self.give("magic_weapons");
                }
                _ if entry.get("spellcasting").is_some() => {}
                _ => self.leave_out(name, "a trait that d20 does not have"),
            }
        }
        for entry in self.fields.children("reactions")? {
            self.leave_out(entry.required_text("name")?, "reactions are not imported");
        }
        Ok(())
    }

    fn read_regeneration(&mut self, name: &str, text: &str) {
        let regained = pattern!("regains ([0-9]{1,9}) hit point").captures(text);
        let Some(amount) = regained.and_then(|found| found[1].parse().ok()) else {
            return self.leave_out(name, "its text gives no amount");
        };
        self.set("regeneration", amount);
        self.give(if text.contains("dies only if") { "troll_blood" } else { "regenerating" });

        let stoppers = pattern!(r"takes ([a-z, ]+?) damage").captures(text);
        let words = stoppers.iter().flat_map(|found| found[1].split([' ', ',']));
        let types = words.filter(|word| self.library.has(Section::DamageType, word));
        let tests: Vec<_> = types.map(|kind| format!("$blow.has_tag({kind})")).collect();
        if !tests.is_empty() {
            let sear = json!({"op": "if", "when": tests.join(" or "), "then": {"op": "apply_affect", "affect": "seared"}});
            self.add_handler("on_event", "OnDamageTaken", sear);
        }
        if text.contains("sunlight") {
            self.choose(name, "there is taken to be no sunlight, running water or holy water");
        }
    }
}
