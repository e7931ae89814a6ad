//! Blows, pools and death.

mod absorb;
mod blow;
mod death;
mod funnel;
mod gate;
mod mitigation;
mod pools;
mod regen;
mod undying;
mod wound;

use self::blow::Part;
pub(crate) use self::{
    blow::Blow,
    mitigation::{Armour, Ready},
};
