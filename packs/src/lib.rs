//! The packs that are built into fracas.
