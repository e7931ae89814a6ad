//! Auras across a snapshot. Who is inside each is worked out again. Who was let in is too, but for the
//! exceptions, so that whatever an edit of the pack brings into an aura still meets the gate.

use std::collections::BTreeMap;

use super::Crossings;
use crate::{
    eval::View,
    rules::Exec,
    world::{Instance, Origin, Slot, Standing},
};

/// By an aura's serial and an insider's slot: whether it was let in, where it would now go the other way.
pub(crate) type Admissions = BTreeMap<(u64, u32), bool>;

impl View<'_> {
    pub fn admissions(&self) -> Admissions {
        let mut admissions = Admissions::new();
        for aura in self.world.auras().flat_map(|(_, auras)| auras) {
            for &(member, standing) in &aura.inside {
                let was_let_in = standing != Standing::KeptOut;
                if was_let_in != self.admits(aura, member.slot) {
                    admissions.insert((aura.serial, member.slot.0), was_let_in);
                }
            }
        }
        admissions
    }
}

impl Exec<'_> {
    /// Ties what a restored zone's entities hold to its auras, and mends it where the two differ.
    pub(crate) fn resume_auras(&mut self, living: &[Slot], admissions: &Admissions) {
        let mut crossings = Crossings::new();
        if self.world.may_have_auras() {
            for &slot in living {
                self.carry_auras(slot, self.world[slot].room, &mut crossings);
            }
        }
        let rooms: Vec<_> = self.world.auras().map(|(room, auras)| (room, auras.len())).collect();
        for (room, count) in rooms {
            (0..count).for_each(|index| self.test_room(room, index, &mut crossings));
        }
        crossings.sort_by_key(|crossing| (crossing.member, crossing.came_into));
        for crossing in &crossings {
            let slot = crossing.member.slot;
            self.let_in_if(crossing, |view, aura| {
                let saved = admissions.get(&(aura.serial, slot.0)).copied();
                saved.unwrap_or_else(|| view.admits(aura, slot))
            });
        }
        for &slot in living {
            for &serial in &self.serials(slot, |instance| instance.origin == Origin::Aura) {
                self.world.stage.allowance.refill();
                self.resume_holding(slot, serial);
            }
        }
        for crossing in crossings {
            self.world.stage.allowance.refill();
            self.hold(crossing.member.slot, crossing.affect);
        }
    }

    fn resume_holding(&mut self, slot: Slot, serial: u64) {
        let entity = &self.world[slot];
        let Some(index) = entity.find_instance(serial) else { return };
        let Instance { affect, source, .. } = entity.affects()[index];
        let auras = self.world.auras_in(entity.room);
        match self.view().giver(slot, affect).filter(|&giver| auras[giver].owner == source) {
            Some(giver) => self.set_standing(slot, giver, Standing::Giving),
            None => self.hold(slot, affect),
        }
    }
}
