//! The ops that act on the world.

use fracas_ir::{AffectId, FormulaId, OpId, OpKind, Scope, cold_path};
use smallvec::SmallVec;

use crate::{
    Audience, Cancellation, EventKind, EventMask, Name,
    eval::{BlowTags, DepletionFacts, Frame, Rolling, View},
    link::{BlowLink, Cause, OpLink, Scale, price},
    rules::{Exec, affects::Application, damage::Blow},
    world::{NOBODY, Notices, Portions, Slot},
};

/// What one op may add, so that no sum of them overflows.
const MOST_THREAT: f64 = fracas_ir::limits::WHOLE_NUMBER as f64;

impl<'a> Exec<'a> {
    /// The `deal_damage` op.
    #[inline(never)]
    pub fn deal_damage(&mut self, op: &OpLink, frame: &Frame) -> bool {
        if self.is_a_new_exchange(frame.actor, frame.target) {
            return self.as_an_exchange(frame.actor, frame.target, move |exec| {
                exec.deal_damage(op, frame)
            });
        }
        let Some(link) = op.blow.as_deref() else { return false };
        if link.never_critical && frame.is_critical() {
            return self.deal_no_critical(op, frame);
        }
        let amount = self.roll(&op.number, frame, Rolling::times(frame.crit.dice));
        let amount = amount * self.view().scale(&op.scale, frame) * frame.crit.mult;
        let chain = self.world.stage.extend(frame.tags, &link.tags);
        let tags = BlowTags { damage_type: link.damage_type, chain, marks: frame.marks };
        let blow = Blow::new(amount, link.pool, tags);
        let dealt = if link.plus.is_empty() {
            self.deal_in_place(frame, blow)
        } else {
            cold_path();
            self.deal_in_parts(link, frame, &{ blow })
        };
        self.note_damage(frame, dealt)
    }

    #[cold]
    #[inline(never)]
    fn deal_no_critical(&mut self, op: &OpLink, frame: &Frame) -> bool {
        let mut frame = *frame;
        frame.drop_critical();
        self.deal_damage(op, &frame)
    }

    /// The `heal` op.
    #[inline(never)]
    pub fn heal_op(&mut self, op: &OpLink, frame: &Frame) -> bool {
        let OpKind::Heal { resource, .. } = op.kind else { return false };
        let amount = self.number(&op.number, frame) * self.view().scale(&op.scale, frame);
        self.heal(frame, resource, amount)
    }

    #[inline(never)]
    fn deal_in_parts(&mut self, link: &BlowLink, frame: &Frame, blow: &Blow<'_>) -> i64 {
        let mut portions = Portions::new();
        for (part, scale) in &link.plus {
            let scale = self.view().scale(scale, frame);
            portions.push(self.roll_part(
                part,
                self.program.formulas.get(part.amount),
                scale,
                frame,
            ));
        }
        self.deal(frame, &Blow { plus: &portions, ..*blow })
    }

