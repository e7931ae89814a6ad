//! The clock, fights, and who comes and goes.

mod fight;
mod movement;
mod pulse;
mod rounds;
mod spawn;
mod summons;
mod threat;

pub(crate) use self::movement::Destination;
