//! The name here of each `ref` there.

use std::collections::{BTreeMap, HashMap};

use super::world::World;
use crate::names::{Taken, legal};
use crate::section::Section;

#[derive(Default)]
pub struct Names {
    given: BTreeMap<Section, HashMap<String, String>>,
    taken: BTreeMap<Section, Taken>,
}

impl Names {
    /// The last part of each ref, with the zone in front where two would clash.
    pub fn new(world: &World) -> Self {
        let mut names = Self::default();
        for (&section, entries) in &world.entries {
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
        let name = self.claim(section, wanted);
        self.given.entry(section).or_default().insert(reference.to_owned(), name.clone());
        name
    }

    pub fn claim(&mut self, section: Section, name: &str) -> String {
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
