//! A large zone, as an engine would drive it.

use std::collections::BTreeMap;
use std::time::Instant;

use fracas_compiler::{Disk, Options, compile};
use fracas_runtime::command::{Attack, Damage, Spawn};
use fracas_runtime::{Command, EventMask, Program, Time, Zone};

use crate::measure::{at_most, figure, in_a_new_process, peak_memory, race};
use crate::{Outcome, pack};

pub const CHILD: &str = "--weigh-zone";

const CROWD: usize = 100_000;
const PULSES: u32 = 2_000;

fn duel() -> Outcome<Program> {
    let file = compile(&Disk, pack("duel.yaml")?, Options::default()).to_bytes();
    Ok(Program::load(&file.ok_or("duel.yaml has errors")?)?)
}

/// Pairs that fight for ever, spread evenly among the idle.
fn crowd(program: &Program, entities: usize, fighters: usize, in_a_room: usize) -> Outcome<Zone> {
    let mut zone = Zone::new(program, 1);
    zone.subscribe(EventMask::NONE);
    for first in (0..entities).step_by(2) {
        let fights = fighters > 0 && first % (entities / fighters * 2) == 0;
        let names = [first, first + 1].map(|number| format!("entity_{number}"));
        for (name, creature) in names.iter().zip(["chief", "wraith"]) {
            let mut spawn = Spawn::new(name, creature).room(format!("room_{}", first / in_a_room));
            if fights {
                spawn = spawn.attributes(BTreeMap::from([("max_hp".into(), 1e9)]));
            }
            zone.send(spawn)?;
        }
        if fights {
            zone.send(Attack::new(&names[0], &names[1]))?;
        }
    }
    Ok(zone)
}

fn pulse_by_pulse(zone: &mut Zone) -> Outcome {
    Ok((0..PULSES).try_for_each(|_| zone.send(Command::Advance(Time::Pulses(1.0))))?)
}

pub fn zone() -> Outcome {
    let program = duel()?;
    at_most("an idle entity, of 100,000", in_a_new_process(CHILD, &[])?, "bytes", 1024.0);
    for (layout, in_a_room) in [("10 to a room", 10), ("all in one room", CROWD)] {
        let mut alone = crowd(&program, 1_000, 1_000, in_a_room)?;
        let mut crowded = crowd(&program, CROWD, 1_000, in_a_room)?;
        let mut tenfold = crowd(&program, 10_000, 10_000, in_a_room)?;
        let [alone, crowded, tenfold] = race([
            &mut || pulse_by_pulse(&mut alone),
            &mut || pulse_by_pulse(&mut crowded),
            &mut || pulse_by_pulse(&mut tenfold),
        ])?;
        figure(
            &format!("a pulse of 1,000 fighters, {layout}"),
            alone * 1e6 / f64::from(PULSES),
            "µs",
        );
        at_most("  among 99,000 idle entities", crowded / alone, "times", 1.5);
        at_most("  with 10,000 fighters", tenfold / alone, "times", 13.0);
    }
    Ok(())
}

/// The blow that kills a boss, which every one of its attackers has hurt.
pub fn boss() -> Outcome {
    let program = duel()?;
    let death = |attackers: usize| -> Outcome<f64> {
        let mut zone = Zone::new(&program, 1);
        let health = BTreeMap::from([("max_hp".into(), 1e9)]);
        zone.send(Spawn::new("boss", "wraith").attributes(health))?;
        for name in (0..attackers).map(|number| format!("player_{number}")) {
            zone.send(Spawn::new(&name, "chief").player(true))?;
            zone.send(Attack::new(&name, "boss"))?;
            zone.send(Damage::new("boss", 100.0).actor(&name))?;
        }
        zone.drain_events().for_each(drop);
        let start = Instant::now();
        zone.send(Damage::new("boss", 1e12).actor("player_0"))?;
        let seconds = start.elapsed().as_secs_f64();
        if zone.entities().any(|one| one.target().is_some()) {
            return Err("the fight went on".into());
        }
        Ok(seconds)
    };
    let best =
        |attackers| (0..5).try_fold(f64::MAX, |best, _| death(attackers).map(|new| best.min(new)));
    let (few, many) = (best(2_000)?, best(20_000)?);
    figure("the death of a boss with 20,000 attackers", many * 1e3, "ms");
    at_most("  against one with 2,000", many / few, "times", 13.0);
    Ok(())
}

/// Prints the bytes that each idle entity adds, its name and its share of a room included.
pub fn weigh() -> Outcome {
    let program = duel()?;
    let before = peak_memory()?;
    let _zone = crowd(&program, CROWD, 0, 10)?;
    println!("{}", (peak_memory()? - before) / CROWD as f64);
    Ok(())
}
