//! Reactions that a player chooses.
//!
//! Rules cannot pause. At a question with no answer they note how things stand and run on to an end that
//! nobody is shown; [`crate::asking`] plays the command again once there is one.

use fracas_ir::{Checkpoint, PoolId, Quantity, ReactionId};
use serde::{Deserialize, Serialize};

use crate::{
    Event, EventKind, EventMask, Name, Question, Visibility,
    eval::{Tape, View},
    rules::Exec,
    world::{Matter, Slot, Subject, World},
};

/// What becomes of a question to a player.
pub(crate) enum Inquiry {
    /// The answer is yes.
    Closed,
    /// A command is being played for the first time, and will be played again if anyone is asked.
    Watching {
        /// The pulse of the first question.
        asked_at: Option<u64>,
    },
    Sitting(Box<Sitting>),
}

/// One playing of a command, as far as its first question that has no reply.
pub(crate) struct Sitting {
    pub replies: Vec<Reply>,
    pub asked: Vec<Asked>,
    /// For each reaction in progress, outermost first, the place of its event if that may yet change.
    pub undecided: Vec<Option<usize>>,
    /// That question, and the place of the first event that must wait for its answer.
    pub stop: Option<(Event, usize)>,
    /// As it stood then.
    pub world: World,
}

/// Who was asked about which reaction.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Asked {
    pub reactor: Name,
    pub definition: Name,
    pub name: Option<Name>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reply {
    pub yes: bool,
    /// Of a `reseed` that came while the zone waited for it.
    pub seed: Option<u64>,
}

impl Exec<'_> {
    /// Whether the reactor goes through with a reaction that asks, and whose tests have passed.
    #[cold]
    #[inline(never)]
    pub(super) fn consents(
        &mut self,
        reactor: Slot,
        id: ReactionId,
        costs: impl Iterator<Item = (PoolId, i64)>,
    ) -> bool {
        // With no work left it would not run whatever the answer.
        if !self.world[reactor].player || self.world.stage.allowance.is_spent() {
            return true;
        }
        let sitting = match &mut self.inquiry {
            Inquiry::Closed => return true,
            Inquiry::Watching { asked_at } => {
                asked_at.get_or_insert(self.world.now);
                return false;
            }
            // Running on with a yes would only be more work to throw away.
            Inquiry::Sitting(sitting) if sitting.stop.is_some() => return false,
            Inquiry::Sitting(sitting) => sitting,
        };
        let (link, reply) =
            (&self.program.reactions[id.index()], sitting.replies.get(sitting.asked.len()));
        sitting.asked.push(Asked {
            reactor: self.world[reactor].name.clone(),
            definition: link.owner.clone(),
            name: link.name.clone(),
        });
        let Some(&Reply { yes, seed }) = reply else {
            self.stop_to_ask(reactor, id, costs);
            return false;
        };
        Tape::go_live(&mut self.draws, sitting.asked.len() == sitting.replies.len());
        if let Some(seed) = seed {
            self.draws.reseed(seed);
        }
        yes
    }

    fn stop_to_ask(
        &mut self,
        reactor: Slot,
        id: ReactionId,
        costs: impl Iterator<Item = (PoolId, i64)>,
    ) {
        let Some(matter) = self.world.stage.matters.last() else { return };
        let (asked, counterpart) = (
            Box::new(self.view().question(matter, reactor, id, costs)),
            matter.counterpart(reactor),
        );
        self.post(EventMask::QUESTION, reactor, counterpart, |_| EventKind::Question { asked });
        Tape::go_live(&mut self.draws, false);
        if let (Some(question), Inquiry::Sitting(sitting)) =
            (self.outbox.events.pop(), &mut self.inquiry)
        {
            // A `reaction` event says how it ended, which may hang on the answer.
            let undecided = sitting.undecided.iter().find_map(|&told| told);
            sitting.stop = Some((question, undecided.unwrap_or(self.outbox.events.len())));
            sitting.world.clone_from(&self.world);
        }
    }
}

impl View<'_> {
    fn question(
        &self,
        matter: &Matter,
        reactor: Slot,
        id: ReactionId,
        costs: impl Iterator<Item = (PoolId, i64)>,
    ) -> Question {
        let (program, checkpoint) = (self.program, matter.checkpoint);
        let (link, names) = (&program.reactions[id.index()], &program.names);
        let (dice, ability) = match matter.subject {
            Subject::Roll(rolled) => (Some(rolled.sum), None),
            Subject::Cast(ability) => (None, Some(names.abilities[ability.index()].clone())),
            Subject::Blow { .. } | Subject::Nothing => (None, None),
        };
        let is_of_a_roll = matches!(checkpoint, Checkpoint::BeforeRoll | Checkpoint::AfterRoll);
        let check = matter.run.check.id.filter(|_| is_of_a_roll);
        Question {
            checkpoint: checkpoint.into(),
            definition: link.owner.clone(),
            name: link.name.clone(),
            by: self.party(matter.by),
            against: self.party(matter.against),
            costs: costs.map(|(pool, cost)| (names.pools[pool.index()].clone(), cost)).collect(),
            check: check.map(|check| program.checks[check.index()].label.clone()),
            dice,
            total: dice.map(|_| matter.numbers[Quantity::Total]),
            dc: dice.map(|_| matter.numbers[Quantity::Dc]),
            visibility: check
                .map(|check| Visibility::of(&program.pack[check], self.world[reactor].show_rolls)),
            amount: checkpoint.is_of_a_blow().then(|| matter.blow_amount()),
            ability,
        }
    }
}
