//! What a name in a formula reads: a value of an entity, or of the context.

use fracas_ir::{AttrId, Context, Instr, PoolId, Query, Scope};

use super::formula::{Coder, Limits};
use super::{FUNCTIONS, Need};
use crate::codes::Code;
use crate::formula::{Expr, Path, Word};
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{list, quote};

const SCOPES: [(&str, Scope); 4] = [
    ("actor", Scope::Actor),
    ("target", Scope::Target),
    ("source", Scope::Source),
    ("other", Scope::Other),
];

/// Each context value with what it needs; the part is empty where it has none.
const CONTEXT: [(&str, &str, Context, Option<Need>); 10] = [
    ("round", "", Context::Round, None),
    ("magnitude", "", Context::Magnitude, Some(Need::Magnitude)),
    ("check", "total", Context::CheckTotal, Some(Need::Check)),
    ("check", "margin", Context::CheckMargin, Some(Need::Check)),
    ("check", "success", Context::CheckSuccess, Some(Need::Check)),
    ("swing", "index", Context::SwingIndex, Some(Need::Swing)),
    ("swing", "crit", Context::SwingCrit, Some(Need::Swing)),
    ("depletion", "amount", Context::DepletionAmount, Some(Need::Depletion)),
    ("depletion", "applied", Context::DepletionApplied, Some(Need::Depletion)),
    ("depletion", "overflow", Context::DepletionOverflow, Some(Need::Depletion)),
];

/// What `$name` may be, other than a stored value.
pub fn reserved_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    SCOPES.iter().map(|scope| scope.0).chain(CONTEXT.iter().map(|value| value.0)).chain(["blow"])
}

impl Coder<'_, '_> {
    pub fn path(&mut self, path: &Path, span: Span) {
        let arguments = path.arguments.as_deref();
        if let (None, [name], Some(arguments)) = (&path.scope, &path.names[..], arguments)
            && self.function(name, arguments, span)
        {
            return;
        }
        if !self.may_read(path, span) {
            return self.give_up();
        }
        let scope = match &path.scope {
            None => Scope::Bare,
            Some(scope) => match self.entity(scope) {
                Some(entity) => entity,
                None => return self.context(scope, path, span),
            },
        };
        let instr = match (&path.names[..], arguments) {
            ([name], Some(arguments)) => {
                self.query(name, arguments, span).map(|query| Instr::Query(scope, query))
            }
            ([name, parts @ ..], None) => self.value(scope, name, parts),
            ([], _) => self.wrong(
                span,
                "this is an entity, not a number",
                "read one of its values, as in `$target.hp`",
            ),
            (_, Some(_)) => self.wrong(
                span,
                "this cannot be called",
                "a query follows its scope: `$target.has_tag(undead)`",
            ),
        };
        match instr {
            Some(_) if scope == Scope::Bare && !self.bare(path, span) => self.give_up(),
            Some(instr) => self.code.push(instr),
            None => self.give_up(),
        }
    }

    fn wrong<T>(&mut self, span: Span, message: &str, help: &str) -> Option<T> {
        self.lowerer.complain(Code::FormulaSyntax, span, message, help);
        None
    }

    /// Attributes and plain numbers may read less than other formulas.
    fn may_read(&mut self, path: &Path, span: Span) -> bool {
        let name = path.names.first().map_or("", |name| name.text);
        let read = match self.limits {
            Limits::Number => {
                let message = "only a plain number can stand here";
                self.lowerer.complain(
                    Code::NotAllowedHere,
                    span,
                    message,
                    "write a number or a time, such as `3` or `2 rounds`",
                );
                return false;
            }
            Limits::Alone
                if path.arguments.is_none()
                    || FUNCTIONS.iter().any(|function| function.name == name) =>
            {
                let message = "a formula on its own has no entity to read";
                self.lowerer.complain(
                    Code::NotAllowedHere,
                    span,
                    message,
                    "write numbers, dice and functions, such as `2d6 + 3`",
                );
                return false;
            }
            Limits::Attribute if path.scope.is_some() => "a scope or a context value",
            Limits::Attribute if path.arguments.is_some() => {
                if name == "has_tag" || !FUNCTIONS.iter().any(|function| function.name == name) {
                    return true;
                }
                "this query"
            }
            Limits::Attribute if self.lowerer.find(Section::Attribute, name).is_some() => {
                return true;
            }
            Limits::Attribute if self.lowerer.find(Section::Pool, name).is_some() => "a pool",
            _ => return true,
        };
        let help = "an attribute reads only the same entity's other attributes, by their bare names, and `has_tag`";
        self.lowerer.complain(
            Code::NotAllowedHere,
            span,
            format!("an attribute cannot read {read}"),
            help,
        );
        false
    }

