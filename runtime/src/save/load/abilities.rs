//! Loading grants, cooldowns and uses.

use fracas_ir::{AbilityId, math};

use super::{Loader, names::Table};
use crate::world::{Cooling, Entries, NEVER, SavedUses, Slot, Spent};

impl Loader<'_, '_> {
    pub(super) fn load_abilities(&mut self, slot: Slot, entries: &mut Entries) {
        let program = self.exec.program;
        let Entries { grants, cooldowns, shared_cooldowns, uses, superseded, .. } = entries;
        let table = |key| Table { key, section: "ability_defs", defs: &program.pack.abilities };
        for grant in self.sort_out(slot, table("grants"), grants, superseded) {
            self.exec.world[slot].rare_mut().grants.push(grant);
        }
        for (ability, remaining) in self.sort_out(slot, table("cooldowns"), cooldowns, superseded) {
            self.load_cooldown(slot, ability, remaining);
        }
        for (ability, saved) in self.sort_out(slot, table("uses"), uses, superseded) {
            self.load_uses(slot, ability, saved);
        }
        shared_cooldowns.retain(|name, &mut remaining| {
            let group = program.names.word(name);
            match group {
                Some(group) => self.exec.set_cooldown(slot, slot, Cooling::Group(group), remaining),
                None => self.report.lack(self.subject(slot, "shared_cooldowns", name)),
            }
            group.is_none()
        });
    }

    /// If the ability has gained `uses`, it is one of them that is cooling.
    fn load_cooldown(&mut self, slot: Slot, ability: AbilityId, remaining: u64) {
        if self.exec.program.pack[ability].uses.is_none() {
            return self.exec.set_cooldown(slot, slot, Cooling::Ability(ability), remaining);
        }
        let every = self.exec.recharge_time(slot, ability).unwrap_or(NEVER);
        let spent = Spent { ability, count: 1, next: self.exec.world.after(remaining), every };
        let count = self.exec.keep_spent(slot, spent).count;
        self.compare_uses(slot, ability, "uses_spent", [None, Some(count)]);
    }

    fn load_uses(&mut self, slot: Slot, ability: AbilityId, saved: SavedUses) {
        let pack = &self.exec.program.pack;
        if pack[ability].uses.is_none() {
            if let Some(remaining) = saved.next {
                self.exec.set_cooldown(slot, slot, Cooling::Ability(ability), remaining);
            }
            return self.compare_uses(slot, ability, "uses_spent", [Some(saved.spent), None]);
        }
        // As with a modifier, a number follows the pack and a formula keeps what it came to.
        let every = pack[ability].cooldown.and_then(|cooldown| {
            let number = pack[cooldown].as_constant().map(math::pulses);
            number.or(saved.every).or_else(|| self.exec.recharge_time(slot, ability))
        });
        let next = saved.next.or(every);
        let spent = Spent {
            ability,
            count: if every == Some(0) { 0 } else { saved.spent },
            next: next.map_or(NEVER, |next| self.exec.world.after(next)),
            every: every.unwrap_or(NEVER),
        };
        let count = self.exec.keep_spent(slot, spent).count;
        self.compare_uses(slot, ability, "uses_spent", [Some(saved.spent), Some(count)]);
        self.compare_uses(slot, ability, "cooldown", [saved.next, next]);
        self.compare_uses(slot, ability, "recharge", [saved.every, every]);
    }

    fn compare_uses(&mut self, slot: Slot, ability: AbilityId, what: &str, both: [Option<u64>; 2]) {
        let name = &self.exec.program.names.abilities[ability.index()];
        self.report.compare_counts(&self.subject(slot, "ability_defs", name), what, both);
    }
}
