//! Affects, and the attributes that they change.

mod apply;
mod attributes;
mod concentration;
mod expiry;
mod groups;
mod memory;

pub(crate) use self::{apply::Application, attributes::Giver, groups::Contender};
