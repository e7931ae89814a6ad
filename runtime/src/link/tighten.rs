//! Fewer and quicker instructions for the same result.

use fracas_ir::{Binary, Context, Query, Scope, Unary};

use super::{Instruction, Read, Whose};

pub(super) fn tighten(mut code: Vec<Instruction>) -> Vec<Instruction> {
    let mut landings = vec![0u32; code.len() + 1];
    code.iter_mut().filter_map(destination).for_each(|to| landings[*to] += 1);
    let mut is_dropped = vec![false; code.len()];
    for at in 0..code.len() {
        if let Some((decide, spare)) = decision(&code, &landings, at) {
            code[at] = decide;
            is_dropped[spare..][..2].fill(true);
        }
        let follows_a_truth = at > 0 && landings[at] == 0 && gives_a_truth(&code[at - 1]);
        is_dropped[at] |= follows_a_truth && matches!(code[at], Instruction::Unary(Unary::Truth));
    }

    let mut places = vec![0];
    places.extend(is_dropped.iter().scan(0, |kept, &is_dropped| {
        *kept += usize::from(!is_dropped);
        Some(*kept)
    }));
    code.iter_mut().filter_map(destination).for_each(|to| *to = places[*to]);
    let kept = code.into_iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped);
    kept.map(|(instruction, _)| shorten(instruction)).collect()
}

fn destination(instruction: &mut Instruction) -> Option<&mut usize> {
    use Instruction::{Decide, Jump, JumpUnless};
    if let Jump(to) | JumpUnless(to) | Decide(_, to) = instruction { Some(to) } else { None }
}

/// The test of an `and` or an `or` as one instruction, and where the two are that it makes needless.
fn decision(code: &[Instruction], landings: &[u32], at: usize) -> Option<(Instruction, usize)> {
    use Instruction::{Const, Decide, Jump, JumpUnless};
    let JumpUnless(otherwise) = code[at] else { return None };
    match code.get(otherwise - 1..=otherwise)? {
        // Nothing else lands on the constant, so passing over the jump is the same as taking it.
        [Jump(end), Const(zero)]
            if zero.to_bits() == 0 && *end == otherwise + 1 && landings[otherwise] == 1 =>
        {
            Some((Decide(false, *end), otherwise - 1))
        }
        [Jump(end), _] if otherwise == at + 3 && landings[at + 1..otherwise] == [0, 0] => {
            matches!(code[at + 1], Const(1.0)).then_some((Decide(true, *end), at + 1))
        }
        _ => None,
    }
}

fn gives_a_truth(instruction: &Instruction) -> bool {
    use Binary::{Eq, Ge, Gt, Le, Lt, Ne};
    use Context::{BlowHasTag, CheckHasTag, CheckIs};
    use Query::{HasAffect, HasTag, Prevented};
    matches!(
        instruction,
        Instruction::Binary(Lt | Le | Gt | Ge | Eq | Ne)
            | Instruction::BinaryWith(Lt | Le | Gt | Ge | Eq | Ne, _)
            | Instruction::Unary(Unary::Not | Unary::Truth)
            | Instruction::Read(Read::Query(_, HasTag(_) | HasAffect(_) | Prevented(_)))
            | Instruction::Read(Read::Context(BlowHasTag(_) | CheckHasTag(_) | CheckIs(_)))
    )
}

fn shorten(instruction: Instruction) -> Instruction {
    let Instruction::Read(read) = instruction else { return instruction };
    let whose = |scope| if scope == Scope::Bare { Whose::Bare } else { Whose::Target };
    match read {
        Read::Attr(scope @ (Scope::Bare | Scope::Target), attr) => {
            Instruction::Attr(whose(scope), attr)
        }
        Read::Query(scope @ (Scope::Bare | Scope::Target), Query::Pool(pool)) => {
            Instruction::Pool(whose(scope), pool)
        }
        Read::Query(scope @ (Scope::Bare | Scope::Target), Query::PoolMax(pool)) => {
            Instruction::PoolMax(whose(scope), pool)
        }
        Read::Attr(..)
        | Read::Initiative(..)
        | Read::Query(_, Query::CountOf(..))
        | Read::Value(_) => instruction,
        Read::Query(scope, query) => Instruction::Query(scope, query),
        Read::Context(context) => Instruction::Context(context),
    }
}
