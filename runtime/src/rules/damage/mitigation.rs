//! Mitigation: resistance, soak and the factors taken.

use std::borrow::Borrow;

use fracas_ir::{
    DamageTypeId, FormulaId, Rounding, Rules, cold_path,
    limits::{DAMAGE_FACTOR, WHOLE_NUMBER},
    math::{self, TOLERANCE, floor},
};
use smallvec::SmallVec;

use super::{Part, blow::Bound};
use crate::{
    eval::{BlowTags, Frame, View},
    link::{Number, PoolLink},
    rules::Exec,
    world::{Portion, Slot},
};

const HEAVIEST: f64 = WHOLE_NUMBER as f64;

/// What one victim sets against one type of damage, before the blow is known.
#[derive(Clone, Copy)]
pub(crate) struct Armour {
    /// Where the blow goes.
    pub pool: PoolLink,
    /// The product of the `resist` entries that apply, as far as they are constants.
    resist: f64,
    soak: f64,
    /// The `damage_taken_mult` that applies, if there is only one and it is a constant; else 1.
    factor: f64,
    price: u32,
    /// The pack's rules, to have them at hand.
    min_damage: f64,
    rounding: Rounding,
    steps: Steps,
}

/// The steps that not every blow has, as bits, so that one test finds them all.
#[derive(Clone, Copy)]
struct Steps(u8);

impl Steps {
    const FORMULAS: u8 = 1;
    const INVULNERABILITY: u8 = 2;
    /// Up, or to the nearest.
    const ROUNDING: u8 = 4;

    #[inline(always)]
    fn has(self, steps: u8) -> bool {
        self.0 & steps != 0
    }
}

/// What a formula is to an armour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// From the first that is no constant on.
    Resist,
    /// An affect's `damage_taken_mult`.
    Factor,
    Mitigate,
}

/// An armour with its formulas, which a plan has folded.
pub(crate) struct Ready {
    pub armour: Armour,
    /// With none, they are met as they are written.
    formulas: Option<Box<[(Role, Number)]>>,
}

impl Ready {
    #[inline(always)]
    pub(super) fn has_more_steps(&self) -> bool {
        self.armour.steps.has(Steps::FORMULAS | Steps::INVULNERABILITY | Steps::ROUNDING)
    }

    #[inline(always)]
    pub(super) fn may_be_shrugged_off(&self) -> bool {
        self.armour.steps.has(Steps::INVULNERABILITY)
    }
}

impl From<Armour> for Ready {
    #[inline(always)]
    fn from(armour: Armour) -> Self {
        Self { armour, formulas: None }
    }
}

impl View<'_> {
    /// `number` links each formula, and may fold it.
    pub fn ready(
        &self,
        victim: Slot,
        damage_type: Option<DamageTypeId>,
        number: impl Fn(FormulaId) -> Number,
    ) -> Ready {
        let mut formulas = Vec::new();
        let armour = self.armour(victim, damage_type, number, |role, it| formulas.push((role, it)));
        Ready { armour, formulas: Some(formulas.into()) }
    }

    #[inline(never)]
    pub fn written_armour(self, victim: Slot, damage_type: Option<DamageTypeId>) -> Armour {
        self.armour(victim, damage_type, |formula| self.program.formulas.get(formula), |_, _| {})
    }

    /// `keep` gets the formulas, which matter only if the armour says that it has any.
    #[inline(always)]
    fn armour<N: Borrow<Number>>(
        &self,
        victim: Slot,
        damage_type: Option<DamageTypeId>,
        number: impl Fn(FormulaId) -> N,
        mut keep: impl FnMut(Role, N),
    ) -> Armour {
        let (program, entity) = (self.program, &self.world[victim]);
        let Rules { min_damage, damage_rounding: rounding, .. } = program.pack.rules;
        let link = damage_type.map(|id| &program.damage_types[id.index()]);
        let mut armour = Armour { min_damage, rounding, ..Armour::NONE };
        if let Some(pool) = link.map_or(program.pack.primary_pool, |link| link.pool) {
            armour.pool = program.pools[pool.index()];
        }
        if program.known.invulnerability.is_some() {
            armour.steps.0 |= Steps::INVULNERABILITY;
        }
        if matches!(rounding, Rounding::Up | Rounding::Nearest) {
            armour.steps.0 |= Steps::ROUNDING;
        }
        if let Some(link) = link {
            (armour.soak, armour.price) =
                (math::max(entity.known_attr(link.soak), 0.0), link.price);
            for entry in link.resist.iter().filter(|entry| self.applies(entry, victim)) {
                let factor = number(entry.factor);
                match *factor.borrow() {
                    Number::Const(factor) if !armour.steps.has(Steps::FORMULAS) => {
                        armour.resist *= factor
                    }
                    _ => {
                        armour.steps.0 |= Steps::FORMULAS;
                        keep(Role::Resist, factor);
                    }
                }
            }
            if let Some(formula) = link.mitigate {
                armour.steps.0 |= Steps::FORMULAS;
                keep(Role::Mitigate, number(formula));
            }
        }
        if entity.has_damage_factors {
            let mut is_first = true;
            for instance in entity.affects() {
                let link = &program.affects[instance.affect.index()];
                armour.price = armour.price.saturating_add(link.factors_price).saturating_add(1);
                let applies = |of: Option<DamageTypeId>| of.is_none() || of == damage_type;
                for &(_, factor) in link.damage_factors.iter().filter(|entry| applies(entry.0)) {
                    let factor = number(factor);
                    match *factor.borrow() {
                        Number::Const(only) if is_first => armour.factor = held(only),
                        _ => armour.steps.0 |= Steps::FORMULAS,
                    }
                    is_first = false;
                    keep(Role::Factor, factor);
                }
            }
        }
        armour
    }
}

