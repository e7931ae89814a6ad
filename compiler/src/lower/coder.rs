//! Turns the syntax of a formula into postfix code, folding constants.

use fracas_ir::limits::{DICE_COUNT, DICE_SIDES};
use fracas_ir::{Dice, Die, FaceTest, Instr, Unary, math};

use super::named::{Calls, Named, Place};
use super::{FormulaNote, Limits, Lowerer};
use crate::codes::Code;
use crate::formula::{Bytes, Expr, ExprKind, Operator, as_comparison, misreadings};
use crate::report::Problem;
use crate::span::Span;
use crate::yaml::OffsetMap;

/// One formula on its way to code.
pub(super) struct Coder<'l, 'a> {
    pub lowerer: &'l mut Lowerer<'a>,
    pub limits: Limits,
    pub code: Vec<Instr>,
    pub note: FormulaNote,
    pub place: Place<'l>,
    pub calls: Calls<'l>,
}

impl<'l, 'a> Coder<'l, 'a> {
    /// `named` are the lowerer's own named formulas.
    pub fn new(
        lowerer: &'l mut Lowerer<'a>,
        named: &'l [Named<'l>],
        limits: Limits,
        text: &'l str,
        offsets: &'l OffsetMap,
    ) -> Self {
        let note = lowerer.note_at(offsets.span(0..text.len()));
        let (place, calls) = (Place::new(text, offsets), Calls::new(named));
        Self { lowerer, limits, code: Vec::new(), note, place, calls }
    }

    pub fn span(&self, bytes: &Bytes) -> Span {
        self.place.offsets.span(bytes.clone())
    }

    /// Reports a part that is wrong, and leaves a value in its place.
    pub fn fail(&mut self, problem: Problem) {
        self.lowerer.add(problem);
        self.give_up();
    }

    pub fn give_up(&mut self) {
        self.note.broken = true;
        self.calls.failures += 1;
        self.code.push(Instr::Const(f64::NAN));
    }

    pub fn expression(&mut self, formula: &'l Expr<'l>) {
        self.nested(formula, |coder| coder.part(formula));
    }

    fn part(&mut self, formula: &'l Expr<'l>) {
        let start = self.code.len();
        let rules = &self.lowerer.pack.rules;
        let constant = |value| Instr::Const(math::finite(value));
        match &formula.kind {
            ExprKind::Number(value) => self.code.push(constant(*value)),
            ExprKind::Micros(micros) => {
                self.code.push(constant(micros / rules.pulse_micros as f64))
            }
            ExprKind::Rounds(rounds) => self.code.push(constant(rounds * rules.round as f64)),
            ExprKind::Dice(dice, computed) => self.dice(*dice, computed, &formula.bytes),
            ExprKind::Path(path) => self.path(path, self.span(&formula.bytes)),
            ExprKind::Unary(op, operand) => {
                self.expression(operand);
                self.apply(start, Instr::Unary(*op));
            }
            ExprKind::Chain(first, links) => {
                self.expression(first);
                for (operator, next) in links {
                    self.link(start, *operator, next);
                }
            }
        }
    }

    fn link(&mut self, start: usize, operator: Operator, right: &'l Expr<'l>) {
        let truth = |coder: &mut Self| {
            let start = coder.code.len();
            coder.expression(right);
            coder.apply(start, Instr::Unary(Unary::Truth));
        };
        match operator {
            Operator::And => self.branch(start, truth, |coder| coder.code.push(Instr::Const(0.0))),
            Operator::Or => self.branch(start, |coder| coder.code.push(Instr::Const(1.0)), truth),
            Operator::Binary(op) => {
                self.expression(right);
                self.apply(start, Instr::Binary(op));
            }
        }
    }

    /// Chooses by the condition whose code begins at `start`.
    pub fn branch(
        &mut self,
        start: usize,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let known = self
            .constants(start)
            .filter(|values| values.len() == 1)
            .map(|values| math::truth(values[0]));
        let test = self.code.len();
        self.code.push(Instr::Skip(0));
        then(self);
        let middle = self.code.len();
        self.code.push(Instr::Skip(0));
        otherwise(self);
        self.code[test] = Instr::SkipUnless((middle - test) as u32);
        self.code[middle] = Instr::Skip((self.code.len() - middle - 1) as u32);
        match known {
            Some(true) => {
                self.code.truncate(middle);
                self.code.drain(start..=test);
            }
            Some(false) => drop(self.code.drain(start..=middle)),
            None => {}
        }
    }

    /// Adds an instruction whose operands' code begins at `start`, or its result if that is known.
    pub fn apply(&mut self, start: usize, instr: Instr) {
        let operands = (self.code.len() - start == instr.operands()).then(|| self.constants(start));
        let known = match (&instr, operands.flatten().as_deref()) {
            (Instr::Unary(op), Some(&[value])) => op.apply(value),
            (Instr::Binary(op), Some(&[left, right])) => op.apply(left, right),
            (Instr::Clamp, Some(&[value, lowest, highest])) => math::clamp(value, lowest, highest),
            (Instr::Lookup(_), Some([index, entries @ ..])) => math::lookup(*index, entries),
            _ => return self.code.push(instr),
        };
        self.code.truncate(start);
        self.code.push(Instr::Const(known));
    }

    fn constants(&self, start: usize) -> Option<Vec<f64>> {
        let value =
            |instr: &Instr| if let Instr::Const(value) = instr { Some(*value) } else { None };
        self.code[start..].iter().map(value).collect()
    }

    fn dice(&mut self, mut dice: Dice, computed: &'l [Expr<'l>], bytes: &Bytes) {
        let span = self.span(bytes);
        if !self.may_draw(span) {
            return self.give_up();
        }
        self.note.dice = self.note.dice.or(Some(self.site(span)));
        let mut computed = computed.iter();
        if dice.count.is_none() {
            dice.count = computed.next().and_then(|count| self.literal(count, 1, DICE_COUNT));
        }
        // A `d1` that explodes has no literal form.
        if let Some(sides) = computed.next().and_then(|size| self.literal(size, 2, DICE_SIDES)) {
            dice.die = Die::Sides(sides);
        }
        if let Err(why) = dice.check() {
            let problem = Problem::new(Code::ImpossibleDice, span, why.to_string());
            return self.fail(problem.help("roll a larger die"));
        }
        self.check_success_count(dice, bytes);
        let is_empty = dice.count == Some(0) && dice.die != Die::Computed;
        self.code.push(if is_empty { Instr::Const(0.0) } else { Instr::Dice(dice) });
    }

    /// The value of a computed count or size that is known and within bounds; any other leaves its code.
    fn literal(&mut self, formula: &'l Expr<'l>, lowest: u32, highest: u32) -> Option<u32> {
        let start = self.code.len();
        self.expression(formula);
        let [Instr::Const(value)] = self.code[start..] else { return None };
        let whole =
            Some(math::small_count(value)).filter(|whole| (lowest..=highest).contains(whole))?;
        self.code.pop();
        Some(whole)
    }

    fn check_success_count(&mut self, dice: Dice, bytes: &Bytes) {
        let (code, passing) = match (dice.successes, dice.faces()) {
            _ if dice.counts_nothing() => (Code::MisreadCount, "no"),
            (Some(FaceTest::AtMost(face)), Some(faces))
                if face > dice.worths(faces).1 && dice.count != Some(1) =>
            {
                (Code::Misleading, "every")
            }
            _ => return,
        };
        let message = format!("this counts the dice that pass, and {passing} face does");
        self.lowerer.add(
            Problem::new(code, self.span(bytes), message)
                .label("with no space before it, the test is of each die and not of the sum")
                .did_you_mean(Some(&as_comparison(&self.place.text[bytes.clone()]))),
        );
    }

    /// Reports what does not mean what it seems to.
    pub fn check_reading(&mut self, formula: &Expr) {
        for found in misreadings(self.place.text, formula, self.limits == Limits::Amount) {
            let problem = Problem::new(found.code, self.span(&found.bytes), found.message);
            self.lowerer.add(problem.did_you_mean(Some(&found.meant)));
        }
    }

    /// Reports randomness where there may be none.
    pub fn may_draw(&mut self, span: Span) -> bool {
        let (place, help) = match self.limits {
            Limits::None | Limits::Amount | Limits::Alone | Limits::Expectation => return true,
            Limits::Steady(key) => (
                format!("`{key}`"),
                "write a fixed number, or roll it in an op and keep it in an attribute",
            ),
            Limits::Uses => ("`uses`".to_owned(), "write a fixed number, or read an attribute"),
            Limits::Attribute => (
                "an attribute".to_owned(),
                "write a fixed number, or roll it with a `set_attribute` op",
            ),
            Limits::Number | Limits::Command => ("this number".to_owned(), "write a plain number"),
        };
        let message =
            format!("{place} cannot be random: dice, `range` and `chance` are not allowed");
        self.lowerer.add(
            Problem::new(Code::NotAllowedHere, span, message).label("this is random").help(help),
        );
        false
    }
}
