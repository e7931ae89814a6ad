//! What each kind of work takes from the allowance, in a script's steps.
//!
//! A price is worked out from the pack as written, never from how much was really done, so that
//! neither a subscription nor a cache can change where a runaway stops.

use fracas_ir::{FormulaId, Instr, Pack};

pub(crate) const OP: u32 = 10;
pub(crate) const HANDLER: u32 = 2;
/// Starting a script, or telling a fault.
pub(crate) const SCRIPT_OR_FAULT: u32 = 20;
/// A bare summon, or the memory of a source.
pub(crate) const ENTITY: u32 = 200;

/// Text that is made for an event.
pub(crate) fn text(bytes: usize) -> u32 {
    each(bytes / 8)
}

/// So many things that each take about a step, such as dice.
pub(crate) fn each(things: usize) -> u32 {
    things.try_into().unwrap_or(u32::MAX)
}

/// Going through a list.
pub(crate) fn scan(entries: usize) -> u32 {
    each(entries / 8)
}

/// For each formula, the price of its code. Its dice and its predicates pay as they come.
pub(crate) struct FormulaPrices(Vec<u32>);

impl FormulaPrices {
    pub fn new(pack: &Pack) -> Self {
        let eighths = |instr: &Instr| if matches!(instr, Instr::Query(..)) { 8 } else { 1 };
        let price = |code: &[Instr]| scan(code.iter().map(eighths).sum());
        Self(pack.formulas.iter().map(|formula| price(&formula.code)).collect())
    }

    /// With a share of a step for each, since a list of the shortest formulas may be long.
    pub fn of(&self, formulas: impl IntoIterator<Item = FormulaId>) -> u32 {
        let eighths = formulas.into_iter().map(|id| self.0[id.index()] as usize * 8 + 2);
        scan(eighths.fold(0, usize::saturating_add))
    }
}
