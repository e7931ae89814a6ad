//! A telosMUD content pack, played as that engine plays it at commit 147e772.
//!
//! Where its comments and its code disagree the code counts, so a field that it reads and never uses is left out.

mod abilities;
mod affect_ops;
mod affects;
mod amounts;
mod catalogue;
mod checks;
mod core_pack;
mod dice;
mod dispel;
mod formula;
mod loot;
mod lua;
mod modifiers;
mod naming;
mod ops;
mod profiles;
mod prototypes;
mod rules;
mod scene;
mod unread;
mod values;
mod words;
mod world;

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use serde_json::{Value, json};

use crate::draft::Draft;
use crate::fields::Fields;
use crate::section::Section;
use crate::{Error, Imported, Result, names};
use catalogue::Catalogue;
use naming::{Names, last_part};
use world::World;

/// Imports every YAML file under a folder, or one file.
pub fn telos(source: &Path) -> Result<Imported> {
    let documents = world::read(source)?;
    let mut world = World::merge(&documents)?;
    if world.entries.is_empty() {
        return Err(Error::in_file(
            source,
            "it holds no telosMUD attributes, abilities, mobs or items",
        ));
    }
    let core = core_pack::definitions();
    let borrowed = core_pack::lay_under(&mut world, &core)?;
    let catalogue = Catalogue::new(&world)?;
    let mut importer = Importer::new(&world, &catalogue)?;
    importer.note_core_pack(&borrowed);
    for (&section, entries) in &world.entries {
        for (reference, entry) in entries.iter() {
            importer.import(section, reference, entry)?;
        }
    }
    importer.settle()?;
    importer.list_the_rest()?;
    importer.draft.notices = world::licences(source)?;
    importer.draft.finish(source)
}

struct Importer<'a> {
    world: &'a World<'a>,
    catalogue: &'a Catalogue<'a>,
    draft: Draft,
    names: Names,
    current: Current,
    /// Attributes and damage types that were named. telosMUD needs no definition of either.
    used: BTreeSet<(Section, String)>,
    /// Affects that an op applied with `harmful: true`.
    harmful_affects: BTreeSet<String>,
}

/// The definition being imported.
#[derive(Default)]
struct Current {
    /// What the report calls it.
    label: String,
    /// What it has lost that may bear on a fight.
    lacking: Vec<String>,
    listed: HashSet<(String, String)>,
    /// It has applied an affect that needs concentration.
    concentrates: bool,
}

impl<'a> Importer<'a> {
    fn new(world: &'a World<'a>, catalogue: &'a Catalogue<'a>) -> Result<Self> {
        let mut draft = Draft::default();
        let name = world.setting("pack")?.map_or_else(|| "telos".to_owned(), names::legal);
        draft.header.insert("pack".into(), name.into());
        for key in ["license", "attribution"] {
            draft.header.extend(world.setting(key)?.map(|text| (key.to_owned(), text.into())));
        }
        let (current, used, harmful_affects) = Default::default();
        let names = Names::new(world);
        Ok(Self { world, catalogue, draft, names, current, used, harmful_affects })
    }

    fn begin(&mut self, label: String) {
        self.current = Current { label, ..Current::default() };
    }

    fn import(&mut self, section: Section, reference: &str, entry: &Fields<'a>) -> Result<()> {
        let name = self.name(section, reference);
        self.begin(section.label(&name));
        let body = match section {
            Section::Attribute => Some(self.attribute(entry)?),
            Section::Pool => Some(self.pool(reference, entry)?),
            Section::DamageType => Some(self.damage_type(reference, entry)?),
            Section::Profile => Some(self.profile(entry)?),
            Section::Affect => Some(self.affect(reference, entry)?),
            Section::Ability => self.ability(entry)?,
            Section::Item => Some(self.item(entry)?),
            Section::LootTable => Some(self.loot_table(entry)?),
            Section::Creature => self.creature(reference, entry)?,
            Section::Check | Section::Formula | Section::Script => None,
        };
        let Some(mut body) = body else { return Ok(()) };
        self.draft.report.note_name(section, last_part(reference), &name);
        self.list_unread(entry);
        let mut fallback = lua::without_scripts(&body);
        if section == Section::Creature {
            let mut lacking = std::mem::take(&mut self.current.lacking);
            if !lacking.is_empty() {
                body["meta"] = json!({"not_imported": lacking});
            }
            if let Some(fallback) = &mut fallback {
                lacking.push("its script".to_owned());
                fallback["meta"] = json!({"not_imported": lacking});
            }
        }
        if let Some(fallback) = fallback {
            self.draft.fall_back_to(section, &name, fallback);
        }
        self.draft.define(section, &name, body);
        Ok(())
    }

    /// What can only be done once every definition has been seen.
    fn settle(&mut self) -> Result<()> {
        self.begin("the pack".to_owned());
        let named = self.world.setting("default_combat")?;
        let for_players = named.and_then(|profile| self.existing(Section::Profile, profile));
        let for_players = for_players.map_or_else(|| self.bare_profile(), Ok)?;
        let rules = json!({"default_profile": for_players, "spawn_protection": "5s"});
        self.draft.header.insert("rules".into(), rules);

        for affect in &self.harmful_affects {
            if let Some(body) = self.draft.definition(Section::Affect, affect) {
                body["harmful"] = true.into();
            }
        }
        for (section, name) in &self.used {
            if self.draft.definition(*section, name).is_none() {
                let (body, choice) = match section {
                    Section::Attribute => (json!({"min": 0, "max": 0}), "it is always 0"),
                    _ => (json!({}), "it is a plain type"),
                };
                self.draft.define(*section, name, body);
                let choice = format!("nothing defines it, so {choice}, as it is there");
                self.draft.report.choose(&section.label(name), "all of it", &choice);
            }
        }
        Ok(())
    }

    fn name(&mut self, section: Section, reference: &str) -> String {
        let name = self.names.of(section, reference);
        if matches!(section, Section::Attribute | Section::DamageType) {
            self.used.insert((section, name.clone()));
        }
        name
    }

    fn attribute_name(&mut self, reference: &str) -> String {
        self.name(Section::Attribute, reference)
    }

    fn type_name(&mut self, reference: Option<&str>) -> Option<String> {
        reference.map(|reference| self.name(Section::DamageType, reference))
    }

    fn defines(&self, section: Section, reference: &str) -> bool {
        self.world.entry(section, reference).is_some()
    }

    /// A reference to nothing is listed, and costs only itself.
    fn existing(&mut self, section: Section, reference: &str) -> Option<String> {
        if !self.defines(section, reference) {
            self.leave_out(&section.label(reference), "nothing defines it");
            return None;
        }
        Some(self.name(section, reference))
    }

    /// Defines, once, something that the world has no entry for, and gives its name.
    fn supply(&mut self, section: Section, wanted: &str, body: Value) -> String {
        let name = self.names.supplied(section, wanted);
        if self.draft.definition(section, &name).is_none() {
            self.draft.define(section, &name, body);
        }
        name
    }

    /// Lists something that counts in telosMUD.
    fn leave_out(&mut self, part: &str, reason: &str) {
        if self.list(part, reason) {
            self.current.lacking.push(part.to_owned());
        }
    }

    /// Lists something once for each definition, and says whether it was new.
    fn list(&mut self, part: &str, reason: &str) -> bool {
        let is_new = self.current.listed.insert((part.to_owned(), reason.to_owned()));
        if is_new {
            self.draft.report.leave_out(&self.current.label, part, reason);
        }
        is_new
    }
}
