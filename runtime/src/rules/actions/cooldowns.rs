//! Cooldowns and lag.

use fracas_ir::AbilityId;

use crate::{
    EventKind, EventMask,
    eval::View,
    link::price,
    rules::Exec,
    world::{Cooling, Slot},
};

impl View<'_> {
    /// Pulses until a cooldown is over.
    pub fn cooldown(&self, slot: Slot, cooling: Cooling) -> u64 {
        self.world.until(self.cooled_at(slot, cooling))
    }

    /// The pulse at which a cooldown is over, or 0.
    pub fn cooled_at(&self, slot: Slot, cooling: Cooling) -> u64 {
        let cooldowns = &self.world[slot].rare().cooldowns;
        self.world.stage.allowance.spend(price::scan(cooldowns.len()));
        cooldowns.iter().find(|entry| entry.0 == cooling).map_or(0, |entry| entry.1)
    }

    /// Whether its own cooldown or a shared one holds an ability back.
    pub fn is_cooling(&self, slot: Slot, ability: AbilityId) -> bool {
        let shared = &self.program.pack[ability].shared_cooldowns;
        let groups = shared.iter().map(|&(group, _)| Cooling::Group(group));
        groups.chain([Cooling::Ability(ability)]).any(|cooling| self.cooldown(slot, cooling) > 0)
    }

    pub fn is_lagging(&self, slot: Slot) -> bool {
        self.world.now < self.world[slot].rare().lag_until
    }
}

impl Exec<'_> {
    /// Replaces a cooldown.
    pub(crate) fn set_cooldown(
        &mut self,
        agent: Slot,
        slot: Slot,
        cooling: Cooling,
        duration: u64,
    ) {
        let (now, until) = (self.world.now, self.world.after(duration));
        self.spend_work(price::scan(self.world[slot].rare().cooldowns.len()));
        let cooldowns = &mut self.world[slot].rare_mut().cooldowns;
        cooldowns.retain(|entry| entry.0 != cooling && entry.1 > now);
        cooldowns.push((cooling, until));
        self.tell(EventMask::COOLDOWN, agent, slot, |view| {
            let (ability, group) = match cooling {
                Cooling::Ability(ability) => (view.ability_name(Some(ability)), None),
                Cooling::Group(group) => {
                    (None, Some(view.program.names.words[group.index()].clone()))
                }
            };
            EventKind::Cooldown { ability, group, duration }
        });
    }

    /// Never shortens lag.
    pub fn lag(&mut self, agent: Slot, slot: Slot, duration: u64) {
        if duration > self.world.until(self.world[slot].rare().lag_until) {
            self.world[slot].rare_mut().lag_until = self.world.after(duration);
            self.tell(EventMask::LAG, agent, slot, |_| EventKind::Lag { duration });
        }
    }
}
