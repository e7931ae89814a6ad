//! The deterministic combat runtime that plays compiled fracas packs.

#![warn(missing_docs)]

mod action_state;
pub mod command;
mod draws;
mod event;
mod formula;
mod handle;
#[cfg(feature = "lua")]
mod lua;
mod name;
mod narrator;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod probe;
mod program;
mod query;
mod refusal;
mod rules;
mod save;
mod script;
mod script_state;
mod time;
mod world;
mod zone;

pub use action_state::*;
pub use command::Command;
pub use event::{Audience, Event, EventKind, EventMask, Faces, Outcome, Visibility};
pub use handle::{Handle, Party, Who};
pub use name::Name;
pub use narrator::{Line, Narrator, Tone};
pub use program::{Credit, Definition, LoadError, Program};
pub use query::{AffectInfo, EntityView, Explanation, ItemInfo, ModifierInfo, PoolInfo};
pub use refusal::{Cancellation, Refusal};
pub use save::{Missing, Replay, ReplayError, SaveError};
pub use script::ScriptLimits;
pub use time::Time;
pub use zone::Zone;
