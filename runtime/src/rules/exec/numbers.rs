//! Working out numbers, with their draws and their faults.

use fracas_ir::{Context, FormulaId, Query, cold_path, math};

use crate::{
    eval::{Frame, Machine, Rolling, View},
    link::{Number, Read},
    rules::Exec,
};

impl Exec<'_> {
    /// A result that is not a number raises a fault, and is 0.
    #[inline(always)]
    pub fn number(&mut self, number: &Number, frame: &Frame) -> f64 {
        self.number_or(number, frame, 0.0)
    }

    /// A result that is not a number raises a fault, and is `fallback`.
    #[inline(always)]
    pub fn number_or(&mut self, number: &Number, frame: &Frame, fallback: f64) -> f64 {
        match *number {
            Number::Const(value) => value,
            _ => {
                cold_path();
                self.evaluate_plainly(number, frame, fallback)
            }
        }
    }

    /// Whether a number is true. Those that can only be true or false need no float.
    #[inline(always)]
    pub fn test(&mut self, number: &Number, frame: &Frame) -> bool {
        match *number {
            Number::Read(Read::Context(Context::BlowHasTag(tag)), _) => {
                self.view().blow_has_tag(&frame.blow, tag)
            }
            Number::Chance(probability) => self.draws.chance(probability),
            _ => math::truth(self.number(number, frame)),
        }
    }

    /// Like [`number`](Self::number), for those of a roll or a blow.
    #[inline(always)]
    pub fn roll(&mut self, number: &Number, frame: &Frame, rolling: Rolling<'_>) -> f64 {
        if let Number::Dice { count, sides, plus, .. } = *number {
            self.roll_plain(count, sides, rolling) as f64 + plus
        } else {
            self.roll_other(number, frame, rolling)
        }
    }

    /// The same, where dice are unlikely.
    #[inline(always)]
    pub fn roll_other(&mut self, number: &Number, frame: &Frame, rolling: Rolling<'_>) -> f64 {
        match *number {
            Number::Const(value) => value,
            _ => {
                cold_path();
                self.evaluate(number, frame, &{ rolling }, 0.0)
            }
        }
    }

    #[inline(always)]
    pub fn roll_plain(&mut self, count: u32, sides: u32, rolling: Rolling<'_>) -> i64 {
        self.spend_work(count * rolling.times);
        self.draws.plain_term(count, sides, rolling.times, rolling.tested)
    }

    /// Each arm is a jump, so that none pays for the others' registers.
    #[inline(never)]
    fn evaluate_plainly(&mut self, number: &Number, frame: &Frame, fallback: f64) -> f64 {
        match *number {
            Number::Chance(probability) => self.draw_chance(probability),
            Number::Share(ref share) => self.view().test_share(share, [frame.bare, frame.target]),
            Number::Read(Read::Query(_, Query::CountOf(..)), _)
            | Number::Const(_)
            | Number::Dice { .. }
            | Number::OneOf { .. }
            | Number::Code(_)
            | Number::Written(_) => self.evaluate(number, frame, &Rolling::PLAIN, fallback),
            Number::Read(ref read, formula) => self.read_number(read, formula, frame, fallback),
        }
    }

    #[inline(never)]
    fn draw_chance(&mut self, probability: f64) -> f64 {
        math::number(self.draws.chance(probability))
    }

    #[inline(never)]
    fn read_number(
        &mut self,
        read: &Read,
        formula: FormulaId,
        frame: &Frame,
        fallback: f64,
    ) -> f64 {
        let value = self.view().read_once(read, frame);
        if math::is_finite(value) { value } else { self.not_a_number(formula, fallback) }
    }

    #[inline(never)]
    fn evaluate(
        &mut self,
        number: &Number,
        frame: &Frame,
        rolling: &Rolling<'_>,
        fallback: f64,
    ) -> f64 {
        let view = View { program: self.program, world: &self.world };
        let mut machine = Machine::new(view, Some(&mut self.draws), *rolling);
        let linked =
            if let Number::Written(id) = *number { self.program.formulas.get(id) } else { number };
        let value = match linked {
            Number::Code(code) => machine.run(code, frame),
            _ => machine.evaluate(number, frame),
        };
        let clamped = machine.clamped;
        if math::is_finite(value) && !clamped {
            value
        } else {
            self.tell_what_went_wrong(number, value, clamped, fallback)
        }
    }

    #[cold]
    fn tell_what_went_wrong(
        &mut self,
        number: &Number,
        value: f64,
        clamped: bool,
        fallback: f64,
    ) -> f64 {
        let formula = match *number {
            Number::Const(_) | Number::Chance(_) | Number::OneOf { .. } | Number::Share(_) => {
                return value;
            }
            Number::Code(ref code) => code.formula,
            Number::Dice { formula, .. } | Number::Read(_, formula) | Number::Written(formula) => {
                formula
            }
        };
        if clamped {
            self.fault_in(formula, "a roll was held to 1,000 dice of 1,000,000 sides");
        }
        if math::is_finite(value) { value } else { self.not_a_number(formula, fallback) }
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

    /// One of the pack's formulas, as it was written.
    #[inline(always)]
    pub fn value(&mut self, formula: FormulaId, frame: &Frame) -> f64 {
        self.value_or(formula, frame, 0.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn value_or(&mut self, formula: FormulaId, frame: &Frame, fallback: f64) -> f64 {
        self.number_or(self.program.formulas.get(formula), frame, fallback)
    }

    /// The value of a key that may be left out.
    #[inline]
    pub fn key(&mut self, formula: Option<FormulaId>, frame: &Frame, default: f64) -> f64 {
        formula.map_or(default, |formula| self.value(formula, frame))
    }

    #[inline(always)]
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
}
