//! Damage types, with as much of their way down the funnel as is the same for everyone.

use fracas_ir::{AttrId, DamageType, Def, Pack, PoolId, Word, find};

use super::names::{Known, Names};

/// Keeps the copies of a list of buffers in step with the pack's size.
const MOST_BUFFERS: usize = 8;

pub(crate) struct DamageTypeLink {
    pub pool: Option<PoolId>,
    pub soak: Option<AttrId>,
    pub tag: Option<Word>,
    /// The whole of `resist`, where it is the same for everyone.
    pub flat_resist: Option<f64>,
    pub plain: Option<PlainRoute>,
}

/// A way that meets only numbers: no invulnerability, a flat `resist`, and a pool with a maximum.
pub(crate) struct PlainRoute {
    pub pool: PoolId,
    pub resist: f64,
    pub buffers: Box<[PoolId]>,
}

impl DamageTypeLink {
    pub(super) fn new(
        pack: &Pack,
        names: &Names,
        known: &Known,
        buffers: &[Vec<PoolId>],
        def: &Def<DamageType>,
    ) -> Self {
        let flat_resist = def.resist.iter().try_fold(1.0, |product, entry| {
            let factor = pack[entry.factor].as_constant()?;
            (entry.tag.is_none() && factor.is_finite()).then_some(product * factor)
        });
        let pool = def.target_resource.or(pack.primary_pool);
        let plain = (pool.zip(flat_resist))
            .filter(|&(pool, _)| known.invulnerability.is_none() && pack[pool].max_attr.is_some())
            .filter(|&(pool, _)| buffers[pool.index()].len() <= MOST_BUFFERS)
            .map(|(pool, resist)| PlainRoute {
                pool,
                resist,
                buffers: buffers[pool.index()][..].into(),
            });
        Self {
            pool,
            soak: find(&pack.attributes, &format!("soak_{}", def.name)),
            tag: names.word(&def.name),
            flat_resist,
            plain,
        }
    }
}
