//! Working out formulas: the fast forms first, the stack machine for the rest.

pub(crate) mod machine;
mod read;

use fracas_ir::{Dice, Die, FormulaId, Instr, Query, limits, math};

use crate::{
    draws::Draws,
    probe::Term,
    program::Form,
    rules::{Exec, Frame, View},
    world::Slot,
};

/// How a formula's dice are rolled.
#[derive(Clone, Copy)]
pub(crate) struct Rolling<'a> {
    /// Multiplies each term's count: `crit_dice`.
    pub times: u32,
    /// Asks for the first term's kept faces, and says which of them will be tested.
    pub tested: Option<&'a [i32]>,
}

impl Rolling<'_> {
    pub const PLAIN: Self = Self { times: 1, tested: None };

    pub fn times(times: u32) -> Self {
        Self { times, tested: None }
    }
}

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
        (self.value(formula, frame) as u64).min(limits::WHOLE_NUMBER)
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
        let value = evaluation.run(formula, frame, false);
        if evaluation.clamped {
            self.fault_in(formula, "a roll was held to 1,000 dice of 1,000,000 sides");
        }
        value
    }

    #[cold]
    pub fn not_a_number(&mut self, formula: FormulaId, fallback: f64) -> f64 {
        self.fault_in(formula, "a formula's result is not a number");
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
        let frame = Frame::new(self.world, actor, target);
        Evaluation::new(*self, None, Rolling::PLAIN).run(formula, &frame, false)
    }
}

/// One formula on its way through the stack machine.
struct Evaluation<'a> {
    view: View<'a>,
    /// With none, whatever is random is 0.
    draws: Option<&'a mut Draws>,
    rolling: Rolling<'a>,
    clamped: bool,
    nested_counts_left: u32,
}

impl<'a> Evaluation<'a> {
    fn new(view: View<'a>, draws: Option<&'a mut Draws>, rolling: Rolling<'a>) -> Self {
        Self { view, draws, rolling, clamped: false, nested_counts_left: limits::NESTED_COUNTS }
    }

    fn run(&mut self, formula: FormulaId, frame: &Frame, in_count: bool) -> f64 {
        let view = self.view;
        let code = &view.program.pack[formula].code;
        machine::execute(
            code,
            #[inline(always)]
            |instr, operands| match *instr {
                Instr::Attr(scope, attr) => view.world[view.reader(scope, frame)].attr(attr),
                Instr::Dice(ref dice) => self.roll(dice, operands, after(code, instr)),
                _ => self.ask(instr, operands, frame, in_count),
            },
        )
    }

    /// Whatever is read or drawn, but for an attribute or dice.
    #[inline(never)]
    fn ask(&mut self, instr: &Instr, operands: &[f64], frame: &Frame, in_count: bool) -> f64 {
        let view = self.view;
        match *instr {
            Instr::Query(scope, Query::CountOf(group, predicate)) => {
                self.count_of(view.reader(scope, frame), group, predicate, frame, in_count)
            }
            Instr::Query(scope, query) => view.query(scope, query, frame),
            Instr::Context(context) => view.context(context, frame),
            Instr::Value(name) => view.world.stage.value(frame, name).unwrap_or(0.0),
            _ if operands.iter().any(|operand| operand.is_nan()) => f64::NAN,
            _ => self.draw(instr, operands).unwrap_or(0.0),
        }
    }

    fn count_of(
        &mut self,
        counter: Slot,
        group: fracas_ir::Group,
        predicate: FormulaId,
        frame: &Frame,
        in_count: bool,
    ) -> f64 {
        let (view, mut frame, mut count) = (self.view, *frame, 0.0);
        for member in view.group(counter, group) {
            if in_count {
                self.nested_counts_left = self.nested_counts_left.saturating_sub(1);
            }
            if self.nested_counts_left == 0 {
                return f64::NAN;
            }
            frame.bare = member;
            count += math::number(math::truth(self.run(predicate, &frame, true)));
        }
        count
    }

    fn draw(&mut self, instr: &Instr, operands: &[f64]) -> Option<f64> {
        let whole = |value: f64| {
            math::floor(value).clamp(-(limits::WHOLE_NUMBER as f64), limits::WHOLE_NUMBER as f64)
                as i64
        };
        Some(match (instr, operands) {
            (Instr::Range, &[lowest, highest]) => {
                self.draws.as_mut()?.die(whole(lowest), whole(highest)) as f64
            }
            (Instr::Chance, &[probability]) => {
                math::number(self.draws.as_mut()?.chance(probability))
            }
            _ => return None,
        })
    }

    /// Dice that only say how many others to roll, or how large, are neither multiplied nor tested.
    #[inline(never)]
    fn roll(&mut self, dice: &Dice, operands: &[f64], rest: &[Instr]) -> f64 {
        if operands.iter().any(|operand| operand.is_nan()) {
            return f64::NAN;
        }
        let is_plain = self.rolling.times == 1 && self.rolling.tested.is_none();
        let (times, tested) = if is_plain || machine::sizes_a_term(rest) {
            (1, None)
        } else {
            (self.rolling.times, self.rolling.tested.take())
        };
        let term = self.term(dice, operands, times);
        term.zip(self.draws.as_mut()).map_or(0.0, |(term, draws)| draws.term(&term, tested) as f64)
    }

    /// `None` if its count or size is below 1.
    fn term(&mut self, dice: &Dice, operands: &[f64], times: u32) -> Option<Term> {
        let count = dice.count.or(operands.first().map(|&count| count as u32))?;
        let count = count.saturating_mul(times);
        let (lowest, highest) = match dice.die {
            Die::Fate => (-1, 1),
            Die::Sides(sides) => (1, sides),
            Die::Computed => (1, *operands.last()? as u32),
        };
        if count == 0 || highest == 0 {
            return None;
        }
        self.clamped |= count > limits::DICE_COUNT || highest > limits::DICE_SIDES;
        let highest = highest.min(limits::DICE_SIDES) as i32;
        Some(Term {
            count: count.min(limits::DICE_COUNT),
            lowest,
            highest,
            reroll: dice.reroll,
            explode: dice.explode && highest > lowest,
            keep: dice.keep,
            successes: dice.successes,
        })
    }
}

/// What follows one of the code's own instructions.
fn after<'a>(code: &'a [Instr], instr: &Instr) -> &'a [Instr] {
    code.element_offset(instr).map_or(&[], |at| &code[at + 1..])
}
