//! What each dice term is to its formula, which decides whether a critical rolls it again.

use fracas_ir::{Binary, Instr, Unary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DiceRole {
    #[default]
    Added,
    Subtracted,
    /// It only says how many other dice to roll, or how large: the `1d4` of `(1d4)d6`.
    Sizing,
}

/// The role that dice would have at each place in verified code.
pub(super) fn dice_roles(code: &[Instr]) -> Vec<DiceRole> {
    // Each value on the stack is the work of a stretch of code, so its start is all that is kept.
    let (mut starts, mut conditions, mut joins) = (Vec::new(), Vec::new(), Vec::new());
    // Where stretches begin and end.
    let (mut sign_turns, mut sizing) = (vec![false; code.len() + 1], vec![0i32; code.len() + 1]);
    let is_negative = |stretch: &[Instr]| matches!(stretch, [Instr::Const(value)] if *value < 0.0);
    for (at, instr) in code.iter().enumerate() {
        while let Some((_, start)) = joins.pop_if(|&mut (join, _)| join <= at) {
            starts.pop();
            starts.push(start);
        }
        let right = starts.last().copied().unwrap_or(at);
        let first_operand = starts.len().saturating_sub(instr.operands());
        let start = starts.drain(first_operand..).next().unwrap_or(at);
        let mut negate = |from: usize| {
            sign_turns[from] ^= true;
            sign_turns[at] ^= true;
        };
        match instr {
            Instr::SkipUnless(_) => {
                conditions.push(start);
                continue;
            }
            Instr::Skip(count) => {
                starts.pop();
                joins.push((at + 1 + *count as usize, conditions.pop().unwrap_or(at)));
                continue;
            }
            Instr::Unary(Unary::Neg) | Instr::Binary(Binary::Sub) => negate(right),
            Instr::Binary(Binary::Mul | Binary::Div)
                if is_negative(&code[right..at]) || is_negative(&code[start..right]) =>
            {
                negate(start);
            }
            Instr::Dice(_) => {
                sizing[start] += 1;
                sizing[at] -= 1;
            }
            _ => {}
        }
        starts.push(start);
    }

    let (mut is_subtracted, mut depth) = (false, 0);
    let role = |(turns, deeper): (bool, i32)| {
        (is_subtracted, depth) = (is_subtracted ^ turns, depth + deeper);
        match (depth, is_subtracted) {
            (1.., _) => DiceRole::Sizing,
            (_, true) => DiceRole::Subtracted,
            _ => DiceRole::Added,
        }
    };
    sign_turns.into_iter().zip(sizing).map(role).collect()
}
