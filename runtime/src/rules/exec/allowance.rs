//! Paying for work, and the bounds that keep any cascade short.

use fracas_ir::{OpId, Place, limits};

use crate::{
    ScriptLimits,
    link::price,
    rules::Exec,
    world::{Notices, Slot},
};

impl Exec<'_> {
    /// Starts a turn, a tick or the like. No run may be in progress.
    #[inline(always)]
    pub fn renew_allowance(&mut self) {
        self.world.stage.clear();
        self.world.stage.allowance.renew();
    }

    /// Runs a commit or an expiry that falls within a turn or a command, between runs. It has handlers
    /// of its own but shares the work, or a long list of free tactics would multiply that.
    pub fn with_own_handlers(&mut self, rules: impl FnOnce(&mut Self)) {
        self.world.stage.clear();
        self.world.stage.allowance.count_handlers_afresh();
        rules(self);
        self.world.stage.allowance.count_handlers_afresh();
    }

    /// Pays for work that has to be done whatever is left.
    #[inline(always)]
    pub(crate) fn spend_work(&self, work: u32) {
        self.world.stage.allowance.spend(work);
    }

    /// Pays for what may be skipped, such as an op. Says whether there was enough.
    #[inline(always)]
    pub fn afford(&mut self, work: u32, place: impl FnOnce(&Self) -> Option<Place>) -> bool {
        let affords = self.world.stage.allowance.afford(work);
        if !affords {
            self.out_of_work(place(self));
        }
        affords
    }

    /// Pays for what goes on after ops have stopped, such as a swing. Says whether there was enough.
    #[inline(always)]
    pub fn afford_on_credit(&mut self, work: u32) -> bool {
        self.spend_work(work);
        let is_overdrawn = self.world.stage.allowance.is_overdrawn();
        if is_overdrawn {
            self.out_of_work(None);
        }
        !is_overdrawn
    }

    /// Pays for a script that has run. What an engine allows it beyond the default is free once.
    pub fn pay_for_script(&mut self, steps: u64) {
        let beyond = steps.saturating_sub(ScriptLimits::default().steps);
        let free = if self.world.stage.allowance.excuse_long_script(beyond) { beyond } else { 0 };
        self.spend_work((steps - free).try_into().unwrap_or(u32::MAX));
    }

    /// Runs one of an entity's handlers, hooks, reactions or swings by ops one level deeper, unless that
    /// is past a bound.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn nested<T>(
        &mut self,
        owner: Slot,
        place: impl Fn(&Self) -> Option<Place>,
        rules: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let allowance = &mut self.world.stage.allowance;
        if allowance.depth == limits::HANDLER_DEPTH || !allowance.take_handler_run(owner) {
            self.out_of_handlers(place(self));
            return None;
        }
        if !self.afford(price::HANDLER, place) {
            return None;
        }
        self.world.stage.allowance.depth += 1;
        let result = rules(self);
        self.world.stage.allowance.depth -= 1;
        Some(result)
    }

    pub fn place_of(&self, op: OpId) -> Option<Place> {
        self.program.debug.ops.get(op.index()).copied()
    }

    #[cold]
    pub(crate) fn out_of_work(&mut self, place: Option<Place>) {
        self.world.stage.notice(Notices::ALLOWANCE);
        if !std::mem::replace(&mut self.world.stage.allowance.told_of_work, true) {
            self.fault(
                place,
                "more work was asked for at once than is allowed, so the rest was skipped",
            );
        }
    }

    #[cold]
    fn out_of_handlers(&mut self, place: Option<Place>) {
        self.world.stage.notice(Notices::ALLOWANCE);
        self.spend_work(price::HANDLER);
        let allowance = &mut self.world.stage.allowance;
        if !std::mem::replace(&mut allowance.told_of_handlers, true) {
            let message = match allowance.depth {
                limits::HANDLER_DEPTH => {
                    "handlers nested more than 8 deep, so the deeper ones were skipped"
                }
                _ => "more than 256 of one entity's handlers ran at once, so the rest were skipped",
            };
            self.fault(place, message);
        }
    }
}
