//! Joining and leaving fights.

use fracas_ir::{BusEvent, Turns};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    EventKind, EventMask,
    eval::View,
    link::bus_bit,
    rules::Exec,
    world::{Fighter, NOBODY, Notices, Slot, forget},
};

/// One who has just stopped fighting, of which nothing is told yet.
pub(crate) struct Stopped {
    fighter: Fighter,
    last_foe: Slot,
}

impl View<'_> {
    /// Those who may be an entity's enemies only because they are fighting it, or it them.
    #[inline(never)]
    pub fn foes_on_its_team(&self, slot: Slot) -> Vec<Slot> {
        let entity = &self.world[slot];
        let foes = entity.attackers.iter().copied().chain([entity.target]);
        foes.filter(|&foe| foe != NOBODY && self.world[foe].team == entity.team).collect()
    }

    /// Whom each fighter that has lost its target turns to: one who is fighting it, else the first
    /// enemy fighting in the room. Those with no target have just lost it too, and do not count.
    #[inline(always)]
    fn next_foes(&self, orphans: &[Slot]) -> SmallVec<[Option<Slot>; 8]> {
        let counts = |foe: &Slot| self.world[*foe].is_alive() && self.world[*foe].target != NOBODY;
        // Fighters that are alike in these have the same enemies, so a crowd searches the room once.
        let mut first_enemies = FxHashMap::default();
        let mut foes = SmallVec::new();
        for &orphan in orphans {
            let entity = &self.world[orphan];
            let first_enemy = || {
                let mut fighters = self.world.room_of(orphan).fighters.slots().filter(counts);
                fighters.find(|&foe| self.is_enemy(orphan, foe))
            };
            let attackers = entity.attackers.iter().copied();
            let attacker = attackers.filter(counts).min_by_key(|&foe| self.world[foe].serial);
            foes.push(attacker.or_else(|| {
                if orphans.len() <= 8 {
                    return first_enemy();
                }
                let kind = (entity.room, &entity.team, entity.player, entity.pvp);
                *first_enemies.entry(kind).or_insert_with(first_enemy)
            }));
        }
        foes
    }
}

