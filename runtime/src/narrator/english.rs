//! Grammar, names and numbers.

use fracas_ir::{Def, Pack, Rules, find};

use super::Teller;
use crate::{Event, Party};

/// A party to an event, in the second or the third person.
pub(super) struct Person {
    name: String,
    pub is_viewer: bool,
}

/// The two parties of an event.
pub(super) struct Parties {
    pub actor: Person,
    pub target: Person,
    /// The target is someone other than the actor.
    pub are_two: bool,
}

impl Teller<'_> {
    pub(super) fn parties(&self, event: &Event) -> Parties {
        let (actor, target) = (event.actor.as_ref(), event.target.as_ref());
        Parties {
            actor: self.person(actor),
            target: self.person(target.or(actor)),
            are_two: actor.zip(target).is_some_and(|(actor, target)| actor != target),
        }
    }

    pub(super) fn person(&self, party: Option<&Party>) -> Person {
        let is_viewer = party.is_some_and(|party| Some(party.handle) == self.viewer);
        let name = match party {
            None => "something".to_owned(),
            Some(_) if is_viewer => "you".to_owned(),
            Some(party) => match self.narrator.names.get(&party.name) {
                Some(name) => name.clone(),
                None => called(&self.pack().creatures, &party.creature),
            },
        };
        Person { name, is_viewer }
    }
}

impl Person {
    /// `you parry`, `the troll parries`.
    pub fn does(&self, verb: &str) -> String {
        let name = &self.name;
        match (verb, self.is_viewer) {
            ("be", true) => format!("{name} are"),
            ("be", false) => format!("{name} is"),
            (_, true) => format!("{name} {verb}"),
            _ if verb.ends_with('y') => format!("{name} {}ies", verb.trim_end_matches('y')),
            _ if verb.ends_with(['s', 'h']) => format!("{name} {verb}es"),
            _ => format!("{name} {verb}s"),
        }
    }

    /// `your`, `the troll's`.
    pub fn whose(&self) -> String {
        if self.is_viewer { "your".to_owned() } else { format!("{}'s", self.name) }
    }

    /// `the troll's halo`, of `a halo` too.
    pub fn own(&self, thing: &str) -> String {
        format!("{} {}", self.whose(), without_article(thing).unwrap_or(thing))
    }
}

impl std::fmt::Display for Person {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

/// A definition's `name`, else its key with spaces.
pub(super) fn called<T>(section: &[Def<T>], key: &str) -> String {
    let display = find::<T, usize>(section, key).and_then(|index| section[index].display.clone());
    display.unwrap_or_else(|| spaced(key))
}

/// `None` if it has none.
pub(super) fn without_article(name: &str) -> Option<&str> {
    ["a ", "an ", "the "].iter().find_map(|article| name.strip_prefix(article))
}

pub(super) fn spaced(key: &str) -> String {
    key.replace('_', " ")
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// To three places at most.
pub(super) fn number(value: f64) -> String {
    // Adding 0 turns -0 into 0.
    ((value * 1e3).round() / 1e3 + 0.0).to_string()
}

pub(super) fn seconds(pulses: u64, rules: &Rules) -> String {
    number(pulses as f64 * rules.pulse_micros as f64 / 1e6) + "s"
}

/// In rounds where they are whole, if the game goes by them.
pub(super) fn duration(pulses: u64, pack: &Pack) -> String {
    let rules = &pack.rules;
    match (pulses / rules.round, pulses % rules.round) {
        _ if !pack.goes_by_rounds() => seconds(pulses, rules),
        (1, 0) => "1 round".to_owned(),
        (rounds @ 2.., 0) => format!("{rounds} rounds"),
        _ => seconds(pulses, rules),
    }
}

/// ` (a, b)`, or nothing.
pub(super) fn bracketed(notes: impl IntoIterator<Item = Option<String>>) -> String {
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) }
}

/// `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `phrase` of the value, or nothing.
pub(super) fn maybe<T>(value: Option<T>, phrase: impl FnOnce(T) -> String) -> String {
    value.map(phrase).unwrap_or_default()
}
