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
    link::Number,
    rules::Exec,
    world::Slot,
};

const HEAVIEST: f64 = WHOLE_NUMBER as f64;

/// What one victim sets against one type of damage, before the blow is known.
#[derive(Clone, Copy)]
pub(crate) struct Armour {
    /// Where the type goes, unless the blow says otherwise.
    pub pool: Option<PoolId>,
    /// The product of the `resist` entries that apply, as far as they are constants.
    resist: f64,
    soak: f64,
    /// The `damage_taken_mult` that applies, if there is one and it is a constant.
    factor: Option<f64>,
    price: u32,
    is_typed: bool,
    has_formulas: bool,
}

/// The rest of it.
#[derive(Default)]
pub(crate) struct ArmourFormulas {
    later_resists: Vec<Number>,
    /// Every affect's `damage_taken_mult` that applies.
    factors: Vec<Number>,
    mitigate: Option<Number>,
}

/// Both, as a plan keeps them.
pub(crate) struct Ready {
    pub armour: Armour,
    pub formulas: ArmourFormulas,
}

impl View<'_> {
    /// Before any entry that may not apply.
    #[inline(always)]
    fn bare_armour(&self, victim: Slot, damage_type: Option<DamageTypeId>) -> Armour {
        let (pool, is_typed) = (self.program.pack.primary_pool, damage_type.is_some());
        let untyped = Armour {
            pool,
            resist: 1.0,
            soak: 0.0,
            factor: None,
            price: 0,
            is_typed,
            has_formulas: false,
        };
        damage_type.map_or(untyped, |id| {
            let link = &self.program.damage_types[id.index()];
            let soak = at_least(self.world[victim].known_attr(link.soak), 0.0);
            Armour { pool: link.pool, soak, price: link.price, ..untyped }
        })
    }

    /// `number` links each formula, and may fold it. `formulas` comes empty.
    #[inline(always)]
    pub fn armour(
        &self,
        victim: Slot,
        damage_type: Option<DamageTypeId>,
        formulas: &mut ArmourFormulas,
        number: impl Fn(FormulaId) -> Number,
    ) -> Armour {
        let (program, entity, mut armour) =
            (self.program, &self.world[victim], self.bare_armour(victim, damage_type));
        if let Some(def) = damage_type.map(|id| &program.pack[id]) {
            for entry in def.resist.iter().filter(|entry| self.applies(entry, victim)) {
                match number(entry.factor) {
                    Number::Const(factor) if formulas.later_resists.is_empty() => {
                        armour.resist *= factor
                    }
                    factor => formulas.later_resists.push(factor),
                }
            }
            formulas.mitigate = def.mitigate.map(&number);
        }
        for instance in entity.affects().iter().take_while(|_| entity.has_damage_factors) {
            let price = program.affects[instance.affect.index()].factors_price;
            armour.price = armour.price.saturating_add(price).saturating_add(1);
            for entry in &program.pack[instance.affect].damage_taken_mult {
                if entry.damage_type.is_none() || entry.damage_type == damage_type {
                    formulas.factors.push(number(entry.factor));
                }
            }
        }
        armour.has_formulas = !formulas.later_resists.is_empty() || formulas.mitigate.is_some();
        match formulas.factors[..] {
            [] => {}
            [Number::Const(factor)] if !armour.has_formulas => {
                armour.factor = Some(factor.clamp(0.0, DAMAGE_FACTOR));
                formulas.factors.clear();
            }
            _ => armour.has_formulas = true,
        }
        armour
    }
}

impl Armour {
    /// What one that has no formulas leaves of a blow before rounding, and what soak took.
    #[inline(always)]
    fn meet(&self, rules: &Rules, raw: f64) -> (f64, f64) {
        let (amount, soaked) = self.soak_up(rules, raw, self.resist);
        (self.factor.map_or(amount, |factor| amount * factor), soaked)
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
        tags: &BlowTags,
        part: &mut Part<'_>,
    ) {
        let (tags, raw) = (BlowTags { damage_type: part.damage_type, ..*tags }, tame(part.raw));
        let armour = match part.armour {
            Some(ready) => ready.armour,
            None => {
                let (view, formulas) =
                    (View { program: self.program, world: &self.world }, &self.program.formulas);
                view.armour(victim, tags.damage_type, &mut self.plans.spare, |formula| {
                    formulas.written(formula)
                })
            }
        };
        self.spend_work(armour.price);
        let rules = &self.program.pack.rules;
        let (left, soaked) = if armour.has_formulas {
            std::hint::cold_path();
            self.meet_formulas(frame, victim, tags, raw, &{ armour }, part.armour)
        } else {
            armour.meet(rules, raw)
        };
        let kept = rounded(rules, left);
        *part = Part { raw, soaked, kept, amount: kept, ..*part };
    }

    /// Those of a plan, else those that have just been put among the spare ones.
    #[inline(never)]
    fn meet_formulas(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: BlowTags,
        raw: f64,
        armour: &Armour,
        ready: Option<&Ready>,
    ) -> (f64, f64) {
        let frame = self.mitigation_frame(frame, victim, tags);
        if let Some(ready) = ready {
            return self.work_through(&frame, raw, armour, &ready.formulas);
        }
        let mut spare = std::mem::take(&mut self.plans.spare);
        let met = self.work_through(&frame, raw, armour, &spare);
        spare.later_resists.clear();
        spare.factors.clear();
        self.plans.spare = ArmourFormulas { mitigate: None, ..spare };
        met
    }

    /// What is left before rounding, and what soak took.
    fn work_through(
        &mut self,
        frame: &Frame,
        raw: f64,
        armour: &Armour,
        formulas: &ArmourFormulas,
    ) -> (f64, f64) {
        let (rules, mut resist) = (&self.program.pack.rules, armour.resist);
        for factor in &formulas.later_resists {
            resist *= self.number(factor, frame);
        }
        let mut factors = SmallVec::<[f64; 8]>::new();
        for factor in &formulas.factors {
            factors.push(self.number_or(factor, frame, 1.0).clamp(0.0, DAMAGE_FACTOR));
        }
        if let Some(formula) = &formulas.mitigate {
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

/// An amount that is not negative, by the pack's rule.
#[inline(always)]
fn rounded(rules: &Rules, amount: f64) -> i64 {
    let nudged = match rules.damage_rounding {
        Rounding::Down | Rounding::DownEachStep => amount + TOLERANCE,
        other => nudged_up(other, amount),
    };
    (nudged as i64).min(WHOLE_NUMBER as i64)
}

#[inline(never)]
fn nudged_up(rounding: Rounding, amount: f64) -> f64 {
    if rounding == Rounding::Nearest {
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
#[inline(always)]
fn tame(amount: f64) -> f64 {
    if amount.abs() <= HEAVIEST {
        return amount;
    }
    std::hint::cold_path();
    if amount.is_nan() { 0.0 } else { HEAVIEST.copysign(amount) }
}
