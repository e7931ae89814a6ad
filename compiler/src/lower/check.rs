//! Checks and their bands.

use fracas_ir::{self as ir, CheckId, Quantity};

use super::label::spaced;
use super::{CheckNote, Label, Lowerer, Within, WordKind};
use crate::codes::Code;
use crate::model::{self, CheckRef, Def, Formula, Section, ShortOrLong, Spanned, Subject};
use crate::report::Problem;
use crate::wording::quote;

impl<'a> Lowerer<'a> {
    /// The named checks come first in the table of checks, in name order.
    pub(super) fn reserve_named_checks(&mut self) {
        let count = self.loaded.model.check_defs.len();
        self.pack.checks.resize_with(count, Default::default);
        self.notes.checks.resize_with(count, Default::default);
    }

    pub(super) fn named_check(&mut self, def: &'a Def<model::Check>) -> CheckId {
        let id = CheckId(self.owner.map_or(0, |owner| owner.def.index));
        self.within = Within::Callee;
        (self.pack.checks[id.index()], self.notes.checks[id.index()]) =
            self.check(&def.body, &def.name, def.faults);
        self.within = Within::Elsewhere;
        id
    }

    /// `key` is what the check stands under.
    pub(super) fn check_ref(&mut self, written: &'a CheckRef, key: &str) -> Option<CheckId> {
        match &written.value {
            ShortOrLong::Short(name) => self.lookup(Section::Check, name),
            ShortOrLong::Long(check) => Some(self.check_in_place(check, key, written.faults)),
        }
    }

    pub(super) fn check_in_place(
        &mut self,
        check: &'a model::Check,
        label: &str,
        faults: u32,
    ) -> CheckId {
        let (check, note) = self.check(check, label, faults);
        self.pack.checks.push(check);
        self.notes.checks.push(note);
        CheckId::from(self.pack.checks.len() - 1)
    }

    fn check(
        &mut self,
        check: &'a model::Check,
        name: &str,
        faults: u32,
    ) -> (ir::Check, CheckNote) {
        let model::Check { dice, bonus, boon, bane, boon_dice, bane_dice, .. } = check;
        let save = check.subject.as_ref().filter(|subject| subject.value == Subject::Target);
        self.bare_reads = if save.is_some() { ir::Scope::Target } else { ir::Scope::Actor };
        let lowered = ir::Check {
            label: check.label.as_ref().map_or(name, |label| label).to_owned(),
            template: None,
            tags: self.given_words(&check.tags, WordKind::CheckTag),
            roll: self.roll([dice, bonus, boon, bane, boon_dice, bane_dice]),
            versus: check.vs.as_ref().map(|vs| self.versus(vs)).unwrap_or_default(),
            target_rolls: save.is_some(),
            bands: check.bands.iter().map(|band| self.band(band)).collect(),
            visibility: check.visibility.map(Into::into),
        };
        self.bare_reads = ir::Scope::Actor;
        if let (Some(save), Some(vs), ir::Versus::Contest(_)) = (save, &check.vs, lowered.versus) {
            self.add(
                Problem::new(
                    Code::ContestedSave,
                    save.span,
                    "a contest cannot have `subject: target`",
                )
                .label("the target would roll against itself")
                .related(vs.span, "the contest")
                .help("remove `subject`, and put the target's roll under `contested`"),
            );
        }
        if let Some(last) = check.bands.last().filter(|band| surely_has_a_test(band)) {
            self.add(
                Problem::new(
                    Code::LastBandHasTest,
                    last.span,
                    "the last band has a test, so some roll might match none",
                )
                .label("this must match whatever is left")
                .help(
                    "remove its tests, or add a band with none after it, such as `{label: fail}`",
                ),
            );
        }
        let bands = check.bands.iter().map(|band| band.span).collect();
        let says_success = check.bands.iter().any(|band| band.success.is_some());
        (lowered, CheckNote { bands, says_success, opaque: faults > 0 || self.orphan })
    }