impl Exec<'_> {
    /// Has the attacker fight the defender, whomever it was fighting before.
    pub fn start_fight(&mut self, attacker: Slot, defender: Slot) {
        if self.world[attacker].is_fighting() {
            self.turn_to(attacker, defender);
        }
        self.draw_into_fight(attacker, defender);
    }

    /// Puts whichever of two living entities in one room is in no fight into one with the other.
    #[inline]
    pub fn draw_into_fight(&mut self, attacker: Slot, defender: Slot) {
        if !(self.world[attacker].is_fighting() && self.world[defender].is_fighting()) {
            self.join_battle(attacker, defender);
        }
    }

    #[inline(never)]
    fn join_battle(&mut self, attacker: Slot, defender: Slot) {
        let pairs = [(attacker, defender), (defender, attacker)];
        let joined = pairs.map(|(fighter, foe)| {
            (!self.world[fighter].is_fighting()).then(|| self.join(fighter, foe))
        });
        for (joined, (_, foe)) in joined.into_iter().zip(pairs) {
            if let Some(fighter) = joined.filter(|fighter| fighter.holds(&self.world.entities)) {
                self.fire(BusEvent::OnEnterCombat, fighter.slot, foe, |_| {});
            }
        }
        if !self.world.rounds.timed.is_empty() {
            self.begin_background_swings(joined);
        }
    }

    /// After `OnEnterCombat`, so that the first feels any haste that it gave.
    #[inline(never)]
    fn begin_background_swings(&mut self, joined: [Option<Fighter>; 2]) {
        for fighter in joined.into_iter().flatten() {
            if fighter.holds(&self.world.entities) {
                self.begin_background_swing(fighter.slot);
            }
        }
    }

    /// Has each enemy that has been struck since `began`, and is in no fight, attack the user.
    pub fn strike_back(&mut self, user: Slot, began: u64) {
        if self.world.stage.struck.iter().all(|&slot| self.world[slot].is_fighting()) {
            return self.world.stage.struck.clear();
        }
        let mut struck = std::mem::take(&mut self.world.stage.struck);
        struck.sort_unstable_by_key(|&slot| self.world[slot].serial);
        struck.dedup();
        for slot in struck.drain(..) {
            let view = self.view();
            if !self.world[slot].is_fighting()
                && !self.world.any_died_since([user, slot], began)
                && view.is_at_hand(user, slot)
                && view.is_enemy(user, slot)
                && view.may_harm(slot, user)
            {
                self.draw_into_fight(slot, user);
            }
        }
        self.world.stage.struck = struck;
    }

    fn join(&mut self, slot: Slot, foe: Slot) -> Fighter {
        let rules = &self.program.pack.rules;
        if self.world.rounds.fighters == 0 && rules.turns == Turns::Timed {
            self.world.rounds.next = self.world.after(rules.round);
        }
        let fighter = Fighter { slot, fight: self.world.next_serial() };
        self.enlist(fighter, foe);
        self.world.stage.notice(Notices::INITIATIVE);
        self.world[slot].joined_round = self.world.rounds.completed;
        self.tell(EventMask::FIGHT_STARTED, slot, foe, move |_| EventKind::FightStarted {});
        fighter
    }

    /// Puts a fighter on every list of fighters.
    pub(crate) fn enlist(&mut self, fighter: Fighter, foe: Slot) {
        let (slot, member) = (fighter.slot, self.world.member(fighter.slot));
        self.world[slot].fight = fighter.fight;
        self.turn_to(slot, foe);
        self.world.room_of_mut(slot).fighters.insert(member);
        self.world.rounds.fighters += 1;
        self.world.rounds.roster.join(fighter);
        if self.program.profile_link(self.world[slot].profile).is_timed {
            self.world.rounds.timed.join(fighter);
        }
    }

    #[inline]
    pub fn turn_to(&mut self, fighter: Slot, foe: Slot) {
        if self.world.has_particulars {
            self.drop_facts_of_other_foes(fighter, foe);
        }
        let before = std::mem::replace(&mut self.world[fighter].target, foe);
        if before != foe {
            forget(&mut self.world[before].attackers, fighter);
            if foe != NOBODY {
                self.world[foe].attackers.push(fighter);
            }
        }
    }

    /// Takes an entity out of its fight, if it is in one, and out of everyone else's: those who were
    /// fighting it turn elsewhere or stop.
    pub fn disengage(&mut self, leaver: Slot) {
        let stopped = (self.world[leaver].is_fighting())
            .then(|| self.stop_fighting(leaver, self.world[leaver].target));
        self.scrub_threat(leaver);

        let mut orphans = SmallVec::<[Slot; 8]>::new();
        while let Some(orphan) = self.world[leaver].attackers.pop() {
            self.world[orphan].target = NOBODY;
            orphans.push(orphan);
        }
        orphans.sort_unstable_by_key(|&orphan| self.world[orphan].serial);
        self.find_new_foes(&orphans, leaver, stopped);
    }

    /// Has fighters who have lost their target turn elsewhere or stop. `stopped` has stopped already.
    pub(crate) fn find_new_foes(&mut self, orphans: &[Slot], lost: Slot, stopped: Option<Stopped>) {
        let foes = self.view().next_foes(orphans);
        let (first, mut stopped) = (stopped, SmallVec::<[Stopped; 4]>::new());
        if let Some(first) = first {
            stopped.push(first);
        }
        // From the last, so that each comes off the end of its room's list.
        for (&orphan, &foe) in orphans.iter().zip(&foes).rev() {
            match foe {
                Some(foe) => self.turn_to(orphan, foe),
                None => stopped.push(self.stop_fighting(orphan, lost)),
            }
        }
        // They are told in the order they joined, so the attacker is first at both ends of a fight.
        stopped.sort_unstable_by_key(|one| one.fighter.fight);
        for one in &stopped {
            let (slot, foe) = (one.fighter.slot, one.last_foe);
            self.tell(EventMask::FIGHT_ENDED, slot, foe, move |_| EventKind::FightEnded {});
        }
        // Hooks run only now that every list is in order again.
        let began = self.world.serial;
        for one in &stopped {
            self.end_turn_counted_affects(one.fighter.slot);
        }
        for &Stopped { fighter: Fighter { slot, .. }, last_foe } in &stopped {
            // What ran before may have killed it, or drawn it into another fight.
            if self.listens(slot, bus_bit(BusEvent::OnLeaveCombat))
                && !self.world[slot].is_fighting()
                && !self.world[slot].died_since(began)
            {
                self.fire(BusEvent::OnLeaveCombat, slot, last_foe, |_| {});
            }
        }
    }

    fn stop_fighting(&mut self, slot: Slot, last_foe: Slot) -> Stopped {
        self.turn_to(slot, NOBODY);
        let fight = std::mem::take(&mut self.world[slot].fight);
        let member = self.world.member(slot);
        self.world.room_of_mut(slot).fighters.remove(member);
        self.world.rounds.lose_a_fighter();
        self.scrub_threat(slot);
        self.wake_regeneration(slot);
        Stopped { fighter: Fighter { slot, fight }, last_foe }
    }
}
