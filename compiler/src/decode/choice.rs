//! Presents a word, an op, a scenario's step or a shorthand to serde as an enum.

use fracas_ir::{BusEvent, Checkpoint};
use serde::de::value::{Error, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, EnumAccess, IntoDeserializer, VariantAccess, Visitor,
};

use super::{Keys, Reader};
use crate::codes::Code;
use crate::report::Problem;
use crate::wording::{list, quote};
use crate::yaml::Node;

/// A variant, and what to read its contents from.
pub struct Chosen<'r, 'a> {
    variant: usize,
    contents: Reader<'r, 'a>,
}

impl<'r, 'a> Reader<'r, 'a> {
    /// What cannot be read becomes the first variant, with placeholders in it.
    pub(super) fn choose(self, name: &'static str, variants: Keys) -> Chosen<'r, 'a> {
        let chosen = match name {
            "ShortOrLong" => {
                let variant = usize::from(self.node.is_some_and(Node::is_map));
                Some(Chosen { variant, contents: self })
            }
            "OpKind" => self.op(variants),
            "Step" => self.step(variants),
            _ => {
                let noun = match name {
                    "BusEvent" | "EventName" => "event".to_owned(),
                    "Checkpoint" | "ReactionPoint" => "reaction checkpoint".to_owned(),
                    _ => format!("{} value", quote(self.key)),
                };
                self.word(&noun, variants).map(|variant| Chosen { variant, contents: self })
            }
        };
        chosen.unwrap_or_else(|| Chosen { variant: 0, contents: self.placeholder() })
    }

    fn word(self, noun: &str, variants: Keys) -> Option<usize> {
        let help = || format!("write one of {}", list(variants.iter().copied(), "or"));
        let Some(word) = self.node.and_then(Node::text) else {
            self.wrong_shape("a word", &help());
            return None;
        };
        let found = variants.iter().position(|variant| *variant == word);
        let help = || {
            match (noun, word) {
            ("reaction checkpoint", "ToHit") => {
                "only scripts have `ToHit`: write `BeforeRoll`, with `against: self`".to_owned()
            }
            ("event", _) if is_a::<Checkpoint>(word) => {
                "this is a reaction checkpoint: put it under `on_reaction`, or a script for it under `on_reaction_lua`"
                    .to_owned()
            }
            ("reaction checkpoint", _) if is_a::<BusEvent>(word) => {
                "this is a bus event: put it under `on_event`, or a script for it under `on_event_lua`"
                    .to_owned()
            }
            _ => help(),
        }
        };
        if found.is_none() {
            self.decoder.add(
                Problem::new(
                    Code::UnknownChoice,
                    self.span,
                    format!("unknown {noun} {}", quote(word)),
                )
                .help(help())
                .did_you_mean(self.decoder.closest(word, variants.iter().copied())),
            );
        }
        found
    }

    /// `{op: kind, ...}`.
    fn op(self, kinds: Keys) -> Option<Chosen<'r, 'a>> {
        const EXAMPLE: &str = "write an op as a map, such as `{op: heal, amount: 5}`";
        let Some(map) = self.node.filter(|node| node.is_map()) else {
            self.wrong_shape("an op", EXAMPLE);
            return None;
        };
        let variant = match map.get("op") {
            Some(kind) => self.decoder.reader(kind, "op").word("op", kinds),
            None => {
                let problem = Problem::new(Code::MissingKey, self.span, "the key `op` is missing");
                self.decoder.add(problem.label("this should say which op it is").help(EXAMPLE));
                None
            }
        };
        if variant.is_none() {
            self.decoder.skip(self.span);
        }
        Some(Chosen { variant: variant?, contents: self })
    }

    /// `name: contents`, or the name alone.
    fn step(self, names: Keys) -> Option<Chosen<'r, 'a>> {
        let [entry, extra @ ..] = self.node.map_or(&[][..], Node::entries) else {
            let variant = self.word("step", names)?;
            return Some(Chosen {
                variant,
                contents: Self { node: None, key: names[variant], ..self },
            });
        };
        if let Some(second) = extra.first() {
            self.decoder.skip(self.span);
            let message = format!("a step has one key, but {} is a second", quote(second.name()));
            let help =
                format!("indent it under {}, or start a new step with `- `", quote(entry.name()));
            self.decoder.add(Problem::new(Code::WrongShape, second.key.span, message).help(help));
            return None;
        }
        let variant = self.decoder.reader(&entry.key, "").word("step", names);
        if variant.is_none() {
            self.decoder.skip(self.span);
        }
        Some(Chosen {
            variant: variant?,
            contents: self.decoder.reader(&entry.value, entry.name()),
        })
    }
}

fn is_a<T: DeserializeOwned>(word: &str) -> bool {
    T::deserialize(StrDeserializer::<Error>::new(word)).is_ok()
}

impl<'de> EnumAccess<'de> for Chosen<'_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        Ok((seed.deserialize((self.variant as u64).into_deserializer())?, self))
    }
}

impl<'de> VariantAccess<'de> for Chosen<'_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.contents)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        serde::Deserializer::deserialize_seq(self.contents, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Keys, visitor: V) -> Result<V::Value, Error> {
        self.contents.fixed_map(fields, visitor)
    }
}
