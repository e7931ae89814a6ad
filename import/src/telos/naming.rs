//! The name here of each `ref` there.

use std::collections::{BTreeMap, HashMap};

use super::world::World;
use crate::names::{Taken, legal};
use crate::section::Section;

#[derive(Default)]
pub struct Names<'a> {
    given: BTreeMap<Section, HashMap<&'a str, String>>,
    taken: BTreeMap<Section, Taken>,
}

impl<'a> Names<'a> {
    /// The last part of each ref, with the zone in front where two would clash.
    pub fn new(world: &World<'a>) -> Self {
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
                let name = names.claim(section, &name);
                names.given.entry(section).or_default().insert(reference, name);
            }
        }
        names
    }

    pub fn claim(&mut self, section: Section, name: &str) -> String {
        let namespace = if section == Section::Pool { Section::Attribute } else { section };
        self.taken.entry(namespace).or_default().claim(name)
    }

    pub fn of(&self, section: Section, reference: &str) -> String {
        let given = self.given.get(&section).and_then(|names| names.get(reference));
        given.cloned().unwrap_or_else(|| short_name(reference))
    }
}

fn short_name(reference: &str) -> String {
    legal(reference.rsplit(':').next().unwrap_or(reference))
}
