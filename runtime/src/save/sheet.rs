//! One entity by name: the whole of a character, and most of a snapshot.
//!
//! These types are the file format. A field that is absent takes its default, so a new field's default
//! must be the old behaviour. Times are pulses remaining.

use std::collections::BTreeMap;

use fracas_ir::{Modifier, limits::AFFECTS_ON_AN_ENTITY};
use serde::{Deserialize, Serialize};

use super::{SaveError, require, require_finite, require_whole};
use crate::{
    Name,
    rules::View,
    script::Data,
    world::{Cooling, Held, Instance, NEVER, NOBODY, Origin, Slot},
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sheet {
    pub name: Name,
    pub id: Name,
    pub creature: Name,
    pub team: Name,
    pub player: bool,
    pub pvp: bool,
    pub show_rolls: bool,
    pub room: Name,
    pub at: Option<[f64; 2]>,
    pub respawn_room: Option<Name>,
    pub dead: bool,
    pub deaths: u32,
    pub held: bool,
    pub protection: u64,
    pub invulnerability: u64,
    pub lag: u64,
    pub action_sequence: u32,
    pub entries: Entries,
    /// Lua `state`, by the definition that holds the script.
    pub states: BTreeMap<Name, Data>,
}

/// What refers to definitions, any of which a pack may lack.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Entries {
    pub bases: BTreeMap<Name, f64>,
    pub pools: BTreeMap<Name, SavedPool>,
    /// As applied.
    pub affects: Vec<SavedAffect>,
    /// Oldest first.
    pub items: Vec<SavedItem>,
    pub grants: BTreeMap<Name, bool>,
    pub cooldowns: BTreeMap<Name, u64>,
    pub shared_cooldowns: BTreeMap<Name, u64>,
}

