//! Carrying items.

use fracas_ir::{
    ItemId,
    limits::{ITEM_INSTANCES, WHOLE_NUMBER},
};

use crate::{
    eval::View,
    link::price,
    rules::Exec,
    world::{Carried, Slot},
};

impl View<'_> {
    /// Where the item is that a name picks: the worn one, else the oldest.
    pub fn named_item(&self, slot: Slot, item: ItemId) -> Option<usize> {
        let entity = &self.world[slot];
        self.world.stage.allowance.spend(price::scan(entity.items.len()));
        let worn = entity.gear.iter().find(|worn| worn.item == item);
        entity.items.iter().position(|carried| {
            worn.map_or(carried.item == item, |worn| worn.carried == carried.serial)
        })
    }

    pub fn item_count(&self, slot: Slot, item: ItemId) -> u64 {
        self.world.stage.allowance.spend(price::scan(self.world[slot].items.len()));
        let all = self.world[slot].items.iter().filter(|carried| carried.item == item);
        all.map(|carried| carried.count).sum()
    }
}

impl Exec<'_> {
    /// New items, as they come from their definition.
    pub(crate) fn make_items(
        &mut self,
        item: ItemId,
        count: u64,
    ) -> impl Iterator<Item = Carried> + use<> {
        let def = &self.program.pack[item];
        let (entries, count) = if def.has_instances() { (count, 1) } else { (count.min(1), count) };
        if entries > ITEM_INSTANCES.into() {
            self.fault(None, &format!("only 10,000 of {} are made at once", def.name));
        }
        self.spend_work(entries.min(ITEM_INSTANCES.into()) as u32);
        let (charges, durability) = (def.charges.unwrap_or(0), def.durability.unwrap_or(0));
        let carried = Carried { item, serial: 0, count, charges, durability };
        std::iter::repeat_n(carried, entries.min(ITEM_INSTANCES.into()) as usize)
    }

    pub fn give(&mut self, slot: Slot, item: ItemId, count: u64) {
        for carried in self.make_items(item, count) {
            self.stow(slot, carried);
        }
    }

    pub(crate) fn stow(&mut self, slot: Slot, carried: Carried) {
        let serial = self.world.next_serial();
        self.stow_as(slot, carried, serial);
    }

    /// Adds it under this serial, or to the plain items of its kind. Gives the serial that it is under.
    pub(crate) fn stow_as(&mut self, slot: Slot, carried: Carried, serial: u64) -> u64 {
        let plain = !self.program.pack[carried.item].has_instances();
        let items = &mut self.world[slot].items;
        if let Some(stack) =
            items.iter_mut().take_while(|_| plain).find(|stack| stack.item == carried.item)
        {
            stack.count = (stack.count + carried.count).min(WHOLE_NUMBER);
            return stack.serial;
        }
        items.push(Carried { serial, ..carried });
        serial
    }

    /// Leaves one instance at `index`, so that it wears or is spent alone.
    pub(crate) fn single_out(&mut self, slot: Slot, index: usize) {
        let pile = self.world[slot].items[index];
        if pile.count > 1 && self.program.pack[pile.item].has_instances() {
            self.world[slot].items[index].count = 1;
            self.stow(slot, Carried { count: pile.count - 1, ..pile });
        }
    }

    /// Takes up to this many. Of plain items, the worn one goes last.
    pub fn take(&mut self, slot: Slot, item: ItemId, mut count: u64) {
        while let Some(index) = self.view().named_item(slot, item).filter(|_| count > 0) {
            let carried = &mut self.world[slot].items[index];
            if carried.count > count {
                carried.count -= count;
                break;
            }
            count -= carried.count;
            let serial = carried.serial;
            self.take_off(slot, serial);
            self.world[slot].items.remove(index);
        }
    }

    /// What follows any change to an entity's items, once they are in order again.
    pub fn items_changed(&mut self, slot: Slot) {
        self.heed_source(slot);
        self.heed_prevention(slot);
    }
}
