//! Which formulas can change with nothing happening but the clock's going up.

use fracas_ir::{Pack, Query};

use super::Read;

/// By formula.
pub(super) fn clock_readers(pack: &Pack) -> Vec<bool> {
    use Query::*;
    let mut readers: Vec<bool> = Vec::with_capacity(pack.formulas.len());
    for formula in &pack.formulas {
        let reads_the_clock = Read::all(&formula.code).any(|read| match read {
            Read::Attr(..) | Read::Initiative(..) | Read::Context(_) | Read::Value(_) => false,
            Read::Query(_, query) => match query {
                Remaining(_) | RemainingFrom(..) | Cooldown(_) | Uses(_) => true,
                // Its entries may.
                Resist(_) => true,
                // A predicate's index is below its user's.
                CountOf(_, predicate) => readers[predicate.index()],
                Pool(_) | PoolMax(_) | HasTag(_) | HasAffect(_) | Stacks(_) | Absorbs(_) => false,
                HasAffectFrom(..) | StacksFrom(..) | Prevented(_) | InRoom(_) | Deaths => false,
                Count(_) | Charges(_) | Durability(_) | Threat(_) | Distance(_) => false,
                IsTargeting(_) | Is(_) | IsDead | IsPlayer | IsFighting | IsBusy => false,
            },
        });
        readers.push(reads_the_clock);
    }
    readers
}
