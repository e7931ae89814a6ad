//! Rules that are legal, but seldom what their author meant.

use fracas_ir::{BusEvent, Handler, OpId, OpKind, Versus};

use super::Analysis;
use super::bands::all_handlers;
use super::reach::Reach;
use crate::codes::Code;
use crate::report::Problem;

impl Analysis<'_> {
    pub(super) fn warnings(&mut self) {
        self.scaled_dice();
        self.bare_save_dcs();
    }

    fn scaled_dice(&mut self) {
        let pack = self.pack;
        let scaled = all_handlers(pack).filter_map(|handler| match handler {
            Handler::Ops(BusEvent::OnHit | BusEvent::OnDamageTaken, ops) => Some(ops),
            _ => None,
        });
        // A swing's `on_hit` is not scaled.
        let is_scaled = |op: OpId, outer| {
            outer
                && !self.notes.ops[op.index()].opaque
                && !matches!(pack[op].kind, OpKind::Attack(_))
        };
        for (op, is_scaled) in Reach::new(pack, scaled.cloned(), is_scaled).ops {
            if let OpKind::DealDamage { amount, fixed: false, .. }
            | OpKind::Heal { amount, fixed: false, .. } = pack[op].kind
                && let Some(dice) = self.notes.formulas[amount.index()].dice.filter(|_| is_scaled)
            {
                let message = "these dice will be multiplied by the size of the blow";
                let help = "add `fixed: true` to the op, or use a share of the blow, such as `amount: 25%`";
                let problem = Problem::new(Code::ScaledDice, dice, message)
                    .label("in this handler, `$magnitude` is the blow's size");
                self.report.add(problem.help(help));
            }
        }
    }

    fn bare_save_dcs(&mut self) {
        for save in self.pack.checks.iter().filter(|check| check.target_rolls) {
            if let Versus::Dc(dc) = save.versus
                && let Some(bare) = self.notes.formulas[dc.index()].bare
            {
                self.report.add(
                    Problem::new(Code::BareSaveDc, bare, "this save's DC reads the saver")
                        .label("under `subject: target`, a bare name reads the target")
                        .help("put `$actor.` or `$source.` before it for the one who forces the save, or `$target.` if the saver is meant"),
                );
            }
        }
    }
}
