//! Auras and fields.
//!
//! A change is followed in three steps: who has crossed which edge, what each of them then holds, and
//! last what that interrupts. Only the last runs hooks, so the first two see a room that stands still.

mod edges;
mod fields;
mod holding;
mod resuming;

use fracas_ir::AffectId;
use smallvec::SmallVec;

use crate::world::Member;

/// One entity's coming into an aura, or leaving one.
#[derive(Clone, Copy)]
struct Crossing {
    member: Member,
    affect: AffectId,
    /// The aura's index among those of the entity's room, if it came in.
    came_into: Option<usize>,
}

type Crossings = SmallVec<[Crossing; 8]>;

impl Crossing {
    fn out(member: Member, affect: AffectId) -> Self {
        Self { member, affect, came_into: None }
    }
}
