//! Checks and swings.

mod check;
mod swing;
mod timed_melee;
mod turn;

pub(crate) use self::check::{Rolled, Stakes};
