//! The `events` and `no_events` steps, and the faults that must be named.

use fracas_compiler::Location;
use fracas_compiler::internal::scenario::EventPattern;
use fracas_ir::math::TOLERANCE;
use fracas_runtime::{Event, EventKind};
use serde_json::Value;

use super::{Verdict, fail, with_help};

const MOST_SHOWN: usize = 4;
const MOST_NAMED: usize = 40;

/// What happened during the last command or `run`.
#[derive(Default)]
pub(super) struct Recent {
    events: Vec<Event>,
    /// Those that no `events` step has named yet, each with the step that raised it.
    faults: Vec<(Event, Location)>,
}

impl Recent {
    pub fn add(&mut self, events: &[Event], step: &Location) {
        let faults = events.iter().filter(|event| matches!(event.kind, EventKind::Fault { .. }));
        self.faults.extend(faults.map(|fault| (fault.clone(), step.clone())));
        self.events.extend_from_slice(events);
    }

    /// Makes way for the next command, unless a fault has gone unnamed.
    pub fn close(&mut self) -> Verdict {
        self.events.clear();
        let Some((Event { kind: EventKind::Fault { message, file, line, .. }, .. }, step)) =
            self.faults.first()
        else {
            return Ok(());
        };
        let place = file.as_ref().zip(*line).map(|(file, line)| format!(" at {file}:{line}"));
        let label = format!("this raised a fault{}", place.unwrap_or_default());
        let fault = fail(step, format!("a rule went wrong: {message}"), label);
        Err(with_help(fault, "if that is meant, follow this step with `events: [fault]`"))
    }

    pub fn require(&mut self, patterns: &[EventPattern]) -> Verdict {
        let mut rest = self.events.iter();
        for pattern in patterns {
            if rest.any(|event| matches(pattern, event)) {
                continue;
            }
            let label = match self.events.iter().any(|event| matches(pattern, event)) {
                true => "not after the events listed before it",
                false => "the last command raised no such event",
            };
            let missing =
                fail(&pattern.location, format!("`{}` did not occur", pattern.event), label);
            return Err(with_help(missing, self.instead_of(pattern)));
        }
        self.faults.retain(|(fault, _)| !patterns.iter().any(|pattern| matches(pattern, fault)));
        Ok(())
    }

    pub fn forbid(&self, patterns: &[EventPattern]) -> Verdict {
        for pattern in patterns {
            if let Some(event) = self.events.iter().find(|event| matches(pattern, event)) {
                let message = format!("`{}` occurred", pattern.event);
                let unwanted = fail(&pattern.location, message, "the last command raised this");
                return Err(with_help(unwanted, format!("it was {}", json(event))));
            }
        }
        Ok(())
    }

    fn instead_of(&self, pattern: &EventPattern) -> String {
        let alike = self.events.iter().filter(|event| event.kind.name() == pattern.event);
        let alike: Vec<_> = alike.take(MOST_SHOWN).map(|event| json(event).to_string()).collect();
        if !alike.is_empty() && !pattern.fields.is_empty() {
            return format!("its `{}` events were {}", pattern.event, alike.join(", "));
        }
        let names = self.events.iter().map(|event| event.kind.name());
        match names.take(MOST_NAMED).collect::<Vec<_>>() {
            names if names.is_empty() => "it raised no events at all".to_owned(),
            names if names.len() < self.events.len() => {
                format!("it raised {}, ...", names.join(", "))
            }
            names => format!("it raised {}", names.join(", ")),
        }
    }
}

fn json(event: &Event) -> Value {
    serde_json::to_value(event).expect("events have only text for keys")
}

fn matches(pattern: &EventPattern, event: &Event) -> bool {
    event.kind.name() == pattern.event && {
        let event = json(event);
        pattern.fields.iter().all(|(key, wanted)| agrees(wanted, &event[key]))
    }
}

/// `5` is `5.0`, and a map need only give some of its keys.
fn agrees(wanted: &Value, found: &Value) -> bool {
    match (wanted, found) {
        (Value::Number(wanted), Value::Number(found)) => {
            wanted.as_f64().zip(found.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= TOLERANCE)
        }
        // YAML reads `text: 5` as a number.
        (Value::Number(_) | Value::Bool(_), Value::String(found)) => {
            found.parse::<Value>().is_ok_and(|read| read == *wanted)
        }
        (Value::Array(wanted), Value::Array(found)) => {
            wanted.len() == found.len() && wanted.iter().zip(found).all(|(a, b)| agrees(a, b))
        }
        (Value::Object(wanted), Value::Object(_)) => {
            wanted.iter().all(|(key, wanted)| agrees(wanted, &found[key]))
        }
        _ => wanted == found,
    }
}
