//! From Lua's errors to a message and a line of the script.

use mlua::{Error, Lua, Value};

use crate::script::ScriptFault;

/// The name of every script's chunk.
pub const SCRIPT: &str = "=script";
/// How Luau starts an error in the prelude, which has no name and no lines.
const IN_PRELUDE: &str = ":0: ";
const OUT_OF_MEMORY: &str = "not enough memory";
const LONGEST_MESSAGE: usize = 1_000;

/// The line of the script that is running, or that called the library function that is.
pub fn current_line(lua: &Lua) -> Option<u32> {
    // Only scripts are compiled with line numbers.
    (0..)
        .map_while(|level| lua.inspect_stack(level, |frame| frame.current_line()))
        .find_map(|line| u32::try_from(line?).ok().filter(|line| *line > 0))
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

pub fn fault(error: &Error) -> ScriptFault {
    located(&message(error), None)
}

/// Luau starts some messages with `script:3: `, and that line outranks `line`.
pub fn located(message: &str, line: Option<u32>) -> ScriptFault {
    let split = message.strip_prefix(&SCRIPT[1..]).and_then(|rest| {
        let (line, message) = rest.strip_prefix(':')?.split_once(": ")?;
        Some((Some(line.parse().ok()?), message))
    });
    let (line, message) = split.unwrap_or((line, message));
    ScriptFault { message: message[..message.floor_char_boundary(LONGEST_MESSAGE)].into(), line }
}
