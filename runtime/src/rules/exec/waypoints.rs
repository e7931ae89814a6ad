//! An oracle is told of the points at which ways through a fight may meet.
//!
//! What a rule holds in its own variables across one of them must be in its [`Juncture`] or in the
//! stage's [`Progress`].

use crate::{
    eval::Waypoint,
    rules::Exec,
    world::{Juncture, Progress, Slot},
};

impl Exec<'_> {
    /// Says whether the oracle has no use for the rest of the command.
    #[inline(always)]
    pub fn stops_at<'j>(&mut self, juncture: impl FnOnce() -> Juncture<'j>) -> bool {
        self.draws.oracle.is_some() && self.tell_waypoint(juncture())
    }

    /// The same, before a turn of the timer's round.
    #[inline(always)]
    pub fn stops_before_turn(&mut self, fighter: Slot, cursor: usize) -> bool {
        self.draws.oracle.is_some() && self.tell_turn_to_come(fighter, cursor)
    }

    #[cold]
    #[inline(never)]
    fn tell_turn_to_come(&mut self, fighter: Slot, cursor: usize) -> bool {
        let (began, opponent) = (self.world.serial + 1, self.world[fighter].target);
        self.world.stage.progress = Progress { cursor: Some(cursor), fighter, began, opponent };
        self.tell_waypoint(Juncture::Turn(fighter))
    }

    #[cold]
    #[inline(never)]
    fn tell_waypoint(&mut self, juncture: Juncture) -> bool {
        if matches!(juncture, Juncture::Swing { .. }) && self.world.stage.swings_out_of_turn {
            return false;
        }
        let mut waypoint = Waypoint { program: self.program, world: &mut self.world, juncture };
        self.draws.oracle.as_mut().is_some_and(|oracle| oracle.stops_at(&mut waypoint))
    }
}
