//! Tactics, with what trying one would otherwise have to look up.

use fracas_ir::{Pack, Tactic};

use super::{Formulas, Number};

pub(crate) struct TacticLink {
    pub def: Tactic,
    pub when: Number,
    pub when_price: u32,
    /// Its ability has neither `uses` nor shared cooldowns.
    pub cools_alone: bool,
}

impl TacticLink {
    pub(super) fn new(pack: &Pack, formulas: &Formulas, def: &Tactic) -> Self {
        let ability = &pack[def.ability];
        Self {
            def: *def,
            when: def.when.map_or(Number::ONE, |when| formulas.written(when)),
            when_price: formulas.price(def.when),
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
