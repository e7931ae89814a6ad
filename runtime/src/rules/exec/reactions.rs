//! Reactions: who is asked at a checkpoint, in what order, and whether each answers.

use std::ops::ControlFlow;

use fracas_ir::{Checkpoint, Handler, Parties, ReactionId, Relation, ScriptId, math};
use smallvec::SmallVec;

use super::bus::Listener;
use crate::{
    EventKind, EventMask,
    eval::{Frame, View},
    link::{Barred, Hearing, checkpoint_bit, price},
    rules::Exec,
    script::Cue,
    world::{Ending, Matter, MatterId, NOBODY, Reacting, RoomId, Slot},
};

/// A checkpoint that is open.
#[derive(Clone, Copy)]
struct Question {
    id: MatterId,
    checkpoint: Checkpoint,
    by: Slot,
    against: Slot,
    room: RoomId,
    began: u64,
}

impl View<'_> {
    pub fn can_react(&self, slot: Slot) -> bool {
        let entity = &self.world[slot];
        entity.is_alive()
            && !entity.downed
            && !entity.barred.any_of(Barred::ACT.with(Barred::REACT))
    }

    #[inline(always)]
    fn is_among(&self, parties: Parties, reactor: Slot, party: Slot) -> bool {
        match party {
            NOBODY => parties.holds(Relation::Missing),
            _ if party == reactor => parties.holds(Relation::Oneself),
            _ => match [Relation::Ally, Relation::Enemy].map(|relation| parties.holds(relation)) {
                [ally, enemy] if ally == enemy => ally,
                [_, enemy] => enemy == self.is_or_was_enemy(reactor, party),
            },
        }
    }
}

impl<'a> Exec<'a> {
    /// Whether anyone may react. The first party is the one in whose room it happens.
    #[inline(always)]
    pub fn is_heard(&self, checkpoint: Checkpoint, parties: [Slot; 2]) -> bool {
        self.is_heard_at(Hearing::at(checkpoint), parties)
    }

    #[inline(always)]
    pub fn is_heard_at(&self, wanted: Hearing, [first, second]: [Slot; 2]) -> bool {
        let world = &self.world;
        self.program.hearing.any_of(wanted)
            && (world[first]
                .hearing
                .with(world[second].hearing)
                .with(world.room_of(first).overhearing))
            .any_of(wanted)
    }

    /// Works out at which checkpoints an entity has reactions, after its affects or its maxima changed.
    #[inline]
    pub fn note_reactions(&mut self, slot: Slot) {
        let program = self.program;
        if program.hearing != Hearing::default() {
            let entity = &self.world[slot];
            let has = |pool| entity.pool(pool).max > 0 || program.pack[pool].max_attr.is_none();
            let of_pools =
                program.reacting_pools.iter().filter(|pool| has(pool.0)).map(|pool| pool.1);
            let of_affects =
                entity.affects().iter().map(|on| program.affects[on.affect.index()].hearing);
            let own = program.creatures[entity.creature().index()].hearing;
            let hearing = of_pools.chain(of_affects).fold(own, Hearing::with);
            self.world.set_hearing(slot, hearing);
        }
    }

    /// Puts a matter to those in the room of `place`, and gives it as they have left it.
    #[inline(always)]
    pub fn decide(&mut self, matter: Matter, place: Slot) -> Option<Matter> {
        let Matter { checkpoint, by, against, .. } = matter;
        // Far more than can nest.
        let id = MatterId(u8::try_from(self.world.stage.matters.len() + 1).ok()?);
        self.world.stage.matters.push(matter);
        let (room, began) = (self.world[place].room, self.world.serial);
        let _ = self.ask(&Question { id, checkpoint, by, against, room, began });
        self.world.stage.matters.pop().filter(|matter| matter.was_answered)
    }

