//! Attributes: folding modifiers over a base, eagerly and in the creature's order.

use std::cmp::Reverse;

use fracas_ir::{AffectId, AttrId, ItemId, Modifier, ModifierOp, math};

use crate::{
    eval::{Frame, View},
    link::price,
    rules::Exec,
    world::{ModifierValues, Slot},
};

/// What a modifier comes from.
#[derive(Clone, Copy)]
pub(crate) enum Giver {
    Item(ItemId),
    Affect(AffectId),
}

impl View<'_> {
    /// An attribute's modifiers in the order they fold, with magnitude and stacks counted.
    #[inline]
    pub fn each_modifier(
        &self,
        slot: Slot,
        attr: AttrId,
        mut fold: impl FnMut(Giver, ModifierOp, f64),
    ) {
        let (pack, entity) = (&self.program.pack, &self.world[slot]);
        for worn in entity.gear.iter().filter(|worn| worn.working) {
            for (modifier, &value) in pack[worn.item].modifiers.iter().zip(&worn.modifiers) {
                if modifier.attr == attr {
                    fold(Giver::Item(worn.item), modifier.op, value);
                }
            }
        }
        for instance in &entity.affects {
            let links = &self.program.affects[instance.affect.index()].modifiers;
            let modifiers = pack[instance.affect].modifiers.iter().zip(links);
            for ((modifier, link), &value) in modifiers.zip(&instance.modifiers) {
                if modifier.attr == attr {
                    let magnitude = if link.names_magnitude { 1.0 } else { instance.magnitude };
                    let stacks = if link.names_own_stacks { 1 } else { instance.stacks };
                    let value = match modifier.op {
                        ModifierOp::Add => value * magnitude * f64::from(stacks),
                        ModifierOp::Mul if stacks > 1 => libm::pow(value, stacks.into()),
                        _ => value,
                    };
                    fold(Giver::Affect(instance.affect), modifier.op, value);
                }
            }
        }
    }
}

impl Exec<'_> {
    /// An attribute's base as it stands, before modifiers.
    pub fn base(&mut self, slot: Slot, attr: AttrId) -> f64 {
        let entity = &self.world[slot];
        if let Some(base) = entity.written_base(attr) {
            return base;
        }
        let formula = self.program.kind(entity.creature).bases[attr.index()];
        self.value(formula, &Frame::new(self.world, slot, slot))
    }

    /// Replaces a base, to take effect at the next [`recompute`](Self::recompute).
    pub(crate) fn write_base(&mut self, slot: Slot, attr: AttrId, base: f64) {
        self.world[slot].write_base(attr, base.clamp(f64::MIN, f64::MAX));
        self.mark(slot, [attr]);
    }

    /// Notes attributes whose inputs changed. A [`recompute`](Self::recompute) of the same entity must
    /// come before any other rule.
    pub(crate) fn mark(&mut self, slot: Slot, attrs: impl IntoIterator<Item = AttrId>) {
        let rank = &self.program.kind(self.world[slot].creature).rank;
        for attr in attrs {
            self.world.stage.dirty.push(Reverse((rank[attr.index()], attr)));
        }
    }

    pub(crate) fn mark_modified(&mut self, slot: Slot, modifiers: &[Modifier]) {
        self.mark(slot, modifiers.iter().map(|modifier| modifier.attr));
    }

    pub fn modifier_values(&mut self, modifiers: &[Modifier], frame: &Frame) -> ModifierValues {
        modifiers.iter().map(|modifier| self.value(modifier.value, frame)).collect()
    }

    /// Works out the marked attributes and all that read them, then reconciles pools once.
    pub(crate) fn recompute(&mut self, slot: Slot) {
        let program = self.program;
        let kind = program.kind(self.world[slot].creature);
        let (mut last, mut changed, mut caps_changed) = (None, false, false);
        while let Some(Reverse((_, attr))) = self.world.stage.dirty.pop() {
            if last.replace(attr) == Some(attr) {
                continue;
            }
            let value = self.work_out(slot, attr);
            if value != self.world[slot].attr(attr) {
                self.world[slot].set_attr(attr, value);
                self.mark(slot, kind.readers[attr.index()].iter().copied());
                changed = true;
                self.world.revise(slot);
                caps_changed |= program.caps_a_pool[attr.index()];
                if program.known.combat_order == Some(attr) {
                    self.world.rounds.reorder();
                }
            }
        }

        if self.world.stage.arriving == slot {
            // What is put on next reads its pools as they would be if it were put on later.
            if caps_changed {
                self.fill_pools(slot);
            }
        } else if changed {
            if caps_changed {
                self.reconcile_pools(slot);
            }
            self.wake_regeneration(slot);
        }
    }

    fn work_out(&mut self, slot: Slot, attr: AttrId) -> f64 {
        let (def, entity) = (&self.program.pack[attr], &self.world[slot]);
        let kind = self.program.kind(entity.creature);
        let formulas = [Some(kind.bases[attr.index()]), def.min, def.max].into_iter().flatten();
        let worn = entity.gear.iter().map(|worn| worn.modifiers.len());
        let modifiers = worn.chain(entity.affects.iter().map(|on| 1 + on.modifiers.len()));
        self.spend_work(self.program.prices.of(formulas).saturating_add(1));
        self.spend_work(price::scan(modifiers.sum::<usize>() + kind.readers[attr.index()].len()));
        let (mut sum, mut product) = (self.base(slot, attr), 1.0);
        let (mut at_least, mut at_most) = (f64::MIN, f64::MAX);
        self.view().each_modifier(slot, attr, |_, op, value| match op {
            ModifierOp::Add => sum += value,
            ModifierOp::Mul => product *= value,
            ModifierOp::AtLeast => at_least = at_least.max(value),
            ModifierOp::AtMost => at_most = at_most.min(value),
        });
        let mut value = sum * product;
        if !value.is_finite() {
            value = self.not_a_number(def.base, 0.0);
        }
        value = math::clamp(value, at_least, at_most);
        if def.min.is_some() || def.max.is_some() {
            let frame = Frame::new(self.world, slot, slot);
            value = math::clamp(
                value,
                self.key(def.min, &frame, f64::MIN),
                self.key(def.max, &frame, f64::MAX),
            );
        }
        value
    }

    /// The `set_attribute` and `modify_attribute` ops, from the base as it stands.
    pub fn change_base(
        &mut self,
        frame: &Frame,
        attr: AttrId,
        change: impl FnOnce(f64) -> f64,
    ) -> bool {
        let target = frame.target;
        // Reading the base again must not raise its fault again.
        let formula = self.program.kind(self.world[target].creature).bases[attr.index()];
        let before = self.world[target].written_base(attr);
        let before = before.unwrap_or_else(|| self.view().read(formula, target, target));
        let after = change(before);
        let worsens =
            if self.program.pack[attr].higher_is_worse { after > before } else { after < before };
        if !self.gate_if(worsens, frame) {
            return false;
        }
        let def = &self.program.pack[attr];
        let bound =
            |key: Option<_>, none| key.map_or(none, |key| self.view().read(key, target, target));
        let after = math::clamp(after, bound(def.min, f64::MIN), bound(def.max, f64::MAX));
        self.write_base(target, attr, after);
        self.recompute(target);
        true
    }
}
