//! Fifth-edition monsters in the JSON of the 5e-bits database, as a pack over `d20`.

mod actions;
mod d20;
mod defences;
mod dice;
mod entry;
mod licence;
mod monster;
mod prose;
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
use crate::{Error, Imported, Result, pattern, source};
use d20::Library;
use monster::Monster;

/// Fields that no rule of `d20` reads. The report names them once, for every monster.
const OUTSIDE_COMBAT: [&str; 12] = [
    "xp_in_lair",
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
    for part in OUTSIDE_COMBAT.iter().chain(&[
        "speeds but walking",
        "skills but Athletics and Acrobatics",
        "long ranges",
    ]) {
        draft.report.pass_over("every monster", part, "no rule of d20 reads it");
    }

    let mut library = Library::load();
    library.spellbook = spells::Spellbook::load(spells)?;
    let (mut taken, mut monsters) = (Taken::default(), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        let fields =
            Fields::new(format!("{}: {}", source.display(), entry_name(index, entry)), entry)?;
        if let Some(kind) = other_kind(entry) {
            let hint = if kind == "spells" { "; give spells with --spells" } else { "" };
            return Err(Error::in_file(source, format!("it holds {kind}, not monsters{hint}")));
        }
        let key = match fields.text("index")? {
            Some(key) => key.to_owned(),
            None => fields.required_text("name")?.to_lowercase(),
        };
        let name = taken.claim(&names::legal(&key));
        draft.report.note_name(Section::Creature, &key, &name);
        library.monsters.insert(name.clone());
        monsters.push((name, fields));
    }
    for (name, fields) in monsters {
        Monster::new(name, fields, &mut draft, &mut library).import()?;
    }
    draft.finish(source)
}

/// What an entry is, if it is from another file of the database.
fn other_kind(entry: &Value) -> Option<String> {
    const SIGNS: [(&str, &str); 6] = [
        ("casting_time", "spells"),
        ("hit_die", "classes"),
        ("ability_bonuses", "races"),
        ("equipment_category", "equipment"),
        ("subclass_flavor", "subclasses"),
        ("starting_proficiencies", "backgrounds"),
    ];
    if entry.get("hit_points").is_some() {
        return None;
    }
    let by_keys = SIGNS.iter().find(|(key, _)| entry.get(key).is_some()).map(|(_, kind)| *kind);
    let address = entry["url"].as_str().unwrap_or_default();
    let by_address = pattern!("^/api/(?:[0-9]+/)?([a-z-]{1,30})/").captures(address);
    let kind = by_keys.or(by_address.and_then(|found| Some(found.get(1)?.as_str())))?;
    (kind != "monsters").then(|| kind.replace('-', " "))
}
