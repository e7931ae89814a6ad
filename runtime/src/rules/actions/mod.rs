//! Abilities, and the actions that use them.

mod abilities;
mod action;
mod channel;
mod cooldowns;
mod costs;
mod preflight;
mod projectiles;
mod tactics;
mod uses;

pub(crate) use self::{
    costs::Bill,
    preflight::{Cleared, Intent},
    tactics::Tried,
};
