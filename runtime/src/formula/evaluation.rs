//! What the stack machine cannot give a formula: reads, counts and dice.

use fracas_ir::{Dice, Die, FormulaId, Instr, Query, limits, math};

use super::{Rolling, machine};
use crate::{
    draws::Draws,
    probe::Term,
    rules::{Frame, View},
    world::Slot,
};

/// One formula on its way through the stack machine.
pub(super) struct Evaluation<'a> {
    view: View<'a>,
    /// With none, whatever is random is 0.
    draws: Option<&'a mut Draws>,
    rolling: Rolling<'a>,
    pub clamped: bool,
    nested_counts_left: u32,
}

impl<'a> Evaluation<'a> {
    pub fn new(view: View<'a>, draws: Option<&'a mut Draws>, rolling: Rolling<'a>) -> Self {
        Self { view, draws, rolling, clamped: false, nested_counts_left: limits::NESTED_COUNTS }
    }

    pub fn run(&mut self, formula: FormulaId, frame: &Frame, in_count: bool) -> f64 {
        let view = self.view;
        let code = &view.program.pack[formula].code;
        machine::execute(
            code,
            #[inline(always)]
            |instr, operands| match *instr {
                Instr::Attr(scope, attr) => view.world[view.reader(scope, frame)].attr(attr),
                Instr::Dice(ref dice) => self.roll(dice, operands, formula, instr),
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
    fn roll(&mut self, dice: &Dice, operands: &[f64], formula: FormulaId, instr: &Instr) -> f64 {
        if operands.iter().any(|operand| operand.is_nan()) {
            return f64::NAN;
        }
        let is_plain = self.rolling.times == 1 && self.rolling.tested.is_none();
        let (times, tested) = if is_plain || self.sizes_a_term(formula, instr) {
            (1, None)
        } else {
            (self.rolling.times, self.rolling.tested.take())
        };
        let term = self.term(dice, operands, times);
        term.zip(self.draws.as_mut()).map_or(0.0, |(term, draws)| draws.term(&term, tested) as f64)
    }

    /// `instr` is one of the formula's own.
    fn sizes_a_term(&self, formula: FormulaId, instr: &Instr) -> bool {
        let program = self.view.program;
        let place = program.pack[formula].code.element_offset(instr);
        place.is_some_and(|at| program.sizing_terms.contains(&(formula.index(), at)))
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
