//! Zones as an engine drives them: random commands, saves, and the promises of the runtime's API.

#![allow(clippy::unwrap_used)]

mod characters;
mod damaged_saves;
mod engine;
mod footprint;
mod frozen;
mod player;
mod properties;
mod reactions;
mod reload;
mod shortcuts;
mod support;
mod surface;
