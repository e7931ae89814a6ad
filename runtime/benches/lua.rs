//! What a reaction costs beside a bare `mlua` call, and how long a runaway script can hold a zone.

#[allow(dead_code)]
#[path = "../tests/scripts/support.rs"]
mod support;

use divan::Bencher;
use fracas_ir::Checkpoint;
use fracas_luau::api::Site;
use fracas_runtime::{Command, EventMask, Zone, command::Swing};

const SHIELD: &str = r#"if rx:consume_resource("mana", 1) then rx:modify("ac", 5) end"#;

fn main() {
    divan::main();
}

/// The reaction's cost is the difference between the two swings.
#[divan::bench_group(sample_size = 2_000, sample_count = 200)]
mod reaction {
    use super::*;

    struct Rx {
        mana: f64,
        ac: f64,
    }

    impl mlua::UserData for Rx {
        fn add_methods<M: mlua::UserDataMethods<Self>>(methods: &mut M) {
            methods.add_method_mut(
                "consume_resource",
                |_, rx, (pool, n): (mlua::LuaString, f64)| {
                    rx.mana -= n;
                    Ok(pool == "mana")
                },
            );
            methods.add_method_mut("modify", |_, rx, (what, n): (mlua::LuaString, f64)| {
                rx.ac += if what == "ac" { n } else { 0.0 };
                Ok(())
            });
        }
    }

    /// No sandbox, no budget and no rules.
    #[divan::bench]
    fn bare_mlua_call(bencher: Bencher) {
        let lua = mlua::Lua::new();
        lua.globals().set("rx", Rx { mana: 0.0, ac: 0.0 }).expect("there is memory");
        let shield = lua.load(SHIELD).into_function().expect("it compiles");
        bencher.bench_local(|| shield.call::<()>(()).expect("it runs"));
    }

    /// The same, with plain functions that do nothing in place of a userdata's methods.
    #[divan::bench]
    fn bare_mlua_call_of_functions(bencher: Bencher) {
        let lua = mlua::Lua::new();
        let method = lua.create_function(|_, _: (mlua::Table, mlua::LuaString, f64)| Ok(true));
        let method = method.expect("there is memory");
        let rx = lua.create_table_from([("consume_resource", &method), ("modify", &method)]);
        lua.globals().set("rx", rx.expect("there is memory")).expect("there is memory");
        let shield = lua.load(SHIELD).into_function().expect("it compiles");
        bencher.bench_local(|| shield.call::<()>(()).expect("it runs"));
    }

    #[divan::bench]
    fn swing_with_no_script(bencher: Bencher) {
        swing(bencher, support::zone(&[]));
    }

    #[divan::bench]
    fn swing_with_the_reaction(bencher: Bencher) {
        swing(bencher, support::zone(&[(Site::Reaction(Checkpoint::ToHit), SHIELD)]));
    }

    fn swing(bencher: Bencher, mut zone: Zone) {
        let swing = Command::from(Swing::new("orc", "hero"));
        zone.subscribe(EventMask::FAULT);
        bencher.bench_local(|| zone.send(&swing));
        assert_eq!(support::said(&mut zone), "");
    }
}

/// Each begins in the warm VM and ends in a new one, as it would in play. `loop` is the baseline.
#[divan::bench(args = support::runaways().map(|(name, _)| name), sample_size = 1, sample_count = 5)]
fn runaway(bencher: Bencher, name: &str) {
    let (_, source) = support::runaways().find(|entry| entry.0 == name).expect("it is listed");
    bencher.with_inputs(|| support::zone_with_a_runaway(&source, &[])).bench_local_refs(|zone| {
        let said = support::hurt(zone);
        assert!(said.contains("the script ran past its"), "{name}: {said}");
    });
}
