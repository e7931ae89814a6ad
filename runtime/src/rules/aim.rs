//! An aim: all of a fighter's swing at one target that does not depend on the dice, worked out once.
//!
//! It is a cache. It is made from the same gates, checks and mitigation that any swing meets, and lasts
//! until either entity is [revised](crate::world::World::revise).

use fracas_ir::{BusEvent, Checkpoint, FormulaId, PoolId};
use smallvec::SmallVec;

use super::{View, rung::Rung};
use crate::{
    probe::BlowKind,
    program::{Form, Role, bus_bit, checkpoint_bit},
    world::{Entity, Slot},
};

const HEARS_CHECKS: u32 = bus_bit(BusEvent::OnCheck)
    | checkpoint_bit(Checkpoint::ToHit)
    | checkpoint_bit(Checkpoint::AfterRoll);

/// In the order that a swing reads it.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Aim {
    /// The attacker's `any` and the defender's `rolls`, when it was worked out.
    pub(super) revisions: [u64; 2],
    /// How many swings a turn has; 0 unless their gates are open, their checks plain, and nobody listens
    /// to those.
    pub(super) swings: u32,
    pub(super) crit_skips_avoidance: bool,
    pub(super) to_hit: Rung,
    pub(super) ladder: SmallVec<[Rung; 1]>,
    pub(super) blow: Option<SteadyBlow>,
    /// The attacker's `rolls`. While that stands, only the blow need be worked out again.
    pub(super) rolls_revision: u64,
}

/// The damage of a plain hit that meets only numbers on its way to a pool.
#[derive(Clone, Copy)]
pub(crate) struct SteadyBlow {
    pub count: u32,
    pub sides: u32,
    pub plus: i32,
    pub bonus: f64,
    pub crit_mult: f64,
    pub resist: f64,
    pub soak: f64,
    pub pool: PoolId,
    pub kind: BlowKind,
    /// A critical adds no dice and no strikes.
    pub crit_only_multiplies: bool,
    pub is_fronted: bool,
    /// No handler or `on_hit` follows it.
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
        aim.crit_skips_avoidance = style.profile.crit_skips_avoidance;
        Some(self.attacks(attacker))
    }

    pub(super) fn aim_blow(&self, attacker: Slot, defender: Slot) -> Option<SteadyBlow> {
        let (program, this, that) = (self.program, &self.world[attacker], &self.world[defender]);
        let strike = program.strike(this.weapon);
        if strike.mult.is_some() || !that.takes_blows_plainly() {
            return None;
        }
        let Form::Dice { count, sides, plus } = program.forms[strike.dice?.index()] else {
            return None;
        };
        let bonus = strike.bonus.or(program.profile(this.style).damage_bonus);
        let bonus = match bonus {
            Some(bonus) => self.steady_value(bonus, this)?,
            None => 0.0,
        };
        let link = &program.damage_types[strike.damage_type?.index()];
        let route = link.plain.as_ref().filter(|route| that.pool(route.pool).max > 0)?;
        let (known, attr) = (&program.known, |attr| this.known_attr(attr));
        let crit_mult = attr(known.crit_mult).max(1.0);
        Some(SteadyBlow {
            crit_mult,
            crit_only_multiplies: attr(known.crit_dice).max(attr(known.crit_strikes)) < 2.0
                && crit_mult <= 1e3,
            count,
            sides,
            plus,
            bonus,
            resist: route.resist,
            soak: that.known_attr(link.soak),
            pool: route.pool,
            kind: BlowKind::new(strike.cause(), strike.damage_type),
            is_fronted: !route.buffers.is_empty(),
            is_bare: !that.is_heard_struck_by(this) && strike.on_hit.is_none(),
        })
    }

    /// A formula's value, if it reads nothing but the attacker's attributes and is of ordinary size.
    #[inline]
    fn steady_value(&self, formula: FormulaId, attacker: &Entity) -> Option<f64> {
        let party = |role| (role != Role::Target).then_some(attacker);
        let value = match self.program.forms[formula.index()] {
            Form::Const(value) => value,
            Form::Attr(role, attr) => party(role)?.attr(attr),
            Form::AttrPlus(role, attr, plus) => party(role)?.attr(attr) + plus,
            Form::AttrSum(role, first, second) => party(role)?.attr(first) + attacker.attr(second),
            _ => return None,
        };
        (value.abs() < 1e12).then_some(value)
    }
}
