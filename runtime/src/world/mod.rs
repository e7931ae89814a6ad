//! A zone's state, as plain data. The rules that change it are in [`crate::rules`].

mod allowance;
mod auras;
mod births;
pub(crate) mod by_key;
pub(crate) mod engine_data;
mod entity;
pub(crate) mod frame;
mod item_values;
#[allow(missing_docs)]
mod likeness;
mod matter;
#[allow(missing_docs)]
mod notices;
mod particulars;
mod parts;
mod rare;
mod reuse;
mod room;
mod roster;
mod script_state;
mod sheet;
mod stage;
mod timers;
mod traits;

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    ops::{Index, IndexMut},
    sync::Arc,
};

pub(crate) use self::{
    allowance::Allowance,
    auras::*,
    entity::*,
    item_values::*,
    likeness::{Juncture, Progress},
    matter::*,
    particulars::*,
    parts::*,
    rare::*,
    reuse::{Shared, Spare},
    room::*,
    roster::*,
    script_state::Data,
    sheet::*,
    stage::*,
    timers::*,
    traits::*,
};
use self::{
    births::Births,
    reuse::{AfterNothing, reusable},
};
pub use self::{
    likeness::{Lens, Likeness, Parts},
    notices::Notices,
    stage::Seal,
};
use crate::{
    Handle, Name, Who,
    link::{Hearing, Linked},
};

/// An index into the zone's entities. It is good until the end of the pulse or command; what lasts
/// longer is pinned, or scrubbed when the entity goes, or checked against a serial number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u32);

/// Stands for one who is missing, and reads as 0.
pub(crate) const NOBODY: Slot = Slot(0);

/// A pulse that the clock never reaches.
pub(crate) const NEVER: u64 = u64::MAX;

/// Finds things by name. Nothing walks these maps, so their order cannot reach play.
#[derive(Clone, Default)]
struct Directory {
    entities: HashMap<Name, Slot>,
    ids: HashSet<Name>,
    rooms: HashMap<Name, RoomId>,
}

reusable! {
    pub(crate) struct World {
        pub now: u64,
        /// Nanoseconds that `advance` was given beyond the last whole pulse.
        pub carry: u128,
        /// Orders spawns, deaths, runs, fights, affects, items and actions against each other.
        pub serial: u64,
        /// The serial of the latest death.
        pub last_death: u64,
        /// Numbers the names of summons.
        pub summoned: u64,
        /// No item in the zone has a higher id.
        pub last_item_id: u64,
        /// How many have come that are not summons.
        pub seated: u32,
        /// Derived: at least the checkpoints at which anyone has reactions.
        pub hearing: Hearing,
        /// Derived: false only if no command or entity has facts or `targets`.
        pub has_particulars: bool,
        pub entities: AfterNothing<Entity>,
        pub free: Vec<Slot>,
        pub births: Births,
        /// Those who are gone, and whose slots may be free by the next sweep.
        limbo: Vec<Slot>,
        pub rooms: AfterNothing<Room>,
        free_rooms: Vec<RoomId>,
        /// Since rooms were last swept.
        rooms_named: usize,
        auras: Spare<Auras>,
        directory: Shared<Directory>,
        pub rounds: Rounds,
        pub timers: Timers,
        /// Those whom regeneration may change, in spawn order.
        pub regenerating: BTreeSet<Member>,
        pub stage: Stage,
    }
}

impl World {
    pub fn new(program: &Linked) -> Self {
        let mut auras = Spare::default();
        if program.has_auras {
            auras.get_or_insert(&Auras::default());
        }
        Self {
            now: 0,
            carry: 0,
            serial: 0,
            last_death: 0,
            summoned: 0,
            last_item_id: 0,
            seated: 0,
            hearing: Hearing::default(),
            has_particulars: false,
            entities: AfterNothing(vec![Entity::nobody(program)]),
            free: Vec::new(),
            births: Births::default(),
            limbo: Vec::new(),
            rooms: AfterNothing(vec![Room::default()]),
            free_rooms: Vec::new(),
            rooms_named: 0,
            auras,
            directory: Shared::default(),
            rounds: Rounds::default(),
            timers: Timers::default(),
            regenerating: BTreeSet::new(),
            stage: Stage::default(),
        }
    }

