//! Attacks, and combat profiles with the parts that `--keep-going` can do without.

use fracas_ir::limits::{EXTRA_PARTS, SWINGS_IN_A_TURN};
use fracas_ir::{self as ir, AttackId, AutoAttack, CheckId};

use super::{Limits, Lowerer, Owner, Part, SwingRole, WordKind};
use crate::codes::Code;
use crate::model::{self, Both, CheckRef, Def, Section, Spanned};

impl<'a> Lowerer<'a> {
    pub(super) fn attack(&mut self, attack: &'a model::Attack) -> AttackId {
        let attack = ir::Attack {
            name: attack.name.as_ref().map(|name| name.value.clone()),
            dice: attack.dice.as_ref().map(|dice| self.limited(dice, Limits::Amount)),
            damage_type: self.maybe_id(Section::DamageType, &attack.damage_type),
            bonus: self.maybe(&attack.bonus),
            hit_bonus: self.maybe(&attack.hit_bonus),
            mult: self.maybe(&attack.mult),
            reach: self.maybe(&attack.reach),
            tags: attack.tags.as_ref().map(|tags| self.given_words(tags, WordKind::BlowTag)),
            on_hit: attack.on_hit.as_ref().map(|ops| self.ops(ops)),
            plus: attack.plus.as_ref().map(|plus| self.plus(plus)),
        };
        self.pack.attacks.push(attack);
        AttackId::from(self.pack.attacks.len() - 1)
    }

    pub(super) fn plus(&mut self, parts: &Spanned<Vec<model::DamagePart>>) -> Vec<ir::DamagePart> {
        if parts.len() > EXTRA_PARTS {
            let message = format!("`plus` passes the limit of {EXTRA_PARTS} parts");
            self.complain(
                Code::OverLimit,
                parts.span,
                message,
                "sum those of one type in one `amount`",
            );
        }
        parts.iter().map(|part| self.damage_part(part)).collect()
    }

    pub(super) fn damage_part(&mut self, part: &model::DamagePart) -> ir::DamagePart {
        ir::DamagePart {
            amount: self.limited(&part.amount, Limits::Amount),
            damage_type: self.maybe_id(Section::DamageType, &part.damage_type),
            never_critical: part.critical == Some(false),
        }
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
        let auto_attack =
            profile.auto_attack.as_ref().map(|how| how.value.into()).unwrap_or_default();
        if parts.other_faults == 0 && !def.orphan {
            self.check_timing(profile, auto_attack);
        }
        ir::Profile {
            auto_attack,
            timed: profile.swing_time.is_none()
                && profile.timed.as_ref().is_some_and(|says| says.value),
            to_hit,
            crit_check: profile
                .crit_check
                .as_ref()
                .and_then(|check| self.swing_check(check, SwingRole::Critical)),
            crit_skips_avoidance: profile.crit_skips_avoidance,
            avoidance: avoidance.unwrap_or_default(),
            damage_bonus,
            unarmed_dice: profile
                .unarmed_dice
                .as_ref()
                .map(|dice| self.limited(dice, Limits::Amount)),
            broken: matches!(routine, Some(None)),
            multiattack: routine.flatten().unwrap_or_default(),
            swing_time: self.steady(&profile.swing_time, "swing_time"),
        }
    }

    fn check_timing(&mut self, profile: &model::Profile, auto_attack: AutoAttack) {
        let timed = |wanted| profile.timed.as_ref().filter(|says| says.value == wanted);
        if profile.swing_time.is_some() {
            if let Some(says) = timed(false) {
                let message = "a profile with a `swing_time` is always timed";
                self.complain(Code::ConflictingKeys, says.span, message, "remove one of the two");
            }
        } else if let (AutoAttack::Background, Some(how)) = (auto_attack, &profile.auto_attack) {
            let message = "background swings need a `swing_time`";
            self.complain(Code::MissingKey, how.span, message, "add `swing_time: 2s`, say");
        } else if let (AutoAttack::Action, Some(says)) = (auto_attack, timed(true)) {
            let message = "a timed profile has no turn to swing in, and this has no `swing_time`";
            self.complain(
                Code::MissingKey,
                says.span,
                message,
                "add `swing_time`, or `auto_attack: never`",
            );
        }
    }

    fn avoidance(&mut self, parts: &mut Parts, ladder: &'a Spanned<Vec<CheckRef>>) -> Vec<CheckId> {
        // What is no list has no checks, and spoils the profile no more than a bad check does.
        if ladder.is_empty() {
            parts.other_faults = parts.other_faults.saturating_sub(ladder.faults);
        }
        let one = |(at, check): (usize, &'a CheckRef)| {
            self.part(parts, Part::Avoidance(at), check.faults, |this| {
                this.swing_check(check, SwingRole::Avoidance)
            })?
        };
        ladder.iter().enumerate().filter_map(one).collect()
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
