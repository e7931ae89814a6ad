//! What every rule runs on: the allowance of work, ops, the bus, reactions and events.

mod allowance;
mod bus;
mod changes;
mod checkpoints;
mod effects;
mod exchanges;
mod flow;
mod frames;
mod ledger;
mod numbers;
mod ops;
mod order;
mod questions;
mod reaction_events;
mod reactions;
mod requests;
#[allow(missing_docs)]
mod scorekeeper;
mod scripts;
mod tell;
mod upshots;
mod waypoints;

pub(crate) use self::{
    ledger::Ledger,
    questions::{Asked, Inquiry, Reply, Sitting},
    tell::Outbox,
};
pub use self::{
    ledger::{Account, BlowKind},
    scorekeeper::*,
};
