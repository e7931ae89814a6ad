//! Saved items, carried and worn.

use fracas_ir::ItemId;

use super::Loader;
use crate::{
    save::sheet::SavedItem,
    world::{Held, Slot, Worn},
};

impl Loader<'_, '_> {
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
    pub(super) fn carry(&mut self, slot: Slot, saved: SavedItem) -> Option<SavedItem> {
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
}
