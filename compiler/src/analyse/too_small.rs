//! Distances, wards, uses and beats that are written too small to mean what they say.

use fracas_ir::{Aim, FormulaId, OpKind, math};

use super::Analysis;
use crate::codes::Code;
use crate::report::Problem;

impl Analysis<'_> {
    pub(super) fn too_small(&mut self) {
        self.negative_distances();
        self.empty_wards();
        self.no_uses();
        self.beats_of_no_time();
    }

    fn negative_distances(&mut self) {
        let pack = self.pack;
        let of_ops = pack.ops.iter().map(|op| match (op.aim, &op.kind) {
            (Aim::Area(area), _) => area.radius,
            (_, OpKind::Field { radius, .. }) => *radius,
            _ => None,
        });
        let distances = of_ops
            .chain(pack.affects.iter().map(|affect| affect.aura?.radius))
            .chain(pack.abilities.iter().map(|ability| ability.range))
            .chain(pack.reactions.iter().map(|reaction| reaction.range))
            .chain(pack.attacks.iter().map(|attack| attack.reach));
        self.warn_of_constants(
            distances,
            |distance| math::above(0.0, distance),
            "a distance below 0 reaches nobody",
            "for no limit, leave it out",
        );
    }

    fn empty_wards(&mut self) {
        self.warn_of_constants(
            self.pack.affects.iter().map(|affect| affect.absorbs),
            |size| size <= 0.0,
            "a ward of this size absorbs nothing",
            "write how much damage it takes, as a number above 0",
        );
    }

    fn no_uses(&mut self) {
        self.warn_of_constants(
            self.pack.abilities.iter().map(|ability| ability.uses),
            |uses| uses < 1.0,
            "with no uses, the ability is always refused",
            "for no limit, leave `uses` out",
        );
    }

    fn beats_of_no_time(&mut self) {
        let pack = self.pack;
        let of_channels = pack.abilities.iter().map(|ability| ability.channel.as_ref()?.every);
        self.warn_of_constants(
            pack.affects.iter().map(|affect| affect.tick_every).chain(of_channels),
            |time| math::pulses(time) == 0,
            "ticks are at least a pulse apart, so this ticks on every pulse",
            "write `1` if that is meant; for no ticks, leave it out with `on_tick`",
        );
    }

    fn warn_of_constants(
        &mut self,
        formulas: impl Iterator<Item = Option<FormulaId>>,
        is_too_small: fn(f64) -> bool,
        message: &str,
        help: &str,
    ) {
        for formula in formulas.flatten() {
            let note = &self.notes.formulas[formula.index()];
            if !note.broken && self.pack[formula].as_constant().is_some_and(is_too_small) {
                self.report.add(Problem::new(Code::NoEffect, note.origin.span, message).help(help));
            }
        }
    }
}
