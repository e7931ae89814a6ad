//! The pack's formulas, linked.

use fracas_ir::{FormulaId, Instr, Pack};

use super::{Number, fold, price};

pub(crate) struct Formulas {
    numbers: Vec<Number>,
    /// In eighths of a step. Its dice and its predicates pay as they come.
    prices: Vec<u32>,
}

impl Formulas {
    pub(super) fn new(pack: &Pack) -> Self {
        let eighths = |instr: &Instr| if matches!(instr, Instr::Query(..)) { 8 } else { 1 };
        let codes = pack.formulas.iter().map(|formula| &formula.code);
        Self {
            numbers: (0..codes.len()).map(|index| fold(pack, index.into(), |_| None)).collect(),
            prices: codes
                .map(|code| price::each(1 + code.iter().map(eighths).sum::<usize>()))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn get(&self, formula: FormulaId) -> &Number {
        &self.numbers[formula.index()]
    }

    /// A copy that allocates nothing.
    #[inline]
    pub fn written(&self, formula: FormulaId) -> Number {
        match self.get(formula) {
            Number::Code(_) => Number::Written(formula),
            short => short.clone(),
        }
    }

    #[inline]
    pub fn price(&self, formulas: impl IntoIterator<Item = FormulaId>) -> u32 {
        let eighths = formulas.into_iter().map(|id| u64::from(self.prices[id.index()]));
        (eighths.sum::<u64>() / 8).try_into().unwrap_or(u32::MAX)
    }
}
