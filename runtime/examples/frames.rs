//! A side-scroller on a line: a skeleton walks up to the player, and blows knock both back.
//!
//! ```text
//! fracas build platformer -o platformer.frc
//! cargo run -p fracas-runtime --example frames -- platformer.frc
//! ```

// The runtime does no I/O, but an engine does.
#![allow(clippy::disallowed_methods, clippy::disallowed_macros)]

use std::error::Error;
use std::time::{Duration, Instant};

use fracas_runtime::command::{Cancel, Disengage, Spawn, Swing, Use};
use fracas_runtime::{Command, EventKind, EventMask, Program, Zone};

/// The engine's own geometry, in tiles.
const START_GAP: f64 = 20.0;
const REACH: f64 = 1.0;
const TILES_A_SECOND: f64 = 8.0;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: frames FILE")?;
    let frames = std::iter::repeat_with(|| {
        let began = Instant::now();
        std::thread::sleep(Duration::from_millis(16));
        began.elapsed()
    });
    run(&Program::load(&std::fs::read(file)?)?, frames, |frame| eprint!("\r{frame:60}"))?;
    eprintln!();
    Ok(())
}

/// `frames` gives the time that each frame took.
pub fn run(
    program: &Program,
    frames: impl Iterator<Item = Duration>,
    mut draw: impl FnMut(String),
) -> Result<(), Box<dyn Error>> {
    let mut zone = Zone::new(program, 1);
    zone.subscribe(EventMask::CUSTOM | EventMask::FIGHT_STARTED);
    zone.send(Spawn::new("player", "player").player(true))?;
    zone.send(Spawn::new("skeleton", "skeleton"))?;
    zone.send(Use::new("player", "shoot").target("skeleton"))?;
    let mut gap = START_GAP;

    for elapsed in frames {
        gap -= TILES_A_SECOND * elapsed.as_secs_f64();
        if gap <= REACH {
            // The hitboxes touch. One who has just been killed is refused.
            _ = zone.send(Swing::new("player", "skeleton"));
            _ = zone.send(Swing::new("skeleton", "player"));
        }
        zone.send(Command::Advance(elapsed.into()))?;
        for event in zone.drain_events().collect::<Vec<_>>() {
            match (event.kind, &event.actor) {
                (EventKind::Custom { name, values, .. }, _) if name == "knockback" => {
                    gap += values.iter().map(|(_, force)| force).sum::<f64>();
                }
                // An arrow starts a fight, whose timed swings know nothing of hitboxes.
                (EventKind::FightStarted { .. }, Some(fighter)) => {
                    _ = zone.send(Disengage::new(fighter));
                    _ = zone.send(Cancel::new(fighter));
                }
                _ => {}
            }
        }
        draw(picture(&zone, gap).ok_or("someone has left the stage")?);
        if zone.entities().any(|fighter| fighter.is_dead()) {
            break;
        }
    }
    Ok(())
}

/// Such as `♥♥♥♥♥ @)      S`: hearts, the player with a bow drawn, and the skeleton.
fn picture(zone: &Zone, gap: f64) -> Option<String> {
    let (player, skeleton) = (zone.entity("player")?, zone.entity("skeleton")?);
    let hearts = "♥".repeat((player.pool("hp")?.value as usize).div_ceil(2));
    let action = player.action_state();
    let arm = action.kind().map_or('-', |_| ['|', ')', '>'][action.frame(3) as usize]);
    let foe = if skeleton.is_dead() { '%' } else { 'S' };
    Some(format!("{hearts:5} @{arm}{}{foe}", " ".repeat(gap as usize)))
}
