//! Rules that are legal, but seldom what their author meant.

use std::collections::HashSet;

use fracas_ir::{BusEvent, Handler, OpKind, Versus};

use super::Analysis;
use super::bands::all_handlers;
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
        let mut waiting: Vec<_> = scaled.flatten().copied().collect();
        let mut seen = HashSet::new();
        while let Some(id) = waiting.pop() {
            match pack[id].kind {
                _ if !seen.insert(id) || self.notes.ops[id.index()].opaque => {}
                OpKind::DealDamage { amount, fixed: false, .. }
                | OpKind::Heal { amount, fixed: false, .. } => {
                    if let Some(dice) = self.notes.formulas[amount.index()].dice {
                        self.report.add(
                            Problem::new(Code::ScaledDice, dice, "these dice will be multiplied by the size of the blow")
                                .label("in this handler, `$magnitude` is the blow's size")
                                .help("add `fixed: true` to the op, or use a share of the blow, such as `amount: 25%`"),
                        );
                    }
                }
                // A swing's `on_hit` is not scaled.
                OpKind::Attack(_) => {}
                _ => waiting.extend(pack[id].nested(pack)),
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
