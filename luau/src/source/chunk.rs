//! Wraps a rewritten script in the chunk that the sandbox loads.
//!
//! A call from Luau to the host costs as much as a short script, and a global several times a local.
//! So the script takes the fields of `ev` or `ctx` as arguments, and keeps them in a plain table.

use super::tokens::{Kind, Token};
use super::{HOOKS, Metered, RESERVED};
use crate::api::Site;

/// How many arguments a script takes. No place has more fields.
pub const MOST_FIELDS: usize = 6;

pub struct Chunk {
    /// It takes the [`HOOKS`] and then the table for the fields, and returns the script as a function.
    pub text: String,
    /// Those that the script may read, in the order that it takes them.
    pub fields: Vec<&'static str>,
}

/// What a script does with names, whichever scope they are of.
#[derive(Clone, Debug, Default)]
pub struct Uses<'a> {
    /// Each name, with the field that follows it if one does.
    mentions: Vec<(&'a str, Option<&'a str>)>,
    /// The name that each target of an assignment starts with.
    written: Vec<&'a str>,
    has_varargs: bool,
}

impl<'a> Uses<'a> {
    pub fn new(tokens: &[Token<'a>], written: Vec<&'a str>) -> Self {
        let names = tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Name);
        let field = |after| match tokens[after..] {
            [Token { text: ".", .. }, field, ..] => Some(field.text),
            _ => None,
        };
        let mentions = names.map(|(at, name)| (name.text, field(at + 1))).collect();
        Self { mentions, written, has_varargs: tokens.iter().any(|token| token.text == "...") }
    }
}

impl Metered<'_> {
    pub fn chunk(&self, site: Site) -> Chunk {
        let Uses { mentions, written, has_varargs } = &self.uses;
        let record = site.record();
        // Only a script that could change the table, or hand it on, needs the read-only view of it.
        let needs_view = written.contains(&record) || mentions.contains(&(record, None));
        let first_read = |field| mentions.iter().position(|read| *read == (record, Some(field)));
        let mut fields: Vec<_> = site.fields().iter().map(|field| field.name).collect();
        fields.retain(|field| needs_view || first_read(field).is_some());
        fields.sort_by_key(|field| first_read(field).unwrap_or(usize::MAX));

        let mut text = "local ".to_owned();
        text.extend(HOOKS.map(|hook| format!("{RESERVED}{hook},")));
        text += &format!("{RESERVED}fields=... ");
        for name in ["self", "rx"] {
            if site.globals().contains(&name) && !written.contains(&name) {
                text += &format!("const {name}={name} ");
            }
        }
        let places: Vec<_> = (0..MOST_FIELDS).map(|place| format!("{RESERVED}{place}")).collect();
        let varargs = if *has_varargs { ",..." } else { "" };
        text += &format!("return function({}{varargs}) ", places.join(","));
        let table = if needs_view { &format!("{RESERVED}fields") } else { record };
        if !needs_view && mentions.iter().any(|mention| mention.0 == record) {
            text += &format!("const {record}={RESERVED}fields;");
        }
        for (field, place) in fields.iter().zip(&places) {
            text += &format!("{table}.{field}={place};");
        }
        text.extend([&self.body, "\nend"]);
        Chunk { text, fields }
    }
}
