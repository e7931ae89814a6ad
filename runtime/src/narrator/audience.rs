//! One batch of events for many viewers, each hearing its own room.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::teller::Teller;
use super::{Line, Narrator, UnknownLanguage};
use crate::{Event, EventKind, Handle, Name, Party, Who, Zone};

/// One who is told what happens in its room.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Viewer {
    /// The entity who is "you".
    pub entity: Who,
    /// Left out, the narrator's.
    pub language: Option<String>,
}

impl Viewer {
    /// It is told in the narrator's language.
    pub fn new(entity: impl Into<Who>) -> Self {
        Self { entity: entity.into(), language: None }
    }

    /// Sets [`language`](field@Self::language).
    #[must_use]
    pub fn language(self, language: impl Into<String>) -> Self {
        Self { language: Some(language.into()), ..self }
    }
}

/// What each of many viewers is told. A line that several hear is held once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stories {
    /// Every line that someone hears.
    lines: Vec<Line>,
    /// For each viewer, in the order that they were given, the places of its lines in `lines`.
    heard: Vec<Vec<usize>>,
}

impl Stories {
    /// The lines of the viewer at this place among those that were given.
    pub fn of(&self, viewer: usize) -> impl Iterator<Item = &Line> {
        self.heard.get(viewer).into_iter().flatten().map(|&line| &self.lines[line])
    }
}

impl Narrator {
    /// The events of a drain, as each viewer is told those of the room that it was in at the time.
    ///
    /// Call it before `zone` is sent another command: rooms are worked back from where the viewers now
    /// are, by the `moved` and `respawned` events. One who has left the zone is told up to the last
    /// thing that happened to it. A round is announced only to those who hear some of it.
    pub fn stories(
        &self,
        zone: &Zone,
        events: &[Event],
        viewers: &[Viewer],
    ) -> Result<Stories, UnknownLanguage> {
        let mut hall = Hall::new(Teller::new(self, events, None), zone, viewers)?;
        let mut next = 0;
        while next < events.len() {
            let after = hall.tell(next);
            (next..after).for_each(|place| hall.see_off(place));
            next = after;
        }
        Ok(hall.stories)
    }
}

/// A viewer, as the story has gone so far.
struct Listener<'a> {
    language: usize,
    room: Option<&'a Name>,
    /// The last round that it was told of, by the place of its event.
    round: Option<usize>,
}

struct Hall<'a> {
    teller: Teller<'a>,
    listeners: Vec<Listener<'a>>,
    /// One entity may be viewed in several languages.
    of_entity: HashMap<Handle, Vec<usize>>,
    /// By room, then by language.
    present: HashMap<&'a Name, BTreeMap<usize, BTreeSet<usize>>>,
    /// Those who are no longer in the zone, by the place of their last event.
    leaving: HashMap<usize, Vec<usize>>,
    /// The place of the latest round's event, and its line in each language that has needed it.
    round: Option<(usize, HashMap<usize, Option<usize>>)>,
    stories: Stories,
}

impl<'a> Hall<'a> {
    fn new(
        teller: Teller<'a>,
        zone: &'a Zone,
        viewers: &[Viewer],
    ) -> Result<Self, UnknownLanguage> {
        let (narrator, trails) = (teller.narrator, Trails::of(teller.events));
        let stories = Stories { lines: Vec::new(), heard: vec![Vec::new(); viewers.len()] };
        let (listeners, of_entity, present, leaving, round) = Default::default();
        let mut hall = Self { teller, listeners, of_entity, present, leaving, round, stories };
        for (seat, Viewer { entity, language }) in viewers.iter().enumerate() {
            let chosen = language.as_ref().map(|it| narrator.program.choose_language(it));
            let language = chosen.transpose()?.unwrap_or(narrator.language);
            hall.listeners.push(Listener { language, room: None, round: None });
            let in_the_zone = zone.entity(entity.clone());
            let handle = in_the_zone.map(|it| it.handle()).or_else(|| trails.handle(entity));
            let Some(handle) = handle else { continue };
            let trail = trails.by_entity.get(&handle);
            let last_room = match (in_the_zone, trail) {
                (Some(entity), _) => Some(entity.room()),
                (None, None) => None,
                (None, Some(trail)) => {
                    hall.leaving.entry(trail.last_event).or_default().push(seat);
                    trail.first_room
                }
            };
            hall.of_entity.entry(handle).or_default().push(seat);
            hall.put(seat, trail.and_then(|trail| trail.first_left).or(last_room));
        }
        Ok(hall)
    }

    fn put(&mut self, seat: usize, room: Option<&'a Name>) {
        let language = self.listeners[seat].language;
        let left = std::mem::replace(&mut self.listeners[seat].room, room);
        if let Some(languages) = left.and_then(|room| self.present.get_mut(room)) {
            languages.entry(language).or_default().remove(&seat);
            languages.retain(|_, seats| !seats.is_empty());
        }
        if let Some(room) = room {
            self.present.entry(room).or_default().entry(language).or_default().insert(seat);
        }
    }

    fn see_off(&mut self, event: usize) {
        for seat in self.leaving.remove(&event).unwrap_or_default() {
            self.put(seat, None);
        }
    }

