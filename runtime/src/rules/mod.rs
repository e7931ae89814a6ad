//! The rules, one file for each part of the manual.
//!
//! They are ordinary recursive functions over [`Exec`]; those that change nothing are over [`View`].
//! Any call that may run a handler may also kill, move or remove anyone, so after one a rule asks
//! again, by serial number, whether what it was working on still stands.

mod abilities;
mod actions;
mod affects;
mod allowance;
mod attributes;
mod bus;
mod check;
mod commands;
mod concentration;
mod cooldowns;
mod costs;
mod death;
mod expiry;
mod fight;
mod flow;
mod flurry;
mod frame;
mod funnel;
mod gate;
mod gear;
mod items;
mod loot;
mod memory;
mod mitigation;
mod movement;
mod ops;
mod pools;
mod preflight;
mod pulse;
mod reactions;
mod regen;
mod requests;
mod rounds;
mod screen;
mod scripts;
mod spawn;
mod summons;
mod swing;
mod tactics;
mod tell;
mod threat;
mod timed_melee;

#[cfg(feature = "lua")]
pub(crate) use self::pools::points;
pub(crate) use self::{attributes::Giver, frame::*, tell::Outbox};
use crate::{EventMask, Zone, draws::Draws, program::Linked, script::ScriptLimits, world::World};

/// A zone while a command runs.
pub(crate) struct Exec<'a> {
    pub program: &'a Linked,
    pub world: &'a mut World,
    pub draws: &'a mut Draws,
    outbox: &'a mut Outbox,
    script_limits: ScriptLimits,
    /// What the engine is subscribed to.
    mask: EventMask,
}

/// A zone, to read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub program: &'a Linked,
    pub world: &'a World,
}

impl<'a> Exec<'a> {
    pub fn new(zone: &'a mut Zone) -> Self {
        zone.world.stage.clear();
        zone.world.stage.allowance.renew();
        let (program, mask) = (zone.program.linked(), zone.outbox.mask);
        Self {
            mask,
            program,
            world: &mut zone.world,
            draws: &mut zone.draws,
            outbox: &mut zone.outbox,
            script_limits: zone.script_limits,
        }
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        View { program: self.program, world: self.world }
    }
}