    /// An op that runs no others. Each evaluates its keys in order, then meets the gate.
    #[inline(never)]
    pub fn act(&mut self, id: OpId, op: &'a OpLink, frame: &Frame) -> bool {
        let target = frame.target;
        match op.kind {
            OpKind::ModifyResource { resource, amount, never_lethal } => {
                let amount = self.value(amount, frame);
                self.modify_resource(frame, resource, amount, !never_lethal)
            }
            OpKind::SetResource { resource, amount, take_higher, never_lethal } => {
                let amount = self.value(amount, frame);
                self.set_resource(frame, resource, amount, take_higher, !never_lethal)
            }
            OpKind::SetAttribute { attr, amount } => {
                let amount = self.amount_for(attr, amount, frame);
                self.change_base(frame, attr, |_| amount)
            }
            OpKind::ModifyAttribute { attr, amount } => {
                let amount = self.amount_for(attr, amount, frame);
                self.change_base(frame, attr, |base| base + amount)
            }
            OpKind::ApplyAffect { affect, duration, turns, magnitude, stacks } => {
                let [duration, turns] =
                    [duration, turns].map(|key| key.map(|key| self.value(key, frame)));
                let magnitude = self.key(magnitude, frame, 1.0);
                let stacks = stacks
                    .map_or(1, |stacks| fracas_ir::math::small_count(self.value(stacks, frame)));
                let application = Application { affect, duration, turns, magnitude, stacks };
                stacks > 0 && self.apply_affect(frame, application)
            }
            OpKind::RemoveAffect { affect, stacks, own } => {
                let stacks = self.how_many(stacks, frame);
                self.remove_affect(frame, affect, stacks, own)
            }
            OpKind::Dispel { category, count, oldest_first } => {
                let count = self.how_many(count, frame);
                self.dispel(frame, category, count, oldest_first)
            }
            OpKind::AddThreat { amount } => {
                let amount = self.value(amount, frame);
                // In an affect's hook, threat on the bearer can only mean toward the source.
                let toward = if target == frame.actor { frame.agent } else { frame.actor };
                self.world.stage.notice(Notices::THREAT_UPSET);
                self.add_threat(target, toward, amount.clamp(-MOST_THREAT, MOST_THREAT));
                true
            }
            OpKind::WearItem { slot, amount } => {
                let amount = self.key(amount, frame, 1.0);
                self.gate(frame, target) && self.wear_item(target, slot, amount)
            }
            OpKind::InterruptAction => {
                self.gate(frame, target) && self.cancel_action(target, Cancellation::Interrupted)
            }
            OpKind::InterruptConcentration => {
                self.gate(frame, target) && self.end_concentration(target)
            }
            OpKind::Lag { duration } => {
                let duration = self.pulses(duration, frame);
                self.if_gate_passes(frame, |exec| exec.lag(frame.agent, target, duration))
            }
            OpKind::SetCooldown { ability, duration } => {
                let duration = self.pulses(duration, frame);
                self.if_gate_passes(frame, |exec| {
                    exec.set_own_cooldown(frame.agent, target, ability, duration)
                })
            }
            OpKind::SetTarget => {
                target != frame.actor
                    && self.view().is_at_hand(target, frame.actor)
                    && self.if_gate_passes(frame, |exec| exec.start_fight(target, frame.actor))
            }
            OpKind::Disengage => {
                let was_fighting =
                    self.world[target].is_fighting() && self.world[target].is_alive();
                if was_fighting {
                    self.disengage(target);
                }
                was_fighting
            }
            OpKind::Summon { creature, duration } => {
                let duration = duration.map(|duration| self.pulses(duration, frame));
                (self.world[frame.actor].is_alive() || self.view().landing(frame).is_none())
                    && self.summon(frame.actor, creature, duration)
            }
            OpKind::Kill => self.if_gate_passes(frame, |exec| {
                exec.die(frame, target, DepletionFacts::default(), BlowTags::default())
            }),
            OpKind::Act { .. } | OpKind::Send { .. } => self.narrate(id, op, frame),
            OpKind::Emit { ref name, ref values } => self.emit(frame, name, values),
            OpKind::SetUses { ability, amount } => {
                let amount = self.count(amount, frame);
                self.set_uses(frame, ability, amount)
            }
            OpKind::Field { .. } => self.lay_field(op, frame),
            // These are `flow`'s.
            OpKind::DealDamage { .. }
            | OpKind::Heal { .. }
            | OpKind::Adjust(_)
            | OpKind::Reroll { .. }
            | OpKind::AddDamage(_)
            | OpKind::Cancel
            | OpKind::Redirect
            | OpKind::Lua(_)
            | OpKind::Check(_)
            | OpKind::Attack(_)
            | OpKind::Sequence(_)
            | OpKind::Combined(_)
            | OpKind::Either { .. }
            | OpKind::If { .. }
            | OpKind::Read { .. }
            | OpKind::Switch { .. }
            | OpKind::Random(_)
            | OpKind::Repeat { .. }
            | OpKind::Call(_)
            | OpKind::Tagged { .. }
            | OpKind::Fail => false,
        }
    }

    fn if_gate_passes(&mut self, frame: &Frame, harm: impl FnOnce(&mut Self)) -> bool {
        let passes = self.gate(frame, frame.target);
        if passes {
            harm(self);
        }
        passes
    }

