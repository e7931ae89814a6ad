//! The four checkpoints at which a script may change a result while it is being decided.

use std::ops::ControlFlow;

use fracas_ir::{CheckId, Checkpoint, Handler, PoolId};
use smallvec::SmallVec;

use super::{
    Exec, Frame, TagChain, View,
    bus::Listeners,
    funnel::{Blow, Visited},
    pools::points,
    preflight::Cleared,
};
use crate::{
    program::{Barred, checkpoint_bit},
    script::{Cue, Verdict},
    world::Slot,
};

/// What the victim's reactions made of a blow.
pub(super) enum Parry {
    Reduced(i64),
    Cancelled,
    Redirected(Slot),
}

impl View<'_> {
    pub(super) fn can_react(&self, slot: Slot) -> bool {
        let entity = &self.world[slot];
        entity.is_alive() && !entity.held && !entity.barred.any_of(Barred::ACT.with(Barred::REACT))
    }
}

impl Exec<'_> {
    /// Runs a reactor's scripts in handler order. `cue` says how things now stand, and `heed` takes each
    /// verdict and may end the checkpoint.
    #[inline]
    fn react<S>(
        &mut self,
        checkpoint: Checkpoint,
        [reactor, other]: [Slot; 2],
        standing: &mut S,
        cue: impl Fn(&S) -> Cue,
        heed: impl Fn(&mut S, Verdict) -> ControlFlow<()>,
    ) {
        if !self.view().listens(reactor, checkpoint_bit(checkpoint)) {
            return;
        }
        let mut listeners = Listeners::new(self, reactor, checkpoint_bit(checkpoint));
        while self.view().can_react(reactor)
            && let Some(listener) = listeners.next(self)
            && let Handler::Reaction(_, script) = *listener.handler
        {
            self.world.next_serial();
            let mut frame = self.handler_frame(reactor, other);
            listener.claim(&mut frame);
            let verdict = self.run_handler_script(script, &listener, cue(standing), &frame);
            if verdict.is_some_and(|verdict| heed(standing, verdict).is_break()) {
                break;
            }
        }
    }

    /// What the defender adds to the DC of one roll.
    #[inline(never)]
    pub(super) fn defender_reactions(&mut self, swing: &Frame) -> f64 {
        let (attacker, mut extra) = (swing.actor, 0.0);
        let cue = |_: &f64| Cue::ToHit { attacker };
        self.react(
            Checkpoint::ToHit,
            [swing.target, attacker],
            &mut extra,
            cue,
            |extra, verdict| {
                *extra += verdict.dc;
                ControlFlow::Continue(())
            },
        );
        extra
    }

    /// The total and the DC, once the roller and then the other party have had their say.
    #[inline(never)]
    pub(super) fn after_roll(
        &mut self,
        check: CheckId,
        tags: TagChain,
        roller: Slot,
        party: Slot,
        total: f64,
        dc: f64,
    ) -> (f64, f64) {
        let mut standing = (total, dc);
        let cue = |&(total, dc): &(f64, f64)| Cue::AfterRoll { roller, total, dc, check, tags };
        for parties in [[roller, party], [party, roller]] {
            self.react(
                Checkpoint::AfterRoll,
                parties,
                &mut standing,
                cue,
                |(total, dc), verdict| {
                    (*total, *dc) = (*total + verdict.total, *dc + verdict.dc);
                    ControlFlow::Continue(())
                },
            );
        }
        standing
    }

    #[inline(never)]
    pub(super) fn damage_reactions(
        &mut self,
        source: Slot,
        pool: PoolId,
        blow: &Blow,
        amount: i64,
        visited: &Visited<'_>,
    ) -> Parry {
        let (victim, began) = (visited.victim, self.world.serial);
        let is_new = |slot: &Slot| {
            std::iter::successors(Some(visited), |visit| visit.before)
                .all(|visit| visit.victim != *slot)
        };
        let mut standing = (amount, None);
        let cue = |&(amount, _): &(i64, _)| Cue::DamageTaken {
            source,
            amount: amount as f64,
            pool,
            blow: blow.tags,
        };
        self.react(
            Checkpoint::OnDamageTaken,
            [victim, source],
            &mut standing,
            cue,
            |(amount, ended), verdict| {
                *amount = points(*amount as f64 + verdict.amount).max(0);
                *ended = if verdict.cancel {
                    Some(Parry::Cancelled)
                } else {
                    verdict.redirect.filter(is_new).map(Parry::Redirected)
                };
                if ended.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        match standing {
            (_, Some(ended)) => ended,
            _ if self.world[victim].died_since(began) => Parry::Cancelled,
            (amount, None) => Parry::Reduced(amount),
        }
    }

    /// Asks each other entity in the room, in spawn order, until one cancels or the action ends.
    pub(super) fn is_countered(&mut self, action: &Cleared) -> bool {
        let Cleared { actor: caster, ability, target, .. } = *action;
        let view = self.view();
        let reactors: SmallVec<[Slot; 8]> = (view.world.room_of(caster).living.slots())
            .filter(|&other| {
                other != caster && view.listens(other, checkpoint_bit(Checkpoint::BeforeCastCommit))
            })
            .collect();
        let mut countered = false;
        for reactor in reactors {
            if countered || !self.world[caster].is_busy() {
                break;
            }
            let cue = |_: &bool| Cue::BeforeCastCommit { caster, ability, target };
            self.react(
                Checkpoint::BeforeCastCommit,
                [reactor, caster],
                &mut countered,
                cue,
                |countered, verdict| {
                    *countered = verdict.cancel;
                    if verdict.cancel { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
        }
        countered
    }
}
