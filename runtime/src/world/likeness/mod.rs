//! A zone as bytes that are equal only for zones whose fights go on alike, whatever is drawn.
//!
//! Times are counted from now, serials and slots are replaced by their ranks, and what no rule can read
//! again is left out. Each struct is taken apart whole, so a new field does not compile until it is either
//! written or passed over here.

mod bytes;
mod entity;

use std::hash::Hash;

use fracas_ir::{AttackId, Ties, Turns};

use self::bytes::Bytes;
use super::{
    Aura, Entity, Field, NEVER, NOBODY, Notices, Room, RoomId, Roster, Rounds, Slot, World,
};
use crate::{Handle, link::Linked};

/// How much of a zone a likeness takes in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lens {
    pub notices: Notices,
    /// From this `$round` on, only its remainder by `round_period` matters.
    pub round_horizon: u64,
    pub round_period: u64,
    /// One whose amounts of threat the caller follows by itself.
    pub threat_apart: Option<Handle>,
}

/// A point in a command at which no run is in progress, with all that the rules hold outside the zone.
#[derive(Clone, Copy)]
pub(crate) enum Juncture<'a> {
    /// Between commands.
    Rest,
    /// After a pulse of an advance that may stop early.
    Pulse,
    /// Before a turn of the timer's round.
    Turn(Slot),
    /// As a turn opens, before and after the fighter turns to the greatest threat.
    Weighing(Slot),
    Weighed,
    /// Between two of a turn's own swings.
    Swing {
        defender: Slot,
        routine: &'a [AttackId],
        index: usize,
        count: usize,
    },
}

/// Where a round has got to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// Who is next in the roster, if a round is open.
    pub cursor: Option<usize>,
    /// Whose turn is open, or nobody's, and the serial of its beginning.
    pub fighter: Slot,
    pub began: u64,
    pub opponent: Slot,
}

/// Serials are compared only with others of their series.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Series {
    Fight,
    Affect,
    Action,
}

/// Reused from one zone to the next, for its memory.
#[derive(Default)]
pub struct Likeness {
    bytes: Bytes,
    /// Those who can still matter, in spawn order.
    cast: Vec<Slot>,
    /// By slot, a place in `cast` from 1, or 0.
    numbers: Vec<u32>,
    serials: Vec<(Series, u64)>,
    next_round: Roster,
}

/// A turn goes by `turn` and `zone`, and only what follows it by `order`.
pub struct Parts<'a> {
    /// Whose it is, and how far it has got.
    pub turn: &'a [u8],
    /// Who is alive, who is still to go in this round, and the order of the next.
    pub order: &'a [u8],
    pub zone: &'a [u8],
}

struct Writer<'a> {
    program: &'a Linked,
    world: &'a World,
    lens: &'a Lens,
    progress: Progress,
    cast: &'a [Slot],
    numbers: &'a [u32],
    serials: &'a [(Series, u64)],
    bytes: &'a mut Bytes,
}

