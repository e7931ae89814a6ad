//! The same fights under many conditions: what `tune`, `weights` and `matrix` share.
//!
//! Threads hand back only sums of whole numbers, so no result depends on how many there are.

mod faults;
mod measure;
mod sample;
pub(crate) mod stat;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

pub use faults::{Fault, FaultLog, Place};
pub use measure::{Estimate, Measure};
pub use sample::Reading;
pub(crate) use sample::{Pairs, Sample};

use crate::matchup::{First, Matchup, MatchupError};
use crate::sim::{Arena, Played, SimError};

/// The most fights that a thread takes at a time.
const MOST_IN_A_SHARE: u64 = 2_048;
/// So that a thread whose fights were short finds more to do.
const SHARES_FOR_A_THREAD: u64 = 8;

#[derive(Debug, thiserror::Error)]
pub enum TrialError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("it was stopped")]
    Stopped,
}

impl From<MatchupError> for TrialError {
    fn from(error: MatchupError) -> Self {
        Self::Sim(error.into())
    }
}

/// Follows the work, from any of its threads.
pub trait Watcher: Sync {
    /// How many fights there will be in all, as far as is known.
    fn expect(&self, _fights: u64) {}

    fn played(&self, _more: u64) {}

    fn is_stopped(&self) -> bool {
        false
    }
}

impl Watcher for () {}

/// Setting it stops the work.
impl Watcher for AtomicBool {
    fn is_stopped(&self) -> bool {
        self.load(Relaxed)
    }
}

/// What an answer was measured under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub pack: String,
    pub seed: u64,
    pub first: First,
    pub measure: Measure,
    /// What each number that was set came to.
    pub set: BTreeMap<String, f64>,
    /// By creature, the rules that an importer left out.
    pub not_imported: BTreeMap<String, Vec<String>>,
    pub faults: FaultLog,
}

pub struct Trials<'a> {
    seed: u64,
    /// For each condition; at least 1.
    pub(crate) fights: u64,
    threads: rayon::ThreadPool,
    pub(crate) watcher: &'a dyn Watcher,
}

impl<'a> Trials<'a> {
    pub fn new(
        seed: u64,
        fights: NonZero<u64>,
        threads: NonZero<usize>,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, SimError> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build()?;
        Ok(Self { seed, fights: fights.get(), threads, watcher })
    }

    pub(crate) fn conditions(&self, matchup: &Matchup, measure: Measure) -> Conditions {
        Conditions {
            pack: matchup.pack().name().to_owned(),
            seed: self.seed,
            first: matchup.first(),
            measure,
            set: matchup.settings(),
            not_imported: matchup.not_imported(),
            faults: FaultLog::default(),
        }
    }

    /// Calls `work` for each of `cases` with ranges that make up `fights`, on every thread, and gives
    /// the results to `keep` in any order. Of several errors, that of the earliest fights is returned.
    pub(crate) fn spread<T>(
        &self,
        cases: usize,
        fights: Range<u64>,
        work: impl Fn(usize, Range<u64>) -> Result<T, TrialError> + Sync,
        keep: impl FnMut(usize, T) + Send,
    ) -> Result<(), TrialError> {
        let count = fights.end - fights.start;
        let wanted = self.threads.current_num_threads() as u64 * SHARES_FOR_A_THREAD;
        let size = count.div_ceil(wanted.div_ceil(cases.max(1) as u64)).clamp(1, MOST_IN_A_SHARE);
        let shares = count.div_ceil(size);
        let (next, has_failed, keep) =
            (AtomicU64::new(0), AtomicBool::new(false), Mutex::new(keep));
        let failures = self.threads.broadcast(|_| {
            while !has_failed.load(Relaxed) {
                let job = next.fetch_add(1, Relaxed);
                let case = job.checked_div(shares).filter(|&case| case < cases as u64)? as usize;
                let start = fights.start + job % shares * size;
                match work(case, start..start.saturating_add(size).min(fights.end)) {
                    Ok(done) => keep.lock().unwrap_or_else(PoisonError::into_inner)(case, done),
                    Err(error) => {
                        has_failed.store(true, Relaxed);
                        return Some((job, error));
                    }
                }
            }
            None
        });
        let earliest = failures.into_iter().flatten().min_by_key(|failure| failure.0);
        earliest.map_or(Ok(()), |failure| Err(failure.1))
    }

    /// On this thread. `place` says where a fault was, if there is one.
    pub(crate) fn play(
        &self,
        matchup: &Matchup,
        fights: Range<u64>,
        place: impl Fn() -> Place,
        mut see: impl FnMut(Played),
    ) -> Result<FaultLog, TrialError> {
        let mut arena = Arena::new(matchup)?;
        for index in fights.clone() {
            if self.watcher.is_stopped() {
                return Err(TrialError::Stopped);
            }
            see(arena.fight(self.seed, index)?);
        }
        self.watcher.played(fights.end - fights.start);
        Ok(FaultLog::new(arena.faults(), place))
    }
}
