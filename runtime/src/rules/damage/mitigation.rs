//! Mitigation: resistance, soak and the factors taken.

use fracas_ir::{
    DamageTypeId, Rounding, Rules,
    limits::{DAMAGE_FACTOR, WHOLE_NUMBER},
    math::{TOLERANCE, floor},
};
use smallvec::SmallVec;

use super::Blow;
use crate::{
    eval::{BlowTags, Frame},
    link::price,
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

impl Exec<'_> {
    #[inline(always)]
    pub fn mitigate(&mut self, frame: &Frame, victim: Slot, blow: &Blow) -> Mitigated {
        let rules = &self.program.pack.rules;
        let raw = if blow.amount.abs() <= HEAVIEST { blow.amount } else { tame(blow.amount) };
        let (mut amount, soaked) = match blow.tags.damage_type {
            Some(damage_type) => {
                let link = &self.program.damage_types[damage_type.index()];
                self.spend_work(link.price);
                let resist = match link.flat_resist {
                    Some(resist) => resist,
                    None => self.resist(frame, victim, blow.tags, damage_type),
                };
                after_soak(rules, raw, resist, self.world[victim].known_attr(link.soak))
            }
            None => (at_least(raw, 0.0), 0.0),
        };
        if self.world[victim].has_damage_factors {
            amount = self.taken(frame, victim, blow.tags, amount);
        }
        Mitigated::new(rules, raw, soaked, amount)
    }

    /// Where mitigation's formulas read the victim, `$source` and `$blow`.
    fn mitigation_frame(&self, frame: &Frame, victim: Slot, blow: BlowTags) -> Frame {
        Frame {
            source: frame.agent,
            memory: frame.memory,
            remembered: frame.remembered,
            blow,
            ..Frame::new(self.world, victim, victim)
        }
    }

    #[inline(never)]
    fn resist(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: BlowTags,
        damage_type: DamageTypeId,
    ) -> f64 {
        let frame = self.mitigation_frame(frame, victim, blow);
        let mut product = 1.0;
        for entry in &self.program.pack[damage_type].resist {
            if entry.tag.is_none_or(|tag| self.view().has_tag(victim, tag)) {
                product *= self.value(entry.factor, &frame);
            }
        }
        product
    }

    /// The amount after every affect's `damage_taken_mult`.
    #[inline(never)]
    fn taken(&mut self, frame: &Frame, victim: Slot, blow: BlowTags, amount: f64) -> f64 {
        let (pack, frame) = (&self.program.pack, self.mitigation_frame(frame, victim, blow));
        self.spend_work(price::scan(self.world[victim].affects.len()));
        let mut factors: SmallVec<[f64; 16]> = SmallVec::new();
        for index in 0..self.world[victim].affects.len() {
            let affect = self.world[victim].affects[index].affect;
            self.spend_work(self.program.affects[affect.index()].factors_price);
            for entry in &pack[affect].damage_taken_mult {
                if entry.damage_type.is_none() || entry.damage_type == blow.damage_type {
                    factors
                        .push(self.value_or(entry.factor, &frame, 1.0).clamp(0.0, DAMAGE_FACTOR));
                }
            }
        }
        if pack.rules.damage_rounding != Rounding::DownEachStep {
            return amount * factors.iter().product::<f64>();
        }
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
