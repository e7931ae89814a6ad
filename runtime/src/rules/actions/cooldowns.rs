//! Cooldowns and lag.

use fracas_ir::{AbilityId, Word};

use crate::{
    EventKind, EventMask,
    eval::View,
    link::price,
    rules::Exec,
    world::{Cooling, NEVER, Slot},
};

impl View<'_> {
    /// Pulses until a group's cooldown is over.
    pub fn shared_cooldown(&self, slot: Slot, group: Word) -> u64 {
        self.world.until(self.cooled_at(slot, Cooling::Group(group)))
    }

    /// The pulse at which a cooldown is over, or 0.
    #[inline(always)]
    pub(super) fn cooled_at(&self, slot: Slot, cooling: Cooling) -> u64 {
        let cooldowns = &self.world[slot].rare().cooldowns;
        self.world.stage.allowance.spend(price::scan(cooldowns.len()));
        cooldowns.iter().find(|entry| entry.0 == cooling).map_or(0, |entry| entry.1)
    }

    /// When an ability's own cooldown is over or, if it has `uses`, when there is one.
    #[inline(always)]
    fn ready_at(&self, slot: Slot, ability: AbilityId) -> u64 {
        match self.uses(slot, ability) {
            Some(uses) => uses.ready_at(),
            None => self.cooled_at(slot, Cooling::Ability(ability)),
        }
    }

    /// What `cooldown(ability)` reads. It is 0 too if no use is left and none is coming.
    pub fn own_cooldown(&self, slot: Slot, ability: AbilityId) -> u64 {
        match self.ready_at(slot, ability) {
            NEVER => 0,
            pulse => self.world.until_for(slot, pulse),
        }
    }

    /// If a cooldown or a want of uses holds an ability back, a pulse before which it still will.
    pub fn held_back_until(&self, slot: Slot, ability: AbilityId) -> Option<u64> {
        Some(self.ready_with_its_groups(slot, ability)).filter(|&pulse| pulse > self.world.now)
    }

    /// The end of the first of its shared cooldowns that is running, else when it is ready itself.
    #[inline(never)]
    pub(super) fn ready_with_its_groups(self, slot: Slot, ability: AbilityId) -> u64 {
        let groups = self.program.pack[ability].shared_cooldowns.iter();
        let mut ends = groups.map(|&(group, _)| self.cooled_at(slot, Cooling::Group(group)));
        ends.find(|&pulse| pulse > self.world.now).unwrap_or_else(|| self.ready_at(slot, ability))
    }

    pub fn is_lagging(&self, slot: Slot) -> bool {
        self.world.now < self.world[slot].rare().lag_until
    }
}

impl Exec<'_> {
    /// The `set_cooldown` op.
    pub fn set_own_cooldown(&mut self, agent: Slot, slot: Slot, ability: AbilityId, duration: u64) {
        match self.view().uses(slot, ability) {
            Some(uses) => self.set_next_use(agent, slot, uses, duration),
            None => self.set_cooldown(agent, slot, Cooling::Ability(ability), duration),
        }
    }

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
        self.tell_cooldown(agent, slot, cooling, duration);
    }

    #[inline]
    pub(super) fn tell_cooldown(
        &mut self,
        agent: Slot,
        slot: Slot,
        cooling: Cooling,
        duration: u64,
    ) {
        self.tell(EventMask::COOLDOWN, agent, slot, move |view| {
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
            self.tell(EventMask::LAG, agent, slot, move |_| EventKind::Lag { duration });
        }
    }
}
