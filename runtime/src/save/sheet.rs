//! One entity by name: the whole of a character, and most of a snapshot.
//!
//! These types are the file format. A field that is absent takes its default, so a new field's default
//! must be the old behaviour. Times are pulses remaining.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Name, script::Data};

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

impl SavedAffect {
    /// Cuts what ties it to one zone.
    pub fn leave_zone(&mut self) {
        self.source = None;
        if let Some(memory) = &mut self.memory {
            memory.slot = None;
        }
    }
}
