//! Saved affects, and the sources that they remember.

use fracas_ir::{AffectId, limits};

use super::Loader;
use crate::{
    save::{
        find_renamed,
        sheet::{Memory, SavedAffect},
    },
    world::{Instance, Life, NEVER, NOBODY, Origin, Phase, Slot, Turns},
};

impl Loader<'_, '_> {
    /// Puts on saved affects, with the innate and worn ones as the pack now lists them. Gives back those
    /// that it lacks.
    pub(super) fn bear_all(&mut self, slot: Slot, affects: Vec<SavedAffect>) -> Vec<SavedAffect> {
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
            listens: self.exec.program.affects[affect.index()].listens,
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
}
