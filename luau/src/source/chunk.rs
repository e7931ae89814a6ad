//! Wraps a rewritten script in the chunk that the sandbox loads.
//!
//! A call from Luau to the host costs as much as a short script, and a global or a field several times a
//! local. So the script takes the fields of `ev` and `ctx` as arguments, and reads them as such. It keeps
//! one in a plain table only if it hands the record on, or if `rx` may change the field before it is read.

use super::rewriter::{Edit, apply};
use super::tokens::{Kind, Token};
use super::{HOOKS, Metered, RESERVED};
use crate::api::{RECORDS, Site};

/// The fields of `ev` that show what the script has asked of `rx`.
const CHANGING: [&str; 3] = ["total", "dc", "amount"];

pub struct Chunk {
    /// It takes the [`HOOKS`] and then a table for each of the [`RECORDS`], and returns the script as a
    /// function.
    pub text: String,
    /// Those that the script may read, each after its record, in the order that it takes them.
    pub fields: Vec<[&'static str; 2]>,
    /// Those that the host must keep up to date in the table for `ev`.
    pub changing: Vec<&'static str>,
}

/// What a script does with `ev`, `ctx` and `rx`, whichever scope they are of.
#[derive(Clone, Debug, Default)]
pub struct Uses<'a> {
    /// Each mention of a record, with the field that follows it if one does.
    mentions: Vec<(Token<'a>, Option<Token<'a>>)>,
    /// The name that each target of an assignment starts with.
    written: Vec<&'a str>,
    /// What is written before this offset is run before any call of `rx`.
    unchanged_until: usize,
    has_varargs: bool,
}

impl<'a> Uses<'a> {
    pub fn new(tokens: &[Token<'a>], written: Vec<&'a str>) -> Self {
        let is_a_record = |&(at, token): &(usize, &Token<'_>)| {
            let is_a_field = at > 0 && tokens[at - 1].text == ".";
            token.kind == Kind::Name && RECORDS.contains(&token.text) && !is_a_field
        };
        let field = |after| match tokens[after..] {
            [Token { text: ".", .. }, field, ..] => Some(field),
            _ => None,
        };
        let records = tokens.iter().enumerate().filter(is_a_record);
        let first = |words: &[&str]| tokens.iter().find(|token| words.contains(&token.text));
        let out_of_order = first(&["rx", "for", "while", "repeat", "function"]);
        Self {
            mentions: records.map(|(at, name)| (*name, field(at + 1))).collect(),
            written,
            unchanged_until: first(&["rx"])
                .and(out_of_order)
                .map_or(usize::MAX, |token| token.start),
            has_varargs: first(&["..."]).is_some(),
        }
    }

    /// Where a field is read.
    fn reads(&self, [record, field]: [&str; 2]) -> impl Iterator<Item = [Token<'a>; 2]> {
        let reads = self.mentions.iter().filter_map(|&(name, after)| Some([name, after?]));
        reads.filter(move |[name, after]| name.text == record && after.text == field)
    }

    /// Only a script that could change a record, or hand it on, needs the read-only view of it.
    fn needs_view(&self, record: &str) -> bool {
        self.written.contains(&record)
            || self.mentions.iter().any(|(name, after)| name.text == record && after.is_none())
    }
}

impl Metered<'_> {
    pub fn chunk(&self, site: Site) -> Chunk {
        let (uses, mut edits) = (&self.uses, Vec::<Edit>::new());
        let (mut fields, mut changing, mut prologue) = (Vec::new(), Vec::new(), String::new());
        for record in RECORDS {
            let Some(told) = site.fields_of(record) else { continue };
            let (needs_view, table) = (uses.needs_view(record), format!("{RESERVED}{record}"));
            let mut is_aliased = needs_view;
            let mut names: Vec<_> = told.iter().map(|field| field.name).collect();
            // Entities are ordered, as keys, by when the script was handed them.
            names.sort_by_cached_key(|field| {
                uses.reads([record, field]).next().map_or(usize::MAX, |read| read[0].start)
            });
            for field in names {
                let last_read = uses.reads([record, field]).last().map(|read| read[0].start);
                let Some(last_read) = needs_view.then_some(usize::MAX).or(last_read) else {
                    continue;
                };
                let argument = argument(fields.len());
                let may_change = CHANGING.contains(&field) && last_read > uses.unchanged_until;
                if needs_view || may_change {
                    if !std::mem::replace(&mut is_aliased, true) {
                        prologue += &format!("const {record}={table};");
                    }
                    prologue += &format!("{table}.{field}={argument};");
                    changing.extend(may_change.then_some(field));
                } else {
                    for [name, after] in uses.reads([record, field]) {
                        edits.push((name.start..after.start, isize::MAX, " ".into()));
                        edits.push((after.span(), isize::MAX, argument.clone()));
                    }
                }
                fields.push([record, field]);
            }
        }
        let mut arguments: Vec<_> = (0..fields.len()).map(argument).collect();
        arguments.extend(uses.has_varargs.then(|| "...".into()));

        let taken = HOOKS.iter().chain(&RECORDS).map(|name| format!("{RESERVED}{name}"));
        let mut text = format!("local {}=... ", taken.collect::<Vec<_>>().join(","));
        for name in ["self", "rx"] {
            if site.globals().contains(&name) && !uses.written.contains(&name) {
                text += &format!("const {name}={name} ");
            }
        }
        let body = apply(self.source, self.edits.iter().chain(&edits));
        text += &format!("return function({}) {prologue}{body}\nend", arguments.join(","));
        Chunk { text, fields, changing }
    }
}

fn argument(place: usize) -> String {
    format!("{RESERVED}{place}")
}
