//! A small pack, made without the compiler so that no script is refused before it runs.

use fracas_ir::*;
use fracas_luau::api::Site;
use fracas_runtime::{
    EventKind, Program, Zone,
    command::{Damage, Spawn},
};

pub const WHEN_HURT: Site = Site::Event;

/// A `hero` who has the scripts and a plain `orc`. Each script starts on line 11 of `pack.yaml`.
///
/// Modules are `m0`, `m1` and so on, and start on line 101, 201 and so on. Each script may require those
/// that come after it. Ops make up the ability `rest`.
pub fn file(scripts: &[(Site, &str)]) -> Vec<u8> {
    fn def<T: Default>(name: &str, body: T) -> Def<T> {
        Def { name: name.into(), body, ..Def::default() }
    }
    let (plenty, ten) = (FormulaId(0), FormulaId(1));
    let pool = |vital| Pool { max_attr: Some(AttrId(0)), vital, ..Pool::default() };
    let handler = |(index, (site, _)): (usize, &(Site, _))| match *site {
        Site::Reaction(checkpoint) => Some(Handler::Reaction(checkpoint, index.into())),
        Site::Event => Some(Handler::Script(BusEvent::OnDamageTaken, index.into())),
        Site::Op | Site::ReactionOp(_) | Site::Module => None,
    };
    let numbered = || scripts.iter().enumerate();
    let modules: Vec<usize> =
        numbered().filter(|(_, script)| script.0 == Site::Module).map(|(index, _)| index).collect();
    let ops = numbered().filter(|(_, script)| matches!(script.0, Site::Op | Site::ReactionOp(_)));
    let ops: Vec<_> =
        ops.map(|(index, _)| Op { kind: OpKind::Lua(index.into()), aim: Aim::Target }).collect();
    let rest = Ability { on_resolve: (0..ops.len()).map(OpId::from).collect(), ..<_>::default() };
    let creature = |handlers| Creature { profile: Some(ProfileId(0)), handlers, ..<_>::default() };
    let script = |(index, &(site, source)): (usize, &(Site, &str))| Script {
        source: source.into(),
        owner: "hero".into(),
        requires: (0..modules.len())
            .filter(|&module| modules[module] > index)
            .map(ModuleId::from)
            .collect(),
        checkpoint: site.checkpoint().filter(|&at| site == Site::ReactionOp(at)),
    };
    let roll = Roll { dice: Some(ten), ..Roll::default() };
    let pack = Pack {
        layers: vec![Layer { name: "scripts".into(), ..Layer::default() }],
        primary_pool: Some(PoolId(0)),
        formulas: vec![Formula::constant(1e12), Formula::constant(10.0)],
        attributes: vec![def("most", Attribute { base: plenty, ..Attribute::default() })],
        pools: vec![def("hp", pool(true)), def("mana", pool(false))],
        damage_types: vec![def("fire", DamageType::default())],
        checks: vec![Check {
            label: "hit".into(),
            roll,
            versus: Versus::Dc(plenty),
            ..<_>::default()
        }],
        profiles: vec![def("clumsy", Profile { to_hit: Some(CheckId(0)), ..Profile::default() })],
        creatures: vec![
            def("hero", creature(numbered().filter_map(handler).collect())),
            def("orc", creature(Vec::new())),
        ],
        scripts: numbered().map(script).collect(),
        modules: (modules.iter().enumerate())
            .map(|(number, &index)| def(&format!("m{number}"), index.into()))
            .collect(),
        abilities: vec![def("rest", rest)],
        ops,
        ..Pack::default()
    };
    let place = Place { file: 0, line: 11, column: 1 };
    let start = |index| match modules.binary_search(&index) {
        Ok(number) => Place { line: 101 + 100 * number as u32, ..place },
        Err(_) => place,
    };
    let debug = DebugInfo {
        files: vec!["pack.yaml".into()],
        formulas: vec![place; 2],
        ops: vec![place; pack.ops.len()],
        scripts: (0..scripts.len()).map(start).collect(),
        ..DebugInfo::default()
    };
    encode(&pack, Some(&debug))
}

pub fn zone(scripts: &[(Site, &str)]) -> Zone {
    let mut zone = Zone::new(&Program::load(&file(scripts)).expect("the pack is sound"), 1);
    for name in ["hero", "orc"] {
        zone.send(Spawn::new(name, name)).expect("it spawns");
    }
    zone
}

/// Has the orc burn the hero for 10.
pub fn hurt(zone: &mut Zone) -> String {
    zone.send(Damage::new("hero", 10.0).actor("orc").damage_type("fire")).expect("it is allowed");
    said(zone)
}

/// What scripts have printed, and their faults, a line for each.
pub fn said(zone: &mut Zone) -> String {
    let lines = zone.drain_events().filter_map(|event| match event.kind {
        EventKind::Log { text, .. } => Some(text.replace('\t', " ")),
        EventKind::Fault { message, line, .. } => Some(format!("{}: {message}", line?)),
        _ => None,
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn check(script: &str, expected: &str) {
    assert_eq!(hurt(&mut zone(&[(WHEN_HURT, script)])), expected, "{script}");
}

/// A zone where the runaway runs, and then each of `others` when the hero is hurt.
pub fn zone_with_a_runaway(source: &str, others: &[&str]) -> Zone {
    let (source, module) = source.split_once("\n-- module\n").unwrap_or((source, "return 1"));
    let is_a_reaction = source.contains("rx:");
    let site = if is_a_reaction { Site::Reaction(Checkpoint::BeforeDamage) } else { WHEN_HURT };
    let others = others.iter().map(|other| (WHEN_HURT, *other));
    zone(&[(site, source), (Site::Module, module)].into_iter().chain(others).collect::<Vec<_>>())
}

/// The names and sources in `runaways.luau`. `$(text)$` stands for that text 300 times, and
/// `$numbers`, `$numerals` or `$names` for 500 of them whose hashes in Luau end in nine zero bits.
pub fn runaways() -> impl Iterator<Item = (&'static str, String)> {
    include_str!("runaways.luau").split("\n--- ").skip(1).filter_map(|entry| {
        let (name, source) = entry.split_once('\n')?;
        let source = (source.replace("$numbers", include_str!("colliding/numbers.txt")))
            .replace("$numerals", include_str!("colliding/numerals.txt"))
            .replace("$names", include_str!("colliding/names.txt"));
        let Some((before, rest)) = source.split_once("$(") else {
            return Some((name, source));
        };
        let (text, after) = rest.split_once(")$")?;
        Some((name, [before, &text.repeat(300), after].concat()))
    })
}
