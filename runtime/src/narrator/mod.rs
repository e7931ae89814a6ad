//! Events as English. The rules know nothing of it, and an engine may as well write its own.

mod blows;
mod english;
mod sentences;
mod unsaid;

use std::collections::BTreeMap;

use fracas_ir::Pack;
use serde::Serialize;

use crate::{Audience, Event, Handle, Name, Program};

/// Turns events into text for the actor, the victim or the room. Its wording may improve between
/// releases.
#[derive(Clone, Debug)]
pub struct Narrator {
    program: Program,
    rolls: bool,
    is_for_author: bool,
    names: BTreeMap<Name, String>,
}

/// One line of a [story](Narrator::story).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// When it happened.
    pub pulse: u64,
    /// It holds no control character but line breaks.
    pub text: String,
    /// How it might be styled.
    pub tone: Tone,
}

/// What sort of thing a [`Line`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// A new round.
    Heading,
    /// The ordinary course of a fight.
    Plain,
    /// A critical hit, a fall or a death.
    Dramatic,
    /// Dice and bookkeeping.
    Aside,
    /// A rule went wrong.
    Fault,
}

impl Narrator {
    /// It calls each entity by its creature's `name`, else by the creature.
    pub fn new(program: &Program) -> Self {
        Self {
            program: program.clone(),
            rolls: false,
            is_for_author: false,
            names: BTreeMap::new(),
        }
    }

    /// Tells everyone every roll, whatever its visibility, and the pool changes and cooldowns that
    /// are otherwise left out.
    #[must_use]
    pub fn with_rolls(self, rolls: bool) -> Self {
        Self { rolls, ..self }
    }

    /// Makes a [story](Self::story) with no viewer the pack's author's, and not an onlooker's. It adds
    /// `log` and `fault` events and, [with rolls](Self::with_rolls), `custom` events and the
    /// messages that are for one entity. No player should be shown it.
    #[must_use]
    pub fn for_author(self, is_for_author: bool) -> Self {
        Self { is_for_author, ..self }
    }

    /// Calls the entity that was spawned `as` this by a name of its own, such as a player's.
    pub fn set_name(&mut self, entity: impl Into<Name>, name: impl Into<String>) {
        self.names.insert(entity.into(), name.into());
    }

    /// Undoes [`set_name`](Self::set_name), as when a player logs out.
    pub fn forget_name(&mut self, entity: &str) {
        self.names.remove(entity);
    }

    /// One event as one of its parties or an onlooker is told it, if they are told anything.
    pub fn tell(&self, event: &Event, audience: Audience) -> Option<String> {
        let viewer = match audience {
            Audience::Actor => Some(event.actor.as_ref()?.handle),
            Audience::Victim => Some(event.target.as_ref()?.handle),
            Audience::Room => None,
        };
        self.lines(std::slice::from_ref(event), viewer, false).pop().map(|line| line.text)
    }

    /// A run of events as `viewer` is told it, or with `None` an onlooker.
    ///
    /// A swing, its damage and the health that is left become one line. Which events the viewer is
    /// near enough to see is for the engine to decide.
    pub fn story(&self, events: &[Event], viewer: Option<Handle>) -> Vec<Line> {
        self.lines(events, viewer, self.is_for_author && viewer.is_none())
    }

    fn lines(&self, events: &[Event], viewer: Option<Handle>, to_author: bool) -> Vec<Line> {
        let mut teller = Teller { narrator: self, viewer, to_author, events, next: 0 };
        let mut lines = Vec::new();
        while let Some(event) = teller.take_if(|_| true) {
            if let Some((tone, text)) = teller.sentence(event) {
                let is_hidden = |letter: char| letter.is_control() && letter != '\n';
                let text = english::capital(&text).replace(is_hidden, " ");
                lines.push(Line { pulse: event.pulse, text, tone });
            }
        }
        lines
    }
}

/// A story part of the way through.
struct Teller<'a> {
    narrator: &'a Narrator,
    viewer: Option<Handle>,
    to_author: bool,
    events: &'a [Event],
    next: usize,
}

impl<'a> Teller<'a> {
    fn pack(&self) -> &'a Pack {
        crate::probe::pack(&self.narrator.program)
    }

    /// The next event, if it is wanted: it then gets no sentence of its own.
    fn take_if(&mut self, wanted: impl Fn(&Event) -> bool) -> Option<&'a Event> {
        let event = self.events.get(self.next).filter(|event| wanted(event))?;
        self.next += 1;
        Some(event)
    }
}
