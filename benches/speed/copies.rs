//! Copying a zone in memory, against a snapshot and a restore.

use fracas_compiler::{Disk, Options, compile};
use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::{Command, EventMask, Program, Time, Zone};

use crate::Outcome;
use crate::measure::{at_least, figure, race};

const PAIRS: u32 = 100;
const COPIES: u32 = 200;

pub fn rollback() -> Outcome {
    let file = compile(&Disk, "diku", Options::default()).to_bytes();
    let mut zone = Zone::new(&Program::load(&file.ok_or("diku has errors")?)?, 1);
    zone.subscribe(EventMask::NONE);
    for pair in 0..PAIRS {
        let [hero, foe] = ["warrior", "troll"].map(|creature| format!("{creature}_{pair}"));
        zone.send(Spawn::new(&hero, "warrior").player(true))?;
        zone.send(Spawn::new(&foe, "troll"))?;
        zone.send(Attack::new(&hero, &foe))?;
    }
    // Two moments of the fight take turns, so that each copy has something to change.
    let moments = [2.0, 1.0]
        .map(|rounds| zone.send(Command::Advance(Time::Rounds(rounds))).map(|()| zone.copy()));
    let [earlier, later] = moments;
    let (earlier, later) = (earlier?, later?);
    let sources = || [&earlier, &later].into_iter().cycle().take(COPIES as usize);
    let mut restored = zone.copy();
    let [copying, restoring, hashing] = race([
        &mut || {
            sources().for_each(|source| zone.copy_from(source));
            Ok(())
        },
        &mut || Ok(sources().try_for_each(|source| restored.restore(&source.snapshot()).map(drop))?),
        &mut || {
            std::hint::black_box(sources().map(Zone::state_hash).max());
            Ok(())
        },
    ])?;
    let micros = |seconds: f64| seconds * 1e6 / f64::from(COPIES);
    figure("copy_from, with 200 fighters", micros(copying), "µs");
    figure("  a snapshot and a restore", micros(restoring), "µs");
    at_least("  the copy's speed against those", restoring / copying, "times", 20.0);
    figure("  state_hash", micros(hashing), "µs");
    Ok(())
}
