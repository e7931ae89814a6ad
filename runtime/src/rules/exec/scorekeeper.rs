//! Telling the simulator what it counts besides swings and blows.

use std::any::Any;

use fracas_ir::{AbilityId, AffectId};

/// Counts what happens, for far less than events cost.
///
/// A `seat` is an entity's place in the order of spawning, from 0, in a zone that was never restored.
/// Summons do not count: each has the seat of whoever began its line.
pub trait Scorekeeper: Any + Send {
    /// The first instance of an affect came on, or the last went. Summons are left out.
    fn affect(&mut self, seat: u32, affect: AffectId, on: bool, pulse: u64);

    /// A turn begins under an affect that counts turns. Summons are left out.
    fn turn_under(&mut self, _seat: u32, _affect: AffectId, _pulse: u64) {}

    /// An ability has committed.
    fn ability(&mut self, _user: u32, _ability: AbilityId) {}
}