    #[inline]
    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn next_item_id(&mut self) -> u64 {
        self.last_item_id += 1;
        self.last_item_id
    }

    /// The pulse that is `duration` from now.
    pub fn after(&self, duration: u64) -> u64 {
        self.now + duration.min(fracas_ir::limits::WHOLE_NUMBER)
    }

    /// Pulses from now to a deadline, or 0 if it has come.
    pub fn until(&self, deadline: u64) -> u64 {
        deadline.saturating_sub(self.now)
    }

    /// The same, for one of an entity's affects or cooldowns, which stand still in a memory.
    pub fn until_for(&self, slot: Slot, deadline: u64) -> u64 {
        deadline.saturating_sub(self.now_for(slot))
    }

    pub fn now_for(&self, slot: Slot) -> u64 {
        self[slot].rare().recollection.map_or(self.now, |then| then.pulse)
    }

    /// What `now()` reads in an entity's scripts.
    pub fn clock_of(&self, slot: Slot) -> u64 {
        let clock = self.now.saturating_add_signed(self[slot].rare().clock_lead);
        clock.min(fracas_ir::limits::WHOLE_NUMBER)
    }

    #[inline(always)]
    pub fn any_died_since<const N: usize>(&self, slots: [Slot; N], serial: u64) -> bool {
        if self.last_death > serial {
            for slot in slots {
                if self[slot].died_since(serial) {
                    return true;
                }
            }
        }
        false
    }

    pub fn handle(&self, slot: Slot) -> Handle {
        Handle::new(slot.0, self[slot].generation)
    }

    pub fn member(&self, slot: Slot) -> Member {
        Member { serial: self[slot].serial, slot }
    }

    /// The slot of an entity that is in the zone, or gone but still referred to.
    pub fn slot_of(&self, handle: Handle) -> Option<Slot> {
        let slot = Slot(handle.slot());
        (self.holds_someone(slot) && self[slot].generation == handle.generation()).then_some(slot)
    }

    /// Whether any slot number is that of an entity, present or gone.
    pub fn holds_someone(&self, slot: Slot) -> bool {
        let entity = self.entities.get(slot.0 as usize);
        entity.is_some_and(|entity| matches!(entity.life, Life::Alive | Life::Dead | Life::Gone))
    }

    /// The slot of an entity that is in the zone, living or dead.
    #[inline]
    pub fn present(&self, who: &Who) -> Option<Slot> {
        match who {
            Who::Name(name) => self.named(name),
            Who::Handle(handle) => self.slot_of(*handle).filter(|&slot| self[slot].is_present()),
            Who::Nobody => None,
        }
    }

    #[inline(never)]
    fn named(&self, name: &Name) -> Option<Slot> {
        self.directory.0.entities.get(name).copied()
    }

    pub fn in_spawn_order(&self) -> Vec<Slot> {
        let slots = (0..self.entities.len() as u32).map(Slot);
        let mut present: Vec<Slot> = slots.filter(|&slot| self[slot].is_present()).collect();
        present.sort_unstable_by_key(|&slot| self[slot].serial);
        present
    }

    pub fn is_taken(&self, name: &str, id: &str) -> bool {
        self.directory.0.entities.contains_key(name) || self.directory.0.ids.contains(id)
    }

    /// Gives an entity a slot, reusing a free one under its next generation.
    pub fn insert(&mut self, mut entity: Entity) -> Slot {
        let Some(slot) = self.free.pop() else {
            entity.generation = 0;
            self.entities.push(entity);
            return Slot(self.entities.len() as u32 - 1);
        };
        entity.generation = self[slot].generation + 1;
        self[slot] = entity;
        slot
    }

