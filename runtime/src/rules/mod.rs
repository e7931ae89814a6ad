//! The rules, a folder for each part of the manual.
//!
//! They are ordinary recursive functions over [`Exec`]; those that change nothing are over [`View`].
//! Any call that may run a handler may also kill, move or remove anyone, so after one a rule asks
//! again, by serial number, whether what it was working on still stands.

pub(crate) mod actions;
pub(crate) mod affects;
pub(crate) mod attack;
mod auras;
mod commands;
pub(crate) mod damage;
pub(crate) mod encounter;
pub(crate) mod exec;
mod items;

pub(crate) use self::exec::Outbox;
use crate::{
    EventMask, ScriptLimits, Zone, eval::Draws, link::Linked, rules::attack::Plans, world::World,
};

/// A zone while a command runs.
pub(crate) struct Exec<'a> {
    pub program: &'a Linked,
    pub world: &'a mut World,
    pub draws: &'a mut Draws,
    outbox: &'a mut Outbox,
    plans: &'a mut Plans,
    script_limits: ScriptLimits,
    /// What the engine is subscribed to.
    mask: EventMask,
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
            plans: &mut zone.plans,
            script_limits: zone.script_limits,
        }
    }

    #[inline]
    pub fn view(&self) -> crate::eval::View<'_> {
        crate::eval::View { program: self.program, world: self.world }
    }
}
