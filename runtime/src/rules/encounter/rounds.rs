//! Rounds and turns, by the timer or by hand.

use fracas_ir::{BusEvent, Checkpoint, Ties, Turns, cold_path};
use smallvec::SmallVec;

use crate::{
    EventKind, EventMask, Refusal,
    link::{Hearing, bus_bit},
    rules::Exec,
    world::{Fighter, NOBODY, Pool, Slot},
};

impl Exec<'_> {
    /// The timer's round.
    #[inline(always)]
    pub fn round(&mut self) {
        self.world.rounds.next = self.world.now + self.program.pack.rules.round;
        self.begin_round();
        let mut cursor = 0;
        while let Some(fighter) = self.next_fighter(&mut cursor) {
            if self.stops_before_turn(fighter.slot, cursor) {
                break;
            }
            self.turn(fighter);
        }
        self.world.rounds.completed += 1;
    }

    #[inline(always)]
    fn turn(&mut self, fighter: Fighter) {
        let (slot, began) = (fighter.slot, self.begin_turn());
        let mut foe = self.world[slot].target;
        let is_fighting = !self.has_a_beginning(slot) || {
            foe = self.open_the_turn(slot);
            fighter.holds(&self.world.entities)
        };
        if is_fighting {
            self.take_turn(slot, !self.world[slot].player);
        }
        self.end_turn(slot, began, foe);
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        self.order_fighters();
        self.world.rounds.number += 1;
        self.tell(EventMask::ROUND, NOBODY, NOBODY, move |view| EventKind::Round {
            number: view.world.rounds.number,
        });
        if self.program.prepares_rounds {
            self.prepare_round();
        }
    }

    #[inline(always)]
    fn order_fighters(&mut self) {
        let world = &mut self.world;
        world.rounds.roster.refresh(&world.entities, self.program.known.combat_order);
    }

    #[inline(always)]
    fn prepare_round(&mut self) {
        let (mut cursor, pools) = (0, &self.program.per_round_pools);
        let is_short = |pool: Pool| pool.value != pool.max;
        while let Some(Fighter { slot, .. }) = self.next_fighter(&mut cursor) {
            let entity = &self.world[slot];
            if pools.iter().any(|&pool| is_short(entity.pool(pool))) {
                self.refill(slot);
            }
        }
        let listens = |fighter: &Fighter| {
            self.world[fighter.slot].listens & bus_bit(BusEvent::OnRoundStart) != 0
        };
        if self.program.hears_rounds && self.world.rounds.roster.order.iter().any(listens) {
            self.fire_on_round_start();
            self.order_fighters();
        }
        if self.program.pack.rules.ties == Ties::Random {
            self.draw_ties();
        }
    }

    #[inline(never)]
    fn refill(&mut self, slot: Slot) {
        for &pool in &self.program.per_round_pools {
            self.set_pool(NOBODY, slot, pool, self.world[slot].pool(pool).max);
        }
    }

    #[inline(never)]
    fn fire_on_round_start(&mut self) {
        let mut fighters = SmallVec::<[Fighter; 16]>::from_slice(&self.world.rounds.roster.order);
        fighters.sort_unstable_by_key(|fighter| self.world[fighter.slot].serial);
        for fighter @ Fighter { slot, .. } in fighters {
            if fighter.holds(&self.world.entities) {
                self.renew_allowance();
                self.fire(BusEvent::OnRoundStart, slot, self.world[slot].target, |_| {});
            }
        }
    }

    /// Each group of equals is drawn from spawn order, whatever order the last round left it in.
    #[inline(never)]
    fn draw_ties(&mut self) {
        let (entities, order) = (&self.world.entities, &mut self.world.rounds.roster.order);
        let entity = |fighter: &Fighter| &entities[fighter.slot.0 as usize];
        let rank = |fighter: &Fighter| entity(fighter).known_attr(self.program.known.combat_order);
        for tied in order.chunk_by_mut(|first, second| rank(first) == rank(second)) {
            tied.sort_unstable_by_key(|fighter| entity(fighter).serial);
            self.draws.put_in_order(tied, usize::MAX);
        }
        // The next round's refills must not go by this draw, which a snapshot does not keep.
        self.world.rounds.roster.reorder();
    }

    /// The next in this round's order who is still fighting.
    #[inline(always)]
    fn next_fighter(&self, cursor: &mut usize) -> Option<Fighter> {
        let fighter = *self.world.rounds.roster.order.get(*cursor)?;
        if !fighter.holds(&self.world.entities) {
            cold_path();
            let roster = &self.world.rounds.roster;
            *cursor = roster.next_holding(*cursor, &self.world.entities);
            return roster.order.get(*cursor).copied().inspect(|_| *cursor += 1);
        }
        *cursor += 1;
        Some(fighter)
    }

    /// Gives the serial of its beginning.
    #[inline(always)]
    fn begin_turn(&mut self) -> u64 {
        self.renew_allowance();
        self.world.next_serial()
    }

    /// Whether [`open_the_turn`](Self::open_the_turn) may have anything to do.
    #[inline(always)]
    fn has_a_beginning(&self, slot: Slot) -> bool {
        let entity = &self.world[slot];
        entity.listens & bus_bit(BusEvent::OnTurn) != 0
            || !entity.is_settled()
            || entity.counts_turns
            || self.wants(EventMask::TURN)
            || self.world.hearing.any_of(Hearing::at(Checkpoint::BeforeTurn))
    }

    /// Gives the fighter's opponent as it began.
    #[inline(never)]
    fn open_the_turn(&mut self, slot: Slot) -> Slot {
        self.follow_threat(slot);
        self.score_turn(slot);
        let foe = self.world[slot].target;
        self.world.stage.progress.opponent = foe;
        self.tell(EventMask::TURN, slot, foe, move |_| EventKind::Turn {});
        self.fire_in_place(BusEvent::OnTurn, slot, foe, |_| {});
        if self.is_heard(Checkpoint::BeforeTurn, [slot, self.world[slot].target]) {
            self.before_turn(slot);
        }
        foe
    }

    /// A tactic or the turn's swings. A timed fighter acts between rounds instead.
    #[inline(always)]
    fn take_turn(&mut self, slot: Slot, follows_tactics: bool) {
        let entity = &self.world[slot];
        let profile = self.program.profile_link(entity.profile);
        if entity.is_busy() {
            cold_path();
            return;
        }
        if entity.has_tactics && follows_tactics {
            if profile.is_timed || self.use_tactics(slot).last.is_some() {
                return;
            }
            if profile.swings_in_its_turn {
                self.end_streak(slot);
            }
        }
        if profile.swings_in_its_turn {
            self.swings_by(profile, slot, self.world[slot].target);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, slot: Slot, began: u64, last_foe: Slot) {
        let entity = &self.world[slot];
        let has_an_end = entity.counts_turns
            || entity.listens & bus_bit(BusEvent::OnTurnEnd) != 0
            || self.is_heard(Checkpoint::AfterTurn, [slot, entity.target])
            || self.is_heard(Checkpoint::AfterTurn, [slot, last_foe]);
        if has_an_end && !entity.died_since(began) {
            cold_path();
            self.close_turn(slot, began, last_foe);
        }
    }

    #[inline(never)]
    fn close_turn(&mut self, slot: Slot, began: u64, last_foe: Slot) {
        let entity = &self.world[slot];
        let foe = if entity.is_fighting() { entity.target } else { last_foe };
        self.fire(BusEvent::OnTurnEnd, slot, foe, |_| {});
        if self.is_heard(Checkpoint::AfterTurn, [slot, foe]) && !self.world[slot].died_since(began)
        {
            self.after_turn(slot, foe);
        }
        if self.world[slot].counts_turns {
            self.count_turn(slot, began);
        }
    }

    /// The `next_turn` command.
    pub fn next_turn(&mut self) -> Result<(), Refusal> {
        let rules = &self.program.pack.rules;
        if rules.turns != Turns::Manual || self.world.rounds.fighters == 0 {
            return Err(Refusal::NotFighting);
        }
        self.view().has_time_for(rules.round)?;
        if let Some((slot, (_, began))) = self.world.open_turn().zip(self.world.rounds.turn.take())
        {
            self.end_turn(slot, began, self.world.rounds.opponent);
        }
        let mut cursor = self.world.rounds.cursor.unwrap_or(usize::MAX);
        let mut next = self.next_fighter(&mut cursor);
        if next.is_none() && self.world.rounds.fighters > 0 {
            if self.world.rounds.cursor.take().is_some() {
                self.world.rounds.completed += 1;
            }
            self.advance(rules.round, false);
            if self.world.rounds.fighters > 0 {
                self.begin_round();
                cursor = 0;
                next = self.next_fighter(&mut cursor);
            }
        }
        if let Some(fighter) = next {
            // Set first, so that a fight that ends in `OnTurn` closes the turn again.
            self.world.rounds.cursor = Some(cursor);
            self.world.rounds.turn = Some((fighter.slot, self.world.serial + 1));
            self.begin_turn();
            self.world.rounds.opponent = self.open_the_turn(fighter.slot);
        }
        Ok(())
    }

    /// The `auto` command.
    pub fn auto(&mut self) -> Result<(), Refusal> {
        let fighter = self.world.open_turn().filter(|&slot| self.world[slot].is_fighting());
        let slot = fighter.ok_or(Refusal::NotFighting)?;
        if self.program.profile_link(self.world[slot].profile).is_timed {
            self.act_when_idle(slot, true);
        } else {
            self.take_turn(slot, true);
        }
        Ok(())
    }
}
