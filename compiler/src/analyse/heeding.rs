//! Ops that change a result where no checkpoint heeds them.

use std::collections::HashMap;

use fracas_ir::{Change, Checkpoint, FormulaId, Handler, OpId, OpKind, Quantity, ScriptId, Versus};

use super::Analysis;
use super::bounds::Bounds;
use super::nesting::Callee;
use crate::codes::Code;
use crate::lower::{Origin, Within};
use crate::model::Section;
use crate::report::Problem;
use crate::span::Span;
use crate::wording::{list, quote};

/// The first place of each change that an ability or a named check may make.
type Summaries = HashMap<Callee, Vec<(Change, Span)>>;

impl Analysis<'_> {
    pub(super) fn heeding(&mut self, callees_first: &[Callee]) {
        self.sideless_dice();
        let (pack, notes) = (self.pack, self.notes);
        if pack.ops.iter().all(|op| op.kind.changes().is_empty()) {
            return;
        }
        let alone = self.used_alone();
        let mut lent: HashMap<Callee, Vec<OpId>> = HashMap::new();
        let mut placed = Vec::new();
        for (op, note) in (0..).map(OpId).zip(&notes.ops) {
            match (note.within, holder(note.origin)) {
                (Within::Reaction(checkpoint), _) => placed.push((op, Some(checkpoint))),
                (Within::UnknownReaction, _) => {}
                (Within::Callee, Some(callee)) if !alone(callee) => {
                    lent.entry(callee).or_default().push(op)
                }
                (Within::Callee | Within::Elsewhere, _) => placed.push((op, None)),
            }
        }
        let mut summaries = Summaries::new();
        for callee in callees_first {
            let mut summary: Vec<(Change, Span)> = Vec::new();
            for &op in lent.get(callee).into_iter().flatten() {
                let called = Callee::of(pack, &pack[op].kind).and_then(|to| summaries.get(&to));
                for found in self.own_changes(op).iter().chain(called.into_iter().flatten()) {
                    if summary.iter().all(|known| known.0 != found.0) {
                        summary.push(*found);
                    }
                }
            }
            summaries.insert(*callee, summary);
        }
        for (op, checkpoint) in placed {
            self.check_changes(op, checkpoint, &summaries);
        }
        for &(check, _, from) in &notes.swing_checks {
            self.check_callee(Callee::NamedCheck(check), from, None, &summaries);
        }
        for handler in pack.handlers() {
            if let Handler::Reaction(checkpoint, script) = *handler {
                self.check_script(script, Some(checkpoint), &summaries);
            }
        }
        self.idle_adjustments();
    }

    fn own_changes(&self, op: OpId) -> Vec<(Change, Span)> {
        let kind = &self.pack[op].kind;
        if let OpKind::Adjust(keys) = kind {
            return keys
                .iter()
                .map(|&(key, value)| (Change::Adjust(key), self.span_of(value)))
                .collect();
        }
        let span = self.notes.ops[op.index()].origin.span;
        kind.changes().into_iter().map(|change| (change, span)).collect()
    }

    fn span_of(&self, formula: FormulaId) -> Span {
        self.notes.formulas[formula.index()].origin.span
    }

    fn check_changes(&mut self, op: OpId, checkpoint: Option<Checkpoint>, summaries: &Summaries) {
        let note = &self.notes.ops[op.index()];
        if let Some((change, span)) = first_unheeded(&self.own_changes(op), checkpoint) {
            let span = if checkpoint.is_some() { span } else { note.origin.span };
            let message = format!("{} {}", name(change, checkpoint), complaint(checkpoint));
            let problem = Problem::new(Code::NotHeeded, span, message);
            self.error(note.origin, problem.help(help(change, checkpoint)));
        }
        if let Some(callee) = Callee::of(self.pack, &self.pack[op].kind) {
            self.check_callee(
                callee,
                Origin { span: note.callee, ..note.origin },
                checkpoint,
                summaries,
            );
        }
        if let OpKind::Lua(script) = self.pack[op].kind {
            self.check_script(script, checkpoint, summaries);
        }
    }

    fn check_script(&mut self, script: ScriptId, at: Option<Checkpoint>, summaries: &Summaries) {
        for &(ability, from) in &self.notes.script_calls[script.index()] {
            self.check_callee(Callee::Ability(ability), from, at, summaries);
        }
    }

    fn check_callee(
        &mut self,
        callee: Callee,
        from: Origin,
        checkpoint: Option<Checkpoint>,
        summaries: &Summaries,
    ) {
        let summary = summaries.get(&callee).map_or(&[][..], Vec::as_slice);
        if let Some((change, span)) = first_unheeded(summary, checkpoint) {
            let (callee, what) = (quote(callee.name(self.pack)), name(change, checkpoint));
            let message = format!("{callee} runs {what}, which {}", complaint(checkpoint));
            let problem = Problem::new(Code::NotHeeded, from.span, message).related(span, "here");
            self.error(from, problem.help(help(change, checkpoint)));
        }
    }

    /// With no `boon` or `bane` of their own, only a reaction can call for such dice.
    fn sideless_dice(&mut self) {
        let (pack, notes) = (self.pack, self.notes);
        let is_scripted = pack
            .scripts
            .iter()
            .any(|it| it.checkpoint == Some(Checkpoint::BeforeRoll))
            || pack.handlers().any(|it| matches!(it, Handler::Reaction(Checkpoint::BeforeRoll, _)));
        for (side, key) in [(Quantity::Boon, "boon"), (Quantity::Bane, "bane")] {
            let mut idle = notes.sideless_dice.iter().filter(|dice| dice.0 == side).peekable();
            let is_adjusted =
                || pack.ops.iter().any(|op| op.kind.changes().contains(&Change::Adjust(side)));
            if idle.peek().is_none() || is_scripted || is_adjusted() {
                continue;
            }
            for &(_, origin) in idle {
                let message = format!("`{key}_dice` without `{key}` would never be rolled");
                let help =
                    format!("add `{key}:` with a formula that is above 0 when they should be");
                self.error(
                    origin,
                    Problem::new(Code::DiceWithoutSide, origin.span, message).help(help),
                );
            }
        }
    }

    fn idle_adjustments(&mut self) {
        let (pack, bounds) = (self.pack, Bounds::new(self.pack));
        let contests = pack.checks.iter().filter_map(|check| {
            if let Versus::Contest(roll) = check.versus { Some(roll) } else { None }
        });
        let rolls: Vec<_> = pack.checks.iter().map(|check| check.roll).chain(contests).collect();
        let is_known = self.notes.checks.iter().all(|note| !note.opaque);
        let lacks_boon = is_known && rolls.iter().all(|roll| roll.boon_dice.is_none());
        let lacks_bane = is_known && rolls.iter().all(|roll| roll.bane_dice.is_none());
        for (op, note) in pack.ops.iter().zip(&self.notes.ops) {
            let (OpKind::Adjust(keys), Within::Reaction(at)) = (&op.kind, note.within) else {
                continue;
            };
            for &(key, value) in keys.iter().filter(|key| at.heeds(Change::Adjust(key.0))) {
                let is_a_share =
                    pack[value].as_constant().is_some_and(|n| n != 0.0 && n.abs() < 1.0);
                let (code, message, help) = match key {
                    Quantity::Amount if is_a_share => (
                        Code::Misleading,
                        "`amount` is added to the blow, and is no share of it",
                        "for a share, multiply by the blow: `-$blow.amount / 2`",
                    ),
                    Quantity::Amount
                        if at == Checkpoint::OnDamageTaken
                            && bounds.of(value).low >= 0.0
                            && bounds.of(value).high > 0.0 =>
                    {
                        (
                            Code::NoEffect,
                            "at `OnDamageTaken` a blow can only be lowered, and this is never negative",
                            "put a minus before it to take it off; to raise a blow, use `BeforeDamage`",
                        )
                    }
                    // Either one still cancels the other.
                    Quantity::Boon | Quantity::Bane if lacks_boon && lacks_bane => (
                        Code::NoEffect,
                        "no check has `boon_dice` or `bane_dice`, so this changes no roll",
                        "give the check `boon_dice: 2d20kh1` and `bane_dice: 2d20kl1`, say",
                    ),
                    _ => continue,
                };
                self.report.add(Problem::new(code, self.span_of(value), message).help(help));
            }
        }
    }
}

