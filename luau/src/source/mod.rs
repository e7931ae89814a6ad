//! Reads a script, and rewrites it so that the sandbox sees the work that Luau would hide.
//!
//! Luau interrupts a script at calls and loop turns and nowhere else. Between two of them it may
//! compare megabytes or rebuild a table thousands of times, and `for k in t` has an order of its
//! own, as `^` and `%` have a last digit of the platform's. So each body pays for its length as it
//! starts, and such expressions go through the [`HOOKS`]. Lines stay where they were. Type annotations
//! are dropped, so Luau never runs text that was skipped here.

mod chunk;
mod expressions;
mod rewriter;
mod statements;
mod tokens;
mod types;

use std::ops::Range;

use fracas_ir::limits::SCRIPT_BYTES;

pub use chunk::Chunk;
use chunk::Uses;
use rewriter::{Edit, Rewriter};

/// Starts the name of each hook. No script may use it.
pub const RESERVED: &str = "__fracas_";

/// The functions that a metered script takes as arguments, in order.
pub const HOOKS: [&str; 10] = [
    "toll",
    "made",
    "spelt",
    "power",
    "remainder",
    "key",
    "stored",
    "stored_many",
    "spread",
    "iterate",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub message: String,
    pub span: Range<usize>,
    /// It is good Luau, but more than a script may be.
    pub past_limit: bool,
}

/// The most that one pass through a body does, leaving out the loops and functions inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub operations: u32,
    /// Those that may read two strings to their ends.
    pub comparisons: u32,
    /// Those that may read a string as a number: arithmetic, and the arguments of calls.
    pub conversions: u32,
    /// Those that may look for a key in a table: fields, indices and calls.
    pub lookups: u32,
}

#[derive(Clone, Debug)]
pub struct Metered<'a> {
    source: &'a str,
    edits: Vec<Edit>,
    uses: Uses<'a>,
    /// Of the outermost body, which calls no hook to pay for itself.
    pub work: Work,
    /// The most fields in one table constructor.
    pub widest_table: u32,
    /// Names and string literals as written, without their quotes.
    pub strings: Vec<&'a str>,
}

pub fn meter(source: &str) -> Result<Metered<'_>, SyntaxError> {
    if source.len() > SCRIPT_BYTES {
        let message = format!("a script is at most {} KiB", SCRIPT_BYTES >> 10);
        return Err(SyntaxError { message, span: 0..0, past_limit: true });
    }
    Rewriter::new(source, tokens::read(source)?).script()
}

#[cfg(test)]
mod tests;