    /// Notes a read with no scope, and says whether there is anyone for it to read.
    fn bare(&mut self, path: &Path, span: Span) -> bool {
        if self.counting {
            return true;
        }
        self.note.bare.get_or_insert(span);
        if self.limits == Limits::Expectation {
            let member = self.lowerer.cast.iter().min_by_key(|(_, place)| **place);
            let help = format!(
                "name one of the cast: `${}.{}`",
                member.map_or("hero", |(name, _)| name),
                path.names[0].text
            );
            self.lowerer.complain(
                Code::NeverBound,
                span,
                "an expectation has no actor: whose is this?",
                help,
            );
        }
        self.limits != Limits::Expectation
    }

    /// The entity that `$name` is, if it is one.
    pub fn entity(&mut self, name: &Word) -> Option<Scope> {
        let member = self.lowerer.cast.get(name.text).map(|&place| Scope::Cast(place));
        if self.limits == Limits::Expectation || !reserved_names().any(|known| known == name.text) {
            return member;
        }
        let (_, scope) = SCOPES.into_iter().find(|(known, _)| *known == name.text)?;
        let need = match scope {
            Scope::Target => Some(Need::Target),
            Scope::Source => Some(Need::Source),
            Scope::Other => Some(Need::Other),
            _ => None,
        };
        self.note.needs.extend(need.map(|need| (need, self.offsets.span(name.bytes.clone()))));
        Some(scope)
    }

    fn value(&mut self, scope: Scope, name: &Word, parts: &[Word]) -> Option<Instr> {
        let span = self.span(&name.bytes);
        let sections = [Section::Attribute, Section::Pool];
        if sections.iter().all(|&section| self.lowerer.find(section, name.text).is_none()) {
            if let Some(function) = FUNCTIONS.iter().find(|function| function.name == name.text) {
                let message =
                    format!("unknown attribute or pool {}: that is a function", quote(name.text));
                self.lowerer.complain(
                    Code::UnknownName,
                    span,
                    message,
                    format!("call it: `{}`", function.usage()),
                );
                return None;
            }
            if reserved_names().chain(["value", "damage"]).any(|known| known == name.text) {
                let problem = Problem::new(
                    Code::UnknownName,
                    span,
                    format!("unknown attribute or pool {}", quote(name.text)),
                );
                self.lowerer.spoil();
                self.lowerer.report.add_unless_skipped(
                    name.text,
                    problem.did_you_mean(Some(&format!("${}", name.text))),
                );
                return None;
            }
        }
        let def = self.lowerer.resolve(&sections, name.text, span)?;
        match (def.section, parts) {
            (Section::Attribute, []) => Some(Instr::Attr(scope, AttrId(def.index))),
            (_, []) => Some(Instr::Query(scope, Query::Pool(PoolId(def.index)))),
            (Section::Pool, [Word { text: "max", .. }]) => {
                Some(Instr::Query(scope, Query::PoolMax(PoolId(def.index))))
            }
            (section, [.., part]) => {
                let message = format!(
                    "the {} {} has no part {}",
                    section.noun(),
                    quote(name.text),
                    quote(part.text)
                );
                let help = "only a pool has a part, and that is `max`: `hp.max`";
                self.lowerer.complain(Code::UnknownName, self.span(&part.bytes), message, help);
                None
            }
        }
    }

