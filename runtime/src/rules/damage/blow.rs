//! A blow, and its parts.

use fracas_ir::{DamagePart, DamageTypeId, PoolId};
use smallvec::SmallVec;

use super::Ready;
use crate::{
    eval::{BlowTags, Crit, Frame, Rolling, View},
    link::Number,
    rules::Exec,
    world::{Portion, Portions},
};

#[derive(Clone, Copy)]
pub(crate) struct Blow<'a> {
    /// Of the main part, whose type is among the tags. Raw, and not rounded.
    pub amount: f64,
    pub pool: Option<PoolId>,
    pub tags: BlowTags,
    /// One with no type has the main part's.
    pub plus: &'a [Portion],
}

/// All of a blow that is of one type, on its way down the funnel.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub damage_type: Option<DamageTypeId>,
    pub pool: Option<PoolId>,
    /// If a plan has it ready.
    pub armour: Option<&'a Ready>,
    pub raw: f64,
    pub soaked: f64,
    /// What mitigation left, what reactions then left, and what wards and absorb pools took of that.
    pub kept: i64,
    pub amount: i64,
    pub absorbed: i64,
}

impl Blow<'_> {
    #[inline(always)]
    pub fn new(amount: f64, pool: Option<PoolId>, tags: BlowTags) -> Self {
        Self { amount, pool, tags, plus: &[] }
    }

    #[inline(always)]
    pub fn main(&self) -> Portion {
        Portion { damage_type: self.tags.damage_type, amount: self.amount }
    }

    pub fn portions(&self) -> impl Iterator<Item = Portion> {
        let typed = |part: &Portion| Portion {
            damage_type: part.damage_type.or(self.tags.damage_type),
            ..*part
        };
        std::iter::once(self.main()).chain(self.plus.iter().map(typed))
    }

    /// The same blow with other parts, of which there is at least one.
    pub fn of<'p>(&self, portions: &'p [Portion]) -> Blow<'p> {
        let tags = BlowTags { damage_type: portions[0].damage_type, ..self.tags };
        Blow { amount: portions[0].amount, pool: self.pool, tags, plus: &portions[1..] }
    }
}

impl Part<'_> {
    /// All that mitigation took but soak.
    pub fn resisted(&self) -> f64 {
        self.raw.max(0.0) - self.soaked - self.kept as f64
    }

    pub fn portions(parts: &[Self], amount: impl Fn(&Self) -> f64) -> Portions {
        parts
            .iter()
            .map(|part| Portion { damage_type: part.damage_type, amount: amount(part) })
            .collect()
    }
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn part<'a>(
        &self,
        blow: &Blow<'_>,
        portion: Portion,
        armour: Option<&'a Ready>,
    ) -> Part<'a> {
        let Portion { damage_type, amount: raw } = portion;
        let of_its_type = || match damage_type {
            Some(id) => self.program.damage_types[id.index()].pool,
            None => self.program.pack.primary_pool,
        };
        let pool = blow.pool.or_else(|| armour.map_or_else(of_its_type, |ready| ready.armour.pool));
        Part { damage_type, pool, armour, raw, soaked: 0.0, kept: 0, amount: 0, absorbed: 0 }
    }

    /// One for each type, with those that go to one pool together. `armour` is beside the blow's own parts.
    pub(super) fn parts<'a>(
        &self,
        blow: &Blow<'_>,
        armour: &'a [Ready],
    ) -> SmallVec<[Part<'a>; 4]> {
        let mut parts = SmallVec::<[Part<'a>; 4]>::new();
        for (index, Portion { damage_type, amount }) in blow.portions().enumerate() {
            // Alone, a negative amount is told as it was rolled.
            let amount = if blow.plus.is_empty() { amount } else { amount.max(0.0) };
            if let Some(same) = parts.iter_mut().find(|part| part.damage_type == damage_type) {
                same.raw += amount;
            } else {
                let part = self.part(blow, Portion { damage_type, amount }, armour.get(index));
                let last_of_its_pool = parts.iter().rposition(|other| other.pool == part.pool);
                parts.insert(last_of_its_pool.map_or(parts.len(), |last| last + 1), part);
            }
        }
        parts
    }
}

impl Exec<'_> {
    /// Rolls an entry of `plus`, under the run's critical unless it declines.
    pub fn roll_part(
        &mut self,
        part: &DamagePart,
        amount: &Number,
        scale: f64,
        frame: &Frame,
    ) -> Portion {
        let crit = if part.never_critical { Crit::NONE } else { frame.crit };
        let amount = self.roll(amount, frame, Rolling::times(crit.dice)) * scale * crit.mult;
        Portion { damage_type: part.damage_type, amount }
    }

    /// A blow's tags, with these types among them.
    pub fn tags_of(
        &mut self,
        mut tags: BlowTags,
        types: impl Iterator<Item = Option<DamageTypeId>>,
    ) -> BlowTags {
        for id in types.filter(|&id| id != tags.damage_type).flatten() {
            let tag = self.program.damage_types[id.index()].tag;
            if tag.is_some_and(|tag| !self.world.stage.tags(tags.chain).any(|has| has == tag)) {
                tags.chain = self.world.stage.extend(tags.chain, tag.as_slice());
            }
        }
        tags
    }
}
