//! Putting a checked [`Sheet`] on a bare entity. Nothing here can fail: what the pack lacks goes inert.

mod affects;
mod items;

use std::collections::{BTreeMap, BTreeSet};

use fracas_ir::{AbilityId, AttrId, Def, Modifier, PoolId};

use super::{
    Missing, find_renamed,
    sheet::{Inert, SavedModifiers, SavedPool, Sheet},
};
use crate::{
    Name,
    rules::{Exec, Frame},
    world::{Cooling, Entity, Life, ModifierValues, Pool, Slot},
};

/// Loads entities, and notes what they hold that the pack lacks.
pub(super) struct Loader<'a, 'z> {
    pub exec: &'a mut Exec<'z>,
    pub missing: Vec<Missing>,
    /// In a snapshot, the slots that are vacant and not yet free, which memories may claim.
    pub unclaimed: BTreeSet<u32>,
}

impl<'a, 'z> Loader<'a, 'z> {
    pub fn new(exec: &'a mut Exec<'z>) -> Self {
        Self { exec, missing: Vec::new(), unclaimed: Default::default() }
    }

    /// The entity with its names, settings and deadlines; `None` if the pack lacks its creature.
    pub fn bare(&mut self, sheet: &Sheet, life: Life) -> Option<Entity> {
        let (program, world) = (self.exec.program, &mut *self.exec.world);
        let creature =
            find_renamed(program, "creature_defs", &program.pack.creatures, &sheet.creature)?;
        let mut entity = Entity::bare(program, creature);
        (entity.name, entity.id, entity.team) =
            (sheet.name.clone(), sheet.id.clone(), sheet.team.clone());
        (entity.player, entity.pvp, entity.show_rolls) =
            (sheet.player, sheet.pvp, sheet.show_rolls);
        (entity.life, entity.deaths, entity.at) = (life, sheet.deaths, sheet.at);
        entity.protected_until = world.after(sheet.protection);
        entity.invulnerable_until = world.after(sheet.invulnerability);
        if life != Life::Gone {
            entity.room = world.room_named(program, &sheet.room);
        }
        if sheet.lag > 0 || sheet.action_sequence > 0 || sheet.respawn_room.is_some() {
            let rare = entity.rare_mut();
            (rare.lag_until, rare.action_sequence) =
                (world.after(sheet.lag), sheet.action_sequence);
            rare.respawn_room.clone_from(&sheet.respawn_room);
        }
        Some(entity)
    }

    /// Finds a definition, or reports it.
    pub fn find<T, Id: From<usize>>(
        &mut self,
        slot: Slot,
        section: &'static str,
        defs: &[Def<T>],
        name: &Name,
    ) -> Option<Id> {
        let found = find_renamed(self.exec.program, section, defs, name);
        let holder = &self.exec.world[slot];
        if found.is_none() && holder.is_present() {
            let missing = Missing { entity: holder.name.clone(), section, name: name.clone() };
            let mut of_this_entity =
                self.missing.iter().rev().take_while(|known| known.entity == missing.entity);
            if !of_this_entity.any(|known| *known == missing) {
                self.missing.push(missing);
            }
        }
        found
    }

