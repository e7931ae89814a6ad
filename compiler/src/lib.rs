//! Compiles fracas packs from YAML, with diagnostics.
