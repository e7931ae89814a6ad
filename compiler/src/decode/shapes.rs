//! The building blocks of the source model.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::span::Span;

/// A value and where it was written. As a field it is required, unless it is in an `Option`.
#[derive(Clone, Debug, Deserialize)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
    /// How many mistakes were met inside it. Their parts are placeholders.
    pub faults: u32,
}

impl<T> Spanned<T> {
    pub fn new(value: T, span: Span) -> Self {
        Self { value, span, faults: 0 }
    }

    /// The value, if it was read without a mistake.
    pub fn sound(&self) -> Option<&T> {
        (self.faults == 0).then_some(&self.value)
    }
}

pub type Text = Spanned<String>;

/// The name of a definition, or a word such as a tag.
#[derive(Clone, Debug, Deserialize)]
pub struct Name(#[serde(deserialize_with = "composed")] pub Text);

fn composed<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
    let mut name = Text::deserialize(deserializer)?;
    if let std::borrow::Cow::Owned(composed) = fracas_ir::composed(&name) {
        name.value = composed;
    }
    Ok(name)
}

/// A formula, not yet parsed.
#[derive(Clone, Debug, Deserialize)]
pub struct Formula(pub Text);

/// The path of a Lua file. The decoder lists them, so that they can be read before lowering.
#[derive(Clone, Debug, Deserialize)]
pub struct ScriptPath(pub Text);

/// A list, or its only entry without the brackets.
#[derive(Clone, Debug, Deserialize)]
pub struct OneOrMany<T>(pub Vec<T>);

/// Something written either as a map or as a shorthand that is not one.
#[derive(Clone, Debug, Deserialize)]
pub enum ShortOrLong<S, L> {
    Short(S),
    Long(L),
}

/// One map with the keys of two types.
#[derive(Clone, Debug, Deserialize)]
pub struct Both<S, T> {
    pub shared: S,
    pub own: T,
}

/// The value of a key that has been acted on before decoding. `T` is its shape, for the schema.
#[derive(Clone, Debug, Deserialize)]
#[serde(bound = "", from = "IgnoredAny")]
pub struct Spent<T>(PhantomData<T>);

impl<T> From<IgnoredAny> for Spent<T> {
    fn from(_: IgnoredAny) -> Self {
        Self(PhantomData)
    }
}

/// A map whose keys the author chooses, in the order they were written.
#[derive(Clone, Debug)]
pub struct Map<K, V>(pub Vec<(K, V)>);

macro_rules! derefs {
    ($($wrapper:ident $(<$($parameter:ident),*>)? . $field:tt: $inner:ty,)*) => {$(
        impl $(<$($parameter),*>)? Deref for $wrapper $(<$($parameter),*>)? {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.$field
            }
        }
    )*};
}

derefs! {
    Spanned<T>.value: T,
    Name.0: Text,
    Formula.0: Text,
    ScriptPath.0: Text,
    OneOrMany<T>.0: [T],
    Map<K, V>.0: [(K, V)],
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Map<K, V> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<K, V>(PhantomData<(K, V)>);

        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
            type Value = Map<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let entries = std::iter::from_fn(|| map.next_entry().transpose());
                entries.collect::<Result<_, _>>().map(Map)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}
