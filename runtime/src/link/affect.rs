//! Affects, with what bearing one would otherwise have to look up.

use fracas_ir::{AffectId, Handler, Modifier, Pack};

use super::{
    Barred, Bit, Formulas, Hearing, Named, SourceReaders, WordLink, listens, price, reads_source,
};

pub(crate) struct AffectLink {
    pub listens: u32,
    pub hearing: Hearing,
    pub barred: Barred,
    /// Its tags, and what it prevents.
    pub bits: Box<[Bit]>,
    pub has_damage_factors: bool,
    pub is_ward: bool,
    pub suspends_death: bool,
    /// Whether it may read its source after that one is dead or gone.
    pub remembers_source: bool,
    /// Beside its modifiers.
    pub modifiers: Box<[ModifierLink]>,
    /// Of applying it, and of its `damage_taken_mult`.
    pub price: u32,
    pub factors_price: u32,
}

/// What a modifier's value names, and so is not multiplied by again.
#[derive(Clone, Copy)]
pub(crate) struct ModifierLink {
    pub names_magnitude: bool,
    pub names_own_stacks: bool,
}

impl AffectLink {
    pub(super) fn all(pack: &Pack, formulas: &Formulas, words: &[WordLink]) -> Vec<Self> {
        let mut readers = SourceReaders::new(pack);
        let link = |index: usize| Self::new(pack, formulas, words, &mut readers, index.into());
        (0..pack.affects.len()).map(link).collect()
    }

    fn new(
        pack: &Pack,
        formulas: &Formulas,
        words: &[WordLink],
        readers: &mut SourceReaders<'_>,
        id: AffectId,
    ) -> Self {
        let def = &pack[id];
        let modifier = |modifier: &Modifier| {
            let named = Named::by(pack, modifier.value);
            let names_own_stacks = named.stacks.iter().any(|stacks| stacks.1 == id);
            ModifierLink { names_magnitude: named.magnitude, names_own_stacks }
        };
        let modifiers: Box<[ModifierLink]> = def.modifiers.iter().map(modifier).collect();
        let values = || def.modifiers.iter().map(|modifier| modifier.value);
        let reworked = values().zip(&modifiers).filter(|(_, link)| link.names_own_stacks);
        let reworked: Vec<_> = reworked.map(|(value, _)| value).collect();

        let remembers_source = reads_source(pack, &reworked)
            || def.on_tick.iter().chain(&def.on_expire).any(|&op| readers.may_read(op))
            || def.handlers.iter().any(|handler| match handler {
                Handler::Ops(_, ops) => ops.iter().any(|&op| readers.may_read(op)),
                &Handler::ReactionOps(_, id) => {
                    reads_source(pack, &pack[id].tests().collect::<Vec<_>>())
                        || pack[id].ops.iter().any(|&op| readers.may_read(op))
                }
                Handler::Script(..) | Handler::Reaction(..) => true,
            });
        let keys = [def.duration, def.turns, def.max_stacks, def.tick_every].into_iter().flatten();
        let lists = def.tags.len() + def.prevents.len() + def.handlers.len();
        Self {
            listens: listens(&def.handlers),
            hearing: Hearing::of(pack, &def.handlers),
            barred: Barred::of(def.prevents.iter().map(|&tag| pack[tag].as_str())),
            bits: Bit::all_of(def, words),
            has_damage_factors: !def.damage_taken_mult.is_empty(),
            is_ward: def.absorbs.is_some(),
            suspends_death: def.suspends_death,
            remembers_source,
            modifiers,
            price: formulas.price(values().chain(keys)).saturating_add(price::scan(lists)),
            factors_price: formulas.price(def.damage_taken_mult.iter().map(|entry| entry.factor)),
        }
    }
}
