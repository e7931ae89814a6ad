//! The deterministic combat runtime that plays compiled fracas packs.

#![allow(dead_code)]

mod action_state;
pub mod command;
mod event;
mod handle;
mod name;
mod refusal;
mod time;

pub use action_state::*;
pub use command::Command;
pub use event::{Audience, Event, EventKind, EventMask, Faces, Outcome, Visibility};
pub use handle::{Handle, Party, Who};
pub use name::Name;
pub use refusal::{Cancellation, Refusal};
pub use time::Time;
