//! What formulas read: scopes, queries and the context of a run.

use fracas_ir::{
    AffectId, Context, DamageTypeId, FactId, Query, Resist, Scope, Word, math::number,
};

use super::{BlowTags, CheckFacts, Frame, View};
use crate::{
    link::{Cause, Read, price},
    world::{Instance, Matter, NEVER, NOBODY, Notices, Regard, Slot, Subject},
};

impl View<'_> {
    /// Whom a scope names.
    #[inline(always)]
    pub fn scope(&self, scope: Scope, frame: &Frame) -> Slot {
        match scope {
            Scope::Bare => frame.bare,
            Scope::Actor => frame.actor,
            Scope::Target => frame.target,
            Scope::Source => frame.source,
            Scope::Other => frame.other,
            Scope::Cast(index) => {
                self.world.stage.cast.get(index as usize).copied().unwrap_or(NOBODY)
            }
        }
    }

    /// Whose values a scope reads: for a source that is dead or gone, the memory of it.
    #[inline(always)]
    pub fn reader(&self, scope: Scope, frame: &Frame) -> Slot {
        let slot = self.scope(scope, frame);
        let is_remembered = scope == Scope::Source && frame.memory_of(slot) != NOBODY;
        if is_remembered && !self.world[slot].is_alive() {
            self.world.stage.notice(Notices::MEMORY);
            return frame.memory;
        }
        slot
    }

    /// Any read but `count_of`, which is the machine's.
    #[inline(always)]
    pub fn read_once(&self, read: &Read, frame: &Frame) -> f64 {
        match *read {
            Read::Attr(scope, attr) => self.world[self.reader(scope, frame)].attr(attr),
            Read::Initiative(scope, attr) => self.initiative(self.reader(scope, frame), attr),
            Read::Query(scope, query) => self.query(scope, query, frame),
            Read::Context(context) => self.context(context, frame),
            Read::Value(name) => self.world.stage.value(frame.values, name).unwrap_or(0.0),
        }
    }

    #[inline(never)]
    pub(super) fn query(self, scope: Scope, query: Query, frame: &Frame) -> f64 {
        let slot = self.reader(scope, frame);
        if slot == NOBODY {
            return 0.0;
        }
        let entity = &self.world[slot];
        let carried = |item| self.named_item(slot, item).map(|index| &entity.items[index]);
        let until = |deadline| self.world.until_for(slot, deadline) as f64;
        match query {
            Query::Pool(pool) => entity.pool(pool).value as f64,
            Query::PoolMax(pool) => entity.pool(pool).max as f64,
            Query::HasTag(tag) => number(self.has_tag(slot, tag)),
            Query::HasAffect(affect) => number(self.has_affect(slot, affect)),
            Query::HasAffectFrom(affect, from) => {
                number(self.instances_from(slot, affect, Some(from), frame).next().is_some())
            }
            Query::Stacks(affect) => self.stacks(scope, affect, None, frame),
            Query::StacksFrom(affect, from) => self.stacks(scope, affect, Some(from), frame),
            Query::Remaining(affect) => until(self.last_expiry(slot, affect, None, frame)),
            Query::RemainingFrom(affect, from) => {
                until(self.last_expiry(slot, affect, Some(from), frame))
            }
            Query::Absorbs(affect) => {
                entity.instances(affect).fold(0.0, |sum, instance| sum + instance.ward as f64)
            }
            Query::Prevented(tag) => number(self.is_prevented(slot, tag)),
            Query::Cooldown(ability) => self.own_cooldown(slot, ability) as f64,
            Query::Count(item) => self.item_count(slot, item) as f64,
            Query::Charges(item) => carried(item).map_or(0.0, |carried| carried.charges.into()),
            Query::Durability(item) => {
                carried(item).map_or(0.0, |carried| carried.durability.into())
            }
            Query::InRoom(room) => number(self.world.room_of(slot).word == Some(room)),
            Query::Threat(foe) => {
                self.world.stage.notice(Notices::THREAT_READ);
                self.regard(slot, self.reader(foe, frame)).threat
            }
            Query::Distance(other) => self.distance(slot, self.reader(other, frame)),
            Query::Deaths => entity.deaths.into(),
            // By who they are, and not by the memory that a dead source is read from.
            Query::Is(other) => {
                let one = self.scope(scope, frame);
                number(one != NOBODY && one == self.scope(other, frame))
            }
            Query::IsDead => number(!entity.is_alive()),
            Query::IsPlayer => number(entity.player),
            Query::IsFighting => number(entity.is_fighting()),
            Query::IsTargeting(foe) => {
                number(self.regard(slot, self.reader(foe, frame)).is_targeting)
            }
            Query::IsBusy => {
                number(entity.rare().recollection.map_or(entity.is_busy(), |then| then.was_busy))
            }
            Query::CountOf(..) => 0.0,
            Query::Resist(damage_type) => self.resist(slot, damage_type),
            Query::Uses(ability) => self.uses(slot, ability).map_or(0.0, |uses| uses.left() as f64),
        }
    }

    /// `attr` is `combat_order`.
    #[inline(never)]
    pub fn initiative(self, slot: Slot, attr: fracas_ir::AttrId) -> f64 {
        self.world.stage.notice(Notices::INITIATIVE_READ);
        self.world[slot].attr(attr)
    }

    /// With `from`, only those whose source it names. One who is missing is the source of none.
    fn instances_from(
        &self,
        bearer: Slot,
        affect: AffectId,
        from: Option<Scope>,
        frame: &Frame,
    ) -> impl Iterator<Item = &Instance> {
        let source = from.map(|from| {
            let source = self.scope(from, frame);
            // A memory is the source of its own affects, even where its original is not in the zone.
            let is_named = source != NOBODY || from == Scope::Source;
            if is_named && frame.memory_of(source) == bearer { bearer } else { source }
        });
        self.world[bearer].instances(affect).filter(move |instance| {
            source.is_none_or(|source| source == instance.source && source != NOBODY)
        })
    }

    #[inline(never)]
    fn stacks(self, scope: Scope, affect: AffectId, from: Option<Scope>, frame: &Frame) -> f64 {
        let slot = self.reader(scope, frame);
        match frame.own_stacks {
            Some(stacks)
                if frame.cause == Cause::Affect(affect).into()
                    && slot == frame.actor
                    && scope != Scope::Source
                    && from.is_none_or(|from| self.scope(from, frame) == frame.source) =>
            {
                stacks.get().into()
            }
            _ => (self.instances_from(slot, affect, from, frame))
                .fold(0.0, |sum, instance| sum + f64::from(instance.stacks)),
        }
    }

    /// 0 if time ends no such instance.
    fn last_expiry(&self, slot: Slot, affect: AffectId, from: Option<Scope>, frame: &Frame) -> u64 {
        let instances = self.instances_from(slot, affect, from, frame);
        instances
            .map(|instance| instance.expires)
            .filter(|&pulse| pulse != NEVER)
            .max()
            .unwrap_or(0)
    }

    /// How one stands toward another. Between a memory and its bearer, it is how they stood then.
    pub fn regard(&self, slot: Slot, other: Slot) -> Regard {
        let (this, that) = (&self.world[slot], &self.world[other]);
        match (this.rare().recollection, that.rare().recollection) {
            (Some(then), _) if then.bearer == other => then.toward_bearer,
            (_, Some(then)) if then.bearer == slot => then.from_bearer,
            _ => {
                let is_targeting = other != NOBODY && this.target == other;
                Regard { threat: this.threat_toward(other), is_targeting }
            }
        }
    }

    #[inline(never)]
    pub fn context(self, context: Context, frame: &Frame) -> f64 {
        match context {
            Context::Round => {
                self.world.stage.notice(Notices::ROUND);
                let actor = &self.world[frame.actor];
                if actor.is_fighting() {
                    (self.world.rounds.completed - actor.joined_round) as f64
                } else {
                    0.0
                }
            }
            Context::Magnitude => frame.magnitude,
            Context::CheckTotal => frame.check.unseal(self.world).total,
            Context::CheckMargin => frame.check.unseal(self.world).margin,
            Context::CheckSuccess => number(frame.check.success),
            Context::CheckHasTag(tag) => number(self.check_has_tag(&frame.check, tag)),
            Context::BlowHasTag(tag) => number(self.blow_has_tag(&frame.blow, tag)),
            Context::CheckIs(label) => number(frame.check.id.is_some_and(|id| {
                let labels = &self.program.checks[id.index()].band_words;
                labels.get(frame.check.band as usize) == Some(&Some(label))
            })),
            Context::CheckFace => frame.check.unseal(self.world).face.into(),
            Context::BlowAmount => {
                self.world.stage.matter(frame.matter).map_or(0.0, Matter::blow_amount)
            }
            Context::BlowAmountOf(kind) => {
                self.world.stage.matter(frame.matter).map_or(0.0, |matter| matter.amount_of(kind))
            }
            Context::Fact(fact) => self.fact(fact, [frame.actor, frame.target]),
            Context::CastHasTag(tag) => number(self.cast_has_tag(frame, tag)),
            Context::BlowRaw => self.world.stage.mitigation[0],
            Context::BlowResist => self.world.stage.mitigation[1],
            Context::BlowSoak => self.world.stage.mitigation[2],
            Context::BlowTaken => self.world.stage.mitigation[3],
            Context::ItemValue(name) => {
                self.world.stage.item.borrow().get(&self.program.pack[name])
            }
            Context::WeaponValue(name) => (self.world[frame.actor].weapon_values(self.program))
                .map_or(0.0, |values| values.get(&self.program.pack[name])),
            Context::SwingIndex => frame.swing.index.into(),
            Context::SwingCrit => number(frame.swing.crit),
            Context::DepletionAmount => frame.depletion.amount as f64,
            Context::DepletionApplied => frame.depletion.applied as f64,
            Context::DepletionOverflow => (frame.depletion.amount - frame.depletion.applied) as f64,
        }
    }

    /// `parties` are the actor and the target of whatever reads it.
    #[inline(never)]
    pub fn fact(&self, fact: FactId, [actor, target]: [Slot; 2]) -> f64 {
        let exchange = self.world.stage.exchange.borrow();
        let layers = match &*exchange {
            Some(exchange) => [exchange.given(), exchange.standing.as_ref()],
            None => [None, self.world[actor].facts_toward(target)],
        };
        let given = layers.into_iter().flatten().find_map(|layer| layer.fact(fact));
        given.unwrap_or(self.program.pack[fact].body)
    }

    #[inline(always)]
    pub fn applies(&self, entry: &Resist, victim: Slot) -> bool {
        entry.tag.is_none_or(|tag| self.has_tag(victim, tag))
    }

    /// As for a blow with no source and no other tag.
    #[inline(never)]
    fn resist(&self, slot: Slot, damage_type: DamageTypeId) -> f64 {
        let allowance = &self.world.stage.allowance;
        allowance.spend(self.program.damage_types[damage_type.index()].price);
        if allowance.is_overdrawn() {
            return f64::NAN;
        }
        let blow = BlowTags { damage_type: Some(damage_type), ..BlowTags::default() };
        let frame = Frame { source: NOBODY, blow, ..Frame::new(self.world, slot, slot) };
        let entries =
            self.program.pack[damage_type].resist.iter().filter(|entry| self.applies(entry, slot));
        let factors =
            entries.map(|entry| self.read_in(self.program.formulas.get(entry.factor), &frame));
        Some(factors.product::<f64>()).filter(|product| product.is_finite()).unwrap_or(f64::NAN)
    }

    #[inline(never)]
    fn check_has_tag(self, check: &CheckFacts, tag: Word) -> bool {
        let own = check.id.map_or(&[][..], |id| &self.program.pack[id].tags);
        self.world.stage.allowance.spend(price::scan(own.len()));
        own.contains(&tag) || self.world.stage.tags(check.tags).any(|has| has == tag)
    }

    #[inline(never)]
    fn cast_has_tag(self, frame: &Frame, tag: Word) -> bool {
        let Some(&Matter { subject: Subject::Cast(ability), .. }) =
            self.world.stage.matter(frame.matter)
        else {
            return false;
        };
        let tags = &self.program.pack[ability].tags;
        self.world.stage.allowance.spend(price::scan(tags.len()));
        tags.contains(&tag)
    }

    #[inline(always)]
    pub fn blow_has_tag(&self, blow: &BlowTags, tag: Word) -> bool {
        blow.marks.any_of(self.program.words[tag.index()].mark)
            || blow.damage_type.is_some_and(|id| self.program.damage_types[id.index()].tag == tag)
            || self.world.stage.tags(blow.chain).any(|has| has == tag)
    }

    #[inline]
    pub fn has_tag(&self, slot: Slot, tag: Word) -> bool {
        match self.program.words[tag.index()].given {
            given @ Some(_) => self.world[slot].bits.has(given),
            None => self.is_its_creatures(slot, tag),
        }
    }

    /// Only a script or an engine asks for a tag that has no bit.
    #[cold]
    fn is_its_creatures(&self, slot: Slot, tag: Word) -> bool {
        self.program.creatures[self.world[slot].creature().index()].tags.binary_search(&tag).is_ok()
    }

    #[inline]
    pub fn has_affect(&self, slot: Slot, affect: AffectId) -> bool {
        self.world[slot].instances(affect).next().is_some()
    }

    /// By an affect or by its room.
    pub fn is_prevented(&self, slot: Slot, tag: Word) -> bool {
        self.world[slot].bits.has(self.program.words[tag.index()].prevented)
            || self.world.room_of(slot).prevents.iter().any(|name| **name == self.program.pack[tag])
    }

    #[inline]
    pub fn distance(&self, first: Slot, second: Slot) -> f64 {
        self.distance_from(self.world[first].at, second)
    }

    /// The larger of the two coordinate differences; 0 if either has no coordinates.
    #[inline]
    pub fn distance_from(&self, point: Option<[f64; 2]>, slot: Slot) -> f64 {
        match (point, self.world[slot].at) {
            (Some([x, y]), Some([to_x, to_y])) => {
                (x - to_x).abs().max((y - to_y).abs()).min(f64::MAX)
            }
            _ => 0.0,
        }
    }

    /// The point that a run's ability was aimed at, else where its target stands.
    pub fn focus(&self, frame: &Frame) -> Option<[f64; 2]> {
        if frame.has_a_point { self.world.stage.point } else { self.world[frame.target].at }
    }
}
