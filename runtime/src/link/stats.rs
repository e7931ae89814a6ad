//! Attributes and pools, with what follows when one changes.

use fracas_ir::{AttrId, FormulaId, Pack, PoolId, Regen};

use super::{Basis, DamageTypeLink, Read, planned::planned_attributes};

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct AttrLink {
    /// By any item or affect of the pack.
    pub is_modified: bool,
    pub caps_a_pool: bool,
    pub feeds_regeneration: bool,
    /// Plans fold it, so it is part of a fighter's stance.
    pub shapes_plans: bool,
    /// Some modifier of it has a `group`.
    pub has_groups: bool,
    /// It has a `min` or a `max`.
    pub is_bounded: bool,
    pub orders_fighters: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct PoolLink {
    pub id: PoolId,
    pub absorbs: bool,
    pub is_vital: bool,
    /// Whether a change to it may give regeneration something to do, out of a fight and in one.
    pub wakes_regeneration: [bool; 2],
}

pub(crate) struct RegenLink {
    pub pool: PoolId,
    pub regen: Regen,
    /// Its amount changes only with the entity's own attributes and pools.
    pub is_steady: bool,
}

impl RegenLink {
    pub(super) fn all(pack: &Pack) -> Vec<Self> {
        let link = |(index, regen): (usize, Option<Regen>)| {
            let mut bases = bases(pack, regen?.amount);
            let is_steady = bases.all(|basis| matches!(basis, Basis::Attribute(..) | Basis::Pools));
            Some(Self { pool: index.into(), regen: regen?, is_steady })
        };
        pack.pools.iter().map(|def| def.regen).enumerate().filter_map(link).collect()
    }
}

impl AttrLink {
    pub(super) fn all(pack: &Pack, damage_types: &[DamageTypeLink]) -> Vec<Self> {
        let link = |def: &fracas_ir::Def<fracas_ir::Attribute>| Self {
            is_bounded: def.min.is_some() || def.max.is_some(),
            orders_fighters: def.name == "combat_order",
            ..Self::default()
        };
        let mut links: Vec<Self> = pack.attributes.iter().map(link).collect();
        let of_affects = pack.affects.iter().flat_map(|def| &def.modifiers);
        for modifier in of_affects.chain(pack.items.iter().flat_map(|def| &def.modifiers)) {
            links[modifier.attr.index()].is_modified = true;
        }
        for pool in &pack.pools {
            if let Some(cap) = pool.max_attr {
                links[cap.index()].caps_a_pool = true;
            }
            for attr in pool.regen.iter().flat_map(|regen| attributes_read(pack, regen.amount)) {
                links[attr.index()].feeds_regeneration = true;
            }
        }
        let modifiers = (pack.affects.iter().flat_map(|def| &def.modifiers))
            .chain(pack.items.iter().flat_map(|def| &def.modifiers));
        for modifier in modifiers {
            links[modifier.attr.index()].has_groups |= modifier.group.is_some();
        }
        for attr in planned_attributes(pack, damage_types) {
            links[attr.index()].shapes_plans = !links[attr.index()].orders_fighters;
        }
        links
    }
}

impl PoolLink {
    /// Nobody has it.
    pub const NONE: Self = Self {
        id: PoolId(u32::MAX),
        absorbs: false,
        is_vital: false,
        wakes_regeneration: [false; 2],
    };

    pub(super) fn all(pack: &Pack, regenerating: &[RegenLink]) -> Vec<Self> {
        let when = |link: &RegenLink| [true, link.regen.in_combat];
        let either =
            |first: [bool; 2], second: [bool; 2]| [first[0] | second[0], first[1] | second[1]];
        let reads_pools =
            |link: &&RegenLink| bases(pack, link.regen.amount).any(|basis| basis == Basis::Pools);
        let wakes_regeneration =
            regenerating.iter().filter(reads_pools).map(when).fold([false; 2], either);
        let link = |(index, def): (usize, &fracas_ir::Def<fracas_ir::Pool>)| Self {
            id: index.into(),
            absorbs: def.max_attr.is_none(),
            is_vital: def.vital,
            wakes_regeneration,
        };
        let mut links: Vec<Self> = pack.pools.iter().enumerate().map(link).collect();
        for link in regenerating {
            links[link.pool.index()].wakes_regeneration = either(wakes_regeneration, when(link));
        }
        links
    }
}

pub(super) fn buffers(pack: &Pack) -> Vec<Vec<PoolId>> {
    let mut buffers = vec![Vec::new(); pack.pools.len()];
    for (index, def) in pack.pools.iter().enumerate() {
        if let Some(fronted) = def.fronts {
            buffers[fronted.index()].push(index.into());
        }
    }
    buffers
}

fn bases(pack: &Pack, formula: FormulaId) -> impl Iterator<Item = Basis> {
    Read::all(&pack[formula].code).map(Read::basis)
}

pub(super) fn attributes_read(pack: &Pack, formula: FormulaId) -> impl Iterator<Item = AttrId> {
    bases(pack, formula)
        .filter_map(|basis| if let Basis::Attribute(_, attr) = basis { Some(attr) } else { None })
}
