//! Putting a checked [`Sheet`] on a bare entity. Nothing here can fail: what the pack lacks goes inert.

use std::collections::BTreeMap;

use fracas_ir::{AbilityId, AffectId, AttrId, Def, ItemId, Modifier, PoolId, limits};

use super::{
    Missing, find_renamed,
    sheet::{Inert, Memory, SavedAffect, SavedItem, SavedModifiers, SavedPool, Sheet},
};
use crate::{
    Name,
    rules::{Exec, Frame},
    world::{
        Cooling, Entity, Held, Instance, Life, ModifierValues, NEVER, NOBODY, Origin, Phase, Pool,
        Slot, Turns, Worn,
    },
};

/// Loads entities, and notes what they hold that the pack lacks.
pub(super) struct Loader<'a, 'z> {
    pub exec: &'a mut Exec<'z>,
    pub missing: Vec<Missing>,
    /// In a snapshot, the slots that are vacant and not yet free, which memories may claim.
    pub unclaimed: std::collections::BTreeSet<u32>,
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

    /// A saved item as the pack now has it: a count that has become instances is several.
    pub fn held(&mut self, slot: Slot, saved: &SavedItem) -> Option<Vec<Held>> {
        let pack = &self.exec.program.pack;
        let item: ItemId = self.find(slot, "item_defs", &pack.items, &saved.item)?;
        let left = |saved: Option<u32>, whole: u32| saved.map_or(whole, |saved| saved.min(whole));
        let worn_down = |new: Held| Held {
            charges: left(saved.charges, new.charges),
            durability: left(saved.durability, new.durability),
            ..new
        };
        Some(self.exec.make_items(item, saved.count).map(worn_down).collect())
    }

