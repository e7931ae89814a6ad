//! Mitigation: resistance, soak and the factors taken.

use fracas_ir::{
    DamageTypeId, FormulaId, PoolId, Rounding, Rules,
    limits::{DAMAGE_FACTOR, WHOLE_NUMBER},
    math::{self, TOLERANCE, floor},
};
use smallvec::SmallVec;

use super::Part;
use crate::{
    eval::{BlowTags, Frame, View},
    link::{Formulas, Number},
    rules::Exec,
    world::Slot,
};

const HEAVIEST: f64 = WHOLE_NUMBER as f64;

/// What one victim sets against one type of damage, before the blow is known.
#[derive(Default)]
pub(crate) struct Armour {
    /// Where the type goes, unless the blow says otherwise.
    pub pool: Option<PoolId>,
    /// The product of the `resist` entries that apply, as far as they are constants.
    resist: f64,
    soak: f64,
    price: u32,
    is_typed: bool,
    /// Whether any of those below is there.
    has_more: bool,
    later_resists: Vec<Number>,
    /// Every affect's `damage_taken_mult` that applies.
    factors: Vec<Number>,
    /// The type's `mitigate`.
    formula: Option<Number>,
}

impl Armour {
    /// `number` links each formula, and may fold it.
    #[inline(always)]
    pub fn fit(
        &mut self,
        view: View<'_>,
        victim: Slot,
        damage_type: Option<DamageTypeId>,
        number: impl Fn(FormulaId) -> Number,
    ) {
        let (program, entity) = (view.program, &view.world[victim]);
        if self.has_more {
            self.later_resists.clear();
            self.factors.clear();
            self.formula = None;
        }
        (self.pool, self.resist, self.soak, self.price) = (program.pack.primary_pool, 1.0, 0.0, 0);
        self.is_typed = damage_type.is_some();
        if let Some(damage_type) = damage_type {
            let link = &program.damage_types[damage_type.index()];
            (self.pool, self.soak, self.price) =
                (link.pool, at_least(entity.known_attr(link.soak), 0.0), link.price);
            for factor in view.resists(victim, damage_type) {
                match number(factor) {
                    Number::Const(factor) if self.later_resists.is_empty() => self.resist *= factor,
                    factor => self.later_resists.push(factor),
                }
            }
            if let Some(formula) = program.pack[damage_type].mitigate {
                self.formula = Some(number(formula));
            }
        }
        for instance in entity.affects().iter().take_while(|_| entity.has_damage_factors) {
            let price = program.affects[instance.affect.index()].factors_price;
            self.price = self.price.saturating_add(price).saturating_add(1);
            for entry in &program.pack[instance.affect].damage_taken_mult {
                if entry.damage_type.is_none() || entry.damage_type == damage_type {
                    self.factors.push(number(entry.factor));
                }
            }
        }
        self.has_more =
            !(self.later_resists.is_empty() && self.factors.is_empty() && self.formula.is_none());
    }

    /// What resistance and then soak leave of a blow, and what soak took.
    #[inline(always)]
    fn soak_up(&self, rules: &Rules, raw: f64, resist: f64) -> (f64, f64) {
        let mut amount = at_least(raw, 0.0);
        if !self.is_typed {
            return (amount, 0.0);
        }
        amount = at_least(amount * resist, 0.0);
        if rules.damage_rounding == Rounding::DownEachStep {
            amount = floor(amount + TOLERANCE);
        }
        let soakable = at_least(amount - rules.min_damage, 0.0);
        let soaked = if self.soak < soakable { self.soak } else { soakable };
        (amount - soaked, soaked)
    }
}

