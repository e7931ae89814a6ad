//! The damage funnel, which every blow goes down: from the gate to the victim's reactions.

use std::borrow::Borrow;

use fracas_ir::{Checkpoint, DamageTypeId, cold_path, math};
use smallvec::SmallVec;

use super::{Blow, Part, Ready, blow::Parts, wound::Strike};
use crate::{
    eval::{BlowTags, Frame},
    link::{Hearing, PoolLink},
    rules::Exec,
    world::{Ending, Slot},
};

const OF_A_BLOW: Hearing = Hearing::at(Checkpoint::BeforeDamage)
    .with(Hearing::at(Checkpoint::OnDamageTaken))
    .with(Hearing::at(Checkpoint::AfterDamage));

impl Exec<'_> {
    /// Deals a blow for whoever has the credit of the run's. Gives what came off pools and buffers.
    #[inline(never)]
    pub fn deal(&mut self, frame: &Frame, blow: &Blow<'_>) -> i64 {
        self.deal_in_place(frame, *blow)
    }

    /// The same, inlined whole.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn deal_in_place(&mut self, frame: &Frame, blow: Blow<'_>) -> i64 {
        if frame.agent_at_actor != frame.agent && frame.target == frame.actor {
            self.deal_for_another(frame, &{ blow })
        } else if !self.gate(frame, frame.target) {
            0
        } else if blow.plus.is_empty() {
            let armour = self.armour_against(frame.target, &blow, blow.tags.damage_type);
            self.funnel_in_place(frame, blow, armour)
        } else {
            cold_path();
            self.funnel_parts(frame, &{ blow }, None)
        }
    }

    #[cold]
    #[inline(never)]
    fn deal_for_another(&mut self, frame: &Frame, blow: &Blow<'_>) -> i64 {
        self.deal(&Frame { agent: frame.agent_at_actor, ..*frame }, blow)
    }

    /// For one part of a blow that has no plan. The pool is the one that the blow names, else its type's.
    #[inline(always)]
    fn armour_against(
        &mut self,
        victim: Slot,
        blow: &Blow<'_>,
        damage_type: Option<DamageTypeId>,
    ) -> Ready {
        let mut ready = self.armour_of(victim, damage_type);
        if let Some(named) = blow.pool {
            cold_path();
            ready.armour.pool = self.program.pools[named.index()];
        }
        ready
    }

    /// All that follows the gate, at the run's target. A plan has the `armour` ready for each part.
    #[inline(never)]
    pub fn funnel_parts(
        &mut self,
        frame: &Frame,
        blow: &Blow<'_>,
        armour: Option<&[Ready]>,
    ) -> i64 {
        let (victim, began) = (frame.target, self.world.serial);
        let is_heard = self.is_heard(Checkpoint::BeforeDamage, [victim, frame.agent]);
        match (is_heard.then(|| self.before_damage(frame, victim, blow)).flatten(), armour) {
            (None, Some(armour)) => self.route(frame, victim, blow, armour, &[]),
            (None, None) => self.route_afresh(frame, victim, blow, &[]),
            (Some(_), _) if self.world[victim].died_since(began) => 0,
            (Some(portions), _) => self.route_afresh(frame, victim, &blow.of(&portions), &[]),
        }
    }

    /// The same steps for a blow with no `plus`, which needs no lists.
    #[inline(never)]
    pub fn funnel(&mut self, frame: &Frame, blow: &Blow<'_>, ready: &Ready) -> i64 {
        self.funnel_in_place(frame, *blow, ready)
    }

    /// The same, inlined whole, so that the blow stays in registers.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn funnel_in_place(
        &mut self,
        frame: &Frame,
        blow: Blow<'_>,
        ready: impl Borrow<Ready>,
    ) -> i64 {
        if self.world.hearing.any_of(OF_A_BLOW) || ready.borrow().has_more_steps() {
            cold_path();
            self.route_one_with_calls(frame, &{ blow }, { ready }.borrow())
        } else {
            self.route_one(frame, &blow, ready.borrow())
        }
    }

    /// Compiled apart, since a call in the middle of the steps has all that they hold loaded again.
    #[inline(never)]
    fn route_one_with_calls(&mut self, frame: &Frame, blow: &Blow<'_>, ready: &Ready) -> i64 {
        if self.is_heard(Checkpoint::BeforeDamage, [frame.target, frame.agent]) {
            self.funnel_parts(frame, blow, Some(std::slice::from_ref(ready)))
        } else {
            self.route_one(frame, blow, ready)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn route_one(&mut self, frame: &Frame, blow: &Blow<'_>, ready: &Ready) -> i64 {
        let victim = frame.target;
        let bound = self.view().bound_for(victim, blow.main(), ready);
        let Some(bound) = bound.filter(|_| !self.shrugs_off(victim, ready)) else {
            cold_path();
            return 0;
        };
        let part = self.mitigate(frame, victim, &blow.tags, bound);
        let tags = &{ blow.tags };
        let strike = Strike { victim, pool: part.pool, tags, own_tags: tags };
        self.strike(frame, strike, blow, &ready.armour.pool, part, &[])
    }

    fn route_afresh(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        passed: &[Slot],
    ) -> i64 {
        let mut armour = SmallVec::<[Ready; 4]>::new();
        for portion in blow.portions() {
            armour.push(self.armour_against(victim, blow, portion.damage_type));
        }
        self.route(frame, victim, blow, &armour, passed)
    }

    /// Mitigates each part, then strikes each pool in turn with all that goes to it. `passed` is those whom
    /// the blow has been redirected from.
    #[inline(never)]
    fn route(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
        armour: &[Ready],
        passed: &[Slot],
    ) -> i64 {
        let mut bound = SmallVec::new();
        self.view().sort_parts(victim, blow, armour, &mut bound);
        if bound.first().is_none_or(|first| self.shrugs_off(victim, first.ready)) {
            return 0;
        }
        let mut parts = SmallVec::<[Part; 4]>::new();
        for &part in &bound {
            parts.push(self.mitigate(frame, victim, &blow.tags, part));
        }
        let (began, mut dealt) = (self.world.serial, 0);
        for parts in parts.chunk_by_mut(|first, second| first.pool == second.pool) {
            if !self.world.any_died_since([victim], began) {
                let Part { damage_type, pool, .. } = parts[0];
                let tags = BlowTags { damage_type, ..blow.tags };
                let tags = &self.tags_of(tags, parts.iter().map(|part| part.damage_type));
                let strike = Strike { victim, pool, tags, own_tags: &blow.tags };
                dealt += self.strike(
                    frame,
                    strike,
                    blow,
                    &self.program.pools[pool.index()],
                    parts,
                    passed,
                );
            }
        }
        dealt
    }

    /// Whether invulnerability ignores a blow.
    #[inline(always)]
    fn shrugs_off(&mut self, victim: Slot, ready: &Ready) -> bool {
        ready.may_be_shrugged_off() && self.is_invulnerable(victim)
    }

    /// A blow that counts moves the deadline.
    #[cold]
    #[inline(never)]
    fn is_invulnerable(&mut self, victim: Slot) -> bool {
        let is_invulnerable = self.world.now < self.world[victim].invulnerable_until;
        if !is_invulnerable {
            let duration = self.world[victim].known_attr(self.program.known.invulnerability);
            self.world[victim].invulnerable_until = self.world.after(math::pulses(duration));
        }
        is_invulnerable
    }

    /// What goes to one pool is one blow from here on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn strike(
        &mut self,
        frame: &Frame,
        strike: Strike<'_>,
        blow: &Blow<'_>,
        link: &PoolLink,
        parts: impl Parts,
        passed: &[Slot],
    ) -> i64 {
        if self.is_heard(Checkpoint::OnDamageTaken, [strike.victim, frame.agent]) {
            cold_path();
            return self.parry_or_wound(
                frame,
                &{ strike },
                &{ *blow },
                parts.hand_over().as_mut(),
                passed,
            );
        }
        self.wound(frame, strike, link, parts)
    }

    #[inline(never)]
    fn parry_or_wound(
        &mut self,
        frame: &Frame,
        strike: &Strike<'_>,
        blow: &Blow<'_>,
        parts: &mut [Part],
        passed: &[Slot],
    ) -> i64 {
        let parried = self.parry(frame, *strike, *blow, parts, passed);
        let link = &self.program.pools[strike.pool.index()];
        parried.unwrap_or_else(|| self.wound(frame, *strike, link, parts))
    }

    /// `OnDamageTaken`. Gives what was dealt in the end, if the blow does not go on to this victim.
    fn parry(
        &mut self,
        frame: &Frame,
        strike: Strike<'_>,
        blow: Blow<'_>,
        parts: &mut [Part],
        passed: &[Slot],
    ) -> Option<i64> {
        let (Strike { victim, pool, tags, .. }, began) = (strike, self.world.serial);
        let amount =
            Some(parts.iter().map(|part| part.amount).sum::<i64>()).filter(|&amount| amount > 0)?;
        let mitigated = (pool, *tags, Part::portions(parts, |part| part.amount as f64));
        match self.mitigated_damage(
            Checkpoint::OnDamageTaken,
            frame,
            [victim; 2],
            mitigated,
            passed,
        )? {
            (_, Some(Ending::Redirected(next))) => {
                let (raw, passed) =
                    (Part::portions(parts, |part| part.raw()), [passed, &[victim]].concat());
                let may_go = self.gate(frame, next);
                self.world.stage.redirects += 1;
                let dealt = may_go.then(|| self.route_afresh(frame, next, &blow.of(&raw), &passed));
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
