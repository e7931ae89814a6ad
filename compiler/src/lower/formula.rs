//! Adds formulas to the program, each within the limits of where it stands.

use std::rc::Rc;

use fracas_ir::{self as ir, FormulaId, Instr};

use super::coder::Coder;
use super::{FormulaNote, Lowerer};
use crate::codes::Code;
use crate::formula::{Expr, SyntaxError, parse};
use crate::model::{Formula, Text};
use crate::report::Problem;
use crate::span::Span;
use crate::yaml::OffsetMap;

/// What a formula may hold where it stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Limits {
    None,
    /// As `None`, but it gives damage or healing.
    Amount,
    /// No randomness, under this key.
    Steady(&'static str),
    /// Only the same entity's attributes and tags.
    Attribute,
    /// As `Attribute`, for an ability's `uses`.
    Uses,
    /// Only literals.
    Number,
    /// Only literals, since the engine's commands carry numbers.
    Command,
    /// Only literals and randomness: a formula outside any pack.
    Alone,
    /// A scenario's `expect`, which has a cast but no actor.
    Expectation,
}

impl<'a> Lowerer<'a> {
    pub(super) fn formula(&mut self, formula: &Formula) -> FormulaId {
        self.limited(formula, Limits::None)
    }

    pub(super) fn maybe(&mut self, formula: &Option<Formula>) -> Option<FormulaId> {
        formula.as_ref().map(|formula| self.formula(formula))
    }

    pub(super) fn steady(
        &mut self,
        formula: &Option<Formula>,
        key: &'static str,
    ) -> Option<FormulaId> {
        formula.as_ref().map(|formula| self.limited(formula, Limits::Steady(key)))
    }

    pub fn limited(&mut self, formula: &Text, limits: Limits) -> FormulaId {
        self.combined(&[formula], limits, None)
    }

    /// The formula that gives the values of `operands` to the instruction `last`.
    pub(super) fn combined(
        &mut self,
        operands: &[&Text],
        limits: Limits,
        last: Option<Instr>,
    ) -> FormulaId {
        let (mut code, mut note) = self.code(operands, limits);
        if last == Some(Instr::Chance) {
            self.check_probability(&code, note.origin.span);
        }
        if let Some(last) = last {
            note.dice = note.dice.or((last == Instr::Range).then_some(note.origin.span));
            code.push(last);
        }
        self.store(code, note)
    }

    /// The value of a formula that may hold only literals.
    pub(super) fn number(&mut self, formula: &Formula, limits: Limits) -> Option<f64> {
        let (code, note) = self.code(&[formula], limits);
        let number = ir::Formula { code }.as_constant().filter(|number| number.is_finite());
        if number.is_none() && !note.broken {
            self.complain(
                Code::BadValue,
                formula.span,
                "this is not a number",
                "write a finite number",
            );
        }
        number.filter(|_| !note.broken)
    }

    pub(super) fn constant(&mut self, value: f64, span: Span) -> FormulaId {
        self.store(vec![Instr::Const(value)], self.note_at(span))
    }

    pub(super) fn note_at(&self, span: Span) -> FormulaNote {
        FormulaNote { origin: self.origin(span), ..FormulaNote::default() }
    }

    /// `code` is that of a probability. One above 1 is most likely a percentage without its sign.
    pub(super) fn check_probability(&mut self, code: &[Instr], span: Span) {
        if let [Instr::Const(p)] = *code
            && p > 1.0
        {
            let message = "a probability above 1 always comes up";
            let percentage = (p <= 100.0).then(|| format!("{p}%"));
            let problem = Problem::new(Code::NoEffect, span, message).help("write `0.25` or `25%`");
            self.add(problem.did_you_mean(percentage.as_deref()));
        }
    }

    pub(super) fn offsets(&self, text: &Text) -> OffsetMap {
        OffsetMap::new(text.span, self.loaded.files.text(text.span), text)
    }

    fn code(&mut self, operands: &[&Text], limits: Limits) -> (Vec<Instr>, FormulaNote) {
        let mut code = Vec::new();
        let mut note = self.note_at(operands[0].span);
        for text in operands {
            let (named, offsets) = (Rc::clone(&self.named), self.offsets(text));
            let formula = self.parsed(text, &offsets);
            let Some(formula) = formula.filter(|formula| self.may_expand(formula, &offsets)) else {
                self.spoil();
                note.broken = true;
                continue;
            };
            let mut coder =
                Coder { code, note, ..Coder::new(self, &named, limits, text, &offsets) };
            coder.check_reading(&formula);
            coder.expression(&formula);
            (code, note) = (coder.code, coder.note);
        }
        (code, note)
    }

    /// None if it has an error, which has been reported.
    pub(super) fn parsed<'t>(&mut self, text: &'t Text, offsets: &OffsetMap) -> Option<Expr<'t>> {
        if self.misnamed.iter().any(|name| text.contains(name)) {
            return None;
        }
        let report = |error: SyntaxError| {
            let problem = Problem::new(error.code, offsets.span(error.bytes), error.message);
            self.add(problem.help(error.help).did_you_mean(error.meant.as_deref()));
        };
        parse(text.sound()?).map_err(report).ok()
    }

    pub(super) fn store(&mut self, code: Vec<Instr>, note: FormulaNote) -> FormulaId {
        self.pack.formulas.push(match note.broken {
            true => ir::Formula::constant(f64::NAN),
            false => ir::Formula { code },
        });
        self.notes.formulas.push(note);
        FormulaId::from(self.pack.formulas.len() - 1)
    }
}
