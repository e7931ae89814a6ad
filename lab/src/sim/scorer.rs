//! Counting as the fights are played, by index. Names are looked up once, at the end.

use fracas_ir::{AffectId, Pack};
use fracas_runtime::Outcome;
use fracas_runtime::probe::{BlowKind, Cause, Scorekeeper};

use super::tally::{SideTally, Tally, grow};
use crate::matchup::{Ending, Lineup};

pub(super) struct Scorer {
    seats: Vec<Seat>,
    sides: [SideTally; 2],
    /// In the fight being played.
    first_impacts: [Option<u64>; 2],
    /// How many fights ended in each round.
    rounds: Vec<u64>,
    pulses: u64,
    /// The length of a round.
    round: u64,
}

/// A fighter meets few kinds of blow and affect, so short lists are the quickest to search.
#[derive(Default)]
struct Seat {
    side: usize,
    swings: [u64; 4],
    dealt: Vec<(BlowKind, u64)>,
    borne: Vec<(AffectId, u64)>,
    /// The affects that have been on it in this fight.
    stints: Vec<Stint>,
}

struct Stint {
    affect: AffectId,
    /// While it is on.
    since: Option<u64>,
    /// When it last went.
    counted_until: u64,
}

impl Seat {
    fn stint(&mut self, affect: AffectId) -> Option<&mut Stint> {
        self.stints.iter_mut().find(|stint| stint.affect == affect)
    }
}

#[inline]
fn count<K: PartialEq>(sums: &mut Vec<(K, u64)>, key: K, more: u64) {
    match sums.iter_mut().find(|(counted, _)| *counted == key) {
        Some((_, sum)) => grow(sum, more),
        None => begin_count(sums, key, more),
    }
}

#[cold]
#[inline(never)]
fn begin_count<K>(sums: &mut Vec<(K, u64)>, key: K, first: u64) {
    sums.push((key, first));
}

impl Scorekeeper for Scorer {
    #[inline(always)]
    fn swing(&mut self, seat: u32, outcome: Outcome) {
        self.seats[seat as usize].swings[outcome as usize] += 1;
    }

    #[inline(always)]
    fn blow(&mut self, source: u32, target: u32, kind: BlowKind, lost: u64, pulse: u64) {
        let hurt_side = self.seats[target as usize].side;
        let source = &mut self.seats[source as usize];
        if source.side == hurt_side {
            return grow(&mut self.sides[hurt_side].friendly_damage, lost);
        }
        self.first_impacts[source.side].get_or_insert(pulse);
        count(&mut source.dealt, kind, lost);
    }

    fn affect(&mut self, seat: u32, affect: AffectId, on: bool, pulse: u64) {
        let seat = &mut self.seats[seat as usize];
        match seat.stint(affect) {
            Some(stint) if on => stint.since = Some(pulse),
            Some(stint) => {
                stint.counted_until = pulse;
                if let Some(since) = stint.since.take() {
                    count(&mut seat.borne, affect, pulse - since);
                }
            }
            None if on => seat.stints.push(Stint { affect, since: Some(pulse), counted_until: 0 }),
            None => {}
        }
    }

    /// A round's turns all fall in its last pulse, so a turn stands for the round that it ends.
    fn turn_under(&mut self, seat: u32, affect: AffectId, pulse: u64) {
        if let Some(stint) = self.seats[seat as usize].stint(affect) {
            let round_began = pulse.saturating_sub(self.round).max(stint.counted_until);
            stint.since = stint.since.map(|since| since.min(round_began));
        }
    }
}

impl Scorer {
    pub fn new(lineup: Lineup) -> Self {
        Self {
            seats: lineup.spawns().map(|(side, _)| Seat { side, ..Seat::default() }).collect(),
            sides: Default::default(),
            first_impacts: [None; 2],
            rounds: Vec::new(),
            pulses: 0,
            round: lineup.matchup.pack().rules.round,
        }
    }

    /// Innate and worn affects are always on, and so not worth reporting. `borne` has the others.
    pub fn begin_fight(&mut self, borne: &[(usize, AffectId)]) {
        self.seats.iter_mut().for_each(|seat| seat.stints.clear());
        for &(seat, affect) in borne {
            self.affect(seat as u32, affect, true, 0);
        }
    }

    pub fn end_fight(&mut self, ending: Ending, fell: &[Option<u64>]) {
        let round = ending.rounds as usize;
        if self.rounds.len() <= round {
            self.rounds.resize(round + 1, 0);
        }
        self.rounds[round] += 1;
        grow(&mut self.pulses, ending.pulses);
        for (seat, fell) in self.seats.iter_mut().zip(fell) {
            let lived = fell.unwrap_or(ending.pulses);
            grow(&mut self.sides[seat.side].pulses_alive, lived);
            for stint in &seat.stints {
                if let Some(since) = stint.since {
                    count(&mut seat.borne, stint.affect, lived.saturating_sub(since));
                }
            }
        }
        for (side, first) in self.sides.iter_mut().zip(&mut self.first_impacts) {
            if let Some(pulse) = first.take() {
                side.impacts += 1;
                grow(&mut side.first_impact_pulses, pulse);
            }
        }
    }

    pub fn write_to(&self, tally: &mut Tally, lineup: Lineup) {
        let pack = lineup.matchup.pack();
        let mut sides = self.sides.clone();
        for (seat, (_, spawn)) in self.seats.iter().zip(lineup.spawns()) {
            let side = &mut sides[seat.side];
            side.swings.iter_mut().zip(seat.swings).for_each(|(sum, more)| *sum += more);
            for &(kind, damage) in &seat.dealt {
                let source = format!("{}: {}", spawn.creature, cause_name(pack, kind.cause()));
                grow(side.damage_by_source.entry(source).or_default(), damage);
                let damage_type = kind.damage_type().map_or("untyped", |id| &pack[id].name);
                grow(side.damage_by_type.entry(damage_type.to_owned()).or_default(), damage);
            }
            for &(affect, pulses) in &seat.borne {
                grow(side.affect_pulses.entry(pack[affect].name.clone()).or_default(), pulses);
            }
        }
        let rounds = (0..).zip(self.rounds.iter().copied()).filter(|&(_, fights)| fights > 0);
        *tally +=
            Tally { rounds: rounds.collect(), pulses: self.pulses, sides, ..Tally::default() };
    }
}

fn cause_name(pack: &Pack, cause: Cause) -> &str {
    match cause {
        Cause::Unarmed => "unarmed",
        Cause::Attack(attack) => pack[attack].name.as_deref().unwrap_or_else(|| {
            let item = pack.items.iter().find(|item| item.weapon == Some(attack));
            item.map_or("weapon", |item| &item.name)
        }),
        Cause::Ability(ability) => &pack[ability].name,
        Cause::Affect(affect) => &pack[affect].name,
        Cause::Other => "handlers",
    }
}
