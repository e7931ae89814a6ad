//! What an engine pays to be told everything.

use std::collections::BTreeMap;
use std::hint::black_box;

use fracas_compiler::{Disk, Options, compile};
use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::{Command, EventKind, EventMask, Program, Time, Zone};

use crate::measure::{at_most, figure, race};
use crate::{Outcome, pack};

const ROUNDS: u32 = 500_000;
/// The knight swings twice, and the ogre once.
const SWINGS: u32 = 3 * ROUNDS;

fn endless_fight(program: &Program) -> Outcome<Zone> {
    let mut zone = Zone::new(program, 1);
    for name in ["knight", "ogre"] {
        zone.send(Spawn::new(name, name).attributes(BTreeMap::from([("max_hp".into(), 1e12)])))?;
    }
    zone.send(Attack::new("knight", "ogre"))?;
    zone.drain_events().for_each(drop);
    Ok(zone)
}

fn round_by_round(zone: &mut Zone, expected_swings: u32) -> Outcome {
    let mut swings = 0;
    for _ in 0..ROUNDS {
        zone.send(Command::Advance(Time::Rounds(1.0)))?;
        for event in zone.drain_events() {
            swings += u32::from(matches!(black_box(&event).kind, EventKind::Swing { .. }));
        }
    }
    if swings == expected_swings {
        Ok(())
    } else {
        Err(format!("{swings} swings were told").into())
    }
}

pub fn subscribed() -> Outcome {
    let file = compile(&Disk, pack("tabletop")?, Options::default()).to_bytes();
    let program = Program::load(&file.ok_or("tabletop has errors")?)?;
    let (mut told, mut silent) = (endless_fight(&program)?, endless_fight(&program)?);
    silent.subscribe(EventMask::NONE);
    let [told, silent] =
        race([&mut || round_by_round(&mut told, SWINGS), &mut || round_by_round(&mut silent, 0)])?;
    figure("a tabletop swing, with no events", silent * 1e9 / f64::from(SWINGS), "ns");
    figure("  with every event drained", told * 1e9 / f64::from(SWINGS), "ns");
    at_most("  every event against none", told / silent, "times", 2.0);
    Ok(())
}
