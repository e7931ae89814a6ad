//! Placeholders that nothing binds. They stay as they are written, which is seldom meant.

use std::ops::Range;

use super::placeholder::placeholders;
use super::{Expander, FOR_EACH, Scope};
use crate::codes::Code;
use crate::formula::continues_name;
use crate::report::Problem;
use crate::span::{Files, Span};
use crate::wording::{list, quote, simplify};
use crate::yaml::{Entry, Node};

/// Of what is taken for a try at a placeholder, in bytes.
const LONGEST: usize = 80;

pub(super) struct Stray {
    /// The text that holds it.
    text: Span,
    /// It is worth a warning even if it leads to no error.
    pub is_suspect: bool,
    guess: Option<String>,
    help: String,
}

impl Stray {
    pub fn problem(&self, code: Code, at: Span, files: &Files) -> Problem {
        unbound(code, at, files).help(&self.help).did_you_mean(self.guess.as_deref())
    }
}

fn unbound(code: Code, at: Span, files: &Files) -> Problem {
    let placeholder = quote(files.text(at));
    let message = format!("{placeholder} is no parameter or column here, so it is not filled in");
    Problem::new(code, at, message)
}

impl Expander<'_, '_> {
    /// Each text is searched once, however often it is filled in.
    pub(super) fn note_strays(&mut self, span: Span, text: &str, scope: &Scope) {
        let written = self.reading.files.written(span);
        if !self.views().searched.insert(written) {
            return;
        }
        let (offsets, names) = (self.offsets(span, text), scope.names());
        let has_markup = text.contains("</");
        let is_name = |name: &str| name.chars().all(continues_name);
        let known = match names.is_empty() {
            true => "no names are bound here".to_owned(),
            false => format!("the names here are {}", list(names.iter().copied(), "and")),
        };
        for (hole, name) in in_angle_brackets(text) {
            if is_name(name) && scope.binds(name) {
                continue;
            }
            let mut candidates = names.iter().copied();
            let meant = match is_name(name) {
                true => self.report().speller.closest(name, candidates),
                false if self.report().speller.is_spent(LONGEST * names.len()) => None,
                false => candidates.find(|known| simplify(known) == simplify(name)),
            };
            if !is_name(name) && meant.is_none() {
                continue;
            }
            let help = match meant.filter(|meant| !is_name(meant)) {
                Some(column) => format!(
                    "a placeholder holds only letters, digits and `_`: rename the column {}",
                    quote(column)
                ),
                None => known.clone(),
            };
            // A table may lose a column with no change to the pack. `<i>` and `Array<T>` name none.
            let may_be_a_column = scope.has_a_table()
                && !has_markup
                && !text[..hole.start].ends_with(char::is_alphabetic);
            let stray = Stray {
                text: written,
                is_suspect: hole.len() == text.len() || meant.is_some() || may_be_a_column,
                guess: meant.filter(|meant| is_name(meant)).map(|meant| format!("<{meant}>")),
                help,
            };
            let at = self.reading.files.written(offsets.span(hole));
            self.views().strays.insert(at, stray);
        }
    }

    /// Notes each of a template's parameters that is named in the own keys of what extends it.
    pub fn note_unfilled(&mut self, own: &Node, is_parameter: &dyn Fn(&str) -> bool) {
        if own.get(FOR_EACH).is_some() {
            return;
        }
        let in_entries = own.entries().iter().flat_map(|entry| [&entry.key, &entry.value]);
        in_entries.chain(own.items()).for_each(|inner| self.note_unfilled(inner, is_parameter));
        let (text, mut offsets) = (own.text().unwrap_or_default(), None);
        for (hole, _) in placeholders(text).filter(|(_, name)| is_parameter(name)) {
            let at = offsets.get_or_insert_with(|| self.offsets(own.span, text)).span(hole);
            let help = "only the template is filled in, not what extends it: write the value here, \
                        or move this to the template";
            let stray = Stray { text: own.span, is_suspect: true, guess: None, help: help.into() };
            self.views().strays.insert(at, stray);
        }
    }

    /// For a definition with no `for_each`. Says whether its name holds a placeholder, which is an error.
    pub fn refuse_pattern(&mut self, definition: &Entry) -> bool {
        let Some((_, name)) = placeholders(definition.name()).next() else { return false };
        self.leave_unmade(definition);
        let (report, mut keys) = (self.report(), definition.value.entries().iter());
        let misspelt =
            keys.find(|entry| report.speller.closest(entry.name(), [FOR_EACH]).is_some());
        let problem = match misspelt {
            Some(entry) => {
                let message = format!("unknown key {}", quote(entry.name()));
                Problem::new(Code::UnknownKey, entry.key.span, message).did_you_mean(Some(FOR_EACH))
            }
            None if definition.value.is_flawed() => return true,
            None => {
                let message = format!(
                    "{} holds a placeholder, but is not repeated",
                    quote(definition.name())
                );
                Problem::new(Code::BadPlaceholder, definition.key.span, message)
                    .help(format!("give this definition a key `{FOR_EACH}: {{{name}: [...]}}`"))
            }
        };
        report.add(problem);
        true
    }
}

/// Placeholders, and what may be meant for them, such as `<hit points>`.
fn in_angle_brackets(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('<').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let name = &rest[..rest.find(['<', '>', '\n'])?];
        let is_closed = (1..=LONGEST).contains(&name.len()) && rest[name.len()..].starts_with('>');
        (is_closed && name.starts_with(continues_name))
            .then(|| (start..start + name.len() + 2, name))
    })
}

/// The stray that an error is about.
pub(super) fn stray_at<'f>(problem: &Problem, files: &'f Files) -> Option<(Span, &'f Stray)> {
    let Span { file, start, end } = problem.span;
    let (&at, stray) = files.views.strays.range(..Span { file, start: end, end: 0 }).next_back()?;
    let is_in_its_text = stray.text.start <= start && end <= stray.text.end;
    (problem.is_error() && at.file == file && start < at.end && is_in_its_text)
        .then_some((at, stray))
}

/// What to say in place of an error, outside any expansion, that comes of a placeholder.
pub(super) fn out_of_reach(problem: &Problem, files: &Files) -> Option<Problem> {
    use Code::{BadName, FormulaSyntax, UnknownChoice, UnknownName, WrongShape};
    let span = problem.span;
    if !matches!(problem.code, BadName | FormulaSyntax | UnknownChoice | UnknownName | WrongShape)
        || files.text(span).contains([' ', '\n', '[', '{'])
    {
        return None;
    }
    let rest = files.get(span.file).text().get(span.start as usize..)?;
    let near = &rest[..rest.floor_char_boundary(span.bytes().len() + LONGEST)];
    let (hole, _) =
        placeholders(near).next().filter(|(hole, _)| hole.start <= span.bytes().len())?;
    let at =
        Span { start: span.start + hole.start as u32, end: span.start + hole.end as u32, ..span };
    Some(unbound(Code::BadPlaceholder, at, files).help(
        "list it under this definition's `params`, or bind it with `for_each`; \
         a named formula's parameter is written without `<` and `>`",
    ))
}
