//! Whose rules dealt a blow.

use fracas_ir::{AbilityId, AffectId, AttackId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// A swing of a turn or a wind-up, or its `on_hit`.
    Attack(AttackId),
    Ability(AbilityId),
    /// Its hooks and handlers.
    Affect(AffectId),
    Unarmed,
    /// A creature's or a pool's handlers, or a command.
    Other,
}
