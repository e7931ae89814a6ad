//! Attributes: folding modifiers over a base, eagerly and in the creature's order.

use fracas_ir::{AffectId, AttrId, FormulaId, ItemId, Modifier, ModifierOp, math};

use crate::{
    eval::{Frame, View},
    link::{Kind, price},
    rules::Exec,
    world::{ModifierValues, Notices, Slot},
};

/// What a modifier comes from.
#[derive(Clone, Copy)]
pub(crate) enum Giver {
    Item(ItemId),
    Affect(AffectId),
}

/// A base with some of its modifiers.
struct Folded {
    sum: f64,
    product: f64,
    at_least: f64,
    at_most: f64,
}

impl Folded {
    #[inline(always)]
    fn take(&mut self, op: ModifierOp, value: f64) {
        match op {
            ModifierOp::Add => self.sum += value,
            ModifierOp::Mul => self.product *= value,
            ModifierOp::AtLeast => self.at_least = math::max(value, self.at_least),
            ModifierOp::AtMost => self.at_most = math::min(value, self.at_most),
        }
    }
}

impl View<'_> {
    /// Where modifiers have groups. Also gives how many it went through.
    #[cold]
    #[inline(never)]
    fn fold_the_winners(self, slot: Slot, attr: AttrId, mut folded: Folded) -> (Folded, usize) {
        let (contenders, passed) = self.contenders(slot, attr);
        contenders.iter().filter(|one| !one.lost).for_each(|one| folded.take(one.op, one.value));
        (folded, passed)
    }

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
            for (modifier, &value) in pack[worn.item].modifiers.iter().zip(worn.modifiers.iter()) {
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
            for ((modifier, link), &value) in modifiers.zip(instance.modifiers.iter()) {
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
        let mut values = ModifierValues::default();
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
        let kind = self.program.kind(self.world[slot].creature());
        let (mut last, mut wakes, mut caps_changed) = (None, false, false);
        while let Some(attr) = self.world.stage.next_marked() {
            if last.replace(attr) == Some(attr) {
                continue;
            }
            let link = &self.program.attributes[attr.index()];
            if link.orders_fighters && self.world[slot].is_alive() {
                self.world.stage.notice(Notices::INITIATIVE);
            }
            if self.work_out(slot, attr, kind) {
                wakes |= link.feeds_regeneration;
                caps_changed |= link.caps_a_pool;
                if link.orders_fighters {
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

    /// Says whether it changed, and then marks those that read it.
    #[inline(always)]
    fn work_out(&mut self, slot: Slot, attr: AttrId, kind: &Kind) -> bool {
        let (link, derivation) =
            (&self.program.attributes[attr.index()], &kind.attributes[attr.index()]);
        let base = self.world[slot].written_base(attr).or(derivation.constant);
        let mut value = base.unwrap_or_else(|| self.own_value(slot, derivation.base));
        self.spend_work(derivation.price);
        if link.is_modified {
            value = self.modified(slot, attr, value);
        }
        if link.is_bounded {
            let def = &self.program.pack[attr];
            let min = def.min.map_or(f64::MIN, |min| self.own_value(slot, min));
            value =
                math::clamp(value, min, def.max.map_or(f64::MAX, |max| self.own_value(slot, max)));
        }
        let has_changed = self.world[slot].set_attr(attr, *link, value);
        if has_changed {
            for &reader in &derivation.readers {
                self.world.stage.mark(kind.attributes[reader.index()].rank, reader);
            }
        }
        has_changed
    }

    #[inline(never)]
    fn own_value(&mut self, slot: Slot, formula: FormulaId) -> f64 {
        self.value(formula, &Frame::new(&self.world, slot, slot))
    }

    #[inline(never)]
    fn modified(&mut self, slot: Slot, attr: AttrId, base: f64) -> f64 {
        let mut folded = Folded { sum: base, product: 1.0, at_least: f64::MIN, at_most: f64::MAX };
        let passed = if self.program.attributes[attr.index()].has_groups {
            let passed;
            (folded, passed) = self.view().fold_the_winners(slot, attr, folded);
            passed
        } else {
            self.view()
                .each_modifier(slot, attr, |_, modifier, value| folded.take(modifier.op, value))
        };
        self.spend_work(price::scan(passed));
        let mut value = folded.sum * folded.product;
        if !math::is_finite(value) {
            value = self.not_a_number(self.program.pack[attr].base, 0.0);
        }
        math::clamp(value, folded.at_least, folded.at_most)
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