    /// Tells the event at this place, and gives that of the next which is still untold.
    fn tell(&mut self, place: usize) -> usize {
        let events = self.teller.events;
        let event = &events[place];
        if let Some((mover, _)) = room_left(event) {
            for seat in self.of_entity.get(&mover.handle).cloned().unwrap_or_default() {
                self.put(seat, event.room.as_ref());
            }
        }
        match (&event.kind, &event.room) {
            (EventKind::Round { .. }, _) => self.round = Some((place, HashMap::new())),
            (EventKind::Moved { from, .. }, Some(room)) if from != room => {
                self.tell_room(place, from, "leaving");
                return self.tell_room(place, room, "arriving");
            }
            (_, Some(room)) => return self.tell_room(place, room, "both"),
            (_, None) => {}
        }
        place + 1
    }

    fn tell_room(&mut self, place: usize, room: &'a Name, seen: &'static str) -> usize {
        let Some(languages) = self.present.remove(room) else { return place + 1 };
        let (events, mut after) = (self.teller.events, place + 1);
        let parties = parties(&events[place]).filter_map(|party| {
            let seats = self.of_entity.get(&party.handle)?.iter();
            Some(seats.map(|&seat| (seat, party.handle)))
        });
        let mut parties: BTreeMap<usize, Handle> = parties.flatten().collect();
        parties.retain(|&seat, _| self.listeners[seat].room == Some(room));
        for (&seat, &viewer) in &parties {
            let mut teller = self.teller_at(place, self.listeners[seat].language);
            teller.viewer = Some(viewer);
            after = self.speak(teller, [seat].into_iter());
        }
        for (&language, seats) in &languages {
            let onlookers = seats.iter().copied().filter(|seat| !parties.contains_key(seat));
            if onlookers.clone().next().is_some() {
                after = self.speak(Teller { seen, ..self.teller_at(place, language) }, onlookers);
            }
        }
        self.present.insert(room, languages);
        after
    }

    fn teller_at(&self, next: usize, language: usize) -> Teller<'a> {
        Teller { next, voice: self.teller.narrator.voice(language), ..self.teller }
    }

    /// Formats one line for all these seats, and gives the place of the next event.
    fn speak(&mut self, mut teller: Teller<'a>, seats: impl Iterator<Item = usize>) -> usize {
        if let Some(line) = teller.next_line() {
            let (pulse, line) = (line.pulse, self.keep(line));
            for seat in seats {
                let heading = self.heading(seat, pulse);
                self.stories.heard[seat].extend(heading.into_iter().chain([line]));
            }
        }
        teller.next
    }

    /// The line of the round that began at this pulse, unless the seat has had it.
    fn heading(&mut self, seat: usize, pulse: u64) -> Option<usize> {
        let (place, lines) = self.round.as_ref()?;
        let (place, language) = (*place, self.listeners[seat].language);
        let is_now = self.teller.events[place].pulse == pulse;
        if !is_now || self.listeners[seat].round.replace(place) == Some(place) {
            return None;
        }
        if let Some(&line) = lines.get(&language) {
            return line;
        }
        let line = self.teller_at(place, language).next_line().map(|line| self.keep(line));
        self.round.as_mut()?.1.insert(language, line);
        line
    }

    fn keep(&mut self, line: Line) -> usize {
        self.stories.lines.push(line);
        self.stories.lines.len() - 1
    }
}

/// What a batch shows of where its parties have been.
#[derive(Default)]
struct Trails<'a> {
    by_entity: HashMap<Handle, Trail<'a>>,
    /// The last to have had each name.
    by_name: HashMap<&'a Name, Handle>,
}

struct Trail<'a> {
    /// That of the first event that is where it was.
    first_room: Option<&'a Name>,
    /// The one that it first moved from.
    first_left: Option<&'a Name>,
    last_event: usize,
}

impl<'a> Trails<'a> {
    fn of(events: &'a [Event]) -> Self {
        let mut trails = Self::default();
        for (place, event) in events.iter().enumerate() {
            let (actor, target) = (event.actor.as_ref(), event.target.as_ref());
            let there = if event.kind.mask().is_at_the_actor() { actor } else { target };
            let Some(party) = there else { continue };
            let new =
                Trail { first_room: event.room.as_ref(), first_left: None, last_event: place };
            let trail = trails.by_entity.entry(party.handle).or_insert(new);
            trail.first_left = trail.first_left.or(room_left(event).map(|(_, room)| room));
            trail.last_event = place;
            trails.by_name.insert(&party.name, party.handle);
        }
        trails
    }

    fn handle(&self, entity: &Who) -> Option<Handle> {
        match entity {
            Who::Name(name) => self.by_name.get(name).copied(),
            Who::Handle(handle) => Some(*handle),
            Who::Nobody => None,
        }
    }
}

/// Who moves in an event, and from where.
fn room_left(event: &Event) -> Option<(&Party, &Name)> {
    let (EventKind::Moved { from, .. } | EventKind::Respawned { from, .. }) = &event.kind else {
        return None;
    };
    Some((event.target.as_ref()?, from))
}

/// All who might be "you" in its line.
fn parties(event: &Event) -> impl Iterator<Item = &Party> {
    let third = match &event.kind {
        EventKind::Reaction { redirected_to, .. } => redirected_to.as_ref(),
        EventKind::Message { about, .. } => about.as_deref(),
        _ => None,
    };
    event.actor.iter().chain(&event.target).chain(third)
}
