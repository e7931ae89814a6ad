//! Drained events, kept so that each viewer can be told them.

use std::collections::BTreeMap;

use fracas_runtime::{Event, Handle, Name, Narrator, Program, Replay, Who, Zone};
use serde::Deserialize;

use crate::{Error, read, write};

pub struct Batch {
    program: Program,
    events: Vec<Event>,
}

/// How to tell a batch.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Telling {
    viewer: Option<Who>,
    rolls: bool,
    author: bool,
    names: BTreeMap<Name, String>,
    /// Places in the batch: what the viewer is near enough to see.
    only: Option<Vec<usize>>,
}

impl Batch {
    pub fn drain(zone: &mut Zone) -> Self {
        Self { program: zone.program().clone(), events: zone.drain_events().collect() }
    }

    /// All that a replay tells, if it plays as it was recorded.
    pub fn replay(program: &Program, replay: &[u8]) -> Result<Self, Error> {
        let mut events = Vec::new();
        Replay::load(replay)?.play(program, |event| events.push(event))?;
        Ok(Self { program: program.clone(), events })
    }

    pub fn to_json(&self) -> String {
        write(&self.events)
    }

    /// A list of lines, each with its `pulse`, `text` and `tone`.
    pub fn narrate(&self, options: &str) -> Result<String, Error> {
        let Telling { viewer, rolls, author, names, only } = read("narration options", options)?;
        // One who took no part has no handle here, and is still no author.
        let is_for_author = author && viewer.is_none();
        let mut narrator = Narrator::new(&self.program).with_rolls(rolls).for_author(is_for_author);
        names.into_iter().for_each(|(entity, name)| narrator.set_name(entity, name));
        let chosen = only.map(|places| self.choose(&places)).transpose()?;
        let viewer = viewer.and_then(|viewer| self.handle(&viewer));
        Ok(write(&narrator.story(chosen.as_ref().unwrap_or(&self.events), viewer)))
    }

    fn choose(&self, places: &[usize]) -> Result<Vec<Event>, Error> {
        let event = |&place: &usize| {
            self.events.get(place).cloned().ok_or_else(|| {
                let why = format!("there is no event {place} among {}", self.events.len());
                Error::not_found("no_event", why)
            })
        };
        places.iter().map(event).collect()
    }

    /// From the events rather than the zone, which the viewer may have left. One who has no part in
    /// them is an onlooker.
    fn handle(&self, viewer: &Who) -> Option<Handle> {
        let parties = self.events.iter().flat_map(|event| [&event.actor, &event.target]).flatten();
        let party = parties.rev().find(|party| match viewer {
            Who::Name(name) => party.name == *name,
            other => Who::Handle(party.handle) == *other,
        });
        party.map(|party| party.handle)
    }
}
