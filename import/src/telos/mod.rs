//! A telosMUD content pack.

mod abilities;
mod affects;
mod checks;
mod formula;
mod loot;
mod naming;
mod ops;
mod prototypes;
mod rules;
mod unread;
mod world;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::json;

use crate::draft::Draft;
use crate::fields::Fields;
use crate::section::Section;
use crate::{Error, Imported, Result, names};
use naming::{Names, last_part};
use world::World;

/// Imports every YAML file under a folder, or one file.
pub fn telos(source: &Path) -> Result<Imported> {
    let documents = world::read(source)?;
    let world = World::merge(&documents)?;
    if world.entries.is_empty() {
        return Err(Error::in_file(
            source,
            "it holds no telosMUD attributes, abilities, mobs or items",
        ));
    }
    let mut importer = Importer::new(&world)?;
    for (&section, entries) in &world.entries {
        for (reference, entry) in entries.iter() {
            importer.import(section, reference, entry)?;
        }
    }
    importer.settle();
    importer.list_the_rest()?;
    importer.draft.notices = world::licences(source)?;
    importer.draft.finish(source)
}

struct Importer<'a> {
    world: &'a World<'a>,
    draft: Draft,
    names: Names,
    /// For mobs that name no profile: they always hit and never avoid, but do have fists.
    bare_profile: String,
    /// The definition being imported, as the report calls it.
    current: String,
    /// What it has lost that may bear on a fight.
    lacking: Vec<String>,
    /// Attributes that were named. Where one has no definition, telosMUD reads 0.
    attributes_used: BTreeSet<String>,
    /// Affects that an op applied with `harmful: true`.
    harmful_affects: BTreeSet<String>,
}

impl<'a> Importer<'a> {
    fn new(world: &'a World<'a>) -> Result<Self> {
        let mut names = Names::new(world);
        let bare_profile = names.claim(Section::Profile, "always_hits");
        let mut draft = Draft::default();
        let name = world.setting("pack")?.map_or_else(|| "telos".to_owned(), names::legal);
        draft.header.insert("pack".into(), name.into());
        for key in ["license", "attribution"] {
            draft.header.extend(world.setting(key)?.map(|text| (key.to_owned(), text.into())));
        }
        let (current, lacking, attributes_used, harmful_affects) = Default::default();
        Ok(Self {
            world,
            draft,
            names,
            bare_profile,
            current,
            lacking,
            attributes_used,
            harmful_affects,
        })
    }

    fn import(&mut self, section: Section, reference: &str, entry: &Fields<'a>) -> Result<()> {
        let name = self.name(section, reference);
        self.current = section.label(&name);
        self.lacking.clear();
        let body = match section {
            Section::Attribute => Some(self.attribute(entry)?),
            Section::Pool => Some(self.pool(reference, entry)?),
            Section::DamageType => Some(self.damage_type(reference, entry)?),
            Section::Profile => Some(self.profile(entry)?),
            Section::Affect => self.affect(entry)?,
            Section::Ability => self.ability(&name, entry)?,
            Section::Item => Some(self.item(entry)?),
            Section::LootTable => Some(self.loot_table(entry)?),
            Section::Creature => self.creature(reference, entry)?,
            Section::Check | Section::Formula | Section::Script => None,
        };
        let Some(mut body) = body else { return Ok(()) };
        self.draft.report.note_name(section, last_part(reference), &name);
        self.list_unread(entry);
        if section == Section::Creature && !self.lacking.is_empty() {
            body["meta"] = json!({"not_imported": self.lacking});
        }
        self.draft.define(section, &name, body);
        Ok(())
    }

    /// What can only be done once every definition has been seen.
    fn settle(&mut self) {
        for affect in &self.harmful_affects {
            if let Some(body) = self.draft.definition(Section::Affect, affect) {
                body["harmful"] = true.into();
            }
        }
        for name in &self.attributes_used {
            if self.draft.definition(Section::Attribute, name).is_none() {
                self.draft.define(Section::Attribute, name, 0.into());
                self.draft.report.choose(
                    &Section::Attribute.label(name),
                    "its base",
                    "it had no definition, so it is 0",
                );
            }
        }
    }

    fn name(&mut self, section: Section, reference: &str) -> String {
        self.names.of(section, reference)
    }

    /// The name of the definition that `key` refers to.
    fn named(&mut self, section: Section, fields: &Fields, key: &str) -> Result<Option<String>> {
        Ok(fields.text(key)?.map(|reference| self.name(section, reference)))
    }

    fn attribute_name(&mut self, reference: &str) -> String {
        let name = self.name(Section::Attribute, reference);
        self.attributes_used.insert(name.clone());
        name
    }

    /// A reference to nothing is listed, and costs only itself.
    fn existing(&mut self, section: Section, reference: &str) -> Option<String> {
        if self.world.entry(section, reference).is_none() {
            self.leave_out(&section.label(reference), "nothing defines it");
            return None;
        }
        Some(self.name(section, reference))
    }

    fn leave_out(&mut self, part: &str, reason: &str) {
        self.draft.report.leave_out(&self.current, part, reason);
        self.lacking.push(part.to_owned());
    }
}
