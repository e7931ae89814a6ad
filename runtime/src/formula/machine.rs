//! The stack machine.

use fracas_ir::{Instr, math};

/// Runs verified code. It does the arithmetic and the skips; `outside` gives what is read or drawn,
/// from the instruction and its operands.
#[inline]
pub(crate) fn execute(code: &[Instr], mut outside: impl FnMut(&Instr, &[f64]) -> f64) -> f64 {
    const SHORT: usize = 16;
    // No instruction pushes more than one number, so the code's length bounds the stack.
    let (mut short, mut long) = ([0.0; SHORT], smallvec::SmallVec::<[f64; 128]>::new());
    let stack: &mut [f64] = if code.len() <= SHORT {
        &mut short
    } else {
        long.resize(code.len(), 0.0);
        &mut long
    };
    let (mut next, mut depth) = (0, 0);
    while let Some(instr) = code.get(next) {
        next += 1;
        let (popped, result) = match *instr {
            Instr::Const(value) => (0, value),
            Instr::Unary(op) => (1, op.apply(stack[depth - 1])),
            Instr::Binary(op) => (2, op.apply(stack[depth - 2], stack[depth - 1])),
            Instr::SkipUnless(count) => {
                depth -= 1;
                next += if math::truth(stack[depth]) { 0 } else { count as usize };
                continue;
            }
            Instr::Skip(count) => {
                next += count as usize;
                continue;
            }
            _ => {
                let operands = &stack[depth - instr.operands()..depth];
                let result = match instr {
                    Instr::Clamp => math::clamp(operands[0], operands[1], operands[2]),
                    Instr::Lookup(_) => math::lookup(operands[0], &operands[1..]),
                    _ => outside(instr, operands),
                };
                (operands.len(), result)
            }
        };
        depth = depth - popped + 1;
        stack[depth - 1] = result;
    }
    stack[0]
}
