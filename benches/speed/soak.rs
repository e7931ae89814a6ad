//! One zone for a very long time: whatever it leaks shows as memory.

use fracas_compiler::{Disk, Options, compile};
use fracas_runtime::command::{Attack, Loot, Spawn};
use fracas_runtime::{Command, EventKind, Name, Program, Time, Zone};

use crate::Outcome;
use crate::measure::{at_most, figure, in_a_new_process, peak_memory};

pub const CHILD: &str = "--weigh-soak";

const MONSTERS: [&str; 4] = ["troll", "rat", "wraith", "rat"];
const HEROES: [&str; 3] = ["warrior", "thief", "cleric"];
const STEP: u64 = 50;

pub fn soak() -> Outcome {
    let (early, late) =
        (in_a_new_process(CHILD, &["100000"])?, in_a_new_process(CHILD, &["10000000"])?);
    figure("peak for 100,000 pulses", early / f64::from(1 << 20), "MiB");
    figure("peak for 10,000,000 pulses", late / f64::from(1 << 20), "MiB");
    at_most("late against early", late / early, "times", 1.1);
    Ok(())
}

/// Three players fight an endless line of monsters, each with a new name, and loot them. Prints the peak.
pub fn weigh(args: &[String]) -> Outcome {
    let pulses: u64 = args.first().ok_or("how many pulses?")?.parse()?;
    let file = compile(&Disk, "diku", Options::default()).to_bytes();
    let mut zone = Zone::new(&Program::load(&file.ok_or("diku has errors")?)?, 1);
    for hero in HEROES {
        zone.send(Spawn::new(hero, hero).player(true))?;
    }
    let (mut monster, mut spawned, mut looted) = (Name::default(), 0, 0);
    while zone.now() < pulses {
        if zone.entity(&monster).is_none_or(|monster| monster.is_dead()) {
            monster = format!("monster_{spawned}").into();
            zone.send(Spawn::new(&monster, MONSTERS[spawned % MONSTERS.len()]))?;
            spawned += 1;
        }
        // A refusal is part of the game: a corpse may be another's, and a monster dead already.
        HEROES.iter().for_each(|&hero| _ = zone.send(Attack::new(hero, &monster)));
        zone.send(Command::Advance(Time::Pulses(STEP as f64)))?;
        HEROES.iter().for_each(|&hero| _ = zone.send(Loot::new(hero, &monster)));
        looted += zone
            .drain_events()
            .filter(|event| matches!(event.kind, EventKind::Loot { .. }))
            .count();
    }
    if looted < spawned / 10 {
        return Err(format!("only {looted} things were looted from {spawned} monsters").into());
    }
    println!("{}", peak_memory()?);
    Ok(())
}
