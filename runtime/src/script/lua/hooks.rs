//! What the prelude and metered scripts call to report their work. Scripts cannot name any of it.

use fracas_luau::source::Work;
use mlua::{Error, FromLuaMulti, Lua, LuaString, Result, Table, Value};

use super::{
    arguments::{any_number, describe, wrong},
    errors,
    meter::{Heft, Meter},
    run::function,
};

/// What calling a hook takes, beyond its interrupt.
const HOOK: u64 = 80;

pub fn for_prelude(lua: &Lua) -> Result<Table> {
    let host = lua.create_table()?;
    let add = |name: &str, function: Result<mlua::Function>| host.raw_set(name, function?);
    add(
        "toll",
        metering(lua, |meter, (operations, comparisons, conversions, lookups)| {
            meter.body(Work { operations, comparisons, conversions, lookups });
        }),
    )?;
    add("charge", metering(lua, |meter, ticks| meter.charge(HOOK.saturating_add(count(ticks)))))?;
    add("compare", metering(lua, |meter, times| meter.compare(count(times))))?;
    add("convert", metering(lua, |meter, times| meter.convert(count(times))))?;
    add("look_up", metering(lua, |meter, times| meter.look_up(count(times))))?;
    add(
        "intern",
        metering(lua, |meter, text: LuaString| {
            meter.charge(2 * HOOK);
            let text = text.as_bytes();
            meter.intern(&text, text.as_ptr().addr());
        }),
    )?;
    add("pass_values", metering(lua, |meter, values| meter.pass_values(count(values))))?;
    add("sweep", metering(lua, |meter, ()| meter.sweep()))?;
    add(
        "metatable",
        metering(lua, |meter, metatable: Value| meter.metatable(metatable.to_pointer().addr())),
    )?;
    add(
        "change",
        metering(lua, |meter, (entries, may_erase): (_, bool)| {
            meter.charge(HOOK);
            meter.store(count(entries));
            if may_erase {
                meter.erase();
            }
        }),
    )?;
    add(
        "pattern",
        metering(lua, |meter, (subject, pattern, replacement): (_, LuaString, _)| {
            price_pattern(meter, count(subject), &pattern.as_bytes(), count(replacement));
        }),
    )?;
    add(
        "made",
        passing(lua, |meter, value| {
            if let Value::String(text) = value {
                meter.charge(2 * HOOK);
                let text = text.as_bytes();
                meter.hold_string(&text, Heft::of(&text, text.as_ptr().addr()));
            }
            Ok(())
        }),
    )?;
    add(
        "stored",
        passing(lua, |meter, value| {
            if value.is_nil() {
                meter.erase()
            } else {
                meter.store(1)
            }
            Ok(())
        }),
    )?;
    // Where such a key lands depends on its address, and so would `#` of a table with gaps.
    add(
        "key",
        passing(lua, |meter, key| match key {
            Value::Table(_) | Value::Function(_) => {
                Err(wrong("a key", "a number, a string, a boolean or an entity", key))
            }
            _ => {
                any_number(key).into_iter().for_each(|number| meter.key(number));
                Ok(())
            }
        }),
    )?;
    add(
        "rank",
        lua.create_function(|_, key: Value| match key {
            Value::Boolean(truth) => Ok(usize::from(truth)),
            Value::LightUserData(handle) => Ok(2 + handle.0.addr()),
            _ => Err(Error::runtime(format!("{} is not a key", describe(&key)))),
        }),
    )?;
    // `__metatable` hides a metatable from `getmetatable`, but not from Luau.
    add(
        "metamethod",
        function(lua, |_, host, (value, name): (Value, Value)| {
            host.run.meter.charge(2 * HOOK);
            let metatable = value.as_table().and_then(Table::metatable);
            metatable.map_or(Ok(Value::Nil), |metatable| metatable.raw_get(name))
        }),
    )?;
    add(
        "walks",
        function(lua, |lua, host, ()| {
            host.run.meter.charge(2 * HOOK);
            let kept = &mut host.run.rare().walks;
            let walks = kept.take().map_or_else(|| lua.create_table(), Ok)?;
            Ok((kept.insert(walks).clone(), host.run.meter.entries() as f64))
        }),
    )?;
    add("module", function(lua, |_, host, name: Value| host.module(&name)))?;
    add(
        "note_module",
        function(lua, |_, host, (number, returned)| {
            host.note_module(number, returned);
            Ok(())
        }),
    )?;
    add("spent", function(lua, |_, host, ()| Ok(host.run.meter.spent() as f64)))?;
    add(
        "caught",
        function(lua, |lua, host, (began, raised): (f64, Value)| {
            let meter = &mut host.run.meter;
            meter.unwind(meter.spent().saturating_sub(count(began)));
            if !matches!(raised, Value::Error(_) | Value::String(_)) {
                return Ok(raised);
            }
            let text = errors::of_raised(&raised);
            if errors::is_out_of_memory(&text) {
                meter.run_out_of_memory();
            }
            match raised {
                Value::String(raised) => host.string(lua, errors::unplaced(&raised.as_bytes())),
                _ => host.string(lua, text),
            }
        }),
    )?;
    add(
        "log",
        function(lua, |_, host, text: LuaString| {
            host.log(&text.as_bytes());
            Ok(())
        }),
    )?;
    Ok(host)
}

/// What is not a number counts as too many.
fn count(number: f64) -> u64 {
    if number.is_nan() { u64::MAX } else { number as u64 }
}

fn metering<A: FromLuaMulti>(
    lua: &Lua,
    count: impl Fn(&mut Meter, A) + Send + 'static,
) -> Result<mlua::Function> {
    function(lua, move |_, host, arguments| {
        count(&mut host.run.meter, arguments);
        Ok(())
    })
}

/// A function that returns its argument.
fn passing(
    lua: &Lua,
    see: impl Fn(&mut Meter, &Value) -> Result<()> + Send + 'static,
) -> Result<mlua::Function> {
    function(lua, move |_, host, value: Value| {
        host.run.meter.charge(HOOK);
        see(&mut host.run.meter, &value).map(|()| value)
    })
}

/// The matcher interrupts at each try and each backtrack. Between two it may walk the whole pattern,
/// and the whole subject too for each `%b` or back-reference. A repeat takes one more pass in all.
fn price_pattern(meter: &mut Meter, subject: u64, pattern: &[u8], replacement: u64) {
    let length = pattern.len() as u64;
    let scans =
        pattern.windows(2).filter(|pair| matches!(pair, [b'%', b'b' | b'0'..=b'9'])).count();
    meter.pattern(4 * length + 8 * replacement + 2 * subject * scans as u64);
    meter.charge_each(subject + 1, 4 + if pattern.contains(&b'[') { 2 * length } else { 0 });
    meter.charge_each(length, 4);
}
