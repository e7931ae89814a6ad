//! No program that passes the verifier can panic the runtime.
//!
//! Flipping bytes would only ever meet the checksum, so this changes the built-in packs as CBOR
//! trees and seals them again. `PROPTEST_CASES=20000` searches for longer.

use ciborium::Value;
use fracas_compiler::{Options, Overlay, compile};
use fracas_ir::{FRC, listing};
use fracas_runtime::command::*;
use fracas_runtime::{Narrator, Program, Time, Zone, probe};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

const WHOLES: [i64; 12] = [
    0,
    1,
    2,
    3,
    -1,
    1_000,
    1_000_000,
    i32::MAX as i64,
    u32::MAX as i64,
    1 << 53,
    i64::MAX,
    i64::MIN,
];
const FLOATS: [f64; 10] = [0.0, -1.0, 0.5, 1e-300, 1e9, -1e9, 1e19, f64::MAX, f64::MIN, f64::NAN];

/// A node of the tree: the way to it, and the nearest key above it with how far below that it is.
struct Site {
    path: Vec<usize>,
    role: (String, usize),
}

fn children(value: &mut Value) -> Vec<(Option<&str>, &mut Value)> {
    match value {
        Value::Array(items) => items.iter_mut().map(|item| (None, item)).collect(),
        Value::Map(entries) => {
            entries.iter_mut().map(|(key, value)| (key.as_text(), value)).collect()
        }
        _ => Vec::new(),
    }
}

fn survey(value: &mut Value, here: &Site, sites: &mut Vec<Site>) {
    for (index, (key, child)) in children(value).into_iter().enumerate() {
        let role =
            key.map_or_else(|| (here.role.0.clone(), here.role.1 + 1), |key| (key.into(), 0));
        let site = Site { path: [&here.path[..], &[index]].concat(), role };
        survey(child, &site, sites);
        sites.push(site);
    }
}

fn node<'a>(tree: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
    path.iter().try_fold(tree, |value, &index| Some(children(value).into_iter().nth(index)?.1))
}

/// Puts another node of the same role in the place of one, or else pushes it to an extreme.
fn mutate(
    tree: &mut Value,
    sites: &[Site],
    (site, pick, graft): (Index, Index, bool),
) -> Option<()> {
    let site = site.get(sites);
    let alike: Vec<_> = sites.iter().filter(|other| other.role == site.role).collect();
    let other = node(tree, &pick.get(&alike).path)?.clone();
    match node(tree, &site.path)? {
        value if graft => *value = other,
        Value::Integer(whole) => *whole = (*pick.get(&WHOLES)).into(),
        Value::Float(float) => *float = *pick.get(&FLOATS),
        Value::Bool(flag) => *flag = !*flag,
        Value::Array(items) if !items.is_empty() => items.push(pick.get(items).clone()),
        Value::Map(entries) if !entries.is_empty() => {
            drop(entries.remove(pick.index(entries.len())))
        }
        value @ Value::Null => {
            *value = pick.index(20).try_into().map_or(Value::Null, |n: u32| n.into())
        }
        value => *value = other,
    }
    Some(())
}

/// Everyone fights, with every ability, affect, item and check. Refusals are of no concern.
fn play(program: &Program, seed: u64) {
    let pack = probe::pack(program);
    let mut zone = Zone::new(program, seed);
    let cast: Vec<_> = pack.creatures.iter().map(|creature| &creature.name).collect();
    let mut commands: Vec<Command> = Vec::new();
    for (seat, &name) in cast.iter().enumerate() {
        commands.push(Spawn::new(name, name).player(seat % 2 == 0).into());
    }
    let mut pairs = cast.iter().copied().zip(cast.iter().copied().cycle().skip(1)).cycle();
    let pass_time = [Command::NextTurn, Command::Auto, Command::Advance(Time::Pulses(12.0))];
    for (actor, target) in pairs.by_ref().take(cast.len()) {
        commands.extend([Swing::new(actor, target).into(), Attack::new(actor, target).into()]);
    }
    for (item, (actor, _)) in pack.items.iter().zip(&mut pairs) {
        commands
            .extend([Give::new(actor, &item.name).into(), Equip::new(actor, &item.name).into()]);
    }
    for (check, (actor, target)) in pack.named_checks.iter().zip(&mut pairs) {
        commands.push(Check::new(actor, &check.name).target(target).into());
    }
    for (ability, (actor, target)) in pack.abilities.iter().zip(&mut pairs) {
        commands.push(Grant::new(actor, &ability.name).into());
        commands.push(Use::new(actor, &ability.name).target(target).direction(1).into());
        commands.push(Resolve::new(actor, &ability.name).target(target).into());
    }
    commands.extend(pass_time.iter().cycle().take(9).cloned());
    for (affect, (actor, target)) in pack.affects.iter().zip(&mut pairs) {
        commands.push(Affect::new(target, &affect.name).actor(actor).into());
    }
    commands.extend(pass_time.iter().cycle().take(9).cloned());
    for (actor, target) in pairs.take(cast.len()) {
        commands.push(Flee::new(actor).room("away").into());
        commands.push(Damage::new(target, 1e6).into());
        commands.extend([Loot::new(actor, target).into(), Respawn::new(target).into()]);
    }
    for command in commands.iter().chain(&pass_time) {
        _ = zone.send(command);
    }

    let events: Vec<_> = zone.drain_events().collect();
    Narrator::new(program).with_rolls(true).story(&events, None);
    for section in listing::sections(pack) {
        section.names().iter().for_each(|name| drop(section.listing(name, pack, None)));
    }
}

#[test]
fn whatever_passes_the_verifier_can_be_played() {
    let mut config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    config.cases /= 2;
    config.failure_persistence = None;
    for name in fracas_packs::names() {
        let compiled = compile(&Overlay::new(), name, Options::default());
        let mut original = Value::serialized(compiled.program().expect(name).0).unwrap();
        let mut sites = Vec::new();
        survey(&mut original, &Site { path: Vec::new(), role: Default::default() }, &mut sites);

        let played = std::cell::Cell::new(0);
        let inputs = (prop::collection::vec(any::<(Index, Index, bool)>(), 1..6), any::<u64>());
        let verdict = TestRunner::new(config.clone()).run(&inputs, |(mutations, seed)| {
            let mut tree = original.clone();
            mutations.into_iter().for_each(|mutation| _ = mutate(&mut tree, &sites, mutation));
            if let Ok(program) = Program::load(&FRC.seal(&tree)) {
                played.set(played.get() + 1);
                play(&program, seed);
            }
            Ok(())
        });
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
        assert!(played.get() > config.cases / 10, "{name}: only {} were played", played.get());
    }
}
