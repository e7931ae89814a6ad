//! From a verified formula to a [`Number`], with whatever is known of its reads worked in.
//!
//! Only what has constants for all its operands is worked out, and by the machine's own arithmetic, so the
//! order of floats, draws and faults stays as it was written.

use std::collections::BTreeMap;

use fracas_ir::{Binary, Dice, Die, FormulaId, Instr, Pack, math};
use smallvec::SmallVec;

use super::{Code, DiceRole, Instruction, Number, Read, Share, dice_roles, tighten::tighten};

pub(crate) fn fold(pack: &Pack, formula: FormulaId, known: impl Fn(Read) -> Option<f64>) -> Number {
    let written = &pack[formula].code;
    let has_roles =
        written.len() > 1 && written.iter().any(|instr| matches!(instr, Instr::Dice(_)));
    let roles = if has_roles { dice_roles(written) } else { Vec::new() };
    let combat_order = fracas_ir::find(&pack.attributes, "combat_order");
    let mut folder = Folder { combat_order, is_reached: true, ..Folder::default() };
    for (at, instr) in written.iter().enumerate() {
        folder.arrive_at(at);
        if folder.is_reached {
            folder.take(instr, at, roles.get(at).copied().unwrap_or_default(), &known);
        }
    }
    folder.arrive_at(written.len());
    folder.finish(formula)
}

#[derive(Default)]
struct Folder {
    combat_order: Option<fracas_ir::AttrId>,
    code: SmallVec<[Instruction; 8]>,
    /// A jump lands here, so what comes before is not known to be on the stack.
    landing: usize,
    /// For each place in the written code, the jumps that wait for it, and the stack's depth there.
    waiting: BTreeMap<usize, (SmallVec<[usize; 2]>, usize)>,
    is_reached: bool,
    depth: usize,
    deepest: usize,
}

impl Folder {
    fn take(
        &mut self,
        instr: &Instr,
        at: usize,
        role: DiceRole,
        known: impl Fn(Read) -> Option<f64>,
    ) {
        let constants = self.constant_operands(instr.operands());
        self.depth -= instr.operands();
        let read = |read| known(read).map_or(Instruction::Read(read), Instruction::Const);
        let result = match (instr, constants.as_deref()) {
            (&Instr::Skip(count), _) => return self.skip_to(at + 1 + count as usize),
            (&Instr::SkipUnless(count), Some(&[condition])) => {
                self.code.pop();
                if !math::truth(condition) {
                    self.skip_to(at + 1 + count as usize);
                }
                return;
            }
            (&Instr::SkipUnless(count), _) => {
                return self.jump_to(at + 1 + count as usize, Instruction::JumpUnless(0));
            }
            (&Instr::Const(value), _) => Instruction::Const(value),
            (&Instr::Attr(scope, attr), _) if Some(attr) == self.combat_order => {
                read(Read::Initiative(scope, attr))
            }
            (&Instr::Attr(scope, attr), _) => read(Read::Attr(scope, attr)),
            (&Instr::Query(scope, query), _) => read(Read::Query(scope, query)),
            (&Instr::Context(context), _) => read(Read::Context(context)),
            (&Instr::Value(name), _) => read(Read::Value(name)),
            (Instr::Unary(op), Some(&[value])) => self.replace(1, op.apply(value)),
            (Instr::Binary(op), Some(&[left, right])) => self.replace(2, op.apply(left, right)),
            (Instr::Clamp, Some(&[value, low, high])) => {
                self.replace(3, math::clamp(value, low, high))
            }
            (Instr::Lookup(_), Some([index, entries @ ..])) => {
                self.replace(1 + entries.len(), math::lookup(*index, entries))
            }
            (&Instr::Unary(op), _) => Instruction::Unary(op),
            (&Instr::Binary(op), _) => match self.constant_operands(1).as_deref() {
                Some(&[right]) => {
                    self.code.pop();
                    Instruction::BinaryWith(op, right)
                }
                _ => Instruction::Binary(op),
            },
            (Instr::Clamp, _) => Instruction::Clamp,
            (&Instr::Lookup(entries), _) => Instruction::Lookup(entries as usize),
            (&Instr::Dice(dice), _) => dice_instruction(dice, role),
            (Instr::Range, _) => Instruction::Range,
            (Instr::Chance, _) => Instruction::Chance,
        };
        self.code.push(result);
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
    }

    /// The numbers on top of the stack, if they are all known.
    fn constant_operands(&self, count: usize) -> Option<SmallVec<[f64; 4]>> {
        let first = self.code.len().checked_sub(count).filter(|&first| first >= self.landing)?;
        let constant = |instruction: &Instruction| match *instruction {
            Instruction::Const(value) => Some(value),
            _ => None,
        };
        self.code[first..].iter().map(constant).collect()
    }

