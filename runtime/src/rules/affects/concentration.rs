//! Concentration: a source keeps up the affects and fields of one cast at a time.

use crate::{
    eval::Frame,
    rules::Exec,
    world::{NOBODY, Slot},
};

impl Exec<'_> {
    /// Ends what the run's agent kept up from an earlier run. Says whether the new affect may still go on.
    pub fn begin_cast(&mut self, frame: &Frame) -> bool {
        let source = frame.agent;
        if source == NOBODY {
            return true;
        }
        let began = self.world.serial;
        if self.world[source].rare().cast != frame.began {
            self.end_concentration(source);
            self.world[source].rare_mut().cast = frame.began;
        }
        let stands =
            |slot: Slot| self.world[slot].is_alive() && !self.world[slot].died_since(began);
        stands(source) && stands(frame.target)
    }

    /// Adds the instance at `index` to what its source keeps up.
    pub(crate) fn keep_up(&mut self, bearer: Slot, index: usize) {
        let instance = &self.world[bearer].affects()[index];
        let (source, serial) = (instance.source, instance.serial);
        if source != NOBODY {
            self.world[source].rare_mut().concentration.push((bearer, serial));
        }
    }

    pub fn let_drop(&mut self, source: Slot, serial: u64) {
        if !self.world[source].rare().concentration.is_empty() {
            self.world[source].rare_mut().concentration.retain(|kept| kept.1 != serial);
        }
    }

    /// Says whether there was any to end.
    pub fn end_concentration(&mut self, source: Slot) -> bool {
        let had_fields =
            !self.world[source].rare().fields.is_empty() && self.end_kept_up_fields(source);
        if self.world[source].rare().concentration.is_empty() {
            return had_fields;
        }
        let mut kept = std::mem::take(&mut self.world[source].rare_mut().concentration);
        kept.sort_unstable_by_key(|&(_, serial)| serial);
        for (bearer, serial) in kept {
            self.expire(bearer, serial);
        }
        true
    }
}
