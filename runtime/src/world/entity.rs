//! An entity.

use std::ops::{Deref, DerefMut};

use fracas_ir::{AttrId, CreatureId, PoolId};

use super::{
    BackgroundSwing, Carried, Cover, ItemValues, NOBODY, NOWHERE, PLAIN, Pool, Rare, Recollection,
    RoomId, SHARED_PLAIN, Slot, Spare, Streak, Traits, Worn, by_key, reusable,
};
use crate::{
    Name,
    link::{Barred, Bits, Hearing, Linked, ProfileIndex},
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
    /// What every turn reads comes first, to share cache lines.
    #[repr(C, align(64))]
    pub(crate) struct Entity {
        /// The serial of its joining the fight that it is in, or 0.
        pub fight: u64,
        pub protected_until: u64,
        pub target: Slot,
        pub room: RoomId,
        /// Who began its line of summoners; itself if it is no summon.
        pub master: Slot,
        pub profile: ProfileIndex,
        /// Derived: the bus events and checkpoints that some handler of its may want.
        pub listens: u32,
        /// Derived: the checkpoints at which it has reactions.
        pub hearing: Hearing,
        pub cover: Cover,
        pub life: Life,
        /// At 0, but kept alive by an affect.
        pub downed: bool,
        pub player: bool,
        pub has_tactics: bool,
        pub counts_turns: bool,
        pub has_damage_factors: bool,
        pub barred: Barred,
        pub regenerating: bool,
        pub in_on_hit: bool,
        pub pvp: bool,
        /// The simulator measures damage on it. No save keeps this.
        pub undying: bool,
        pub(super) rare: Spare<Rare>,
        /// By slot.
        pub threat: Vec<(Slot, f64)>,
        pub(super) pools: Vec<Pool>,
        pub(super) traits: Traits,
        pub at: Option<[f64; 2]>,

        pub generation: u32,
        pub deaths: u32,
        pub name: Name,
        pub id: Name,
        pub team: Name,
        /// Its place in spawn order.
        pub serial: u64,
        /// The serial of its last death or its going: a run that began before it saw it die.
        pub died: u64,
        pub invulnerable_until: u64,
        /// The zone's count of completed rounds when it joined its fight.
        pub joined_round: u64,
        /// Derived: what its affects give and prevent.
        pub bits: Bits,
        /// Bases that a spawn, an op or the engine replaced, by attribute.
        pub bases: Vec<(AttrId, f64)>,
        /// Oldest first, with those that it wears.
        pub items: Vec<Carried>,
        /// By slot name.
        pub gear: Vec<Worn>,
        /// Those whose target it is.
        pub attackers: Vec<Slot>,
        /// Those whose threat lists it is on.
        pub threatens: Vec<Slot>,
        /// How many affects and fields have it as their source or their memory.
        pub pins: u32,
        pub(super) seat: u32,
        /// Derived: those of `listens` that more than one handler may want.
        pub listens_again: u32,
        pub show_rolls: bool,
        /// A scenario reads it even after it is gone.
        pub kept: bool,
    }
}

impl Deref for Entity {
    type Target = Traits;

    #[inline(always)]
    fn deref(&self) -> &Traits {
        &self.traits
    }
}

impl DerefMut for Entity {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Traits {
        &mut self.traits
    }
}

impl Entity {
    pub fn nobody(program: &Linked) -> Self {
        Self::new(program, None)
    }

    /// One of this creature with nothing on it, empty pools and no name.
    pub fn bare(program: &Linked, creature: CreatureId) -> Self {
        let def = &program.pack[creature];
        Self {
            life: Life::Alive,
            profile: def.profile.into(),
            has_tactics: !def.tactics.is_empty(),
            bits: program.creatures[creature.index()].bits.iter().copied().collect(),
            ..Self::new(program, Some(creature))
        }
    }

    fn new(program: &Linked, creature: Option<CreatureId>) -> Self {
        let mobs = &program.names.mobs;
        Self {
            fight: 0,
            protected_until: 0,
            target: NOBODY,
            room: NOWHERE,
            master: NOBODY,
            profile: ProfileIndex::default(),
            listens: 0,
            hearing: Hearing::default(),
            life: Life::Vacant,
            downed: false,
            player: false,
            has_tactics: false,
            counts_turns: false,
            has_damage_factors: false,
            cover: Cover::default(),
            barred: Barred::default(),
            regenerating: false,
            in_on_hit: false,
            pvp: false,
            show_rolls: false,
            kept: false,
            undying: false,
            rare: Spare::default(),
            threat: Vec::new(),
            pools: vec![Pool::default(); program.pack.pools.len()],
            traits: Traits::new(program, creature),
            at: None,
            generation: 0,
            deaths: 0,
            name: mobs.clone(),
            id: mobs.clone(),
            team: mobs.clone(),
            serial: 0,
            died: 0,
            invulnerable_until: 0,
            joined_round: 0,
            bits: Bits::default(),
            bases: Vec::new(),
            items: Vec::new(),
            gear: Vec::new(),
            attackers: Vec::new(),
            threatens: Vec::new(),
            pins: 0,
            seat: u32::MAX,
            listens_again: 0,
        }
    }

