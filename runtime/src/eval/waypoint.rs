//! Where exact odds may leave off following one way through a fight, and merge it with others.

use crate::{
    Handle,
    link::Linked,
    world::{Juncture, Lens, Likeness, Notices, Parts, World, by_key},
};

/// A zone at a point where no run is in progress, though a command may be.
pub struct Waypoint<'a> {
    pub(crate) program: &'a Linked,
    pub(crate) world: &'a mut World,
    pub(crate) juncture: Juncture<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaypointKind {
    /// Between commands.
    Rest,
    /// After a pulse of [`advance_to_a_death`](crate::probe::Probe::advance_to_a_death), which can stop
    /// here with the zone whole.
    Pulse,
    /// Before this one's turn in the timer's round.
    Turn(Handle),
    /// This one is about to turn to the greatest threat.
    Weighing(Handle),
    /// It has.
    Weighed,
    /// Between two of a turn's own swings.
    Swing,
}

impl Waypoint<'_> {
    pub fn kind(&self) -> WaypointKind {
        match self.juncture {
            Juncture::Rest => WaypointKind::Rest,
            Juncture::Pulse => WaypointKind::Pulse,
            Juncture::Turn(fighter) => WaypointKind::Turn(self.world.handle(fighter)),
            Juncture::Weighing(fighter) => WaypointKind::Weighing(self.world.handle(fighter)),
            Juncture::Weighed => WaypointKind::Weighed,
            Juncture::Swing { .. } => WaypointKind::Swing,
        }
    }

    pub fn now(&self) -> u64 {
        self.world.now
    }

    /// The zone and the rest of the command, as bytes.
    pub fn likeness<'l>(&self, lens: &Lens, likeness: &'l mut Likeness) -> Parts<'l> {
        likeness.of(self.program, self.world, self.juncture, lens)
    }

    /// Those given since the last call.
    pub fn take_notices(&self) -> Notices {
        self.world.stage.notices.take()
    }

    pub fn is_alive(&self, entity: Handle) -> bool {
        self.world.slot_of(entity).is_some_and(|slot| self.world[slot].is_alive())
    }

    /// `None` unless the foe is on that one's list.
    pub fn threat(&mut self, of: Handle, toward: Handle) -> Option<&mut f64> {
        let (slot, foe) = self.world.slot_of(of).zip(self.world.slot_of(toward))?;
        let list = &mut self.world[slot].threat;
        by_key::find(list, foe).ok().map(|index| &mut list[index].1)
    }
}
