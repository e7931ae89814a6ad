//! What formulas read: scopes, queries and the context of a run.

use fracas_ir::{AffectId, Context, Query, Scope, Word, math::number};

use crate::{
    rules::{Frame, Marks, View},
    world::{Cooling, NEVER, NOBODY, Slot},
};

impl View<'_> {
    /// Whom a scope names.
    fn scope(&self, scope: Scope, frame: &Frame) -> Slot {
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
    #[inline]
    pub fn reader(&self, scope: Scope, frame: &Frame) -> Slot {
        let remembered = scope == Scope::Source
            && frame.memory != NOBODY
            && !self.world[frame.source].is_alive();
        if remembered { frame.memory } else { self.scope(scope, frame) }
    }

    /// Any query but `count_of`.
    pub(super) fn query(&self, scope: Scope, query: Query, frame: &Frame) -> f64 {
        let slot = self.reader(scope, frame);
        if slot == NOBODY {
            return 0.0;
        }
        let entity = &self.world[slot];
        let held = |item| self.named_item(slot, item).map(|index| entity.items[index]);
        match query {
            Query::Pool(pool) => entity.pool(pool).value as f64,
            Query::PoolMax(pool) => entity.pool(pool).max as f64,
            Query::HasTag(tag) => number(self.has_tag(slot, tag)),
            Query::HasAffect(affect) => number(self.has_affect(slot, affect)),
            Query::Stacks(affect) => {
                entity.instances(affect).fold(0.0, |sum, instance| sum + f64::from(instance.stacks))
            }
            Query::Remaining(affect) => {
                let timed = entity.instances(affect).filter(|instance| instance.expires != NEVER);
                timed.map(|instance| self.world.until(instance.expires)).max().unwrap_or(0) as f64
            }
            Query::Prevented(tag) => number(self.is_prevented(slot, tag)),
            Query::Cooldown(ability) => self.cooldown(slot, Cooling::Ability(ability)) as f64,
            Query::Count(item) => self.item_count(slot, item) as f64,
            Query::Charges(item) => held(item).map_or(0.0, |held| held.charges.into()),
            Query::Durability(item) => held(item).map_or(0.0, |held| held.durability.into()),
            Query::InRoom(room) => number(self.world.room_of(slot).word == Some(room)),
            Query::Threat(foe) => entity.threat_toward(self.scope(foe, frame)),
            Query::Distance(other) => self.distance(slot, self.reader(other, frame)),
            Query::Deaths => entity.deaths.into(),
            Query::IsDead => number(!entity.is_alive()),
            Query::IsPlayer => number(entity.player),
            Query::IsFighting => number(entity.is_fighting()),
            Query::IsTargeting(foe) => {
                number(entity.target != NOBODY && entity.target == self.scope(foe, frame))
            }
            Query::IsBusy => number(entity.is_busy()),
            Query::CountOf(..) => 0.0,
        }
    }

    #[inline]
    pub(super) fn context(&self, context: Context, frame: &Frame) -> f64 {
        match context {
            Context::Round => {
                let actor = &self.world[frame.actor];
                if actor.is_fighting() {
                    (self.world.rounds.completed - actor.joined_round) as f64
                } else {
                    0.0
                }
            }
            Context::Magnitude => frame.magnitude,
            Context::CheckTotal => self.world.stage.unseal(&frame.check).total,
            Context::CheckMargin => self.world.stage.unseal(&frame.check).margin,
            Context::CheckSuccess => number(frame.check.success),
            Context::CheckHasTag(tag) => {
                number(self.world.stage.tags(frame.check.tags).any(|has| has == tag))
            }
            Context::BlowHasTag(tag) => number(self.blow_has_tag(
                &frame.blow,
                tag,
                Marks::named(self.program.known.marks, tag),
            )),
            Context::SwingIndex => frame.swing.index.into(),
            Context::SwingCrit => number(frame.swing.crit),
            Context::DepletionAmount => frame.depletion.amount as f64,
            Context::DepletionApplied => frame.depletion.applied as f64,
            Context::DepletionOverflow => (frame.depletion.amount - frame.depletion.applied) as f64,
        }
    }

    pub fn has_tag(&self, slot: Slot, tag: Word) -> bool {
        let (pack, entity) = (&self.program.pack, &self.world[slot]);
        pack[entity.creature].tags.contains(&tag)
            || entity.affects.iter().any(|instance| pack[instance.affect].tags.contains(&tag))
    }

    pub fn has_affect(&self, slot: Slot, affect: AffectId) -> bool {
        self.world[slot].instances(affect).next().is_some()
    }

    /// By an affect or by its room.
    pub fn is_prevented(&self, slot: Slot, tag: Word) -> bool {
        let pack = &self.program.pack;
        self.world[slot]
            .affects
            .iter()
            .any(|instance| pack[instance.affect].prevents.contains(&tag))
            || self.world.room_of(slot).prevents.iter().any(|name| **name == pack[tag])
    }

    /// The larger of the two coordinate differences; 0 if either has no coordinates.
    pub fn distance(&self, first: Slot, second: Slot) -> f64 {
        match (self.world[first].at, self.world[second].at) {
            (Some([x, y]), Some([to_x, to_y])) => {
                (x - to_x).abs().max((y - to_y).abs()).min(f64::MAX)
            }
            _ => 0.0,
        }
    }
}
