//! Timed melee: a turn's swings as an action that winds up, or in the background.

use fracas_ir::{AutoAttack, FormulaId};

use crate::{
    Cancellation, Refusal,
    eval::Frame,
    link::Arms,
    rules::{Exec, actions::Tried},
    world::{BackgroundSwing, NEVER, Pending, Phase, Slot},
};

impl Exec<'_> {
    /// A timed fighter with nothing to do begins a tactic or a wind-up. Gives the pulse until which
    /// asking again is of no use unless something happens.
    pub fn act_when_idle(&mut self, fighter: Slot, follows_tactics: bool) -> u64 {
        let entity = &self.world[fighter];
        let profile = self.program.profile_link(entity.profile);
        if !profile.is_timed || !entity.is_fighting() || entity.is_busy() {
            return NEVER;
        }
        if self.world.now < entity.rare().idle_until {
            return entity.rare().idle_until;
        }
        let thinks = follows_tactics && entity.has_tactics;
        let Tried { last, retry } = if thinks { self.use_tactics(fighter) } else { Tried::NOTHING };
        let (AutoAttack::Action, Some(swing_time)) =
            (profile.def.auto_attack, profile.def.swing_time)
        else {
            return retry;
        };
        let entity = &self.world[fighter];
        if entity.is_busy() || !entity.is_alive() || last.is_some_and(|tactic| tactic.free) {
            return retry;
        }
        let frame = self.command_frame(fighter, self.world[fighter].target);
        if last.is_some() {
            let pause = self.swing_pulses(swing_time, &frame);
            self.world[fighter].rare_mut().idle_until = self.world.after(pause);
        } else if self.try_turn_gates(&frame).is_ok() {
            let duration = self.swing_pulses(swing_time, &frame);
            let source = self.view().weapon_source(fighter);
            self.wind_up(fighter, frame.target, Pending::new(duration, source));
            return retry;
        }
        self.world.now
    }

    /// Starts a fighter's next background swing, if its profile has them.
    #[inline(never)]
    pub fn begin_background_swing(&mut self, fighter: Slot) {
        if let Some(swing_time) = self.program.background_swing_time(self.world[fighter].profile) {
            let frame = self.frame(fighter, self.world[fighter].target);
            let wait = self.swing_pulses(swing_time, &frame);
            self.set_background_swing(fighter, frame.began, wait);
        }
    }

    pub(crate) fn set_background_swing(&mut self, fighter: Slot, serial: u64, wait: u64) {
        let due = self.world.after(wait);
        self.world[fighter].rare_mut().background_swing = Some(BackgroundSwing { serial, due });
        self.world.timers.set(due, Phase::Commit, serial, fighter);
    }

    /// One that the gates stop is lost, and the next begins all the same.
    #[inline(never)]
    pub fn land_background_swing(&mut self, fighter: Slot) {
        let (fight, target) = (self.world[fighter].fight, self.world[fighter].target);
        let frame = self.command_frame(fighter, target);
        if self.try_turn_gates(&frame).is_ok() {
            self.swings(fighter, target);
        }
        if self.world[fighter].fight == fight {
            self.begin_background_swing(fighter);
        }
    }

    pub fn commit_swings(&mut self, actor: Slot, target: Slot) -> Result<(), Cancellation> {
        let frame = self.command_frame(actor, target);
        self.try_turn_gates(&frame)?;
        self.conclude(actor, target);
        self.end_streak(actor);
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
