//! A serde `Deserializer` over the YAML tree that reports each mistake and goes on.
//!
//! What is wrong is read as a placeholder, so that one mistake gives one error. A few types of
//! [`shapes`] are known by name, and give the source model what serde's own `flatten` and `untagged`
//! would, but with spans.

mod access;
mod choice;
mod keys;
pub mod shapes;

use std::cell::{Cell, RefCell};

use serde::de::value::{Error, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Visitor};

use crate::codes::Code;
use crate::report::{Problem, Report};
use crate::span::Span;
use crate::wording::quote;
use crate::yaml::{Kind, Node};
pub use shapes::*;

type Keys = &'static [&'static str];

pub struct Decoder<'a> {
    report: RefCell<&'a mut Report>,
    /// Mistakes met so far, those reported by earlier passes included.
    faults: Cell<u32>,
    /// The keys of the first half of a [`Both`], which its second half passes over.
    shared_keys: Cell<Keys>,
    script_files: RefCell<Vec<Text>>,
}

impl<'a> Decoder<'a> {
    pub fn new(report: &'a mut Report) -> Self {
        let (faults, shared_keys, script_files) = Default::default();
        Self { report: RefCell::new(report), faults, shared_keys, script_files }
    }

    /// Reads `node`, passing over the keys in `others`, which are somebody else's to read.
    pub fn decode<T: DeserializeOwned>(&self, node: &Node, others: Keys) -> Option<T> {
        let outcome = T::deserialize(Reader { others, ..self.reader(node, "") });
        // Only a model type that asks for what this decoder never gives can fail.
        outcome
            .map_err(|error| self.add(Problem::new(Code::WrongShape, node.span, error.to_string())))
            .ok()
    }

    /// The paths in every `{file: ...}` that was read.
    pub fn into_script_files(self) -> Vec<Text> {
        self.script_files.into_inner()
    }

    fn reader<'r>(&'r self, node: &'r Node, key: &'r str) -> Reader<'r, 'a> {
        if node.is_flawed() {
            self.faults.update(|faults| faults + 1);
        }
        let (span, node) = (node.span, Some(node));
        Reader {
            decoder: self,
            node,
            span,
            key,
            wanted: "text",
            others: &[],
            partial: false,
            excused: false,
        }
    }

    fn add(&self, problem: Problem) {
        self.faults.update(|faults| faults + 1);
        self.report.borrow_mut().add(problem);
    }

    fn skip(&self, span: Span) {
        self.report.borrow_mut().skipped.push(span);
    }

    fn closest<'k>(&self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
        self.report.borrow_mut().speller.closest(word, known)
    }
}

/// What stands in for something that has been reported.
static PLACEHOLDER: Node =
    Node { span: Span { file: 0, start: 0, end: 0 }, kind: Kind::Bad, mended: false };

/// Reads one node, or the lack of one.
#[derive(Clone, Copy)]
struct Reader<'r, 'a> {
    decoder: &'r Decoder<'a>,
    /// `None` for a key that was left out.
    node: Option<&'r Node>,
    /// The node's, or that of the map that lacks it.
    span: Span,
    /// The key that it stands under.
    key: &'r str,
    /// What to call the text that is wanted here.
    wanted: &'static str,
    /// Keys of this map that something else reads.
    others: Keys,
    /// It reads the first half of a [`Both`], and leaves all complaints about the map to the second.
    partial: bool,
    /// If it is missing, an error about its map has already said enough.
    excused: bool,
}

impl<'r> Reader<'r, '_> {
    /// The node, unless it is left out, null or already reported.
    fn present(self) -> Option<&'r Node> {
        self.node.filter(|node| !matches!(node.kind, Kind::Null | Kind::Bad))
    }

    fn is_reported(self) -> bool {
        self.node.is_some_and(|node| matches!(node.kind, Kind::Bad))
    }

    fn placeholder(self) -> Self {
        self.decoder.faults.update(|faults| faults + 1);
        Self { node: Some(&PLACEHOLDER), ..self }
    }

    fn wrong_shape(self, wanted: &str, help: &str) {
        if self.is_reported() {
            return;
        }
        let found = self.node.map_or("nothing", Node::describe);
        let place =
            if self.key.is_empty() { String::new() } else { format!(" for {}", quote(self.key)) };
        self.decoder.skip(self.span);
        self.decoder.add(
            Problem::new(
                Code::WrongShape,
                self.span,
                format!("expected {wanted}{place}, found {found}"),
            )
            .label(format!("this should be {wanted}"))
            .help(help),
        );
    }

    fn scalar<T: Default>(self, read: impl Fn(&Node) -> Option<T>, wanted: &str, help: &str) -> T {
        self.node.and_then(read).unwrap_or_else(|| {
            self.wrong_shape(wanted, help);
            T::default()
        })
    }

    fn whole_number<T: Default + TryFrom<i128>>(self, lowest: i128, highest: i128) -> T {
        let whole = |node: &Node| {
            let float = || node.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i128);
            node.as_integer().or_else(float)
        };
        let help = format!("write a whole number from {lowest} to {highest}");
        match self.node.and_then(whole).map(T::try_from) {
            Some(Ok(number)) => return number,
            Some(Err(_)) => {
                let problem =
                    Problem::new(Code::BadValue, self.span, "this number is out of range");
                self.decoder.add(problem.help(help));
            }
            None => self.wrong_shape("a whole number", &help),
        }
        T::default()
    }

    /// A formula's parser knows decimal numbers and lower-case booleans only.
    fn text(self) -> String {
        let read = |node: &Node| {
            let text = node.text()?;
            Some(match (node.as_bool(), text.get(..2)) {
                (Some(truth), _) if self.wanted == FORMULA => truth.to_string(),
                (_, Some("0x" | "0o")) if self.wanted == FORMULA => {
                    node.as_integer().map_or_else(|| text.to_owned(), |whole| whole.to_string())
                }
                _ => text.to_owned(),
            })
        };
        let help = match self.wanted {
            FORMULA => "write a number or a formula, such as `2d6 + strength`",
            NAME => "write one name, without brackets",
            _ => "write the text, in quotes if it starts with a bracket or holds `: `",
        };
        self.scalar(read, self.wanted, help)
    }
}

const FORMULA: &str = "a formula";
const NAME: &str = "a name";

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
            ("Formula", _) => visitor.visit_newtype_struct(Self { wanted: FORMULA, ..self }),
            ("Name", _) => visitor.visit_newtype_struct(Self { wanted: NAME, ..self }),
            ("ScriptPath", Some(node)) => {
                let path = node.text().map(|path| Text::new(path.to_owned(), node.span));
                self.decoder.script_files.borrow_mut().extend(path);
                visitor.visit_newtype_struct(self)
            }
            ("OneOrMany", Some(node)) if !matches!(node.kind, Kind::List(_)) => {
                visitor.visit_newtype_struct(SeqDeserializer::new([self].into_iter()))
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.present().is_some_and(|node| !matches!(node.kind, Kind::List(_))) {
            self.wrong_shape("a list", "write `[first, second]`, or a `- ` before each entry");
        }
        let items = self.node.map_or(&[][..], Node::items).iter();
        visitor
            .visit_seq(SeqDeserializer::new(items.map(|item| self.decoder.reader(item, self.key))))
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
