//! Who is fighting, in round order, and how far the round has come.

use std::cmp::Ordering;

use fracas_ir::{AttrId, cold_path};

use super::{Entity, NEVER, NOBODY, Slot, World, reusable};

/// One entity in one fight. It lapses when that entity stops fighting, even if it starts again.
#[derive(Clone, Copy)]
pub(crate) struct Fighter {
    pub slot: Slot,
    pub fight: u64,
}

impl Fighter {
    #[inline(always)]
    pub fn holds(self, entities: &[Entity]) -> bool {
        entities[self.slot.0 as usize].fight == self.fight
    }
}

/// What an order needs before it is next walked.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Upkeep {
    #[default]
    None,
    Weeding,
    Sorting,
}

reusable! {
    /// An order that stands still while it is walked: changes wait for [`Roster::refresh`].
    #[derive(Default)]
    pub(crate) struct Roster {
        pub order: Vec<Fighter>,
        pub(super) joined: Vec<Fighter>,
        /// Empty, and kept for its memory.
        pub(super) ranked: Vec<(f64, Fighter)>,
        pub(super) upkeep: Upkeep,
    }
}

impl Roster {
    pub fn join(&mut self, fighter: Fighter) {
        self.joined.push(fighter);
        self.reorder();
    }

    pub fn reorder(&mut self) {
        self.upkeep = Upkeep::Sorting;
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty() && self.joined.is_empty()
    }

    /// The first place from one on whose fighter is still fighting, or else the end.
    #[inline(never)]
    pub fn next_holding(&self, from: usize, entities: &[Entity]) -> usize {
        from + self.order[from..].iter().take_while(|fighter| !fighter.holds(entities)).count()
    }

    pub fn clear(&mut self) {
        self.order.clear();
        self.joined.clear();
    }

    #[inline(always)]
    pub fn refresh(&mut self, entities: &[Entity], combat_order: Option<AttrId>) {
        if self.upkeep != Upkeep::None {
            self.keep_up(entities, combat_order);
        }
    }

    #[inline(never)]
    fn keep_up(&mut self, entities: &[Entity], combat_order: Option<AttrId>) {
        match std::mem::take(&mut self.upkeep) {
            Upkeep::None | Upkeep::Weeding => self.order.retain(|fighter| fighter.holds(entities)),
            Upkeep::Sorting => self.sort(entities, combat_order),
        }
    }

    /// Highest `combat_order` first; ties go to players by durable id, then by spawn order.
    fn sort(&mut self, entities: &[Entity], combat_order: Option<AttrId>) {
        let mut ranked = std::mem::take(&mut self.ranked);
        for &fighter in
            self.order.iter().chain(&self.joined).filter(|fighter| fighter.holds(entities))
        {
            ranked
                .push((entities[fighter.slot.0 as usize].known_attr(combat_order) + 0.0, fighter));
        }
        let tie = |fighter: Fighter| {
            let entity = &entities[fighter.slot.0 as usize];
            (!entity.player, entity.player.then_some(&entity.id), entity.serial)
        };
        ranked.sort_unstable_by(|first, second| match second.0.partial_cmp(&first.0) {
            Some(Ordering::Equal) | None => {
                cold_path();
                tie(first.1).cmp(&tie(second.1))
            }
            Some(order) => order,
        });
        self.clear();
        self.order.extend(ranked.drain(..).map(|entry| entry.1));
        self.ranked = ranked;
        // A round that was restored half done lists those who were waiting twice.
        self.order.dedup_by_key(|fighter| fighter.slot);
    }
}

reusable! {
    pub(crate) struct Rounds {
        pub fighters: usize,
        pub roster: Roster,
        /// The fighters whose profile is timed.
        pub timed: Roster,
        /// When the timer next brings a round.
        pub next: u64,
        /// Rounds begun since the zone was last at peace.
        pub number: u64,
        /// Rounds completed in the zone's whole life.
        pub completed: u64,
        /// Under manual turns: who is next in the roster, if a round is open.
        pub cursor: Option<usize>,
        /// Under manual turns: whose turn is open, and the serial of its beginning.
        pub turn: Option<(Slot, u64)>,
        /// While a turn is open: the fighter's opponent as it began.
        pub opponent: Slot,
    }
}

impl Default for Rounds {
    fn default() -> Self {
        Self {
            fighters: 0,
            roster: Roster::default(),
            timed: Roster::default(),
            next: NEVER,
            number: 0,
            completed: 0,
            cursor: None,
            turn: None,
            opponent: NOBODY,
        }
    }
}

impl Rounds {
    pub fn reorder(&mut self) {
        self.roster.reorder();
        self.timed.reorder();
    }

    /// Someone has stopped fighting, which leaves the rest in their order.
    pub fn lose_a_fighter(&mut self) {
        self.fighters -= 1;
        for roster in [&mut self.roster, &mut self.timed] {
            roster.upkeep = roster.upkeep.max(Upkeep::Weeding);
        }
        if self.fighters == 0 {
            self.stop();
        }
    }

    /// The last fight is over.
    pub fn stop(&mut self) {
        self.roster.clear();
        self.timed.clear();
        (self.next, self.number, self.cursor, self.turn) = (NEVER, 0, None, None);
    }
}

impl World {
    /// Under manual turns, whose turn it is. It outlasts that one's own fight, but not its life.
    pub fn open_turn(&self) -> Option<Slot> {
        let (slot, began) = self.rounds.turn?;
        let entity = &self[slot];
        (entity.is_alive() && entity.serial < began && !entity.died_since(began)).then_some(slot)
    }

    /// The opponent of the turn that is open, who may have died or gone since.
    pub fn open_turns_opponent(&self) -> Slot {
        self.open_turn().map_or(NOBODY, |_| self.rounds.opponent)
    }
}
