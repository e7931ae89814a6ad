//! Checks and swings.

mod check;
mod gates;
mod plan;
mod plans;
mod sifting;
mod strike;
mod swing;
mod timed_melee;
mod turn;

pub(crate) use self::{plan::*, plans::Plans};