    /// A copy to read later, tied to nobody. Its affects still name their sources, but pin none.
    pub fn memory(&self, recollection: Recollection) -> Self {
        let mut memory = self.clone();
        (memory.life, memory.pins, memory.kept) = (Life::Memory, 0, false);
        (memory.target, memory.regenerating) = (NOBODY, false);
        (memory.attackers, memory.threat, memory.threatens) = Default::default();
        let rare = memory.rare_mut();
        let (cooldowns, spent) =
            (std::mem::take(&mut rare.cooldowns), std::mem::take(&mut rare.spent));
        *rare = Rare { cooldowns, spent, recollection: Some(recollection), ..PLAIN };
        memory
    }

    /// Leaves its affects to be read, but no longer pinning anyone.
    pub fn forget_sources(&mut self) {
        for instance in self.affects_mut() {
            (instance.source, instance.memory) = (NOBODY, NOBODY);
        }
    }

    #[inline]
    pub fn rare(&self) -> &Rare {
        self.rare.get().unwrap_or(&SHARED_PLAIN)
    }

    #[inline]
    pub fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_fill(|| &SHARED_PLAIN)
    }

    /// Its place as a [`Scorekeeper`](crate::probe::Scorekeeper) knows it.
    #[inline(always)]
    pub fn seat(&self) -> u32 {
        self.seat
    }

    pub fn take_seat(&mut self, seat: u32) {
        self.seat = seat;
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    #[inline]
    pub fn is_present(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Dead)
    }

    #[inline]
    pub fn is_fighting(&self) -> bool {
        self.fight != 0
    }

    #[inline]
    pub fn is_busy(&self) -> bool {
        self.rare.get().is_some_and(|rare| rare.pending.is_some())
    }

    pub fn background_swing(&self) -> Option<BackgroundSwing> {
        self.rare().background_swing.filter(|_| self.is_fighting())
    }

    #[inline]
    pub fn streak(&self) -> Option<Streak> {
        self.rare().streak.filter(|streak| streak.fight == self.fight)
    }

    #[inline]
    pub fn died_since(&self, serial: u64) -> bool {
        self.died > serial
    }

    #[inline]
    pub fn written_base(&self, attr: AttrId) -> Option<f64> {
        by_key::get(&self.bases, attr)
    }

    #[inline]
    pub fn write_base(&mut self, attr: AttrId, base: f64) {
        by_key::set(&mut self.bases, attr, base);
    }

    #[inline]
    pub fn pool(&self, pool: PoolId) -> Pool {
        self.pools[pool.index()]
    }

    #[inline(always)]
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    /// The one way to write a pool, so that its cover is kept up. Gives the pool as it was.
    #[inline(always)]
    pub fn put_pool(&mut self, pool: PoolId, absorbs: bool, after: Pool) -> Pool {
        let before = std::mem::replace(&mut self.pools[pool.index()], after);
        if absorbs {
            self.cover.follow_buffer(before, after);
        }
        before
    }

    pub fn wears(&self, carried: u64) -> bool {
        self.gear.iter().any(|worn| worn.carried == carried)
    }

    /// Those of the item in its `wield` slot, though it may have broken in this very swing.
    pub fn weapon_values(&self, program: &Linked) -> Option<&ItemValues> {
        let worn = self.gear.iter().find(|worn| Some(worn.slot) == program.known.wield)?;
        let index =
            self.items.binary_search_by_key(&worn.carried, |carried| carried.serial).ok()?;
        Some(&self.items[index].values)
    }

    /// Writes down all that a plan may rest on. Whatever changes its gear forgets its stance.
    pub fn describe(&self, program: &Linked, into: &mut Vec<u64>) {
        self.traits.describe(program, into);
        let read = &program.items.read_by_weapons;
        if !read.is_empty() {
            for (name, value) in
                self.weapon_values(program).into_iter().flat_map(ItemValues::defined)
            {
                // Above any attribute's index.
                into.extend(
                    read.get(name)
                        .into_iter()
                        .flat_map(|word| [1 << 32 | u64::from(word.0), value.to_bits()]),
                );
            }
        }
    }

    /// What it carries, or as a corpse what is left on it.
    pub fn belongings(&self) -> impl Iterator<Item = &Carried> {
        self.items.iter().chain(self.rare().corpse.iter().flat_map(|share| &share.items))
    }

    pub fn threat_toward(&self, foe: Slot) -> f64 {
        by_key::get(&self.threat, foe).unwrap_or(0.0)
    }
}