    fn roll(&mut self, keys: [&Option<Formula>; 6]) -> ir::Roll {
        let [.., boon, bane, boon_dice, bane_dice] = keys;
        for (side, has_side, dice) in [
            (Quantity::Boon, boon.is_some(), boon_dice),
            (Quantity::Bane, bane.is_some(), bane_dice),
        ] {
            if let Some(dice) = dice.as_ref().filter(|_| !has_side && !self.orphan) {
                self.notes.sideless_dice.push((side, self.origin(dice.span)));
            }
        }
        let [dice, bonus, boon, bane, boon_dice, bane_dice] =
            keys.map(|formula| self.maybe(formula));
        ir::Roll { dice, bonus, boon, bane, boon_dice, bane_dice }
    }

    fn versus(&mut self, vs: &Spanned<ShortOrLong<Formula, model::Contest>>) -> ir::Versus {
        match &vs.value {
            ShortOrLong::Short(dc) => ir::Versus::Dc(self.formula(dc)),
            ShortOrLong::Long(model::Contest { contested: Some(roll) }) => {
                let model::Roll { dice, bonus, boon, bane, boon_dice, bane_dice } = &**roll;
                let keys = [dice, bonus, boon, bane, boon_dice, bane_dice];
                ir::Versus::Contest(self.reading(ir::Scope::Target, |this| this.roll(keys)))
            }
            ShortOrLong::Long(_) => {
                if vs.faults == 0 {
                    let help = "write a formula for the DC, or `{contested: {dice: 1d20}}`";
                    self.complain(
                        Code::MissingKey,
                        vs.span,
                        "the key `contested` is missing",
                        help,
                    );
                }
                ir::Versus::Nothing
            }
        }
    }

    fn band(&mut self, band: &'a model::Band) -> ir::Band {
        if let (None, Some(count)) = (&band.face_eq, &band.face_count) {
            let help = "add `face_eq` with the face to count";
            self.complain(Code::MissingKey, count.span, "`face_count` needs `face_eq`", help);
        }
        let count = band.face_count.as_ref().map_or(1, |count| count.value);
        let unlabelled = if band.success == Some(false) { "fail" } else { "success" };
        let label = band.label.as_ref().map_or(unlabelled, |label| label);
        let meaning = Label::of(label);
        if let Some(written) = &band.label {
            self.give(&ir::composed(label), written.span, WordKind::Band);
            if meaning == Label::Plain {
                self.check_label(written, band.success.is_some());
            }
        }
        ir::Band {
            label: label.to_owned(),
            success: band.success.unwrap_or(meaning != Label::Failure),
            critical: meaning == Label::Critical,
            min: self.maybe(&band.min),
            max: self.maybe(&band.max),
            margin_min: self.maybe(&band.margin_min),
            margin_max: self.maybe(&band.margin_max),
            faces: band.face_eq.as_ref().map(|face| ir::Faces { face: face.value, count }),
            when: self.maybe(&band.when),
            reduce: self.reading(ir::Scope::Actor, |this| this.maybe(&band.reduce)),
            ops: self.reading(ir::Scope::Actor, |this| this.ops(&band.ops)),
        }
    }

    /// Lowers a part in which bare names read whom `scope` names.
    fn reading<T>(&mut self, scope: ir::Scope, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.bare_reads, scope);
        let lowered = lower(self);
        self.bare_reads = outer;
        lowered
    }

    /// Points out a plain label that a person would read as more.
    fn check_label(&mut self, label: &model::Text, says_success: bool) {
        let meant = spaced(label);
        let is_not = match Label::of(&meant) {
            Label::Failure if !says_success => "a failure",
            Label::Critical => "a critical",
            _ => return,
        };
        let message = format!("the label {} does not make this band {is_not}", quote(label));
        let problem = Problem::new(Code::NearWord, label.span, message)
            .label("only `_`, `-` and spaces part its words");
        self.add(problem.did_you_mean(Some(&meant)));
    }
}

/// A misspelt key that only looks like a test does not count.
fn surely_has_a_test(band: &model::Band) -> bool {
    let tests = [&band.min, &band.max, &band.margin_min, &band.margin_max, &band.when];
    let faults = tests.into_iter().flatten().map(|test| test.faults);
    faults.chain(band.face_eq.as_ref().map(|face| face.faults)).any(|faults| faults == 0)
}
