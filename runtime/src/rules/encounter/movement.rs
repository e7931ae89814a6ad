//! Walking, fleeing and being moved.

use fracas_ir::{BusEvent, Movement};

use crate::{
    Cancellation, EventKind, EventMask, Name, Refusal,
    link::Barred,
    rules::Exec,
    world::{NOBODY, Slot},
};

/// Where to: what is left out stays as it is, but a new room clears the coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub room: Option<&'a Name>,
    pub at: Option<[f64; 2]>,
}

impl Exec<'_> {
    pub fn walk(&mut self, slot: Slot, to: Destination<'_>) -> Result<(), Refusal> {
        let entity = &self.world[slot];
        if entity.barred.any_of(Barred::MOVE) {
            return Err(Refusal::Prevented);
        }
        if entity.is_fighting() && self.leaves_room(slot, to) {
            return Err(Refusal::Fighting);
        }
        self.unless_blocked(slot)?;
        self.relocate(slot, to, Cancellation::Moved, false);
        Ok(())
    }

    pub fn flee(&mut self, slot: Slot, to: Destination<'_>) -> Result<(), Refusal> {
        let entity = &self.world[slot];
        if entity.barred.any_of(Barred::MOVE) {
            return Err(Refusal::Prevented);
        }
        if self.view().is_lagging(slot) {
            return Err(Refusal::Lag);
        }
        if !entity.is_fighting() {
            return Err(Refusal::NotFighting);
        }
        self.unless_blocked(slot)?;

        let (mut foes, began) = (entity.attackers.clone(), self.world.serial);
        foes.sort_unstable_by_key(|&foe| self.world[foe].serial);
        for foe in foes {
            if self.world[foe].target == slot && self.view().can_react(foe) {
                self.fire(BusEvent::OnLeaveRoom, foe, slot, |_| {});
            }
            if self.world[slot].died_since(began) {
                return Ok(());
            }
        }
        self.relocate(slot, to, Cancellation::Moved, true);
        Ok(())
    }

    pub fn teleport(&mut self, slot: Slot, to: Destination<'_>) {
        self.relocate(slot, to, Cancellation::Displaced, false);
    }

    fn leaves_room(&self, slot: Slot, to: Destination<'_>) -> bool {
        to.room.is_some_and(|room| *room != self.world.room_of(slot).name)
    }

    fn movement(&self, slot: Slot) -> Movement {
        let ability = self.world[slot].rare().pending.and_then(|pending| pending.ability);
        ability.map_or(Movement::Allowed, |ability| self.program.pack[ability].movement)
    }

    fn unless_blocked(&self, slot: Slot) -> Result<(), Refusal> {
        if self.movement(slot) == Movement::Blocked { Err(Refusal::Blocked) } else { Ok(()) }
    }

    fn relocate(
        &mut self,
        slot: Slot,
        to: Destination<'_>,
        reason: Cancellation,
        breaks_off: bool,
    ) {
        let (leaves_room, from, began) =
            (self.leaves_room(slot, to), self.world[slot].room, self.world.serial);
        if leaves_room || self.movement(slot) != Movement::Allowed {
            self.cancel_action(slot, reason);
        }
        if leaves_room || breaks_off {
            self.disengage(slot);
        }
        // An affect that ended with the fight may have started another. A second pass has fewer to end,
        // and once the budget is spent no hook runs at all.
        while leaves_room && !self.world[slot].died_since(began) && self.is_entangled(slot) {
            self.disengage(slot);
        }
        if self.world[slot].died_since(began) {
            return;
        }
        let was_at = self.world[slot].at;
        if let Some(name) = to.room.filter(|_| leaves_room) {
            let room = self.world.room_named(self.program, name);
            self.world.withdraw(slot);
            self.world.enter(slot, room);
            self.world[slot].at = None;
            self.summarise_affects(slot);
        }
        self.world[slot].at = to.at.or(self.world[slot].at);
        self.tell(EventMask::MOVED, slot, slot, move |view| EventKind::Moved {
            from: view.world.room(from).name.clone(),
            room: view.world.room_of(slot).name.clone(),
            at: view.world[slot].at,
        });
        self.follow_auras_from(slot, from);
        self.heed_prevention(slot);
        if (leaves_room || self.world[slot].at != was_at) && !self.world[slot].died_since(began) {
            self.fire(BusEvent::OnMove, slot, NOBODY, |_| {});
        }
    }

    fn is_entangled(&self, slot: Slot) -> bool {
        self.world[slot].is_fighting() || !self.world[slot].attackers.is_empty()
    }
}
