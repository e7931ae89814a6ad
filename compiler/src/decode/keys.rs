//! Maps: those with keys of their own, and those whose keys the author chooses.

use serde::de::Visitor;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};

use super::{Keys, Reader};
use crate::codes::Code;
use crate::expand::FOR_EACH;
use crate::report::Problem;
use crate::wording::{list, quote};
use crate::yaml::{Entry, Node};

const WHAT_REPEATS: &str =
    "only a definition, or a map that is an entry of a list, can be repeated";

impl<'r, 'a> Reader<'r, 'a> {
    pub(super) fn free_map<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.present().is_some_and(|node| !node.is_map()) {
            let help = match self.key {
                "on_reaction_lua" => "put the script under its checkpoint, such as `ToHit: |`",
                "on_reaction" => "put each reaction under its checkpoint, such as `AfterRoll:`",
                "on_event_lua" => "put the script under its event, such as `OnHit: |`",
                _ => "write `{name: value}`, or `name: value` on a line each",
            };
            self.wrong_shape("a map", help);
        }
        let entries = if self.refuse_repeat() { &[] } else { self.entries() };
        let entries = entries.iter().filter(|entry| !self.others.contains(&entry.name()));
        visitor.visit_map(MapDeserializer::new(entries.map(|entry| {
            (
                self.decoder.reader(&entry.key, self.key),
                self.decoder.reader(&entry.value, entry.name()),
            )
        })))
    }

    /// Says whether there is a `for_each` beside a key with a placeholder, which is an error.
    fn refuse_repeat(self) -> bool {
        let repeat = self.node.and_then(|map| map.entry(FOR_EACH));
        let has_pattern = || self.entries().iter().any(|entry| entry.name().contains('<'));
        let Some(repeat) = repeat.filter(|_| has_pattern()) else { return false };
        let message = format!("the keys of {} cannot be repeated", quote(self.key));
        self.decoder.skip(self.span);
        self.decoder
            .add(Problem::new(Code::BadRepeat, repeat.key.span, message).help(WHAT_REPEATS));
        true
    }

    /// Offers every field, written or not, so that each type decides what leaving it out means.
    pub(super) fn fixed_map<'de, V: Visitor<'de>>(
        self,
        fields: Keys,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.offer(fields, self.fields(fields), visitor)
    }

    /// For the first half of a [`Both`](super::Both) that has a default for every field, of which
    /// most are seldom written: it is offered none past the last that is.
    pub(super) fn sparse_map<'de, V: Visitor<'de>>(
        self,
        fields: Keys,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let place = |entry: &Entry| fields.iter().position(|field| *field == entry.name());
        let offered =
            &fields[..self.entries().iter().filter_map(place).max().map_or(0, |last| last + 1)];
        self.offer(fields, self.fields(offered), visitor)
    }

    fn offer<'de, V: Visitor<'de>>(
        self,
        fields: Keys,
        readers: Vec<Self>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let outcome = visitor.visit_seq(SeqDeserializer::new(readers.into_iter()));
        if self.partial {
            self.decoder.shared_keys.set(fields);
        }
        outcome
    }

    fn fields(self, fields: Keys) -> Vec<Self> {
        let misshapen = self.present().is_some_and(|node| !node.is_map());
        if misshapen && !self.partial {
            let is_a_key = |key| fields.iter().chain(self.others).any(|known| *known == key);
            // Only a definition has `extends`, and its name may be a key that has slipped left.
            let help = match is_a_key("extends") && is_a_key(self.key) {
                true => "if this is a key of the definition above, indent it further".to_owned(),
                false => format!("write `{{key: value}}`, with {}", self.keys_here(fields)),
            };
            self.wrong_shape("a map", &help);
        }
        let left_out =
            |&key| Self { node: None, key, in_list: false, others: &[], partial: false, ..self };
        let mut readers: Vec<_> = fields.iter().map(left_out).collect();
        if misshapen || self.is_reported() {
            readers.iter_mut().for_each(|reader| reader.excused = true);
        }
        let mut unknown = Vec::new();
        for entry in self.entries() {
            match fields.iter().position(|field| *field == entry.name()) {
                Some(at) => readers[at] = self.decoder.reader(&entry.value, entry.name()),
                None if self.partial || self.others.contains(&entry.name()) => {}
                None => unknown.push(entry),
            }
        }
        for entry in unknown {
            let guess = self.unknown_key(entry, fields);
            for reader in readers.iter_mut().filter(|reader| reader.node.is_none()) {
                if guess == Some(reader.key) {
                    *reader = Self { span: entry.value.span, ..reader.placeholder() };
                }
                // A key that resembles none may still be meant for the one that is missing.
                reader.excused |= guess.is_none() && !entry.is_bare_key();
            }
        }
        readers
    }

    fn entries(self) -> &'r [Entry] {
        self.node.map_or(&[], Node::entries)
    }

    fn is_in_braces(self) -> bool {
        self.entries().first().is_some_and(|first| self.span.start < first.key.span.start)
            && !self.key.is_empty()
    }

    fn keys_here(self, fields: Keys) -> String {
        let others = self.others.iter().filter(|key| !fields.contains(key));
        format!("the keys {}", list(fields.iter().chain(others).copied(), "and"))
    }

    fn unknown_key(self, entry: &Entry, fields: Keys) -> Option<&'static str> {
        let name = entry.name();
        let keys = fields.iter().chain(self.others).copied();
        let is_free = |key: &&str| self.node.is_none_or(|map| map.get(key).is_none());
        // A map with more entries than it has keys is past such care.
        let is_crowded = self.entries().len() > fields.len() + self.others.len();
        let guess = self.decoder.closest(name, keys.filter(|key| is_crowded || is_free(key)));
        let problem =
            Problem::new(Code::UnknownKey, entry.key.span, format!("unknown key {}", quote(name)));
        self.decoder.skip(entry.span());
        self.decoder.add(match name.split_once(':') {
            Some((key, value)) if entry.is_bare_key() => {
                problem.did_you_mean(Some(&format!("{key}: {value}")))
            }
            _ if name == FOR_EACH => problem.help(WHAT_REPEATS),
            _ if matches!(name, "add" | "remove") && guess.is_none() && entry.value.is_map() => {
                let key = self.key;
                problem.help(format!(
                    "to edit an inherited list, write `{name}: {{{key}: ...}}` beside `extends`"
                ))
            }
            _ if name.starts_with(char::is_whitespace) => {
                problem.help("indent with plain spaces: a no-break space is part of the key")
            }
            _ if guess.is_none() && entry.is_bare_key() && self.is_in_braces() => problem
                .help("inside `{...}` a comma ends a value: put text that holds one in quotes"),
            _ => problem.help(format!("this takes {}", self.keys_here(fields))).did_you_mean(guess),
        });
        guess
    }
}
