//! Summons, which last no longer than their summoner.

use std::collections::VecDeque;

use fracas_ir::{CreatureId, limits};

use crate::{
    Name,
    rules::Exec,
    world::{Entity, Notices, Slot},
};

/// Summons may summon, so a line of them has a bound of its own.
const BROOD: u32 = 1024;

impl Exec<'_> {
    #[inline(never)]
    pub fn summon(&mut self, summoner: Slot, creature: CreatureId, duration: Option<u64>) -> bool {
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
        self.world.stage.notice(Notices::THREAT_UPSET);
        let slot = self.spawn(entity, room, &[], summoner);
        if let Some(duration) = duration {
            self.world.vanish_after(slot, duration.max(1));
        }
        let foe = self.world[summoner].target;
        if self.world[slot].is_alive() && self.view().is_at_hand(slot, foe) {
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

    /// Sends away an entity's summons, and theirs.
    pub fn dismiss_summons(&mut self, summoner: Slot) {
        if self.world[summoner].rare().summons.is_empty() {
            return;
        }
        let mut leaving = VecDeque::from(self.world[summoner].rare().summons.clone());
        while let Some(summon) = leaving.pop_front() {
            if self.world[summon].is_present() {
                self.fade(summon);
                leaving.extend(&self.world[summon].rare().summons);
            }
        }
    }
}
