//! The command, end to end.

mod action_state;
mod bad_input;
mod build;
mod built_ins;
mod check;
mod docs;
mod embedding;
mod fight;
mod fuzzed;
mod import;
mod inspect;
mod licences;
mod lsp;
mod mutation;
mod narrator;
mod new;
mod odds;
mod play;
mod replay;
mod scenarios;
mod sim;
mod support;
mod telos;
mod tutorial;
mod usage;
mod watch;
