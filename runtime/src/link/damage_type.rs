//! Damage types, with what the funnel would otherwise look up.

use fracas_ir::{AttrId, DamageType, Def, FormulaId, Pack, PoolId, Resist, Word, find};

use super::{Formulas, Names};

pub(crate) struct DamageTypeLink {
    pub pool: Option<PoolId>,
    pub soak: Option<AttrId>,
    pub tag: Option<Word>,
    pub resist: Box<[Resist]>,
    pub mitigate: Option<FormulaId>,
    /// Of its `resist` and its `mitigate`.
    pub price: u32,
}

impl DamageTypeLink {
    pub(super) fn new(
        pack: &Pack,
        names: &Names,
        formulas: &Formulas,
        def: &Def<DamageType>,
    ) -> Self {
        Self {
            pool: def.target_resource.or(pack.primary_pool),
            soak: find(&pack.attributes, &format!("soak_{}", def.name)),
            tag: names.word(&def.name),
            resist: def.resist[..].into(),
            mitigate: def.mitigate,
            price: formulas.price(def.resist.iter().map(|entry| entry.factor).chain(def.mitigate)),
        }
    }
}
