//! Checks, attacks and combat profiles.

use fracas_ir::limits::SWINGS_IN_A_TURN;
use fracas_ir::{self as ir, AttackId, CheckId};

use super::{CheckNote, Lowerer, Owner, Part, SwingRole};
use crate::codes::Code;
use crate::model::{self, Both, CheckRef, Def, Formula, Section, ShortOrLong, Spanned, Subject};
use crate::report::Problem;

const FAILING_LABELS: [&str; 4] = ["miss", "fumble", "fail", "failure"];
const CRITICAL_LABELS: [&str; 2] = ["crit", "critical"];

impl<'a> Lowerer<'a> {
    /// The named checks come first in the table of checks, in name order.
    pub(super) fn reserve_named_checks(&mut self) {
        let count = self.loaded.model.check_defs.len();
        self.pack.checks.resize_with(count, Default::default);
        self.notes.checks.resize_with(count, Default::default);
    }

    pub(super) fn named_check(&mut self, def: &'a Def<model::Check>) -> CheckId {
        let id = CheckId(self.owner.map_or(0, |owner| owner.def.index));
        (self.pack.checks[id.index()], self.notes.checks[id.index()]) =
            self.check(&def.body, &def.name, def.faults);
        id
    }

    /// `key` is what the check stands under.
    pub(super) fn check_ref(&mut self, written: &'a CheckRef, key: &str) -> Option<CheckId> {
        match &written.value {
            ShortOrLong::Short(name) => self.lookup(Section::Check, name),
            ShortOrLong::Long(check) => {
                let (check, note) = self.check(check, key, written.faults);
                self.pack.checks.push(check);
                self.notes.checks.push(note);
                Some(CheckId::from(self.pack.checks.len() - 1))
            }
        }
    }

