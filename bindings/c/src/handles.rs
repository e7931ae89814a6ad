//! Handles are numbers that are never used twice, so a stale one is an error and not a wild pointer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock};

use crate::reply::{Failure, FracasStatus, Outcome};

/// Shared by every kind, so that no program has a zone's number.
static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// The live things of one kind. A call works on a clone, so freeing never pulls one from under it.
pub struct Handles<T> {
    kind: &'static str,
    live: RwLock<BTreeMap<u64, T>>,
}

impl<T: Clone> Handles<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, live: RwLock::new(BTreeMap::new()) }
    }

    pub fn add(&self, thing: T) -> u64 {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        self.live.write().unwrap_or_else(PoisonError::into_inner).insert(id, thing);
        id
    }

    pub fn get(&self, id: u64) -> Outcome<T> {
        let thing = self.live.read().unwrap_or_else(PoisonError::into_inner).get(&id).cloned();
        thing.ok_or_else(|| self.bad(id))
    }

    pub fn free(&self, id: u64) -> Outcome {
        // It is dropped once the lock is let go.
        let thing = self.live.write().unwrap_or_else(PoisonError::into_inner).remove(&id);
        thing.map(drop).ok_or_else(|| self.bad(id))
    }

    fn bad(&self, id: u64) -> Failure {
        let kind = self.kind;
        let why = match id {
            0 => format!("the {kind} handle is null"),
            _ => format!("handle {id} has been freed, or never was a {kind}'s"),
        };
        Failure::new(FracasStatus::FracasBadHandle, "bad_handle", why)
    }
}
