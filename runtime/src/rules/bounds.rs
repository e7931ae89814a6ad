//! The bounds that keep any cascade short.

use fracas_ir::{OpId, Place, limits};

use super::Exec;

/// What one turn, tick, expiry, commit or command has left.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    ops: u32,
    runs: u32,
    depth: u8,
    told_of_ops: bool,
    told_of_runs: bool,
}

impl Budget {
    pub const FULL: Self = Self {
        ops: limits::OPS_IN_A_BUDGET,
        runs: limits::HANDLER_RUNS_IN_A_BUDGET,
        depth: 0,
        told_of_ops: false,
        told_of_runs: false,
    };
}

impl Exec<'_> {
    /// Starts a turn, a tick or the like. No run may be in progress.
    #[inline(always)]
    pub(super) fn renew_budget(&mut self) {
        self.budget = Budget::FULL;
        self.world.stage.clear();
    }

    /// Runs a commit or an expiry that falls within a turn or a command, between runs.
    pub(super) fn with_own_budget(&mut self, rules: impl FnOnce(&mut Self)) {
        let outer = self.budget;
        self.renew_budget();
        rules(self);
        self.budget = outer;
    }

    /// Whether there is budget for one more op.
    #[inline]
    pub(super) fn spend_op(&mut self, place: impl FnOnce(&Self) -> Option<Place>) -> bool {
        if self.budget.ops == 0 {
            self.out_of_ops(place(self));
            return false;
        }
        self.budget.ops -= 1;
        self.outbox.work += 1;
        true
    }

    /// Runs a handler, a hook, a reaction or an op's swing one level deeper, unless that is past a bound.
    #[inline]
    pub(super) fn nested<T>(
        &mut self,
        place: impl FnOnce(&Self) -> Option<Place>,
        rules: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if u32::from(self.budget.depth) == limits::HANDLER_DEPTH || self.budget.runs == 0 {
            self.out_of_runs(place(self));
            return None;
        }
        self.budget.runs -= 1;
        self.budget.depth += 1;
        let result = rules(self);
        self.budget.depth -= 1;
        Some(result)
    }

    pub(super) fn place_of(&self, op: OpId) -> Option<Place> {
        self.program.debug.ops.get(op.index()).copied()
    }

    #[cold]
    fn out_of_ops(&mut self, place: Option<Place>) {
        if !std::mem::replace(&mut self.budget.told_of_ops, true) {
            self.fault(place, "more than 100,000 ops ran at once, so the rest were skipped");
        }
    }

    #[cold]
    fn out_of_runs(&mut self, place: Option<Place>) {
        if !std::mem::replace(&mut self.budget.told_of_runs, true) {
            self.fault(
                place,
                match self.budget.runs {
                    0 => "more than 256 handlers ran at once, so the rest were skipped",
                    _ => "handlers nested more than 8 deep, so the deeper ones were skipped",
                },
            );
        }
    }
}
