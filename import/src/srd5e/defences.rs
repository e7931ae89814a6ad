//! Resistances, immunities and vulnerabilities.

use serde_json::{Map, Value, json};

use super::Monster;
use super::entry::reference;
use crate::fields::inside;
use crate::section::Section;
use crate::{Result, pattern};

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

impl Monster<'_> {
    pub(super) fn read_defences(&mut self) -> Result<()> {
        let lists = [
            ("damage_resistances", "resist", "resistance"),
            ("damage_immunities", "immune_to", "immunity"),
            ("damage_vulnerabilities", "vulnerable_to", "vulnerability"),
        ];
        for (key, prefix, noun) in lists {
            let mut phrases = self.phrases(key)?;
            // Plain types go first, so that a qualified phrase can leave them out.
            phrases.sort_by_key(|phrase| phrase.contains(" from "));
            for phrase in phrases {
                if !self.defend(prefix, &phrase) {
                    self.leave_out(
                        &format!("{noun} to {phrase}"),
                        "d20 cannot tell such damage apart",
                    );
                }
            }
        }
        for phrase in self.phrases("condition_immunities")? {
            for condition in phrase.split(',').map(str::trim) {
                let affect = format!("never_{}", condition.replace("exhaustion", "exhausted"));
                if self.library.has(Section::Affect, &affect) {
                    self.give(&affect);
                } else {
                    self.leave_out(
                        &format!("immunity to {condition}"),
                        "d20 has no such condition",
                    );
                }
            }
        }
        Ok(())
    }

    fn phrases(&self, key: &str) -> Result<Vec<String>> {
        let wrong = || self.fields.error(format!("`{key}` should be a list of names"));
        let items = self.fields.get(key).into_iter().flat_map(inside);
        let texts =
            items.map(|item| reference(item).ok_or_else(wrong)).collect::<Result<Vec<_>>>()?;
        let phrases = texts.iter().flat_map(|text| text.split(';')).map(str::trim);
        Ok(phrases.filter(|phrase| !phrase.is_empty()).map(str::to_owned).collect())
    }

    /// Whether the phrase was understood.
    fn defend(&mut self, prefix: &str, phrase: &str) -> bool {
        let (subject, origin) = phrase.split_once(" from ").unwrap_or((phrase, ""));
        let words =
            subject.split([' ', ',']).filter(|word| !matches!(*word, "" | "and" | "damage"));
        let types: Vec<_> = words.collect();
        if origin.is_empty() && types.iter().all(|kind| self.library.has(Section::DamageType, kind))
        {
            for kind in types {
                self.give(&format!("{prefix}_{kind}"));
            }
        } else if (prefix, origin) == ("resist", "spells") && types.is_empty() {
            self.give("resist_spells");
        } else if prefix != "vulnerable_to"
            && pattern!("^non-?magical").is_match(origin)
            && types.iter().all(|kind| PHYSICAL.contains(kind))
        {
            self.defend_from_nonmagical(prefix, &types, origin);
        } else {
            return false;
        }
        true
    }

    fn defend_from_nonmagical(&mut self, prefix: &str, types: &[&str], origin: &str) {
        let mut affect = format!("{prefix}_nonmagical");
        // A type that it resists anyway must not be halved twice.
        let is_spared = |kind: &&str| {
            !types.contains(kind) || self.affects.contains(&format!("{prefix}_{kind}"))
        };
        let spared: Map<_, _> = PHYSICAL
            .into_iter()
            .filter(is_spared)
            .map(|kind| (kind.to_owned(), Value::from(1)))
            .collect();
        if !spared.is_empty() {
            let body = json!({"extends": affect, "damage_taken_mult": spared});
            affect = self.define_own(Section::Affect, &affect, |_| body);
        }
        self.give(&affect);
        for metal in ["silver", "adamantine"].into_iter().filter(|metal| origin.contains(metal)) {
            self.give(&format!("hurt_by_{metal}"));
        }
    }
}
