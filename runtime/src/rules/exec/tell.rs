//! Telling the engine. Nothing here may change play.

use fracas_ir::{FormulaId, Place};

use super::Scorekeeper;
use crate::{
    Event, EventKind, EventMask, Party,
    eval::View,
    link::price,
    rules::Exec,
    world::{NOBODY, Slot},
};

pub(crate) struct Outbox {
    pub mask: EventMask,
    pub events: Vec<Event>,
    pub scorekeeper: Option<Box<dyn Scorekeeper>>,
}

impl Default for Outbox {
    fn default() -> Self {
        Self { mask: EventMask::ALL, events: Vec::new(), scorekeeper: None }
    }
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
            self.post(actor, target, event);
        }
    }

    #[inline(never)]
    pub fn post(&mut self, actor: Slot, target: Slot, event: impl FnOnce(View<'_>) -> EventKind) {
        let kind = event(self.view());
        self.push_event(actor, target, kind);
    }

    fn push_event(&mut self, actor: Slot, target: Slot, kind: EventKind) {
        let (actor, target) = (self.view().party(actor), self.view().party(target));
        self.outbox.events.push(Event { pulse: self.world.now, actor, target, kind });
        if let Some(oracle) = &mut self.draws.oracle {
            oracle.event_is_told(self.world.stage.allowance.depth > 0);
        }
    }

    #[cold]
    pub fn fault(&mut self, place: Option<Place>, message: &str) {
        self.spend_work(price::SCRIPT_OR_FAULT + price::text(message.len()));
        self.tell(EventMask::FAULT, NOBODY, NOBODY, |view| EventKind::Fault {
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
        (slot != NOBODY).then(|| Party {
            handle: self.world.handle(slot),
            name: self.world[slot].name.clone(),
            creature: self.program.names.creatures[self.world[slot].creature().index()].clone(),
        })
    }

    /// What `$n` and scripts call an entity: its creature's `name`, else the creature.
    pub fn display_name(&self, slot: Slot) -> &'a str {
        self.program.display_name((slot != NOBODY).then(|| self.world[slot].creature()))
    }
}