/// What an entity was loaded with and cannot use under this pack.
#[derive(Clone, Default)]
pub(crate) struct Inert {
    pub(super) entries: Entries,
    /// Pools whose maximum the pack changed, as they were loaded and as they were saved. One that has not
    /// changed since is saved as it was, so that a missing item costs no health.
    pub(super) resized: BTreeMap<Name, [SavedPool; 2]>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedPool {
    pub value: u64,
    pub max: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedAffect {
    pub affect: Name,
    pub serial: u64,
    pub innate: bool,
    /// The slot of the worn item that gives it.
    pub worn_in: Option<Name>,
    /// The bearer is its source.
    pub own: bool,
    /// In a snapshot, the slot of any other source.
    pub source: Option<u32>,
    pub memory: Option<Box<Memory>>,
    pub magnitude: f64,
    pub stacks: u32,
    pub remaining: Option<u64>,
    pub turns: Option<u32>,
    pub turns_from: u64,
    pub next_tick: Option<u64>,
    pub tick_every: u64,
    pub modifiers: SavedModifiers,
}

/// An affect's source, as it was when the affect was applied.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    /// In a snapshot, the slot that it takes up.
    pub slot: Option<u32>,
    pub fighting: bool,
    pub sheet: Sheet,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedItem {
    pub item: Name,
    pub serial: u64,
    pub count: u64,
    pub charges: Option<u32>,
    pub durability: Option<u32>,
    pub worn: bool,
    pub modifiers: SavedModifiers,
}

/// Each modifier's attribute, and what it came to.
pub(super) type SavedModifiers = Vec<(Name, f64)>;

impl View<'_> {
    pub(super) fn sheet(&self, slot: Slot) -> Sheet {
        let (world, entity, rare) = (self.world, &self.world[slot], self.world[slot].rare());
        Sheet {
            name: entity.name.clone(),
            id: entity.id.clone(),
            creature: self.program.names.creatures[entity.creature.index()].clone(),
            team: entity.team.clone(),
            player: entity.player,
            pvp: entity.pvp,
            show_rolls: entity.show_rolls,
            room: world.room_of(slot).name.clone(),
            at: entity.at,
            respawn_room: rare.respawn_room.clone(),
            dead: !entity.is_alive(),
            deaths: entity.deaths,
            held: entity.held,
            protection: world.until(entity.protected_until),
            invulnerability: world.until(entity.invulnerable_until),
            lag: world.until(rare.lag_until),
            action_sequence: rare.action_sequence,
            entries: self.entries(slot),
            states: rare.states.iter().cloned().collect(),
        }
    }

    fn entries(&self, slot: Slot) -> Entries {
        let (pack, names, entity) = (&self.program.pack, &self.program.names, &self.world[slot]);
        let Inert { mut entries, resized } =
            entity.rare().inert.as_deref().cloned().unwrap_or_default();
        entries.bases.extend(
            entity.rare().bases.iter().map(|&(attr, base)| (Name::from(&pack[attr].name), base)),
        );
        for (name, pool) in names.pools.iter().zip(&entity.pools) {
            let now = SavedPool { value: pool.value as u64, max: pool.max as u64 };
            let untouched = resized.get(name).filter(|[loaded, _]| *loaded == now);
            entries.pools.insert(name.clone(), untouched.map_or(now, |[_, saved]| *saved));
        }
        entries
            .affects
            .extend(entity.affects.iter().map(|instance| self.saved_affect(slot, instance)));
        entries.affects.sort_by_key(|affect| affect.serial);
        entries.items.extend(entity.items.iter().map(|held| self.saved_item(slot, held)));
        entries.items.sort_by_key(|item| item.serial);
        for &(ability, granted) in &entity.rare().grants {
            entries.grants.insert(names.abilities[ability.index()].clone(), granted);
        }
        for &(cooling, until) in
            entity.rare().cooldowns.iter().filter(|entry| entry.1 > self.world.now)
        {
            let (table, name) = match cooling {
                Cooling::Ability(ability) => {
                    (&mut entries.cooldowns, &names.abilities[ability.index()])
                }
                Cooling::Group(group) => {
                    (&mut entries.shared_cooldowns, &names.words[group.index()])
                }
            };
            table.insert(name.clone(), self.world.until(until));
        }
        entries
    }

    fn saved_affect(&self, bearer: Slot, instance: &Instance) -> SavedAffect {
        let remaining = |deadline| (deadline != NEVER).then(|| self.world.until(deadline));
        let Instance { source, memory, .. } = *instance;
        SavedAffect {
            affect: self.program.names.affects[instance.affect.index()].clone(),
            serial: instance.serial,
            innate: instance.origin == Origin::Innate,
            worn_in: match instance.origin {
                Origin::Worn(slot) => Some(self.program.names.words[slot.index()].clone()),
                _ => None,
            },
            own: source == bearer,
            source: (source != bearer && source != NOBODY).then_some(source.0),
            memory: (memory != NOBODY).then(|| {
                let fighting = self.world[memory].is_fighting();
                Box::new(Memory { slot: Some(memory.0), fighting, sheet: self.sheet(memory) })
            }),
            magnitude: instance.magnitude,
            stacks: instance.stacks,
            remaining: remaining(instance.expires),
            turns: instance.turns.map(|turns| turns.left),
            turns_from: instance.turns.map_or(0, |turns| turns.from),
            next_tick: remaining(instance.next_tick),
            tick_every: instance.tick_every,
            modifiers: self.saved_modifiers(
                &self.program.pack[instance.affect].modifiers,
                &instance.modifiers,
            ),
        }
    }

    pub(super) fn saved_item(&self, holder: Slot, held: &Held) -> SavedItem {
        let def = &self.program.pack[held.item];
        let worn = self.world[holder].gear.iter().find(|worn| worn.held == held.serial);
        SavedItem {
            item: self.program.names.items[held.item.index()].clone(),
            serial: held.serial,
            count: held.count,
            charges: def.charges.map(|_| held.charges),
            durability: def.durability.map(|_| held.durability),
            worn: worn.is_some(),
            modifiers: worn.map_or_else(Vec::new, |worn| {
                self.saved_modifiers(&def.modifiers, &worn.modifiers)
            }),
        }
    }

    fn saved_modifiers(&self, modifiers: &[Modifier], values: &[f64]) -> SavedModifiers {
        let attrs =
            modifiers.iter().map(|modifier| Name::from(&self.program.pack[modifier.attr].name));
        attrs.zip(values.iter().copied()).collect()
    }
}

impl Sheet {
    /// Checks what must hold under any pack. `serial` is the highest that it may use.
    pub fn check(&self, serial: u64) -> Result<(), SaveError> {
        let Entries { bases, pools, affects, items, cooldowns, shared_cooldowns, .. } =
            &self.entries;
        require_finite(bases.values().copied().chain(self.at.into_iter().flatten()))?;
        require_whole([self.protection, self.invulnerability, self.lag])?;
        require_whole(cooldowns.values().chain(shared_cooldowns.values()).copied())?;
        require_whole(pools.values().map(|pool| pool.max))?;
        require(
            pools.values().all(|pool| pool.value <= pool.max),
            "a pool holds more than its maximum",
        )?;
        require(
            self.states.values().all(Data::is_state),
            "a script's state is not plain data of 64 KiB or less",
        )?;

        // Inert affects do not count toward an entity's limit, so a sheet may hold more than that.
        require(affects.len() <= 16 * AFFECTS_ON_AN_ENTITY, "an entity has too many affects")?;
        require_in_order(affects.iter().map(|affect| affect.serial), serial)?;
        require_in_order(items.iter().map(|item| item.serial), serial)?;
        affects.iter().try_for_each(|affect| affect.check(serial))?;
        items.iter().try_for_each(SavedItem::check)
    }
}

fn require_in_order(serials: impl Iterator<Item = u64>, highest: u64) -> Result<(), SaveError> {
    let all = std::iter::once(0).chain(serials).chain([highest + 1]);
    require(all.is_sorted_by(|earlier, later| earlier < later), "serial numbers are out of order")
}

impl SavedAffect {
    fn check(&self, serial: u64) -> Result<(), SaveError> {
        require_finite(self.modifiers.iter().map(|modifier| modifier.1).chain([self.magnitude]))?;
        require_whole(
            [self.remaining, self.next_tick, Some(self.tick_every)].into_iter().flatten(),
        )?;
        require(
            self.stacks > 0 && self.turns != Some(0),
            "an affect has no stack or no turn left",
        )?;
        let Some(memory) = &self.memory else { return Ok(()) };
        let nested = memory.sheet.entries.affects.iter().any(|affect| affect.memory.is_some());
        require(!nested, "the memory of a source holds another")?;
        memory.sheet.check(serial)
    }

    /// Cuts what ties it to one zone.
    pub fn leave_zone(&mut self) {
        self.source = None;
        if let Some(memory) = &mut self.memory {
            memory.slot = None;
        }
    }
}

impl SavedItem {
    pub fn check(&self) -> Result<(), SaveError> {
        require_finite(self.modifiers.iter().map(|modifier| modifier.1))?;
        require_whole([self.count])?;
        require(self.count > 0, "an item has a count of 0")
    }
}
