//! Timed melee: a turn's swings as an action that winds up.

use fracas_ir::FormulaId;

use crate::{Cancellation, Refusal, eval::Frame, link::Arms, rules::Exec, world::Slot};

impl Exec<'_> {
    /// A fighter with a `swing_time` and nothing to do begins a tactic or a wind-up.
    pub fn act_when_idle(&mut self, fighter: Slot, follows_tactics: bool) {
        let entity = &self.world[fighter];
        let Some(swing_time) = self.program.profile(entity.profile).swing_time else { return };
        if !entity.is_fighting() || entity.is_busy() || self.world.now < entity.rare().idle_until {
            return;
        }
        let used =
            if follows_tactics && entity.has_tactics { self.use_tactics(fighter) } else { None };
        let entity = &self.world[fighter];
        if entity.is_busy() || !entity.is_alive() || used.is_some_and(|tactic| tactic.free) {
            return;
        }
        let frame = self.command_frame(fighter, self.world[fighter].target);
        if used.is_some() {
            let pause = self.swing_pulses(swing_time, &frame);
            self.world[fighter].rare_mut().idle_until = self.world.after(pause);
        } else if self.try_turn_gates(&frame).is_ok() {
            let duration = self.swing_pulses(swing_time, &frame);
            let source = self.view().weapon_source(fighter);
            self.wind_up(fighter, None, frame.target, duration, None, source);
        }
    }

    pub fn commit_swings(&mut self, actor: Slot, target: Slot) -> Result<(), Cancellation> {
        let frame = self.command_frame(actor, target);
        self.try_turn_gates(&frame)?;
        self.conclude(actor, target);
        self.swings(actor, target);
        Ok(())
    }

    fn swing_pulses(&mut self, swing_time: FormulaId, frame: &Frame) -> u64 {
        let time = self.value(swing_time, frame);
        self.view().wind_up_pulses(time).max(1)
    }

    /// The gates of a whole turn's swings: a routine is in reach if any attack of it is.
    fn try_turn_gates(&mut self, frame: &Frame) -> Result<(), Refusal> {
        let (program, Frame { actor, target, .. }) = (self.program, *frame);
        let routine = program.profile(self.world[actor].profile).multiattack.iter();
        let mut arms = routine.map(|entry| Arms::of(Some(entry.attack)));
        let reaching = arms.find(|&arms| self.view().swing_gates(actor, target, arms).is_ok());
        self.try_gates(frame, reaching.unwrap_or(self.view().first_arms(actor)))
    }
}
