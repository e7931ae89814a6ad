//! Blows, pools and death.

mod death;
mod funnel;
mod gate;
mod mitigation;
mod pools;
mod regen;

pub(crate) use self::{
    funnel::{Blow, Visited},
    mitigation::{Armour, Mitigated},
};
