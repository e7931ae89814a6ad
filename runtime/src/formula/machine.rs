//! The stack machine.

use fracas_ir::{Instr, math};
use smallvec::SmallVec;

/// Runs verified code. It does the arithmetic and the skips; `outside` gives what is read or drawn,
/// from the instruction and its operands.
#[inline]
pub(crate) fn execute(code: &[Instr], mut outside: impl FnMut(&Instr, &[f64]) -> f64) -> f64 {
    if let [only @ (Instr::Query(..) | Instr::Value(_))] = code {
        return outside(only, &[]);
    }
    let mut stack: SmallVec<[f64; 32]> = SmallVec::new();
    let mut next = 0;
    while let Some(instr) = code.get(next) {
        next += 1;
        let first = stack.len() - instr.operands();
        let operands = &stack[first..];
        let result = match *instr {
            Instr::Const(value) => Some(value),
            Instr::Unary(op) => Some(op.apply(operands[0])),
            Instr::Binary(op) => Some(op.apply(operands[0], operands[1])),
            Instr::Clamp => Some(math::clamp(operands[0], operands[1], operands[2])),
            Instr::Lookup(_) => Some(math::lookup(operands[0], &operands[1..])),
            Instr::SkipUnless(_) if math::truth(operands[0]) => None,
            Instr::SkipUnless(count) | Instr::Skip(count) => {
                next += count as usize;
                None
            }
            _ => Some(outside(instr, operands)),
        };
        stack.truncate(first);
        if let Some(result) = result {
            stack.push(result);
        }
    }
    stack[0]
}
