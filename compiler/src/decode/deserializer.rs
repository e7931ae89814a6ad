//! Answers what serde asks of a node.

use serde::de::value::{Error, SeqDeserializer};
use serde::de::{Deserializer, Visitor};

use super::{Keys, NAME, Reader, Text, access};
use crate::wording::quote;
use crate::yaml::{Kind, Node};

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $kind:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.whole_number(<$kind>::MIN.into(), <$kind>::MAX.into()))
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = Error;

    /// Free data, as for `meta`.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let json = self.node.map(Node::to_json).unwrap_or_default();
        json.deserialize_any(visitor).map_err(serde::de::Error::custom)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let help = "write `true` or `false`; `yes`, `no`, `on` and `off` are text";
        visitor
            .visit_bool(self.present().is_some() && self.scalar(Node::as_bool, "a boolean", help))
    }

    whole_numbers! {
        deserialize_i32 visit_i32 i32,
        deserialize_u8 visit_u8 u8,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(self.text())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node {
            None | Some(Node { kind: Kind::Null, .. }) => visitor.visit_none(),
            Some(_) => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (name, self.present()) {
            ("Formula", _) => visitor.visit_newtype_struct(self.formula()),
            ("Name", _) => visitor.visit_newtype_struct(Self { wanted: NAME, ..self }),
            ("ScriptPath", Some(node)) => {
                let path = node.text().map(|path| Text::new(path.to_owned(), node.span));
                self.decoder.found.borrow_mut().script_files.extend(path);
                visitor.visit_newtype_struct(self)
            }
            ("OneOrMany", Some(node)) if !matches!(node.kind, Kind::List(_)) => {
                visitor.visit_newtype_struct(SeqDeserializer::new([self].into_iter()))
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Some(node) = self.present().filter(|node| !matches!(node.kind, Kind::List(_))) {
            let help = match node.text() {
                Some(text) if text.starts_with('-') => "put a space after each `-`".to_owned(),
                Some(text) => format!("put brackets around it: {}", quote(&format!("[{text}]"))),
                None => "write `[first, second]`, or a `- ` before each entry".to_owned(),
            };
            self.wrong_shape("a list", &help);
        }
        let entry = |item| Self { in_list: true, ..self.decoder.reader(item, self.key) };
        visitor.visit_seq(SeqDeserializer::new(
            self.node.map_or(&[][..], Node::items).iter().map(entry),
        ))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.free_map(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Keys,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match name {
            "Spanned" => visitor.visit_seq(access::SpannedParts::new(self)),
            "Both" => visitor.visit_seq(access::Halves::new(self)),
            "Header" | "Aim" if self.partial => self.sparse_map(fields, visitor),
            _ => self.fixed_map(fields, visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Keys,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.choose(name, variants))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u16 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct
        identifier
    }
}

impl<'de> serde::de::IntoDeserializer<'de, Error> for Reader<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
