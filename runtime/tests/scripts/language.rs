//! Metered Luau is still Luau, less what the sandbox leaves out.

use crate::support::{WHEN_HURT, check, hurt, zone};

/// Each gives what it gives in a plain Luau VM.
const SAMPLES: &[&str] = &[
    "return -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, '3' ^ 2, 1 .. 2 + 3 .. 'x', 7 // 2, not 1 == 2",
    "local t, n = {1, s = 'a'}, 0 local function k() n += 1 return 1 end t[k()] += 2 t.s ..= 'b' t[1] ^= 2 return t[1], t.s, n",
    "local t = {} t.a, t[2], t.c = (function(...) return 0, ... end)(1, 2) return t.a, t[2], t.c, select('#', ...)",
    "local s = 0 for i = 1, 9 do if i % 2 == 0 then continue end s += i end repeat local d = s s -= 1 until d < 9 return s",
    "type P<T> = {x: T, f: (number) -> ()} local function f<T>(p: P<T>?, ...: any): (T, ...any) return (p :: any).x end return f({x = 4})",
    "local type, continue = 1, 2 continue += type return if continue > 3 then 'a' elseif type then `{continue}%{`{type}`}` else 'c'",
    "local V = {} V.__index = V function V:twice() return self.n * 2 end V.__pow = function() return 'pow' end
     V.__tostring = function() return 'v' end local v = setmetatable({n = 2}, V) return v:twice(), v ^ 2, 2 ^ v, tostring(v), `{v}`, getmetatable(v) == V",
    "local s = '' for i, v in setmetatable({}, {__iter = function() return ipairs{'a', 'b'} end}) do s ..= i .. v end return s",
    "local t = {1, 2, 3} table.insert(t, 1, 0) table.insert(t, 4) table.move(t, 1, 3, 2) table.move(t, 3, 5, 2)
     return table.remove(t), table.remove(t, 1), table.concat(t, '-'), table.find(t, 4), table.maxn(table.clone(t)), unpack(t, 2)",
    "local all = '' for _, text in {'', ',', 'a', 'a,,b,', ',,,', 121} do for _, by in {',', ',,', '', 2} do all ..= `{#string.split(text, by)}:{table.concat(string.split(text, by), '|')} ` end end return all, #('a,b'):split()",
    "return 1 .. 2 .. 'x' .. 3.5, table.concat({1, 2.5, 'x'}, 0), string.len(123), string.gsub('a1', 1, 2), (string.gsub('ab', '.', {a = 1}))",
    "return ('a,b'):split(',')[2], ('hello'):sub(-3), ('hi'):byte(), ('%5.1f %d %s %q'):format(1.25, 3, 'x', 'y'), ('Ab'):lower():reverse():rep(2), string.find('a.b', '.', 1, true)",
    "return ('a b'):gsub('%a', {a = 1}), ('a b'):gsub('(%a)', string.upper, 1), ('ab'):gsub('.', '%0%0'), ('k=v'):match('(%w)=(%w)')",
    "return tonumber('ff', 16), tonumber('x'), utf8.len('é'), utf8.char(233), utf8.offset('éa', 2), math.log(8, 2), math.fmod(-7, 2), pcall(math.max, 1, 2)",
    "local ok, e = pcall(error, {code = 3}) return ok, e.code, -0.0, 1e300 * 10, 2 ^ 53, next({}), pcall(error)",
    "local function two() return 1, 2 end local function all(...) return #{... :: any} end
     local a, b = two() :: any return #{two() :: number}, select('#', 0, two() :: any), a, b, all(1, 2), two() :: any",
    "local function none() end local t = {} t.a, t.b = none() :: any return select('#', none() :: any), t.a",
    "local n, t = 17, {7} n %= 5 t[1] %= -4 return n, t[1], -7 % 3, 2 * 7 % 4 * 2, '7' % '4', 5 % 0, 5 % math.huge, 0 % -1",
    "local v = setmetatable({}, {__mod = function(a, b) return type(a) .. type(b), 'more' end}) return v % 1, '1' % v",
    "local function why(f) return (select(2, pcall(f)):gsub('^.*:%d+: ', '')) end
     return why(function() return nil % 2 end), why(function() return 'a' % 'b' end), why(function() return 2 ^ {} end)",
    "local t = {1, 2, 3} table.move(t, 1.5, 3.5, 2.5) return table.concat(t, '', 1.9, 4.9), next(t, 4), unpack(t, 1.5, 2.5)",
    "local f, t, k = pairs{'a', 'b'} return f(t, k), f(t, k), f(t, 1), f(t, 2)",
    "local endless = setmetatable({}, {__iter = function() return {1} end}) return (pcall(function() for _ in endless do end end))",
    "local t = {} t.a, t.b = -0.0, 2 ^ 63 t.c = -0.0 t.d = 2 ^ 63 return t.a, t.b, t.c, t.d",
    "return math.isnan(0 / 0), math.isinf(-1 / 0), math.isfinite('1'), math.isnan(math.nan), math.e, math.phi, math.sqrt2, math.tau",
    "return math.lerp(1, 3, 0.5), math.lerp(1e300, 1, 1), math.ldexp(3, 2.9), math.random('2', 2.5), math.random(-1.5, -1), math.frexp(12)",
    "return select(-1, 1, 2), select('2', 1, 2), bit32.band(-1, 2 ^ 40 + 5, '7'), bit32.replace(0, 1, 4), bit32.btest(), string.char(65, 66.5)",
    "return ('%d %% %5x %c %s %.0f'):format(2 ^ 40, 2 ^ 63, 65, 2 ^ 70, 2 ^ 70)",
];

