//! Lua source: rewritten for metering, compared with itself in plain Luau, and run in a zone.

#![no_main]

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fracas_compiler::Options;
use fracas_fuzz::{assert_presentable, compile_source, fight, load, seeds, text::Phrases};
use fracas_luau::api::Site;
use fracas_luau::source::{HOOKS, RESERVED, meter};
use fracas_runtime::Zone;
use fracas_runtime::command::{Damage, Spawn};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use mlua::{Function, Lua, VmState};

const MARKS: &str = "( ) { } [ ] , ; : :: . .. ... ..= += ^= //= ^ - # < > -> ? | & = == ` [[ ]] \
    [=[ ]=] -- --[[ \\z \\u{ 0x 0b 1_0 1e @native <T> <<T>> typeof( nil";

const PACK: &str = "\
pack: p
attribute_defs: {max_hp: 99, ac: 12}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
damage_type_defs: {fire: {}}
affect_defs: {hexed: {}}
ability_defs: {bolt: {cooldown: 2, on_resolve: {op: deal_damage, amount: 1}}}
script_defs: {sums: 'return {half = function(n) return n / 2 end}'}
check_defs: {save: {dice: 2d6, vs: 7}}
creature_defs:
  orc: {}
  hero:
    on_event: {OnDamageTaken: {op: check, check: save}}
    on_reaction_lua: {OnDamageTaken: &script SCRIPT, BeforeDamage: *script, AfterRoll: *script}
";

/// With the names that `PACK` has.
const CALLS: [&str; 5] = [
    "rx:modify('amount', -require('sums').half(ev.parts[1].amount))",
    "rx:add_damage{dice = '1d6', amount = 1, type = 'fire', critical = false} rx:modify('mult', 2)",
    "if ev.faces and ev.faces[1] < 4 then rx:reroll('higher') rx:modify('dc', #ev.band) end",
    "for _, one in self:allies() do self:call('bolt', self:enemies()[1] or one) end",
    "print(self:distance(), self:stacks('hexed', self), self:remaining('hexed'), self:cooldown('bolt'))",
];

fn samples() -> Vec<String> {
    let keys = [
        "code",
        "ToHit",
        "BeforeRoll",
        "AfterRoll",
        "BeforeDamage",
        "OnDamageTaken",
        "AfterDamage",
        "BeforeCastCommit",
        "BeforeTurn",
        "AfterTurn",
        "AfterDeath",
        "OnHit",
    ];
    let tests = [seeds::read("runtime/tests/scripts"), seeds::read("luau/src/source")].concat();
    let quoted = tests.iter().flat_map(|file| file.split('"').skip(1).step_by(2));
    let scripts = quoted.filter(|text| text.len() > 12 && meter(text).is_ok()).map(str::to_owned);
    scripts.chain(seeds::texts_under(&keys)).chain(CALLS.map(str::to_owned)).collect()
}

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(samples(), MARKS));

const FULL_TANK: u32 = 2_000;

/// Calls and loop turns left to the plain VM.
static FUEL: AtomicU32 = AtomicU32::new(FULL_TANK);

static PLAIN: LazyLock<(Lua, Function)> = LazyLock::new(|| {
    let lua = Lua::new();
    lua.set_memory_limit(1 << 20).expect("Luau takes a limit");
    lua.set_interrupt(|_| match FUEL.fetch_update(Relaxed, Relaxed, |fuel| fuel.checked_sub(1)) {
        Ok(_) => Ok(VmState::Continue),
        Err(_) => Err(mlua::Error::runtime("out of fuel")),
    });
    let trace = lua.load(include_str!("trace.luau")).call(HOOKS).expect("it is Luau");
    (lua, trace)
});

/// With hooks that do nothing, the rewritten script does what the original does.
fn compare(source: &str) {
    let (lua, trace) = &*PLAIN;
    let parse = |text: &str| lua.load(format!(" {text}")).into_function();
    let metered = meter(source);
    let Ok(original) = parse(source) else { return };
    let chunk = match metered {
        Ok(metered) => metered.chunk(Site::Op).text,
        Err(error) => {
            return assert!(error.past_limit || is_barred(source), "good Luau: {error:?}");
        }
    };
    let rewritten = match parse(&chunk) {
        Ok(rewritten) => rewritten,
        Err(error) if error.to_string().contains("xceeded") => return,
        Err(mlua::Error::MemoryError(_)) => return,
        Err(error) => panic!("the rewriting is not Luau: {error}\n{chunk}"),
    };
    let run = |script, is_metered| {
        FUEL.store(FULL_TANK, Relaxed);
        trace.call::<Option<mlua::BString>>((script, is_metered)).ok().flatten()
    };
    if let (Some(plain), Some(metered)) = (run(original, false), run(rewritten, true)) {
        assert_eq!(plain, metered, "the rewriting changed the script: {chunk}");
    }
}

/// Luau stops reading at a NUL.
fn is_barred(source: &str) -> bool {
    source.contains(RESERVED) || source.contains('\0')
}

fn run_in_a_zone(source: &str) {
    let pack = PACK.replace("SCRIPT", &serde_json::Value::from(source).to_string());
    let compilation = compile_source(pack, Options::default());
    assert_presentable(compilation.diagnostics());
    let Some(program) = load(&compilation) else { return };
    let mut zone = Zone::new(&program, 1);
    for name in ["hero", "orc"] {
        zone.send(Spawn::new(name, name)).expect("it spawns");
    }
    let blow = Damage::new("hero", 10.0).actor("orc").damage_type("fire");
    zone.send(blow.clone()).expect("it is allowed");
    fight::assert_plays_on(&mut zone, &[blow.into()]);
}

fn test(input: &[u8]) {
    let Ok(source) = str::from_utf8(input) else { return };
    compare(source);
    if meter(source).is_ok() {
        run_in_a_zone(source);
    }
}

fuzz_target!(init: seeds::sow("script", samples), |input: &[u8]| -> Corpus {
    fracas_fuzz::judge("script", input, test)
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    PHRASES.mutator(buffer, size, max_size, seed)
});
