//! What those inside hold: each affect once, from the oldest aura that let them in.

use fracas_ir::AffectId;

use super::{Crossing, Crossings};
use crate::{
    EventKind, EventMask,
    eval::{Frame, View},
    link::{Barred, price},
    rules::{Exec, affects::Application},
    world::{Aura, Instance, NOBODY, Origin, Slot, Standing},
};

impl View<'_> {
    /// Whether immunity and the harm gate would let its affect on to one who came in now.
    pub fn admits(&self, aura: &Aura, slot: Slot) -> bool {
        !self.is_immune(slot, aura.affect)
            && (!self.is_harmful(aura.affect, 1.0) || self.may_harm(aura.owner, slot))
    }

    /// The index, among its room's, of the aura that an entity should hold an affect from.
    pub(super) fn giver(&self, slot: Slot, affect: AffectId) -> Option<usize> {
        let (member, auras) = (self.world.member(slot), self.world.auras_in(self.world[slot].room));
        let giver = auras.iter().position(|aura| {
            aura.affect == affect
                && aura.standing(member).is_some_and(|standing| standing != Standing::KeptOut)
        });
        self.world.stage.allowance.spend(price::each(giver.unwrap_or(auras.len())));
        giver
    }
}

impl Exec<'_> {
    /// Settles what each holds, in spawn order: first what it has left, then what it has come into,
    /// oldest first. It runs no hook, so [`heed_auras`](Self::heed_auras) must follow.
    pub(super) fn cross(&mut self, mut crossings: Crossings) {
        crossings.sort_by_key(|crossing| (crossing.member, crossing.came_into));
        for own in crossings.chunk_by(|first, second| first.member == second.member) {
            let slot = own[0].member.slot;
            if !self.world[slot].is_alive() {
                continue;
            }
            self.world.stage.allowance.reach(slot);
            let (left, entered) = own.split_at(own.partition_point(|it| it.came_into.is_none()));
            for &Crossing { affect, .. } in left {
                // A step from one aura into another of the same affect is no break in holding it.
                if entered.iter().all(|crossing| crossing.affect != affect) {
                    self.hold(slot, affect);
                }
            }
            for crossing in entered {
                self.let_in_if(crossing, |view, aura| view.admits(aura, slot));
                self.hold(slot, crossing.affect);
            }
        }
    }

    /// Decides, once, on one who has come in.
    pub(super) fn let_in_if(
        &mut self,
        crossing: &Crossing,
        admits: impl Fn(View<'_>, &Aura) -> bool,
    ) {
        let (slot, Some(index)) = (crossing.member.slot, crossing.came_into) else { return };
        self.spend_work(price::each(1 + self.world[slot].affects().len()));
        if admits(self.view(), &self.world.auras_in(self.world[slot].room)[index]) {
            self.set_standing(slot, index, Standing::Admitted);
        }
    }

    pub(super) fn set_standing(&mut self, slot: Slot, index: usize, standing: Standing) {
        let (member, room) = (self.world.member(slot), self.world[slot].room);
        if let Some(before) = self.world.auras_in_mut(room)[index].standing_mut(member) {
            *before = standing;
        }
    }

    /// Puts an affect on a living entity, takes it off or changes its source, as its auras now say.
    pub(super) fn hold(&mut self, slot: Slot, affect: AffectId) {
        let (member, room) = (self.world.member(slot), self.world[slot].room);
        let is_held = |on: &Instance| on.affect == affect && on.origin == Origin::Aura;
        let held = self.world[slot].affects().iter().position(is_held);
        let Some(giver) = self.view().giver(slot, affect) else {
            return held.into_iter().for_each(|index| self.let_go(slot, index));
        };
        let aura = &self.world.auras_in(room)[giver];
        if aura.standing(member) == Some(Standing::Giving) {
            return;
        }
        let (owner, memory) = (aura.owner, aura.field.as_ref().map_or(NOBODY, |it| it.memory));
        let hook = self.hook_frame(slot, affect, owner, memory, 1.0);
        let before = held.map(|index| self.take_over(index, &hook));
        let is_on =
            held.is_some() || self.attach(Application::of(affect), Origin::Aura, &hook).is_some();

        self.spend_work(price::each(self.world.auras_in(room).len()));
        let alike = self.world.auras_in_mut(room).iter_mut().filter(|aura| aura.affect == affect);
        for standing in alike.filter_map(|aura| aura.standing_mut(member)) {
            if *standing != Standing::KeptOut {
                *standing = if is_on { Standing::Admitted } else { Standing::KeptOut };
            }
        }
        if !is_on {
            return;
        }
        self.set_standing(slot, giver, Standing::Giving);
        if before != Some(owner) {
            self.tell(EventMask::AURA_ENTERED, owner, slot, move |view| EventKind::AuraEntered {
                affect: view.program.names.affects[affect.index()].clone(),
            });
        }
        self.affects_changed(slot, affect);
        if self.program.affects[affect.index()].barred.any_of(Barred::ACT) {
            self.world.stage.halted.push(slot);
        }
    }

    /// Gives the instance at `index` another source, and returns the one it had. Its beat goes on, and so
    /// does what is left of its ward.
    fn take_over(&mut self, index: usize, hook: &Frame) -> Slot {
        let before = self.world[hook.actor].affects()[index].clone();
        let modifiers = &self.program.pack[before.affect].modifiers;
        let modifiers = self.modifier_values(modifiers, &hook.with_own_stacks(1));
        self.world[hook.actor].affects_mut()[index].modifiers = modifiers;
        self.release_source(before.affect, before.serial, [before.source, before.memory]);
        self.take_source(hook.actor, index, hook);
        before.source
    }

    fn let_go(&mut self, slot: Slot, index: usize) {
        let Instance { affect, serial, source, .. } = self.world[slot].affects()[index];
        self.tell(EventMask::AURA_LEFT, source, slot, move |view| EventKind::AuraLeft {
            affect: view.program.names.affects[affect.index()].clone(),
        });
        self.detach(slot, serial, false);
    }

    /// The dying keep what they hold until their death is over, and then lose it untold.
    #[inline(always)]
    pub fn drop_held_affects(&mut self, dead: Slot) {
        if self.world.may_have_auras() {
            for &serial in &self.serials(dead, |instance| instance.origin == Origin::Aura) {
                self.detach(dead, serial, false);
            }
        }
    }

    /// Those whom an aura has just kept from acting drop what they were doing, which may run hooks.
    #[inline(always)]
    pub fn heed_auras(&mut self) {
        if !self.world.stage.halted.is_empty() {
            self.halt_those_prevented();
        }
    }

    #[cold]
    fn halt_those_prevented(&mut self) {
        for slot in std::mem::take(&mut self.world.stage.halted) {
            self.halt_if_prevented(slot);
        }
    }
}