#[test]
fn metering_changes_no_result() {
    let plain = mlua::Lua::new();
    for sample in SAMPLES {
        let script = format!(
            "local all = table.pack((function(...) {sample} end)())
             for i = 1, all.n do all[i] = tostring(all[i]) end
             local text = table.concat(all, ' ')"
        );
        let expected: String = plain.load(format!("{script} return text")).eval().unwrap();
        check(&format!("{script} print(text)"), &expected);
    }
}

#[test]
fn nothing_leads_out_of_the_sandbox() {
    check(
        "print(os or io or debug or coroutine or load or loadstring or getfenv or setfenv
            or xpcall or gcinfo or collectgarbage or newproxy or _G or buffer or math.randomseed
            or string.pack or getmetatable('') or getmetatable(self) or getmetatable(ev))",
        "false",
    );
    check("\u{6}\u{3}\u{1}\u{5}print", "11: this character has no meaning in Lua");
}

#[test]
fn what_scripts_share_is_read_only() {
    for vandal in [
        "x = 1",
        "function f() end",
        "print = nil",
        "state = {}",
        "math.floor = print",
        "rawset(string, 'len', print)",
        "table.insert(table, 1)",
        "table.move({1}, 1, 1, 1, ev)",
        "table.clear(math)",
        "setmetatable(math, {})",
        "ev.magnitude = 1",
        "self.mine = 1",
        "ev.x = 1",
        "ev.magnitude += 1",
        "local n n, ev.x = 1, 2",
        "function ev.x() end",
        "local told = ev told.x = 1",
        "(ev).x = 1",
        "rawset(ev, 'x', 1)",
        "ev = {}",
        "self = ev.other",
        "function self() end",
    ] {
        let witness =
            "print(x or ev.x, f, state.x, ev.magnitude, math.floor(1.5), ('ab'):len(), #table)";
        let said = hurt(&mut zone(&[(WHEN_HURT, vandal), (WHEN_HURT, witness)]));
        assert!(said.starts_with("11: ") && said.ends_with("\nnil nil nil 10 1 2 0"), "{said}");
    }
}

#[test]
fn a_fault_has_the_line_of_the_mistake() {
    check("\n\nerror('no')", "13: no");
    check("\nerror('no', 0)", "12: no");
    check("local t\nlocal x = t.y", "12: attempt to index nil with 'y'");
    check("local t: {\n}\nx = 1", "13: cannot assign to the global `x`; use a `local`, or `state`");
    check("\nstring.rep()", "12: invalid argument #1 to 'rep' (string expected, got nil)");
    check("local function f()\nself:attr('luck')\nend\nf()", "12: there is no attribute `luck`");
    check("\nlocal x = nil % 2", "12: attempt to perform arithmetic (mod) on nil and number");
    check("\nfor _ in setmetatable({}, {__iter = 1}) do end", "12: attempt to call a number value");
    check("\nif then", "12: expected a value, found `then`");
    check("\nprint(0x)", "12: Malformed number");
}
