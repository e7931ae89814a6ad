//! A reload: a snapshot restored under another program.

use std::collections::HashMap;

use fracas_ir::PoolId;
use serde::Serialize;

use super::{Change, Missing, SaveError, find_renamed, report::Subject, restore::Restored};
use crate::{Event, EventKind, Program, Zone, world::SavedPool};

/// What a reload would report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReloadReport {
    /// What [`Zone::reload`] would return.
    pub missing: Vec<Missing>,
    /// What [`Zone::load_changes`] would then be.
    pub changes: Vec<Change>,
}

impl Zone {
    /// Swaps the running zone to a new program, and switches every script on again. On an error nothing
    /// has changed.
    ///
    /// An action whose ability or item no longer exists is cancelled, and a non-player whose creature no
    /// longer exists vanishes. These are told as events, and so is each pool that changes. See
    /// [`load_changes`](Self::load_changes) too.
    pub fn reload(&mut self, program: &Program) -> Result<Vec<Missing>, SaveError> {
        let (next, restored) = self.reloaded(program)?;
        Ok(self.give_way_to(next, restored))
    }

    /// What [`reload`](Self::reload) would report now, or its error. Nothing changes.
    pub fn try_reload(&self, program: &Program) -> Result<ReloadReport, SaveError> {
        let (_, Restored { report, .. }) = self.reloaded(program)?;
        Ok(ReloadReport { missing: report.missing, changes: report.changes })
    }

    fn reloaded(&self, program: &Program) -> Result<(Self, Restored), SaveError> {
        self.unless_waiting(SaveError::Waiting)?;
        let mut snapshot = self.take_snapshot();
        snapshot.switch_scripts_on();
        let (next, mut restored) = self.successor(program, snapshot)?;
        self.compare_pools(&next, &mut restored);
        Ok((next, restored))
    }

    /// It goes by the pools in play, since a snapshot may hold one as an earlier pack had it.
    fn compare_pools(&self, next: &Self, restored: &mut Restored) {
        let (old, new) = (self.program().linked(), next.program().linked());
        let mut forerunners = HashMap::new();
        for (index, name) in old.names.pools.iter().enumerate() {
            let pool: Option<PoolId> = find_renamed(new, "pool_defs", &new.pack.pools, name);
            let Some(pool) = pool.map(|pool| pool.index()) else { continue };
            if new.names.pools[pool] == *name || !forerunners.contains_key(&pool) {
                forerunners.insert(pool, index);
            }
        }

        restored.report.changes.retain(|change| change.section != "pool_defs");
        for slot in next.world().in_spawn_order() {
            let entity = &next.world()[slot];
            for (index, (name, &after)) in new.names.pools.iter().zip(entity.pools()).enumerate() {
                let before = forerunners.get(&index).map(|&old| self.world()[slot].pools()[old]);
                let subject = Some(Subject::new(&entity.name, "pool_defs", name));
                let both = [before, Some(after)].map(|pool| pool.map(SavedPool::from));
                restored.report.compare_pools(&subject, both);
                let before = before.unwrap_or_default();
                if (before.value, before.max) != (after.value, after.max) {
                    let (from, to, max) = (before.value, after.value, after.max);
                    restored.events.push(Event {
                        pulse: next.world().now,
                        actor: None,
                        target: next.view().party(slot),
                        room: Some(next.world().room_of(slot).name.clone()),
                        kind: EventKind::PoolChanged { pool: name.clone(), from, to, max },
                    });
                }
            }
        }
    }
}