impl Armour {
    pub const NONE: Self = Self {
        pool: PoolLink::NONE,
        resist: 1.0,
        soak: 0.0,
        factor: 1.0,
        price: 0,
        min_damage: 0.0,
        rounding: Rounding::Down,
        steps: Steps(0),
    };

    /// What resistance and then soak leave of a blow, and what soak took.
    #[inline(always)]
    fn soak_up(&self, raw: f64, resist: f64) -> (f64, f64) {
        let raw = math::max(raw, 0.0);
        let raw = if raw < HEAVIEST { raw } else { HEAVIEST };
        let mut amount = math::max(raw * resist, 0.0);
        // Most blows are whole here, and a floor is slow without a newer processor's instruction.
        if self.rounding == Rounding::DownEachStep && amount != f64::from(amount as u32) {
            cold_path();
            amount = floor(amount + TOLERANCE);
        }
        let soakable = math::max(amount - self.min_damage, 0.0);
        let soaked = if self.soak < soakable { self.soak } else { soakable };
        (amount - soaked, soaked)
    }

    /// An amount that is not negative, by the pack's rule.
    #[inline(always)]
    fn rounded(&self, amount: f64) -> i64 {
        let nudged = match self.rounding {
            _ if !self.steps.has(Steps::ROUNDING) => amount + TOLERANCE,
            Rounding::Nearest => amount + 0.5 + TOLERANCE,
            _ => -floor(TOLERANCE - amount),
        };
        math::whole(nudged) as i64
    }
}

impl Exec<'_> {
    #[inline(always)]
    pub(super) fn mitigate(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: &BlowTags,
        part: Bound<'_>,
    ) -> Part {
        let (Portion { damage_type, amount: rolled }, armour) = (part.portion, &part.ready.armour);
        let (kept, soaked) = if armour.steps.has(Steps::FORMULAS) {
            cold_path();
            self.spend_work(armour.price);
            let tags = BlowTags { damage_type, ..*tags };
            let (left, soaked) = self.meet_formulas(frame, victim, tags, tame(rolled), part.ready);
            (armour.rounded(left), soaked)
        } else {
            let (amount, soaked) = armour.soak_up(rolled, armour.resist);
            let kept = armour.rounded(amount * armour.factor);
            self.spend_work(armour.price);
            (kept, soaked)
        };
        Part { damage_type, pool: part.pool(), rolled, soaked, kept, amount: kept, absorbed: 0 }
    }

    /// Those of a plan, else the victim's as they are written.
    #[inline(never)]
    fn meet_formulas(
        &mut self,
        frame: &Frame,
        victim: Slot,
        tags: BlowTags,
        raw: f64,
        ready: &Ready,
    ) -> (f64, f64) {
        let (frame, linked) = (self.mitigation_frame(frame, victim, tags), &self.program.formulas);
        let mut formulas = SmallVec::<[(Role, &Number); 16]>::new();
        let armour = match &ready.formulas {
            Some(folded) => {
                formulas.extend(folded.iter().map(|(role, number)| (*role, number)));
                ready.armour
            }
            None => self.view().armour(
                victim,
                tags.damage_type,
                |formula| linked.get(formula),
                |role, number| formulas.push((role, number)),
            ),
        };
        self.work_through(&frame, raw, &armour, &formulas)
    }

    /// What is left before rounding, and what soak took.
    #[inline(always)]
    fn work_through(
        &mut self,
        frame: &Frame,
        raw: f64,
        armour: &Armour,
        formulas: &[(Role, &Number)],
    ) -> (f64, f64) {
        let mut resist = armour.resist;
        let (mut factors, mut mitigate) = (SmallVec::<[f64; 8]>::new(), None);
        for &(role, number) in formulas {
            match role {
                Role::Resist => resist *= self.number(number, frame),
                Role::Factor => factors.push(held(self.number_or(number, frame, 1.0))),
                Role::Mitigate => mitigate = Some(number),
            }
        }
        if let Some(formula) = mitigate {
            let facts = [math::max(raw, 0.0), resist, armour.soak, factors.iter().product()];
            self.world.stage.mitigation = facts.map(math::finite);
            return (math::max(self.number(formula, frame), 0.0), 0.0);
        }
        let (amount, soaked) = armour.soak_up(raw, resist);
        if armour.rounding != Rounding::DownEachStep {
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

#[inline(always)]
fn held(factor: f64) -> f64 {
    factor.clamp(0.0, DAMAGE_FACTOR)
}

/// Sums and products of finite amounts may still overflow.
#[inline(always)]
pub(super) fn tame(amount: f64) -> f64 {
    if amount.abs() <= HEAVIEST {
        return amount;
    }
    cold_path();
    if amount.is_nan() { 0.0 } else { HEAVIEST.copysign(amount) }
}
