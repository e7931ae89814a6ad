//! Building a zone from a snapshot, trusting nothing in it.

use std::collections::BTreeSet;

use fracas_ir::{Turns, limits::SUMMONS};

use super::{
    Missing, SaveError,
    dress::Loader,
    require, require_finite, require_whole,
    snapshot::{Resident, SavedAction, SavedRounds, Snapshot},
};
use crate::{
    Cancellation, Event, EventKind, EventMask, Handle, Party, Program, Refusal, Zone,
    command::SetRoom,
    rules::Exec,
    script::STRIKES,
    time::pulse_nanos,
    world::{Entity, Fighter, LAST_GENERATION, Life, NOBODY, Pending, Phase, Share, Slot, Source},
};

/// Leaves room for any zone to play on.
const HIGHEST_COUNT: u64 = 1 << 62;

impl Zone {
    /// Builds a snapshot's zone to one side, and becomes it only if all went well.
    pub(super) fn replace(
        &mut self,
        program: &Program,
        snapshot: Snapshot,
    ) -> Result<Vec<Missing>, SaveError> {
        let mut zone = Zone::new(program, 0);
        zone.draws.seek(snapshot.stream);
        let Restored { missing, events, orphans } =
            zone.in_silence(|exec| restore(exec, snapshot))?;

        (self.program, self.world, self.recording) = (zone.program, zone.world, None);
        self.draws.seek(zone.draws.position());
        let mask = self.outbox.mask;
        let is_wanted = |event: &Event| {
            EventMask::named(event.kind.name()).is_some_and(|kind| kind.intersects(mask))
        };
        self.outbox.events.extend(events.into_iter().filter(is_wanted));
        self.exec(|exec| {
            exec.find_new_foes(&orphans, NOBODY, None);
            for slot in exec.world.in_spawn_order() {
                exec.heed_source(slot);
            }
        });
        Ok(missing)
    }
}

#[derive(Default)]
struct Restored {
    missing: Vec<Missing>,
    /// Of what was left out.
    events: Vec<Event>,
    /// Fighters whose target was left out.
    orphans: Vec<Slot>,
}

fn restore(exec: &mut Exec<'_>, mut snapshot: Snapshot) -> Result<Restored, SaveError> {
    let mut restorer = Restorer {
        loader: Loader::new(exec),
        left_out: BTreeSet::new(),
        done: Restored::default(),
    };
    restorer.lay_out(&snapshot)?;
    let mut residents = Vec::new();
    for resident in std::mem::take(&mut snapshot.entities) {
        if restorer.seat(&resident, residents.last().map_or(0, |last: &Resident| last.serial))? {
            residents.push(resident);
        }
    }
    for resident in &mut residents {
        restorer.loader.dress(Slot(resident.slot), std::mem::take(&mut resident.sheet));
    }
    for resident in residents {
        restorer.tie(resident)?;
    }
    restorer.resume_rounds(&snapshot.rounds)?;

    let Restorer { loader: Loader { exec, missing, unclaimed }, done, .. } = restorer;
    for slot in unclaimed.into_iter().map(Slot) {
        exec.world.vacate(slot);
    }
    Ok(Restored { missing, ..done })
}

struct Restorer<'a, 'z> {
    loader: Loader<'a, 'z>,
    /// The slots of those whose creature, or whose summoner's, the pack lacks.
    left_out: BTreeSet<u32>,
    done: Restored,
}

impl Restorer<'_, '_> {
    /// The clock, the rooms and the empty slots.
    fn lay_out(&mut self, snapshot: &Snapshot) -> Result<(), SaveError> {
        let exec = &mut *self.loader.exec;
        let (program, world, rounds) = (exec.program, &mut *exec.world, &snapshot.rounds);
        require_whole([snapshot.now, rounds.next.unwrap_or(0)])?;
        let counters = [snapshot.serial, snapshot.summoned, rounds.number, rounds.completed];
        require(counters.iter().all(|&counter| counter <= HIGHEST_COUNT), "a counter has run out")?;
        (world.now, world.serial, world.summoned) =
            (snapshot.now, snapshot.serial, snapshot.summoned);
        world.carry = snapshot.carry_nanos.min(pulse_nanos(&program.pack.rules) - 1);
        world.rounds.completed = rounds.completed;

        for &generation in &snapshot.generations {
            require(generation <= LAST_GENERATION, "a slot's generation is too large")?;
            let mut vacancy = Entity::nobody(program);
            vacancy.generation = generation;
            world.entities.push(vacancy);
        }
        self.loader.unclaimed = (1..world.entities.len() as u32).collect();
        for &slot in &snapshot.free {
            require(
                self.loader.unclaimed.remove(&slot),
                "a free slot is out of range or listed twice",
            )?;
            world.vacate(Slot(slot));
        }
        for &(script, strikes) in snapshot.strikes.iter().filter(|_| snapshot.hash == program.hash)
        {
            require(
                script < world.strikes.len() && strikes <= STRIKES,
                "a script's faults are out of range",
            )?;
            world.strikes[script] = strikes;
        }
        for room in &snapshot.rooms {
            exec.obey_set_room(
                &SetRoom::new(&room.name).safe(room.safe).prevents(room.prevents.clone()),
            );
        }
        Ok(())
    }

