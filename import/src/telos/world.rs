//! The files of a telosMUD pack, merged as that engine merges them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use fracas_compiler::internal::read_yaml;
use fracas_compiler::{Disk, Sources};
use serde_json::Value;

use super::values::positive;
use crate::fields::{Fields, as_number, inside};
use crate::section::Section;
use crate::{Error, Result, source};

const PACK_SECTIONS: [(Section, &str); 7] = [
    (Section::Attribute, "attributes"),
    (Section::Pool, "resources"),
    (Section::DamageType, "damage_types"),
    (Section::Profile, "combat_profiles"),
    (Section::Affect, "affects"),
    (Section::Ability, "abilities"),
    (Section::LootTable, "loot_tables"),
];
const ZONE_SECTIONS: [(Section, &str); 2] =
    [(Section::Item, "item_prototypes"), (Section::Creature, "mob_prototypes")];

/// Each YAML document with its file, in the order of their paths.
pub fn read(source: &Path) -> Result<Vec<(PathBuf, Value)>> {
    let mut files = Vec::new();
    if source.is_dir() {
        find_files(source, &mut BTreeSet::new(), &mut files)?;
    } else {
        files.push(source.to_owned());
    }
    files.sort_by_key(|file| file.to_string_lossy().replace('\\', "/"));
    let mut documents = Vec::new();
    for file in files {
        let values = read_yaml(&file, source::read(&file)?).map_err(|error| {
            Error::at(format!("{}:{}", file.display(), error.label.location.line()), error)
        })?;
        documents.extend(
            values.into_iter().filter(|value| !value.is_null()).map(|value| (file.clone(), value)),
        );
    }
    Ok(documents)
}

/// The text of each licence and notice at the top of a world's folder.
pub fn licences(source: &Path) -> Result<Vec<String>> {
    let is_licence = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let named = crate::pattern!(r"(?i)^(licen[cs]e|copying|notice)(-[\w.-]+|\.md|\.txt)?$");
        path.is_file() && named.is_match(&name)
    };
    let mut files = Disk.list(source).unwrap_or_default();
    files.retain(is_licence);
    files.sort();
    files.iter().map(|file| source::read(file)).collect()
}

fn find_files(folder: &Path, seen: &mut BTreeSet<PathBuf>, files: &mut Vec<PathBuf>) -> Result<()> {
    let unreadable = |cause| Error::in_file(folder, cause);
    if !seen.insert(Disk.identify(folder).map_err(unreadable)?) {
        return Ok(());
    }
    for path in Disk.list(folder).map_err(unreadable)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with('.') {
            continue;
        } else if path.is_dir() {
            find_files(&path, seen, files)?;
        } else if name.ends_with(".yaml") || name.ends_with(".yml") {
            files.push(path);
        }
    }
    Ok(())
}

/// Entries in the order that their refs first appear; of those with one ref, the last.
#[derive(Default)]
pub struct Entries<'a> {
    order: Vec<&'a str>,
    latest: HashMap<&'a str, Fields<'a>>,
}

impl<'a> Entries<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &Fields<'a>)> {
        self.order.iter().map(|reference| (*reference, &self.latest[reference]))
    }
}

pub struct Tier {
    pub order: f64,
    pub weight: f64,
}

#[derive(Default)]
pub struct World<'a> {
    pub documents: Vec<Fields<'a>>,
    /// A zone that is spread over files is here once for each.
    pub zones: Vec<(&'a str, Fields<'a>)>,
    pub entries: BTreeMap<Section, Entries<'a>>,
    pub tiers: HashMap<&'a str, Tier>,
    /// The order of each slot of the kind that holds a weapon.
    weapon_slots: HashMap<&'a str, Option<i64>>,
    /// For each mob, how many of each item the resets put into it.
    pub carried: HashMap<&'a str, BTreeMap<&'a str, f64>>,
}

impl<'a> World<'a> {
    pub fn merge(documents: &'a [(PathBuf, Value)]) -> Result<Self> {
        let mut world = Self::default();
        for (file, value) in documents {
            let document = Fields::new(file.display().to_string(), value)?;
            world.add_entries(&document, &PACK_SECTIONS)?;
            for zone in document.children("zones")? {
                world.add_entries(&zone, &ZONE_SECTIONS)?;
                world.add_carried(&zone)?;
                world.zones.push((zone.required_text("ref")?, zone));
            }
            // These two are only consulted, so they stay unread, and are listed.
            for tier in inside(&value["rarity_tiers"]) {
                let [order, weight] =
                    ["order", "weight"].map(|key| as_number(&tier[key]).unwrap_or(0.0));
                world.tiers.extend(tier["ref"].as_str().map(|name| (name, Tier { order, weight })));
            }
            for slot in inside(&value["wear_slots"]) {
                let order = (slot["kind"] == "wield").then(|| slot["order"].as_i64().unwrap_or(0));
                world.weapon_slots.extend(slot["ref"].as_str().map(|name| (name, order)));
            }
            world.documents.push(document);
        }
        Ok(world)
    }

    fn add_entries(&mut self, holder: &Fields<'a>, sections: &[(Section, &str)]) -> Result<()> {
        for &(section, key) in sections {
            for entry in holder.children(key)? {
                self.add_entry(section, entry.required_text("ref")?, entry);
            }
        }
        Ok(())
    }

    pub fn add_entry(&mut self, section: Section, reference: &'a str, entry: Fields<'a>) {
        let entries = self.entries.entry(section).or_default();
        if entries.latest.insert(reference, entry).is_none() {
            entries.order.push(reference);
        }
    }

    fn add_carried(&mut self, zone: &Fields<'a>) -> Result<()> {
        for reset in zone.children("resets")? {
            if let (Some(mob), Some(item)) = (reset.text("into")?, reset.text("proto")?) {
                let wanted = positive(&reset, "max")?.or(positive(&reset, "count")?);
                // Two resets for one mob fit out two of its kind, so the counts do not add up.
                let count = self.carried.entry(mob).or_default().entry(item).or_insert(1.0);
                *count = count.max(wanted.unwrap_or(1.0));
            }
        }
        Ok(())
    }

    pub fn entry(&self, section: Section, reference: &str) -> Option<&Fields<'a>> {
        self.entries.get(&section)?.latest.get(reference)
    }

    pub fn all(&self, section: Section) -> impl Iterator<Item = (&'a str, &Fields<'a>)> {
        self.entries.get(&section).into_iter().flat_map(Entries::iter)
    }

    /// The one slot whose weapon is swung.
    pub fn weapon_slot(&self) -> &'a str {
        let ranked = self.weapon_slots.iter().filter_map(|(slot, order)| Some(((*order)?, *slot)));
        ranked.min().map_or("wield", |(_, slot)| slot)
    }

    /// The last value that any file gives a key of the pack.
    pub fn setting(&self, key: &str) -> Result<Option<&'a str>> {
        self.documents.iter().try_fold(None, |last, document| Ok(document.text(key)?.or(last)))
    }
}
