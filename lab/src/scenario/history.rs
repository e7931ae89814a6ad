//! What a failed scenario shows of its past: the end of the fight, and where each roll went.

use std::collections::VecDeque;

use fracas_compiler::internal::scenario::Step;
use fracas_runtime::probe::{self, Upshot};
use fracas_runtime::{Event, Narrator, Tone, Zone};
use serde::Serialize;

use super::rolls::{Draw, Rolls};

/// A long fight is shown by its end.
const MOST_LINES: usize = 60;
/// Enough for that many lines, though many events have none.
const MOST_ENTRIES: usize = 2_000;
/// Enough to hold the next sentence.
const EVENTS_AFTER_A_DRAW: usize = 8;

/// A queued roll, and the draw that it met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TakenRoll {
    /// As it was written.
    pub roll: String,
    /// Of the step that drew.
    pub line: u32,
    /// In words.
    pub draw: String,
}

#[derive(Default)]
pub(super) struct History<'a> {
    entries: VecDeque<Entry<'a>>,
    is_cut: bool,
    draws: Vec<Noted<'a>>,
}

enum Entry<'a> {
    Step(&'a Step),
    Event(Box<Event>),
}

struct Noted<'a> {
    step: &'a Step,
    draw: Draw,
    /// The base that it went into, in words.
    base: Option<String>,
    sequel: Vec<Event>,
}

impl<'a> History<'a> {
    pub fn begin(&mut self, step: &'a Step) {
        self.push(Entry::Step(step));
    }

    pub fn add(&mut self, event: Event) {
        self.push(Entry::Event(Box::new(event)));
    }

    fn push(&mut self, entry: Entry<'a>) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
            self.is_cut = true;
        }
        self.entries.push_back(entry);
    }

    /// `events` have just been drained from the zone.
    pub fn note_draws(&mut self, step: &'a Step, zone: &mut Zone, events: &[Event]) {
        for draw in Rolls::of(zone).take_draws() {
            let base = match draw.upshot {
                Some(Upshot::Base(attr, owner)) => {
                    let attr = &probe::pack(zone.program())[attr].name;
                    let gloss = if attr == "combat_order" { " (initiative)" } else { "" };
                    let owner = zone.entity(owner).map(|owner| format!(" of {}", owner.name()));
                    Some(format!("the {attr}{gloss}{}", owner.unwrap_or_default()))
                }
                _ => None,
            };
            let sequel = events.iter().skip(draw.told).take(EVENTS_AFTER_A_DRAW).cloned().collect();
            self.draws.push(Noted { step, draw, base, sequel });
        }
    }

    pub fn fight_so_far(&self, narrator: &Narrator) -> Vec<String> {
        let (mut lines, mut events) = (Vec::new(), Vec::new());
        let tell = |events: Vec<Event>| {
            narrator.story(&events, None).into_iter().map(|line| format!("  {}", line.text))
        };
        for entry in &self.entries {
            match entry {
                Entry::Event(event) => events.push(Event::clone(event)),
                Entry::Step(step) => {
                    lines.extend(tell(std::mem::take(&mut events)));
                    let written = step.location.text().lines().next().unwrap_or_default();
                    lines.push(format!("> {written}"));
                }
            }
        }
        lines.extend(tell(events));
        let earlier = lines.len().saturating_sub(MOST_LINES);
        if self.is_cut || earlier > 1 {
            lines.splice(..earlier, ["(earlier lines are left out)".to_owned()]);
        }
        lines
    }

    pub fn rolls(&self, narrator: &Narrator) -> Vec<TakenRoll> {
        let taken = |Noted { step, draw, base, sequel }: &Noted| {
            let next = narrator.story(sequel, None).into_iter().find(|it| it.tone != Tone::Heading);
            let purpose = match (base, draw.upshot, next) {
                (Some(base), ..) => format!(" for {base}"),
                (_, Some(_), Some(check)) => format!(" in: {}", check.text),
                (_, None, Some(next)) => format!(" before: {}", next.text),
                (.., None) => String::new(),
            };
            let misfit = if draw.fitted { "" } else { "it does not fit " };
            TakenRoll {
                roll: Rolls::written(&[draw.roll]),
                line: step.location.line(),
                draw: format!("{misfit}{}{purpose}", draw.asked),
            }
        };
        self.draws.iter().map(taken).collect()
    }
}
