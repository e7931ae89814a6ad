//! Who a saved affect is from, and what it remembers of them.

use super::{Arrival, Loader};
use crate::{
    save::find_renamed,
    world::{Entity, Life, Memory, NOBODY, Recollection, SavedAffect, SavedPlayer, Slot},
};

impl Loader<'_, '_> {
    /// Its source, if the zone has that one.
    pub(super) fn source_in_zone(&self, bearer: Slot, saved: &SavedAffect) -> Option<Slot> {
        let other = saved.source.map(Slot).filter(|&source| self.exec.world.holds_someone(source));
        saved.own.then_some(bearer).or(other)
    }

    /// The source of one of a memory's affects, which is not pinned.
    pub(super) fn source_in_memory(&self, memory: Slot, saved: &SavedAffect) -> Slot {
        match self.exec.world[memory].rare().recollection {
            Some(_) if saved.own => memory,
            Some(then) if saved.from_keeper => then.bearer,
            _ => NOBODY,
        }
    }

    /// A player who stayed behind, as one who has left this zone, so that the gate still sees a player.
    pub(super) fn stand_in(&mut self, bearer: Slot, player: &SavedPlayer) -> Slot {
        if let Some(&slot) = self.stand_ins.get(player) {
            return slot;
        }
        let (program, world) = (self.exec.program, &mut self.exec.world);
        let creature =
            find_renamed(program, "creature_defs", &program.pack.creatures, &player.creature);
        let mut entity = Entity::bare(program, creature.unwrap_or(world[bearer].creature()));
        (entity.name, entity.id, entity.team) =
            (player.name.clone(), player.id.clone(), player.team.clone());
        (entity.player, entity.pvp, entity.life) = (true, player.pvp, Life::Gone);
        entity.serial = world.next_serial();
        let slot = world.insert_newcomer(program, entity);
        world[slot].master = slot;
        self.stand_ins.insert(player.clone(), slot);
        slot
    }

    /// `NOBODY` if the pack lacks its creature.
    pub fn remember(&mut self, bearer: Slot, memory: Memory) -> Slot {
        let Some(mut entity) = self.bare(&memory.sheet, Life::Memory) else { return NOBODY };
        entity.fight = if memory.fighting { u64::MAX } else { 0 };
        let Memory { busy: was_busy, toward_bearer, from_bearer, .. } = memory;
        let pulse = self.exec.world.now;
        entity.rare_mut().recollection =
            Some(Recollection { pulse, was_busy, bearer, toward_bearer, from_bearer });
        let slot = match memory.slot.filter(|slot| self.unclaimed.remove(slot)) {
            Some(slot) => self.exec.world.place(Slot(slot), entity),
            None => self.exec.world.insert(entity),
        };
        self.load(vec![Arrival { slot, sheet: memory.sheet, is_fighting: memory.fighting }]);
        slot
    }
}
