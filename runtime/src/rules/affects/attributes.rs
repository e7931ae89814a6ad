//! Attributes: folding modifiers over a base, eagerly and in the creature's order.

use fracas_ir::{AffectId, AttrId, ItemId, Modifier, ModifierOp, math};

use crate::{
    eval::{Frame, View},
    link::{Derivation, price},
    rules::Exec,
    world::{ModifierValues, Notices, Slot},
};

/// What a modifier comes from.
#[derive(Clone, Copy)]
pub(crate) enum Giver {
    Item(ItemId),
    Affect(AffectId),
}

impl View<'_> {
    /// An attribute's modifiers in the order they fold, with magnitude and stacks counted. Gives how many
    /// modifiers and affects it went through.
    #[inline]
    pub fn each_modifier(
        &self,
        slot: Slot,
        attr: AttrId,
        mut fold: impl FnMut(Giver, &Modifier, f64),
    ) -> usize {
        let (pack, entity, mut passed) = (&self.program.pack, &self.world[slot], 0);
        if !self.program.attributes[attr.index()].is_modified {
            return 0;
        }
        for worn in entity.gear.iter().filter(|worn| worn.working) {
            passed += worn.modifiers.len();
            for (modifier, &value) in pack[worn.item].modifiers.iter().zip(&worn.modifiers) {
                if modifier.attr == attr {
                    fold(Giver::Item(worn.item), modifier, value);
                }
            }
        }
        for instance in entity.affects() {
            passed += 1 + instance.modifiers.len();
            if instance.modifiers.is_empty() {
                continue;
            }
            let links = &self.program.affects[instance.affect.index()].modifiers;
            let modifiers = pack[instance.affect].modifiers.iter().zip(links);
            for ((modifier, link), &value) in modifiers.zip(&instance.modifiers) {
                if modifier.attr == attr {
                    let (magnitude, stacks) = link.unnamed(instance.magnitude, instance.stacks);
                    let value = match modifier.op {
                        ModifierOp::Add => value * magnitude * f64::from(stacks),
                        ModifierOp::Mul if stacks > 1 => libm::pow(value, stacks.into()),
                        _ => value,
                    };
                    fold(Giver::Affect(instance.affect), modifier, value);
                }
            }
        }
        passed
    }
}

impl Exec<'_> {
    /// Replaces a base, to take effect at the next [`recompute`](Self::recompute).
    pub(crate) fn write_base(&mut self, slot: Slot, attr: AttrId, base: f64) {
        self.world[slot].write_base(attr, base.clamp(f64::MIN, f64::MAX));
        self.mark(slot, [attr]);
    }

    /// Notes attributes whose inputs changed. A [`recompute`](Self::recompute) of the same entity must
    /// come before any other rule.
    pub(crate) fn mark(&mut self, slot: Slot, attrs: impl IntoIterator<Item = AttrId>) {
        let kind = self.program.kind(self.world[slot].creature());
        for attr in attrs {
            self.world.stage.mark(kind.attributes[attr.index()].rank, attr);
        }
    }

    pub(crate) fn mark_modified(&mut self, slot: Slot, modifiers: &[Modifier]) {
        self.mark(slot, modifiers.iter().map(|modifier| modifier.attr));
    }

    pub fn modifier_values(&mut self, modifiers: &[Modifier], frame: &Frame) -> ModifierValues {
        let mut values = ModifierValues::new();
        for modifier in modifiers {
            values.push(self.value(modifier.value, frame));
        }
        values
    }

    /// Works out the marked attributes and all that read them, then reconciles pools once.
    #[inline]
    pub(crate) fn recompute(&mut self, slot: Slot) {
        if !self.world.stage.dirty.is_empty() {
            self.recompute_marked(slot);
        }
    }

    #[inline(never)]
    fn recompute_marked(&mut self, slot: Slot) {
        let (program, frame) = (self.program, Frame::new(&self.world, slot, slot));
        let kind = program.kind(self.world[slot].creature());
        let (mut last, mut wakes, mut caps_changed) = (None, false, false);
        while let Some(attr) = self.world.stage.next_marked() {
            if last.replace(attr) == Some(attr) {
                continue;
            }
            let derivation = &kind.attributes[attr.index()];
            let value = self.work_out(attr, derivation, &frame);
            if program.known.combat_order == Some(attr) && self.world[slot].is_alive() {
                self.world.stage.notice(Notices::INITIATIVE);
            }
            if value != self.world[slot].attr(attr) {
                self.world[slot].set_attr(program, attr, value);
                for &reader in &derivation.readers {
                    self.world.stage.mark(kind.attributes[reader.index()].rank, reader);
                }
                wakes |= program.attributes[attr.index()].feeds_regeneration;
                caps_changed |= program.attributes[attr.index()].caps_a_pool;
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
        } else {
            if caps_changed {
                self.reconcile_pools(slot);
            }
            if wakes {
                self.wake_regeneration(slot);
            }
        }
    }

    #[inline(always)]
    fn work_out(&mut self, attr: AttrId, derivation: &Derivation, frame: &Frame) -> f64 {
        let (def, slot) = (&self.program.pack[attr], frame.actor);
        let base = self.world[slot].written_base(attr);
        let (mut sum, mut product) =
            (base.unwrap_or_else(|| self.value(derivation.base, frame)), 1.0);
        let (mut at_least, mut at_most) = (f64::MIN, f64::MAX);
        let mut fold = |op, value: f64| match op {
            ModifierOp::Add => sum += value,
            ModifierOp::Mul => product *= value,
            ModifierOp::AtLeast => at_least = at_least.max(value),
            ModifierOp::AtMost => at_most = at_most.min(value),
        };
        let passed = if self.program.attributes[attr.index()].has_groups {
            let (contenders, passed) = self.view().contenders(slot, attr);
            contenders.iter().filter(|one| !one.lost).for_each(|one| fold(one.op, one.value));
            passed
        } else {
            self.view().each_modifier(slot, attr, |_, modifier, value| fold(modifier.op, value))
        };
        self.spend_work(derivation.price.saturating_add(price::scan(passed)));
        let mut value = sum * product;
        if !value.is_finite() {
            value = self.not_a_number(def.base, 0.0);
        }
        value = math::clamp(value, at_least, at_most);
        if def.min.is_some() || def.max.is_some() {
            value = math::clamp(
                value,
                self.key(def.min, frame, f64::MIN),
                self.key(def.max, frame, f64::MAX),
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
        let formula =
            self.program.kind(self.world[target].creature()).attributes[attr.index()].base;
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
