//! A reaction can be tested without a draw, and holds only what its checkpoint heeds.

use super::{Verdict, code::Traits, nesting::Nesting, require};
use crate::{Checkpoint, Currency, Handler, Ops, Pack};

pub(super) fn verify(pack: &Pack, formulas: &[Traits], nesting: &Nesting) -> Verdict {
    for (index, reaction) in pack.reactions.iter().enumerate() {
        let names_a_party = reaction.by.is_named() || reaction.against.is_named();
        require!(names_a_party, "reaction {index} names no party");
        let of_pools = reaction.costs.iter().all(|cost| matches!(cost.of, Currency::Pool(_)));
        require!(of_pools, "reaction {index} costs something other than pools");
        let random = reaction.tests().any(|id| formulas[id.index()].random);
        require!(!random, "reaction {index} has randomness where none is allowed");
    }
    let fitting = fitting_checkpoints(pack, nesting);
    for handler in pack.handlers() {
        if let Handler::ReactionOps(checkpoint, id) = *handler {
            let fits = fitting[id.index()] & bit(checkpoint) != 0;
            require!(fits, "reaction {} cannot stand under `{checkpoint:?}`", id.0);
        }
    }
    Ok(())
}

fn bit(checkpoint: Checkpoint) -> u16 {
    1 << checkpoint as u16
}

/// For each reaction, the checkpoints that heed every op that it may run.
fn fitting_checkpoints(pack: &Pack, nesting: &Nesting) -> Vec<u16> {
    if pack.reactions.is_empty() {
        return Vec::new();
    }
    let those = |test: &dyn Fn(Checkpoint) -> bool| -> u16 {
        Checkpoint::OF_DATA.into_iter().filter(|&point| test(point)).map(bit).sum()
    };
    let every = those(&|_| true);
    let of_all = |of_ops: &[u16], ops: &Ops| {
        ops.iter().fold(every, |all, op| all & of_ops[nesting.stand_ins[op.index()]])
    };
    let mut of_ops = vec![every; pack.ops.len()];
    for &index in &nesting.inner_first {
        let (op, changes) = (&pack.ops[index], pack.ops[index].kind.changes());
        let own = those(&|point| changes.iter().all(|&change| point.heeds(change)));
        of_ops[index] = own & of_all(&of_ops, &op.nested(pack));
    }
    pack.reactions.iter().map(|reaction| of_all(&of_ops, &reaction.ops)).collect()
}
