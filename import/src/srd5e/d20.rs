//! The names that the built-in `d20` pack defines, which imported ones use and must not clash with.

use std::collections::{BTreeMap, BTreeSet};

use fracas_compiler::{Options, Overlay, compile};

use super::spells::Spellbook;
use crate::names::{self, Taken};
use crate::section::Section;

#[derive(Default)]
pub struct Library {
    pub spellbook: Spellbook,
    defined: BTreeSet<(Section, String)>,
    taken: BTreeMap<Section, Taken>,
    /// Those of the file that is being imported.
    pub monsters: BTreeSet<String>,
}

impl Library {
    pub fn load() -> Self {
        let mut library = Self::default();
        let d20 = compile(&Overlay::new(), "d20", Options::default());
        for found in d20.declarations() {
            let is_here = |section: &Section| section.key() == found.section;
            let Some(section) = Section::ALL.into_iter().find(is_here) else { continue };
            library.claim(section, found.name);
            if !found.is_template {
                library.defined.insert((section, found.name.to_owned()));
            }
        }
        library
    }

    pub fn has(&self, section: Section, name: &str) -> bool {
        self.defined.contains(&(section, name.to_owned()))
    }

    /// The creature that a text means by such as `swarm of bats` or `wolves`.
    pub fn monster(&self, words: &str) -> Option<String> {
        let one = words.strip_suffix("ves").map(|stem| format!("{stem}f"));
        let forms = [words, one.as_deref().unwrap_or(words.trim_end_matches('s'))];
        forms.into_iter().map(names::legal).find(|name| self.monsters.contains(name))
    }

    pub fn claim(&mut self, section: Section, name: &str) -> String {
        self.taken.entry(section).or_default().claim(name)
    }
}
