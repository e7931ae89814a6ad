//! Formula code is well formed.

use super::{Verdict, VerifyError, require};
use crate::{Dice, Instr, Pack, Query, Scope, limits};

/// What the places that name a formula need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub random: bool,
    pub fit_for_an_attribute: bool,
    count_nesting: usize,
}

/// The traits of each formula.
pub(super) fn verify(pack: &Pack) -> Verdict<Vec<Traits>> {
    let mut all = Vec::with_capacity(pack.formulas.len());
    let mut depths = Vec::new();
    for (index, formula) in pack.formulas.iter().enumerate() {
        let traits = stack(&formula.code, &mut depths)
            .and_then(|()| traits(&formula.code, &all))
            .map_err(|reason| VerifyError(format!("formula {index} {reason}")))?;
        all.push(traits);
    }
    Ok(all)
}

/// `depths` is scratch space for the stack's depth before each instruction.
fn stack(code: &[Instr], depths: &mut Vec<Option<usize>>) -> Verdict {
    depths.clear();
    depths.resize(code.len() + 1, None);
    depths[0] = Some(0);
    for (at, instr) in code.iter().enumerate() {
        let before = depths[at].ok_or_else(|| VerifyError("has code that never runs".into()))?;
        if let Instr::Lookup(entries) = *instr {
            require!(entries > 0, "looks up an empty list");
            require!((entries as usize) < before, "pops an empty stack");
        }
        require!(instr.operands() <= before, "pops an empty stack");
        let left = before - instr.operands();
        let mut arrive = |skipped: u32, depth: usize| {
            require!((skipped as usize) < code.len() - at, "skips past its end");
            let known = *depths[at + 1 + skipped as usize].get_or_insert(depth);
            require!(known == depth, "has branches that leave different stacks");
            Ok(())
        };
        match *instr {
            Instr::Skip(skipped) => arrive(skipped, left)?,
            Instr::SkipUnless(skipped) => arrive(0, left).and(arrive(skipped, left))?,
            _ => arrive(0, left + 1)?,
        }
    }
    require!(depths[code.len()] == Some(1), "does not leave exactly one number");
    Ok(())
}

fn traits(code: &[Instr], earlier: &[Traits]) -> Verdict<Traits> {
    let mut traits = Traits {
        random: code.iter().any(Instr::is_random),
        fit_for_an_attribute: code.iter().all(fits_an_attribute),
        count_nesting: 0,
    };
    for instr in code {
        match instr {
            Instr::Const(value) => {
                require!(!value.is_infinite(), "holds an infinite constant");
            }
            Instr::Dice(term) => dice(term)?,
            Instr::Query(_, Query::CountOf(_, predicate)) => {
                require!(predicate.index() < earlier.len(), "counts by a later formula");
                let predicate = earlier[predicate.index()];
                traits.random |= predicate.random;
                traits.count_nesting = traits.count_nesting.max(predicate.count_nesting + 1);
            }
            _ => {}
        }
    }
    require!(traits.count_nesting <= limits::FORMULA_NESTING, "nests `count_of` too deeply");
    Ok(traits)
}

fn dice(term: &Dice) -> Verdict {
    term.check().map_err(|why| VerifyError(format!("has dice that cannot be rolled: {why}")))
}

fn fits_an_attribute(instr: &Instr) -> bool {
    use Instr::*;
    match instr {
        Const(_) | Unary(_) | Binary(_) | Clamp | Lookup(_) | Skip(_) | SkipUnless(_) => true,
        Attr(scope, _) | Query(scope, crate::Query::HasTag(_)) => *scope == Scope::Bare,
        Query(..) | Context(_) | Value(_) | Dice(_) | Range | Chance => false,
    }
}
