//! An aim: all of a fighter's swing at one target that does not depend on the dice, worked out once.
//!
//! It is a cache. It is made from the same gates, checks and mitigation that any swing meets, and lasts
//! until either entity is [revised](crate::world::World::revise).

use fracas_ir::{BusEvent, CheckId, Checkpoint, DamageTypeId, FormulaId, PoolId};

use super::View;
use crate::{
    probe::Cause,
    program::{
        Form, Operand, PlainBand, PlainCheck, PlainDice, PlainTest, Strike, bus_bit, checkpoint_bit,
    },
    world::{Entity, Slot},
};

const HEARS_CHECKS: u32 = bus_bit(BusEvent::OnCheck)
    | checkpoint_bit(Checkpoint::ToHit)
    | checkpoint_bit(Checkpoint::AfterRoll);
const HEARS_BLOWS: u32 =
    bus_bit(BusEvent::OnDamageTaken) | checkpoint_bit(Checkpoint::OnDamageTaken);

#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// Of the attacker and the defender, when it was made.
    pub revisions: [u64; 2],
    /// `None` where the swing needs the whole mechanism.
    pub steady: Option<Steady>,
}

/// A swing whose gates are open, whose checks are plain, and to whose checks nobody listens.
#[derive(Clone, Copy)]
pub(crate) struct Steady {
    pub swings: u32,
    pub seats: [u32; 2],
    pub rungs: usize,
    pub crit_skips_avoidance: bool,
    pub blow: Option<SteadyBlow>,
    pub to_hit: Rung,
    pub ladder: [Rung; 3],
}

/// A check, as the faces that choose each band.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rung {
    /// 0 for a chance, whose faces are 0 and 1.
    pub sides: u32,
    pub probability: f64,
    /// The first face, and how many. Those not in use have none.
    pub spans: [(u32, u32); 3],
    /// Beside `spans`, and then the band for any other face.
    pub bands: [PlainBand; 4],
    pub bonus: i32,
    pub dc: i32,
    pub check: CheckId,
}

/// The damage of a plain hit that meets only numbers on its way to a pool.
#[derive(Clone, Copy)]
pub(crate) struct SteadyBlow {
    pub count: u32,
    pub sides: u32,
    pub plus: i32,
    pub bonus: f64,
    pub resist: f64,
    pub soak: f64,
    pub pool: PoolId,
    pub damage_type: Option<DamageTypeId>,
    pub cause: Cause,
}

