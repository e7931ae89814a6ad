//! The damage funnel, which every blow goes down: from the gate to the victim's reactions.

use fracas_ir::{Checkpoint, PoolId, math};

use super::{Armour, Blow, Part, wound::Strike};
use crate::{
    eval::{BlowTags, Frame},
    rules::Exec,
    world::{Ending, Slot},
};

impl Exec<'_> {
    /// Deals a blow for whoever has the credit of the run's. Gives what came off pools and buffers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn deal(&mut self, frame: &Frame, victim: Slot, blow: &Blow<'_>) -> i64 {
        if victim == frame.actor && frame.agent_at_actor != frame.agent {
            return self.deal_for_another(frame, blow);
        }
        self.funnel_out_of_line(frame, victim, blow, &[])
    }

    #[inline(never)]
    fn deal_for_another(&mut self, frame: &Frame, blow: &Blow<'_>) -> i64 {
        self.funnel_out_of_line(
            &Frame { agent: frame.agent_at_actor, ..*frame },
            frame.actor,
            blow,
            &[],
        )
    }

    #[inline(never)]
    pub fn funnel_out_of_line(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Armour],
    ) -> i64 {
        self.funnel(frame, victim, *blow, armour)
    }

    /// The whole way. `armour` is what a plan has ready for each part; without, it is met as it is written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn funnel(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: Blow<'_>,
        armour: &[Armour],
    ) -> i64 {
        if !self.gate(frame, victim) {
            0
        } else if self.is_heard(Checkpoint::BeforeDamage, [victim, frame.agent]) {
            self.apart(frame, move |exec, frame| exec.offer_blow(frame, victim, &{ blow }, armour))
        } else if !blow.plus.is_empty() {
            self.apart(frame, move |exec, frame| {
                exec.route_parts(frame, victim, &{ blow }, armour, &[])
            })
        } else {
            let mut parts = [self.view().part(&blow, blow.main(), armour.first())];
            self.route(frame, victim, blow, &mut parts, &[])
        }
    }

    #[inline(never)]
    fn offer_blow(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Armour],
    ) -> i64 {
        let began = self.world.serial;
        match self.before_damage(frame, victim, blow) {
            None => self.route_parts(frame, victim, blow, armour, &[]),
            Some(_) if self.world[victim].died_since(began) => 0,
            Some(portions) => self.route_parts(frame, victim, &blow.of(&portions), &[], &[]),
        }
    }

    /// [`route`](Self::route), compiled for any number of parts.
    #[inline(never)]
    fn route_parts(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Armour],
        passed: &[Slot],
    ) -> i64 {
        let mut parts = self.view().parts(blow, armour);
        self.route(frame, victim, *blow, &mut parts, passed)
    }

    /// Mitigates each part, then strikes each pool in turn with all that goes to it. `passed` is those whom
    /// the blow has been redirected from.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn route(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: Blow<'_>,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> i64 {
        let mut reaches_a_pool = false;
        for part in &mut *parts {
            part.pool = part.pool.filter(|&pool| self.world[victim].pool(pool).max != 0);
            reaches_a_pool |= part.pool.is_some();
        }
        if !reaches_a_pool || self.shrugs_off(victim) {
            return 0;
        }
        for part in &mut *parts {
            if part.pool.is_some() {
                self.mitigate(frame, victim, blow.tags, part);
            }
        }
        let (began, mut dealt, mut rest) = (self.world.serial, 0, parts);
        loop {
            let (pool, mut together) = (rest[0].pool, 1);
            while rest.get(together).is_some_and(|part| part.pool == pool) {
                together += 1;
            }
            let (parts, later) = rest.split_at_mut(together);
            if let Some(pool) = pool {
                dealt += self.strike(frame, victim, blow, pool, parts, passed);
            }
            if later.is_empty() || self.world[victim].died_since(began) {
                return dealt;
            }
            rest = later;
        }
    }

    /// Whether invulnerability ignores a blow. One that counts moves the deadline.
    #[inline(always)]
    fn shrugs_off(&mut self, victim: Slot) -> bool {
        let Some(attr) = self.program.known.invulnerability else { return false };
        std::hint::cold_path();
        if self.world.now < self.world[victim].invulnerable_until {
            return true;
        }
        self.world[victim].invulnerable_until =
            self.world.after(math::pulses(self.world[victim].attr(attr)));
        false
    }

    /// What goes to one pool is one blow from here on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn strike(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: Blow<'_>,
        pool: PoolId,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> i64 {
        let mut tags = BlowTags { damage_type: parts[0].damage_type, ..blow.tags };
        if parts.len() > 1 {
            tags = self.tags_of(tags, parts.iter().map(|part| part.damage_type));
        }
        let strike = Strike { victim, pool, tags, own_tags: blow.tags.chain };
        if self.is_heard(Checkpoint::OnDamageTaken, [victim, frame.agent]) {
            let parry = |exec: &mut Self, frame: &Frame, parts: &mut [Part<'_>]| {
                exec.parry(frame, &{ strike }, &{ blow }, parts, passed)
            };
            if let Some(dealt) = self.apart_with_parts(frame, parts, parry) {
                return dealt;
            }
        }
        self.wound(frame, strike, parts)
    }

    /// As [`apart`](Self::apart), with a copy of a lone part too.
    #[inline(always)]
    pub(super) fn apart_with_parts<T>(
        &mut self,
        frame: &Frame,
        parts: &mut [Part<'_>],
        rules: impl FnOnce(&mut Self, &Frame, &mut [Part<'_>]) -> T,
    ) -> T {
        let [part] = parts else { return rules(self, frame, parts) };
        let mut copy = [*part];
        let result = self.apart(frame, |exec, frame| rules(exec, frame, &mut copy));
        (part.amount, part.absorbed) = (copy[0].amount, copy[0].absorbed);
        result
    }

    /// `OnDamageTaken`. Gives what was dealt in the end, if the blow does not go on to this victim.
    #[inline(never)]
    fn parry(
        &mut self,
        frame: &Frame,
        strike: &Strike,
        blow: &Blow<'_>,
        parts: &mut [Part<'_>],
        passed: &[Slot],
    ) -> Option<i64> {
        let (Strike { victim, pool, tags, .. }, began) = (*strike, self.world.serial);
        let amount =
            Some(parts.iter().map(|part| part.amount).sum::<i64>()).filter(|&amount| amount > 0)?;
        let mitigated = (pool, tags, Part::portions(parts, |part| part.amount as f64));
        match self.mitigated_damage(
            Checkpoint::OnDamageTaken,
            frame,
            [victim; 2],
            mitigated,
            passed,
        )? {
            (_, Some(Ending::Redirected(next))) => {
                let (raw, passed) =
                    (Part::portions(parts, |part| part.raw), [passed, &[victim]].concat());
                let may_go = self.gate(frame, next);
                self.world.stage.redirects += 1;
                let dealt =
                    may_go.then(|| self.route_parts(frame, next, &blow.of(&raw), &[], &passed));
                self.world.stage.redirects -= 1;
                dealt.or(Some(0))
            }
            (_, Some(Ending::Cancelled)) => Some(0),
            (_, None) if self.world[victim].died_since(began) => Some(0),
            (left, None) => {
                let mut reduction = (amount - left).max(0);
                for part in parts {
                    let taken = reduction.min(part.amount);
                    (part.amount, reduction) = (part.amount - taken, reduction - taken);
                }
                None
            }
        }
    }
}
