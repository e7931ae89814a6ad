//! A blow, and its parts.

use fracas_ir::{DamagePart, DamageTypeId, PoolId, math};
use smallvec::SmallVec;

use super::{Ready, mitigation::tame};
use crate::{
    eval::{BlowTags, Crit, Frame, Rolling, View},
    link::Number,
    rules::Exec,
    world::{Portion, Portions, Slot},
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

/// All of a blow that is of one type, with the pool that it is bound for.
#[derive(Clone, Copy)]
pub(super) struct Bound<'a> {
    pub portion: Portion,
    pub ready: &'a Ready,
}

impl Bound<'_> {
    #[inline(always)]
    pub fn pool(&self) -> PoolId {
        self.ready.armour.pool.id
    }
}

/// The same, once it is mitigated.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub damage_type: Option<DamageTypeId>,
    pub pool: PoolId,
    /// It may have overflowed; see [`raw`](Self::raw).
    pub rolled: f64,
    pub soaked: f64,
    /// What mitigation left, what reactions then left, and what wards and absorb pools took of that.
    pub kept: i64,
    pub amount: i64,
    pub absorbed: i64,
}

/// The parts that go to one pool. The rules are compiled once for a list and once for a part by itself,
/// which can then stay in registers.
pub(super) trait Parts {
    fn list(&self) -> &[Part];

    /// For the rest of the blow, which is not inlined.
    fn hand_over(self) -> impl AsMut<[Part]>;
}

impl Parts for Part {
    #[inline(always)]
    fn list(&self) -> &[Part] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn hand_over(self) -> impl AsMut<[Part]> {
        [self]
    }
}

impl Parts for &mut [Part] {
    #[inline(always)]
    fn list(&self) -> &[Part] {
        self
    }

    #[inline(always)]
    fn hand_over(self) -> impl AsMut<[Part]> {
        self
    }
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

impl Part {
    /// Each with what a pool that holds so much takes of it: of the first, first.
    #[inline(always)]
    pub fn shares(parts: &[Self], holds: i64) -> impl Iterator<Item = (&Self, i64)> {
        parts.iter().scan(holds, |left, part| {
            let applied = (part.amount - part.absorbed).min(*left);
            *left -= applied;
            Some((part, applied))
        })
    }

    /// Its size before mitigation.
    #[inline]
    pub fn raw(&self) -> f64 {
        tame(self.rolled)
    }

    /// All that mitigation took but soak.
    pub fn resisted(&self) -> f64 {
        math::max(self.raw(), 0.0) - self.soaked - self.kept as f64
    }

    pub fn portions(parts: &[Self], amount: impl Fn(&Self) -> f64) -> Portions {
        parts
            .iter()
            .map(|part| Portion { damage_type: part.damage_type, amount: amount(part) })
            .collect()
    }
}

impl View<'_> {
    /// `None` if the victim lacks the pool.
    #[inline(always)]
    pub(super) fn bound_for<'a>(
        &self,
        victim: Slot,
        portion: Portion,
        ready: &'a Ready,
    ) -> Option<Bound<'a>> {
        let bound = Bound { portion, ready };
        (self.world[victim].pools().get(bound.pool().index())?.max != 0).then_some(bound)
    }

    /// One for each type, with those that go to one pool together. `armour` is beside the blow's own parts.
    #[inline(always)]
    pub(super) fn sort_parts<'a>(
        &self,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &'a [Ready],
        parts: &mut SmallVec<[Bound<'a>; 4]>,
    ) {
        for (mut portion, ready) in blow.portions().zip(armour) {
            // Alone, a negative amount is told as it was rolled.
            if !blow.plus.is_empty() {
                portion.amount = math::max(portion.amount, 0.0);
            }
            if let Some(same) =
                parts.iter_mut().find(|part| part.portion.damage_type == portion.damage_type)
            {
                same.portion.amount += portion.amount;
            } else if let Some(part) = self.bound_for(victim, portion, ready) {
                match parts.iter().rposition(|other| other.pool() == part.pool()) {
                    Some(last) if last + 1 < parts.len() => parts.insert(last + 1, part),
                    _ => parts.push(part),
                }
            }
        }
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
            if !self.world.stage.tags(tags.chain).any(|has| has == tag) {
                tags.chain = self.world.stage.extend(tags.chain, &[tag]);
            }
        }
        tags
    }
}
