//! Building a zone from a snapshot, trusting nothing in it.

mod seats;
mod ties;

use std::collections::BTreeSet;

use super::{
    Missing, SaveError,
    dress::Loader,
    snapshot::{Resident, Snapshot},
};
use crate::{
    Event, Program, Zone,
    rules::Exec,
    world::{NOBODY, Slot},
};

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
        self.outbox
            .events
            .extend(events.into_iter().filter(|event| event.kind.mask().intersects(mask)));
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
