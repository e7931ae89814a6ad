//! Mitigation: resistance, soak and the factors taken.

use fracas_ir::{
    DamageTypeId, FormulaId, PoolId, Rounding, Rules,
    limits::{DAMAGE_FACTOR, WHOLE_NUMBER},
    math::{TOLERANCE, floor},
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
pub(crate) struct Armour {
    /// Where the type goes, unless the blow says otherwise.
    pub pool: Option<PoolId>,
    /// The product of the `resist` entries that apply, as far as they are constants.
    resist: f64,
    soak: f64,
    price: u32,
    is_typed: bool,
    later_resists: Vec<Number>,
    /// Every affect's `damage_taken_mult` that applies.
    factors: SmallVec<[Number; 2]>,
    /// The type's `mitigate`.
    formula: Option<Number>,
}

impl View<'_> {
    /// `number` links each formula, and may fold it.
    #[inline(always)]
    pub fn armour(
        &self,
        victim: Slot,
        damage_type: Option<DamageTypeId>,
        number: impl Fn(FormulaId) -> Number,
    ) -> Armour {
        let (program, entity) = (self.program, &self.world[victim]);
        let mut armour = Armour {
            pool: program.pack.primary_pool,
            resist: 1.0,
            soak: 0.0,
            price: 0,
            is_typed: damage_type.is_some(),
            later_resists: Vec::new(),
            factors: SmallVec::new(),
            formula: None,
        };
        if let Some(damage_type) = damage_type {
            let link = &program.damage_types[damage_type.index()];
            (armour.pool, armour.soak, armour.price) =
                (link.pool, entity.known_attr(link.soak), link.price);
            for factor in self.resists(victim, damage_type) {
                match number(factor) {
                    Number::Const(factor) if armour.later_resists.is_empty() => {
                        armour.resist *= factor
                    }
                    factor => armour.later_resists.push(factor),
                }
            }
            armour.formula = program.pack[damage_type].mitigate.map(&number);
        }
        for instance in entity.affects().iter().take_while(|_| entity.has_damage_factors) {
            let price = program.affects[instance.affect.index()].factors_price;
            armour.price = armour.price.saturating_add(price).saturating_add(1);
            for entry in &program.pack[instance.affect].damage_taken_mult {
                if entry.damage_type.is_none() || entry.damage_type == damage_type {
                    armour.factors.push(number(entry.factor));
                }
            }
        }
        armour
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
            None => self.meet_written_armour(frame, victim, &tags, raw),
        };
        let kept = (nudged(&self.program.pack.rules, left) as i64).min(WHOLE_NUMBER as i64);
        (part.raw, part.soaked, part.kept, part.amount) = (raw, soaked, kept, kept);
    }

    #[inline(never)]
    fn meet_written_armour(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: &BlowTags,
        raw: f64,
    ) -> (f64, f64) {
        let formulas = &self.program.formulas;
        let armour =
            self.view().armour(victim, tags.damage_type, |formula| formulas.written(formula));
        self.meet_armour(frame, victim, *tags, raw, &armour)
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
        let mut resist = armour.resist;
        if !armour.later_resists.is_empty() {
            resist = self.resist(frame, victim, tags, armour);
        }
        if let Some(formula) = &armour.formula {
            return (self.mitigate_by(formula, frame, victim, tags, [raw, resist], armour), 0.0);
        }
        let (mut amount, soaked) = if armour.is_typed {
            after_soak(&self.program.pack.rules, raw, resist, armour.soak)
        } else {
            (at_least(raw, 0.0), 0.0)
        };
        if !armour.factors.is_empty() {
            amount = self.taken(frame, victim, tags, &armour.factors, amount);
        }
        (amount, soaked)
    }

    #[inline(never)]
    fn mitigate_by(
        &mut self,
        formula: &Number,
        frame: &Frame,
        victim: Slot,
        tags: BlowTags,
        [raw, resist]: [f64; 2],
        armour: &Armour,
    ) -> f64 {
        let frame = self.mitigation_frame(frame, victim, tags);
        let taken = armour.factors.iter().map(|factor| self.factor(factor, &frame)).product();
        let facts = [at_least(raw, 0.0), resist, at_least(armour.soak, 0.0), taken];
        self.world.stage.mitigation =
            facts.map(|fact| if fact.is_finite() { fact } else { f64::NAN });
        at_least(self.number(formula, &frame), 0.0)
    }

    /// Where mitigation's formulas read the victim, `$source` and `$blow`.
    pub(super) fn mitigation_frame(&self, frame: &Frame, victim: Slot, blow: BlowTags) -> Frame {
        let (Frame { agent: source, memory, remembered, .. }, swing) =
            (*frame, frame.swing_of(blow));
        Frame { source, memory, remembered, blow, swing, ..Frame::new(self.world, victim, victim) }
    }

    fn factor(&mut self, factor: &Number, frame: &Frame) -> f64 {
        self.number_or(factor, frame, 1.0).clamp(0.0, DAMAGE_FACTOR)
    }

    #[inline(never)]
    fn resist(&mut self, frame: &Frame, victim: Slot, blow: BlowTags, armour: &Armour) -> f64 {
        let frame = self.mitigation_frame(frame, victim, blow);
        armour
            .later_resists
            .iter()
            .fold(armour.resist, |product, factor| product * self.number(factor, &frame))
    }

    /// The amount after every affect's `damage_taken_mult`.
    #[inline(never)]
    fn taken(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: BlowTags,
        factors: &[Number],
        amount: f64,
    ) -> f64 {
        let (rounding, frame) =
            (self.program.pack.rules.damage_rounding, self.mitigation_frame(frame, victim, blow));
        let factors = factors.iter().map(|factor| self.factor(factor, &frame));
        if rounding != Rounding::DownEachStep {
            return amount * factors.product::<f64>();
        }
        let mut factors: SmallVec<[f64; 8]> = factors.collect();
        factors.sort_unstable_by(f64::total_cmp);
        factors.iter().fold(amount, |amount, factor| floor(amount * factor + TOLERANCE))
    }
}

/// What resistance and then soak leave of a blow, and what soak took.
#[inline(always)]
fn after_soak(rules: &Rules, raw: f64, resist: f64, soak: f64) -> (f64, f64) {
    let mut amount = at_least(at_least(raw, 0.0) * resist, 0.0);
    if rules.damage_rounding == Rounding::DownEachStep {
        amount = floor(amount + TOLERANCE);
    }
    let (soak, soakable) = (at_least(soak, 0.0), at_least(amount - rules.min_damage, 0.0));
    let soaked = if soak < soakable { soak } else { soakable };
    (amount - soaked, soaked)
}

/// What, with its fraction cut off, is the amount rounded.
#[inline(always)]
fn nudged(rules: &Rules, amount: f64) -> f64 {
    match rules.damage_rounding {
        Rounding::Down | Rounding::DownEachStep => amount + TOLERANCE,
        Rounding::Nearest => amount + 0.5 + TOLERANCE,
        Rounding::Up => -floor(TOLERANCE - amount),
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
