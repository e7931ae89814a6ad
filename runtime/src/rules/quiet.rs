//! The short way down the funnel, for a blow that only lowers a fighter's pool and adds to a threat.
//!
//! A zone that is subscribed to `damage` events never takes it, so the tests that compare subscriptions
//! hold it equal to the [whole way](super::funnel).

use fracas_ir::{BusEvent, Checkpoint, PoolId, Rules};

use super::{
    DepletionFacts, Exec, Frame,
    funnel::Blow,
    mitigation::{HEAVIEST, after_soak, nudged},
};
use crate::{
    probe::BlowKind,
    program::{bus_bit, checkpoint_bit},
    world::{Entity, Slot},
};

/// A blow's size after a flat resistance and soak, unless that is 0 or vast.
#[inline(always)]
pub(super) fn quiet_size(rules: &Rules, raw: f64, resist: f64, soak: f64) -> Option<i64> {
    let size = nudged(rules, after_soak(rules, raw, resist, soak).0) as u32;
    (1..u32::MAX).contains(&size).then_some(size.into())
}

impl Entity {
    /// Whether no factor or reaction of its own can change a blow.
    #[inline(always)]
    pub(super) fn takes_blows_plainly(&self) -> bool {
        !self.has_damage_factors && self.listens & checkpoint_bit(Checkpoint::OnDamageTaken) == 0
    }

    /// Whether a handler may want to know that it took a blow from `source`.
    #[inline(always)]
    pub(super) fn is_heard_struck_by(&self, source: &Self) -> bool {
        self.listens & bus_bit(BusEvent::OnDamageTaken) | source.listens & bus_bit(BusEvent::OnHit)
            != 0
    }

    /// Takes the blow, if no buffer holds anything and the pool outlasts it.
    #[inline(always)]
    pub(super) fn take_quietly(
        &mut self,
        pool: PoolId,
        buffers: &[PoolId],
        size: i64,
    ) -> Option<()> {
        let pools = self.pools.as_mut_slice();
        for buffer in buffers {
            if pools[buffer.index()].value != 0 {
                return None;
            }
        }
        // One who is in no fight may start to regenerate.
        let left =
            Some(&mut pools[pool.index()].value).filter(|left| size < **left && self.fight != 0)?;
        *left -= size;
        Some(())
    }
}

impl Exec<'_> {
    /// Deals a blow that has passed the gate and gives its size, or changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn deal_quietly(&mut self, frame: &Frame, victim: Slot, blow: &Blow) -> Option<i64> {
        let (program, world) = (self.program, &mut *self.world);
        let link = &program.damage_types[blow.tags.damage_type?.index()];
        let is_plain = self.is_hushed && blow.pool.is_none() && blow.amount <= HEAVIEST;
        let route = link.plain.as_ref().filter(|_| is_plain)?;
        let parties = [frame.agent, victim].map(|slot| slot.0 as usize);
        let [this, that] = world.entities.get_disjoint_mut(parties).ok()?;
        if !that.takes_blows_plainly() {
            return None;
        }
        let soak = that.known_attr(link.soak);
        let size = quiet_size(&program.pack.rules, blow.amount, route.resist, soak)?;
        let is_heard = that.is_heard_struck_by(this);
        that.take_quietly(route.pool, &route.buffers, size)?;
        if let Some(meter) = &mut self.outbox.meter {
            let kind = BlowKind::new(frame.cause, blow.tags.damage_type);
            meter.blow(this.seat(), that.seat(), kind, size as u64, world.now);
        }
        if !that.raise_threat(frame.agent, size as f64) {
            self.list_threat(victim, frame.agent, size as f64);
        }
        if is_heard {
            let facts = DepletionFacts { amount: size, applied: size };
            self.aftermath(frame, victim, route.pool, &blow.tags, facts);
        }
        Some(size)
    }
}