    fn check(
        &mut self,
        check: &'a model::Check,
        name: &str,
        faults: u32,
    ) -> (ir::Check, CheckNote) {
        let model::Check { dice, bonus, boon, bane, boon_dice, bane_dice, .. } = check;
        let save = check.subject.as_ref().filter(|subject| subject.value == Subject::Target);
        let lowered = ir::Check {
            label: check.label.as_ref().map_or(name, |label| label).to_owned(),
            tags: self.words(&check.tags),
            roll: self.roll([dice, bonus, boon, bane, boon_dice, bane_dice]),
            versus: check.vs.as_ref().map(|vs| self.versus(vs)).unwrap_or_default(),
            target_rolls: save.is_some(),
            bands: check.bands.iter().map(|band| self.band(band)).collect(),
            visibility: check.visibility.map(Into::into),
        };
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
        if let Some(last) =
            check.bands.last().filter(|_| lowered.bands.last().is_some_and(ir::Band::has_test))
        {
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
        (lowered, CheckNote { bands, opaque: faults > 0 || self.orphan })
    }

    fn roll(&mut self, keys: [&Option<Formula>; 6]) -> ir::Roll {
        let [.., boon, bane, boon_dice, bane_dice] = keys;
        for (side, has_side, dice) in
            [("boon", boon.is_some(), boon_dice), ("bane", bane.is_some(), bane_dice)]
        {
            if let Some(dice) = dice.as_ref().filter(|_| !has_side && !self.orphan) {
                let message = format!("`{side}_dice` without `{side}` would never be rolled");
                let help =
                    format!("add `{side}:` with a formula that is above 0 when they should be");
                self.complain(Code::DiceWithoutSide, dice.span, message, help);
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
                ir::Versus::Contest(self.roll([dice, bonus, boon, bane, boon_dice, bane_dice]))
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
        ir::Band {
            label: band.label.value.clone(),
            success: band.success.unwrap_or(!FAILING_LABELS.contains(&band.label.as_str())),
            critical: CRITICAL_LABELS.contains(&band.label.as_str()),
            min: self.maybe(&band.min),
            max: self.maybe(&band.max),
            margin_min: self.maybe(&band.margin_min),
            margin_max: self.maybe(&band.margin_max),
            faces: band.face_eq.as_ref().map(|face| ir::Faces { face: face.value, count }),
            when: self.maybe(&band.when),
            reduce: self.maybe(&band.reduce),
            ops: self.ops(&band.ops),
        }
    }

    pub(super) fn attack(&mut self, attack: &'a model::Attack) -> AttackId {
        let attack = ir::Attack {
            name: attack.name.as_ref().map(|name| name.value.clone()),
            dice: self.maybe(&attack.dice),
            damage_type: self.maybe_id(Section::DamageType, &attack.damage_type),
            bonus: self.maybe(&attack.bonus),
            hit_bonus: self.maybe(&attack.hit_bonus),
            mult: self.maybe(&attack.mult),
            reach: self.maybe(&attack.reach),
            tags: attack.tags.as_ref().map(|tags| self.words(tags)),
            on_hit: attack.on_hit.as_ref().map(|ops| self.ops(ops)),
        };
        self.pack.attacks.push(attack);
        AttackId::from(self.pack.attacks.len() - 1)
    }

    pub(super) fn profile(&mut self, def: &'a Def<model::Profile>) -> ir::Profile {
        let profile = &def.body;
        let mut parts = Parts { profile: &def.name, other_faults: def.faults };
        let to_hit = profile.to_hit.as_ref().and_then(|check| {
            self.part(&mut parts, Part::ToHit, check.faults, |this| {
                this.swing_check(check, SwingRole::ToHit)
            })?
        });
        let avoidance = profile.avoidance.as_ref().map(|ladder| self.avoidance(&mut parts, ladder));
        let damage_bonus = profile.damage_bonus.as_ref().and_then(|bonus| {
            self.part(&mut parts, Part::DamageBonus, bonus.faults, |this| this.formula(bonus))
        });
        let routine = profile.multiattack.as_ref().map(|routine| {
            self.part(&mut parts, Part::Multiattack, routine.faults, |this| this.routine(routine))
        });
        if parts.other_faults > 0 {
            self.spoil();
        }
        ir::Profile {
            to_hit,
            crit_check: profile
                .crit_check
                .as_ref()
                .and_then(|check| self.swing_check(check, SwingRole::Critical)),
            crit_skips_avoidance: profile.crit_skips_avoidance,
            avoidance: avoidance.unwrap_or_default(),
            damage_bonus,
            unarmed_dice: self.maybe(&profile.unarmed_dice),
            broken: matches!(routine, Some(None)),
            multiattack: routine.flatten().unwrap_or_default(),
            swing_time: self.steady(&profile.swing_time, "swing_time"),
        }
    }

    fn avoidance(&mut self, parts: &mut Parts, ladder: &'a Spanned<Vec<CheckRef>>) -> Vec<CheckId> {
        // What is no list has no checks, and spoils the profile no more than a bad check does.
        if ladder.is_empty() {
            parts.other_faults = parts.other_faults.saturating_sub(ladder.faults);
        }
        let rung = |(at, check): (usize, &'a CheckRef)| {
            self.part(parts, Part::Avoidance(at), check.faults, |this| {
                this.swing_check(check, SwingRole::Avoidance)
            })?
        };
        ladder.iter().enumerate().filter_map(rung).collect()
    }

    /// Lowers a part that can be bad without the rest of its profile, unless it is to be left out.
    fn part<T>(
        &mut self,
        parts: &mut Parts,
        part: Part,
        faults: u32,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        parts.other_faults = parts.other_faults.saturating_sub(faults);
        if self.bad_parts.contains(&(parts.profile.to_owned(), part)) {
            return None;
        }
        let whole = self.owner;
        self.owner = whole.map(|whole| Owner { part, ..whole });
        if faults > 0 {
            self.spoil();
        }
        let lowered = lower(self);
        self.owner = whole;
        Some(lowered)
    }

    fn swing_check(&mut self, check: &'a CheckRef, role: SwingRole) -> Option<CheckId> {
        let key = match role {
            SwingRole::ToHit => "to_hit",
            SwingRole::Critical => "crit_check",
            SwingRole::Avoidance => "avoidance",
        };
        let id = self.check_ref(check, key)?;
        self.notes.swing_checks.push((id, role, self.origin(check.span)));
        Some(id)
    }

    fn routine(
        &mut self,
        routine: &'a Spanned<Vec<Both<model::Repeats, model::Attack>>>,
    ) -> Vec<ir::RoutineEntry> {
        let entry = |entry: &'a Both<model::Repeats, model::Attack>| ir::RoutineEntry {
            attack: self.attack(&entry.own),
            count: self.maybe(&entry.shared.count),
        };
        let entries: Vec<_> = routine.iter().map(entry).collect();
        let known = |entry: &ir::RoutineEntry| {
            entry.count.map_or(Some(1.0), |count| self.pack[count].as_constant())
        };
        if entries.iter().filter_map(known).sum::<f64>() > f64::from(SWINGS_IN_A_TURN) {
            let message =
                format!("a routine stops after {SWINGS_IN_A_TURN} swings, and this has more");
            self.complain(
                Code::NoEffect,
                routine.span,
                message,
                "lower the counts, and raise `mult`",
            );
        }
        entries
    }
}

struct Parts<'p> {
    profile: &'p str,
    /// The profile's faults that no part has accounted for yet.
    other_faults: u32,
}
