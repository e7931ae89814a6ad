//! Commands as a scenario's YAML, each followed by what it changed.

use std::collections::BTreeMap;

use fracas_runtime::{Command, EntityView, Event, EventKind, Name, Program, Refusal, Zone};
use serde_json::{Value, json};

use super::words::is_name;

const MOST_EVENTS: usize = 4;
const COLUMNS: usize = 100;

/// What can be expected of one entity, by the formula that reads it. What is absent reads 0.
type Facts = BTreeMap<String, f64>;

#[derive(Default)]
struct Draft {
    cast: Vec<String>,
    steps: Vec<String>,
    has_a_check: bool,
}

/// The commands are played afresh, so that the expectations hold under `program` as it is now.
pub fn write<'a>(
    title: &str,
    program: &Program,
    seed: u64,
    commands: impl Iterator<Item = &'a Command>,
) -> String {
    let (mut zone, mut draft) = (Zone::new(program, seed), Draft::default());
    let mut known: BTreeMap<Name, Facts> = BTreeMap::new();
    for command in commands {
        let refusal = zone.send(command).err();
        let events: Vec<_> = zone.drain_events().collect();
        draft.command(command, refusal.as_ref());
        draft.events(&events);
        let mut changes = Vec::new();
        for (name, old) in &mut known {
            let new = facts(zone.entity(name));
            changes.extend(differences(name, old, &new));
            *old = new;
        }
        draft.check("expect", changes);
        if let (Command::Spawn(spawn), None) = (command, refusal) {
            known.insert(spawn.name.clone(), facts(zone.entity(&spawn.name)));
        }
    }
    if !draft.has_a_check {
        let everything = known.iter().flat_map(|(name, now)| differences(name, &Facts::new(), now));
        draft.check("expect", everything.collect());
    }

    let mut text = format!("scenario_defs:\n  {}:\n    seed: {seed}\n", flow(&json!(title)));
    for (key, lines) in [("cast", draft.cast), ("steps", draft.steps)] {
        if !lines.is_empty() {
            text += &format!("    {key}:\n      {}\n", lines.join("\n      "));
        }
    }
    text
}

impl Draft {
    fn command(&mut self, command: &Command, refusal: Option<&Refusal>) {
        let Value::Object(written) = json!(command) else {
            let name = flow(&json!(command));
            return self.steps.extend(refusal.is_none().then(|| format!("- {name}")));
        };
        for (name, mut keys) in written {
            match (command, refusal) {
                // These changed nothing, and a scenario that held them might not compile.
                (_, Some(Refusal::UnknownName { .. } | Refusal::Invalid { .. })) => return,
                (_, Some(refusal)) => {
                    keys["refused"] = json!(refusal.reason());
                    self.has_a_check = true;
                }
                (Command::Spawn(spawn), None) if self.steps.is_empty() => {
                    keys.as_object_mut().map(|keys| keys.shift_remove("as"));
                    let is_plain = keys.as_object().is_some_and(|keys| keys.len() == 1);
                    let entrant = flow(if is_plain { &keys["creature"] } else { &keys });
                    return self.cast.push(format!("{}: {entrant}", flow(&json!(spawn.name))));
                }
                _ => {}
            }
            self.steps.push(format!("- {name}: {}", flow(&keys)));
        }
    }

    fn events(&mut self, events: &[Event]) {
        let pattern = |event: &Event| {
            let name = event.kind.name();
            Some(flow(&match &event.kind {
                EventKind::Swing { outcome, .. } => json!({"event": name, "outcome": outcome}),
                EventKind::ActionCancelled { reason, .. } => {
                    json!({"event": name, "reason": reason})
                }
                EventKind::Check { check: Some(_), band, .. } => {
                    json!({"event": name, "band": band})
                }
                EventKind::Reaction { .. } | EventKind::Custom { .. } => json!(name),
                _ => return None,
            }))
        };
        self.check("events", events.iter().filter_map(pattern).take(MOST_EVENTS).collect());
        if events.iter().any(|event| matches!(event.kind, EventKind::Fault { .. })) {
            self.check("events", vec!["fault".to_owned()]);
        }
    }

    fn check(&mut self, step: &str, entries: Vec<String>) {
        if entries.is_empty() {
            return;
        }
        self.has_a_check = true;
        let line = format!("- {step}: [{}]", entries.join(", "));
        if line.len() + 6 <= COLUMNS {
            return self.steps.push(line);
        }
        self.steps.push(format!("- {step}:"));
        self.steps.extend(entries.iter().map(|entry| format!("    - {entry}")));
    }
}

const DEAD: &str = "is_dead()";

fn facts(entity: Option<EntityView>) -> Facts {
    let Some(entity) = entity.filter(|entity| !entity.is_dead()) else {
        return Facts::from([(DEAD.to_owned(), 1.0)]);
    };
    let mut facts = Facts::new();
    let mut add = |formula: String, value: f64| *facts.entry(formula).or_default() += value;
    entity.pools().for_each(|(name, pool)| add(name.to_owned(), pool.value as f64));
    entity.attributes().for_each(|(name, value)| add(name.to_owned(), value));
    entity.affects().for_each(|on| add(format!("stacks({})", on.affect), on.stacks.into()));
    entity.items().for_each(|held| add(format!("count({})", held.item), held.count as f64));
    add("deaths()".to_owned(), entity.deaths().into());
    add("is_fighting()".to_owned(), entity.target().is_some().into());
    add("is_busy()".to_owned(), entity.action_state().kind().is_some().into());
    if is_name(entity.room()) {
        add(format!("in_room({})", entity.room()), 1.0);
    }
    facts
}

fn differences(name: &str, old: &Facts, new: &Facts) -> Vec<String> {
    let read = |facts: &Facts, formula: &str| facts.get(formula).copied().unwrap_or(0.0);
    let is_truth = |formula: &str| {
        formula.ends_with(')') && (formula.starts_with("is_") || formula.starts_with("in_room"))
    };
    // Of the dead, and of those just back, only that is said.
    let is_only_life = old.contains_key(DEAD) || new.contains_key(DEAD);
    let formulas = new.keys().chain(old.keys().filter(|formula| !new.contains_key(*formula)));
    let changed = formulas.filter(|formula| {
        read(old, formula) != read(new, formula) && (!is_only_life || *formula == DEAD)
    });
    let expectation = |formula: &String| match read(new, formula) {
        0.0 if is_truth(formula) => format!("not ${name}.{formula}"),
        _ if is_truth(formula) => format!("${name}.{formula}"),
        value => format!("${name}.{formula} == {value}"),
    };
    changed.map(expectation).collect()
}

/// On one line, as scenarios are written, which no YAML library offers.
pub fn flow(value: &Value) -> String {
    match value {
        Value::Object(keys) => {
            let pair = |(key, value)| format!("{}: {}", flow(&json!(key)), flow(value));
            format!("{{{}}}", keys.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::String(text) => {
            let is_simple = text.chars().all(|c| c.is_alphanumeric() || "_. ".contains(c));
            let is_bare = serde_yaml::to_string(text).is_ok_and(|yaml| yaml.trim_end() == text);
            if is_simple && is_bare { text.clone() } else { value.to_string() }
        }
        _ => value.to_string(),
    }
}
