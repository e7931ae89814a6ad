//! The source model: a pack as authors write it.
//!
//! These types give the decoder, the JSON Schema and the reference's tables of keys, so their doc
//! comments are written for authors.

/// An enum of words, and the way to its twin in the compiled program.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident => $twin:ty { $($(#[$about:meta])* $variant:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        impl From<$name> for $twin {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }
    };
}

mod ability;
mod affect;
mod aim;
mod check;
mod command;
mod creature;
mod event;
mod formula;
mod op;
mod op_keys;
mod pack;
mod profile;
mod reaction;
mod scenario;
mod section;
mod stats;
mod template;

pub use ability::*;
pub use affect::*;
pub use aim::*;
pub use check::*;
pub use command::*;
pub use creature::*;
pub use event::*;
pub use formula::*;
pub use op::*;
pub use op_keys::*;
pub use pack::*;
pub use profile::*;
pub use reaction::*;
pub use scenario::*;
pub use section::*;
pub use stats::*;
pub use template::*;

pub use crate::decode::shapes::*;
