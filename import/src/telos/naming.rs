//! The name here of each `ref` there.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::world::World;
use crate::names::{Taken, legal};
use crate::section::Section;

#[derive(Default)]
pub struct Names {
    given: BTreeMap<Section, HashMap<String, String>>,
    taken: BTreeMap<Section, Taken>,
    supplied: BTreeMap<(Section, String), String>,
    /// The sections in which some name is not its ref.
    renamed: BTreeSet<Section>,
}

impl Names {
    /// The last part of each ref, with the zone in front where two would clash.
    pub fn new(world: &World) -> Self {
        let mut names = Self::default();
        // Damage types come first, for the attributes that soak them.
        let mut sections: Vec<_> = world.entries.iter().collect();
        sections.sort_by_key(|(section, _)| **section != Section::DamageType);
        for (&section, entries) in sections {
            let mut sharing = HashMap::<String, usize>::new();
            for (reference, _) in entries.iter() {
                *sharing.entry(short_name(reference)).or_default() += 1;
            }
            for (reference, _) in entries.iter() {
                let mut name = short_name(reference);
                if let Some((zone, _)) = reference.split_once(':').filter(|_| sharing[&name] > 1) {
                    name = legal(&format!("{zone}_{name}"));
                }
                names.give(section, reference, &name);
            }
        }
        names
    }

    fn give(&mut self, section: Section, reference: &str, wanted: &str) -> String {
        let wanted = self.meaning_the_same(section, reference, wanted);
        let name = self.claim(section, &wanted);
        self.renamed.extend((name != reference).then_some(section));
        self.given.entry(section).or_default().insert(reference.to_owned(), name.clone());
        name
    }

    /// The rules heed some names: each must be heeded here just if its ref is there.
    fn meaning_the_same(&mut self, section: Section, reference: &str, wanted: &str) -> String {
        if let (Section::Attribute, Some(kind)) = (section, reference.strip_prefix("soak_")) {
            return format!("soak_{}", self.of(Section::DamageType, kind));
        }
        let is_heeded_only_here = match (section, wanted) {
            (Section::Attribute, "crit_strikes" | "invulnerability") => true,
            (Section::Attribute, "attacks" | "combat_order" | "crit_mult" | "crit_dice") => {
                wanted != reference
            }
            (Section::Attribute, _) => wanted.starts_with("soak_"),
            (Section::DamageType, "all") => true,
            _ => false,
        };
        if is_heeded_only_here { format!("plain_{wanted}") } else { wanted.to_owned() }
    }

    /// The name of a definition that the importer adds.
    pub fn supplied(&mut self, section: Section, wanted: &str) -> String {
        let key = (section, wanted.to_owned());
        let name = self.supplied.get(&key).cloned().unwrap_or_else(|| self.claim(section, wanted));
        self.supplied.insert(key, name.clone());
        name
    }

    pub fn are_refs(&self, section: Section) -> bool {
        !self.renamed.contains(&section)
    }

    fn claim(&mut self, section: Section, name: &str) -> String {
        let namespace = if section == Section::Pool { Section::Attribute } else { section };
        self.taken.entry(namespace).or_default().claim(name)
    }

    /// A ref that nothing defines gets a name too, and never that of something else.
    pub fn of(&mut self, section: Section, reference: &str) -> String {
        let given = self.given.get(&section).and_then(|names| names.get(reference)).cloned();
        given.unwrap_or_else(|| self.give(section, reference, &short_name(reference)))
    }
}

pub fn last_part(reference: &str) -> &str {
    reference.rsplit(':').next().unwrap_or(reference)
}

fn short_name(reference: &str) -> String {
    legal(last_part(reference))
}
