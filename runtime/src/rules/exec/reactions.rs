//! The four checkpoints at which a script may change a result while it is being decided.

use fracas_ir::{CheckId, Checkpoint, Group, Handler, PoolId};
use smallvec::SmallVec;

use super::Listeners;
use crate::{
    eval::{Frame, View},
    link::{Barred, checkpoint_bit},
    rules::Exec,
    rules::actions::Cleared,
    rules::damage::{Blow, Visited, points},
    script::{Cue, Verdict},
    world::{Slot, TagChain},
};

/// What the victim's reactions made of a blow.
pub(crate) enum Parry {
    Reduced(i64),
    Cancelled,
    Redirected(Slot),
}

impl View<'_> {
    pub fn can_react(&self, slot: Slot) -> bool {
        let entity = &self.world[slot];
        entity.is_alive()
            && !entity.downed
            && !entity.barred.any_of(Barred::ACT.with(Barred::REACT))
    }
}

/// Walks one reactor's scripts at a checkpoint, in handler order, for as long as it can react.
struct Reactions<'a, 'v> {
    reactor: Slot,
    other: Slot,
    listeners: Option<Listeners<'a>>,
    /// At a blow, those whom it has come by.
    visited: Option<&'v Visited<'v>>,
}

impl<'a> Reactions<'a, '_> {
    #[inline(always)]
    fn new(exec: &Exec<'a>, checkpoint: Checkpoint, reactor: Slot, other: Slot) -> Self {
        let bit = checkpoint_bit(checkpoint);
        let listeners =
            exec.view().listens(reactor, bit).then(|| Listeners::new(exec, reactor, bit));
        Self { reactor, other, listeners, visited: None }
    }

    /// Runs the next script on how things now stand. One that faults or is skipped changes nothing.
    #[inline]
    fn next(&mut self, exec: &mut Exec<'a>, cue: Cue) -> Option<Verdict> {
        let listeners = self.listeners.as_mut().filter(|_| exec.view().can_react(self.reactor))?;
        let listener = listeners.next(exec)?;
        let Handler::Reaction(_, script) = *listener.handler else { return None };
        let frame = exec.handler_frame(&listener, self.reactor, self.other);
        Some(
            exec.run_handler_script(script, &listener, cue, &frame, self.visited)
                .unwrap_or_default(),
        )
    }
}

impl Exec<'_> {
    /// What the defender adds to the DC of one roll.
    #[inline(never)]
    pub fn defender_reactions(&mut self, swing: &Frame) -> f64 {
        let (attacker, mut extra) = (swing.actor, 0.0);
        let mut reactions = Reactions::new(self, Checkpoint::ToHit, swing.target, attacker);
        while let Some(verdict) = reactions.next(self, Cue::ToHit { attacker }) {
            extra += verdict.dc;
        }
        extra
    }

    /// The total and the DC, once the roller and then the other party have had their say.
    #[inline(never)]
    pub fn after_roll(
        &mut self,
        check: CheckId,
        tags: TagChain,
        roller: Slot,
        party: Slot,
        mut total: f64,
        mut dc: f64,
    ) -> (f64, f64) {
        let cue = |total, dc| Cue::AfterRoll { roller, total, dc, check, tags };
        for (reactor, other) in [(roller, party), (party, roller)] {
            let mut reactions = Reactions::new(self, Checkpoint::AfterRoll, reactor, other);
            while let Some(verdict) = reactions.next(self, cue(total, dc)) {
                total += verdict.total;
                dc += verdict.dc;
            }
        }
        (total, dc)
    }

    #[inline(never)]
    pub fn damage_reactions(
        &mut self,
        source: Slot,
        pool: PoolId,
        blow: &Blow,
        mut amount: i64,
        visited: &Visited<'_>,
    ) -> Parry {
        let (victim, began) = (visited.victim, self.world.serial);
        let cue = |amount| Cue::DamageTaken { source, amount, pool, blow: blow.tags };
        let mut reactions = Reactions::new(self, Checkpoint::OnDamageTaken, victim, source);
        reactions.visited = Some(visited);
        while let Some(verdict) = reactions.next(self, cue(amount as f64)) {
            if verdict.cancel {
                return Parry::Cancelled;
            }
            if let Some(new_victim) = verdict.redirect {
                return Parry::Redirected(new_victim);
            }
            amount = points(amount as f64 + verdict.amount).max(0);
        }
        if self.world[victim].died_since(began) { Parry::Cancelled } else { Parry::Reduced(amount) }
    }

    /// Asks each other entity in the room, in spawn order, until one cancels or the action ends.
    pub fn is_countered(&mut self, action: &Cleared) -> bool {
        let Cleared { actor: caster, ability, target, .. } = *action;
        let (view, checkpoint) = (self.view(), Checkpoint::BeforeCastCommit);
        let reactors: SmallVec<[Slot; 8]> = (view.group(caster, Group::Everyone))
            .filter(|&other| view.listens(other, checkpoint_bit(checkpoint)))
            .collect();
        let cue = Cue::BeforeCastCommit { caster, ability, target };
        for reactor in reactors {
            let mut reactions = Reactions::new(self, checkpoint, reactor, caster);
            while self.world[caster].is_busy()
                && let Some(verdict) = reactions.next(self, cue)
            {
                if verdict.cancel {
                    return true;
                }
            }
        }
        false
    }
}