impl Exec<'_> {
    #[inline(always)]
    pub(super) fn mitigate(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: BlowTags,
        part: &mut Part<'_>,
    ) {
        let tags = BlowTags { damage_type: part.damage_type, ..tags };
        let raw = if part.raw.abs() <= HEAVIEST { part.raw } else { tame(part.raw) };
        let (left, soaked) = match part.armour {
            Some(armour) => self.meet_armour(frame, victim, tags, raw, armour),
            None => {
                let (formulas, mut armour) =
                    (&self.program.formulas, self.plans.spare_armour.take().unwrap_or_default());
                fit_as_written(&mut armour, self.view(), victim, tags.damage_type, formulas);
                let met = self.meet_armour(frame, victim, tags, raw, &armour);
                self.plans.spare_armour = Some(armour);
                met
            }
        };
        let kept = (nudged(&self.program.pack.rules, left) as i64).min(WHOLE_NUMBER as i64);
        (part.raw, part.soaked, part.kept, part.amount) = (raw, soaked, kept, kept);
    }

    /// What is left before rounding, and what soak took.
    #[inline(always)]
    fn meet_armour(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: BlowTags,
        raw: f64,
        armour: &Armour,
    ) -> (f64, f64) {
        self.spend_work(armour.price);
        if armour.has_more {
            std::hint::cold_path();
            self.meet_formulas(&self.mitigation_frame(frame, victim, tags), raw, armour)
        } else {
            armour.soak_up(&self.program.pack.rules, raw, armour.resist)
        }
    }

    #[inline(never)]
    fn meet_formulas(&mut self, frame: &Frame, raw: f64, armour: &Armour) -> (f64, f64) {
        let (rules, mut resist) = (&self.program.pack.rules, armour.resist);
        for factor in &armour.later_resists {
            resist *= self.number(factor, frame);
        }
        let mut factors = SmallVec::<[f64; 8]>::new();
        for factor in &armour.factors {
            factors.push(self.number_or(factor, frame, 1.0).clamp(0.0, DAMAGE_FACTOR));
        }
        if let Some(formula) = &armour.formula {
            let facts = [at_least(raw, 0.0), resist, armour.soak, factors.iter().product()];
            self.world.stage.mitigation = facts.map(math::finite);
            return (at_least(self.number(formula, frame), 0.0), 0.0);
        }
        let (amount, soaked) = armour.soak_up(rules, raw, resist);
        if rules.damage_rounding != Rounding::DownEachStep {
            return (amount * factors.iter().product::<f64>(), soaked);
        }
        factors.sort_unstable_by(f64::total_cmp);
        (factors.iter().fold(amount, |amount, factor| floor(amount * factor + TOLERANCE)), soaked)
    }

    /// Where mitigation's formulas read the victim, `$source` and `$blow`.
    #[inline(always)]
    pub(super) fn mitigation_frame(&self, frame: &Frame, victim: Slot, blow: BlowTags) -> Frame {
        let (Frame { agent: source, memory, remembered, .. }, swing) =
            (*frame, frame.swing_of(blow));
        Frame { source, memory, remembered, blow, swing, ..Frame::new(&self.world, victim, victim) }
    }
}

#[inline(never)]
fn fit_as_written(
    armour: &mut Armour,
    view: View<'_>,
    victim: Slot,
    damage_type: Option<DamageTypeId>,
    formulas: &Formulas,
) {
    armour.fit(view, victim, damage_type, |formula| formulas.written(formula));
}

/// What, with its fraction cut off, is the amount rounded.
#[inline(always)]
fn nudged(rules: &Rules, amount: f64) -> f64 {
    if matches!(rules.damage_rounding, Rounding::Down | Rounding::DownEachStep) {
        amount + TOLERANCE
    } else if rules.damage_rounding == Rounding::Nearest {
        amount + 0.5 + TOLERANCE
    } else {
        -floor(TOLERANCE - amount)
    }
}

/// `f64::max` for one instruction; what is not a number gives the bound.
#[inline(always)]
fn at_least(value: f64, bound: f64) -> f64 {
    if value > bound { value } else { bound }
}

/// Sums and products of finite amounts may still overflow.
#[cold]
fn tame(amount: f64) -> f64 {
    if amount.is_nan() { 0.0 } else { HEAVIEST.copysign(amount) }
}