    /// A count that defaults to all.
    fn how_many(&mut self, count: Option<FormulaId>, frame: &Frame) -> u64 {
        count.map_or(u64::MAX, |count| self.count(count, frame))
    }

    /// Sets `$damage`, and says whether there was any.
    #[inline]
    pub fn note_damage(&mut self, frame: &Frame, dealt: i64) -> bool {
        if let Some(name) = self.program.known.damage {
            cold_path();
            self.world.stage.store(frame.values, name, dealt as f64);
        }
        dealt > 0
    }

    #[inline(never)]
    fn narrate(&mut self, id: OpId, op: &OpLink, frame: &Frame) -> bool {
        let (to, message, values) = match &op.kind {
            OpKind::Act { to, message, values, .. } => (*to, message.as_ref(), &values[..]),
            _ => (fracas_ir::Audience::Victim, None, &[][..]),
        };
        let numbers = self.numbers(values, frame);
        let (to, hearer) = match to {
            fracas_ir::Audience::Actor => (Audience::Actor, frame.actor),
            fracas_ir::Audience::Victim => (Audience::Victim, frame.target),
            fracas_ir::Audience::Room => (Audience::Room, frame.target),
        };
        let (program, world) = (self.program, &self.world);
        let name =
            |slot: Slot| program.display_name((slot != NOBODY).then(|| world[slot].creature()));
        let (actor, target) = (name(frame.actor), name(frame.target));
        let affords =
            self.afford(price::text(op.text.bytes(actor, target)), |exec| exec.place_of(id));
        if affords {
            let message = |view: View<'_>| EventKind::Message {
                text: op.text.with_names(actor, target),
                to,
                template: op.text.template.clone(),
                about: view.party(frame.target).filter(|_| hearer != frame.target).map(Box::new),
                message: message.map(Name::from),
                values: named(values, numbers),
            };
            self.tell(EventMask::MESSAGE, frame.actor, hearer, message);
        }
        affords
    }

    #[inline(never)]
    pub fn send_text(&mut self, frame: &Frame, text: &str) -> bool {
        let message = |_: View<'_>| EventKind::Message {
            text: text.to_owned(),
            to: Audience::Victim,
            template: None,
            about: None,
            message: None,
            values: Vec::new(),
        };
        self.tell(EventMask::MESSAGE, frame.actor, frame.target, message);
        true
    }

    #[inline(never)]
    fn emit(&mut self, frame: &Frame, name: &str, values: &[(String, FormulaId)]) -> bool {
        let numbers = self.numbers(values, frame);
        self.tell(EventMask::CUSTOM, frame.actor, frame.target, move |_| EventKind::Custom {
            name: name.into(),
            values: named(values, numbers),
        });
        true
    }

    /// They may draw, so they are worked out whether or not their event is wanted.
    #[inline(always)]
    fn numbers(&mut self, values: &[(String, FormulaId)], frame: &Frame) -> SmallVec<[f64; 8]> {
        let mut numbers = SmallVec::new();
        values.iter().for_each(|(_, value)| numbers.push(self.value(*value, frame)));
        numbers
    }
}

fn named(values: &[(String, FormulaId)], numbers: SmallVec<[f64; 8]>) -> Vec<(Name, f64)> {
    values.iter().map(|(key, _)| Name::from(key)).zip(numbers).collect()
}

impl View<'_> {
    /// What multiplies an amount.
    #[inline(always)]
    fn scale(&self, scale: &Scale, frame: &Frame) -> f64 {
        match scale {
            Scale::None => 1.0,
            Scale::Magnitude => frame.magnitude,
            Scale::MagnitudeButFor(stacks) => self.scale_by_stacks(stacks, frame),
        }
    }

    #[cold]
    #[inline(never)]
    fn scale_by_stacks(self, stacks: &[(Scope, AffectId)], frame: &Frame) -> f64 {
        let is_own = |&(scope, affect): &(Scope, AffectId)| {
            frame.cause == Cause::Affect(affect).into() && self.scope(scope, frame) == frame.actor
        };
        frame.magnitude / if stacks.iter().any(is_own) { frame.stacks.into() } else { 1.0 }
    }
}
