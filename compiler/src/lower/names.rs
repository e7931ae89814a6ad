//! Names: of definitions, and the words that need none.

use std::collections::HashMap;

use fracas_ir::{Word, composed};

use super::{Lowerer, Owner, Part, Reference, WordKind, WordRole};
use crate::codes::Code;
use crate::formula::{ExprKind, continues_name, name_fault, parse};
use crate::model::{Def, DefId, Name, Section, Text};
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{a, list, quote};

/// Stands in for the index of what is not defined.
const NOWHERE: usize = u32::MAX as usize;
/// A section with no more names than this has them listed in the help.
const FEW_NAMES: usize = 8;
/// Each is looked for in every formula.
const MOST_MISNAMED: usize = 64;

impl<'a> Lowerer<'a> {
    pub(super) fn declare(&mut self) {
        let model = &self.loaded.model;
        for section in Section::ALL.into_iter().filter(|&section| section != Section::Scenario) {
            for (index, name) in (0..).zip(model.names(section)) {
                self.owner = Some(Owner { def: DefId { section, index }, part: Part::Whole });
                self.names[section as usize].insert(name, index);
                self.check_name(name, name.span);
                if matches!(section, Section::Attribute | Section::Pool)
                    && name.starts_with(char::is_alphabetic)
                    && !name.chars().all(continues_name)
                    && self.misnamed.len() < MOST_MISNAMED
                {
                    self.misnamed.push(name);
                }
                if let Some(twin) =
                    self.find(Section::Attribute, name).filter(|_| section == Section::Pool)
                {
                    let twin = model.attribute_defs[twin.index as usize].name.span;
                    let message = format!("{} is both an attribute and a pool", quote(name));
                    self.add(
                        Problem::new(Code::DefinedTwice, name.span.max(twin), message)
                            .label("defined again here")
                            .related(name.span.min(twin), "first defined here")
                            .help(format!(
                                "they share one namespace: call the attribute `max_{}`, say",
                                name.value
                            )),
                    );
                }
            }
        }
        self.owner = None;
    }

    /// A save that holds a former name must lead to one definition.
    pub(super) fn check_former_names<T>(&mut self, section: Section, defs: &'a [Def<T>]) {
        let mut claims = HashMap::new();
        for (index, def) in (0..).zip(defs) {
            self.enter(DefId { section, index }, def);
            for former in def.header.renamed_from.iter().filter(|former| former.faults == 0) {
                let (claimant, first) =
                    *claims.entry(former.as_str()).or_insert((index, former.span));
                if claimant != index {
                    let message = format!("two definitions are renamed from {}", quote(former));
                    self.add(
                        Problem::new(Code::DefinedTwice, former.span, message)
                            .related(first, "first claimed here")
                            .help("keep the former name on one of them"),
                    );
                }
            }
        }
    }

    pub(super) fn check_name(&mut self, name: &str, span: Span) {
        if let Some(fault) = name_fault(name) {
            let mended = name.replace(['-', ' ', '.', ':'], "_");
            self.add(
                Problem::new(Code::BadName, span, format!("{} cannot be a name: {fault}", quote(name)))
                    .help("a name starts with a letter or `_` and goes on with letters, digits and `_`; it is not dice, `and`, `or`, `not`, `true` or `false`")
                    .did_you_mean(name_fault(&mended).is_none().then_some(&mended)),
            );
        }
    }

    pub(super) fn find(&self, section: Section, name: &str) -> Option<DefId> {
        self.names[section as usize].get(&*composed(name)).map(|&index| DefId { section, index })
    }

    pub(super) fn refer(&mut self, to: DefId, span: Span, needed: bool) {
        // What a named formula names was noted when it was checked.
        if self.call_site.is_none() {
            self.notes.references.push(Reference { origin: self.origin(span), to, needed });
        }
    }

    /// Looks in each of `sections`, and reports a name that is in none.
    pub(super) fn resolve(
        &mut self,
        sections: &[Section],
        name: &str,
        span: Span,
    ) -> Option<DefId> {
        let found = sections.iter().find_map(|&section| self.find(section, name));
        match found {
            Some(def) => self.refer(def, span, true),
            None if self.refuse_template(sections, name, span) => {}
            None if is_a_formula(name) => self.formula_for_a_name(sections[0], name, span),
            None => self.unknown(sections, name, span),
        }
        found
    }

    fn formula_for_a_name(&mut self, section: Section, written: &str, span: Span) {
        let message =
            format!("expected the name of {}, found {}", a(section.noun()), quote(written));
        let help = match section {
            Section::Attribute => {
                "give the value to an attribute under `attribute_defs`, and name that here"
                    .to_owned()
            }
            Section::Check => {
                "name one from `check_defs`, or write it in place: `{dice: 1d20, vs: 10}`"
                    .to_owned()
            }
            _ => format!("name one from `{}`", section.key()),
        };
        self.add(
            Problem::new(Code::WrongShape, span, message).label("this should be a name").help(help),
        );
    }

