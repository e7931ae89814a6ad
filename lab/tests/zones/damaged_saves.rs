//! A save is refused whole, or gives a zone that plays on. `FRACAS_SEEDS=200` searches for longer.

use ciborium::Value;
use fracas_ir::Envelope;
use fracas_runtime::{Replay, SaveError, Zone};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::player::Player;
use crate::support::{MENAGERIE, PARADE, RAID, drain, program};

fn busy_zone(program: &fracas_runtime::Program, seed: u8) -> (Zone, Player) {
    let (mut zone, mut player) = (Zone::new_recording(program, 1), Player::new(program, seed));
    for turn in 0.. {
        _ = zone.send(player.command(&zone));
        if turn > 80 && zone.is_fighting() {
            break;
        }
    }
    drain(&mut zone);
    (zone, player)
}

fn a_character(zone: &Zone) -> Vec<u8> {
    let living = zone.entities().filter(|one| !one.is_dead());
    zone.save_character(living.max_by_key(|one| one.affects().count()).unwrap().handle()).unwrap()
}

#[test]
fn a_flipped_bit_or_a_short_file_is_refused_and_changes_nothing() {
    let (mut zone, _) = busy_zone(&program(MENAGERIE), 0);
    let (snapshot, character, replay) =
        (zone.snapshot(), a_character(&zone), zone.save_replay().unwrap());
    let damage = |whole: &[u8], at: usize| {
        let (at, mut flipped) = (at * whole.len() / 50, whole.to_vec());
        flipped[at] ^= 4;
        [flipped, whole[..at].to_vec()]
    };
    for at in 0..50 {
        assert!(damage(&snapshot, at).iter().all(|bytes| zone.restore(bytes).is_err()));
        assert!(damage(&character, at).iter().all(|bytes| zone.load_character(bytes).is_err()));
        assert!(damage(&replay, at).iter().all(|bytes| Replay::load(bytes).is_err()));
    }
    assert!(zone.snapshot() == snapshot);
}

fn envelope(save: &[u8], version: u32) -> Envelope {
    Envelope { kind: "save", magic: save[..4].try_into().unwrap(), version }
}

#[test]
fn a_save_from_a_later_release_says_so() {
    let (mut zone, _) = busy_zone(&program(MENAGERIE), 0);
    let later = envelope(&zone.snapshot(), 3).seal(&"anything");
    assert!(matches!(zone.restore(&later), Err(SaveError::TooNew { version: 3, .. })));
}

fn leaves<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, all)),
        Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| leaves(value, all)),
        leaf => all.push(leaf),
    }
}

/// Changes a few values and seals the save again, to get past its checksum.
fn forge(save: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let (mut tree, _): (Value, _) = envelope(save, 2).open(save).unwrap();
    let mut all = Vec::new();
    leaves(&mut tree, &mut all);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    for _ in 0..=below(3) {
        let texts: Vec<Value> =
            all.iter().filter(|leaf| leaf.is_text()).map(|leaf| (*leaf).clone()).collect();
        let index = below(all.len());
        *all[index] = match &*all[index] {
            Value::Bool(flag) => Value::Bool(!*flag),
            Value::Float(_) => Value::Float([f64::NAN, f64::MAX, -1.0, 0.0][below(4)]),
            Value::Text(_) => texts[below(texts.len())].clone(),
            _ if below(4) == 0 => [u32::MAX.into(), 1 << 53, u64::MAX][below(3)].into(),
            _ => (below(8) as u64).into(),
        };
    }
    envelope(save, 2).seal(&tree)
}

#[test]
fn whatever_loads_can_be_played_and_saved_again() {
    let seeds = std::env::var("FRACAS_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    let manual = MENAGERIE.replace("rules: {", "rules: {turns: manual, ");
    let programs = [MENAGERIE, &manual, PARADE, RAID].map(program);
    let (mut loaded, mut refused) = (0, 0);
    for seed in 0..seeds {
        let program = &programs[usize::from(seed) % programs.len()];
        let (original, mut player) = busy_zone(program, seed);
        let (snapshot, character) = (original.snapshot(), a_character(&original));
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        for attempt in 0..60 {
            let mut zone = Zone::new(program, 1);
            let result = match attempt % 3 {
                0 => zone.load_character(&forge(&character, &mut rng)).map(drop),
                _ => zone.restore(&forge(&snapshot, &mut rng)).map(drop),
            };
            if result.is_err() {
                refused += 1;
                assert!(zone.snapshot() == Zone::new(program, 1).snapshot());
                continue;
            }
            loaded += 1;
            for _ in 0..30 {
                _ = zone.send(player.command(&zone));
            }
            zone.restore(&zone.snapshot()).unwrap();
        }
    }
    assert!(loaded > 20 && refused > 20, "{loaded} loaded and {refused} refused");
}
