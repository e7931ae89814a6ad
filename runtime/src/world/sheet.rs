//! One entity by name: the whole of a character, and most of a snapshot.
//!
//! These types are the file format. A field that is absent takes its default, so a new field's default
//! must be the old behaviour. Times are pulses remaining.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fracas_ir::{Affect, Modifier, ModifierOp, Pack, listing};
use serde::{Deserialize, Serialize};

use super::{Data, NamedValues, Pool, Regard};
use crate::Name;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sheet {
    /// In a character, the length of a pulse. 0 is the pack's.
    pub pulse_micros: u64,
    /// What `now()` read in its scripts. `None` is the zone's clock.
    pub clock: Option<u64>,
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
    /// The engine's own, as JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
    pub dead: bool,
    pub deaths: u32,
    #[serde(rename = "held")]
    pub downed: bool,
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
pub(crate) struct Entries {
    pub bases: BTreeMap<Name, f64>,
    pub pools: BTreeMap<Name, SavedPool>,
    /// As applied.
    pub affects: Vec<SavedAffect>,
    /// Oldest first.
    pub items: Vec<SavedItem>,
    pub grants: BTreeMap<Name, bool>,
    pub cooldowns: BTreeMap<Name, u64>,
    pub shared_cooldowns: BTreeMap<Name, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub uses: BTreeMap<Name, SavedUses>,
    pub superseded: Superseded,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedUses {
    pub spent: u64,
    /// Until the next comes back, if one will.
    pub next: Option<u64>,
    /// For each after that.
    pub every: Option<u64>,
}

/// Former names that met their present one in a list, each after that list's key. They stay inert even once
/// the entry that won has ended.
pub(crate) type Superseded = BTreeSet<(Name, Name)>;

/// What an entity was loaded with and cannot use under this pack.
#[derive(Clone, Default)]
pub(crate) struct Inert {
    pub entries: Entries,
    /// Pools whose maximum the pack changed, as they were loaded and as they were saved. One that has not
    /// changed since is saved as it was, so that a missing item costs no health.
    pub resized: HashMap<Name, [SavedPool; 2]>,
}

impl Inert {
    pub fn is_empty(&self) -> bool {
        let Entries {
            bases,
            pools,
            affects,
            items,
            grants,
            cooldowns,
            shared_cooldowns,
            uses,
            superseded,
        } = &self.entries;
        let lists = [bases.len(), pools.len(), affects.len(), items.len(), grants.len()];
        let others = [
            cooldowns.len(),
            shared_cooldowns.len(),
            uses.len(),
            superseded.len(),
            self.resized.len(),
        ];
        lists.into_iter().chain(others).all(|length| length == 0)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedPool {
    pub value: u64,
    pub max: u64,
    /// What regeneration has gathered toward the next point.
    pub fraction: f64,
}

impl From<Pool> for SavedPool {
    fn from(pool: Pool) -> Self {
        Self { value: pool.value as u64, max: pool.max as u64, fraction: 0.0 }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedAffect {
    pub affect: Name,
    pub serial: u64,
    pub innate: bool,
    /// The slot of the worn item that gives it.
    pub worn_in: Option<Name>,
    /// An aura or a field gives it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub from_aura: bool,
    /// The bearer is its source.
    pub own: bool,
    /// In a memory, its source is the one whose affect keeps that memory.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub from_keeper: bool,
    /// In a snapshot, the slot of any other source.
    pub source: Option<u32>,
    /// Any other source that is a player, for when the zone lacks that one.
    pub player: Option<SavedPlayer>,
    /// It has been in a character, or inert, since it was last in play.
    pub left_zone: bool,
    /// It had another source when it went inert.
    pub lost_source: bool,
    pub memory: Option<Box<Memory>>,
    pub magnitude: f64,
    pub stacks: u32,
    /// With several stacks, the [`stack_limit`] that they came under.
    pub max_stacks: Option<String>,
    pub remaining: Option<u64>,
    pub turns: Option<u32>,
    pub turns_from: u64,
    pub next_tick: Option<u64>,
    pub tick_every: u64,
    /// What is left of its `absorbs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ward: Option<u64>,
    /// What its aura's `radius` came to, if that is a formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    pub modifiers: Vec<SavedModifier>,
}

/// An affect's `max_stacks` as it is written, or nothing.
pub(crate) fn stack_limit(pack: &Pack, affect: &Affect) -> String {
    affect.max_stacks.map(|most| listing::formula(pack, most)).unwrap_or_default()
}

/// What the harm gate and events need of a player.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedPlayer {
    pub name: Name,
    pub id: Name,
    pub creature: Name,
    pub team: Name,
    pub pvp: bool,
}

/// An affect's source, as it was when the affect was applied.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    /// In a snapshot, the slot that it takes up.
    pub slot: Option<u32>,
    pub fighting: bool,
    pub busy: bool,
    pub toward_bearer: Regard,
    pub from_bearer: Regard,
    pub sheet: Sheet,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedItem {
    pub item: Name,
    pub serial: u64,
    /// Version 1 has none, and so is given one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub values: NamedValues,
    pub count: u64,
    pub charges: Option<u32>,
    pub durability: Option<u32>,
    pub worn: bool,
    pub modifiers: Vec<SavedModifier>,
}

/// The attribute of a modifier that is a formula, what it came to, and how. Version 1 does not say how, and
/// lists those that are numbers too.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedModifier(pub Name, pub f64, #[serde(default)] pub Option<Recipe>);

/// What tells a modifier from the others on its attribute, wherever it is in the list.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Recipe {
    pub op: ModifierOp,
    pub formula: String,
}

impl Recipe {
    /// `None` for a number, which follows the pack.
    pub fn of(pack: &Pack, modifier: &Modifier) -> Option<Self> {
        let is_formula = pack[modifier.value].as_constant().is_none();
        is_formula
            .then(|| Self { op: modifier.op, formula: listing::formula(pack, modifier.value) })
    }
}

impl SavedAffect {
    /// By the bearer's creature or gear, or by an aura.
    pub fn is_given(&self) -> bool {
        self.innate || self.worn_in.is_some() || self.from_aura
    }

    /// Cuts what ties it to one zone.
    pub fn leave_zone(&mut self) {
        (self.source, self.left_zone) = (None, true);
        if let Some(memory) = &mut self.memory {
            memory.slot = None;
        }
    }
}