/// The ability or the named check that something is written in.
fn holder(origin: Origin) -> Option<Callee> {
    let def = origin.owner?.def;
    let index = def.index as usize;
    let ability = (def.section == Section::Ability).then(|| Callee::Ability(index.into()));
    ability.or((def.section == Section::Check).then(|| Callee::NamedCheck(index.into())))
}

fn first_unheeded(
    changes: &[(Change, Span)],
    checkpoint: Option<Checkpoint>,
) -> Option<(Change, Span)> {
    changes.iter().copied().find(|&(change, _)| checkpoint.is_none_or(|at| !at.heeds(change)))
}

/// Outside a reaction it is the op that is at fault, whatever its keys.
fn name(change: Change, checkpoint: Option<Checkpoint>) -> String {
    match change {
        Change::Adjust(_) if checkpoint.is_none() => "`adjust`".to_owned(),
        Change::Adjust(key) => format!("`adjust` of `{}`", format!("{key:?}").to_lowercase()),
        Change::Reroll => "`reroll`".to_owned(),
        Change::AddDamage => "`add_damage`".to_owned(),
        Change::Cancel => "`cancel`".to_owned(),
        Change::Redirect => "`redirect`".to_owned(),
    }
}

fn complaint(checkpoint: Option<Checkpoint>) -> String {
    checkpoint
        .map_or("works only in a reaction".to_owned(), |at| format!("is not heeded at `{at:?}`"))
}

fn help(change: Change, checkpoint: Option<Checkpoint>) -> String {
    let heeding = Checkpoint::OF_DATA.into_iter().filter(|at| at.heeds(change));
    let heeding: Vec<_> = heeding.map(|at| format!("{at:?}")).collect();
    let heeding = list(heeding.iter().map(String::as_str), "or");
    match checkpoint {
        Some(_) => format!("put it in a reaction to {heeding}"),
        None => format!(
            "put it under `on_reaction`, at {heeding}, or in an ability that only such reactions `call`"
        ),
    }
}
