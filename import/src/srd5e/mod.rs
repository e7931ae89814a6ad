//! Fifth-edition monsters in the JSON of the 5e-bits database, as a pack over `d20`.

mod abilities;
mod actions;
mod attack;
mod d20;
mod defences;
mod dice;
mod entry;
mod licence;
mod monster;
mod prose;
mod riders;
mod routine;
mod saves;
mod spells;
mod stat_block;
mod traits;
mod usage;

use std::path::Path;

use serde_json::{Value, json};

use crate::draft::Draft;
use crate::fields::{Fields, entry_name, inside};
use crate::names::{self, Taken};
use crate::section::Section;
use crate::{Error, Imported, Result, source};
use d20::Library;
use monster::Monster;

/// Fields that no rule of `d20` reads. The report names them once, for every monster.
const OUTSIDE_COMBAT: [&str; 12] = [
    "speed",
    "senses",
    "languages",
    "xp",
    "hit_dice",
    "hit_points_roll",
    "proficiency_bonus",
    "forms",
    "desc",
    "image",
    "url",
    "updated_at",
];

/// Imports a file that holds a list of monsters, one monster, or either under `results`.
pub fn srd5e(source: &Path) -> Result<Imported> {
    srd5e_with_spells(source, None)
}

/// `spells` is a file of the same database, for the spells that `d20` lacks.
pub fn srd5e_with_spells(source: &Path, spells: Option<&Path>) -> Result<Imported> {
    let document: Value = serde_json::from_str(&source::read(source)?)
        .map_err(|cause| Error::in_file(source, format!("it is not JSON: {cause}")))?;
    let entries = inside(document.get("results").unwrap_or(&document));
    if entries.is_empty() {
        return Err(Error::in_file(source, "it holds no monsters"));
    }
    let mut draft = Draft::default();
    let header = [("pack", json!("srd")), ("depends", json!(["d20"]))];
    draft.header.extend(header.map(|(key, value)| (key.to_owned(), value)));
    licence::credit(&mut draft, source, entries);
    for part in OUTSIDE_COMBAT.iter().chain(&["skills", "long ranges", "the sizes of areas"]) {
        draft.report.pass_over("every monster", part, "no rule of d20 reads it");
    }

    let mut library = Library::load();
    library.spellbook = spells::Spellbook::load(spells)?;
    let mut taken = Taken::default();
    for (index, entry) in entries.iter().enumerate() {
        let fields =
            Fields::new(format!("{}: {}", source.display(), entry_name(index, entry)), entry)?;
        let key = match fields.text("index")? {
            Some(key) => key.to_owned(),
            None => fields.required_text("name")?.to_lowercase(),
        };
        let name = taken.claim(&names::legal(&key));
        draft.report.note_name(Section::Creature, &key, &name);
        Monster::new(name, fields, &mut draft, &mut library).import()?;
    }
    draft.finish(source)
}