    fn context(&mut self, scope: &Word, path: &Path, span: Span) {
        let reserved = reserved_names().any(|known| known == scope.text);
        let is_plain = path.names.is_empty() && path.arguments.is_none();
        let (instr, need) = match (scope.text, &path.names[..], path.arguments.as_deref()) {
            _ if self.limits == Limits::Expectation || !(reserved || is_plain) => {
                return self.unknown_scope(scope);
            }
            (name, ..) if !reserved => {
                let word = self.lowerer.intern(name);
                (Some(Instr::Value(word)), Some(Need::Value(word)))
            }
            ("check", [name @ Word { text: "has_tag", .. }], Some(arguments)) => {
                (self.tag_test(name, arguments, span, Context::CheckHasTag), Some(Need::CheckTags))
            }
            ("blow", [name @ Word { text: "has_tag", .. }], Some(arguments)) => {
                (self.tag_test(name, arguments, span, Context::BlowHasTag), Some(Need::Blow))
            }
            (name, parts, arguments) => {
                let part = parts.first().map_or("", |part| part.text);
                match CONTEXT.into_iter().find(|value| (value.0, value.1) == (name, part)) {
                    Some((.., value, need)) if parts.len() < 2 && arguments.is_none() => {
                        (Some(Instr::Context(value)), need)
                    }
                    _ => return self.unknown_part(scope, parts.first(), span),
                }
            }
        };
        self.note.needs.extend(need.map(|need| (need, span)));
        match instr {
            Some(instr) => self.code.push(instr),
            None => self.give_up(),
        }
    }

    fn tag_test(
        &mut self,
        name: &Word,
        arguments: &[Expr],
        span: Span,
        test: fn(fracas_ir::Word) -> Context,
    ) -> Option<Instr> {
        match self.query(name, arguments, span)? {
            Query::HasTag(tag) => Some(Instr::Context(test(tag))),
            _ => None,
        }
    }

    pub fn unknown_scope(&mut self, scope: &Word) {
        let mut known: Vec<_> = self.lowerer.cast.keys().map(|name| format!("${name}")).collect();
        known.sort();
        let mut hinted = known.len();
        if self.limits != Limits::Expectation {
            known.extend(reserved_names().map(|name| format!("${name}")));
            hinted += SCOPES.len();
        }
        let written = format!("${}", scope.text);
        let guess = self.lowerer.report.speller.closest(&written, known.iter().map(String::as_str));
        let problem = Problem::new(
            Code::UnknownName,
            self.span(&scope.bytes),
            format!("unknown scope {}", quote(&written)),
        )
        .help(format!(
            "here a scope may be {}",
            list(known[..hinted].iter().map(String::as_str), "or")
        ))
        .did_you_mean(guess);
        self.lowerer.spoil();
        self.lowerer.report.add_unless_skipped(scope.text, problem);
        self.give_up();
    }

    fn unknown_part(&mut self, scope: &Word, part: Option<&Word>, whole: Span) {
        let parts = CONTEXT.iter().filter(|value| value.0 == scope.text).map(|value| value.1);
        let has_tags = matches!(scope.text, "check" | "blow");
        let parts: Vec<_> = parts.chain(has_tags.then_some("has_tag(tag)")).collect();
        let forms: Vec<_> = parts.iter().map(|part| format!("${}.{part}", scope.text)).collect();
        let help =
            format!("write {}", list(forms.iter().map(|form| form.trim_end_matches('.')), "or"));
        self.fail(match part.filter(|part| !parts.contains(&part.text)) {
            Some(part) => {
                let message = format!("`${}` has no {}", scope.text, quote(part.text));
                let guess = crate::wording::Speller::default().closest(part.text, parts);
                Problem::new(Code::UnknownName, self.span(&part.bytes), message)
                    .help(help)
                    .did_you_mean(guess)
            }
            None => Problem::new(
                Code::UnknownName,
                whole,
                format!("`${}` is not read like this", scope.text),
            )
            .help(help),
        });
    }
}
