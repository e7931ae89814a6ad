//! Damage types, with what the funnel would otherwise look up.

use fracas_ir::{AttrId, DamageType, Def, Pack, PoolId, Word, find};

use super::{Names, price::FormulaPrices};

pub(crate) struct DamageTypeLink {
    pub pool: Option<PoolId>,
    pub soak: Option<AttrId>,
    pub tag: Option<Word>,
    /// The whole of `resist`, where it is the same for everyone.
    pub flat_resist: Option<f64>,
    /// Of its `resist`.
    pub price: u32,
}

impl DamageTypeLink {
    pub(super) fn new(
        pack: &Pack,
        names: &Names,
        prices: &FormulaPrices,
        def: &Def<DamageType>,
    ) -> Self {
        let flat_resist = def.resist.iter().try_fold(1.0, |product, entry| {
            let factor = pack[entry.factor].as_constant()?;
            (entry.tag.is_none() && factor.is_finite()).then_some(product * factor)
        });
        let pool = def.target_resource.or(pack.primary_pool);
        Self {
            pool,
            soak: find(&pack.attributes, &format!("soak_{}", def.name)),
            tag: names.word(&def.name),
            flat_resist,
            price: prices.of(def.resist.iter().map(|entry| entry.factor)),
        }
    }
}
