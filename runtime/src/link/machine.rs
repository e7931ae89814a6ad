//! The stack machine.

use fracas_ir::{Instr, math};

const SHORT: usize = 8;

/// Runs verified code. It does the arithmetic and the skips; `outside` gives what is read or drawn,
/// from the instruction and its operands.
#[inline]
pub(crate) fn execute(code: &[Instr], mut outside: impl FnMut(&Instr, &[f64]) -> f64) -> f64 {
    // No instruction pushes more than one number, so the code's length bounds the stack.
    let (mut short, mut long) = ([0.0; SHORT], smallvec::SmallVec::<[f64; 128]>::new());
    let stack: &mut [f64] = if code.len() <= SHORT {
        &mut short
    } else {
        long.resize(code.len(), 0.0);
        &mut long
    };
    // The number on top is kept apart. The first push puts a dummy below it.
    let (mut top, mut below, mut rest) = (0.0, 0, code);
    while let [instr, after @ ..] = rest {
        rest = after;
        match *instr {
            Instr::Unary(op) => top = op.apply(top),
            Instr::Binary(op) => {
                below -= 1;
                top = op.apply(stack[below], top);
            }
            Instr::Const(right) if let [Instr::Binary(op), after @ ..] = rest => {
                (top, rest) = (op.apply(top, right), after);
            }
            Instr::Skip(count) => rest = &rest[count as usize..],
            Instr::SkipUnless(count) => {
                if !math::truth(top) {
                    rest = &rest[count as usize..];
                }
                below -= 1;
                top = stack[below];
            }
            _ => {
                stack[below] = top;
                below += 1;
                top = match *instr {
                    Instr::Const(value) => value,
                    Instr::Attr(..) => outside(instr, &[]),
                    _ => {
                        let operands = &stack[below - instr.operands()..below];
                        below -= operands.len();
                        match instr {
                            Instr::Clamp => math::clamp(operands[0], operands[1], operands[2]),
                            Instr::Lookup(_) => math::lookup(operands[0], &operands[1..]),
                            _ => outside(instr, operands),
                        }
                    }
                };
            }
        }
    }
    top
}
