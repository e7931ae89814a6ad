//! Functions and entity queries.

use fracas_ir::{Binary, Group, Instr, Query, Scope, Unary};

use super::FormulaNote;
use super::formula::Coder;
use crate::codes::Code;
use crate::formula::{Expr, ExprKind, Path, Word};
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{list, quote};

pub struct Function {
    pub name: &'static str,
    /// A last one of `...` stands for any number more.
    pub parameters: &'static [&'static str],
    pub about: &'static str,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    Unary(Unary),
    /// Applied from left to right.
    Binary(Binary),
    Clamp,
    Lookup,
    If,
    Range,
    Chance,
    Query(Ask),
}

/// How a query is made from its arguments.
#[derive(Clone, Copy)]
enum Ask {
    Plain(Query),
    Word(fn(fracas_ir::Word) -> Query),
    Definition(Section, fn(usize) -> Query),
    Entity(fn(Scope) -> Query),
    CountOf,
}

macro_rules! functions {
    ($($name:literal($($parameter:literal),*) $meaning:expr, $about:literal;)*) => {
        pub const FUNCTIONS: &[Function] = &[$(
            Function { name: $name, parameters: &[$($parameter),*], about: $about, meaning: $meaning },
        )*];
    };
}

const fn named(section: Section, query: fn(usize) -> Query) -> Meaning {
    Meaning::Query(Ask::Definition(section, query))
}

functions! {
    "min"("a", "...") Meaning::Binary(Binary::Min), "The least.";
    "max"("a", "...") Meaning::Binary(Binary::Max), "The greatest.";
    "clamp"("x", "lo", "hi") Meaning::Clamp, "`x` held between the two.";
    "abs"("x") Meaning::Unary(Unary::Abs), "`x` without its sign.";
    "floor"("x") Meaning::Unary(Unary::Floor), "Rounds down.";
    "ceil"("x") Meaning::Unary(Unary::Ceil), "Rounds up.";
    "round"("x") Meaning::Unary(Unary::Round), "Rounds to the nearest; a half goes away from zero.";
    "mod"("a", "b") Meaning::Binary(Binary::Mod), "The remainder, with the sign of `b`.";
    "sqrt"("x") Meaning::Unary(Unary::Sqrt), "The square root.";
    "ln"("x") Meaning::Unary(Unary::Ln), "The natural logarithm.";
    "log"("x", "base") Meaning::Binary(Binary::Log), "The logarithm to a base.";
    "if"("condition", "a", "b") Meaning::If, "`a` or `b`; the other is not evaluated.";
    "lookup"("i", "first", "...") Meaning::Lookup, "The entry at `i`, counting from 1 and holding at both ends.";
    "range"("lo", "hi") Meaning::Range, "A random whole number, both ends floored and included; `lo` if `hi` is below it.";
    "chance"("p") Meaning::Chance, "1 with probability `p`, else 0.";
    "has_tag"("tag") Meaning::Query(Ask::Word(Query::HasTag)), "Whether its creature or an affect gives it the tag.";
    "has_affect"("affect") named(Section::Affect, |id| Query::HasAffect(id.into())), "Whether it bears the affect.";
    "stacks"("affect") named(Section::Affect, |id| Query::Stacks(id.into())), "The stacks of every instance, summed.";
    "remaining"("affect") named(Section::Affect, |id| Query::Remaining(id.into())), "The most pulses that an instance has left; 0 for one with no expiry.";
    "prevented"("tag") Meaning::Query(Ask::Word(Query::Prevented)), "Whether an affect or its room prevents the tag.";
    "cooldown"("ability") named(Section::Ability, |id| Query::Cooldown(id.into())), "Pulses left of the ability's own cooldown.";
    "count"("item") named(Section::Item, |id| Query::Count(id.into())), "How many it carries or wears.";
    "charges"("item") named(Section::Item, |id| Query::Charges(id.into())), "The charges of the worn one, else of the oldest.";
    "durability"("item") named(Section::Item, |id| Query::Durability(id.into())), "The durability of the worn one, else of the oldest.";
    "in_room"("room") Meaning::Query(Ask::Word(Query::InRoom)), "Whether it is in that room.";
    "threat"("$entity") Meaning::Query(Ask::Entity(Query::Threat)), "Its threat toward that entity.";
    "distance"("$entity") Meaning::Query(Ask::Entity(Query::Distance)), "The larger of the two coordinate differences; 0 with no coordinates.";
    "deaths"() Meaning::Query(Ask::Plain(Query::Deaths)), "How often it has died.";
    "is_dead"() Meaning::Query(Ask::Plain(Query::IsDead)), "Whether it is dead or gone.";
    "is_player"() Meaning::Query(Ask::Plain(Query::IsPlayer)), "Whether a person drives it.";
    "is_fighting"() Meaning::Query(Ask::Plain(Query::IsFighting)), "Whether it is in a fight.";
    "is_targeting"("$entity") Meaning::Query(Ask::Entity(Query::IsTargeting)), "Whether it is fighting that entity.";
    "is_busy"() Meaning::Query(Ask::Plain(Query::IsBusy)), "Whether it has a pending action.";
    "count_of"("group", "predicate") Meaning::Query(Ask::CountOf), "How many of its `allies`, `enemies` or `everyone` pass; bare names in the predicate read each in turn.";
}

