//! A character: one entity, to take across a logout or to another zone.

use fracas_ir::{AffectId, Envelope, find};

use super::{Missing, SaveError, check::require, dress::Loader, open, sheet::Sheet};
use crate::{Handle, Refusal, Who, Zone, world::Life};

const CHARACTER: Envelope = Envelope { kind: "character", magic: *b"\x89FCH", version: 1 };

impl Zone {
    /// One entity's bases, pools, affects, cooldowns, items and Lua `state`, with its room and settings.
    ///
    /// Its fight, threat and pending action stay behind, and so do the affects that others keep up by
    /// concentration. The entity stays in the zone. A corpse, or one who is gone, is refused as dead.
    pub fn save_character(&self, who: impl Into<Who>) -> Result<Vec<u8>, Refusal> {
        let can_travel = |&slot: &_| self.world[slot].is_alive() || self.world[slot].player;
        let mut sheet = self
            .view()
            .sheet(self.world.present(&who.into()).filter(can_travel).ok_or(Refusal::Dead)?);
        let pack = &self.program.linked().pack;
        sheet.entries.affects.retain(|saved| {
            let def = find(&pack.affects, &saved.affect).map(|affect: AffectId| &pack[affect]);
            saved.source.is_none() || !def.is_some_and(|def| def.concentration)
        });
        sheet.renumber(&mut 0);
        Ok(CHARACTER.seal(&sheet))
    }

    /// Brings a character in, in the room where it was saved. It tells no event and runs no hook.
    ///
    /// What it holds that the pack lacks is reported, and kept inert for the next save.
    pub fn load_character(&mut self, bytes: &[u8]) -> Result<(Handle, Vec<Missing>), SaveError> {
        let mut sheet: Sheet = open(&CHARACTER, bytes)?;
        sheet.check(u32::MAX.into())?;
        require(sheet.player || !sheet.dead, "only a player can be saved dead")?;
        if self.world.is_taken(&sheet.name, &sheet.id) {
            return Err(SaveError::IdTaken { entity: sheet.name });
        }
        let loaded = self.in_silence(|exec| {
            let mut loader = Loader::new(exec);
            let entity = loader.bare(&sheet, if sheet.dead { Life::Dead } else { Life::Alive });
            let entity = entity.ok_or_else(|| sheet.no_creature())?;
            let room = entity.room;
            let slot = loader.exec.admit(entity, room);
            sheet.renumber(&mut loader.exec.world.serial);
            loader.dress(slot, sheet);
            loader.exec.wake_regeneration(slot);
            Ok::<_, SaveError>((loader.exec.world.handle(slot), loader.missing))
        })?;
        if let Some(recording) = &mut self.recording {
            recording.note_character(bytes);
        }
        Ok(loaded)
    }
}

impl Sheet {
    /// Cuts what ties it to one zone, and numbers its items and affects on from `serial`.
    fn renumber(&mut self, serial: &mut u64) {
        for item in &mut self.entries.items {
            *serial += 1;
            item.serial = *serial;
        }
        for affect in &mut self.entries.affects {
            *serial += 1;
            (affect.serial, affect.turns_from) = (*serial, *serial);
            affect.leave_zone();
            if let Some(memory) = &mut affect.memory {
                memory.sheet.renumber(serial);
            }
        }
    }

    pub(super) fn no_creature(&self) -> SaveError {
        SaveError::NoCreature { entity: self.name.clone(), creature: self.creature.clone() }
    }
}
