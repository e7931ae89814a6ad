//! Reactions: who is asked at a checkpoint, in what order, and whether each answers.

use std::ops::ControlFlow;

use fracas_ir::{
    Checkpoint, FormulaId, Handler, Parties, Reaction, ReactionId, Relation, ScriptId, cold_path,
    math,
};
use smallvec::SmallVec;

use super::{bus::Listener, reaction_events::may_end};
use crate::{
    EventMask,
    eval::{Frame, View},
    link::{Barred, Hearing, checkpoint_bit, price},
    rules::{Exec, actions::Bill},
    script::Cue,
    world::{Matter, MatterId, NOBODY, Reacting, RoomId, Slot},
};

/// A checkpoint that is open.
#[derive(Clone, Copy)]
struct Occasion {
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
        world.hearing.any_of(wanted) && {
            cold_path();
            let of_the_parties = world[first].hearing.with(world[second].hearing);
            of_the_parties.with(world.room_of(first).overhearing).any_of(wanted)
        }
    }

    /// Whether anyone in this one's room may react to what others do. The room may not have forgotten one
    /// who has left, so this looks.
    pub fn is_overheard(&self, checkpoint: Checkpoint, place: Slot) -> bool {
        let (room, wanted) = (self.world.room_of(place), Hearing::of_others(checkpoint));
        room.overhearing.any_of(wanted)
            && room.onlookers.slots().any(|slot| self.world[slot].hearing.any_of(wanted))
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

    /// Puts a matter to those in the room of `place`. If any answered, `read` gets it as they have left it.
    #[inline(always)]
    pub fn decide<T>(
        &mut self,
        matter: impl FnOnce() -> Matter,
        place: Slot,
        read: impl FnOnce(&Matter) -> T,
    ) -> Option<T> {
        let outer = self.world.stage.matters.len();
        // Far more than can nest.
        let id = MatterId(u8::try_from(outer + 1).ok()?);
        // It is large, so it is made in its place.
        self.world.stage.matters.extend(std::iter::once_with(matter));
        let Matter { checkpoint, by, against, .. } = self.world.stage.matters[outer];
        let (room, began) = (self.world[place].room, self.world.serial);
        let _ = self.ask(&Occasion { id, checkpoint, by, against, room, began });
        let answer = self.world.stage.matters.last().filter(|matter| matter.was_answered).map(read);
        self.world.stage.matters.truncate(outer);
        answer
    }

    /// Data first: the party that acts, the other, then the rest in spawn order. Then scripts.
    #[inline(never)]
    fn ask(&mut self, occasion: &Occasion) -> ControlFlow<()> {
        let Occasion { checkpoint, by, against, room, .. } = *occasion;
        let parties = [by, if against == by { NOBODY } else { against }];
        if self.world.room(room).overhearing.any_of(Hearing::of_others(checkpoint)) {
            self.ask_with_onlookers(occasion, parties)
        } else {
            self.ask_each(occasion, parties, &[])
        }
    }

    #[inline(never)]
    fn ask_with_onlookers(&mut self, occasion: &Occasion, parties: [Slot; 2]) -> ControlFlow<()> {
        let mut onlookers = SmallVec::new();
        self.find_onlookers(occasion, &mut onlookers);
        self.ask_each(occasion, parties, &onlookers)
    }

    #[inline(always)]
    fn ask_each(
        &mut self,
        occasion: &Occasion,
        parties: [Slot; 2],
        onlookers: &[Slot],
    ) -> ControlFlow<()> {
        let Occasion { checkpoint, by, against, .. } = *occasion;
        if self.world.hearing.any_of(Hearing::by_data(checkpoint)) {
            self.ask_its_data(occasion, parties[0])?;
            self.ask_its_data(occasion, parties[1])?;
            for &onlooker in onlookers.iter().filter(|onlooker| !parties.contains(onlooker)) {
                self.ask_its_data(occasion, onlooker)?;
            }
        }
        if !self.world.hearing.any_of(Hearing::by_script(checkpoint)) {
            return ControlFlow::Continue(());
        }
        use Checkpoint::*;
        match checkpoint {
            ToHit | OnDamageTaken => self.ask_its_scripts(occasion, against),
            BeforeCastCommit => (onlookers.iter().filter(|&&onlooker| onlooker != by))
                .try_for_each(|&onlooker| self.ask_its_scripts(occasion, onlooker)),
            BeforeRoll | AfterRoll | BeforeDamage | AfterDamage | BeforeTurn | AfterTurn
            | AfterDeath => {
                self.ask_its_scripts(occasion, parties[0])?;
                self.ask_its_scripts(occasion, parties[1])
            }
        }
    }

    #[inline(always)]
    fn ask_its_data(&mut self, occasion: &Occasion, reactor: Slot) -> ControlFlow<()> {
        let entity = &self.world[reactor];
        if entity.hearing.any_of(Hearing::by_data(occasion.checkpoint))
            && (entity.room == occasion.room || self.world.stage.landing.is_some())
        {
            self.ask_one(occasion, reactor, false)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn ask_its_scripts(&mut self, occasion: &Occasion, reactor: Slot) -> ControlFlow<()> {
        if self.world[reactor].hearing.any_of(Hearing::by_script(occasion.checkpoint)) {
            self.ask_one(occasion, reactor, true)?;
        }
        ControlFlow::Continue(())
    }

    /// Also forgets what the room no longer overhears.
    #[inline(never)]
    fn find_onlookers(&mut self, occasion: &Occasion, found: &mut SmallVec<[Slot; 8]>) {
        let (room, mut overhearing) = (self.world.room(occasion.room), Hearing::default());
        for slot in room.onlookers.slots() {
            let hearing = self.world[slot].hearing.as_an_onlooker();
            overhearing = overhearing.with(hearing);
            found.extend(hearing.any_of(Hearing::of_others(occasion.checkpoint)).then_some(slot));
        }
        // Whether the room had forgotten must not change the price.
        if !found.is_empty() {
            self.spend_work(price::scan(room.onlookers.slots().count()));
        }
        self.world.room_mut(occasion.room).overhearing = overhearing;
    }

    /// One reactor's scripts, or its other reactions, in handler order.
    #[inline(never)]
    fn ask_one(&mut self, occasion: &Occasion, reactor: Slot, scripts: bool) -> ControlFlow<()> {
        let mut is_open = true;
        if self.world[reactor].is_alive() {
            let looked_through =
                self.world[reactor].affects().len() + self.program.pool_handlers.len();
            self.spend_work(price::scan(looked_through));
            let _ = self.each_listener(
                reactor,
                checkpoint_bit(occasion.checkpoint),
                #[inline(always)]
                |exec, listener| {
                    let has_run = match *listener.handler {
                        Handler::ReactionOps(_, id) if !scripts => {
                            exec.offer(occasion, reactor, id, &listener)
                        }
                        Handler::Reaction(_, id) if scripts => {
                            exec.offer_script(occasion, reactor, id, &listener)
                        }
                        _ => false,
                    };
                    is_open = !has_run || exec.is_still_open(occasion);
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
    fn is_still_open(&mut self, occasion: &Occasion) -> bool {
        let Some(matter) = self.world.stage.matters.last_mut() else { return false };
        (matter.was_answered, matter.was_rerolled) = (true, false);
        matter.ending.is_none()
            && match occasion.checkpoint {
                Checkpoint::BeforeDamage | Checkpoint::OnDamageTaken => {
                    !self.world[occasion.against].died_since(occasion.began)
                }
                Checkpoint::BeforeCastCommit => self.world[occasion.by].is_busy(),
                Checkpoint::ToHit | Checkpoint::BeforeRoll | Checkpoint::AfterRoll => true,
                Checkpoint::BeforeTurn => !self.world[occasion.by].died_since(occasion.began),
                Checkpoint::AfterDamage | Checkpoint::AfterTurn | Checkpoint::AfterDeath => true,
            }
    }

    #[inline(always)]
    fn reaction_frame(
        &mut self,
        occasion: &Occasion,
        reactor: Slot,
        listener: &Listener<'_>,
    ) -> Frame {
        let mut frame = self.handler_frame(listener, reactor, occasion.by);
        (frame.target, frame.matter) = (occasion.against, occasion.id);
        if let Some(matter) = self.world.stage.matters.last() {
            matter.show_to(&mut frame);
        }
        frame
    }

    /// Runs a reaction written as data if its tests pass, and says whether they did.
    #[inline(never)]
    fn offer(
        &mut self,
        occasion: &Occasion,
        reactor: Slot,
        id: ReactionId,
        listener: &Listener<'_>,
    ) -> bool {
        let (view, def) = (self.view(), &self.program.pack[id]);
        self.spend_work(self.program.reactions[id.index()].price);
        if !view.is_among(def.by, reactor, occasion.by)
            || !view.is_among(def.against, reactor, occasion.against)
            || !(def.passive || view.can_react(reactor))
            || self.world.stage.is_reacting(reactor, Reacting::Ops(id))
        {
            return false;
        }
        let mut frame = self.reaction_frame(occasion, reactor, listener);
        let is_foregone = |matter: &Matter| matter.is_foregone_for(reactor);
        let when = def.when.filter(|_| !self.world.stage.matters.last().is_some_and(is_foregone));
        def.range.is_none_or(|range| self.is_in_range(occasion, def, range, &frame))
            && when.is_none_or(|when| self.holds(when, &frame))
            && self.react(id, &mut frame)
    }

    #[inline(never)]
    fn is_in_range(
        &mut self,
        occasion: &Occasion,
        def: &Reaction,
        range: FormulaId,
        frame: &Frame,
    ) -> bool {
        let (range, reactor) = (self.value(range, frame), frame.actor);
        let parties = [(def.by, occasion.by), (def.against, occasion.against)];
        parties.iter().filter(|(wanted, _)| wanted.is_named()).all(|&(_, party)| {
            self.world[party].room == self.world[reactor].room
                && math::at_least(range, self.view().distance(reactor, party))
        })
    }

    /// It pays for all or does nothing.
    #[inline(never)]
    fn react(&mut self, id: ReactionId, frame: &mut Frame) -> bool {
        let (reactor, def) = (frame.actor, &self.program.pack[id]);
        let mut bill = Bill::default();
        if !self.can_afford(&def.costs, frame, &mut bill)
            || def.ask && !self.consents(reactor, id, bill.pools())
        {
            return false;
        }
        let run = |exec: &mut Self| {
            let told = (!def.passive && exec.wants(EventMask::REACTION)).then(|| {
                let (pack, link) = (&exec.program.pack, &exec.program.reactions[id.index()]);
                let may_end = || may_end(pack, id);
                exec.tell_reaction(reactor, &link.owner, &link.name, may_end)
            });
            exec.pay_from_pools(reactor, &bill);
            exec.world.stage.reacting.push((reactor, Reacting::Ops(id)));
            exec.run(&def.ops, frame);
            exec.world.stage.reacting.pop();
            told.flatten().inspect(|&told| exec.tell_its_ending(told));
        };
        let has_run = self.nested(reactor, |exec| exec.place_of(*def.ops.first()?), run).is_some();
        self.world.stage.end(frame.values);
        self.expose_draws();
        has_run
    }

    /// Says whether it ran and asked for anything.
    #[inline(never)]
    fn offer_script(
        &mut self,
        occasion: &Occasion,
        reactor: Slot,
        script: ScriptId,
        listener: &Listener<'_>,
    ) -> bool {
        let running = (reactor, Reacting::Script(script));
        // At the other checkpoints a script does hear what it sets off.
        let is_deaf_to_itself = !matches!(
            occasion.checkpoint,
            Checkpoint::ToHit
                | Checkpoint::AfterRoll
                | Checkpoint::OnDamageTaken
                | Checkpoint::BeforeCastCommit
        );
        if !self.view().can_react(reactor)
            || is_deaf_to_itself && self.world.stage.is_reacting(reactor, running.1)
        {
            return false;
        }
        let other = self
            .world
            .stage
            .matter(occasion.id)
            .map_or(NOBODY, |matter| matter.counterpart(reactor));
        let frame = Frame { matter: occasion.id, ..self.handler_frame(listener, reactor, other) };
        self.world.stage.reacting.push(running);
        let cue = Cue::Reaction(occasion.checkpoint);
        let has_replied = self.run_handler_script(script, listener.affect_source(), cue, &frame);
        self.world.stage.reacting.pop();
        has_replied
    }
}
