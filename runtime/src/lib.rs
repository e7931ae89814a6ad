//! The deterministic combat runtime that plays compiled fracas packs.
