//! What an entity holds: pools, affects, items, a pending action, a corpse's shares.

use std::ops::{Deref, DerefMut};

use fracas_ir::{AbilityId, AffectId, ItemId, Pack, Word, limits::WHOLE_NUMBER, math::TOLERANCE};
use smallvec::SmallVec;

use super::{ItemValues, NEVER, Slot, reusable};
use crate::{Handle, Name};

/// `0 <= value <= max`. An absorb pool's maximum is what it holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pool {
    pub value: i64,
    pub max: i64,
}

impl Pool {
    /// Without points that it has.
    #[inline(always)]
    pub fn less(self, amount: i64, absorbs: bool) -> Self {
        let value = self.value - amount;
        Self { value, max: if absorbs { value } else { self.max } }
    }
}

/// Derived: what may take a blow before its pool does, in one word. It counts the absorb pools that hold anything.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cover(u32);

impl Cover {
    /// One of its affects has `absorbs`, though it may be empty; or it is undying.
    const WARDS: u32 = 1 << 31;

    #[inline(always)]
    pub fn is_any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn has_wards(self) -> bool {
        self.0 & Self::WARDS != 0
    }

    pub fn set_wards(&mut self, has_wards: bool) {
        self.0 = self.0 & !Self::WARDS | if has_wards { Self::WARDS } else { 0 };
    }

    #[inline(always)]
    pub(super) fn follow_buffer(&mut self, before: Pool, after: Pool) {
        self.0 = self.0 + u32::from(after.value > 0) - u32::from(before.value > 0);
    }
}

pub(crate) const FULLEST: i64 = WHOLE_NUMBER as i64;

/// An amount as points: floored, but toward zero when negative.
#[inline]
pub(crate) fn points(amount: f64) -> i64 {
    ((amount + TOLERANCE.copysign(amount)) as i64).clamp(-FULLEST, FULLEST)
}

/// What a definition's modifiers came to when it was put on, in its order.
#[derive(Default)]
pub(crate) struct ModifierValues(SmallVec<[f64; 2]>);

impl Clone for ModifierValues {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        match (&mut self[..], &source[..]) {
            ([], []) => {}
            ([own], [value]) => *own = *value,
            _ => self.0.clone_from(&source.0),
        }
    }
}

impl Deref for ModifierValues {
    type Target = SmallVec<[f64; 2]>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for ModifierValues {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

reusable! {
    /// One instance of an affect.
    pub(crate) struct Instance {
        pub affect: AffectId,
        pub serial: u64,
        pub origin: Origin,
        /// Derived: what its handlers may want.
        pub listens: u32,
        /// Both are pinned.
        pub source: Slot,
        pub memory: Slot,
        pub magnitude: f64,
        pub stacks: u32,
        pub expires: u64,
        pub turns: Option<Turns>,
        pub next_tick: u64,
        pub tick_every: u64,
        /// What is left of its `absorbs`.
        pub ward: i64,
        /// Of its `aura`.
        pub radius: f64,
        pub modifiers: ModifierValues,
    }
}

impl Instance {
    /// `$magnitude` in its hooks.
    pub fn scale(&self) -> f64 {
        (self.magnitude * f64::from(self.stacks)).clamp(f64::MIN, f64::MAX)
    }
}

/// What the memory of a source holds besides the entity itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recollection {
    /// When it was made. Its affects and cooldowns stand still there.
    pub pulse: u64,
    pub was_busy: bool,
    /// Who bears the affect that keeps it.
    pub bearer: Slot,
    pub toward_bearer: Regard,
    pub from_bearer: Regard,
}

/// How one entity stood toward another.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Regard {
    pub threat: f64,
    pub is_targeting: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Applied,
    Innate,
    /// From the item in this slot.
    Worn(Word),
    /// From an aura or a field that the bearer is inside.
    Aura,
}

#[derive(Clone, Copy)]
pub(crate) struct Turns {
    pub left: u32,
    /// Only turns that begin after this serial count.
    pub from: u64,
}

