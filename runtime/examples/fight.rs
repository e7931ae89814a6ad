//! An engine in miniature: loads a compiled pack, plays one fight and prints its events as JSON.
//!
//! ```text
//! fracas build diku -o diku.frc
//! cargo run -p fracas-runtime --example fight -- diku.frc 2xwarrior troll 1
//! ```
//!
//! These are the events of `fracas fight diku.frc 2xwarrior troll --seed 1 --json`.

// The runtime does no I/O, but an engine does.
#![allow(clippy::disallowed_methods, clippy::disallowed_macros)]

use std::error::Error;

use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::{Command, Event, Program, Time, Zone};

type Outcome<T> = Result<T, Box<dyn Error>>;

const MOST_ROUNDS: u64 = 1_000;

fn main() -> Outcome<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [file, a, b, seed] = &args[..] else { return Err("usage: fight FILE A B SEED".into()) };
    let program = Program::load(&std::fs::read(file)?)?;
    for event in fight(&program, [a, b], seed.parse()?)? {
        println!("{}", serde_json::to_string(&event)?);
    }
    Ok(())
}

pub fn fight(program: &Program, sides: [&str; 2], seed: u64) -> Outcome<Vec<Event>> {
    let mut zone = Zone::new(program, seed);
    let [a, b] = spawn(&mut zone, sides.map(creatures))?;
    for (side, foes) in [(&a, &b), (&b, &a)] {
        for (fighter, foe) in side.iter().zip(foes.iter().cycle()) {
            zone.send(Attack::new(fighter, foe))?;
        }
    }

    let stands = |zone: &Zone, side: &[String]| {
        side.iter().filter_map(|name| zone.entity(name)).any(|fighter| !fighter.is_dead())
    };
    while stands(&zone, &a) && stands(&zone, &b) && zone.now() < MOST_ROUNDS * program.round() {
        // A pack with manual turns waits to be asked. Any other goes by the clock.
        if zone.send(Command::NextTurn).is_err() {
            zone.send(Command::Advance(Time::Pulses(1.0)))?;
        } else if stands(&zone, &a) && stands(&zone, &b) {
            _ = zone.send(Command::Auto);
        }
    }
    Ok(zone.drain_events().collect())
}

/// `knight,2xgoblin` is a knight and two goblins.
fn creatures(side: &str) -> Vec<&str> {
    let counted = |part| {
        let (count, creature) = str::split_once(part, 'x')?;
        Some(vec![creature; count.parse().ok()?])
    };
    side.split(',').flat_map(|part| counted(part).unwrap_or(vec![part])).collect()
}

/// Gives the names that each side's fighters took, such as `knight`, `goblin_1` and `goblin_2`.
fn spawn(zone: &mut Zone, sides: [Vec<&str>; 2]) -> Outcome<[Vec<String>; 2]> {
    let everyone = sides.concat();
    let mut names = [Vec::new(), Vec::new()];
    for (seat, &creature) in everyone.iter().enumerate() {
        let count = |among: &[&str]| among.iter().filter(|&&other| other == creature).count();
        let name = match count(&everyone) {
            1 => creature.to_owned(),
            _ => format!("{creature}_{}", count(&everyone[..=seat])),
        };
        let side = usize::from(seat >= sides[0].len());
        zone.send(Spawn::new(&name, creature).team(["a", "b"][side]))?;
        names[side].push(name);
    }
    Ok(names)
}
