//! Attacks, in the form that swings use.

use fracas_ir::{AttackId, DamageTypeId, FormulaId, Pack};

use super::{
    Cause,
    price::{self, FormulaPrices},
};

/// An attack whose keys can be laid over another's with no allocation.
#[derive(Clone, Copy, Default)]
pub(crate) struct AttackLink {
    pub attack: Option<AttackId>,
    pub dice: Option<FormulaId>,
    pub damage_type: Option<DamageTypeId>,
    pub bonus: Option<FormulaId>,
    pub hit_bonus: Option<FormulaId>,
    pub mult: Option<FormulaId>,
    pub reach: Option<FormulaId>,
    /// The attacks that give these keys.
    pub name: Option<AttackId>,
    pub tags: Option<AttackId>,
    pub on_hit: Option<AttackId>,
    pub price: u32,
}

impl AttackLink {
    pub(super) fn of(pack: &Pack, prices: &FormulaPrices, id: AttackId) -> Self {
        let attack = &pack[id];
        Self {
            attack: Some(id),
            dice: attack.dice,
            damage_type: attack.damage_type,
            bonus: attack.bonus,
            hit_bonus: attack.hit_bonus,
            mult: attack.mult,
            reach: attack.reach,
            name: attack.name.as_ref().map(|_| id),
            tags: attack.tags.as_ref().map(|_| id),
            on_hit: attack.on_hit.as_ref().map(|_| id),
            price: (prices.of(attack.formulas()))
                .saturating_add(price::each(attack.tags.as_ref().map_or(0, Vec::len))),
        }
    }

    #[inline(always)]
    pub fn cause(&self) -> Cause {
        self.attack.map_or(Cause::Unarmed, Cause::Attack)
    }

    pub fn over(&self, weapon: &Self) -> Self {
        Self {
            attack: weapon.attack,
            dice: self.dice.or(weapon.dice),
            damage_type: self.damage_type.or(weapon.damage_type),
            bonus: self.bonus.or(weapon.bonus),
            hit_bonus: self.hit_bonus.or(weapon.hit_bonus),
            mult: self.mult.or(weapon.mult),
            reach: self.reach.or(weapon.reach),
            name: self.name.or(weapon.name),
            tags: self.tags.or(weapon.tags),
            on_hit: self.on_hit.or(weapon.on_hit),
            price: self.price.saturating_add(weapon.price),
        }
    }
}
