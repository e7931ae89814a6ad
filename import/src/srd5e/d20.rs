//! The names that the built-in `d20` pack defines, which imported ones use and must not clash with.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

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

/// Each name, and whether it is a template's. Through a pack that builds on `d20`, its scenarios are not compiled.
static NAMES: LazyLock<Vec<(Section, String, bool)>> = LazyLock::new(|| {
    let sources = Overlay::new().with("names.yaml", "pack: names\ndepends: [d20]\n");
    let d20 = compile(&sources, "names.yaml", Options::default());
    let names = d20.declarations().filter_map(|found| {
        let section = Section::ALL.into_iter().find(|section| section.key() == found.section)?;
        Some((section, found.name.to_owned(), found.is_template))
    });
    names.collect()
});

impl Library {
    pub fn load() -> Self {
        let mut library = Self::default();
        for (section, name, is_template) in NAMES.iter() {
            library.claim(*section, name);
            if !is_template {
                library.defined.insert((*section, name.clone()));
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
