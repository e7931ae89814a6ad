//! One monster on its way over. Each part of the importer adds to it, and says what it could not.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::OUTSIDE_COMBAT;
use super::actions::Attack;
use super::d20::Library;
use super::entry::{bare_name, prose};
use super::prose::Prose;
use super::spells::Spell;
use crate::draft::Draft;
use crate::fields::{Fields, inside};
use crate::section::Section;
use crate::shape::{number, one_or_list, without_blanks};
use crate::{Result, names};

pub struct Monster<'a> {
    pub name: String,
    pub fields: Fields<'a>,
    pub draft: &'a mut Draft,
    pub library: &'a mut Library,
    /// Its creature's keys, but for the lists that are kept below.
    pub body: Value,
    attributes: Map<String, Value>,
    pub tags: Vec<String>,
    pub affects: Vec<String>,
    abilities: Vec<String>,
    /// Each with its worth.
    tactics: Vec<(f64, Value)>,
    /// Nothing is written of these until traits and spells have been read.
    pub attacks: Vec<Attack>,
    pub spells: Vec<Spell>,
    /// What its text may call it, longest first.
    nouns: Vec<String>,
    /// The recharge rolls that its abilities have so far.
    pub recharges: BTreeSet<u8>,
    /// What `sim` warns of.
    pub lacking: Vec<String>,
    approximated: Vec<String>,
}

impl<'a> Monster<'a> {
    pub fn new(
        name: String,
        fields: Fields<'a>,
        draft: &'a mut Draft,
        library: &'a mut Library,
    ) -> Self {
        let (body, attributes, tags, affects, abilities, tactics) = Default::default();
        let (attacks, spells, nouns, recharges, lacking, approximated) = Default::default();
        Self {
            name,
            fields,
            draft,
            library,
            body,
            attributes,
            tags,
            affects,
            abilities,
            tactics,
            attacks,
            spells,
            nouns,
            recharges,
            lacking,
            approximated,
        }
    }

    pub fn import(mut self) -> Result<()> {
        // The nulls fix the order of the keys.
        self.body = json!({
            "override": self.library.has(Section::Creature, &self.name).then_some(true),
            "name": self.fields.text("name")?,
            "description": self.description()?,
            "tags": null, "attributes": null, "affects": null, "weapon": null,
            "combat_profile": null, "abilities": null, "tactics": null,
        });
        self.tags = self.read_tags()?;
        self.nouns = self.read_nouns()?;
        self.read_numbers()?;
        self.read_defences()?;
        let actions = self.read_actions()?;
        self.read_traits()?;
        self.read_spells()?;
        let routine_worth = self.write_actions(actions)?;

        self.fields.skip(&OUTSIDE_COMBAT);
        for key in self.fields.unread_keys() {
            self.draft.report.leave_out(&self.label(), key, "not a field that the importer knows");
        }
        self.tactics.retain(|(worth, tactic)| *worth >= routine_worth || tactic["free"] == true);
        self.tactics.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut body = self.body;
        body["tags"] = self.tags.into();
        body["attributes"] = self.attributes.into();
        body["affects"] = self.affects.into();
        body["abilities"] = self.abilities.into();
        body["tactics"] = self.tactics.into_iter().map(|(_, tactic)| tactic).collect();
        body["meta"] = without_blanks(
            json!({"not_imported": self.lacking, "approximated": self.approximated}),
        );
        self.draft.define(Section::Creature, &self.name, body);
        Ok(())
    }

    /// An entry's `desc`, ready to be read.
    pub fn prose(&self, entry: &Fields) -> Result<Prose> {
        Ok(self.prose_of(&prose(entry)?))
    }

    pub fn prose_of(&self, text: &str) -> Prose {
        Prose::new(text, &self.nouns)
    }

    /// "Claw", "claws" and "Claw (Bear Form Only)" are one attack.
    pub fn attack_named(&self, name: &str) -> Option<usize> {
        let singular = |name: &str| bare_name(name).trim_end_matches('s').to_owned();
        let exact = self.attacks.iter().position(|attack| attack.name == name);
        exact.or_else(|| self.attacks.iter().position(|it| singular(&it.name) == singular(name)))
    }

    pub fn set(&mut self, attribute: &str, value: f64) {
        self.attributes.insert(attribute.to_owned(), number(value));
    }

    pub fn has_attribute(&self, attribute: &str) -> bool {
        self.attributes.contains_key(attribute)
    }

    pub fn give(&mut self, affect: &str) {
        add_once(&mut self.affects, affect);
    }

    pub fn grant(&mut self, ability: &str) {
        add_once(&mut self.abilities, ability);
    }

    /// Grants the ability too. Tactics are tried in order of `worth`, the hit points of harm that a
    /// use is expected to be as good as. One that takes the turn and is worth less than the
    /// monster's attacks is dropped.
    pub fn add_tactic(&mut self, worth: f64, tactic: Value) {
        self.grant(tactic["use"].as_str().unwrap_or_default());
        self.tactics.push((worth, without_blanks(tactic)));
    }

    /// Adds an op under `on_event`, or a reaction under `on_reaction`.
    pub fn add_handler(&mut self, key: &str, moment: &str, handler: Value) {
        let place = &mut self.body[key][moment];
        let earlier = inside(place).iter().filter(|earlier| !earlier.is_null()).cloned();
        *place = one_or_list(earlier.chain([handler]).collect());
    }

    /// Defines something for this monster alone, and gives its name.
    pub fn define_own(
        &mut self,
        section: Section,
        what: &str,
        body: impl FnOnce(&str) -> Value,
    ) -> String {
        let name = self
            .library
            .claim(section, &names::legal(&format!("{} {}", self.name, what.to_lowercase())));
        self.draft.define(section, &name, body(&name));
        name
    }

    fn label(&self) -> String {
        Section::Creature.label(&self.name)
    }

    /// For what could change a fight in one room. The monster is then not whole.
    pub fn leave_out(&mut self, part: &str, reason: &str) {
        self.draft.report.leave_out(&self.label(), part, reason);
        add_once(&mut self.lacking, part);
    }

    /// Reports, as a loss, whatever is left of a text.
    pub fn leave_out_rest(&mut self, part: &str, text: &Prose) {
        if !text.is_empty() {
            let reason = format!("this was not understood: {}", text.rest());
            self.leave_out(&format!("{part} (in part)"), &reason);
        }
    }

    /// For a rule that is played, but not quite as it is written.
    pub fn approximate(&mut self, part: &str, how: &str) {
        self.draft.report.approximate(&self.label(), part, how);
        add_once(&mut self.approximated, part);
    }

    /// For what cannot change a fight in one room.
    pub fn pass_over(&mut self, part: &str, why: &str) {
        self.draft.report.pass_over(&self.label(), part, why);
    }

    /// Says that the text's `what` is used, if the data's differs.
    pub fn prefer_text(&mut self, part: &str, what: &str, data: &str, text: &str) {
        if data != text {
            let how = format!("{what}: the text says {text}, and the data {data}");
            self.draft.report.correct(&self.label(), part, &how);
        }
    }

    /// For one of several things that the rules allow.
    pub fn choose(&mut self, part: &str, choice: &str) {
        self.draft.report.choose(&self.label(), part, choice);
    }
}

fn add_once(list: &mut Vec<String>, name: &str) {
    if !list.iter().any(|known| known == name) {
        list.push(name.to_owned());
    }
}
