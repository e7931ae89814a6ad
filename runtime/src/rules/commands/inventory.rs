//! The commands that move items.

use fracas_ir::{ItemId, limits::ITEM_INSTANCES};

use super::{Obeyed, arguments::named};
use crate::{Name, Refusal, Who, command, rules::Exec, world::Slot};

impl Exec<'_> {
    fn holder_and_item(&self, actor: &Who, item: &Name) -> Result<(Slot, ItemId), Refusal> {
        Ok((self.view().actor(actor)?, named(&self.program.pack.items, "item", item)?))
    }

    pub(super) fn obey_give(&mut self, give: &command::Give) -> Obeyed {
        let (actor, item) = self.holder_and_item(&give.actor, &give.item)?;
        let count = give.count.unwrap_or(1);
        if self.program.pack[item].has_instances() && count > ITEM_INSTANCES {
            return Err(Refusal::Invalid {
                why: "at most 10,000 items with charges or durability are given at once",
            });
        }
        self.give(actor, item, count.into());
        Ok(())
    }

    pub(super) fn obey_take(&mut self, take: &command::Take) -> Obeyed {
        let (actor, item) = self.holder_and_item(&take.actor, &take.item)?;
        let count = take.count.unwrap_or(1).into();
        if self.view().item_count(actor, item) < count {
            return Err(Refusal::NotCarried);
        }
        self.take(actor, item, count);
        self.items_changed(actor);
        Ok(())
    }

    pub(super) fn obey_equip(&mut self, equip: &command::Equip) -> Obeyed {
        let (actor, item) = self.holder_and_item(&equip.actor, &equip.item)?;
        self.equip(actor, item)?;
        self.items_changed(actor);
        Ok(())
    }

    pub(super) fn obey_unequip(&mut self, unequip: &command::Unequip) -> Obeyed {
        let (actor, item) = self.holder_and_item(&unequip.actor, &unequip.item)?;
        self.unequip(actor, item)?;
        self.items_changed(actor);
        Ok(())
    }

    pub(super) fn obey_loot(&mut self, loot: &command::Loot) -> Obeyed {
        let looter = self.view().actor(&loot.actor)?;
        self.loot(looter, self.world.present(&loot.corpse).ok_or(Refusal::TargetInvalid)?)
    }
}
