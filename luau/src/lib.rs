//! What the compiler and the runtime both know about scripts. It links no Lua.
//!
//! This crate is internal to fracas and has no stable API. Engines use `fracas-runtime`.

pub mod api;
pub mod source;
