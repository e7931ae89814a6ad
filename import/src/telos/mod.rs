//! A telosMUD content pack.

mod abilities;
mod checks;
mod formula;
mod ops;
mod rules;
mod things;
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::draft::{Draft, Section};
use crate::fields::{Fields, inside};
use crate::names::{self, Taken};
use crate::{Error, Imported, Result};
use world::World;

/// Keys for what a MUD shows and parses, which no fight depends on.
const OUTSIDE_COMBAT: [&str; 23] = [
    "keywords",
    "physical",
    "material",
    "container",
    "bind",
    "tier",
    "tags",
    "class",
    "color",
    "stat",
    "gauge",
    "words",
    "invocation",
    "scope",
    "skill",
    "requires_grant",
    "start_room",
    "reset_secs",
    "instanceable",
    "name",
    "rooms",
    "salvage_table",
    "no_salvage",
];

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
    importer.settle()?;
    importer.draft.finish(source)
}

struct Importer<'a> {
    world: &'a World<'a>,
    draft: Draft,
    /// The name here of each `ref` there.
    names: BTreeMap<(Section, String), String>,
    /// For mobs that name no profile: they always hit and never avoid, but do have fists.
    bare_profile: String,
    /// The definition being imported, as the report calls it.
    current: String,
    /// Attributes that were named. Where one has no definition, telosMUD reads 0.
    attributes_used: BTreeSet<String>,
    /// Affects that an op applied with `harmful: true`.
    harmful_affects: BTreeSet<String>,
}

impl<'a> Importer<'a> {
    fn new(world: &'a World<'a>) -> Result<Self> {
        let mut names = BTreeMap::new();
        let mut taken = BTreeMap::<Section, Taken>::new();
        for (&section, entries) in &world.entries {
            let mut sharing = BTreeMap::<String, usize>::new();
            for (reference, _) in entries.iter() {
                *sharing.entry(short_name(reference)).or_default() += 1;
            }
            let namespace = if section == Section::Pool { Section::Attribute } else { section };
            for (reference, _) in entries.iter() {
                let mut name = short_name(reference);
                if let Some((zone, _)) = reference.split_once(':').filter(|_| sharing[&name] > 1) {
                    name = names::legal(&format!("{zone}_{name}"));
                }
                names.insert(
                    (section, reference.to_owned()),
                    taken.entry(namespace).or_default().claim(&name),
                );
            }
        }
        let bare_profile = taken.entry(Section::Profile).or_default().claim("always_hits");
        let mut draft = Draft::default();
        let name = world.setting("pack")?.map_or_else(|| "telos".to_owned(), names::legal);
        draft.header.insert("pack".into(), name.into());
        for key in ["license", "attribution"] {
            draft.header.extend(world.setting(key)?.map(|text| (key.to_owned(), text.into())));
        }
        let (attributes_used, harmful_affects) = Default::default();
        Ok(Self {
            world,
            draft,
            names,
            bare_profile,
            current: String::new(),
            attributes_used,
            harmful_affects,
        })
    }

    fn import(&mut self, section: Section, reference: &str, entry: &Fields<'a>) -> Result<()> {
        let name = self.name(section, reference);
        self.current = section.label(&name);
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
            Section::Check => None,
        };
        let Some(mut body) = body else { return Ok(()) };
        let lacking = self.list_unread(entry);
        if section == Section::Creature && !lacking.is_empty() {
            body["meta"] = serde_json::json!({"not_imported": lacking});
        }
        self.draft.define(section, &name, body);
        Ok(())
    }

    /// Lists the keys that were not read, and gives those that may bear on a fight.
    fn list_unread(&mut self, entry: &Fields) -> Vec<String> {
        let last_key = |path: &str| path.rsplit('.').next().unwrap_or_default().to_owned();
        let (harmless, lacking): (Vec<_>, Vec<_>) = entry
            .unread_paths()
            .into_iter()
            .partition(|path| OUTSIDE_COMBAT.contains(&last_key(path).as_str()));
        for path in &harmless {
            self.leave_out(path, "no part of combat");
        }
        for path in &lacking {
            self.leave_out(path, why_not(&last_key(path)));
        }
        lacking
    }

    /// What can only be done once every definition has been seen.
    fn settle(&mut self) -> Result<()> {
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
        for (reference, zone) in &self.world.zones {
            self.current = format!("zone {reference}");
            for key in zone.unread_keys() {
                let reason = if OUTSIDE_COMBAT.contains(&key) {
                    "the engine owns the map"
                } else {
                    why_not(key)
                };
                self.leave_out(&with_refs(key, zone.get(key)), reason);
            }
            if !zone.children("resets")?.is_empty() {
                self.leave_out(
                    "resets",
                    "the engine spawns things; only what a mob carries is kept",
                );
            }
        }
        self.current = "the pack".to_owned();
        for document in &self.world.documents {
            for key in document.unread_keys() {
                self.leave_out(&with_refs(key, document.get(key)), why_not(key));
            }
        }
        Ok(())
    }

    fn name(&self, section: Section, reference: &str) -> String {
        self.names
            .get(&(section, reference.to_owned()))
            .cloned()
            .unwrap_or_else(|| short_name(reference))
    }

    /// The name of the definition that `key` refers to.
    fn named(&self, section: Section, fields: &Fields, key: &str) -> Result<Option<String>> {
        Ok(fields.text(key)?.map(|reference| self.name(section, reference)))
    }

    fn attribute_name(&mut self, reference: &str) -> String {
        let name = self.name(Section::Attribute, reference);
        self.attributes_used.insert(name.clone());
        name
    }

    fn leave_out(&mut self, part: &str, reason: &str) {
        self.draft.report.leave_out(&self.current, part, reason);
    }
}

fn short_name(reference: &str) -> String {
    names::legal(reference.rsplit(':').next().unwrap_or(reference))
}

fn why_not(key: &str) -> &'static str {
    match key {
        "default_combat" => "it is for players only; name it in the creature that your players use",
        "quality" | "affixes" => "items here have no levels or affixes",
        "tracks" => "advancement is the engine's work",
        "rarity_tiers" => "only their weights are kept, in loot tables",
        "wear_slots" => "slots need no definition here",
        _ if key.contains("lua") || key.contains("script") => {
            "it is written for telosMUD's own Lua interface"
        }
        _ => "fracas has nothing like it",
    }
}

/// Such as `tracks (hero, leatherworking)`.
fn with_refs(key: &str, value: Option<&Value>) -> String {
    let refs: Vec<_> =
        value.into_iter().flat_map(inside).filter_map(|entry| entry["ref"].as_str()).collect();
    if refs.is_empty() { key.to_owned() } else { format!("{key} ({})", refs.join(", ")) }
}
