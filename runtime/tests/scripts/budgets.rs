//! Steps and memory.

use fracas_runtime::ScriptLimits;

use crate::support::{WHEN_HURT, check, hurt, runaways, zone, zone_with_a_runaway};

const COUNTING: &str = "state.runs = (state.runs or 0) + 1 print('run', state.runs)";

#[test]
fn every_runaway_is_stopped_and_the_zone_plays_on() {
    for (name, source) in runaways() {
        let source = format!("state.runs = 50 self:modify_resource('mana', -1) {source}");
        let mut zone = zone_with_a_runaway(&source, &[COUNTING]);
        // A tenth of the steps keeps this quick. The benchmark runs them with all.
        zone.set_script_limits(ScriptLimits::default().steps(10_000));
        let said = hurt(&mut zone);
        let ending: Vec<_> = said.lines().rev().take(2).collect();
        assert!(ending[1].contains("the script ran past its"), "{name}: {ending:?}");
        assert_eq!(ending[0], "run 1", "{name}");
        let mana = zone.entity("hero").unwrap().pool("mana").unwrap();
        assert_eq!(mana.value, mana.max, "{name}");
    }
}

#[test]
fn a_fault_names_the_limit_and_the_line() {
    check("local n = 0\nwhile true do\nend", "12: the script ran past its 100000 steps");
    check(
        "pcall(function()\n\nrepeat until false end)",
        "13: the script ran past its 100000 steps",
    );
    check("\nlocal s = ('x'):rep(5e6)", "12: the script ran past its 4096 KiB of memory");
    check(
        "pcall(string.rep, 'x', 5e6) print('on')",
        "11: the script ran past its 4096 KiB of memory",
    );
    check("print(#string.rep('x', 1e10))", "11: the script ran past its 100000 steps");
}

#[test]
fn honest_work_fits() {
    check("local sum = 0 for i = 1, 80000 do sum += i end print(sum)", "3200040000");
    check("local t = {} for i = 1, 30000 do t[i] = i end print(#t)", "30000");
    check("local function f(n) return n < 1 and 0 or 1 + f(n - 1) end print(f(5000))", "5000");
    check("local s = '' for i = 1, 500 do s ..= i .. ' ' end print(#s)", "1892");
    check("local s = '' for i = 1, 500 do s = s .. i end print(#s)", "1392");
    check(
        "local t, sum = {}, 0 for i = 1, 2000 do t['k' .. i] = i end
         for k, v in t do sum += v t[k] = nil end print(sum)",
        "2001000",
    );
    check(
        "local t = {} for i = 1, 1000 do table.insert(t, i * 7 % 1000) end
         table.sort(t, function(a, b) return a > b end) print(t[1], #table.concat(t, ' '))",
        "999 3889",
    );
    check("local n = 0 for _ in ('to be '):rep(500):gmatch('%a+') do n += 1 end print(n)", "1000");
    check(
        "local Foe, foes, sum = {}, {}, 0 Foe.__index = Foe function Foe:worth() return self.hp end
         for i = 1, 3000 do foes[i] = setmetatable({hp = i}, Foe) end
         for _, foe in foes do sum += foe:worth() end print(sum)",
        "4501500",
    );
}

#[test]
fn the_garbage_of_earlier_runs_does_not_count() {
    for size in [300_000, 1_500_000] {
        let script = format!("print(#string.rep(('x'):rep(100), {size} / 100))");
        let mut zone = zone(&[(WHEN_HURT, &script)]);
        (0..16).for_each(|_| assert_eq!(hurt(&mut zone), size.to_string()));
    }
}

#[test]
fn the_engine_may_change_both_limits() {
    let mut zone = zone(&[(WHEN_HURT, "for _ = 1, 2000 do end print(#table.create(400000))")]);
    assert_eq!(hurt(&mut zone), "11: the script ran past its 4096 KiB of memory");
    zone.set_script_limits(ScriptLimits::default().memory(8 << 20));
    assert_eq!(hurt(&mut zone), "0");
    zone.set_script_limits(ScriptLimits::default().steps(1_000));
    assert_eq!(hurt(&mut zone), "11: the script ran past its 1000 steps");
    zone.set_script_limits(ScriptLimits::default().steps(u64::MAX).memory(usize::MAX));
    assert_eq!(hurt(&mut zone), "0");
}

#[test]
fn the_deepest_scripts_fit_a_small_stack() {
    let deepest = || {
        check(&format!("print({}1{})", "(".repeat(95), ")".repeat(95)), "1");
        check(&format!("local a = 1 print(a{})", "+a".repeat(390)), "391");
        check(&format!("local a = 7 print(a{})", "%9".repeat(97)), "7");
        check(&format!("local a = '' print(#(a{}))", "..a".repeat(45)), "0");
        check(&format!("{}{}", "pcall(function() ".repeat(24), "end)".repeat(24)), "");
        check(
            &format!("print({}1{})", "(".repeat(500), ")".repeat(500)),
            "11: a script nests at most 100 deep",
        );
        for dive in
            ["string.gsub('a', 'a', dive)", "table.sort({1, 2}, dive)", "assert(pcall(dive))"]
        {
            let script = format!("local function dive() {dive} end dive()");
            assert!(hurt(&mut zone(&[(WHEN_HURT, &script)])).starts_with("11: "), "{dive}");
        }
    };
    // Luau allows 200 levels of native calls, and each takes 7 KiB where it is not optimised.
    let stack = if cfg!(debug_assertions) { 2 << 20 } else { 1 << 20 };
    std::thread::Builder::new().stack_size(stack).spawn(deepest).unwrap().join().unwrap();
}

#[test]
fn keys_that_collide_cost_more_than_others() {
    let look_up = |keys: &str| {
        format!(
            "local t = {{}} for _, key in ipairs{{{keys}}} do t[key] = 1 end
             local sum = 0 for _ = 1, 10000 do sum += t[0] or t[-1] or t[-2] or 1 end print(sum)"
        )
    };
    let spread: Vec<_> = (5000..5500).map(|key: u32| key.to_string()).collect();
    check(&look_up(&spread.join(",")), "10000");
    check(
        &look_up(include_str!("colliding/numbers.txt")),
        "12: the script ran past its 100000 steps",
    );
}