impl Likeness {
    pub(crate) fn of(
        &mut self,
        program: &Linked,
        world: &World,
        juncture: Juncture,
        lens: &Lens,
    ) -> Parts<'_> {
        let progress = match (juncture, program.pack.rules.turns) {
            (Juncture::Rest | Juncture::Pulse, _) | (_, Turns::Manual) => Progress {
                cursor: world.rounds.cursor,
                fighter: world.open_turn().unwrap_or(NOBODY),
                began: world.rounds.turn.map_or(0, |turn| turn.1),
                opponent: world.open_turns_opponent(),
            },
            _ => world.stage.progress,
        };
        let defender =
            if let Juncture::Swing { defender, .. } = juncture { defender } else { NOBODY };
        self.call_the_roll(world, [progress.fighter, progress.opponent, defender]);
        let Self { bytes, cast, numbers, serials, next_round } = self;
        bytes.0.clear();
        let mut writer = Writer { program, world, lens, progress, cast, numbers, serials, bytes };
        writer.juncture(juncture);
        let turn = writer.bytes.0.len();
        writer.order(next_round);
        let order = writer.bytes.0.len();
        writer.world();
        let bytes = &self.bytes.0;
        Parts { turn: &bytes[..turn], order: &bytes[turn..order], zone: &bytes[order..] }
    }

    /// Of the dead, only those that something still refers to can matter.
    fn call_the_roll(&mut self, world: &World, named: [Slot; 3]) {
        let Self { cast, numbers, serials, .. } = self;
        numbers.clear();
        numbers.resize(world.entities.len(), 0);
        serials.clear();
        let mut call = |slot: Slot| numbers[slot.0 as usize] = 1;
        named.into_iter().for_each(&mut call);
        for (slot, entity) in (0..).map(Slot).zip(world.entities.iter()) {
            if entity.is_alive() || entity.player && entity.is_present() {
                call(slot);
                call(entity.master);
                entity.affects().iter().for_each(|instance| call(instance.source));
                serials.extend(entity.affects().iter().map(|on| (Series::Affect, on.serial)));
                serials.extend(entity.is_fighting().then_some((Series::Fight, entity.fight)));
                serials.extend(entity.rare().pending.map(|action| (Series::Action, action.serial)));
                serials.extend(entity.background_swing().map(|next| (Series::Action, next.serial)));
            }
        }
        for aura in world.auras().flat_map(|room| room.1).filter(|aura| aura.field.is_some()) {
            call(aura.owner);
            serials.push((Series::Affect, aura.serial));
        }
        serials.sort_unstable();
        numbers[0] = 0;
        cast.clear();
        cast.extend((0..).map(Slot).zip(&*numbers).filter(|it| *it.1 != 0).map(|it| it.0));
        cast.sort_unstable_by_key(|&slot| world[slot].serial);
        (1..).zip(&*cast).for_each(|(number, slot)| numbers[slot.0 as usize] = number);
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn put(&mut self, value: impl Hash) {
        value.hash(self.bytes);
    }

    fn has(&self, notices: Notices) -> bool {
        self.lens.notices.has(notices)
    }

    fn number(&self, slot: Slot) -> u32 {
        self.numbers[slot.0 as usize]
    }

    fn rank(&self, series: Series, serial: u64) -> usize {
        self.serials.partition_point(|&other| other < (series, serial))
    }

    fn juncture(&mut self, juncture: Juncture) {
        match juncture {
            Juncture::Rest => self.put(0u8),
            Juncture::Pulse => self.put(1u8),
            // They name the fighter whose turn it is, and so does the progress.
            Juncture::Turn(_) => self.put(2u8),
            Juncture::Weighing(_) => self.put(3u8),
            Juncture::Weighed => self.put(4u8),
            Juncture::Swing { defender, routine, index, count } => {
                self.put((5u8, self.number(defender), routine, index, count));
            }
        }
        let Progress { cursor, fighter, began, opponent } = self.progress;
        let has_died = fighter != NOBODY && self.world[fighter].died_since(began);
        // The opponent is settled only once the fighter has followed its threat.
        let is_early =
            matches!(juncture, Juncture::Turn(_) | Juncture::Weighing(_) | Juncture::Weighed);
        let opponent = if is_early { NOBODY } else { opponent };
        self.put((cursor.is_some(), self.number(fighter), has_died, self.number(opponent)));
    }

    fn world(&mut self) {
        let World {
            now,
            carry,
            summoned,
            rounds,
            // Only runs in progress compare with these.
            serial: _,
            last_death: _,
            stage: _,
            hearing: _,
            has_particulars: _,
            // They give out slots, handles, seats and names, which no rule goes by.
            seated: _,
            last_item_id: _,
            free: _,
            births: _,
            limbo: _,
            free_rooms: _,
            rooms_named: _,
            directory: _,
            // Written below, or with those whom they concern.
            entities: _,
            auras: _,
            rooms: _,
            // Derived from the entities and the fields.
            timers: _,
            regenerating: _,
        } = self.world;
        self.put(*carry as u64);
        if self.has(Notices::CLOCK) {
            self.put(now);
        }
        if self.has(Notices::REGENERATION) {
            self.program
                .regenerating_pools
                .iter()
                .for_each(|link| self.put(now % link.regen.every));
        }
        if self.has(Notices::SUMMONS_ID) {
            self.put(summoned);
        }
        self.put(until(rounds.next, *now));
        self.put(self.cast.len());
        self.cast.iter().for_each(|&slot| self.entity(slot));
        for (room, auras) in self.world.auras().filter(|room| !room.1.is_empty()) {
            self.put(auras.len());
            self.room(room);
            auras.iter().for_each(|aura| self.aura(aura));
        }
    }

    fn order(&mut self, next_round: &mut Roster) {
        let Rounds {
            roster,
            // Written with the clock.
            next: _,
            // Derived.
            fighters: _,
            timed: _,
            // Only an event tells it.
            number: _,
            // Written as each fighter's `$round`.
            completed: _,
            // Written as the progress.
            cursor: _,
            turn: _,
            opponent: _,
        } = &self.world.rounds;
        let Roster { order, joined: _, ranked: _, upkeep } = roster;
        let (entities, combat_order) = (&self.world.entities, self.program.known.combat_order);
        for entity in self.cast.iter().map(|&slot| &entities[slot.0 as usize]) {
            self.put((entity.seat() + 1, entity.is_alive()));
        }
        self.put(0u32);
        let waiting = order.iter().skip(self.progress.cursor.unwrap_or(usize::MAX));
        for fighter in waiting.filter(|fighter| fighter.holds(entities)) {
            self.put(self.number(fighter.slot));
        }
        self.put(0u32);

        // Until there is a notice of initiative, its values matter only by the order that they give.
        let draws_ties = self.program.pack.rules.ties == Ties::Random;
        let order = if *upkeep != super::Upkeep::None || draws_ties {
            next_round.clone_from(roster);
            next_round.refresh(entities, combat_order);
            &next_round.order
        } else {
            order
        };
        let mut before = None;
        for fighter in order {
            let value = Some(self.world[fighter.slot].known_attr(combat_order));
            self.put((self.number(fighter.slot), draws_ties && before == value));
            before = value;
        }
        self.put(0u32);
    }

    fn room(&mut self, room: RoomId) {
        let Room {
            name,
            safe,
            prevents,
            // Derived.
            word: _,
            barred: _,
            living: _,
            fighters: _,
            onlookers: _,
            overhearing: _,
        } = self.world.room(room);
        self.put((name, safe, prevents));
    }

    fn aura(&mut self, aura: &Aura) {
        let Aura { serial, owner, affect, reaches, radius, field, inside } = aura;
        self.put((self.rank(Series::Affect, *serial), self.number(*owner), affect));
        self.put((*reaches as u8, bits(*radius), inside.len(), field.is_some()));
        for &(member, standing) in inside {
            self.put((self.number(member.slot), standing as u8));
        }
        if let Some(Field { at, expires, group, memory }) = field {
            self.put((point(*at), until(*expires, self.world.now), group));
            self.memory(*memory);
        }
    }

    fn rounds_fought(&self, entity: &Entity) -> u64 {
        let Lens { round_horizon, round_period, .. } = *self.lens;
        let rounds = self.world.rounds.completed - entity.joined_round;
        rounds
            .checked_sub(round_horizon)
            .map_or(rounds, |past| round_horizon + past % round_period.max(1))
    }
}

/// 0 for never, and 1 for a time that has come.
fn until(deadline: u64, now: u64) -> u64 {
    if deadline == NEVER { 0 } else { deadline.saturating_sub(now) + 1 }
}

/// The low bytes of a round number are 0, so this is short as [`Bytes`].
fn bits(number: f64) -> u64 {
    number.to_bits().swap_bytes()
}

fn point(at: Option<[f64; 2]>) -> Option<[u64; 2]> {
    at.map(|at| at.map(bits))
}