impl View<'_> {
    pub(super) fn steady(&self, attacker: Slot, defender: Slot) -> Option<Steady> {
        let (program, this, that) = (self.program, &self.world[attacker], &self.world[defender]);
        let (style, strike) = (program.style(this.style), program.strike(this.weapon));
        let (to_hit, checks) =
            (style.plain.to_hit.as_ref()?, program.style(that.style).plain.avoidance.as_ref()?);
        // Protection ends with time, and the gate between players with settings, so neither is cached.
        let is_gated = self.world.now < this.protected_until.max(that.protected_until)
            || this.player && that.player;
        let is_intricate = !style.profile.multiattack.is_empty() || strike.hit_bonus.is_some();
        let reach_may_vary = strike
            .reach
            .is_some_and(|reach| self.steady_value(reach, attacker, defender).is_none());
        if is_gated
            || is_intricate
            || reach_may_vary
            || (this.listens | that.listens) & HEARS_CHECKS != 0
        {
            return None;
        }
        self.swing_gates(attacker, defender, strike).ok()?;

        let mut ladder = [Rung::default(); 3];
        for (index, check) in checks.iter().enumerate() {
            *ladder.get_mut(index)? = Rung::new(check, that, this)?;
        }
        Some(Steady {
            swings: self.attacks(attacker),
            seats: [self.seat(attacker) as u32, self.seat(defender) as u32],
            rungs: checks.len(),
            crit_skips_avoidance: style.profile.crit_skips_avoidance,
            blow: self.steady_blow(attacker, defender, strike),
            to_hit: Rung::new(to_hit, this, that)?,
            ladder,
        })
    }

    fn steady_blow(&self, attacker: Slot, defender: Slot, strike: &Strike) -> Option<SteadyBlow> {
        let (program, this, that) = (self.program, &self.world[attacker], &self.world[defender]);
        let is_heard =
            that.listens & HEARS_BLOWS != 0 || this.listens & bus_bit(BusEvent::OnHit) != 0;
        let is_shaped = strike.mult.is_some() || strike.on_hit.is_some() || that.has_damage_factors;
        if is_heard || is_shaped || program.known.invulnerability.is_some() {
            return None;
        }
        let Form::Dice { count, sides, plus } = program.forms[strike.dice?.index()] else {
            return None;
        };
        let bonus = strike.bonus.or(program.profile(this.style).damage_bonus);
        let bonus =
            bonus.map_or(Some(0.0), |bonus| self.steady_value(bonus, attacker, defender))?;
        let link = &program.damage_types[strike.damage_type?.index()];
        let (pool, resist, soak) = (link.pool?, link.flat_resist?, that.known_attr(link.soak));
        let is_bare =
            program.pack[pool].max_attr.is_some() && program.buffers[pool.index()].is_empty();
        let (damage_type, cause) = (strike.damage_type, strike.cause());
        is_bare.then_some(SteadyBlow {
            count,
            sides,
            plus,
            bonus,
            resist,
            soak,
            pool,
            damage_type,
            cause,
        })
    }

    /// A formula's value, if it reads nothing but the two parties' attributes and is of ordinary size.
    fn steady_value(&self, formula: FormulaId, actor: Slot, target: Slot) -> Option<f64> {
        let attr =
            |role, attr| Operand::attr(role, attr).read(&self.world[actor], &self.world[target]);
        let value = match self.program.forms[formula.index()] {
            Form::Const(value) => value,
            Form::Attr(role, id) => attr(role, id),
            Form::AttrPlus(role, id, plus) => attr(role, id) + plus,
            Form::AttrSum(role, first, second) => attr(role, first) + attr(role, second),
            _ => return None,
        };
        (value.abs() < 1e15).then_some(value)
    }
}

impl Rung {
    /// `None` unless its numbers are whole, so that spans of faces say exactly what its tests would.
    fn new(check: &PlainCheck, roller: &Entity, target: &Entity) -> Option<Self> {
        let whole = |number: f64| (f64::from(number as i32) == number).then_some(number as i32);
        let read = |operand: Operand| whole(operand.read(roller, target));
        let (sides, probability) = match check.dice {
            PlainDice::Die(sides) => (sides, 0.0),
            PlainDice::Chance(probability) => (0, probability.read(roller, target)),
        };
        let (bonus, dc, bands) = (read(check.bonus)?, read(check.dc)?, [check.otherwise; 4]);
        let mut rung =
            Self { sides, probability, bands, bonus, dc, check: check.id, ..Self::default() };
        let (bonus, highest) = (i64::from(bonus), i64::from(sides.max(1)));
        for (index, (test, band)) in check.tested.iter().enumerate() {
            let (first, last) = match *test {
                PlainTest::Shows(face) => (face.into(), face.into()),
                PlainTest::MarginAtLeast(min) => {
                    (i64::from(whole(min)?) + i64::from(dc) - bonus, highest)
                }
                PlainTest::TotalAtLeast(min) => (i64::from(read(min)?) - bonus, highest),
                PlainTest::TotalAtMost(max) => (0, i64::from(read(max)?) - bonus),
            };
            let (first, last) = (first.clamp(0, highest + 1), last.min(highest));
            *rung.spans.get_mut(index)? = (first as u32, (last + 1 - first).max(0) as u32);
            rung.bands[index] = *band;
        }
        Some(rung)
    }
}

impl Operand {
    #[inline(always)]
    fn read(self, roller: &Entity, target: &Entity) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Rollers(attr) => roller.attr(attr),
            Self::Targets(attr) => target.attr(attr),
        }
    }
}
