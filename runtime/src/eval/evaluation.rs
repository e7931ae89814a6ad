//! What the stack machine cannot give a formula: reads, counts and dice.

use fracas_ir::{Dice, Die, FormulaId, Instr, Query, limits, math};

use super::{Draws, Frame, Term, View};
use crate::link::machine;
use crate::{link::DiceRole, world::Slot};

/// How a formula's dice are rolled.
#[derive(Clone, Copy)]
pub(crate) struct Rolling<'a> {
    /// How many times each term that is added is rolled: `crit_dice`.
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

/// One formula on its way through the stack machine.
pub(crate) struct Evaluation<'a> {
    view: View<'a>,
    /// With none, whatever is random is 0.
    draws: Option<&'a mut Draws>,
    rolling: Rolling<'a>,
    pub clamped: bool,
}

impl<'a> Evaluation<'a> {
    pub fn new(view: View<'a>, draws: Option<&'a mut Draws>, rolling: Rolling<'a>) -> Self {
        Self { view, draws, rolling, clamped: false }
    }

    pub fn run(&mut self, formula: FormulaId, frame: &Frame) -> f64 {
        let view = self.view;
        let code = &view.program.pack[formula].code;
        machine::execute(
            code,
            #[inline(always)]
            |instr, operands| match *instr {
                Instr::Attr(scope, attr) => view.world[view.reader(scope, frame)].attr(attr),
                Instr::Dice(ref dice) => self.roll(dice, operands, formula, instr),
                _ => self.ask(instr, operands, frame),
            },
        )
    }

    /// Whatever is read or drawn, but for an attribute or dice.
    #[inline(never)]
    fn ask(&mut self, instr: &Instr, operands: &[f64], frame: &Frame) -> f64 {
        let view = self.view;
        match *instr {
            Instr::Query(scope, Query::CountOf(group, predicate)) => {
                self.count_of(view.reader(scope, frame), group, predicate, frame)
            }
            Instr::Query(scope, query) => view.query(scope, query, frame),
            Instr::Context(context) => view.context(context, frame),
            Instr::Value(name) => view.world.stage.value(frame.values, name).unwrap_or(0.0),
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
    ) -> f64 {
        let (view, mut frame, mut count) = (self.view, *frame, 0.0);
        let (allowance, price) = (&view.world.stage.allowance, view.program.prices.of([predicate]));
        for member in view.group(counter, group) {
            allowance.spend(price.saturating_add(1));
            if allowance.is_overdrawn() {
                return f64::NAN;
            }
            frame.bare = member;
            count += math::number(math::truth(self.run(predicate, &frame)));
        }
        count
    }

    fn draw(&mut self, instr: &Instr, operands: &[f64]) -> Option<f64> {
        let whole = |value: f64| {
            math::round_down(value)
                .clamp(-(limits::WHOLE_NUMBER as f64), limits::WHOLE_NUMBER as f64)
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

    /// A critical rolls again only what is added, and dice that size others are not tested.
    #[inline(never)]
    fn roll(&mut self, dice: &Dice, operands: &[f64], formula: FormulaId, instr: &Instr) -> f64 {
        let allowance = &self.view.world.stage.allowance;
        if operands.iter().any(|operand| operand.is_nan()) || allowance.is_overdrawn() {
            return f64::NAN;
        }
        let role = self.role(formula, instr);
        let tested = self.rolling.tested.take_if(|_| role != DiceRole::Sizing);
        let times = if role == DiceRole::Added { self.rolling.times } else { 1 };
        let Some((term, draws)) = self.term(dice, operands).zip(self.draws.as_mut()) else {
            return 0.0;
        };
        let before = draws.dice_drawn;
        let sum = draws.term_times(&term, times, tested);
        allowance.spend((term.count * times).max((draws.dice_drawn - before) as u32));
        sum as f64
    }

    /// `instr` is one of the formula's own.
    fn role(&self, formula: FormulaId, instr: &Instr) -> DiceRole {
        let program = self.view.program;
        let roles = program.dice_roles.get(&formula.index());
        let place = program.pack[formula].code.element_offset(instr);
        roles.zip(place).map_or(DiceRole::Added, |(roles, at)| roles[at])
    }

    /// `None` if its count or size is below 1.
    fn term(&mut self, dice: &Dice, operands: &[f64]) -> Option<Term> {
        let count = dice.count.or(operands.first().copied().map(math::small_count))?;
        let (lowest, highest) = match dice.die {
            Die::Fate => (-1, 1),
            Die::Sides(sides) => (1, sides),
            Die::Computed => (1, math::small_count(*operands.last()?)),
        };
        if count == 0 || highest == 0 {
            return None;
        }
        self.clamped |= count > limits::DICE_COUNT || highest > limits::DICE_SIDES;
        let highest = highest.min(limits::DICE_SIDES) as i32;
        Some(Term::new(dice, count.min(limits::DICE_COUNT), lowest, highest))
    }
}
