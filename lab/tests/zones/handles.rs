//! A handle means one entity, whatever its zone is restored to.

use fracas_runtime::{Handle, Zone};
use serde_json::json;

use crate::support::{assert_same_save, send, zone};

const PACK: &str = "
pack: realm
ability_defs:
  call: {on_resolve: {op: summon, creature: orc, duration: 2}}
creature_defs:
  elf: {abilities: [call]}
  orc: {}
";

fn spawn(zone: &mut Zone, name: &str, creature: &str) -> Handle {
    send(zone, json!([{"spawn": {"as": name, "creature": creature}}]));
    zone.entity(name).unwrap().handle()
}

#[test]
fn a_handle_from_after_a_snapshot_never_means_another() {
    for reuses_a_slot in [false, true] {
        let mut zone = zone(PACK, json!([]));
        let ann = spawn(&mut zone, "ann", "elf");
        if reuses_a_slot {
            spawn(&mut zone, "gone", "orc");
            send(&mut zone, json!([{"despawn": {"actor": "gone"}}]));
        }
        let (snapshot, mut earlier) = (zone.snapshot(), Vec::new());
        for (name, creature) in [("bo", "orc"), ("cy", "orc"), ("bo", "elf")] {
            let handle = spawn(&mut zone, name, creature);
            assert!(earlier.iter().all(|&handle| zone.entity(handle).is_none()));
            earlier.push(handle);
            zone.restore(&snapshot).unwrap();
            assert_same_save(&snapshot, &zone.snapshot());
        }
        assert_eq!(zone.entity(ann).unwrap().name(), "ann");
        assert_eq!(spawn(&mut zone, "cy", "orc"), earlier[1]);
    }
}

#[test]
fn the_same_commands_give_the_same_handles_and_bytes_again() {
    let mut zone = zone(PACK, json!([{"spawn": {"as": "ann", "creature": "elf"}}]));
    let snapshot = zone.snapshot();
    let play = |zone: &mut Zone| {
        for _ in 0..3 {
            send(zone, json!([{"use": {"actor": "ann", "ability": "call"}}, {"advance": 3}]));
        }
        (spawn(zone, "bo", "orc"), zone.snapshot())
    };
    let first = play(&mut zone);
    zone.restore(&snapshot).unwrap();
    let second = play(&mut zone);
    assert_eq!(first.0, second.0);
    assert_same_save(&first.1, &second.1);
}

#[test]
fn a_loaded_character_does_not_take_a_handle_that_was_given_out() {
    let mut zone = zone(PACK, json!([{"spawn": {"as": "ann", "creature": "elf"}}]));
    let ann = zone.save_character("ann").unwrap();
    send(&mut zone, json!([{"despawn": {"actor": "ann"}}]));
    let snapshot = zone.snapshot();
    let bo = spawn(&mut zone, "bo", "orc");
    zone.restore(&snapshot).unwrap();
    zone.reload(&zone.program().clone()).unwrap();
    zone.load_character(&ann).unwrap();
    assert!(zone.entity(bo).is_none());
}