    /// Puts an entity in a vacant slot that is not free, under that slot's generation.
    pub fn place(&mut self, slot: Slot, mut entity: Entity) -> Slot {
        entity.generation = self[slot].generation;
        self[slot] = entity;
        slot
    }

    /// Makes a slot free. One whose generations have run out is retired, so no handle ever means two.
    pub fn vacate(&mut self, slot: Slot) {
        self[slot].life = Life::Vacant;
        if self[slot].generation < LAST_GENERATION {
            self.free.push(slot);
        }
    }

    /// Has the next sweep free the slot of one who is gone, unless something refers to it.
    pub fn abandon(&mut self, slot: Slot) {
        self.limbo.push(slot);
    }

    pub fn bind_summon(&mut self, summoner: Slot, summon: Slot) {
        let master = self[summoner].master;
        (self[summon].master, self[summon].seat) = (master, self[master].seat);
        self[summon].rare_mut().summoner = summoner;
        self[summoner].rare_mut().summons.push(summon);
        self[master].rare_mut().brood += 1;
    }

    /// Sets when a corpse decays or a summon ends.
    pub fn vanish_after(&mut self, slot: Slot, duration: u64) {
        let (pulse, serial) = (self.after(duration), self[slot].serial);
        self[slot].rare_mut().vanishes = pulse;
        self.timers.set(pulse, Phase::Vanish, serial, slot);
    }

    pub fn list(&mut self, slot: Slot) {
        let (name, id) = (self[slot].name.clone(), self[slot].id.clone());
        let directory = Arc::make_mut(&mut self.directory.0);
        directory.entities.insert(name, slot);
        directory.ids.insert(id);
    }

    /// Frees an entity's names now, and its slot once nothing refers to it.
    pub fn unlist(&mut self, slot: Slot) {
        let entity = &self.entities[slot.0 as usize];
        let directory = Arc::make_mut(&mut self.directory.0);
        directory.entities.remove(&entity.name);
        directory.ids.remove(&entity.id);
        self.limbo.push(slot);
    }

    pub fn pin(&mut self, slot: Slot) {
        if slot != NOBODY {
            self[slot].pins += 1;
        }
    }

    pub fn unpin(&mut self, slot: Slot) {
        if slot != NOBODY {
            self[slot].pins -= 1;
            if !self[slot].is_present() {
                self.limbo.push(slot);
            }
        }
    }

    /// Frees the timers and slots that nothing refers to. No rule may be running.
    #[inline(always)]
    pub fn sweep(&mut self) {
        self.timers.weed(&self.entities);
        if !self.limbo.is_empty() {
            self.sweep_limbo();
        }
    }

    #[inline(never)]
    fn sweep_limbo(&mut self) {
        // The end of the turn still names its opponent, so that one waits for a later sweep.
        let (opponent, mut waiting) = (self.open_turns_opponent(), None);
        while let Some(slot) = self.limbo.pop() {
            let entity = &self[slot];
            if slot == opponent {
                waiting = Some(slot);
            } else if entity.life != Life::Vacant && entity.pins == 0 && !entity.kept {
                self.vacate(slot);
            }
        }
        self.limbo.extend(waiting);
    }
}

/// Takes a slot off a list that has it at most once, in no order.
#[inline]
pub(crate) fn forget(slots: &mut Vec<Slot>, slot: Slot) {
    if let Some(index) = slots.iter().position(|&listed| listed == slot) {
        slots.swap_remove(index);
    }
}

/// Keeps every handle exact as a JSON number.
pub(crate) const LAST_GENERATION: u32 = (1 << 21) - 1;

impl Index<Slot> for World {
    type Output = Entity;

    #[inline]
    fn index(&self, slot: Slot) -> &Entity {
        &self.entities[slot.0 as usize]
    }
}

impl IndexMut<Slot> for World {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Entity {
        &mut self.entities[slot.0 as usize]
    }
}
