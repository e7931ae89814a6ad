//! An entity.

use fracas_ir::{AffectId, AttackId, AttrId, CreatureId, PoolId};
use smallvec::{SmallVec, smallvec};

use super::{
    Carried, Instance, NOBODY, NOWHERE, PLAIN, Pool, Rare, Recollection, RoomId, SHARED_PLAIN,
    Shared, Slot, Worn, reusable,
};
use crate::{
    Name,
    link::{Barred, Linked, ProfileIndex},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Alive,
    /// A corpse, or a player who has not respawned.
    Dead,
    /// Out of the zone, but still the source of some affect.
    Gone,
    /// A copy of an affect's source as it was, to read once that one is dead or gone.
    Memory,
    Vacant,
}

reusable! {
    /// What every turn reads comes first, to share two cache lines.
    #[repr(C, align(64))]
    pub(crate) struct Entity {
        /// The serial of its joining the fight that it is in, or 0.
        pub fight: u64,
        pub target: Slot,
        /// Derived: the bus events and checkpoints that some handler of its may want.
        pub listens: u32,
        pub revision: u64,
        rare: Option<Box<Rare>>,
        pub threat: SmallVec<[(Slot, f64); 1]>,
        pub life: Life,
        /// At 0, but kept alive by an affect.
        pub downed: bool,
        pub player: bool,
        /// Who began its line of summoners; itself if it is no summon.
        pub master: Slot,
        pub pools: SmallVec<[Pool; 2]>,

        // Derived from the rest.
        /// Of `listens`, what is wanted by any but a single handler of a single affect.
        pub listens_widely: u32,
        pub has_tactics: bool,
        pub counts_turns: bool,
        pub has_damage_factors: bool,
        pub barred: Barred,
        pub style: ProfileIndex,
        /// The wielded weapon, else the natural attack.
        pub weapon: Option<AttackId>,
        pub regenerating: bool,
        pub in_on_hit: bool,

        pub pvp: bool,
        pub show_rolls: bool,
        pub creature: CreatureId,
        pub generation: u32,
        pub name: Name,
        pub id: Name,
        pub team: Name,
        /// Its place in spawn order.
        pub serial: u64,
        pub at: Option<[f64; 2]>,
        pub room: RoomId,

        /// The serial of its last death or its going: a run that began before it saw it die.
        pub died: u64,
        pub protected_until: u64,
        pub invulnerable_until: u64,
        pub deaths: u32,
        /// How many affects have it as their source or their memory.
        pub pins: u32,

        /// Its creature's values, and its own where they differ, by attribute.
        pub row: Shared<[f64]>,
        pub own_values: Vec<(AttrId, f64)>,
        /// A bit for each of `own_values`, by index modulo 64, so that most reads need no search.
        pub own_bits: u64,
        /// As applied, which is by serial.
        pub affects: Vec<Instance>,
        /// Oldest first, with those that it wears.
        pub items: Vec<Carried>,
        /// By slot name.
        pub gear: Vec<Worn>,

        /// The zone's count of completed rounds when it joined its fight.
        pub joined_round: u64,
        /// Those whose target it is.
        pub attackers: Vec<Slot>,
        /// Those whose threat lists it is on.
        pub threatens: Vec<Slot>,
        /// A scenario reads it even after it is gone.
        pub kept: bool,
    }
}

impl Entity {
    pub fn nobody(program: &Linked) -> Self {
        let mobs = &program.names.mobs;
        Self {
            name: mobs.clone(),
            id: mobs.clone(),
            team: mobs.clone(),
            creature: CreatureId(0),
            generation: 0,
            serial: 0,
            player: false,
            pvp: false,
            show_rolls: false,
            room: NOWHERE,
            at: None,
            life: Life::Vacant,
            deaths: 0,
            died: 0,
            downed: false,
            protected_until: 0,
            invulnerable_until: 0,
            pins: 0,
            kept: false,
            master: NOBODY,
            row: Shared(program.zeros.clone()),
            own_values: Vec::new(),
            own_bits: 0,
            pools: smallvec![Pool::default(); program.pack.pools.len()],
            affects: Vec::new(),
            items: Vec::new(),
            gear: Vec::new(),
            fight: 0,
            target: NOBODY,
            joined_round: 0,
            attackers: Vec::new(),
            threat: SmallVec::new(),
            threatens: Vec::new(),
            style: ProfileIndex::default(),
            weapon: None,
            has_tactics: false,
            listens: 0,
            listens_widely: 0,
            barred: Barred::default(),
            has_damage_factors: false,
            counts_turns: false,
            regenerating: false,
            in_on_hit: false,
            revision: 0,
            rare: None,
        }
    }