    /// Gives it back if the pack lacks it.
    fn carry(&mut self, slot: Slot, saved: SavedItem) -> Option<SavedItem> {
        let Some(all) = self.held(slot, &saved) else { return Some(saved) };
        let (first, rest) = all.split_first()?;
        let serial = self.exec.stow_as(slot, *first, saved.serial);
        for &held in rest {
            self.exec.stow(slot, held);
        }
        let pack = &self.exec.program.pack;
        let (def, gear) = (&pack[first.item], &self.exec.world[slot].gear);
        let place =
            def.slot.filter(|&place| saved.worn && gear.iter().all(|worn| worn.slot != place))?;
        let at = gear.partition_point(|worn| pack[worn.slot] < pack[place]);
        let working = def.durability.is_none() || first.durability > 0;
        let frame = self.exec.frame(slot, slot);
        let modifiers =
            self.modifiers(if working { &def.modifiers } else { &[] }, &saved.modifiers, &frame);
        self.exec.world[slot]
            .gear
            .insert(at, Worn { slot: place, item: first.item, held: serial, working, modifiers });
        self.exec.choose_weapon(slot);
        self.exec.mark_modified(slot, &def.modifiers);
        self.exec.recompute(slot);
        None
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

    /// Puts on saved affects, with the innate and worn ones as the pack now lists them. Gives back those
    /// that it lacks.
    fn bear_all(&mut self, slot: Slot, affects: Vec<SavedAffect>) -> Vec<SavedAffect> {
        let (program, entity) = (self.exec.program, &self.exec.world[slot]);
        let pack = &program.pack;
        let worn = entity.gear.iter().filter(|worn| worn.working);
        let mut owed: Vec<(AffectId, Origin)> = worn
            .flat_map(|worn| {
                pack[worn.item]
                    .equip_affects
                    .iter()
                    .map(|&affect| (affect, Origin::Worn(worn.slot)))
            })
            .chain(pack[entity.creature].affects.iter().map(|&affect| (affect, Origin::Innate)))
            .collect();

        let mut inert = Vec::new();
        for mut saved in affects {
            if saved.innate || saved.worn_in.is_some() {
                let affect = find_renamed(program, "affect_defs", &pack.affects, &saved.affect);
                let place = saved.worn_in.as_ref().and_then(|place| program.names.word(place));
                let origin =
                    if saved.innate { Some(Origin::Innate) } else { place.map(Origin::Worn) };
                if let Some(index) = owed.iter().position(|&owed| Some(owed) == affect.zip(origin))
                {
                    let (affect, origin) = owed.remove(index);
                    self.bear(
                        slot,
                        affect,
                        origin,
                        SavedAffect { remaining: None, turns: None, ..saved },
                    );
                }
            } else if let Some(affect) =
                self.find(slot, "affect_defs", &pack.affects, &saved.affect)
            {
                self.bear(slot, affect, Origin::Applied, saved);
            } else {
                saved.leave_zone();
                inert.push(saved);
            }
        }
        if self.exec.world[slot].is_present() {
            for (affect, origin) in owed {
                self.exec.attach_innate(slot, affect, origin);
            }
        }
        inert
    }

    fn bear(&mut self, bearer: Slot, affect: AffectId, origin: Origin, saved: SavedAffect) {
        let (def, world) = (&self.exec.program.pack[affect], &self.exec.world);
        let present = world[bearer].is_present();
        let other = saved.source.map(Slot).filter(|&source| world.holds_someone(source));
        let source = if saved.own { bearer } else { other.unwrap_or(NOBODY) };
        // Concentration does not outlast a source that was left out.
        let dropped = def.concentration && saved.source.is_some() && !world[source].is_alive();
        if dropped || world[bearer].affects.len() >= limits::AFFECTS_ON_AN_ENTITY {
            return;
        }
        let source = if present { source } else { NOBODY };
        let memory =
            saved.memory.filter(|_| present).map_or(NOBODY, |memory| self.remember(*memory));

        let hook = self.exec.hook_frame(bearer, affect, source, memory, saved.magnitude);
        let modifiers = self.modifiers(&def.modifiers, &saved.modifiers, &hook);
        let tick_every = match def.tick_every {
            None => 0,
            Some(every)
                if saved.tick_every > 0
                    && self.exec.program.pack[every].as_constant().is_none() =>
            {
                saved.tick_every
            }
            Some(every) => self.exec.pulses(every, &hook).max(1),
        };
        let world = &mut *self.exec.world;
        let due = |remaining: u64| world.after(remaining.max(present.into()));
        let instance = Instance {
            affect,
            serial: saved.serial,
            origin,
            source,
            memory,
            magnitude: saved.magnitude,
            stacks: saved.stacks,
            expires: saved.remaining.map_or(NEVER, due),
            turns: saved.turns.map(|left| Turns { left, from: saved.turns_from }),
            next_tick: if tick_every == 0 {
                NEVER
            } else {
                due(saved.next_tick.unwrap_or(tick_every))
            },
            tick_every,
            modifiers,
        };
        if present {
            world.timers.set(instance.expires, Phase::Expiry, instance.serial, bearer);
            world.timers.set(instance.next_tick, Phase::Tick, instance.serial, bearer);
        }
        world.pin(source);
        world.pin(memory);
        world[bearer].affects.push(instance);
        if def.concentration && origin == Origin::Applied {
            self.exec.keep_up(bearer, self.exec.world[bearer].affects.len() - 1);
        }
        self.exec.affects_changed(bearer, affect);
    }

    fn remember(&mut self, memory: Memory) -> Slot {
        let Some(mut entity) = self.bare(&memory.sheet, Life::Memory) else { return NOBODY };
        entity.fight = if memory.fighting { u64::MAX } else { 0 };
        let slot = match memory.slot.filter(|slot| self.unclaimed.remove(slot)) {
            Some(slot) => self.exec.world.place(Slot(slot), entity),
            None => self.exec.world.insert(entity),
        };
        self.dress(slot, memory.sheet);
        slot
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
