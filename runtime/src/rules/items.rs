//! Items: carrying, wearing and wearing out.

use fracas_ir::{
    ItemId, Word,
    limits::{ITEM_INSTANCES, WHOLE_NUMBER},
};

use super::{Exec, View, pools::points};
use crate::{
    Refusal,
    world::{Held, ModifierValues, Origin, Slot, Worn},
};

impl<'a> View<'a> {
    /// Where the item is that a name picks: the worn one, else the oldest.
    pub fn named_item(&self, slot: Slot, item: ItemId) -> Option<usize> {
        let entity = &self.world[slot];
        let worn = entity.gear.iter().find(|worn| worn.item == item);
        entity
            .items
            .iter()
            .position(|held| worn.map_or(held.item == item, |worn| worn.held == held.serial))
    }

    pub fn item_count(&self, slot: Slot, item: ItemId) -> u64 {
        let all = self.world[slot].items.iter().filter(|held| held.item == item);
        all.map(|held| held.count).sum()
    }

    /// Whether an item gives its abilities: it is not worn out, and it is worn if it has a slot.
    pub(super) fn is_usable(&self, slot: Slot, held: &Held) -> bool {
        let def = &self.program.pack[held.item];
        (def.durability.is_none() || held.durability > 0)
            && (def.slot.is_none() || self.world[slot].wears(held.serial))
    }

    /// The weapon in the `wield` slot, if it works.
    pub(super) fn wielded(&self, slot: Slot) -> Option<&'a Worn> {
        let (program, mut gear) = (self.program, self.world[slot].gear.iter());
        gear.find(|worn| Some(worn.slot) == program.known.wield)
            .filter(|worn| worn.working && program.pack[worn.item].weapon.is_some())
    }
}

