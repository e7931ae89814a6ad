//! Mitigation: resistance, soak and the factors taken.

use fracas_ir::{
    DamageTypeId, FormulaId, PoolId, Rounding, Rules,
    limits::{DAMAGE_FACTOR, WHOLE_NUMBER},
    math::{TOLERANCE, floor},
};
use smallvec::SmallVec;

use super::Blow;
use crate::{
    eval::{BlowTags, Frame, View},
    link::Number,
    rules::Exec,
    world::Slot,
};

const HEAVIEST: f64 = WHOLE_NUMBER as f64;

#[derive(Clone, Copy)]
pub(crate) struct Mitigated {
    pub raw: f64,
    pub soaked: f64,
    /// What mitigation left.
    kept: i64,
    /// What reactions then left.
    pub amount: i64,
}

impl Mitigated {
    #[inline(always)]
    pub fn new(rules: &Rules, raw: f64, soaked: f64, left: f64) -> Self {
        let kept = (nudged(rules, left) as i64).min(WHOLE_NUMBER as i64);
        Self { raw, soaked, kept, amount: kept }
    }

    /// All that mitigation took but soak.
    pub fn resisted(&self) -> f64 {
        self.raw.max(0.0) - self.soaked - self.kept as f64
    }
}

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
        };
        if let Some(damage_type) = damage_type {
            let link = &program.damage_types[damage_type.index()];
            (armour.pool, armour.soak, armour.price) =
                (link.pool, entity.known_attr(link.soak), link.price);
            for entry in &program.pack[damage_type].resist {
                if entry.tag.is_none_or(|tag| self.has_tag(victim, tag)) {
                    match number(entry.factor) {
                        Number::Const(factor) if armour.later_resists.is_empty() => {
                            armour.resist *= factor
                        }
                        factor => armour.later_resists.push(factor),
                    }
                }
            }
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
    pub fn mitigate(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow,
        armour: &Armour,
    ) -> Mitigated {
        let rules = &self.program.pack.rules;
        self.spend_work(armour.price);
        let raw = if blow.amount.abs() <= HEAVIEST { blow.amount } else { tame(blow.amount) };
        let mut resist = armour.resist;
        if !armour.later_resists.is_empty() {
            resist = self.resist(frame, victim, blow.tags, armour);
        }
        let (mut amount, soaked) = if armour.is_typed {
            after_soak(rules, raw, resist, armour.soak)
        } else {
            (at_least(raw, 0.0), 0.0)
        };
        if !armour.factors.is_empty() {
            amount = self.taken(frame, victim, blow.tags, &armour.factors, amount);
        }
        Mitigated::new(rules, raw, soaked, amount)
    }

    /// Where mitigation's formulas read the victim, `$source` and `$blow`.
    fn mitigation_frame(&self, frame: &Frame, victim: Slot, blow: BlowTags) -> Frame {
        let Frame { agent: source, memory, remembered, .. } = *frame;
        Frame { source, memory, remembered, blow, ..Frame::new(self.world, victim, victim) }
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
        let factors = factors
            .iter()
            .map(|factor| self.number_or(factor, &frame, 1.0).clamp(0.0, DAMAGE_FACTOR));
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
