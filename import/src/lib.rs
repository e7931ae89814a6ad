//! Turns telosMUD worlds and fifth-edition monsters into fracas packs.
