//! Pools over time. Stopping the clock to read them is dear, so only the first fights are followed.

use fracas_ir::PoolId;
use fracas_runtime::probe::Probe;
use fracas_runtime::{Command, Handle, Zone};

use super::PoolTally;
use crate::matchup::{Lineup, Witness};

/// The fights with an index below this are followed, so every way of sharing out a run agrees.
pub const FOLLOWED_FIGHTS: u64 = 100;

/// The round at whose end a reading is taken: each of the first 32, and then 16 for every doubling.
pub(super) fn round_of(reading: usize) -> u64 {
    let reading = reading as u64;
    if reading < 32 { reading } else { (16 + reading % 16) << (reading / 16 - 1) }
}

/// One fighter's pools, summed over the fights in which it was followed.
#[derive(Default)]
pub(super) struct Course {
    pub fights: u64,
    /// By [`PoolId`].
    pub pools: Vec<PoolTally>,
}

/// Follows one fight.
pub(super) struct Follower<'a> {
    lineup: Lineup<'a>,
    /// By seat.
    tracks: Vec<Track>,
    next_look: u64,
}

struct Track {
    fighter: Handle,
    /// Its rounds are counted from this pulse.
    arrived: u64,
    /// How many readings have been taken.
    readings: usize,
    pools: Vec<Gauge>,
}

struct Gauge {
    /// At the last look, which may not have been the last of its pulse.
    seen: i64,
    /// At the last reading.
    read: i64,
    tally: PoolTally,
}

impl Track {
    fn pulse_of(&self, reading: usize, round: u64) -> u64 {
        self.arrived.saturating_add(round_of(reading).saturating_mul(round))
    }

    fn take_reading(&mut self) {
        for gauge in &mut self.pools {
            let before = std::mem::replace(&mut gauge.read, gauge.seen);
            gauge.tally.add_change(self.readings, gauge.seen - before);
        }
        self.readings += 1;
    }
}

impl<'a> Follower<'a> {
    pub fn new(lineup: Lineup<'a>) -> Self {
        Self { lineup, tracks: Vec::new(), next_look: u64::MAX }
    }

    /// The dead keep what they had, but for their vital pools.
    fn look(&mut self, zone: &Zone) {
        let (pack, now) = (self.lineup.matchup.pack(), zone.now());
        self.next_look = u64::MAX;
        for track in &mut self.tracks {
            while track.pulse_of(track.readings, pack.rules.round) < now {
                track.take_reading();
            }
            let is_alive = zone.is_alive(track.fighter);
            for (pool, gauge) in track.pools.iter_mut().enumerate() {
                if !is_alive && pack.pools[pool].vital {
                    gauge.seen = 0;
                } else if let Some((value, _)) = zone.pool(track.fighter, PoolId::from(pool)) {
                    gauge.seen = value;
                }
            }
            let coming = [0, 1].map(|more| track.pulse_of(track.readings + more, pack.rules.round));
            let next = coming.into_iter().find(|&pulse| is_alive && pulse > now);
            self.next_look = self.next_look.min(next.unwrap_or(u64::MAX));
        }
    }

    /// What each has as the fight ends stands for all later readings.
    pub fn finish(mut self, zone: &Zone, courses: &mut Vec<Course>) {
        self.look(zone);
        courses.resize_with(courses.len().max(self.tracks.len()), Course::default);
        for (mut track, course) in self.tracks.into_iter().zip(courses) {
            track.take_reading();
            course.fights += 1;
            course.pools.resize_with(track.pools.len(), PoolTally::default);
            course.pools.iter_mut().zip(track.pools).for_each(|(sum, gauge)| *sum += gauge.tally);
        }
    }
}

impl Witness for Follower<'_> {
    fn command(&mut self, zone: &mut Zone, _: &dyn Fn() -> Command) {
        self.look(zone);
    }

    fn next_look(&self) -> u64 {
        self.next_look
    }

    fn arrival(&mut self, zone: &mut Zone, _: usize, fighters: &[Handle]) {
        for &fighter in fighters {
            let gauge = |pool| {
                let (seen, max) = zone.pool(fighter, PoolId::from(pool)).unwrap_or_default();
                Gauge { seen, read: 0, tally: PoolTally { max: max as u64, changes: Vec::new() } }
            };
            let pools = (0..self.lineup.matchup.pack().pools.len()).map(gauge).collect();
            self.tracks.push(Track { fighter, arrived: zone.now(), readings: 0, pools });
        }
        self.look(zone);
    }
}
