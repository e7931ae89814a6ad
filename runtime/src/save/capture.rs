//! Writing an entity down as a [`Sheet`].

use fracas_ir::Modifier;

use crate::{
    Name,
    eval::View,
    world::{
        Carried, Cooling, Entries, Inert, Instance, Memory, NEVER, NOBODY, Origin, Recipe,
        Recollection, SavedAffect, SavedItem, SavedModifier, SavedPlayer, SavedPool, SavedUses,
        Sheet, Slot, stack_limit,
    },
};

impl View<'_> {
    pub(super) fn sheet(&self, slot: Slot) -> Sheet {
        let (world, entity, rare) = (self.world, &self.world[slot], self.world[slot].rare());
        let has_own_clock = rare.clock_lead != 0 || !rare.states.is_empty();
        Sheet {
            pulse_micros: 0,
            clock: has_own_clock.then(|| world.clock_of(slot)),
            name: entity.name.clone(),
            id: entity.id.clone(),
            creature: self.program.names.creatures[entity.creature().index()].clone(),
            team: entity.team.clone(),
            player: entity.player,
            pvp: entity.pvp,
            show_rolls: entity.show_rolls,
            room: world.room_of(slot).name.clone(),
            at: entity.at,
            respawn_room: rare.respawn_room.clone(),
            data: rare.data.as_ref().map(|data| data.0.to_string()),
            dead: !entity.is_alive(),
            deaths: entity.deaths,
            downed: entity.downed,
            protection: world.until(entity.protected_until),
            invulnerability: world.until(entity.invulnerable_until),
            lag: world.until(rare.lag_until),
            action_sequence: rare.action_sequence,
            entries: self.entries(slot),
            states: rare
                .states
                .iter()
                .map(|(owner, state)| (owner.clone(), (**state).clone()))
                .collect(),
        }
    }

    fn entries(&self, slot: Slot) -> Entries {
        let (pack, names, entity) = (&self.program.pack, &self.program.names, &self.world[slot]);
        let Inert { mut entries, resized } =
            entity.rare().inert.as_deref().cloned().unwrap_or_default();
        entries
            .bases
            .extend(entity.bases.iter().map(|&(attr, base)| (Name::from(&pack[attr].name), base)));
        for (index, (name, pool)) in names.pools.iter().zip(entity.pools()).enumerate() {
            let now = SavedPool::from(*pool);
            let untouched = resized.get(name).filter(|[loaded, _]| *loaded == now);
            let (saved, fraction) =
                (untouched.map_or(now, |[_, saved]| *saved), self.fraction(slot, index.into()));
            entries.pools.insert(name.clone(), SavedPool { fraction, ..saved });
        }
        entries
            .affects
            .extend(entity.affects().iter().map(|instance| self.saved_affect(slot, instance)));
        entries.affects.sort_by_key(|affect| affect.serial);
        entries.items.extend(entity.items.iter().map(|carried| self.saved_item(slot, carried)));
        entries.items.sort_by_key(|item| item.serial);
        for &(ability, granted) in &entity.rare().grants {
            entries.grants.insert(names.abilities[ability.index()].clone(), granted);
        }
        for &(cooling, until) in
            entity.rare().cooldowns.iter().filter(|entry| self.world.until_for(slot, entry.1) > 0)
        {
            let (table, name) = match cooling {
                Cooling::Ability(ability) => {
                    (&mut entries.cooldowns, &names.abilities[ability.index()])
                }
                Cooling::Group(group) => {
                    (&mut entries.shared_cooldowns, &names.words[group.index()])
                }
            };
            table.insert(name.clone(), self.world.until_for(slot, until));
        }
        let spent = entity.rare().spent.iter().map(|spent| spent.at(self.world.now_for(slot)));
        for spent in spent.filter(|spent| spent.count > 0) {
            let saved = SavedUses {
                spent: spent.count,
                next: (spent.next != NEVER).then(|| self.world.until_for(slot, spent.next)),
                every: (spent.every != NEVER).then_some(spent.every),
            };
            entries.uses.insert(names.abilities[spent.ability.index()].clone(), saved);
        }
        entries
    }

    fn saved_affect(&self, bearer: Slot, instance: &Instance) -> SavedAffect {
        let remaining =
            |deadline| (deadline != NEVER).then(|| self.world.until_for(bearer, deadline));
        let Instance { source, memory, .. } = *instance;
        let keeper = self.world[bearer].rare().recollection.map_or(NOBODY, |then| then.bearer);
        let from_keeper = source != NOBODY && source == keeper;
        let source = if from_keeper { NOBODY } else { source };
        let (pack, applier) = (&self.program.pack, &self.world[source]);
        SavedAffect {
            affect: self.program.names.affects[instance.affect.index()].clone(),
            serial: instance.serial,
            innate: instance.origin == Origin::Innate,
            worn_in: match instance.origin {
                Origin::Worn(slot) => Some(self.program.names.words[slot.index()].clone()),
                _ => None,
            },
            from_aura: instance.origin == Origin::Aura,
            own: source == bearer,
            from_keeper,
            source: (source != bearer && source != NOBODY).then_some(source.0),
            player: (source != bearer && applier.player).then(|| SavedPlayer {
                name: applier.name.clone(),
                id: applier.id.clone(),
                creature: self.program.names.creatures[applier.creature().index()].clone(),
                team: applier.team.clone(),
                pvp: applier.pvp,
            }),
            left_zone: false,
            lost_source: false,
            memory: self.saved_memory(memory),
            magnitude: instance.magnitude,
            stacks: instance.stacks,
            max_stacks: (instance.stacks > 1).then(|| stack_limit(pack, &pack[instance.affect])),
            remaining: remaining(instance.expires),
            turns: instance.turns.map(|turns| turns.left),
            turns_from: instance.turns.map_or(0, |turns| turns.from),
            next_tick: remaining(instance.next_tick),
            tick_every: instance.tick_every,
            ward: pack[instance.affect].absorbs.map(|_| instance.ward as u64),
            radius: (pack[instance.affect].aura.and_then(|aura| aura.radius))
                .filter(|&radius| pack[radius].as_constant().is_none())
                .map(|_| instance.radius),
            modifiers: self.saved_modifiers(&pack[instance.affect].modifiers, &instance.modifiers),
        }
    }

    pub(super) fn saved_memory(&self, memory: Slot) -> Option<Box<Memory>> {
        (memory != NOBODY).then(|| {
            let fighting = self.world[memory].is_fighting();
            let Recollection { was_busy: busy, toward_bearer, from_bearer, .. } =
                self.world[memory].rare().recollection.unwrap_or_default();
            let (slot, sheet) = (Some(memory.0), self.sheet(memory));
            Box::new(Memory { slot, fighting, busy, toward_bearer, from_bearer, sheet })
        })
    }

    pub(super) fn saved_item(&self, holder: Slot, carried: &Carried) -> SavedItem {
        let def = &self.program.pack[carried.item];
        let worn = self.world[holder].gear.iter().find(|worn| worn.carried == carried.serial);
        SavedItem {
            item: self.program.names.items[carried.item.index()].clone(),
            serial: carried.serial,
            id: (carried.id != 0).then_some(carried.id),
            values: carried.values.to_save(),
            count: carried.count,
            charges: def.charges.map(|_| carried.charges),
            durability: def.durability.map(|_| carried.durability),
            worn: worn.is_some(),
            modifiers: worn.map_or_else(Vec::new, |worn| {
                self.saved_modifiers(&def.modifiers, &worn.modifiers)
            }),
        }
    }

    fn saved_modifiers(&self, modifiers: &[Modifier], values: &[f64]) -> Vec<SavedModifier> {
        let pack = &self.program.pack;
        let saved = |(modifier, &value): (&Modifier, &f64)| {
            let recipe = Recipe::of(pack, modifier)?;
            Some(SavedModifier(Name::from(&pack[modifier.attr].name), value, Some(recipe)))
        };
        modifiers.iter().zip(values).filter_map(saved).collect()
    }
}
