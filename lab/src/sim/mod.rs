//! Many fights.

mod baseline;
mod scorer;
mod summary;
mod sweep;
mod tally;

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use fracas_runtime::probe::Probe;
use fracas_runtime::{Command, Event, EventKind, EventMask, Zone};

pub use baseline::{Baseline, BaselineError, Comparison};
pub(crate) use summary::as_map;
pub use summary::{Share, SideSummary, Spread, Summary};
pub use sweep::{Curve, Point, Sweep};
pub use tally::{Faults, SideTally, Tally};

use crate::matchup::{Bout, Lineup, Matchup, MatchupError, Stage, fight_seed};
use scorer::Scorer;

/// A swing's outcomes, in the order of [`fracas_runtime::Outcome`].
pub(crate) const OUTCOMES: [&str; 4] = ["miss", "avoided", "hit", "crit"];
/// The most fights that a thread takes at a time.
const BATCH: u64 = 1_024;

#[derive(Debug, thiserror::Error)]
pub enum SimError {
    #[error(transparent)]
    Matchup(#[from] MatchupError),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Plays the fights with these indices. The result depends on neither `threads` nor how a longer
/// range was cut up: [`Tally`]s add exactly.
///
/// `progress` is told how many more fights are done, from any of the threads.
pub fn simulate(
    matchup: &Matchup,
    seed: u64,
    fights: Range<u64>,
    threads: NonZero<usize>,
    progress: impl Fn(u64) + Sync,
) -> Result<Tally, SimError> {
    let count = fights.end.saturating_sub(fights.start);
    let threads = count.clamp(1, threads.get() as u64);
    let size = (count / threads / 256).clamp(1, BATCH);
    let taken = AtomicU64::new(0);
    let next_batch = || {
        let done =
            taken.fetch_add(1, Ordering::Relaxed).checked_mul(size).filter(|&n| n < count)?;
        let start = fights.start + done;
        Some(start..start + size.min(count - done))
    };
    let work = || play(matchup, seed, std::iter::from_fn(next_batch), &progress);
    if threads == 1 {
        return Ok(work()?);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build()?;
    Ok(pool.broadcast(|_| work()).into_iter().sum::<Result<Tally, _>>()?)
}

/// One thread's share.
fn play(
    matchup: &Matchup,
    seed: u64,
    batches: impl Iterator<Item = Range<u64>>,
    progress: impl Fn(u64),
) -> Result<Tally, MatchupError> {
    let mut rings = [Ring::new(matchup, 0)?, Ring::new(matchup, 1)?];
    let mut tally = Tally::default();
    for batch in batches {
        for index in batch.clone() {
            rings[matchup.first().in_fight(index)].fight(seed, index, &mut tally)?;
        }
        progress(batch.end - batch.start);
    }
    for ring in &mut rings {
        scorer(&mut ring.zone).write_to(&mut tally, ring.stage.lineup);
    }
    Ok(tally)
}

/// Where the fights that one side leads are played. A zone resets cheaply only to its own last
/// template, so each side has a ring.
struct Ring<'a> {
    stage: Stage<'a>,
    zone: Zone,
    fell: Vec<Option<u64>>,
}

impl<'a> Ring<'a> {
    fn new(matchup: &'a Matchup, leader: usize) -> Result<Self, MatchupError> {
        let lineup = Lineup::new(matchup, leader);
        let mut zone = Zone::new(matchup.program(), 0);
        zone.subscribe(EventMask::FAULT);
        zone.set_scorekeeper(Box::new(Scorer::new(lineup)));
        Ok(Self { stage: Stage::new(lineup)?, zone, fell: Vec::new() })
    }

    #[inline]
    fn fight(&mut self, seed: u64, index: u64, tally: &mut Tally) -> Result<(), MatchupError> {
        let Self { stage, zone, fell } = self;
        stage.set(zone, fight_seed(seed, index))?;
        let (lineup, fighters) = (stage.lineup, &stage.fighters[..]);
        let full_health = [0, 1].map(|side| health(zone, &fighters[lineup.seats(side)]).1);
        scorer(zone).begin_fight(&stage.borne);

        let witness = |zone: &mut Zone, _: &dyn Fn() -> Command| tally.count_faults(zone, index);
        let ending = Bout { lineup, zone, fighters, fell, witness }.play();
        tally.count_faults(zone, index);

        scorer(zone).end_fight(ending, fell);
        if let Some(side) = ending.winner {
            let (left, _) = health(zone, &fighters[lineup.seats(side)]);
            tally.sides[side].count_win(left, full_health[side]);
        }
        Ok(())
    }
}

fn scorer(zone: &mut Zone) -> &mut Scorer {
    zone.scorekeeper().expect("a reset keeps the scorekeeper")
}

/// What the living have in their primary pools, and what they could have.
fn health(zone: &Zone, fighters: &[fracas_runtime::Handle]) -> (u64, u64) {
    let living = fighters.iter().filter(|&&fighter| zone.is_alive(fighter));
    living.fold((0, 0), |(left, full), &fighter| {
        let (value, max) = zone.health(fighter);
        (left + value.max(0) as u64, full + max.max(0) as u64)
    })
}

pub(crate) fn describe_fault(event: &Event) -> Option<String> {
    let EventKind::Fault { message, file, line, .. } = &event.kind else { return None };
    Some(match (file, line) {
        (Some(file), Some(line)) => format!("{file}:{line}: {message}"),
        _ => message.clone(),
    })
}
