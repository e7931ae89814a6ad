//! The four checkpoints at which a script may change a result while it is being decided.

use std::ops::ControlFlow;

use fracas_ir::{CheckId, Checkpoint, Group, Handler, PoolId};
use smallvec::SmallVec;

use crate::{
    eval::{BlowTags, View},
    link::{Barred, checkpoint_bit},
    rules::{Exec, actions::Cleared, damage::Visited},
    script::{Cue, Verdict},
    world::{Slot, TagChain, points},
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

impl<'a> Exec<'a> {
    /// Runs one reactor's scripts at a checkpoint, in handler order, for as long as it can react. Each is
    /// told how things then stand by `cue`, and `heed` takes its verdict. One that faults has none.
    fn ask<T>(
        &mut self,
        checkpoint: Checkpoint,
        [reactor, other]: [Slot; 2],
        visited: Option<&Visited<'_>>,
        matter: &mut T,
        cue: impl Fn(&T) -> Cue,
        heed: impl Fn(&Self, &mut T, Verdict) -> ControlFlow<()>,
    ) {
        let bit = checkpoint_bit(checkpoint);
        if !self.listens(reactor, bit) {
            return;
        }
        let _ = self.each_listener(reactor, bit, |exec, listener| {
            let (&Handler::Reaction(_, script), true) =
                (listener.handler, exec.view().can_react(reactor))
            else {
                return ControlFlow::Break(());
            };
            let frame = exec.handler_frame(&listener, reactor, other);
            let verdict = exec.run_handler_script(
                script,
                listener.affect_source(),
                cue(matter),
                &frame,
                visited,
            );
            heed(exec, matter, verdict.unwrap_or_default())
        });
    }

    /// What the defender adds to the DC of one roll.
    #[cold]
    pub fn defender_reactions(&mut self, attacker: Slot, defender: Slot) -> f64 {
        let (mut extra, cue) = (0.0, |_: &f64| Cue::ToHit { attacker });
        self.ask(
            Checkpoint::ToHit,
            [defender, attacker],
            None,
            &mut extra,
            cue,
            |_, extra, verdict| {
                *extra += verdict.dc;
                ControlFlow::Continue(())
            },
        );
        extra
    }

    /// The total and the DC, once the roller and then the other party have had their say.
    #[cold]
    pub fn after_roll(
        &mut self,
        check: CheckId,
        tags: TagChain,
        [roller, party]: [Slot; 2],
        mut roll: [f64; 2],
    ) -> [f64; 2] {
        let tags = self.world.stage.extend(tags, &self.program.pack[check].tags);
        let cue = |&[total, dc]: &[f64; 2]| Cue::AfterRoll { roller, total, dc, check, tags };
        for parties in [[roller, party], [party, roller]] {
            self.ask(
                Checkpoint::AfterRoll,
                parties,
                None,
                &mut roll,
                cue,
                |_, [total, dc], verdict| {
                    (*total, *dc) = (*total + verdict.total, *dc + verdict.dc);
                    ControlFlow::Continue(())
                },
            );
        }
        roll
    }

    #[cold]
    pub fn damage_reactions(
        &mut self,
        source: Slot,
        pool: PoolId,
        blow: BlowTags,
        amount: i64,
        visited: &Visited<'_>,
    ) -> Parry {
        let (victim, began, mut left) = (visited.victim, self.world.serial, (amount, None));
        let cue = |&(amount, _): &(i64, _)| Cue::DamageTaken {
            source,
            amount: amount as f64,
            pool,
            blow,
        };
        let heed = |_: &Self, (amount, parry): &mut (i64, Option<Parry>), verdict: Verdict| {
            *amount = points(*amount as f64 + verdict.amount).max(0);
            *parry = if verdict.cancel {
                Some(Parry::Cancelled)
            } else {
                verdict.redirect.map(Parry::Redirected)
            };
            if parry.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.ask(Checkpoint::OnDamageTaken, [victim, source], Some(visited), &mut left, cue, heed);
        let has_died = self.world[victim].died_since(began);
        left.1.unwrap_or(if has_died { Parry::Cancelled } else { Parry::Reduced(left.0) })
    }

    /// Asks each other entity in the room, in spawn order, until one cancels or the action ends.
    pub fn is_countered(&mut self, action: &Cleared) -> bool {
        let Cleared { actor: caster, ability, target, .. } = *action;
        let checkpoint = Checkpoint::BeforeCastCommit;
        let reactors: SmallVec<[Slot; 8]> = (self.view().group(caster, Group::Everyone))
            .filter(|&other| self.listens(other, checkpoint_bit(checkpoint)))
            .collect();
        let (mut is_countered, cue) =
            (false, |_: &bool| Cue::BeforeCastCommit { caster, ability, target });
        let is_open =
            |exec: &Self, is_countered: bool| !is_countered && exec.world[caster].is_busy();
        for reactor in reactors {
            if !is_open(self, is_countered) {
                break;
            }
            self.ask(
                checkpoint,
                [reactor, caster],
                None,
                &mut is_countered,
                cue,
                |exec, is_countered, verdict| {
                    *is_countered = verdict.cancel;
                    if is_open(exec, verdict.cancel) {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                },
            );
        }
        is_countered
    }
}
