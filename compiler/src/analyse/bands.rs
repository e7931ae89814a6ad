//! Bands that can never match, and avoidance that can never fail.

use std::collections::HashSet;

use fracas_ir::{Binary, Change, CheckId, Checkpoint, Handler, Quantity, Versus};

use super::Analysis;
use super::bounds::{ANY, Bounds, Interval};
use super::matching::{Results, cannot_fail, impossibility, results, shadow};
use crate::codes::Code;
use crate::lower::{Origin, SwingRole};
use crate::report::Problem;
use crate::wording::quote;

impl Analysis<'_> {
    pub(super) fn bands(&mut self) {
        let (pack, notes) = (self.pack, self.notes);
        let bounds = Bounds::new(pack);
        let is_scripted = |wanted| {
            pack.handlers()
                .any(|handler| matches!(handler, Handler::Reaction(at, _) if *at == wanted))
                || pack.scripts.iter().any(|script| script.checkpoint == Some(wanted))
        };
        let shifts =
            |change: &Change| matches!(change, Change::Adjust(Quantity::Total | Quantity::Dc));
        let is_shifted = is_scripted(Checkpoint::BeforeRoll)
            || is_scripted(Checkpoint::AfterRoll)
            || pack.ops.iter().any(|op| op.kind.changes().iter().any(shifts));
        let before_hit = is_scripted(Checkpoint::ToHit);
        let hit_bonus = pack
            .attacks
            .iter()
            .map(|attack| bounds.or_zero(attack.hit_bonus))
            .fold(Interval::exactly(0.0), Interval::or);
        let rolled_as =
            |wanted| notes.swing_checks.iter().filter(move |(_, role, _)| *role == wanted);
        let [to_hit, avoidance]: [HashSet<_>; 2] = [SwingRole::ToHit, SwingRole::Avoidance]
            .map(|role| rolled_as(role).map(|(check, ..)| check.index()).collect());

        let mut always_succeeds = vec![false; pack.checks.len()];
        for (index, check) in
            pack.checks.iter().enumerate().filter(|(index, _)| !notes.checks[*index].opaque)
        {
            let mut results = results(pack, &bounds, check);
            always_succeeds[index] = cannot_fail(pack, &bounds, check, results);
            if is_shifted {
                results = Results { total: ANY, dc: ANY, whole: false };
            } else if to_hit.contains(&index) {
                results = Results {
                    total: results.total.apply(Binary::Add, hit_bonus),
                    dc: if before_hit { ANY } else { results.dc },
                    whole: results.whole && !before_hit && hit_bonus == Interval::exactly(0.0),
                };
            }
            let is_certain = always_succeeds[index] && avoidance.contains(&index);
            self.unreachable_bands(&bounds, index.into(), results, is_certain);
        }
        for &(check, role, origin) in &notes.swing_checks {
            if let Some(problem) = self.unmeant_success(check, role, origin) {
                self.error(origin, problem);
            } else if role == SwingRole::Avoidance && always_succeeds[check.index()] {
                self.report.add(
                    Problem::new(
                        Code::CertainAvoidance,
                        origin.span,
                        "this avoidance check always succeeds",
                    )
                    .label("no swing gets past it untouched")
                    .help("give it a `vs`, or a band that can match and fails"),
                );
            }
        }
    }

    /// A label that was taken for a failure and is none would let every swing hit, or none.
    fn unmeant_success(&self, id: CheckId, role: SwingRole, origin: Origin) -> Option<Problem> {
        let (check, note) = (&self.pack[id], &self.notes.checks[id.index()]);
        let (last, &last_span) = check.bands.last().zip(note.bands.last())?;
        let message = match role {
            _ if note.opaque || note.says_success || last.has_test() || !last.success => {
                return None;
            }
            SwingRole::ToHit
                if check.versus != Versus::Nothing
                    && check.bands.iter().all(|band| band.success) =>
            {
                "this `to_hit` has a `vs` but no band that fails, so every swing hits"
            }
            SwingRole::Critical => {
                "the last band of this `crit_check` succeeds, which makes a critical"
            }
            SwingRole::Avoidance if last.reduce.is_none() => {
                "the last band of this avoidance check succeeds, which negates the swing"
            }
            _ => return None,
        };
        let succeeds = format!("a band called {} succeeds", quote(&last.label));
        let problem = match id.index() < self.pack.named_checks.len() {
            true => {
                Problem::new(Code::CannotFail, origin.span, message).related(last_span, succeeds)
            }
            false => Problem::new(Code::CannotFail, last_span, message).label(succeeds),
        };
        Some(problem.help("add `success: false` to the band, or call it `miss` or `fail`; if it is meant to succeed, add `success: true`"))
    }

    /// An avoidance check that `is_certain` is told as that, not as a last band left with nothing.
    fn unreachable_bands(
        &mut self,
        bounds: &Bounds,
        id: CheckId,
        results: Results,
        is_certain: bool,
    ) {
        let (check, spans) = (&self.pack[id], &self.notes.checks[id.index()].bands);
        let catch_all = check.bands.iter().position(|band| !band.has_test());
        for (at, band) in check.bands.iter().enumerate() {
            let problem =
                || Problem::new(Code::UnreachableBand, spans[at], "this band can never match");
            let earlier = if band.has_test() || !is_certain { &check.bands[..at] } else { &[] };
            let shadow = catch_all
                .filter(|&first| first < at)
                .or_else(|| shadow(bounds, earlier, band, results));
            if let Some(reason) = impossibility(self.pack, bounds, check, band, results) {
                self.report.add(problem().label(reason).help("change its tests, or remove it"));
            } else if let Some(first) = shadow {
                let help = "bands are tried in order: put the narrower one first";
                self.report.add(
                    problem()
                        .related(spans[first], "after this one, no roll is left for it")
                        .help(help),
                );
            }
        }
    }
}
