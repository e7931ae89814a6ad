//! A turn-based fight, in which a person plays the mage and the pack plays everyone else.
//!
//! ```text
//! fracas build runtime/examples/tabletop.yaml -o tabletop.frc
//! cargo run -p fracas-runtime --example turns -- tabletop.frc
//! ```

// The runtime does no I/O, but an engine does.
#![allow(clippy::disallowed_methods, clippy::disallowed_macros)]

use std::error::Error;

use fracas_runtime::command::{Attack, Spawn, Use};
use fracas_runtime::{Command, Event, Handle, Name, Narrator, Program, Zone};

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: turns FILE")?;
    let choose = |menu: &[Name]| {
        let menu_text = menu.iter().map(Name::as_str).collect::<Vec<_>>().join(", ");
        println!("Choose from {menu_text}; anything else leaves it to the mage.");
        let typed = std::io::stdin().lines().next()?.ok()?;
        menu.iter().find(|ability| *ability == typed.trim()).cloned()
    };
    run(&Program::load(&std::fs::read(file)?)?, choose, |line| println!("{line}"))
}

pub fn run(
    program: &Program,
    mut choose: impl FnMut(&[Name]) -> Option<Name>,
    mut tell: impl FnMut(String),
) -> Result<(), Box<dyn Error>> {
    let (mut zone, narrator) = (Zone::new(program, 1), Narrator::new(program));
    zone.send(Spawn::new("mage", "mage").player(true))?;
    zone.send(Spawn::new("knight", "knight").team("players"))?;
    zone.send(Spawn::new("ogre", "ogre"))?;
    zone.send(Attack::new("knight", "ogre"))?;
    zone.send(Attack::new("mage", "ogre"))?;
    let mut narrate = |zone: &mut Zone| {
        let events: Vec<Event> = zone.drain_events().collect();
        narrator.story(&events, None).into_iter().for_each(|line| tell(line.text));
    };

    while zone.is_fighting() {
        zone.send(Command::NextTurn)?;
        narrate(&mut zone);
        let Some(fighter) = zone.turn() else { continue };
        let menu = menu(&zone, fighter);
        let choice = if menu.is_empty() { None } else { choose(&menu) };
        match choice {
            Some(ability) => zone.send(Use::new(fighter, ability).target("ogre"))?,
            None => _ = zone.send(Command::Auto),
        }
        narrate(&mut zone);
    }
    Ok(())
}

/// What a person could use on the ogre now; nothing, for a fighter whom no person plays.
fn menu(zone: &Zone, fighter: Handle) -> Vec<Name> {
    let person = zone.entity(fighter).filter(|fighter| fighter.is_player());
    let abilities = person.into_iter().flat_map(|person| person.abilities());
    abilities
        .filter(|&ability| zone.preflight(&Use::new(fighter, ability).target("ogre")).is_ok())
        .cloned()
        .collect()
}
