//! Coming and going: spawns, summons and despawns.

use fracas_ir::{AttrId, CreatureId, limits};

use super::Exec;
use crate::{
    Cancellation, EventKind, EventMask, Name,
    world::{Entity, Life, NOBODY, NOWHERE, Origin, RoomId, Slot},
};

/// Summons may summon, so a line of them has a bound of its own.
const BROOD: u32 = 1024;

impl Exec<'_> {
    /// Puts a named, bare entity in a room and dresses it: bases, items, affects, then pools.
    pub(super) fn spawn(&mut self, entity: Entity, room: RoomId, bases: &[(AttrId, f64)]) -> Slot {
        let (def, plan) = (&self.program.pack[entity.creature], self.program.plan(entity.creature));
        let slot = self.admit(entity, room);
        self.world.stage.arriving = slot;

        self.mark(slot, plan.faulty.iter().copied());
        for &(attr, base) in bases {
            self.write_base(slot, attr, base);
        }
        self.recompute(slot);
        for &item in &def.equipment {
            self.give(slot, item, 1);
            // It was just given, and the verifier saw that it has a slot.
            let _ = self.equip(slot, item);
        }
        for &(item, count) in &def.inventory {
            self.give(slot, item, count.into());
        }
        for &affect in &def.affects {
            self.attach_innate(slot, affect, Origin::Innate);
        }

        self.start_pools(slot, |_| true);
        self.world.stage.arriving = NOBODY;
        self.wake_regeneration(slot);
        slot
    }

    /// Gives an entity a slot, a place in spawn order and a room.
    pub(crate) fn admit(&mut self, mut entity: Entity, room: RoomId) -> Slot {
        entity.serial = self.world.next_serial();
        let slot = self.world.insert(entity);
        self.world[slot].master = slot;
        self.world.list(slot);
        self.world[slot].room = room;
        if self.world[slot].is_alive() {
            self.world.enter(slot, room);
        }
        self.world.revise(slot);
        self.summarise_affects(slot);
        slot
    }

    #[inline(never)]
    pub(super) fn summon(
        &mut self,
        summoner: Slot,
        creature: CreatureId,
        duration: Option<u64>,
    ) -> bool {
        let maker = &self.world[summoner];
        let (master, room) = (maker.master, maker.room);
        if maker.rare().summons.len() >= limits::SUMMONS || self.world[master].rare().brood >= BROOD
        {
            return false;
        }
        let mut entity = Entity::bare(self.program, creature);
        (entity.team, entity.at) = (maker.team.clone(), maker.at);
        entity.name = self.name_for_a_summon(creature);
        entity.id = entity.name.clone();
        let slot = self.spawn(entity, room, &[]);
        self.world.bind_summon(summoner, slot);
        if let Some(duration) = duration {
            self.world.vanish_after(slot, duration.max(1));
        }
        self.tell(EventMask::SUMMONED, summoner, slot, |view| EventKind::Summoned {
            creature: view.program.names.creatures[creature.index()].clone(),
        });
        let foe = self.world[summoner].target;
        if self.view().is_at_hand(slot, foe) {
            self.draw_into_fight(slot, foe);
        }
        true
    }

    /// `wolf#3`, which no pack can give as a name.
    fn name_for_a_summon(&mut self, creature: CreatureId) -> Name {
        loop {
            self.world.summoned += 1;
            let name = format!("{}#{}", self.program.pack[creature].name, self.world.summoned);
            if !self.world.is_taken(&name, &name) {
                return name.into();
            }
        }
    }

    /// A corpse decays, or a summon ends.
    pub(super) fn vanish(&mut self, slot: Slot) {
        self.tell(EventMask::VANISHED, slot, slot, |_| EventKind::Vanished {});
        self.despawn(slot);
    }

    pub(super) fn despawn(&mut self, slot: Slot) {
        self.remove(slot);
        self.dismiss_summons(slot);
    }

    /// Sends away an entity's summons, and theirs.
    pub(super) fn dismiss_summons(&mut self, summoner: Slot) {
        if self.world[summoner].rare().summons.is_empty() {
            return;
        }
        let mut leaving =
            std::collections::VecDeque::from(self.world[summoner].rare().summons.clone());
        while let Some(summon) = leaving.pop_front() {
            if self.world[summon].is_present() {
                self.tell(EventMask::VANISHED, summon, summon, |_| EventKind::Vanished {});
                self.remove(summon);
                leaving.extend(&self.world[summon].rare().summons);
            }
        }
    }

    fn remove(&mut self, slot: Slot) {
        self.end_life(slot, Life::Gone);
        self.world.unlist(slot);
        let (summoner, master) = (self.world[slot].rare().summoner, self.world[slot].master);
        if summoner != NOBODY {
            self.world[summoner].rare_mut().summons.retain(|&summon| summon != slot);
            self.world[master].rare_mut().brood -= 1;
        }
        for instance in self.world[slot].affects.clone() {
            self.release_source(&instance);
        }
        self.world[slot].forget_sources();
        self.cancel_action(slot, Cancellation::Cancelled);
        self.disengage(slot);
        self.world[slot].room = NOWHERE;
        self.end_concentration(slot);
    }
}