impl Exec<'_> {
    /// New items, as they come from their definition.
    pub(crate) fn make_items(
        &mut self,
        item: ItemId,
        count: u64,
    ) -> impl Iterator<Item = Held> + use<> {
        let def = &self.program.pack[item];
        let (entries, count) = if def.has_instances() { (count, 1) } else { (count.min(1), count) };
        if entries > ITEM_INSTANCES.into() {
            self.fault(None, &format!("only 10,000 of {} are made at once", def.name));
        }
        let (charges, durability) = (def.charges.unwrap_or(0), def.durability.unwrap_or(0));
        let held = Held { item, serial: 0, count, charges, durability };
        std::iter::repeat_n(held, entries.min(ITEM_INSTANCES.into()) as usize)
    }

    pub(super) fn give(&mut self, slot: Slot, item: ItemId, count: u64) {
        for held in self.make_items(item, count) {
            self.stow(slot, held);
        }
    }

    pub(crate) fn stow(&mut self, slot: Slot, held: Held) {
        let serial = self.world.next_serial();
        self.stow_as(slot, held, serial);
    }

    /// Adds it under this serial, or to the plain items of its kind. Gives the serial that it is under.
    pub(crate) fn stow_as(&mut self, slot: Slot, held: Held, serial: u64) -> u64 {
        let plain = !self.program.pack[held.item].has_instances();
        let items = &mut self.world[slot].items;
        if let Some(stack) =
            items.iter_mut().take_while(|_| plain).find(|stack| stack.item == held.item)
        {
            stack.count = (stack.count + held.count).min(WHOLE_NUMBER);
            return stack.serial;
        }
        items.push(Held { serial, ..held });
        serial
    }

    /// Takes up to this many. Of plain items, the worn one goes last.
    pub(super) fn take(&mut self, slot: Slot, item: ItemId, mut count: u64) {
        while let Some(index) = self.view().named_item(slot, item).filter(|_| count > 0) {
            let held = &mut self.world[slot].items[index];
            if held.count > count {
                held.count -= count;
                break;
            }
            count -= held.count;
            let serial = held.serial;
            self.take_off(slot, serial);
            self.world[slot].items.remove(index);
        }
    }

    pub(super) fn equip(&mut self, slot: Slot, item: ItemId) -> Result<(), Refusal> {
        let pack = &self.program.pack;
        let index = self.view().named_item(slot, item).ok_or(Refusal::NotCarried)?;
        let place = pack[item].slot.ok_or(Refusal::Invalid { why: "the item has no slot" })?;
        let held = self.world[slot].items[index];
        if self.world[slot].wears(held.serial) {
            return Ok(());
        }
        if let Some(before) = self.world[slot].gear.iter().find(|worn| worn.slot == place) {
            self.take_off(slot, before.held);
        }
        let gear = &mut self.world[slot].gear;
        let at = gear.partition_point(|worn| pack[worn.slot] < pack[place]);
        gear.insert(
            at,
            Worn {
                slot: place,
                item,
                held: held.serial,
                working: false,
                modifiers: ModifierValues::new(),
            },
        );
        if pack[item].durability.is_none() || held.durability > 0 {
            self.set_working(slot, at, true);
        }
        Ok(())
    }

    pub(super) fn unequip(&mut self, slot: Slot, item: ItemId) -> Result<(), Refusal> {
        let worn = self.world[slot].gear.iter().find(|worn| worn.item == item);
        self.take_off(slot, worn.ok_or(Refusal::NotCarried)?.held);
        Ok(())
    }

    pub(super) fn take_off(&mut self, slot: Slot, held: u64) {
        if let Some(at) = self.world[slot].gear.iter().position(|worn| worn.held == held) {
            self.set_working(slot, at, false);
            self.world[slot].gear.remove(at);
        }
    }

    /// Gives or takes away all that the worn item at `at` gives. It runs no hook or handler.
    fn set_working(&mut self, slot: Slot, at: usize, working: bool) {
        let worn = &self.world[slot].gear[at];
        if worn.working == working {
            return;
        }
        let (def, origin) = (&self.program.pack[worn.item], Origin::Worn(worn.slot));
        if working {
            let frame = self.frame(slot, slot);
            self.world[slot].gear[at].modifiers = self.modifier_values(&def.modifiers, &frame);
        }
        self.world[slot].gear[at].working = working;
        self.choose_weapon(slot);
        self.mark_modified(slot, &def.modifiers);
        self.recompute(slot);
        if working {
            for &affect in &def.equip_affects {
                self.attach_innate(slot, affect, origin);
            }
        } else {
            for serial in self.serials(slot, |instance| instance.origin == origin) {
                self.detach(slot, serial, false);
            }
        }
    }

    pub(crate) fn choose_weapon(&mut self, slot: Slot) {
        let pack = &self.program.pack;
        let wielded = self.view().wielded(slot).and_then(|worn| pack[worn.item].weapon);
        self.world[slot].weapon = wielded.or(pack[self.world[slot].creature].weapon);
        self.world.revise(slot);
    }

    /// What follows any change to an entity's items, once they are in order again.
    pub(super) fn items_changed(&mut self, slot: Slot) {
        self.heed_source(slot);
        self.heed_prevention(slot);
    }

    /// Wears down, or repairs, the item in a slot. Says whether one with durability is there.
    #[inline(never)]
    pub(super) fn wear_item(&mut self, slot: Slot, place: Word, amount: f64) -> bool {
        let entity = &mut self.world[slot];
        let Some(at) = entity.gear.iter().position(|worn| worn.slot == place) else { return false };
        let Worn { item, held, .. } = entity.gear[at];
        let held = entity.items.iter_mut().find(|candidate| candidate.serial == held);
        let Some((held, whole)) = held.zip(self.program.pack[item].durability) else {
            return false;
        };
        held.durability =
            (i64::from(held.durability) - points(amount)).clamp(0, whole.into()) as u32;
        let working = held.durability > 0;
        self.set_working(slot, at, working);
        self.items_changed(slot);
        true
    }
}
