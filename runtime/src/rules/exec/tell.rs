//! Telling the engine. Nothing here may change play.

use fracas_ir::{FormulaId, Place, cold_path};

use super::{Ledger, Scorekeeper};
use crate::{
    Event, EventKind, EventMask, Handle, Name, Party,
    eval::View,
    link::price,
    rules::Exec,
    world::{Entity, NOBODY, NOWHERE, RoomId, Slot},
};

pub(crate) struct Outbox {
    pub mask: EventMask,
    pub events: Vec<Event>,
    pub scorekeeper: Option<Box<dyn Scorekeeper>>,
    pub ledger: Ledger,
    /// What the last `affect` or `resolve` said.
    pub took: Option<bool>,
}

impl Default for Outbox {
    fn default() -> Self {
        Self {
            mask: EventMask::ALL,
            events: Vec::new(),
            scorekeeper: None,
            ledger: Ledger::default(),
            took: None,
        }
    }
}

impl Outbox {
    /// Adds an event in the room of one party, or else of the other. Gives its kind, to be filled in.
    #[inline(never)]
    fn open(
        &mut self,
        view: View<'_>,
        actor: Slot,
        target: Slot,
        is_at_the_actor: bool,
    ) -> &mut EventKind {
        let (entities, pulse) = (&view.world.entities[..], view.world.now);
        let [of_the_actor, of_the_target] = [actor, target].map(|slot| &entities[slot.0 as usize]);
        let room = match (of_the_actor.room, of_the_target.room) {
            (room, NOWHERE) => room,
            (room, _) if is_at_the_actor && room != NOWHERE => room,
            (_, room) => room,
        };
        let (creatures, name) = (&view.program.names.creatures[..], &view.world.room(room).name);
        let blank =
            || Event { pulse, actor: None, target: None, room: None, kind: EventKind::Turn {} };
        let place = self.events.len();
        self.events.extend(std::iter::once_with(blank));
        let event = &mut self.events[place];
        if actor != NOBODY {
            fill(&mut event.actor, Some(party(actor, of_the_actor, creatures)));
        }
        if target != NOBODY {
            fill(&mut event.target, Some(party(target, of_the_target, creatures)));
        }
        if room != NOWHERE {
            fill(&mut event.room, Some(name.clone()));
        }
        &mut event.kind
    }
}

/// Not an `Option`, which is built on the stack and then copied: that makes events a third slower.
#[inline(always)]
fn party(slot: Slot, entity: &Entity, creatures: &[Name]) -> Party {
    let creature = &creatures[entity.creature().index()];
    Party {
        handle: Handle::new(slot.0, entity.generation),
        name: entity.name.clone(),
        creature: creature.clone(),
    }
}

/// `place` owns nothing, so nothing need be dropped.
#[inline(always)]
fn fill<T>(place: &mut T, value: T) {
    std::mem::forget(std::mem::replace(place, value));
}

impl Exec<'_> {
    #[inline(always)]
    pub fn wants(&self, kind: EventMask) -> bool {
        self.outbox.mask.intersects(kind)
    }

    /// Makes the event only if the engine asked for its kind.
    #[inline(always)]
    pub fn tell(
        &mut self,
        kind: EventMask,
        actor: Slot,
        target: Slot,
        event: impl FnOnce(View<'_>) -> EventKind,
    ) {
        if self.wants(kind) {
            cold_path();
            // Made here, so that what it captures is copied only when it is wanted.
            #[expect(clippy::redundant_closure)]
            self.post(kind, actor, target, move |view| event(view));
        }
    }

    /// For an event whose room need not be that of a party.
    pub fn tell_in(
        &mut self,
        room: RoomId,
        kind: EventMask,
        [actor, target]: [Slot; 2],
        event: impl FnOnce(View<'_>) -> EventKind,
    ) {
        if self.wants(kind) {
            self.post(kind, actor, target, event);
            if let Some(told) = self.outbox.events.last_mut().filter(|_| room != NOWHERE) {
                told.room = Some(self.world.room(room).name.clone());
            }
        }
    }

    #[inline(never)]
    pub fn post(
        &mut self,
        kind: EventMask,
        actor: Slot,
        target: Slot,
        event: impl FnOnce(View<'_>) -> EventKind,
    ) {
        // An event is large, so it is filled in where it will stay.
        let (program, world) = (self.program, &self.world);
        let told = self.outbox.open(View { program, world }, actor, target, kind.is_at_the_actor());
        fill(told, event(View { program, world }));
        debug_assert_eq!(told.mask(), kind);
        if let Some(oracle) = &mut self.draws.oracle {
            oracle.event_is_told(self.world.stage.allowance.depth > 0);
        }
    }

    #[cold]
    pub fn fault(&mut self, place: Option<Place>, message: &str) {
        self.spend_work(price::SCRIPT_OR_FAULT + price::text(message.len()));
        self.tell(EventMask::FAULT, NOBODY, NOBODY, move |view| EventKind::Fault {
            message: message.to_owned(),
            file: place
                .and_then(|place| view.program.names.files.get(place.file as usize).cloned()),
            line: place.map(|place| place.line),
        });
    }

    pub fn fault_in(&mut self, formula: FormulaId, message: &str) {
        self.fault(self.program.debug.formulas.get(formula.index()).copied(), message);
    }

    #[inline(always)]
    pub fn scorekeeper(&mut self) -> Option<(&mut dyn Scorekeeper, View<'_>)> {
        Some((
            self.outbox.scorekeeper.as_deref_mut()?,
            View { program: self.program, world: &self.world },
        ))
    }

    /// Call as a turn begins.
    #[inline(always)]
    pub fn score_turn(&mut self, fighter: Slot) {
        if self.world[fighter].counts_turns
            && self.world[fighter].master == fighter
            && let Some((scorekeeper, view)) = self.scorekeeper()
        {
            let entity = &view.world[fighter];
            for instance in entity.affects().iter().filter(|instance| instance.turns.is_some()) {
                scorekeeper.turn_under(entity.seat(), instance.affect, view.world.now);
            }
        }
    }
}

impl<'a> View<'a> {
    pub fn party(&self, slot: Slot) -> Option<Party> {
        (slot != NOBODY).then(|| party(slot, &self.world[slot], &self.program.names.creatures))
    }

    /// What `$n` and scripts call an entity: its creature's `name`, else the creature.
    pub fn display_name(&self, slot: Slot) -> &'a str {
        self.program.display_name((slot != NOBODY).then(|| self.world[slot].creature()))
    }
}