    pub fn dress(&mut self, slot: Slot, sheet: Sheet) {
        let (program, reported) = (self.exec.program, self.missing.len());
        let outer = std::mem::replace(&mut self.exec.world.stage.arriving, slot);
        let (entries, mut inert) = (sheet.entries, Inert::default());

        self.exec.mark(slot, program.plan(self.exec.world[slot].creature).faulty.iter().copied());
        for (name, base) in entries.bases {
            match self.find::<_, AttrId>(slot, "attribute_defs", &program.pack.attributes, &name) {
                Some(attr) => self.exec.write_base(slot, attr, base),
                None => _ = inert.entries.bases.insert(name, base),
            }
        }
        self.exec.recompute(slot);
        inert.entries.items =
            entries.items.into_iter().filter_map(|item| self.carry(slot, item)).collect();
        // A count that has become instances adds items that are newer than all the saved ones.
        self.exec.world[slot].items.sort_by_key(|held| held.serial);
        inert.entries.affects = self.bear_all(slot, entries.affects);
        self.fill(slot, entries.pools, &mut inert);

        for (name, granted) in entries.grants {
            match self.ability(slot, &name) {
                Some(ability) => self.exec.world[slot].rare_mut().grants.push((ability, granted)),
                None => _ = inert.entries.grants.insert(name, granted),
            }
        }
        for (name, remaining) in entries.cooldowns {
            match self.ability(slot, &name) {
                Some(ability) => {
                    self.exec.set_cooldown(slot, slot, Cooling::Ability(ability), remaining)
                }
                None => _ = inert.entries.cooldowns.insert(name, remaining),
            }
        }
        for (name, remaining) in entries.shared_cooldowns {
            match program.names.word(&name) {
                Some(group) => self.exec.set_cooldown(slot, slot, Cooling::Group(group), remaining),
                None => _ = inert.entries.shared_cooldowns.insert(name, remaining),
            }
        }
        for (owner, state) in sheet.states {
            let renamed = owner.split_once('.').and_then(|(section, name)| {
                Some(Name::from(format!("{section}.{}", program.names.renamed(section, name)?)))
            });
            self.exec.world[slot].rare_mut().states.push((renamed.unwrap_or(owner), state));
        }

        let has_inert = self.missing.len() > reported
            || !inert.resized.is_empty()
            || !inert.entries.shared_cooldowns.is_empty();
        if has_inert && self.exec.world[slot].is_present() {
            self.exec.world[slot].rare_mut().inert = Some(Box::new(inert));
        }
        self.exec.world[slot].held = sheet.held && self.exec.view().is_at_zero(slot);
        self.exec.world.revise(slot);
        self.exec.summarise_affects(slot);
        self.exec.world.stage.arriving = outer;
    }

    pub fn ability(&mut self, slot: Slot, name: &Name) -> Option<AbilityId> {
        self.find(slot, "ability_defs", &self.exec.program.pack.abilities, name)
    }

    /// A number follows the pack. A formula keeps what it came to, unless the modifier is new.
    fn modifiers(
        &mut self,
        modifiers: &[Modifier],
        saved: &SavedModifiers,
        frame: &Frame,
    ) -> ModifierValues {
        let program = self.exec.program;
        let value = |(index, modifier): (usize, &Modifier)| {
            let is_same = |name: &Name| {
                find_renamed(program, "attribute_defs", &program.pack.attributes, name)
                    == Some(modifier.attr)
            };
            match saved.get(index) {
                Some((name, value))
                    if is_same(name) && program.pack[modifier.value].as_constant().is_none() =>
                {
                    *value
                }
                _ => self.exec.value(modifier.value, frame),
            }
        };
        modifiers.iter().enumerate().map(value).collect()
    }

    /// A pool that the save lacks starts as at a spawn; one whose maximum differs follows its own rule.
    fn fill(&mut self, slot: Slot, saved: BTreeMap<Name, SavedPool>, inert: &mut Inert) {
        let program = self.exec.program;
        let mut known: BTreeMap<PoolId, SavedPool> = BTreeMap::new();
        for (name, pool) in saved {
            match self.find(slot, "pool_defs", &program.pack.pools, &name) {
                Some(id) => _ = known.insert(id, pool),
                None => _ = inert.entries.pools.insert(name, pool),
            }
        }
        self.exec.start_pools(slot, |pool| !known.contains_key(&pool));
        for (&id, pool) in &known {
            let max = if program.pack[id].max_attr.is_some() { pool.max } else { pool.value };
            self.exec.world[slot].pools[id.index()] =
                Pool { value: pool.value as i64, max: max as i64 };
        }
        self.exec.reconcile_pools(slot);
        for (id, saved) in known {
            let pool = self.exec.world[slot].pool(id);
            let loaded = SavedPool { value: pool.value as u64, max: pool.max as u64 };
            if loaded != saved {
                inert.resized.insert(program.names.pools[id.index()].clone(), [loaded, saved]);
            }
        }
    }
}
