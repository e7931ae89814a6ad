//! An aim: all of a fighter's swing at one target that does not depend on the dice, worked out once.
//!
//! It is a cache. It is made from the same gates, checks and mitigation that any swing meets, and lasts
//! until either entity is [revised](crate::world::World::revise).

use fracas_ir::{BusEvent, CheckId, Checkpoint, DamageTypeId, FormulaId, PoolId};

use smallvec::SmallVec;

use super::View;
use crate::{
    probe::Cause,
    program::{
        Form, Operand, PlainBand, PlainCheck, PlainDice, PlainTest, bus_bit, checkpoint_bit,
    },
    world::{Entity, Slot},
};

const HEARS_CHECKS: u32 = bus_bit(BusEvent::OnCheck)
    | checkpoint_bit(Checkpoint::ToHit)
    | checkpoint_bit(Checkpoint::AfterRoll);

#[derive(Default)]
pub(crate) struct Aim {
    /// Of the attacker and the defender, when the rolls were worked out.
    pub revisions: [u64; 2],
    /// How many swings a turn has; 0 unless their gates are open, their checks plain, and nobody listens
    /// to those.
    pub swings: u32,
    pub seats: [u32; 2],
    pub crit_skips_avoidance: bool,
    pub to_hit: Rung,
    pub ladder: SmallVec<[Rung; 1]>,
    /// The same for the blow, which more changes can reach.
    pub blow_revisions: [u64; 2],
    pub blow: Option<SteadyBlow>,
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
    /// No buffer, handler or `on_hit` follows it.
    pub is_bare: bool,
}

impl View<'_> {
    /// Works out an aim's rolls, and gives its swings if they are steady.
    pub(super) fn aim_rolls(&self, aim: &mut Aim, attacker: Slot, defender: Slot) -> Option<u32> {
        let (program, this, that) = (self.program, &self.world[attacker], &self.world[defender]);
        let (style, strike) = (program.style(this.style), program.strike(this.weapon));
        let (to_hit, checks) =
            (style.plain.to_hit.as_ref()?, program.style(that.style).plain.avoidance.as_ref()?);
        // Protection ends with time, and the gate between players with settings, so neither is cached.
        let is_gated =
            this.protected_until.max(that.protected_until) > 0 || this.player && that.player;
        let is_intricate = !style.profile.multiattack.is_empty()
            || strike.hit_bonus.is_some()
            || strike.reach.is_some_and(|reach| program.pack[reach].as_constant().is_none());
        if is_gated || is_intricate || (this.listens | that.listens) & HEARS_CHECKS != 0 {
            return None;
        }
        self.swing_gates(attacker, defender, strike).ok()?;

        aim.to_hit = Rung::new(to_hit, this, that)?;
        aim.ladder.clear();
        for check in checks {
            aim.ladder.push(Rung::new(check, that, this)?);
        }
        aim.seats = [self.seat(attacker) as u32, self.seat(defender) as u32];
        aim.crit_skips_avoidance = style.profile.crit_skips_avoidance;
        Some(self.attacks(attacker))
    }

    pub(super) fn aim_blow(&self, attacker: Slot, defender: Slot) -> Option<SteadyBlow> {
        let (program, this, that) = (self.program, &self.world[attacker], &self.world[defender]);
        let strike = program.strike(this.weapon);
        let reacts = that.listens & checkpoint_bit(Checkpoint::OnDamageTaken) != 0;
        if reacts
            || strike.mult.is_some()
            || that.has_damage_factors
            || program.known.invulnerability.is_some()
        {
            return None;
        }
        let Form::Dice { count, sides, plus } = program.forms[strike.dice?.index()] else {
            return None;
        };
        let bonus = strike.bonus.or(program.profile(this.style).damage_bonus);
        let bonus =
            bonus.map_or(Some(0.0), |bonus| self.steady_value(bonus, attacker, defender))?;
        let link = &program.damage_types[strike.damage_type?.index()];
        let pool = link
            .pool
            .filter(|&pool| program.pack[pool].max_attr.is_some() && that.pool(pool).max > 0)?;
        let is_heard = that.listens & bus_bit(BusEvent::OnDamageTaken)
            | this.listens & bus_bit(BusEvent::OnHit)
            != 0;
        Some(SteadyBlow {
            count,
            sides,
            plus,
            bonus,
            resist: link.flat_resist?,
            soak: that.known_attr(link.soak),
            pool,
            damage_type: strike.damage_type,
            cause: strike.cause(),
            is_bare: !is_heard
                && strike.on_hit.is_none()
                && program.buffers[pool.index()].is_empty(),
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
    #[inline]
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