reusable! {
    /// One instance of an item with values, charges or durability, or all that there are of a plain one. A
    /// load may leave a pile of like instances, from which one is singled out when it is worn or used.
    pub(crate) struct Carried {
        pub item: ItemId,
        pub serial: u64,
        /// What engines know an instance by. It is 0 for plain items.
        pub id: u64,
        /// At least 1.
        pub count: u64,
        /// Each is 0 if the item has none.
        pub charges: u32,
        pub durability: u32,
        pub values: ItemValues,
    }
}

impl Carried {
    /// Whether it is one of a count. One whose values have all gone inert is not.
    pub fn is_plain(&self, pack: &Pack) -> bool {
        !pack[self.item].has_instances() && self.values.is_empty()
    }
}

reusable! {
    pub(crate) struct Worn {
        pub slot: Word,
        pub item: ItemId,
        /// The serial of its [`Carried`].
        pub carried: u64,
        /// Not while its durability is 0.
        pub working: bool,
        pub modifiers: ModifierValues,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cooling {
    Ability(AbilityId),
    Group(Word),
}

/// The uses of an ability that are gone. They come back with no timer: see [`Self::at`].
#[derive(Clone, Copy)]
pub(crate) struct Spent {
    pub ability: AbilityId,
    pub count: u64,
    /// When the next comes back, and how long each after it takes. Either may be [`NEVER`].
    pub next: u64,
    pub every: u64,
}

impl Spent {
    pub fn none(ability: AbilityId) -> Self {
        Self { ability, count: 0, next: NEVER, every: NEVER }
    }

    /// As it stands at a pulse.
    pub fn at(self, now: u64) -> Self {
        let Some(late) = now.checked_sub(self.next) else { return self };
        let back = late.checked_div(self.every).map_or(self.count, |more| more + 1);
        if back >= self.count {
            return Self::none(self.ability);
        }
        Self { count: self.count - back, next: self.return_after(back), ..self }
    }

    /// When the one after so many others comes back.
    pub fn return_after(self, others: u64) -> u64 {
        self.next.saturating_add(self.every.saturating_mul(others))
    }
}

/// An action that is winding up, or being channelled.
#[derive(Clone, Copy)]
pub(crate) struct Pending {
    /// `None` is a timed swing.
    pub ability: Option<AbilityId>,
    /// A target that has died since this serial is no longer the target.
    pub serial: u64,
    pub duration: u64,
    pub due: u64,
    pub target: Handle,
    pub direction: Option<u8>,
    pub at: Option<[f64; 2]>,
    pub source: UsedFrom,
    pub channel: Option<Beat>,
}

impl Pending {
    /// A timed swing that has not begun.
    pub fn new(duration: u64, source: UsedFrom) -> Self {
        Self {
            ability: None,
            serial: 0,
            duration,
            due: 0,
            target: Handle::new(0, 0),
            direction: None,
            at: None,
            source,
            channel: None,
        }
    }

    /// The pulse of its next tick, or of its end.
    pub fn next_pulse(&self) -> u64 {
        self.channel.map_or(self.due, |beat| beat.next.min(self.due))
    }
}

/// When a channel ticks. Both are [`NEVER`] for one that does not.
#[derive(Clone, Copy)]
pub(crate) struct Beat {
    pub next: u64,
    pub every: u64,
}

/// A fighter's next background swing. It lapses with the fight.
#[derive(Clone, Copy)]
pub(crate) struct BackgroundSwing {
    pub serial: u64,
    pub due: u64,
}

/// How many times running a fighter has used an entry that has a `max_in_a_row`.
#[derive(Clone, Copy)]
pub(crate) struct Streak {
    /// It lapses with this fight.
    pub fight: u64,
    pub entry: usize,
    pub length: u32,
}

/// What an action is used from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UsedFrom {
    Creature,
    /// The serial of a [`Carried`].
    Item(u64),
    /// An item that went to pay for the action.
    Spent,
}

reusable! {
    /// Part of a corpse.
    pub(crate) struct Share {
        /// A durable id; `None` is free for all.
        pub owner: Option<Name>,
        pub items: Vec<Carried>,
    }
}
