//! What a telosMUD server defines before it loads any world.

use serde_json::{Value, json};

use super::Importer;
use super::values::is_set;
use super::world::World;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;

pub fn definitions() -> Value {
    let times = |attribute, factor| json!(["*", ["attr", attribute], factor]);
    json!({
        "attributes": [
            {"ref": "level", "default_base": {"lit": 1}, "min": 1},
            {"ref": "constitution", "default_base": {"lit": 10}},
            {"ref": "max_hp", "default_base": {"expr": ["+", times("constitution", 10), times("level", 5)]}, "min": 1},
        ],
        "resources": [{"ref": "hp", "max_attr": "max_hp", "vital": true, "regen": 1}],
    })
}

/// Adds those that the world lacks, and gives their refs. A world with a vital pool of its own gets no `hp`.
pub fn lay_under<'a>(world: &mut World<'a>, core: &'a Value) -> Result<Vec<(Section, &'a str)>> {
    let core = Fields::new("telosMUD's core pack".to_owned(), core)?;
    let mut has_vital_pool = false;
    for (_, pool) in world.all(Section::Pool) {
        has_vital_pool |= is_set(pool, "vital")?;
    }
    let mut borrowed = Vec::new();
    for (section, key) in [(Section::Attribute, "attributes"), (Section::Pool, "resources")] {
        for entry in core.children(key)? {
            let reference = entry.required_text("ref")?;
            let is_taken = [section, Section::Pool].map(|of| world.entry(of, reference).is_some());
            if is_taken == [false; 2] && !(section == Section::Pool && has_vital_pool) {
                world.add_entry(section, reference, entry);
                borrowed.push((section, reference));
            }
        }
    }
    Ok(borrowed)
}

impl Importer<'_> {
    pub(super) fn note_core_pack(&mut self, borrowed: &[(Section, &str)]) {
        for (section, reference) in borrowed {
            let choice = "the world lacks it, so it is as telosMUD's core pack has it";
            self.draft.report.choose("the pack", &section.label(reference), choice);
        }
        if !self.defines(Section::Pool, "hp") {
            let choice = "the world has a vital pool of its own, so that of telosMUD's core pack is not added";
            self.draft.report.choose("the pack", "pool hp", choice);
        }
    }
}
