//! What the targets in `fuzz/` have found, each cut down to the least that shows it.

use fracas_compiler::{Options, Overlay, compile};
use fracas_ir::Envelope;
use fracas_runtime::command::*;
use fracas_runtime::{Program, Zone};
use serde_json::Value;

use crate::support::ARENA;

/// [`ARENA`] with more sections.
fn program(more: &str) -> Program {
    let sources = Overlay::new().with("pack.yaml", format!("{ARENA}---\n{more}"));
    let compilation = compile(&sources, "pack.yaml", Options::default());
    let file = compilation.to_bytes().unwrap_or_else(|| panic!("{:?}", compilation.diagnostics()));
    Program::load(&file).expect("it loads")
}

/// A zone in which an orc, `ann`, has been told these.
fn played<const N: usize>(more: &str, commands: [Command; N]) -> Zone {
    let mut zone = Zone::new(&program(more), 1);
    for command in [Spawn::new("ann", "orc").into()].into_iter().chain(commands) {
        zone.send(&command).unwrap_or_else(|refusal| panic!("{command:?}: {refusal}"));
    }
    zone
}

fn restored(zone: &Zone) -> Zone {
    let mut copy = Zone::new(zone.program(), 0);
    copy.restore(&zone.snapshot()).expect("a zone's own snapshot loads");
    copy
}

/// A snapshot with one value changed, and a good checksum.
fn snapshot_with(zone: &Zone, pointer: &str, value: Value) -> Vec<u8> {
    let envelope = Envelope { kind: "snapshot", magic: *b"\x89FSN", version: 2 };
    let (mut tree, _): (Value, _) = envelope.open(&zone.snapshot()).expect("it opens");
    *tree.pointer_mut(pointer).expect("it is there") = value;
    envelope.seal(&tree)
}

#[test]
fn a_broken_item_saves_the_same_after_a_restore() {
    let zone = played(
        "item_defs: {ring: {slot: hand, durability: 1, modifiers: [{attr: might, value: 1d3}]}}
ability_defs: {snap: {on_resolve: {op: wear_item, target: self, slot: hand}}}",
        [
            Give::new("ann", "ring").into(),
            Equip::new("ann", "ring").into(),
            Resolve::new("ann", "snap").into(),
        ],
    );
    assert_eq!(restored(&zone).save_character("ann"), zone.save_character("ann"));
}

#[test]
fn items_stay_oldest_first_when_a_count_becomes_instances() {
    let gifts = [Give::new("ann", "dart").count(2u32).into(), Give::new("ann", "coin").into()];
    let mut zone = played("item_defs: {dart: {}, coin: {}}", gifts);
    zone.reload(&program("item_defs: {dart: {durability: 2}, coin: {}}")).expect("it reloads");
    for zone in [&zone, &restored(&zone)] {
        let items = zone.entity("ann").expect("she is there").items();
        let names: Vec<_> = items.map(|held| held.item.to_string()).collect();
        assert_eq!(names, ["dart", "coin", "dart"]);
    }
}

#[test]
fn a_snapshot_in_which_a_player_left_a_corpse_is_refused() {
    let mut zone = played("", [Damage::new("ann", 99.0).into()]);
    let snapshot = snapshot_with(&zone, "/entities/0/sheet/player", true.into());
    let refusal = zone.restore(&snapshot).expect_err("she would respawn with it");
    assert!(refusal.to_string().contains("a player leaves no corpse"), "{refusal}");
}

#[test]
fn a_script_may_give_a_call_its_type_arguments() {
    let mut zone = played(
        "affect_defs: {warded: {on_reaction_lua: {OnDamageTaken: 'rx:cancel<<T>>() tostring<<T>>(1)'}}}",
        [Affect::new("ann", "warded").into(), Damage::new("ann", 99.0).into()],
    );
    assert!(zone.drain_events().all(|event| event.kind.name() != "fault"));
    assert!(!zone.entity("ann").expect("she is there").is_dead());
}
