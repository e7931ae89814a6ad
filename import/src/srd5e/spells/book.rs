//! The spells that `d20` has a template for, with how tactics play each, and those that it needs none for.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

/// A row of book.json.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    /// 0 for a cantrip.
    pub level: u32,
    /// The first dice of its text, by which another version of it is known.
    pub dice: Option<String>,
    /// Its damage type.
    pub deals: Option<String>,
    /// As a tactic's worth, and for a cantrip that of each die. With 0, it is left to an engine.
    pub worth: f64,
    /// What each level of a higher slot adds to `worth`.
    pub more: f64,
    /// A tactic's `target`. Default the one that it is fighting.
    pub on: Option<String>,
    pub when: Vec<String>,
    /// A radius, in squares.
    pub sphere: Option<u32>,
    /// The length of a cone or a line.
    pub cone: Option<u32>,
    /// It takes concentration.
    pub kept_up: bool,
    /// It takes a bonus action.
    pub free: bool,
    /// The ability that it allows for a bonus action in later turns.
    pub then: Option<String>,
    /// It is no ability, but this affect.
    pub reaction: Option<String>,
    /// It lasts so long that it is cast before any fight.
    pub beforehand: bool,
    pub chosen: Option<String>,
    pub approximated: Option<String>,
}

pub static BOOK: LazyLock<BTreeMap<String, Page>> =
    LazyLock::new(|| serde_json::from_str(include_str!("book.json")).expect("the book is valid"));

pub const TOO_SLOW: &str = "it takes a minute or more to cast";

const WITHOUT_BEARING: [(&str, &str); 5] = [
    (
        "it only moves its caster or a friend, and fracas moves nobody",
        "dimension door, feather fall, fly, levitate, longstrider, misty step, teleport",
    ),
    (
        "it only learns, hides or tells something",
        "animal messenger, detect evil and good, detect magic, detect thoughts, disguise self, divination, \
         locate object, nondetection, pass without trace, sending, speak with animals, speak with dead, tongues, \
         zone of truth",
    ),
    (
        "it only makes light, an image or a small change to things",
        "create food and water, dancing lights, druidcraft, light, mage hand, major image, minor illusion, \
         prestidigitation, thaumaturgy, water breathing",
    ),
    (
        TOO_SLOW,
        "animate dead, clairvoyance, commune, control weather, creation, dream, geas, heroes' feast, identify, \
         legend lore, mending, raise dead, resurrection, scrying, wind walk",
    ),
    ("the attack that it improves has it", "shillelagh"),
];

/// Why a spell cannot change a fight in one room, if it is known not to.
pub fn without_bearing(spell: &str) -> Option<&'static str> {
    let lists = |(_, spells): &&(&str, &str)| spells.split(", ").any(|known| known == spell);
    WITHOUT_BEARING.iter().find(lists).map(|(why, _)| *why)
}

/// In lower case, and without the wizard's name that other books give it: `melf's acid arrow`.
pub fn plain_name(name: &str) -> String {
    let name = crate::srd5e::entry::tidy(name).to_lowercase();
    match name.split_once("'s ") {
        Some((_, rest)) if BOOK.contains_key(rest) => rest.to_owned(),
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use fracas_compiler::{Options, Overlay, compile};

    use super::*;

    #[test]
    fn the_book_and_d20_have_the_same_spells() {
        let d20 = compile(&Overlay::new(), "d20", Options::default());
        let templates = d20.declarations().filter(|found| found.is_template);
        let mut theirs: Vec<_> =
            templates.filter_map(|it| it.name.strip_prefix("spell_")).collect();
        let cast = BOOK.iter().filter(|(_, page)| page.reaction.is_none());
        let mut ours: Vec<_> = cast.map(|(name, _)| crate::names::legal(name)).collect();
        theirs.sort_unstable();
        ours.sort_unstable();
        assert_eq!(ours, theirs);
    }
}
