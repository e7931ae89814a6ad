//! The `reaction` event, which is told before all that a reaction sets off, and says how it ended.

use std::collections::HashSet;

use fracas_ir::{Pack, ReactionId};

use crate::{
    EventKind, EventMask, Name,
    link::Unseen,
    rules::{Exec, Inquiry},
    world::{Ending, Matter, Slot},
};

impl Exec<'_> {
    /// Of a reaction to the innermost matter. Gives the event's place, for
    /// [`tell_its_ending`](Self::tell_its_ending). One that `may_end` the matter is held back by a question.
    #[inline(never)]
    pub(super) fn tell_reaction(
        &mut self,
        reactor: Slot,
        definition: &Name,
        name: &Option<Name>,
        may_end: impl FnOnce() -> bool,
    ) -> Option<usize> {
        let matter = self.world.stage.matters.last()?;
        let (checkpoint, counterpart) = (matter.checkpoint.into(), matter.counterpart(reactor));
        self.post(EventMask::REACTION, reactor, counterpart, |_| EventKind::Reaction {
            checkpoint,
            definition: definition.clone(),
            name: name.clone(),
            cancelled: false,
            rerolled: false,
            redirected_to: None,
        });
        let told = self.outbox.events.len() - 1;
        if let Inquiry::Sitting(sitting) = &mut self.inquiry {
            sitting.undecided.push(may_end().then_some(told));
        }
        Some(told)
    }

    pub(super) fn tell_its_ending(&mut self, told: usize) {
        if let Inquiry::Sitting(sitting) = &mut self.inquiry {
            sitting.undecided.pop();
        }
        let Some(&Matter { ending, was_rerolled, .. }) = self.world.stage.matters.last() else {
            return;
        };
        let victim = if let Some(Ending::Redirected(victim)) = ending {
            self.view().party(victim)
        } else {
            None
        };
        if let EventKind::Reaction { cancelled, rerolled, redirected_to, .. } =
            &mut self.outbox.events[told].kind
        {
            (*cancelled, *redirected_to) = (ending == Some(Ending::Cancelled), victim);
            *rerolled = was_rerolled;
        }
    }
}

/// Whether a reaction may cancel, redirect or reroll.
pub(super) fn may_end(pack: &Pack, id: ReactionId) -> bool {
    let (mut ops, mut seen) = (pack[id].ops.to_vec(), HashSet::new());
    while let Some(op) = ops.pop() {
        if matches!(Unseen::of(&pack[op].kind), Unseen::Ending | Unseen::Anything) {
            return true;
        }
        if seen.insert(op) {
            ops.extend(pack[op].nested(pack));
        }
    }
    false
}
