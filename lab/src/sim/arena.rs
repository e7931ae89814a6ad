//! Where one thread plays a matchup's fights.

use std::collections::BTreeMap;

use fracas_runtime::probe::{Account, Probe};
use fracas_runtime::{Command, EventMask, Handle, Zone};

use super::follower::{Course, Follower};
use super::scorer::Scorer;
use super::tally::grow;
use super::{Faults, Tally};
use crate::matchup::{
    Bout, Ending, Lineup, Matchup, MatchupError, Stage, Witness, borne, fight_seed, health,
};

pub struct Arena<'a> {
    matchup: &'a Matchup,
    /// By the side that leads. A zone resets cheaply only to its own last template.
    rings: [Ring<'a>; 2],
    tally: Tally,
}

/// What one fight came to, over all its encounters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub winner: Option<usize>,
    pub rounds: u32,
    pub pulses: u64,
    /// What each side's blows took off the other.
    pub damage: [u64; 2],
}

impl<'a> Arena<'a> {
    pub fn new(matchup: &'a Matchup) -> Result<Self, MatchupError> {
        let rings = [Ring::new(matchup, 0)?, Ring::new(matchup, 1)?];
        Ok(Self { matchup, rings, tally: Tally::default() })
    }

    #[inline]
    pub fn fight(&mut self, seed: u64, index: u64) -> Result<Played, MatchupError> {
        self.rings[self.matchup.first().in_fight(index)].fight(
            seed,
            index,
            &mut self.tally,
            &mut (),
        )
    }

    /// The same fight, with its pools followed over time.
    #[inline(never)]
    pub(super) fn follow(&mut self, seed: u64, index: u64) -> Result<(), MatchupError> {
        let ring = &mut self.rings[self.matchup.first().in_fight(index)];
        let mut follower = Follower::new(ring.stage.lineup);
        ring.fight(seed, index, &mut self.tally, &mut follower)?;
        follower.finish(&ring.zone, &mut ring.courses);
        Ok(())
    }

    /// Those of all its fights so far.
    pub fn faults(&self) -> &BTreeMap<String, Faults> {
        &self.tally.faults
    }

    pub fn into_tally(mut self) -> Tally {
        for Ring { stage, zone, courses, .. } in &mut self.rings {
            let (scorer, accounts) = score(zone);
            self.tally += scorer.tally(stage.lineup, accounts, courses);
        }
        self.tally
    }
}

struct Ring<'a> {
    stage: Stage<'a>,
    zone: Zone,
    fell: Vec<Option<u64>>,
    /// By seat.
    courses: Vec<Course>,
}

impl<'a> Ring<'a> {
    fn new(matchup: &'a Matchup, leader: usize) -> Result<Self, MatchupError> {
        let lineup = Lineup::new(matchup, leader);
        let mut zone = Zone::new(matchup.program(), 0);
        zone.subscribe(EventMask::FAULT);
        let accounts = (0..matchup.spawns().len()).map(|seat| Account::new(lineup.side(seat)));
        zone.keep_score(Box::new(Scorer::new(lineup)), accounts.collect());
        Ok(Self { stage: Stage::new(lineup)?, zone, fell: Vec::new(), courses: Vec::new() })
    }

    #[inline]
    fn fight(
        &mut self,
        seed: u64,
        index: u64,
        tally: &mut Tally,
        follower: &mut impl Witness,
    ) -> Result<Played, MatchupError> {
        let Self { stage, zone, fell, .. } = self;
        stage.set(zone, fight_seed(seed, index))?;
        let Stage { lineup, ref mut fighters, full_health, .. } = *stage;
        score(zone).0.seat(0..lineup.opening, &stage.borne, 0);
        follower.arrival(zone, 0, fighters);

        let mut referee = Referee { tally, index, full_health, fallen: 0, follower };
        let ending = Bout { lineup, zone, fighters, fell, witness: &mut referee }.play()?;
        let Referee { full_health, .. } = referee;
        tally.count_faults(zone, index);

        if let Some(side) = ending.winner {
            let is_a_later_side = side == 1 && fighters.len() > lineup.opening;
            let seats =
                if is_a_later_side { lineup.opening..fighters.len() } else { lineup.seats(side) };
            tally.sides[side].count_win(health(zone, &fighters[seats]).0, full_health[side]);
        }
        let now = zone.now();
        let (scorer, accounts) = score(zone);
        let damage = scorer.end_fight(accounts, ending, now, fell);
        let Ending { winner, rounds, pulses } = ending;
        Ok(Played { winner, rounds, pulses, damage })
    }
}

/// Counts what the [`Scorer`] inside the zone cannot see.
struct Referee<'a, F> {
    tally: &'a mut Tally,
    index: u64,
    /// Side A's, and that of its latest foes.
    full_health: [u64; 2],
    /// How many of side A had died by the end of the last encounter.
    fallen: u64,
    follower: &'a mut F,
}

impl<F: Witness> Witness for Referee<'_, F> {
    #[inline]
    fn command(&mut self, zone: &mut Zone, command: &dyn Fn() -> Command) {
        self.tally.count_faults(zone, self.index);
        self.follower.command(zone, command);
    }

    #[inline]
    fn next_look(&self) -> u64 {
        self.follower.next_look()
    }

    fn arrival(&mut self, zone: &mut Zone, first: usize, fighters: &[Handle]) {
        let (borne, now) = (borne(zone, first, fighters), zone.now());
        score(zone).0.seat(first..first + fighters.len(), &borne, now);
        self.full_health[1] = health(zone, fighters).1;
        self.follower.arrival(zone, first, fighters);
    }

    fn encounter(&mut self, zone: &mut Zone, number: usize, ending: Ending, party: &[Handle]) {
        if self.tally.encounters.len() == number {
            self.tally.encounters.push(Default::default());
        }
        let counts = &mut self.tally.encounters[number];
        let fallen = party.iter().filter(|&&fighter| !zone.is_alive(fighter)).count() as u64;
        counts.fights += 1;
        counts.deaths += fallen - std::mem::replace(&mut self.fallen, fallen);
        grow(&mut counts.rounds, ending.rounds.into());
        match ending.winner {
            Some(0) => {
                counts.wins += 1;
                grow(&mut counts.health_left, health(zone, party).0);
                grow(&mut counts.health_full, self.full_health[0]);
            }
            Some(_) => {}
            None => counts.draws += 1,
        }
    }
}

#[inline]
fn score(zone: &mut Zone) -> (&mut Scorer, &mut [Account]) {
    zone.score().expect("a reset keeps the scorekeeper")
}