    /// Puts a bare entity in its slot. Says whether the pack has a place for it.
    fn seat(&mut self, resident: &Resident, previous_serial: u64) -> Result<bool, SaveError> {
        let (sheet, slot, highest) =
            (&resident.sheet, Slot(resident.slot), self.loader.exec.world.serial);
        sheet.check(highest)?;
        let in_order =
            (previous_serial + 1..=highest).contains(&resident.serial) && resident.died <= highest;
        require(in_order, "serial numbers are out of order")?;
        let is_open = self.loader.unclaimed.contains(&slot.0) && !self.left_out.contains(&slot.0);
        require(is_open, "an entity's slot is out of range or used twice")?;

        let life = match (resident.gone, sheet.dead) {
            (true, _) => Life::Gone,
            (false, true) => Life::Dead,
            (false, false) => Life::Alive,
        };
        let abandoned = resident.summoner.is_some_and(|summoner| self.left_out.contains(&summoner));
        let Some(mut entity) = self.loader.bare(sheet, life).filter(|_| !abandoned) else {
            return self.leave_out(resident, abandoned).map(|()| false);
        };
        (entity.serial, entity.died, entity.kept, entity.master) =
            (resident.serial, resident.died, resident.kept, slot);
        let world = &mut *self.loader.exec.world;
        self.loader.unclaimed.remove(&slot.0);
        world.place(slot, entity);
        if life == Life::Gone {
            world.abandon(slot);
            return Ok(true);
        }
        require(!world.is_taken(&sheet.name, &sheet.id), "two entities have one name or id")?;
        world.list(slot);
        if life == Life::Alive {
            world.enter(slot, world[slot].room);
        }
        Ok(true)
    }

    fn leave_out(&mut self, resident: &Resident, abandoned: bool) -> Result<(), SaveError> {
        let (sheet, world) = (&resident.sheet, &*self.loader.exec.world);
        self.left_out.insert(resident.slot);
        if resident.gone {
            return Ok(());
        }
        if sheet.player {
            return Err(sheet.no_creature());
        }
        let (name, creature) = (sheet.name.clone(), sheet.creature.clone());
        if !abandoned {
            self.loader.missing.push(Missing {
                entity: name.clone(),
                section: "creature_defs",
                name: creature.clone(),
            });
        }
        let party = Some(Party { handle: world.handle(Slot(resident.slot)), name, creature });
        self.done.events.push(Event {
            pulse: world.now,
            actor: party.clone(),
            target: party,
            kind: EventKind::Vanished {},
        });
        Ok(())
    }

    /// A living entity other than `but`; `None` for one who was left out.
    fn living(&self, slot: u32, but: Slot) -> Result<Option<Slot>, SaveError> {
        if self.left_out.contains(&slot) {
            return Ok(None);
        }
        let entity = self.loader.exec.world.entities.get(slot as usize);
        let fits = entity.is_some_and(Entity::is_alive) && slot != but.0;
        require(fits, "a fight, a threat or a summoning names one who is not alive")
            .map(|()| Some(Slot(slot)))
    }

