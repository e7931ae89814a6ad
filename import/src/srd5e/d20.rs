//! The names that the built-in `d20` pack defines, which imported ones use and must not clash with.

use std::collections::{BTreeMap, BTreeSet};

use fracas_compiler::internal::read_yaml;

use crate::names::Taken;
use crate::section::Section;

#[derive(Default)]
pub struct Library {
    defined: BTreeSet<(Section, String)>,
    taken: BTreeMap<Section, Taken>,
}

impl Library {
    pub fn load() -> Self {
        let mut library = Self::default();
        for (path, bytes) in fracas_packs::files("d20").unwrap_or_default() {
            let documents = read_yaml(path.as_ref(), String::from_utf8_lossy(bytes).into_owned());
            let file = documents.expect("built-in packs are valid").pop().unwrap_or_default();
            for section in Section::ALL {
                for name in file[section.key()].as_object().into_iter().flat_map(|all| all.keys()) {
                    library.claim(section, name);
                    library.defined.insert((section, name.clone()));
                }
            }
        }
        library
    }

    pub fn has(&self, section: Section, name: &str) -> bool {
        self.defined.contains(&(section, name.to_owned()))
    }

    pub fn claim(&mut self, section: Section, name: &str) -> String {
        self.taken.entry(section).or_default().claim(name)
    }
}
