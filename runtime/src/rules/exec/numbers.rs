//! Working out formulas: the fast forms first, the stack machine for the rest.

use fracas_ir::{FormulaId, limits, math};

use crate::{
    eval::{Evaluation, Frame, Rolling, View},
    link::Form,
    rules::Exec,
    world::Slot,
};

impl Exec<'_> {
    /// A result that is not a number raises a fault, and is 0.
    #[inline(always)]
    pub fn value(&mut self, formula: FormulaId, frame: &Frame) -> f64 {
        match self.program.forms[formula.index()] {
            Form::Const(value) => value,
            Form::Attr(role, attr) => self.world[frame.role(role)].attr(attr),
            _ => self.value_or(formula, frame, 0.0),
        }
    }

    /// The value of a key that may be left out.
    #[inline(always)]
    pub fn key(&mut self, formula: Option<FormulaId>, frame: &Frame, default: f64) -> f64 {
        match formula {
            Some(formula) => self.value(formula, frame),
            None => default,
        }
    }

    pub fn holds(&mut self, predicate: FormulaId, frame: &Frame) -> bool {
        math::truth(self.value(predicate, frame))
    }

    /// A value floored to a count, which is never negative.
    pub fn count(&mut self, formula: FormulaId, frame: &Frame) -> u64 {
        math::count(self.value(formula, frame))
    }

    pub fn pulses(&mut self, duration: FormulaId, frame: &Frame) -> u64 {
        math::pulses(self.value(duration, frame))
    }

    /// A result that is not a number raises a fault, and is `fallback`.
    #[inline(never)]
    pub fn value_or(&mut self, formula: FormulaId, frame: &Frame, fallback: f64) -> f64 {
        let attr = |role, attr| self.world[frame.role(role)].attr(attr);
        let value = match self.program.forms[formula.index()] {
            Form::Const(value) => value,
            Form::Attr(role, id) => attr(role, id),
            Form::AttrPlus(role, id, plus) => attr(role, id) + plus,
            Form::AttrSum(role, first, second) => attr(role, first) + attr(role, second),
            Form::Chance(role, id) => math::number(self.draws.chance(attr(role, id))),
            Form::Dice { count, sides, plus } => {
                self.spend_work(count);
                (self.draws.plain_term(count, sides, None) + i64::from(plus)) as f64
            }
            Form::Context(context) => self.view().context(context, frame),
            Form::FixedChance(probability) => math::number(self.draws.chance(probability)),
            Form::Code => self.run_code(formula, frame, Rolling::PLAIN),
        };
        if value.is_finite() { value } else { self.not_a_number(formula, fallback) }
    }

    /// Like [`value`](Self::value), for the formulas of a roll or a blow.
    #[inline(always)]
    pub fn roll(&mut self, formula: FormulaId, frame: &Frame, rolling: Rolling<'_>) -> f64 {
        match self.program.forms[formula.index()] {
            Form::Dice { count, sides, plus } if count * rolling.times <= limits::DICE_COUNT => {
                self.spend_work(count * rolling.times);
                let sum = self.draws.plain_term(count * rolling.times, sides, rolling.tested);
                (sum + i64::from(plus)) as f64
            }
            Form::Const(value) => value,
            Form::Attr(role, attr) => self.world[frame.role(role)].attr(attr),
            Form::AttrSum(role, first, second) => {
                let entity = &self.world[frame.role(role)];
                let sum = entity.attr(first) + entity.attr(second);
                if sum.is_finite() { sum } else { self.not_a_number(formula, 0.0) }
            }
            Form::Dice { .. } | Form::Code => {
                let value = self.run_code(formula, frame, rolling);
                if value.is_finite() { value } else { self.not_a_number(formula, 0.0) }
            }
            _ => self.value_or(formula, frame, 0.0),
        }
    }

    #[inline(never)]
    fn run_code(&mut self, formula: FormulaId, frame: &Frame, rolling: Rolling<'_>) -> f64 {
        let view = View { program: self.program, world: self.world };
        let mut evaluation = Evaluation::new(view, Some(self.draws), rolling);
        let value = evaluation.run(formula, frame);
        if evaluation.clamped {
            self.fault_in(formula, "a roll was held to 1,000 dice of 1,000,000 sides");
        }
        value
    }

    #[cold]
    pub fn not_a_number(&mut self, formula: FormulaId, fallback: f64) -> f64 {
        if self.world.stage.allowance.is_overdrawn() {
            self.out_of_work(self.program.debug.formulas.get(formula.index()).copied());
        } else {
            self.fault_in(formula, "a formula's result is not a number");
        }
        fallback
    }
}

impl View<'_> {
    /// A formula with no randomness, changing nothing: what is not a number is 0, with no fault.
    pub fn read(&self, formula: FormulaId, actor: Slot, target: Slot) -> f64 {
        let value = self.read_raw(formula, actor, target);
        if value.is_nan() { 0.0 } else { value }
    }

    pub fn read_raw(&self, formula: FormulaId, actor: Slot, target: Slot) -> f64 {
        if let Form::Const(value) = self.program.forms[formula.index()] {
            return value;
        }
        self.world.stage.allowance.spend(self.program.prices.of([formula]));
        let frame = Frame::new(self.world, actor, target);
        Evaluation::new(*self, None, Rolling::PLAIN).run(formula, &frame)
    }
}
