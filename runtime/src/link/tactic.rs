//! Tactics, with what trying one would otherwise have to look up.

use fracas_ir::{Pack, Tactic};

use super::{Formulas, Number};

pub(crate) struct TacticLink {
    pub def: Tactic,
    /// Its place among its creature's.
    pub entry: usize,
    pub when: Number,
    /// Of each try: a step, and its `when`.
    pub price: u32,
    /// Its ability has neither `uses` nor shared cooldowns.
    pub cools_alone: bool,
}

impl TacticLink {
    pub(super) fn new(pack: &Pack, formulas: &Formulas, (entry, def): (usize, &Tactic)) -> Self {
        let ability = &pack[def.ability];
        Self {
            def: *def,
            entry,
            when: def.when.map_or(Number::ONE, |when| formulas.written(when)),
            price: formulas.price(def.when).saturating_add(1),
            cools_alone: ability.uses.is_none() && ability.shared_cooldowns.is_empty(),
        }
    }
}

impl std::ops::Deref for TacticLink {
    type Target = Tactic;

    #[inline(always)]
    fn deref(&self) -> &Tactic {
        &self.def
    }
}