    fn unknown(&mut self, sections: &[Section], name: &str, span: Span) {
        let tables = sections.iter().map(|&section| &self.names[section as usize]);
        let known = tables.clone().flat_map(|table| table.keys().copied());
        let guess = self.report.speller.closest(name, known.clone());
        let nouns: Vec<_> = sections.iter().map(|section| section.noun()).collect();
        let mut help = format!("define it under `{}`", sections[0].key());
        if (1..=FEW_NAMES).contains(&tables.map(HashMap::len).sum()) {
            let mut known: Vec<_> = known.collect();
            known.sort_unstable();
            help += &format!(", or write {}", list(known, "or"));
        }
        if name.eq_ignore_ascii_case("none") {
            help = "to have none, leave the key out or write `null`".to_owned();
        }
        let mut problem = Problem::new(
            Code::UnknownName,
            span,
            format!("unknown {} {}", nouns.join(" or "), quote(name)),
        )
        .help(help)
        .did_you_mean(guess);
        if let Some(maximum) = self.maximum_of(name).filter(|_| sections == [Section::Attribute]) {
            let help = format!("a pool's size is set through its maximum, {}", quote(maximum));
            problem = problem.did_you_mean(Some(maximum)).help(help);
        }
        if let Some(other) =
            Section::ALL.into_iter().find(|&other| self.find(other, name).is_some())
        {
            problem = problem.label(format!("this is {}", a(other.noun())));
        }
        self.notes.guessed.extend(guess.and_then(|guess| self.find(sections[0], guess)));
        self.doubt(name, problem);
    }

    fn maximum_of(&self, pool: &str) -> Option<&'a Name> {
        let pool = self.find(Section::Pool, pool)?;
        self.loaded.model.pool_defs[pool.index as usize].body.max_attr.as_ref()
    }

    pub(super) fn lookup<Id: From<usize>>(&mut self, section: Section, name: &Text) -> Option<Id> {
        let def = self.resolve(&[section], name.sound()?, name.span)?;
        Some(Id::from(def.index as usize))
    }

    pub(super) fn id<Id: From<usize>>(&mut self, section: Section, name: &Text) -> Id {
        self.lookup(section, name).unwrap_or(Id::from(NOWHERE))
    }

    pub(super) fn maybe_id<Id: From<usize>>(
        &mut self,
        section: Section,
        name: &Option<Name>,
    ) -> Option<Id> {
        name.as_ref().map(|name| self.id(section, name))
    }

    pub(super) fn ids<Id: From<usize>>(&mut self, section: Section, names: &[Name]) -> Vec<Id> {
        names.iter().filter_map(|name| self.lookup(section, name)).collect()
    }

    pub(super) fn word(&mut self, name: &Text) -> Word {
        if name.faults == 0 {
            self.check_name(name, name.span);
        }
        self.intern(name)
    }

    /// A word that something has, and that others may ask for.
    pub(super) fn given_word(&mut self, name: &Text, kind: WordKind) -> Word {
        self.give(name, name.span, kind);
        self.word(name)
    }

    pub(super) fn given_words(&mut self, names: &[Name], kind: WordKind) -> Vec<Word> {
        names.iter().map(|name| self.given_word(name, kind)).collect()
    }

    pub(super) fn give(&mut self, word: &str, span: Span, kind: WordKind) {
        let origin = self.origin(span);
        let given = self.notes.given_words.entry(kind).or_default();
        if !given.contains_key(word) {
            given.insert(word.to_owned(), origin);
        }
    }

    /// A word that does nothing unless something has it.
    pub(super) fn wanted_word(&mut self, name: &Text, role: WordRole) -> Word {
        if name.faults == 0 {
            self.want(name, name.span, role);
        }
        self.word(name)
    }

    pub(super) fn want(&mut self, word: &str, span: Span, role: WordRole) {
        self.notes.wanted_words.push((composed(word).into_owned(), role, self.origin(span)));
    }

    pub(super) fn intern(&mut self, text: &str) -> Word {
        let text = &*composed(text);
        if let Some(&word) = self.words.get(text) {
            return word;
        }
        let word = Word::from(self.pack.words.len());
        self.pack.words.push(text.to_owned());
        self.words.insert(text.to_owned(), word);
        word
    }
}

/// `max-hp` is a formula too, but more likely a misspelt name.
fn is_a_formula(text: &str) -> bool {
    let is_hyphenated = text.starts_with(char::is_alphabetic)
        && text.contains('-')
        && text.chars().all(|c| continues_name(c) || c == '-');
    let is_more_than_a_name =
        |kind| !matches!(kind, ExprKind::Path(_)) || text.contains(['(', '$']);
    !is_hyphenated && parse(text).is_ok_and(|formula| is_more_than_a_name(formula.kind))
}
