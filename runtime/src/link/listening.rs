//! A bit for each bus event and checkpoint, so that one test skips an entity that does not listen.

use fracas_ir::{BusEvent, Checkpoint, Handler};

pub(crate) const fn bus_bit(event: BusEvent) -> u32 {
    1 << event as u32
}

pub(crate) const fn checkpoint_bit(checkpoint: Checkpoint) -> u32 {
    1 << (20 + checkpoint as u32)
}

pub(crate) fn handler_bit(handler: &Handler) -> u32 {
    match *handler {
        Handler::Ops(event, _) | Handler::Script(event, _) => bus_bit(event),
        Handler::Reaction(checkpoint, _) | Handler::ReactionOps(checkpoint, _) => {
            checkpoint_bit(checkpoint)
        }
    }
}

pub(super) fn listens(handlers: &[Handler]) -> u32 {
    handlers.iter().fold(0, |all, handler| all | handler_bit(handler))
}