    /// Data first: the party that acts, the other, then the rest in spawn order. Then scripts.
    #[inline(never)]
    fn ask(&mut self, question: &Question) -> ControlFlow<()> {
        let Question { checkpoint, by, against, room, .. } = *question;
        let parties = [by, if against == by { NOBODY } else { against }];
        let mut onlookers = SmallVec::new();
        if self.world.room(room).overhearing.any_of(Hearing::of_others(checkpoint)) {
            self.find_onlookers(question, &mut onlookers);
        }
        let others = onlookers.iter().filter(|onlooker| !parties.contains(onlooker));
        for &reactor in parties.iter().chain(others) {
            let entity = &self.world[reactor];
            if entity.hearing.any_of(Hearing::by_data(checkpoint)) && entity.room == room {
                self.ask_one(question, reactor, false)?;
            }
        }
        if !self.program.hearing.any_of(Hearing::by_script(checkpoint)) {
            return ControlFlow::Continue(());
        }
        let scripted = match checkpoint {
            Checkpoint::ToHit | Checkpoint::OnDamageTaken => &[against][..],
            Checkpoint::BeforeCastCommit => {
                onlookers.retain(|onlooker| *onlooker != by);
                &onlookers
            }
            Checkpoint::BeforeRoll | Checkpoint::AfterRoll => &parties,
            Checkpoint::BeforeDamage | Checkpoint::AfterDamage => &parties,
            Checkpoint::BeforeTurn | Checkpoint::AfterTurn | Checkpoint::AfterDeath => &parties,
        };
        for &reactor in scripted {
            if self.world[reactor].hearing.any_of(Hearing::by_script(checkpoint)) {
                self.ask_one(question, reactor, true)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Also forgets what the room no longer overhears.
    #[inline(never)]
    fn find_onlookers(&mut self, question: &Question, found: &mut SmallVec<[Slot; 8]>) {
        let (room, mut overhearing) = (self.world.room(question.room), Hearing::default());
        for slot in room.onlookers.slots() {
            let hearing = self.world[slot].hearing.as_an_onlooker();
            overhearing = overhearing.with(hearing);
            found.extend(hearing.any_of(Hearing::of_others(question.checkpoint)).then_some(slot));
        }
        // Whether the room had forgotten must not change the price.
        if !found.is_empty() {
            self.spend_work(price::scan(room.onlookers.slots().count()));
        }
        self.world.room_mut(question.room).overhearing = overhearing;
    }

    /// One reactor's scripts, or its other reactions, in handler order.
    #[inline(never)]
    fn ask_one(&mut self, question: &Question, reactor: Slot, scripts: bool) -> ControlFlow<()> {
        let mut is_open = true;
        if self.world[reactor].is_alive() {
            let looked_through =
                self.world[reactor].affects().len() + self.program.listening_pools.len();
            self.spend_work(price::scan(looked_through));
            let _ = self.each_listener(
                reactor,
                checkpoint_bit(question.checkpoint),
                |exec, listener| {
                    let has_run = match *listener.handler {
                        Handler::ReactionOps(_, id) if !scripts => {
                            exec.offer(question, reactor, id, &listener)
                        }
                        Handler::Reaction(_, id) if scripts => {
                            exec.offer_script(question, reactor, id, &listener)
                        }
                        _ => false,
                    };
                    is_open = !has_run || exec.is_still_open(question);
                    if is_open { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
        }
        if is_open && !self.world.stage.allowance.is_overdrawn() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Call after a reaction has run.
    fn is_still_open(&mut self, question: &Question) -> bool {
        let Some(matter) = self.world.stage.matters.last_mut() else { return false };
        (matter.was_answered, matter.was_rerolled) = (true, false);
        matter.ending.is_none()
            && match question.checkpoint {
                Checkpoint::BeforeDamage | Checkpoint::OnDamageTaken => {
                    !self.world[question.against].died_since(question.began)
                }
                Checkpoint::BeforeCastCommit => self.world[question.by].is_busy(),
                Checkpoint::ToHit | Checkpoint::BeforeRoll | Checkpoint::AfterRoll => true,
                Checkpoint::BeforeTurn => !self.world[question.by].died_since(question.began),
                Checkpoint::AfterDamage | Checkpoint::AfterTurn | Checkpoint::AfterDeath => true,
            }
    }

    #[inline(always)]
    fn reaction_frame(
        &mut self,
        question: &Question,
        reactor: Slot,
        listener: &Listener<'_>,
    ) -> Frame {
        let mut frame = self.handler_frame(listener, reactor, question.by);
        (frame.target, frame.matter) = (question.against, question.id);
        if let Some(Matter { run, .. }) = self.world.stage.matters.last() {
            (frame.check, frame.blow, frame.swing, frame.depletion) =
                (run.check, run.blow, run.swing, run.depletion);
        }
        frame
    }

    /// Runs a reaction written as data if its tests pass, and says whether they did.
    #[inline(never)]
    fn offer(
        &mut self,
        question: &Question,
        reactor: Slot,
        id: ReactionId,
        listener: &Listener<'_>,
    ) -> bool {
        let (view, def) = (self.view(), &self.program.pack[id]);
        let parties = [(def.by, question.by), (def.against, question.against)];
        self.spend_work(self.program.reactions[id.index()].price);
        if !parties.iter().all(|&(wanted, party)| view.is_among(wanted, reactor, party))
            || !(def.passive || view.can_react(reactor))
            || self.world.stage.reacting.contains(&(reactor, Reacting::Ops(id)))
        {
            return false;
        }
        let mut frame = self.reaction_frame(question, reactor, listener);
        let is_in_range = |exec: &mut Self, range| {
            let range = exec.value(range, &frame);
            let mut named = parties.iter().filter(|(wanted, _)| wanted.is_named());
            named.all(|&(_, party)| {
                exec.world[party].room == exec.world[reactor].room
                    && math::at_least(range, exec.view().distance(reactor, party))
            })
        };
        def.range.is_none_or(|range| is_in_range(self, range))
            && def.when.is_none_or(|when| self.holds(when, &frame))
            && self.react(question, id, &mut frame)
    }

    /// It pays for all or does nothing.
    #[inline(never)]
    fn react(&mut self, question: &Question, id: ReactionId, frame: &mut Frame) -> bool {
        let (reactor, def) = (frame.actor, &self.program.pack[id]);
        let Some(bill) = self.affordable(&def.costs, frame) else { return false };
        let run = |exec: &mut Self| {
            let told = (!def.passive && exec.wants(EventMask::REACTION))
                .then(|| exec.tell_reaction(question, reactor, id));
            exec.pay_from_pools(reactor, bill);
            exec.world.stage.reacting.push((reactor, Reacting::Ops(id)));
            exec.run(&def.ops, frame);
            exec.world.stage.reacting.pop();
            told.inspect(|&told| exec.tell_its_ending(told));
        };
        let has_run = self.nested(reactor, |exec| exec.place_of(*def.ops.first()?), run).is_some();
        self.world.stage.end(frame.values);
        self.expose_draws();
        has_run
    }

    /// Gives the event's place, since how the reaction ends is known only after all that it sets off.
    #[inline(never)]
    fn tell_reaction(&mut self, question: &Question, reactor: Slot, id: ReactionId) -> usize {
        let link = &self.program.reactions[id.index()];
        let counterpart = self
            .world
            .stage
            .matter(question.id)
            .map_or(NOBODY, |matter| matter.counterpart(reactor));
        self.post(reactor, counterpart, |_| EventKind::Reaction {
            checkpoint: question.checkpoint.into(),
            definition: link.owner.clone(),
            name: link.name.clone(),
            cancelled: false,
            rerolled: false,
            redirected_to: None,
        });
        self.outbox.events.len() - 1
    }

    fn tell_its_ending(&mut self, told: usize) {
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

    #[inline(never)]
    fn offer_script(
        &mut self,
        question: &Question,
        reactor: Slot,
        script: ScriptId,
        listener: &Listener<'_>,
    ) -> bool {
        let running = (reactor, Reacting::Script(script));
        // At the other checkpoints a script does hear what it sets off.
        let is_deaf_to_itself = !matches!(
            question.checkpoint,
            Checkpoint::ToHit
                | Checkpoint::AfterRoll
                | Checkpoint::OnDamageTaken
                | Checkpoint::BeforeCastCommit
        );
        if !self.view().can_react(reactor)
            || is_deaf_to_itself && self.world.stage.reacting.contains(&running)
        {
            return false;
        }
        let other = self
            .world
            .stage
            .matter(question.id)
            .map_or(NOBODY, |matter| matter.counterpart(reactor));
        let frame = Frame { matter: question.id, ..self.handler_frame(listener, reactor, other) };
        self.world.stage.reacting.push(running);
        self.run_handler_script(
            script,
            listener.affect_source(),
            Cue::Reaction(question.checkpoint),
            &frame,
        );
        self.world.stage.reacting.pop();
        true
    }
}
