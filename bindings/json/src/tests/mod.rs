mod calls;
mod schemas;

use fracas_compiler::{Disk, Options, compile};
use fracas_runtime::{Program, Zone};
use serde_json::{Value, json};

use crate::{query, send};

fn built_in(pack: &str) -> Program {
    Program::load(&compile(&Disk, pack, Options::default()).to_bytes().unwrap()).unwrap()
}

/// A player's warrior, `hero`, who has just attacked a troll.
fn skirmish() -> Zone {
    let mut zone = Zone::new(&built_in("diku"), 1);
    for command in [
        json!({"spawn": {"as": "hero", "creature": "warrior", "player": true}}),
        json!({"spawn": {"as": "troll", "creature": "troll"}}),
        json!({"attack": {"actor": "hero", "target": "troll"}}),
    ] {
        send(&mut zone, &command.to_string()).unwrap();
    }
    zone
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn ask(zone: &Zone, question: Value) -> Value {
    parse(&query(zone, &question.to_string()).unwrap())
}
