//! What each kind of work takes from the allowance, in a script's steps.
//!
//! A price is worked out from the pack as written, never from how much was really done, so that
//! neither a subscription nor a cache can change where a runaway stops.

pub(crate) const OP: u32 = 10;
/// Those of a blow, a heal or an affect, which take far longer to narrate than to make.
pub(crate) const EVENTS: u32 = 10;
pub(crate) const HANDLER: u32 = 2;
/// Each part of a blow after the first.
pub(crate) const PART: u32 = 5;
/// Starting a script, or telling a fault.
pub(crate) const SCRIPT_OR_FAULT: u32 = 20;
/// Unwinding a script that has failed, and finding its line.
pub(crate) const SCRIPT_ERROR: u32 = 200;
/// A bare summon, or the memory of a source.
pub(crate) const ENTITY: u32 = 200;

/// Text that is made for an event.
#[inline]
pub(crate) fn text(bytes: usize) -> u32 {
    each(bytes / 8)
}

pub(crate) fn custom_event<'a>(name: &str, keys: impl Iterator<Item = &'a str>) -> u32 {
    text(name.len() + keys.map(|key| 32 + key.len()).sum::<usize>())
}

/// So many things that each take about a step, such as dice.
#[inline]
pub(crate) fn each(things: usize) -> u32 {
    things.try_into().unwrap_or(u32::MAX)
}

/// Going through a list.
#[inline(always)]
pub(crate) fn scan(entries: usize) -> u32 {
    // No list in memory is long enough to wrap.
    (entries / 8) as u32
}
