//! The stable part of an entity, which plans are bound to.
//!
//! Its fields are private so that nothing can change one without forgetting the stance.

use std::sync::atomic::{AtomicU64, Ordering};

use fracas_ir::{AffectId, AttackId, AttrId, CreatureId};

use super::{Instance, Shared, Turns, by_key, reusable};
use crate::link::{AttackNumber, AttrLink, Linked};

/// Numbers a set of traits: two entities with one stance swing and are struck alike. No number is given
/// twice in a process, so a copy keeps it in any zone. Only caches may go by it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stance(pub u64);

impl Stance {
    pub const UNKNOWN: u64 = 0;

    pub fn new_number() -> u64 {
        static LAST: AtomicU64 = AtomicU64::new(Stance::UNKNOWN);
        LAST.fetch_add(1, Ordering::Relaxed) + 1
    }
}

reusable! {
    #[repr(C)]
    pub(crate) struct Traits {
        stance: Stance,
        /// A bit for each of `own_values`, by index modulo 64, so that most reads need no search.
        own_bits: u64,
        /// Its creature's values, and its own where they have differed, by attribute.
        row: Shared<[f64]>,
        weapon: AttackNumber,
        creature: CreatureId,
        own_values: Vec<(AttrId, f64)>,
        affects: Vec<Instance>,
    }
}

impl Traits {
    /// With no creature, those of one who is missing.
    pub(super) fn new(program: &Linked, creature: Option<CreatureId>) -> Self {
        Self {
            stance: Stance::default(),
            own_bits: 0,
            row: Shared(creature.map_or(&program.zeros, |id| &program.kind(id).row).clone()),
            weapon: AttackNumber::of(creature.and_then(|id| program.pack[id].weapon)),
            creature: creature.unwrap_or_default(),
            own_values: Vec::new(),
            affects: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn creature(&self) -> CreatureId {
        self.creature
    }

    #[inline(always)]
    pub fn stance(&self) -> u64 {
        self.stance.0
    }

    /// Gives it the number that a zone has for what [`describe`](Self::describe) says.
    pub fn take_stance(&mut self, stance: u64) {
        self.stance = Stance(stance);
    }

    /// Its part of [`Entity::describe`](super::Entity::describe).
    pub(super) fn describe(&self, program: &Linked, into: &mut Vec<u64>) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        into.clear();
        into.push(pair(self.creature.0, self.weapon.0));
        into.push(self.affects.len() as u64);
        into.extend(self.affects.iter().map(|instance| pair(instance.affect.0, instance.stacks)));
        for &(attr, value) in &self.own_values {
            let index = attr.index();
            if program.attributes[index].shapes_plans
                && value.to_bits() != self.row.0[index].to_bits()
            {
                into.extend([attr.0.into(), value.to_bits()]);
            }
        }
    }

    /// All but its affects: its creature, its weapon, and the values in which it differs from its creature.
    pub(super) fn parts(
        &self,
    ) -> (CreatureId, Option<AttackId>, impl Iterator<Item = (AttrId, f64)>) {
        let Self { row, weapon: _, creature, own_values, affects: _, stance: _, own_bits: _ } =
            self;
        let differs =
            |&(attr, value): &(AttrId, f64)| value.to_bits() != row.0[attr.index()].to_bits();
        (*creature, self.weapon(), own_values.iter().copied().filter(differs))
    }

    #[inline(always)]
    pub fn attr(&self, attr: AttrId) -> f64 {
        if self.own_bits & own_bit(attr) == 0 {
            self.row.0[attr.index()]
        } else {
            self.own_attr(attr)
        }
    }

    #[inline(never)]
    fn own_attr(&self, attr: AttrId) -> f64 {
        by_key::get(&self.own_values, attr).unwrap_or_else(|| self.row.0[attr.index()])
    }

    /// An attribute that the pack may not define, in which case it is 0.
    #[inline(always)]
    pub fn known_attr(&self, attr: Option<AttrId>) -> f64 {
        attr.map_or(0.0, |attr| self.attr(attr))
    }

    /// How many attributes have a value of its own.
    pub fn own_value_count(&self) -> usize {
        self.own_values.len()
    }

    /// Says whether that is a change.
    #[inline(always)]
    pub fn set_attr(&mut self, attr: AttrId, link: AttrLink, value: f64) -> bool {
        match by_key::get_mut(&mut self.own_values, attr) {
            Some(own) if *own == value => return false,
            Some(own) => *own = value,
            None if self.row.0[attr.index()] == value => return false,
            None => self.add_own_value(attr, value),
        }
        if link.shapes_plans {
            self.stance = Stance::default();
        }
        true
    }

    #[inline(never)]
    fn add_own_value(&mut self, attr: AttrId, value: f64) {
        self.own_bits |= own_bit(attr);
        by_key::set(&mut self.own_values, attr, value);
    }

    /// The wielded weapon, else the natural attack.
    #[inline(always)]
    pub fn weapon(&self) -> Option<AttackId> {
        self.weapon.attack()
    }

    pub fn set_weapon(&mut self, weapon: Option<AttackId>) {
        (self.weapon, self.stance) = (AttackNumber::of(weapon), Stance::default());
    }

    /// As applied, which is by serial.
    #[inline(always)]
    pub fn affects(&self) -> &[Instance] {
        &self.affects
    }

    #[inline]
    pub fn affects_mut(&mut self) -> &mut Vec<Instance> {
        self.stance = Stance::default();
        &mut self.affects
    }

    #[inline]
    pub fn set_next_tick(&mut self, index: usize, pulse: u64) {
        self.affects[index].next_tick = pulse;
    }

    /// No plan rests on what is left of a ward.
    pub fn drain_ward(&mut self, index: usize, amount: i64) {
        self.affects[index].ward -= amount;
    }

    pub fn turns_mut(&mut self, index: usize) -> Option<&mut Turns> {
        self.affects[index].turns.as_mut()
    }

    #[inline]
    pub fn instances(&self, affect: AffectId) -> impl Iterator<Item = &Instance> {
        self.affects.iter().filter(move |instance| instance.affect == affect)
    }

    /// Where in `affects` the instance with this serial is.
    #[inline]
    pub fn find_instance(&self, serial: u64) -> Option<usize> {
        self.affects.iter().position(|instance| instance.serial == serial)
    }
}

#[inline(always)]
fn own_bit(attr: AttrId) -> u64 {
    1 << (attr.0 % 64)
}
