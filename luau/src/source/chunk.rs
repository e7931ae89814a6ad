//! Wraps a rewritten script in the chunk that the sandbox loads.
//!
//! A call from Luau to the host costs as much as a short script, and a global several times a local.
//! So the script takes the fields of `ev` or `ctx` as arguments, and keeps them in a plain table.

use super::tokens::{Kind, Token};
use super::{HOOKS, Metered, RESERVED};
use crate::api::{RECORDS, Site};

pub struct Chunk {
    /// It takes the [`HOOKS`] and then a table for each of the [`RECORDS`], and returns the script as a
    /// function.
    pub text: String,
    /// Those that the script may read, each after its record, in the order that it takes them.
    pub fields: Vec<[&'static str; 2]>,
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
        let (mut fields, mut arguments, mut prologue) = (Vec::new(), Vec::new(), String::new());
        for record in RECORDS {
            let Some(told) = site.fields_of(record) else { continue };
            // Only a script that could change the table, or hand it on, needs the read-only view of it.
            let needs_view = written.contains(&record) || mentions.contains(&(record, None));
            if !needs_view && mentions.iter().any(|mention| mention.0 == record) {
                prologue += &format!("const {record}={RESERVED}{record};");
            }
            let table = if needs_view { &format!("{RESERVED}{record}") } else { record };
            let first_read =
                |field| mentions.iter().position(|read| *read == (record, Some(field)));
            let mut read: Vec<_> = told.iter().map(|field| field.name).collect();
            read.retain(|field| needs_view || first_read(field).is_some());
            read.sort_by_key(|field| first_read(field).unwrap_or(usize::MAX));
            for field in read {
                let argument = format!("{RESERVED}{}", fields.len());
                prologue += &format!("{table}.{field}={argument};");
                arguments.push(argument);
                fields.push([record, field]);
            }
        }
        arguments.extend(has_varargs.then(|| "...".into()));

        let taken = HOOKS.iter().chain(&RECORDS).map(|name| format!("{RESERVED}{name}"));
        let mut text = format!("local {}=... ", taken.collect::<Vec<_>>().join(","));
        for name in ["self", "rx"] {
            if site.globals().contains(&name) && !written.contains(&name) {
                text += &format!("const {name}={name} ");
            }
        }
        text += &format!("return function({}) {prologue}{}\nend", arguments.join(","), self.body);
        Chunk { text, fields }
    }
}
