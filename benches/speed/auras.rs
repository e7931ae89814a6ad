//! Moves in a crowded room with auras.

use fracas_compiler::{Options, Overlay, compile};
use fracas_runtime::command::{Move, Spawn};
use fracas_runtime::{EventMask, Program, Zone};

use crate::Outcome;
use crate::measure::{at_most, figure, race};

const MOVES: u32 = 20_000;
const BEARERS: u32 = 10;

const PACK: &str = "
pack: parade
attribute_defs: {guard: 10}
affect_defs:
  guarded: {modifiers: [{attr: guard, value: 1}]}
  banner: {aura: {affect: guarded, reaches: allies, radius: 2}}
creature_defs: {soldier: {}, bearer: {affects: [banner]}}
";

/// Ranks of 40, behind a front rank that has the bearers at every fourth place.
fn parade(program: &Program, entities: u32, front: &str) -> Outcome<Zone> {
    let mut zone = Zone::new(program, 1);
    zone.subscribe(EventMask::NONE);
    for number in 0..entities {
        let (creature, at) = match number.checked_sub(BEARERS) {
            None => (front, [number * 4, 0]),
            Some(place) => ("soldier", [place % 40, 1 + place / 40]),
        };
        zone.send(Spawn::new(format!("entity_{number}"), creature).at(at.map(f64::from)))?;
    }
    Ok(zone)
}

/// To and fro across the edge of an aura, or with it.
fn pace(zone: &mut Zone, number: u32, moves: u32) -> Outcome {
    let walker = zone.entity(&*format!("entity_{number}")).ok_or("no walker")?.handle();
    let step = |count: u32| Move::new(walker).at([0.0, f64::from(2 + count % 2)]);
    Ok((0..moves).try_for_each(|count| zone.send(step(count)))?)
}

pub fn moves() -> Outcome {
    let sources = Overlay::new().with("parade.yaml", PACK);
    let file = compile(&sources, "parade.yaml", Options::default()).to_bytes();
    let program = Program::load(&file.ok_or("the parade has errors")?)?;
    let mut plain = parade(&program, 1_000, "soldier")?;
    let mut few = parade(&program, 20, "bearer")?;
    let mut many = parade(&program, 1_000, "bearer")?;
    let mut led = parade(&program, 1_000, "bearer")?;
    let [plain, few, many, led] = race([
        &mut || pace(&mut plain, BEARERS, MOVES),
        &mut || pace(&mut few, BEARERS, MOVES),
        &mut || pace(&mut many, BEARERS, MOVES),
        &mut || pace(&mut led, 0, MOVES / 10),
    ])?;
    let nanos = |seconds: f64| seconds * 1e9 / f64::from(MOVES);
    figure("a move among 1,000 with no aura", nanos(plain), "ns");
    figure("a move in or out of one of 10 auras, among 20", nanos(few), "ns");
    at_most("  among 1,000", many / few, "times", 1.5);
    figure("a bearer's move among 1,000", nanos(led) * 10.0, "ns");
    Ok(())
}