const GROUPS: [(&str, Group); 3] =
    [("allies", Group::Allies), ("enemies", Group::Enemies), ("everyone", Group::Everyone)];

impl Function {
    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    /// Whether it is asked of an entity, and so may follow a scope.
    pub fn is_query(&self) -> bool {
        matches!(self.meaning, Meaning::Query(_))
    }
}

impl Coder<'_, '_> {
    /// Gives false, having done nothing, unless `name` is a function of numbers.
    pub fn function(&mut self, name: &Word, arguments: &[Expr], span: Span) -> bool {
        let Some(function) =
            FUNCTIONS.iter().find(|known| known.name == name.text && !known.is_query())
        else {
            return false;
        };
        let draws = matches!(function.meaning, Meaning::Range | Meaning::Chance);
        if !self.takes(function, arguments, span) || (draws && !self.may_draw(span)) {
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
                self.note.dice.get_or_insert(span);
                Instr::Range
            }
            Meaning::Chance | Meaning::Query(_) => Instr::Chance,
        };
        arguments[1..].iter().for_each(|argument| self.expression(argument));
        self.apply(start, last);
        true
    }

    pub fn query(&mut self, name: &Word, arguments: &[Expr], span: Span) -> Option<Query> {
        let found = FUNCTIONS.iter().find(|known| known.name == name.text);
        let Some(function @ &Function { meaning: Meaning::Query(ask), .. }) = found else {
            self.unknown_function(name, found.is_some());
            return None;
        };
        if !self.takes(function, arguments, span) {
            return None;
        }
        Some(match ask {
            Ask::Plain(query) => query,
            Ask::Word(query) => {
                let word = self.name_argument(function, &arguments[0])?;
                query(self.lowerer.intern(word.text))
            }
            Ask::Definition(section, query) => {
                let name = self.name_argument(function, &arguments[0])?;
                query(
                    self.lowerer.resolve(&[section], name.text, self.span(&name.bytes))?.index
                        as usize,
                )
            }
            Ask::Entity(query) => query(self.entity_argument(function, &arguments[0])?),
            Ask::CountOf => {
                let group = self.group_argument(function, &arguments[0]);
                let outer =
                    (std::mem::take(&mut self.code), std::mem::replace(&mut self.counting, true));
                self.expression(&arguments[1]);
                self.counting = outer.1;
                let code = std::mem::replace(&mut self.code, outer.0);
                let origin = self.lowerer.origin(self.span(&arguments[1].bytes));
                let note =
                    FormulaNote { origin, broken: self.note.broken, ..FormulaNote::default() };
                Query::CountOf(group?, self.lowerer.store(code, note))
            }
        })
    }

    fn unknown_function(&mut self, name: &Word, has_scope: bool) {
        let names = FUNCTIONS.iter().map(|function| function.name);
        let span = self.span(&name.bytes);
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
            .help(format!("write one of {}; to multiply, write `*`", list(names.clone(), "or")))
            .did_you_mean(self.lowerer.report.speller.closest(name.text, names)),
        };
        self.lowerer.add(problem);
    }

    fn takes(&mut self, function: &Function, arguments: &[Expr], span: Span) -> bool {
        let open_ended = function.parameters.last() == Some(&"...");
        let wanted = function.parameters.len() - usize::from(open_ended);
        let fits = arguments.len() == wanted || (open_ended && arguments.len() > wanted);
        if !fits {
            let message = format!(
                "`{}` takes {}{wanted} argument{}, not {}",
                function.name,
                if open_ended { "at least " } else { "" },
                if wanted == 1 { "" } else { "s" },
                arguments.len(),
            );
            self.lowerer.complain(
                Code::BadFunctionCall,
                span,
                message,
                format!("write `{}`", function.usage()),
            );
        }
        fits
    }

    fn name_argument<'t>(&mut self, function: &Function, argument: &Expr<'t>) -> Option<Word<'t>> {
        match &argument.kind {
            ExprKind::Path(Path { scope: None, names, arguments: None }) if names.len() == 1 => {
                names.first().cloned()
            }
            _ => self.wrong_argument(function, argument, "a plain name"),
        }
    }

    fn entity_argument(&mut self, function: &Function, argument: &Expr) -> Option<Scope> {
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

    fn group_argument(&mut self, function: &Function, argument: &Expr) -> Option<Group> {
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
        function: &Function,
        argument: &Expr,
        wanted: &str,
    ) -> Option<T> {
        let message = format!("`{}` wants {wanted} here", function.name);
        let help = format!("write `{}`", function.usage());
        self.lowerer.complain(Code::BadFunctionCall, self.span(&argument.bytes), message, help);
        None
    }
}
