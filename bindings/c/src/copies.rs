//! Copies of a zone, for rollback and for looking ahead.

use std::cmp::Ordering;

use fracas_runtime::Zone;
use fracas_runtime::command::Reseed;

use crate::arguments::give;
use crate::reply::{FracasReply, FracasStatus, Outcome, confirm};
use crate::zone::FracasZone;

/// Makes a zone that plays on exactly as this one would. It has no events to drain.
#[unsafe(no_mangle)]
pub extern "C" fn fracas_zone_copy(
    zone: FracasZone,
    copy: Option<&mut FracasZone>,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    confirm(reply, || give("copy", copy, || zone.with(|zone| Ok(FracasZone::host(zone.copy())))))
}

/// Becomes a copy of another zone, in the memory that it already has. It keeps its own subscription,
/// script limits and events to drain.
#[unsafe(no_mangle)]
pub extern "C" fn fracas_zone_copy_from(
    zone: FracasZone,
    other: FracasZone,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    // The older is always locked first, so threads that copy each way cannot wait for each other.
    confirm(reply, || match zone.id.cmp(&other.id) {
        Ordering::Less => zone.with(|zone| other.with(|other| copy(zone, other))),
        Ordering::Greater => other.with(|other| zone.with(|zone| copy(zone, other))),
        Ordering::Equal => zone.with(|_| Ok(())),
    })
}

fn copy(zone: &mut Zone, other: &Zone) -> Outcome {
    zone.copy_from(other);
    Ok(())
}

/// Writes a number that is equal for zones whose snapshots are, on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn fracas_zone_state_hash(
    zone: FracasZone,
    hash: Option<&mut u64>,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    confirm(reply, || give("hash", hash, || zone.with(|zone| Ok(zone.state_hash()))))
}

/// Starts the random stream again, as a new zone with this seed has it.
#[unsafe(no_mangle)]
pub extern "C" fn fracas_zone_reseed(
    zone: FracasZone,
    seed: u64,
    reply: Option<&mut FracasReply>,
) -> FracasStatus {
    confirm(reply, || zone.with(|zone| Ok(zone.send(Reseed::new(seed))?)))
}
