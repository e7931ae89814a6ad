//! The stack machine.

use fracas_ir::{Binary, Dice, Die, FormulaId, Group, Query, limits, math};

use super::{Draws, Frame, Term, View};
use crate::{
    link::{Code, DiceRole, Instruction, Number, Read, Share, Whose},
    world::Slot,
};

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

/// One formula on its way to a result, which is finite or NaN.
pub(crate) struct Machine<'a> {
    view: View<'a>,
    /// With none, whatever is random is 0.
    draws: Option<&'a mut Draws>,
    rolling: Rolling<'a>,
    /// A roll was held to the most dice or sides.
    pub clamped: bool,
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn new(view: View<'a>, draws: Option<&'a mut Draws>, rolling: Rolling<'a>) -> Self {
        Self { view, draws, rolling, clamped: false }
    }

    pub fn evaluate(&mut self, number: &Number, frame: &Frame) -> f64 {
        match *number {
            Number::Const(value) => value,
            Number::Dice { count, sides, plus, .. } => {
                self.roll_plain(count, sides, DiceRole::Added) + plus
            }
            Number::OneOf { count, sides, keep } => {
                let dice = Dice {
                    count: Some(count),
                    die: Die::Sides(sides),
                    keep: Some(keep),
                    ..Dice::default()
                };
                self.roll(&dice, DiceRole::Added, &[])
            }
            Number::Chance(probability) => self.chance(probability),
            Number::Read(ref read, _) => self.read(read, frame),
            Number::Share(ref share) => self.view.test_share(share, [frame.bare, frame.target]),
            Number::Code(ref code) => self.run_out_of_line(code, frame),
            Number::Written(formula) => {
                self.evaluate(self.view.program.formulas.get(formula), frame)
            }
        }
    }

    #[inline(never)]
    fn run_out_of_line(&mut self, code: &Code, frame: &Frame) -> f64 {
        self.run(code, frame)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(&mut self, code: &Code, frame: &Frame) -> f64 {
        // The number on top is kept apart, so the first push puts a dummy below it.
        match code.depth {
            ..8 => self.run_on::<7>(&mut [0.0; 8], &code.instructions, frame),
            _ => self.run_deep(code, frame),
        }
    }

    #[inline(never)]
    fn run_deep(&mut self, code: &Code, frame: &Frame) -> f64 {
        self.run_on::<{ usize::MAX }>(&mut vec![0.0; code.depth + 1], &code.instructions, frame)
    }

    /// `MASK` changes no index, but shows the compiler that each is in bounds.
    #[inline(always)]
    fn run_on<const MASK: usize>(
        &mut self,
        stack: &mut [f64],
        code: &[Instruction],
        frame: &Frame,
    ) -> f64 {
        let entities = &self.view.world.entities[..];
        let entity = |whose| {
            let slot = if let Whose::Bare = whose { frame.bare } else { frame.target };
            &entities[slot.0 as usize]
        };
        let (mut top, mut below, mut next) = (0.0, 0, code.iter());
        while let Some(instruction) = next.next() {
            match *instruction {
                Instruction::Const(value) => {
                    (stack[below & MASK], top) = (top, value);
                    below += 1;
                }
                Instruction::Read(ref read) => {
                    stack[below & MASK] = top;
                    below += 1;
                    top = self.read(read, frame);
                }
                Instruction::Query(scope, query) => {
                    stack[below & MASK] = top;
                    below += 1;
                    top = self.view.query(scope, query, frame);
                }
                Instruction::Context(context) => {
                    stack[below & MASK] = top;
                    below += 1;
                    top = self.view.context(context, frame);
                }
                Instruction::Decide(truth, to) if math::truth(top) == truth => {
                    (top, next) = (math::number(truth), code[to..].iter());
                }
                Instruction::Decide(..) => {
                    below -= 1;
                    top = stack[below & MASK];
                }
                Instruction::Attr(whose, attr) => {
                    (stack[below & MASK], top) = (top, entity(whose).attr(attr));
                    below += 1;
                }
                Instruction::Pool(whose, pool) => {
                    (stack[below & MASK], top) = (top, entity(whose).pool(pool).value as f64);
                    below += 1;
                }
                Instruction::PoolMax(whose, pool) => {
                    (stack[below & MASK], top) = (top, entity(whose).pool(pool).max as f64);
                    below += 1;
                }
                Instruction::PlainDice { count, sides, role } => {
                    stack[below & MASK] = top;
                    below += 1;
                    top = self.roll_plain(count, sides, role);
                }
                Instruction::Unary(op) => top = op.apply(top),
                Instruction::Binary(op) => {
                    below -= 1;
                    top = op.apply(stack[below & MASK], top);
                }
                Instruction::BinaryWith(op, right) => top = op.apply(top, right),
                Instruction::Jump(to) => next = code[to..].iter(),
                Instruction::JumpUnless(to) => {
                    if !math::truth(top) {
                        next = code[to..].iter();
                    }
                    below -= 1;
                    top = stack[below & MASK];
                }
                Instruction::Clamp => {
                    below -= 2;
                    top = math::clamp(stack[below & MASK], stack[below + 1], top);
                }
                Instruction::Lookup(entries) => {
                    stack[below & MASK] = top;
                    below -= entries;
                    top = math::lookup(stack[below & MASK], &stack[below + 1..][..entries]);
                }
                Instruction::Dice(ref term) => {
                    let (dice, role) = &**term;
                    let operands =
                        usize::from(dice.count.is_none()) + usize::from(dice.die == Die::Computed);
                    stack[below & MASK] = top;
                    below = below + 1 - operands;
                    top = self.roll(dice, *role, &stack[below..][..operands]);
                }
                Instruction::Range => {
                    below -= 1;
                    top = self.range(stack[below & MASK], top);
                }
                Instruction::Chance => top = self.chance(top),
            }
        }
        top
    }

    #[inline(never)]
    fn read(&mut self, read: &Read, frame: &Frame) -> f64 {
        let view = self.view;
        match *read {
            Read::Attr(scope, attr) => view.world[view.reader(scope, frame)].attr(attr),
            Read::Query(scope, Query::CountOf(group, predicate)) => {
                self.count_of(view.reader(scope, frame), group, predicate, frame)
            }
            _ => view.read_once(read, frame),
        }
    }

    #[inline(never)]
    fn count_of(
        &mut self,
        counter: Slot,
        group: Group,
        predicate: FormulaId,
        frame: &Frame,
    ) -> f64 {
        let (view, mut frame, mut count) = (self.view, *frame, 0.0);
        let (allowance, formulas) = (&view.world.stage.allowance, &view.program.formulas);
        let price = formulas.price([predicate]).saturating_add(1);
        for member in view.group(counter, group) {
            allowance.spend(price);
            if allowance.is_overdrawn() {
                return f64::NAN;
            }
            frame.bare = member;
            count += math::number(math::truth(self.evaluate(formulas.get(predicate), &frame)));
        }
        count
    }

    #[inline(never)]
    fn range(&mut self, lowest: f64, highest: f64) -> f64 {
        const MOST: f64 = limits::WHOLE_NUMBER as f64;
        let whole = |value: f64| math::round_down(value).clamp(-MOST, MOST) as i64;
        if lowest.is_nan() || highest.is_nan() {
            return f64::NAN;
        }
        self.draws.as_mut().map_or(0.0, |draws| draws.die(whole(lowest), whole(highest)) as f64)
    }

    fn chance(&mut self, probability: f64) -> f64 {
        if probability.is_nan() {
            return f64::NAN;
        }
        math::number(self.draws.as_mut().is_some_and(|draws| draws.chance(probability)))
    }

    /// A critical rolls again only what is added, and dice that size others are not tested.
    #[inline(always)]
    fn rolling_of(&mut self, role: DiceRole) -> Rolling<'a> {
        let tested = self.rolling.tested.take_if(|_| role != DiceRole::Sizing);
        Rolling { times: if role == DiceRole::Added { self.rolling.times } else { 1 }, tested }
    }

    #[inline(never)]
    fn roll_plain(&mut self, count: u32, sides: u32, role: DiceRole) -> f64 {
        let (allowance, Rolling { times, tested }) =
            (&self.view.world.stage.allowance, self.rolling_of(role));
        if allowance.is_overdrawn() {
            return f64::NAN;
        }
        allowance.spend(count * times);
        self.draws
            .as_mut()
            .map_or(0.0, |draws| draws.plain_term(count, sides, times, tested) as f64)
    }

    #[inline(never)]
    fn roll(&mut self, dice: &Dice, role: DiceRole, operands: &[f64]) -> f64 {
        let allowance = &self.view.world.stage.allowance;
        if operands.iter().any(|operand| operand.is_nan()) || allowance.is_overdrawn() {
            return f64::NAN;
        }
        let Rolling { times, tested } = self.rolling_of(role);
        let Some((term, draws)) = self.term(dice, operands).zip(self.draws.as_mut()) else {
            return 0.0;
        };
        let before = draws.dice_drawn;
        let sum = draws.term_times(&term, times, tested);
        allowance.spend((term.count * times).max((draws.dice_drawn - before) as u32));
        sum as f64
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

impl View<'_> {
    #[inline(always)]
    pub fn test_share(self, share: &Share, [bare, target]: [Slot; 2]) -> f64 {
        let slot = if share.whose == Whose::Bare { bare } else { target };
        let pool = self.world[slot].pool(share.pool);
        let (value, max) = (pool.value as f64, pool.max as f64);
        let part = if share.scale == Binary::Div {
            Binary::Div.apply(max, share.by)
        } else {
            Binary::Mul.apply(max, share.by)
        };
        match share.test {
            Binary::Lt => Binary::Lt.apply(value, part),
            Binary::Le => Binary::Le.apply(value, part),
            Binary::Gt => Binary::Gt.apply(value, part),
            _ => Binary::Ge.apply(value, part),
        }
    }

    /// A formula with no randomness, changing nothing: what is not a number is 0, with no fault.
    #[inline]
    pub fn read(&self, formula: FormulaId, actor: Slot, target: Slot) -> f64 {
        let value = self.read_raw(formula, actor, target);
        if value.is_nan() { 0.0 } else { value }
    }

    #[inline]
    pub fn read_raw(&self, formula: FormulaId, actor: Slot, target: Slot) -> f64 {
        match *self.program.formulas.get(formula) {
            Number::Const(value) => value,
            _ => self.read_code(formula, actor, target),
        }
    }

    /// The same, in a run.
    #[inline(always)]
    pub fn read_in(&self, number: &Number, frame: &Frame) -> f64 {
        let read = || Machine::new(*self, None, Rolling::PLAIN).evaluate(number, frame);
        Some(number.as_constant().unwrap_or_else(read))
            .filter(|value| !value.is_nan())
            .unwrap_or(0.0)
    }

    #[inline(never)]
    fn read_code(&self, formula: FormulaId, actor: Slot, target: Slot) -> f64 {
        let (formulas, frame) = (&self.program.formulas, Frame::new(self.world, actor, target));
        self.world.stage.allowance.spend(formulas.price([formula]));
        Machine::new(*self, None, Rolling::PLAIN).evaluate(formulas.get(formula), &frame)
    }
}
