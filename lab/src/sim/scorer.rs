//! Counting as the fights are played, by index. Names are looked up once, at the end.

use std::ops::Range;

use fracas_ir::{AbilityId, AffectId, Pack};
use fracas_runtime::probe::{Account, Cause, Scorekeeper};

use super::follower::Course;
use super::tally::{SideTally, Tally, grow, grow_wide};
use super::{FighterTally, PoolTally};
use crate::matchup::{Ending, Lineup};

pub(super) struct Scorer {
    seats: Vec<Seat>,
    sides: [SideTally; 2],
    /// How many fights ended in each round.
    rounds: Vec<u64>,
    pulses: u64,
    pulses_squared: u128,
    /// The length of a round.
    round: u64,
}

/// A fighter meets few affects and abilities, so short lists are the quickest to search.
#[derive(Default)]
struct Seat {
    borne: Vec<(AffectId, u64)>,
    uses: Vec<(AbilityId, u64)>,
    deaths: u64,
    /// From the other side, in the fights that have ended.
    taken: u64,
    /// The pulse in which it joined this fight.
    arrived: u64,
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

    fn tally(&self, pack: &Pack, account: &Account, course: Option<&Course>) -> FighterTally {
        let pools = pack.pools.iter().zip(course.iter().flat_map(|course| &course.pools));
        let had = pools.filter(|(_, pool)| **pool != PoolTally::default());
        FighterTally {
            deaths: self.deaths,
            damage: account.dealt().fold(0, |sum, (_, damage)| sum.saturating_add(damage)),
            damage_taken: self.taken.saturating_add(account.hurt_by_friends),
            healing: account.healing,
            uses: self.uses.iter().map(|&(id, uses)| (pack[id].name.clone(), uses)).collect(),
            followed: course.map_or(0, |course| course.fights),
            pools: had.map(|(def, pool)| (def.name.clone(), pool.clone())).collect(),
        }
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

    fn ability(&mut self, user: u32, ability: AbilityId) {
        count(&mut self.seats[user as usize].uses, ability, 1);
    }
}

impl Scorer {
    pub fn new(lineup: Lineup) -> Self {
        Self {
            seats: (0..lineup.matchup.spawns().len()).map(|_| Seat::default()).collect(),
            sides: Default::default(),
            rounds: Vec::new(),
            pulses: 0,
            pulses_squared: 0,
            round: lineup.matchup.pack().rules.round,
        }
    }

    /// Fighters have spawned. Innate and worn affects are always on, and so not worth reporting;
    /// `borne` has the others.
    #[inline]
    pub fn seat(&mut self, seats: Range<usize>, borne: &[(usize, AffectId)], pulse: u64) {
        for seat in &mut self.seats[seats] {
            seat.arrived = pulse;
            seat.stints.clear();
        }
        for &(seat, affect) in borne {
            self.affect(seat as u32, affect, true, pulse);
        }
    }

    /// `fell` has an entry for each seat that was taken. Gives each side's damage.
    #[inline]
    pub fn end_fight(
        &mut self,
        accounts: &mut [Account],
        ending: Ending,
        now: u64,
        fell: &[Option<u64>],
    ) -> [u64; 2] {
        let (round, pulses) = (ending.rounds as usize, u128::from(ending.pulses));
        if self.rounds.len() <= round {
            self.rounds.resize(round + 1, 0);
        }
        self.rounds[round] += 1;
        grow(&mut self.pulses, ending.pulses);
        grow_wide(&mut self.pulses_squared, pulses * pulses);
        let (mut damage, mut first_impacts) = ([0; 2], [u64::MAX; 2]);
        for ((seat, account), fell) in self.seats.iter_mut().zip(accounts).zip(fell) {
            let (until, hurt) = (fell.unwrap_or(now), std::mem::take(&mut account.hurt));
            let foes = usize::from(account.side == 0);
            grow(&mut damage[foes], hurt);
            if hurt > 0 {
                first_impacts[foes] = first_impacts[foes].min(account.first_hurt);
            }
            grow(&mut seat.taken, hurt);
            seat.deaths += u64::from(fell.is_some());
            grow(&mut self.sides[account.side].pulses_alive, until - seat.arrived);
            for stint in &seat.stints {
                if let Some(since) = stint.since {
                    count(&mut seat.borne, stint.affect, until.saturating_sub(since));
                }
            }
        }
        for ((side, pulse), damage) in self.sides.iter_mut().zip(first_impacts).zip(damage) {
            if damage > 0 {
                side.impacts += 1;
                grow(&mut side.first_impact_pulses, pulse);
                grow_wide(&mut side.damage_squared, u128::from(damage) * u128::from(damage));
                grow_wide(&mut side.damage_by_pulses, u128::from(damage) * pulses);
            }
        }
        damage
    }

    /// `accounts` and `courses` are by seat.
    pub fn tally(&self, lineup: Lineup, accounts: &[Account], courses: &[Course]) -> Tally {
        let (pack, spawns) = (lineup.matchup.pack(), lineup.matchup.spawns());
        let mut sides = self.sides.clone();
        let mut fighters = vec![FighterTally::default(); spawns.len()];
        for (number, (seat, account)) in self.seats.iter().zip(accounts).enumerate() {
            let (side, index) = (&mut sides[account.side], lineup.index(number));
            grow(&mut side.friendly_damage, account.hurt_by_friends);
            side.swings.iter_mut().zip(account.swings).for_each(|(sum, more)| *sum += more);
            for (kind, damage) in account.dealt() {
                let source =
                    format!("{}: {}", spawns[index].creature, cause_name(pack, kind.cause()));
                grow(side.damage_by_source.entry(source).or_default(), damage);
                let damage_type = kind.damage_type().map_or("untyped", |id| &pack[id].name);
                grow(side.damage_by_type.entry(damage_type.to_owned()).or_default(), damage);
            }
            for &(affect, pulses) in &seat.borne {
                grow(side.affect_pulses.entry(pack[affect].name.clone()).or_default(), pulses);
            }
            fighters[index] = seat.tally(pack, account, courses.get(number));
        }
        let rounds = (0..).zip(self.rounds.iter().copied()).filter(|&(_, fights)| fights > 0);
        let Self { pulses, pulses_squared, .. } = *self;
        Tally {
            rounds: rounds.collect(),
            pulses,
            pulses_squared,
            sides,
            fighters,
            ..Tally::default()
        }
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
