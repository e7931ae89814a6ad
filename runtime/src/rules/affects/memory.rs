//! Remembering an affect's source, for when that one is dead or gone.

use crate::{
    eval::{Frame, View},
    link::price,
    rules::Exec,
    world::{NOBODY, Recollection, Regard, Slot},
};

impl View<'_> {
    /// A source while it lives, and after that the memory of it, if there is one.
    pub fn as_it_reads(&self, source: Slot, memory: Slot) -> Slot {
        if memory == NOBODY || self.world[source].is_alive() { source } else { memory }
    }

    fn recollection(&self, original: Slot, bearer: Slot) -> Recollection {
        let entity = &self.world[original];
        match entity.rare().recollection {
            Some(then) if then.bearer == bearer => then,
            Some(then) => {
                let (toward_bearer, from_bearer) = (Regard::default(), Regard::default());
                Recollection { bearer, toward_bearer, from_bearer, ..then }
            }
            None => Recollection {
                pulse: self.world.now,
                was_busy: entity.is_busy(),
                bearer,
                toward_bearer: self.regard(original, bearer),
                from_bearer: self.regard(bearer, original),
            },
        }
    }
}

impl Exec<'_> {
    /// Pins an instance's source, and remembers it as it is if the affect may outlast and read it.
    pub fn take_source(&mut self, bearer: Slot, index: usize, hook: &Frame) {
        let (source, affect) = (hook.source, self.world[bearer].affects()[index].affect);
        let remembers = self.program.affects[affect.index()].remembers_source;
        let original = self.view().as_it_reads(source, hook.memory);
        let memory = if remembers && original != NOBODY && original != bearer {
            self.remember(original, bearer)
        } else {
            NOBODY
        };
        self.world.pin(source);
        self.world.pin(memory);
        let instance = &mut self.world[bearer].affects_mut()[index];
        (instance.source, instance.memory) = (source, memory);
    }

    /// Makes a memory, which the caller must pin.
    pub fn remember(&mut self, original: Slot, bearer: Slot) -> Slot {
        self.pay_for_an_entity(original);
        let memory = self.world[original].memory(self.view().recollection(original, bearer));
        let memory = self.world.insert(memory);
        // Any other's slot may be given to a newcomer while the memory lasts.
        for instance in self.world[memory].affects_mut() {
            instance.memory = NOBODY;
            instance.source = match instance.source {
                source if source == original => memory,
                source if source == bearer => bearer,
                _ => NOBODY,
            };
        }
        memory
    }

    /// Pays for making or copying one of this size.
    pub fn pay_for_an_entity(&self, slot: Slot) {
        let entity = &self.world[slot];
        let states = entity.rare().states.iter().map(|state| state.1.bytes(0).unwrap_or(0));
        let parts = entity.pools().len() + entity.own_value_count() + entity.items.len();
        let ties = entity.threat.len() + entity.threatens.len() + entity.attackers.len();
        self.spend_work(price::ENTITY);
        self.spend_work(price::each(parts + 4 * entity.affects().len()));
        self.spend_work(price::scan(ties + states.sum::<usize>()));
    }
}