    /// Ties an entity to the others.
    fn tie(&mut self, resident: Resident) -> Result<(), SaveError> {
        let slot = Slot(resident.slot);
        require_whole([resident.idle, resident.owned, resident.vanishes.unwrap_or(0)])?;
        let life = self.loader.exec.world[slot].life;
        let is_active =
            resident.fight.is_some() || resident.action.is_some() || resident.summoner.is_some();
        require(
            life == Life::Alive || !is_active && resident.threat.is_empty(),
            "the dead are still active",
        )?;
        require(life == Life::Dead || resident.corpse.is_empty(), "the living have no corpse")?;

        for &(foe, threat) in &resident.threat {
            require_finite([threat])?;
            if let Some(foe) = self.living(foe, slot)? {
                self.loader.exec.add_threat(slot, foe, threat);
            }
        }
        if let Some(fight) = resident.fight {
            let foe = self.living(fight.target, slot)?;
            let exec = &mut *self.loader.exec;
            require(
                foe.is_none_or(|foe| exec.view().is_at_hand(slot, foe)),
                "a fight spans two rooms",
            )?;
            let fighter = Fighter { slot, fight: fight.joined.min(exec.world.serial).max(1) };
            exec.enlist(fighter, foe.unwrap_or(NOBODY));
            exec.world[slot].joined_round =
                exec.world.rounds.completed.saturating_sub(fight.rounds);
            self.done.orphans.extend(foe.is_none().then_some(slot));
        }
        if let Some(summoner) =
            resident.summoner.map(|summoner| self.living(summoner, slot)).transpose()?.flatten()
        {
            let world = &mut *self.loader.exec.world;
            let fits = world[summoner].serial < world[slot].serial
                && world[summoner].rare().summons.len() < SUMMONS;
            require(fits && !world[slot].player, "a summon has no rightful summoner")?;
            world.bind_summon(summoner, slot);
        }
        if let Some(action) = resident.action {
            self.resume_action(slot, action)?;
        }
        for share in resident.corpse {
            share.items.iter().try_for_each(|item| item.check())?;
            let items = share
                .items
                .iter()
                .filter_map(|item| self.loader.held(slot, item))
                .flatten()
                .collect();
            self.loader.exec.world[slot]
                .rare_mut()
                .corpse
                .push(Share { owner: share.owner, items });
        }

        let world = &mut *self.loader.exec.world;
        if resident.idle > 0 || resident.owned > 0 {
            let deadlines = (world.after(resident.idle), world.after(resident.owned));
            let rare = world[slot].rare_mut();
            (rare.idle_until, rare.owned_until) = deadlines;
        }
        if let Some(remaining) = resident.vanishes {
            world.vanish_after(slot, remaining.max(1));
        }
        self.loader.exec.wake_regeneration(slot);
        Ok(())
    }

    fn resume_action(&mut self, slot: Slot, saved: SavedAction) -> Result<(), SaveError> {
        let SavedAction { serial, duration, remaining, direction, .. } = saved;
        require_whole([duration])?;
        let fits = (1..=duration).contains(&remaining) && serial <= self.loader.exec.world.serial;
        require(
            fits && direction.is_none_or(|direction| (1..=8).contains(&direction)),
            "a pending action is impossible",
        )?;

        let ability = saved.ability.as_ref().map(|name| self.loader.ability(slot, name));
        let exec = &mut *self.loader.exec;
        if ability == Some(None) {
            let (sequence, reason) = (
                exec.world[slot].rare().action_sequence,
                Cancellation::from(Refusal::UnknownAbility),
            );
            let kind = EventKind::ActionCancelled { ability: saved.ability, sequence, reason };
            self.done.events.push(Event {
                pulse: exec.world.now,
                actor: exec.view().party(slot),
                target: None,
                kind,
            });
            return Ok(());
        }
        let source = saved
            .item
            .map_or(if saved.item_spent { Source::Spent } else { Source::Creature }, Source::Item);
        let (target, due) =
            (saved.target.unwrap_or(Handle::new(0, 0)), exec.world.after(remaining));
        let action = Pending {
            ability: ability.flatten(),
            serial,
            duration,
            due,
            target,
            direction,
            source,
        };
        exec.world[slot].rare_mut().pending = Some(action);
        exec.world.timers.set(due, Phase::Commit, serial, slot);
        Ok(())
    }

    fn resume_rounds(&mut self, saved: &SavedRounds) -> Result<(), SaveError> {
        let (rules, world) = (&self.loader.exec.program.pack.rules, &mut *self.loader.exec.world);
        if world.rounds.fighters == 0 {
            return Ok(());
        }
        world.rounds.number = saved.number;
        if rules.turns == Turns::Timed {
            world.rounds.next = world.after(saved.next.unwrap_or(rules.round).max(1));
            return Ok(());
        }
        let fighter = |slot: u32| {
            let entity = world
                .entities
                .get(slot as usize)
                .filter(|entity| entity.is_alive() && entity.is_fighting())?;
            Some(Fighter { slot: Slot(slot), fight: entity.fight })
        };
        let waiting: Vec<Fighter> =
            saved.waiting.iter().flatten().filter_map(|&slot| fighter(slot)).collect();
        require(waiting.len() <= world.rounds.fighters, "a round has more turns than fighters")?;
        let turn = saved.turn.map(|(slot, began)| (Slot(slot), began));
        world.rounds.turn = turn.filter(|&(slot, _)| world.holds_someone(slot));
        world.rounds.cursor = saved.waiting.as_ref().map(|_| 0);
        world.rounds.roster.order = waiting;
        Ok(())
    }
}
