//! The command, end to end.

mod action_state;
mod support;