    fn replace(&mut self, operands: usize, result: f64) -> Instruction {
        self.code.truncate(self.code.len() - operands);
        Instruction::Const(result)
    }

    fn skip_to(&mut self, target: usize) {
        self.jump_to(target, Instruction::Jump(0));
        self.is_reached = false;
    }

    fn jump_to(&mut self, target: usize, jump: Instruction) {
        let (jumps, depth) = self.waiting.entry(target).or_default();
        jumps.push(self.code.len());
        *depth = self.depth;
        self.code.push(jump);
    }

    fn arrive_at(&mut self, at: usize) {
        let Some(entry) = self.waiting.first_entry().filter(|entry| *entry.key() == at) else {
            return;
        };
        let (mut jumps, depth) = entry.remove();
        // A jump over nothing is no jump, and what it leaves on the stack may still be known.
        let is_last = |jump: &usize| jump + 1 == self.code.len() && *jump >= self.landing;
        if jumps.last().is_some_and(is_last)
            && matches!(self.code.last(), Some(Instruction::Jump(_)))
        {
            jumps.pop();
            self.code.pop();
        }
        for jump in jumps {
            self.landing = self.code.len();
            if let Instruction::Jump(to) | Instruction::JumpUnless(to) = &mut self.code[jump] {
                *to = self.landing;
            }
        }
        (self.is_reached, self.depth) = (true, depth);
    }

    fn finish(self, formula: FormulaId) -> Number {
        use Instruction::{BinaryWith, Chance, Const, PlainDice};
        let dice = |term: &Instruction, plus: f64| match *term {
            PlainDice { count, sides, role: DiceRole::Added } if plus.is_finite() => {
                Some(Number::Dice { count, sides, plus, formula })
            }
            _ => None,
        };
        let short = match self.code[..] {
            [Const(value)] if value.is_finite() => Some(Number::Const(value)),
            [Const(probability), Chance] if probability.is_finite() => {
                Some(Number::Chance(probability))
            }
            [Instruction::Read(read)] => Some(Number::Read(read, formula)),
            [Instruction::Dice(ref term)] if term.1 == DiceRole::Added => one_of(term.0),
            [ref term] => dice(term, 0.0),
            [ref term, BinaryWith(Binary::Add, plus)]
            | [Const(plus), ref term, Instruction::Binary(Binary::Add)] => dice(term, plus),
            [ref term, BinaryWith(Binary::Sub, less)] => dice(term, -less),
            _ => None,
        };
        short.unwrap_or_else(|| {
            let instructions: Box<[_]> = tighten(self.code.into_vec()).into();
            let share = share(&instructions);
            share.unwrap_or_else(|| {
                Number::Code(Box::new(Code { instructions, depth: self.deepest, formula }))
            })
        })
    }
}

fn share(code: &[Instruction]) -> Option<Number> {
    use Binary::{Div, Ge, Gt, Le, Lt, Mul};
    use Instruction::{BinaryWith, Pool, PoolMax};
    let [
        Pool(whose, pool),
        PoolMax(same, of),
        ref scale @ ..,
        Instruction::Binary(test @ (Lt | Le | Gt | Ge)),
    ] = *code
    else {
        return None;
    };
    let (scale, by) = match *scale {
        [] => (Mul, 1.0),
        [BinaryWith(scale @ (Mul | Div), by)] => (scale, by),
        _ => return None,
    };
    ((whose, pool) == (same, of)).then_some(Number::Share(Share { whose, pool, scale, by, test }))
}

fn one_of(dice: Dice) -> Option<Number> {
    let (Some(count), Die::Sides(sides @ 2..), Some(keep)) = (dice.count, dice.die, dice.keep)
    else {
        return None;
    };
    let only_keeps =
        dice == Dice { count: dice.count, die: dice.die, keep: dice.keep, ..Dice::default() };
    let ranks = keep.ranks(count);
    (only_keeps && ranks.len() == 1 && (ranks.start == 0 || ranks.end == count))
        .then_some(Number::OneOf { count, sides, keep })
}

fn dice_instruction(dice: Dice, role: DiceRole) -> Instruction {
    let has_no_suffix = dice == Dice { count: dice.count, die: dice.die, ..Dice::default() };
    match (dice.count, dice.die) {
        (Some(count @ 1..), Die::Sides(sides @ 2..)) if has_no_suffix => {
            Instruction::PlainDice { count, sides, role }
        }
        _ => Instruction::Dice(Box::new((dice, role))),
    }
}
