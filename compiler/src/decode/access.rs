//! Hands serde the parts of a [`Spanned`](super::Spanned) and of a [`Both`](super::Both).

use serde::de::value::Error;
use serde::de::{DeserializeSeed, IntoDeserializer, SeqAccess};

use super::Reader;
use crate::codes::Code;
use crate::report::Problem;
use crate::wording::quote;
use crate::yaml::Node;

/// The value, then its span, then how many mistakes it holds.
pub struct SpannedParts<'r, 'a> {
    reader: Reader<'r, 'a>,
    faults_before: u32,
    given: u8,
}

impl<'r, 'a> SpannedParts<'r, 'a> {
    pub(super) fn new(mut reader: Reader<'r, 'a>) -> Self {
        // A flaw of the node itself was counted when its reader was made.
        let flawed = reader.node.is_some_and(Node::is_flawed);
        let faults_before = reader.decoder.faults.get() - u32::from(flawed);
        if reader.node.is_none() && !reader.excused {
            let message = format!("the key {} is missing", quote(reader.key));
            reader.decoder.add(
                Problem::new(Code::MissingKey, reader.span, message)
                    .label(format!("this needs {}", quote(reader.key)))
                    .help(format!("add `{}: ...`", reader.key)),
            );
        }
        if reader.node.is_none() || reader.is_reported() {
            reader = reader.placeholder();
        }
        Self { reader, faults_before, given: 0 }
    }
}

impl<'de> SeqAccess<'de> for SpannedParts<'_, '_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        self.given += 1;
        let faults = self.reader.decoder.faults.get() - self.faults_before;
        match self.given {
            1 => seed.deserialize(self.reader),
            2 => seed.deserialize(u128::from(self.reader.span).into_deserializer()),
            _ => seed.deserialize(faults.into_deserializer()),
        }
        .map(Some)
    }
}

/// The same map twice: for the shared keys, then for the rest.
pub struct Halves<'r, 'a> {
    reader: Reader<'r, 'a>,
    first_given: bool,
}

impl<'r, 'a> Halves<'r, 'a> {
    pub(super) fn new(reader: Reader<'r, 'a>) -> Self {
        Self { reader, first_given: false }
    }
}

impl<'de> SeqAccess<'de> for Halves<'_, '_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let half = match std::mem::replace(&mut self.first_given, true) {
            false => Reader { partial: true, ..self.reader },
            true => Reader { others: self.reader.decoder.shared_keys.get(), ..self.reader },
        };
        seed.deserialize(half).map(Some)
    }
}
