//! One monster on its way over.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::OUTSIDE_COMBAT;
use super::d20::Library;
use crate::draft::Draft;
use crate::fields::Fields;
use crate::section::Section;
use crate::shape::number;
use crate::{Result, names};

pub struct Monster<'a> {
    name: String,
    pub fields: Fields<'a>,
    pub draft: &'a mut Draft,
    pub library: &'a mut Library,
    attributes: Map<String, Value>,
    pub affects: Vec<String>,
    /// The recharge rolls that its abilities have so far.
    pub recharges: BTreeSet<u8>,
    /// What `sim` warns of.
    pub lacking: Vec<String>,
}

impl<'a> Monster<'a> {
    pub fn new(
        name: String,
        fields: Fields<'a>,
        draft: &'a mut Draft,
        library: &'a mut Library,
    ) -> Self {
        let (attributes, affects, recharges, lacking) = Default::default();
        Self { name, fields, draft, library, attributes, affects, recharges, lacking }
    }

    pub fn import(mut self) -> Result<()> {
        let mut body = json!({
            "override": self.library.has(Section::Creature, &self.name).then_some(true),
            "name": self.fields.text("name")?,
            "description": self.description()?,
            "tags": self.tags()?,
            "attributes": null,
            "affects": null,
        });
        self.read_numbers()?;
        self.read_defences()?;
        self.read_actions(&mut body)?;
        self.read_traits(&mut body)?;

        self.fields.skip(&OUTSIDE_COMBAT);
        for key in self.fields.unread_keys() {
            self.draft.report.leave_out(
                &Section::Creature.label(&self.name),
                key,
                "not a field that the importer knows",
            );
        }
        body["attributes"] = self.attributes.into();
        body["affects"] = self.affects.into();
        if !self.lacking.is_empty() {
            body["meta"] = json!({"not_imported": self.lacking});
        }
        self.draft.define(Section::Creature, &self.name, body);
        Ok(())
    }

    pub fn set(&mut self, attribute: &str, value: f64) {
        self.attributes.insert(attribute.to_owned(), number(value));
    }

    pub fn give(&mut self, affect: &str) {
        if !self.affects.iter().any(|given| given == affect) {
            self.affects.push(affect.to_owned());
        }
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

    pub fn leave_out(&mut self, part: &str, reason: &str) {
        self.draft.report.leave_out(&Section::Creature.label(&self.name), part, reason);
        self.lacking.push(part.to_owned());
    }

    pub fn choose(&mut self, part: &str, choice: &str) {
        self.draft.report.choose(&Section::Creature.label(&self.name), part, choice);
    }
}
