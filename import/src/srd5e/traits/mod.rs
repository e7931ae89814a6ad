//! Traits and reactions. One is known by its name and its text together, and its numbers come from the text.

mod harmless;
mod materials;
mod outline;
mod rules;
mod special;

use serde_json::{Map, Value, json};

use super::Monster;
use super::dice::Dice;
use super::entry::{bare_name, index_of};
use super::saves::Save;
use super::usage::Usage;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;
use harmless::HARMLESS;
use outline::{Blanks, Words};
use rules::{RULES, Rule};

/// What a monster gets for a trait.
#[derive(Clone, Copy)]
enum Gives {
    Affects(&'static [&'static str]),
    /// An affect of its own, with the outline's blanks as the arguments.
    Template(&'static str),
    /// `None`, with nothing given, if the trait does not suit the rest of the stat block.
    Special(fn(&mut Monster, &Trait) -> Option<()>),
}

/// A trait whose text has fitted an outline.
struct Trait<'a> {
    name: &'a str,
    usage: Usage,
    /// The outline's blanks, as a template takes them.
    numbers: Map<String, Value>,
}

impl Trait<'_> {
    /// Its name, without a remark such as `(1/Turn)`.
    fn title(&self) -> &str {
        self.name.split('(').next().unwrap_or_default().trim()
    }

    fn get(&self, blank: &str) -> Value {
        self.numbers.get(blank).cloned().unwrap_or_default()
    }

    fn word(&self, blank: &str) -> Option<&str> {
        self.numbers.get(blank)?.as_str()
    }

    /// Those of these blanks that the text filled.
    fn only(&self, blanks: &[&str]) -> Value {
        let wanted = self.numbers.iter().filter(|(blank, _)| blanks.contains(&blank.as_str()));
        wanted.map(|(blank, value)| (blank.clone(), value.clone())).collect()
    }
}

impl Monster<'_> {
    pub(super) fn read_traits(&mut self) -> Result<()> {
        self.tag_materials();
        for key in ["special_abilities", "reactions"] {
            for entry in self.fields.children(key)? {
                if entry.get("spellcasting").is_none() {
                    self.read_trait(&entry)?;
                }
            }
        }
        Ok(())
    }

    fn read_trait(&mut self, entry: &Fields) -> Result<()> {
        let name = entry.required_text("name")?;
        let (bare, words) = (format!(" {}", bare_name(name)), Words::of(&self.prose(entry)?));
        let is_called = |names: &str| {
            names
                .split('|')
                .any(|end| bare.strip_suffix(end).is_some_and(|rest| rest.ends_with(' ')))
        };
        let mut reason = "a trait that d20 does not have";
        let differs = "its text is not that of the rule that d20 has by this name";

        for rule in RULES.iter().filter(|rule| is_called(rule.names)) {
            reason = differs;
            if let Some(numbers) = words.fit(rule.outline).and_then(arguments) {
                let found = Trait { name, usage: self.usage(name, entry)?, numbers };
                return self.take_trait(rule, &found, entry);
            }
        }
        for (why, traits) in HARMLESS {
            for (_, outline) in traits.iter().filter(|(names, _)| is_called(names)) {
                reason = "its text says more than such a trait's does";
                if words.fit(outline).is_some() {
                    self.pass_over(name, why);
                    return Ok(());
                }
            }
        }
        self.leave_out(name, reason);
        Ok(())
    }

    fn take_trait(&mut self, rule: &Rule, found: &Trait, entry: &Fields) -> Result<()> {
        if found.usage != Usage::AtWill && !rule.counts_uses {
            self.leave_out(found.name, "d20's rule by this name has no limit on its uses");
            return Ok(());
        }
        match rule.gives {
            Gives::Affects(affects) => affects.iter().for_each(|affect| self.give(affect)),
            Gives::Template(template) => {
                self.fill_in(found, template, found.numbers.clone().into())
            }
            Gives::Special(give) => {
                if give(self, found).is_none() {
                    self.leave_out(
                        found.name,
                        "it needs an attack or a number that the stat block lacks",
                    );
                    return Ok(());
                }
            }
        }
        if let Some(how) = rule.approximation {
            self.approximate(found.name, how);
        }
        self.compare_with_data(found, entry)
    }

    /// Gives the monster an affect of its own that extends a template.
    fn fill_in(&mut self, found: &Trait, template: &str, with: Value) {
        let body = json!({"name": found.title(), "extends": template, "with": with});
        let affect = self.define_own(Section::Affect, template, |_| body);
        self.give(&affect);
    }

    fn compare_with_data(&mut self, found: &Trait, entry: &Fields) -> Result<()> {
        let mut compare = |what: &str, blank: &str, data: Option<String>| {
            let text = found.numbers.get(blank).map(crate::fields::as_text);
            if let Some((data, text)) = data.zip(text) {
                self.prefer_text(found.name, what, &data, &text);
            }
        };
        let save = Save::read(entry)?;
        compare("the DC", "dc", save.map(|save| save.dc.to_string()));
        compare("the save", "stat", save.map(|save| save.score.to_owned()));
        if let Some(part) = entry.children("damage")?.first() {
            let dice = part.get("damage_dice").and_then(Dice::from_json);
            compare("the damage", "damage", dice.map(|dice| dice.text));
            compare("the damage type", "type", index_of(part, "damage_type")?);
        }
        Ok(())
    }
}

/// `None` if a number is beyond reading.
fn arguments(blanks: Blanks) -> Option<Map<String, Value>> {
    let mut all = Map::new();
    for (blank, held) in blanks {
        let value = match blank {
            "radius" | "reach" | "run" => held.parse::<u32>().ok()?.div_ceil(5).into(),
            "types" => {
                let earlier = all.get(blank).and_then(Value::as_array).into_iter().flatten();
                earlier.cloned().chain([held.into()]).collect()
            }
            _ if held.starts_with(char::is_alphabetic) => held.into(),
            _ => Dice::parse(&held)?.to_json(),
        };
        all.insert(blank.to_owned(), value);
    }
    Some(all)
}
