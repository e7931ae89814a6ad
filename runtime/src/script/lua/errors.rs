//! From Lua's errors to a message and a line of the script.

use mlua::{Error, Lua, Value};

use crate::script::{Line, ScriptFault};

/// What Luau calls every script, and what it puts before the name of a module.
const SCRIPT: &str = "script";
const MODULE: &str = "script_defs.";
/// How Luau starts an error in the prelude, which has no name and no lines.
const IN_PRELUDE: &str = ":0: ";
const OUT_OF_MEMORY: &str = "not enough memory";
const LONGEST_MESSAGE: usize = 1_000;

pub fn chunk_name(module: Option<&str>) -> String {
    module.map_or(format!("={SCRIPT}"), |name| format!("={MODULE}{name}"))
}

/// The line of the script or module that is running, or that called the library function that is.
pub fn current_line(lua: &Lua) -> Option<Line> {
    // The prelude is compiled with no line numbers.
    let line = |frame: &mlua::debug::Debug<'_>| {
        let number = u32::try_from(frame.current_line()?).ok().filter(|line| *line > 0)?;
        let chunk = frame.source().source?;
        Some(Line { module: chunk.get(1..)?.strip_prefix(MODULE).map(str::to_owned), number })
    };
    (0..).map_while(|level| lua.inspect_stack(level, line)).flatten().next()
}

/// An error's own text, without the traceback that `mlua` adds.
pub fn message(error: &Error) -> String {
    match error {
        Error::CallbackError { cause, .. } => message(cause),
        Error::MemoryError(_) => OUT_OF_MEMORY.into(),
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => text.clone(),
        other => other.to_string(),
    }
}

/// The text of any value that was raised.
pub fn of_raised(raised: &Value) -> String {
    match raised {
        Value::Error(error) => message(error),
        Value::String(text) => String::from_utf8_lossy(unplaced(&text.as_bytes())).into(),
        Value::Integer(number) => number.to_string(),
        other => format!("the script raised {}", super::arguments::describe(other)),
    }
}

/// Without a place that would mean nothing to the script's author.
pub fn unplaced(message: &[u8]) -> &[u8] {
    message.strip_prefix(IN_PRELUDE.as_bytes()).unwrap_or(message)
}

pub fn is_out_of_memory(message: &str) -> bool {
    message == OUT_OF_MEMORY
}

#[cold]
pub fn fault(error: Error) -> Box<ScriptFault> {
    located(&message(&error), None)
}

/// Luau starts some messages with `script:3: `, and that line outranks `line`.
pub fn located(message: &str, line: Option<Line>) -> Box<ScriptFault> {
    let split = message.split_once(':').and_then(|(chunk, rest)| {
        let module = if chunk == SCRIPT { None } else { Some(chunk.strip_prefix(MODULE)?.into()) };
        let (number, message) = rest.split_once(": ")?;
        Some((Some(Line { module, number: number.parse().ok()? }), message))
    });
    let (line, message) = split.unwrap_or((line, message));
    ScriptFault::new(message[..message.floor_char_boundary(LONGEST_MESSAGE)].into(), line)
}
