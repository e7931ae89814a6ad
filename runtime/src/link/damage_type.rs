//! Damage types, with what the funnel would otherwise look up.

use std::collections::HashMap;

use fracas_ir::{AttrId, DamageType, Def, FormulaId, Pack, PoolId, Resist, Word, find};

use super::Formulas;

pub(crate) struct DamageTypeLink {
    pub pool: Option<PoolId>,
    pub soak: Option<AttrId>,
    pub tag: Word,
    pub resist: Box<[Resist]>,
    pub mitigate: Option<FormulaId>,
    /// Of its `resist` and its `mitigate`.
    pub price: u32,
}

/// The word of each damage type, added where the pack lacks it: a script may ask for any type as a tag.
pub(super) fn tags_of_types(pack: &mut Pack) -> Vec<Word> {
    let known: HashMap<String, usize> = pack.words.iter().cloned().zip(0..).collect();
    let tag = |def: &Def<DamageType>| {
        Word::from(known.get(&def.name).copied().unwrap_or_else(|| {
            pack.words.push(def.name.clone());
            pack.words.len() - 1
        }))
    };
    pack.damage_types.iter().map(tag).collect()
}

impl DamageTypeLink {
    pub(super) fn new(pack: &Pack, formulas: &Formulas, def: &Def<DamageType>, tag: Word) -> Self {
        Self {
            pool: def.target_resource.or(pack.primary_pool),
            soak: find(&pack.attributes, &format!("soak_{}", def.name)),
            tag,
            resist: def.resist[..].into(),
            mitigate: def.mitigate,
            price: formulas.price(def.resist.iter().map(|entry| entry.factor).chain(def.mitigate)),
        }
    }
}