    /// One of this creature with nothing on it, empty pools and no name.
    pub fn bare(program: &Linked, creature: CreatureId) -> Self {
        let def = &program.pack[creature];
        Self {
            creature,
            life: Life::Alive,
            row: Shared(program.kind(creature).row.clone()),
            style: def.profile.into(),
            weapon: def.weapon,
            has_tactics: !def.tactics.is_empty(),
            ..Self::nobody(program)
        }
    }

    /// A copy to read later, which refers to nobody but the bearer of the affect that keeps it.
    pub fn memory(&self, recollection: Recollection) -> Self {
        let mut memory = Self {
            life: Life::Memory,
            pins: 0,
            kept: false,
            target: NOBODY,
            regenerating: false,
            ..self.clone()
        };
        memory.attackers = Vec::new();
        memory.threat = SmallVec::new();
        memory.threatens = Vec::new();
        memory.forget_sources();
        let rare = memory.rare_mut();
        let (bases, cooldowns) =
            (std::mem::take(&mut rare.bases), std::mem::take(&mut rare.cooldowns));
        *rare = Rare { bases, cooldowns, recollection: Some(recollection), ..PLAIN };
        memory
    }

    /// Leaves its affects to be read, but no longer pinning anyone.
    pub fn forget_sources(&mut self) {
        for instance in &mut self.affects {
            (instance.source, instance.memory) = (NOBODY, NOBODY);
        }
    }

    #[inline]
    pub fn rare(&self) -> &Rare {
        self.rare.as_deref().unwrap_or(&SHARED_PLAIN)
    }

    pub fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_with(|| Box::new(PLAIN))
    }

    /// Its place as a [`Scorekeeper`](crate::probe::Scorekeeper) knows it.
    #[inline(always)]
    pub fn seat(&self) -> u32 {
        self.master.0.saturating_sub(1)
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn is_present(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Dead)
    }

    #[inline]
    pub fn is_fighting(&self) -> bool {
        self.fight != 0
    }

    #[inline]
    pub fn is_busy(&self) -> bool {
        self.rare.as_ref().is_some_and(|rare| rare.pending.is_some())
    }

    #[inline]
    pub fn died_since(&self, serial: u64) -> bool {
        self.died > serial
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
        lookup(&self.own_values, attr).unwrap_or_else(|| self.row.0[attr.index()])
    }

    /// An attribute that the pack may not define, in which case it is 0.
    #[inline(always)]
    pub fn known_attr(&self, attr: Option<AttrId>) -> f64 {
        attr.map_or(0.0, |attr| self.attr(attr))
    }

    pub fn set_attr(&mut self, attr: AttrId, value: f64) {
        self.own_bits |= own_bit(attr);
        store(&mut self.own_values, attr, value);
    }

    pub fn written_base(&self, attr: AttrId) -> Option<f64> {
        lookup(&self.rare().bases, attr)
    }

    pub fn write_base(&mut self, attr: AttrId, base: f64) {
        store(&mut self.rare_mut().bases, attr, base);
    }

    #[inline]
    pub fn pool(&self, pool: PoolId) -> Pool {
        self.pools[pool.index()]
    }

    pub fn instances(&self, affect: AffectId) -> impl Iterator<Item = &Instance> {
        self.affects.iter().filter(move |instance| instance.affect == affect)
    }

    /// Where in `affects` the instance with this serial is.
    pub fn find_instance(&self, serial: u64) -> Option<usize> {
        self.affects.iter().position(|instance| instance.serial == serial)
    }

    pub fn wears(&self, carried: u64) -> bool {
        self.gear.iter().any(|worn| worn.carried == carried)
    }

    pub fn threat_toward(&self, foe: Slot) -> f64 {
        self.threat.iter().find(|entry| entry.0 == foe).map_or(0.0, |entry| entry.1)
    }
}

#[inline(always)]
fn own_bit(attr: AttrId) -> u64 {
    1 << (attr.0 % 64)
}

fn lookup(sorted: &[(AttrId, f64)], attr: AttrId) -> Option<f64> {
    if sorted.len() <= 8 {
        return sorted.iter().find(|entry| entry.0 == attr).map(|entry| entry.1);
    }
    sorted.binary_search_by_key(&attr, |entry| entry.0).ok().map(|index| sorted[index].1)
}

fn store(sorted: &mut Vec<(AttrId, f64)>, attr: AttrId, value: f64) {
    match sorted.binary_search_by_key(&attr, |entry| entry.0) {
        Ok(index) => sorted[index].1 = value,
        Err(index) => sorted.insert(index, (attr, value)),
    }
}
