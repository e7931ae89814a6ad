//! Calls of functions and entity queries.

use fracas_ir::{self as ir, Group, Instr, Query, Scope};

use super::coder::Coder;
use super::functions::{Ask, FUNCTIONS, Function, Meaning, Signature};
use super::{FormulaNote, WordKind, WordRole};
use crate::codes::Code;
use crate::formula::{Expr, ExprKind, Path, Word};
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{list, quote};

const GROUPS: [(&str, Group); 3] =
    [("allies", Group::Allies), ("enemies", Group::Enemies), ("everyone", Group::Everyone)];

impl<'l> Coder<'l, '_> {
    /// Gives false, having done nothing, unless `name` is a function of numbers.
    pub fn function(&mut self, name: &Word, arguments: &'l [Expr<'l>], span: Span) -> bool {
        let Some(function) =
            FUNCTIONS.iter().find(|known| known.name == name.text && !known.is_query())
        else {
            return false;
        };
        let draws = matches!(function.meaning, Meaning::Range | Meaning::Chance);
        if !self.takes(function.signature(), arguments, span) || (draws && !self.may_draw(span)) {
            self.give_up();
            return true;
        }
        let start = self.code.len();
        self.expression(&arguments[0]);
        let last = match function.meaning {
            Meaning::If => {
                self.branch(
                    start,
                    |coder| coder.expression(&arguments[1]),
                    |coder| coder.expression(&arguments[2]),
                );
                return true;
            }
            Meaning::Binary(op) => {
                for argument in &arguments[1..] {
                    self.expression(argument);
                    self.apply(start, Instr::Binary(op));
                }
                return true;
            }
            Meaning::Unary(op) => Instr::Unary(op),
            Meaning::Clamp => Instr::Clamp,
            Meaning::Lookup => Instr::Lookup(arguments.len() as u32 - 1),
            Meaning::Range => {
                self.note.dice = self.note.dice.or(Some(self.site(span)));
                Instr::Range
            }
            Meaning::Chance | Meaning::Query(_) => {
                let written = self.span(&arguments[0].bytes);
                self.lowerer.check_probability(&self.code[start..], written);
                Instr::Chance
            }
        };
        arguments[1..].iter().for_each(|argument| self.expression(argument));
        self.apply(start, last);
        true
    }

    pub fn query(&mut self, name: &Word, arguments: &'l [Expr<'l>], span: Span) -> Option<Query> {
        let found = FUNCTIONS.iter().find(|known| known.name == name.text);
        let Some(function @ &Function { meaning: Meaning::Query(ask), .. }) = found else {
            self.unknown_function(name, found.is_some());
            return None;
        };
        let function = function.signature();
        if !self.takes(function, arguments, span) {
            return None;
        }
        Some(match ask {
            Ask::Plain(query) => query,
            Ask::Word(role, query) => query(self.word_argument(function, &arguments[0], role)?),
            Ask::Definition(section, query) => {
                query(self.definition_argument(function, &arguments[0], section)?)
            }
            Ask::Affect(of_all, of_one_source) => {
                let affect = self.definition_argument(function, &arguments[0], Section::Affect);
                match arguments.get(1) {
                    Some(who) => {
                        let who = self.scope_argument(function, who);
                        of_one_source(affect?.into(), who?)
                    }
                    None => of_all(affect?.into()),
                }
            }
            Ask::Entity(query) => query(self.scope_argument(function, &arguments[0])?),
            Ask::CountOf => {
                let group =
                    self.argument(&arguments[0], unlisted(Group::Everyone), |coder, argument| {
                        coder.group_argument(function, argument)
                    });
                let outer = std::mem::take(&mut self.code);
                self.predicate(&arguments[1]);
                let code = std::mem::replace(&mut self.code, outer);
                let note = self.lowerer.note_at(self.site(self.span(&arguments[1].bytes)));
                let note = FormulaNote { broken: self.note.broken, ..note };
                Query::CountOf(group?, self.lowerer.store(code, note))
            }
        })
    }

    pub(super) fn definition_argument(
        &mut self,
        function: Signature,
        argument: &'l Expr<'l>,
        section: Section,
    ) -> Option<usize> {
        let stand_in =
            |coder: &mut Self, place| coder.lowerer.names[section as usize].len() + place;
        self.argument(argument, stand_in, |coder, argument| {
            let name = coder.name_argument(function, argument)?;
            let span = coder.span(&name.bytes);
            let def = coder.lowerer.resolve(&[section], name.text, span)?;
            match function.name {
                "absorbs" => coder.lowerer.expect_ward(name.text, span),
                "uses" => coder.lowerer.expect_uses(name.text, span),
                _ => {}
            }
            Some(def.index as usize)
        })
    }

    fn scope_argument(&mut self, function: Signature, argument: &'l Expr<'l>) -> Option<Scope> {
        self.argument(argument, unlisted(Scope::Actor), |coder, argument| {
            coder.entity_argument(function, argument)
        })
    }

    /// The tag or the label that `$check` or `$blow` is asked about.
    pub(super) fn word_of(
        &mut self,
        function: Signature,
        arguments: &'l [Expr<'l>],
        span: Span,
        role: WordRole,
    ) -> Option<ir::Word> {
        self.takes(function, arguments, span).then_some(())?;
        self.word_argument(function, &arguments[0], role)
    }

    fn word_argument(
        &mut self,
        function: Signature,
        argument: &'l Expr<'l>,
        role: WordRole,
    ) -> Option<ir::Word> {
        let stand_in = |coder: &mut Self, place| coder.parameter_name(place);
        let word = self.argument(argument, stand_in, |coder, argument| {
            let word = coder.name_argument(function, argument)?;
            let span = coder.span(&word.bytes);
            if coder.is_new_word(role, span) {
                coder.lowerer.want(word.text, span, role);
                if role == WordRole::Prevented {
                    coder.lowerer.give(&ir::composed(word.text), span, WordKind::Preventable);
                }
            }
            Some(word.text)
        })?;
        Some(self.lowerer.intern(word))
    }

    fn unknown_function(&mut self, name: &Word, has_scope: bool) {
        let names = FUNCTIONS.iter().map(|function| function.name);
        let span = self.span(&name.bytes);
        let named = self.lowerer.names[Section::Formula as usize].keys().copied();
        let problem = match has_scope {
            true => Problem::new(
                Code::BadFunctionCall,
                span,
                format!("{} is not asked of an entity", quote(name.text)),
            )
            .help("put the scope on its arguments: `abs($target.hp)`"),
            false => Problem::new(
                Code::BadFunctionCall,
                span,
                format!("unknown function {}", quote(name.text)),
            )
            .help(format!(
                "write one of {}, or define it under `formula_defs`; to multiply, write `*`",
                list(names.clone(), "or")
            ))
            .did_you_mean(
                self.lowerer
                    .report
                    .speller
                    .closest(name.text, named.chain(names.map(|name| -> &str { name }))),
            ),
        };
        self.lowerer.doubt(name.text, problem);
    }

    pub(super) fn takes(
        &mut self,
        function: Signature,
        arguments: &'l [Expr<'l>],
        span: Span,
    ) -> bool {
        let last = function.parameters.last().copied().unwrap_or_default();
        let all = function.parameters.len();
        let (allowed, wanted) = match last {
            "..." => (all - 1..=usize::MAX, format!("at least {}", all - 1)),
            _ if last.ends_with('?') => (all - 1..=all, format!("{} or {all}", all - 1)),
            _ => (all..=all, all.to_string()),
        };
        let fits = allowed.contains(&arguments.len());
        if !fits {
            let (name, given) = (function.name, arguments.len());
            let plural = if wanted.ends_with('1') { "" } else { "s" };
            let message = format!("`{name}` takes {wanted} argument{plural}, not {given}");
            self.lowerer.complain(
                Code::BadFunctionCall,
                span,
                message,
                format!("write `{}`", function.usage()),
            );
        }
        fits
    }

    fn name_argument<'t>(&mut self, function: Signature, argument: &Expr<'t>) -> Option<Word<'t>> {
        match &argument.kind {
            ExprKind::Path(Path { scope: None, names, arguments: None }) if names.len() == 1 => {
                names.first().cloned()
            }
            _ => self.wrong_argument(function, argument, "a plain name"),
        }
    }

    fn entity_argument(&mut self, function: Signature, argument: &Expr) -> Option<Scope> {
        match &argument.kind {
            ExprKind::Path(Path { scope: Some(scope), names, arguments: None })
                if names.is_empty() =>
            {
                self.entity(scope).or_else(|| {
                    self.unknown_scope(scope);
                    self.code.pop();
                    None
                })
            }
            _ => self.wrong_argument(function, argument, "a scope, such as `$target`,"),
        }
    }

    fn group_argument(&mut self, function: Signature, argument: &Expr) -> Option<Group> {
        let name = self.name_argument(function, argument)?;
        let group = GROUPS.into_iter().find(|(known, _)| *known == name.text);
        if group.is_none() {
            let names = GROUPS.map(|(name, _)| name);
            let problem = Problem::new(
                Code::UnknownChoice,
                self.span(&name.bytes),
                format!("unknown group {}", quote(name.text)),
            )
            .help(format!("write {}", list(names, "or")))
            .did_you_mean(self.lowerer.report.speller.closest(name.text, names));
            self.lowerer.add(problem);
        }
        group.map(|(_, group)| group)
    }

    fn wrong_argument<T>(
        &mut self,
        function: Signature,
        argument: &Expr,
        wanted: &str,
    ) -> Option<T> {
        let message = format!("`{}` wants {wanted} here", function.name);
        let help = format!("write `{}`", function.usage());
        self.lowerer.complain(Code::BadFunctionCall, self.span(&argument.bytes), message, help);
        None
    }
}

/// Stands in for a parameter of a named formula, where no stand-in could be listed by its name.
fn unlisted<T>(stand_in: T) -> impl FnOnce(&mut Coder, usize) -> T {
    |coder, _| {
        coder.calls.is_unlistable = true;
        stand_in
    }
}
