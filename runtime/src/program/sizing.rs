//! Dice that only say how many others to roll, or how large: the `1d4` of `(1d4)d6`.

use std::collections::BTreeSet;

use fracas_ir::{Instr, Pack};

/// Each as the index of its formula and its place in that one's code.
pub(super) fn sizing_terms(pack: &Pack) -> BTreeSet<(usize, usize)> {
    let is_computed = |instr: &Instr| matches!(instr, Instr::Dice(_)) && instr.operands() > 0;
    let formulas = pack.formulas.iter().map(|formula| &formula.code).enumerate();
    formulas
        .filter(|(_, code)| code.iter().any(is_computed))
        .flat_map(|(formula, code)| places(code).map(move |at| (formula, at)))
        .collect()
}

fn places(code: &[Instr]) -> impl Iterator<Item = usize> {
    // Before each instruction, how many of the numbers on top will go into a count or a size.
    let mut wanted = vec![0; code.len() + 1];
    for (at, instr) in code.iter().enumerate().rev() {
        wanted[at] = match (instr, wanted[at + 1]) {
            (&Instr::Skip(count), _) => wanted[at + 1 + count as usize],
            // A condition goes where the result does, which is on top as the first branch ends.
            (&Instr::SkipUnless(count), 0) => wanted[at + (count as usize).max(1)].min(1),
            (Instr::SkipUnless(_), after) => after + 1,
            (Instr::Dice(_), 0) => instr.operands(),
            (_, 0) => 0,
            (_, after) => after - 1 + instr.operands(),
        };
    }
    (0..code.len()).filter(move |&at| matches!(code[at], Instr::Dice(_)) && wanted[at + 1] > 0)
}
