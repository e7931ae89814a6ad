//! Abilities, and the actions that use them.

mod abilities;
mod action;
mod cooldowns;
mod costs;
mod preflight;
mod tactics;

pub(crate) use self::preflight::{Cleared, Intent};
