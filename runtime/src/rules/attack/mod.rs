//! Checks and swings.

mod check;
mod plan;
mod plans;
mod swing;
mod timed_melee;
mod turn;

pub(crate) use self::{plan::*, plans::Plans};
