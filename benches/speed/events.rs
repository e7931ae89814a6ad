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
const SWINGS_IN_A_ROUND: u32 = 3;
const FIGHTS: u64 = 100_000;

/// A knight and an ogre who have yet to fight, with their own health unless it is given.
fn arena(program: &Program, health: Option<f64>) -> Outcome<Zone> {
    let mut zone = Zone::new(program, 1);
    for name in ["knight", "ogre"] {
        let attributes = BTreeMap::from_iter(health.map(|health| ("max_hp".into(), health)));
        zone.send(Spawn::new(name, name).attributes(attributes))?;
    }
    Ok(zone)
}

/// Gives the swings that were told.
fn round(zone: &mut Zone) -> Outcome<u32> {
    zone.send(Command::Advance(Time::Rounds(1.0)))?;
    let mut swings = 0;
    for event in zone.drain_events() {
        swings += u32::from(matches!(black_box(&event).kind, EventKind::Swing { .. }));
    }
    Ok(swings)
}

fn whole_fights(zone: &mut Zone, arena: &Zone) -> Outcome<u32> {
    let mut swings = 0;
    for seed in 0..FIGHTS {
        zone.copy_from(arena);
        zone.reseed(seed);
        zone.send(Attack::new("knight", "ogre"))?;
        while zone.is_fighting() {
            swings += round(zone)?;
        }
    }
    Ok(swings)
}

fn endless_fight(zone: &mut Zone, arena: &Zone) -> Outcome<u32> {
    zone.copy_from(arena);
    zone.send(Attack::new("knight", "ogre"))?;
    (0..ROUNDS).map(|_| round(zone)).sum()
}

fn compare(
    what: &str,
    arena: &Zone,
    play: fn(&mut Zone, &Zone) -> Outcome<u32>,
    expected_swings: Option<u32>,
) -> Outcome {
    let [mut told, mut silent] = [0; 2].map(|seed| Zone::new(arena.program(), seed));
    silent.subscribe(EventMask::NONE);
    let (mut swings, mut told_in_silence) = (0, 0);
    let times = race([&mut || play(&mut told, arena).map(|all| swings = all), &mut || {
        play(&mut silent, arena).map(|all| told_in_silence += all)
    }])?;
    if expected_swings.map_or(swings == 0, |expected| swings != expected) || told_in_silence > 0 {
        return Err(format!("{swings} swings were told, and {told_in_silence} in silence").into());
    }
    if told.state_hash() != silent.state_hash() {
        return Err("the two did not play the same fights".into());
    }
    let [told, silent] = times.map(|seconds| seconds * 1e9 / f64::from(swings));
    figure(&format!("a tabletop swing in {what}, with no events"), silent, "ns");
    figure("  with every event drained", told, "ns");
    at_most("  every event against none", told / silent, "times", 2.0);
    Ok(())
}

pub fn subscribed() -> Outcome {
    let file = compile(&Disk, pack("tabletop")?, Options::default()).to_bytes();
    let program = Program::load(&file.ok_or("tabletop has errors")?)?;
    compare("whole fights", &arena(&program, None)?, whole_fights, None)?;
    let swings = Some(SWINGS_IN_A_ROUND * ROUNDS);
    compare("an endless fight", &arena(&program, Some(1e12))?, endless_fight, swings)
}
