//! Ops: whom they run on, and what each does.

use fracas_ir::{self as ir, Instr, OpId, OpKind as Lowered};
use fracas_luau::api::Site;

use super::{Limits, Lowerer, OpNote, WordKind, WordRole};
use crate::codes::Code;
use crate::model::{self, Interruption, Op, OpKind, Section, SetMode};
use crate::span::Span;

impl<'a> Lowerer<'a> {
    pub(super) fn ops(&mut self, ops: &'a [Op]) -> ir::Ops {
        ops.iter().map(|op| self.op(op)).collect()
    }

    fn op(&mut self, op: &'a Op) -> OpId {
        let outer = self.aimed_at_self.take();
        let (aim, aimed_at) = self.aim(&op.shared, op.faults);
        self.aimed_at_self = match aim {
            ir::Aim::Actor => Some(aimed_at),
            ir::Aim::Target => outer,
            ir::Aim::Source | ir::Aim::Other | ir::Aim::Area(_) => None,
        };
        let kind = self.kind(&op.own, op.span);
        self.aimed_at_self = outer;
        let callee = match &op.own {
            OpKind::Call { ability, .. } => ability.span,
            OpKind::Check { check, .. } => check.span,
            _ => op.span,
        };
        let opaque = op.faults > 0 || kind.is_none();
        self.notes.ops.push(OpNote { origin: self.origin(op.span), aim: aimed_at, callee, opaque });
        self.pack.ops.push(ir::Op { aim, kind: kind.unwrap_or_default() });
        OpId::from(self.pack.ops.len() - 1)
    }

    fn aim(&mut self, aim: &model::Aim, faults: u32) -> (ir::Aim, Span) {
        if let (Some(_), Some(second)) = (&aim.target, &aim.tgt) {
            self.complain(
                Code::ConflictingKeys,
                second.span,
                "`tgt` is another spelling of `target`",
                "keep one of the two",
            );
        }
        let party = aim.target.as_ref().or(aim.tgt.as_ref());
        let Some(group) = &aim.area else {
            for (key, value) in
                [("radius", &aim.radius), ("where", &aim.filter), ("limit", &aim.limit)]
            {
                // In an op with faults, `area` may be there but misspelt.
                if let Some(value) = value.as_ref().filter(|_| faults == 0) {
                    let help = "add `area: enemies`, `allies` or `everyone`";
                    self.complain(
                        Code::MissingKey,
                        value.span,
                        format!("`{key}` narrows an `area`, and there is none"),
                        help,
                    );
                }
            }
            return party.map(|party| (party.value.into(), party.span)).unwrap_or_default();
        };
        if let Some(party) = party {
            let help = "keep one; to centre a `radius` elsewhere, put this op in a `combined` that has the `target`";
            self.complain(
                Code::ConflictingKeys,
                party.span,
                "an op cannot have both `target` and `area`",
                help,
            );
        }
        let [radius, filter, limit] =
            [&aim.radius, &aim.filter, &aim.limit].map(|formula| self.maybe(formula));
        (ir::Aim::Area(ir::Area { group: group.value.into(), radius, filter, limit }), group.span)
    }

    /// None if it would lead to an ability or a check that is not there.
    fn kind(&mut self, kind: &'a OpKind, span: Span) -> Option<Lowered> {
        use Section::*;
        Some(match kind {
            OpKind::DealDamage { amount, damage_type, resource, tags, fixed, critical } => {
                Lowered::DealDamage {
                    amount: self.limited(amount, Limits::Amount),
                    damage_type: self.maybe_id(DamageType, damage_type),
                    resource: self.maybe_id(Pool, resource),
                    tags: self.given_words(tags, WordKind::BlowTag),
                    fixed: *fixed,
                    never_critical: *critical == Some(false),
                }
            }
            OpKind::Heal { amount, resource, fixed } => Lowered::Heal {
                amount: self.limited(amount, Limits::Amount),
                resource: self.maybe_id(Pool, resource),
                fixed: *fixed,
            },
            OpKind::ModifyResource { resource, amount } => Lowered::ModifyResource {
                resource: self.id(Pool, resource),
                amount: self.formula(amount),
            },
            OpKind::SetResource { resource, amount, mode } => Lowered::SetResource {
                resource: self.id(Pool, resource),
                amount: self.formula(amount),
                take_higher: *mode == Some(SetMode::TakeHigher),
            },
            OpKind::SetAttribute { attr, amount } => Lowered::SetAttribute {
                attr: self.id(Attribute, attr),
                amount: self.formula(amount),
            },
            OpKind::ModifyAttribute { attr, amount } => Lowered::ModifyAttribute {
                attr: self.id(Attribute, attr),
                amount: self.formula(amount),
            },
            OpKind::ApplyAffect { affect, duration, turns, magnitude } => Lowered::ApplyAffect {
                affect: self.id(Affect, affect),
                duration: self.maybe(duration),
                turns: self.maybe(turns),
                magnitude: self.maybe(magnitude),
            },
            OpKind::RemoveAffect { affect, stacks } => Lowered::RemoveAffect {
                affect: self.id(Affect, affect),
                stacks: self.maybe(stacks),
            },
            OpKind::Dispel { category, count } => Lowered::Dispel {
                category: category.as_ref().map(|name| self.wanted_word(name, WordRole::Dispel)),
                count: self.maybe(count),
            },
            OpKind::Attack(attack) => Lowered::Attack(self.attack(attack)),
            OpKind::Check { check, with: Some(filled) } => {
                Lowered::Check(self.filled_check(check, filled)?)
            }
            OpKind::Call { with: Some(filled), .. } => self.filled_call(filled),
            OpKind::Check { check, .. } => Lowered::Check(self.check_ref(check, "check")?),
            OpKind::Call { ability, .. } => Lowered::Call(self.lookup(Ability, ability)?),
            OpKind::AddThreat { amount } => Lowered::AddThreat { amount: self.formula(amount) },
            OpKind::WearItem { slot, amount } => Lowered::WearItem {
                slot: self.wanted_word(slot, WordRole::WearItem),
                amount: self.maybe(amount),
            },
            OpKind::Interrupt { what: Some(Interruption::Concentration) } => {
                Lowered::InterruptConcentration
            }
            OpKind::Interrupt { .. } => Lowered::InterruptAction,
            OpKind::Lag { duration } => Lowered::Lag { duration: self.formula(duration) },
            OpKind::SetCooldown { ability, duration } => Lowered::SetCooldown {
                ability: self.id(Ability, ability),
                duration: self.formula(duration),
            },
            OpKind::SetTarget {} => Lowered::SetTarget,
            OpKind::Disengage {} => Lowered::Disengage,
            OpKind::Summon { creature, duration } => Lowered::Summon {
                creature: self.id(Creature, creature),
                duration: self.maybe(duration),
            },
            OpKind::Kill {} => Lowered::Kill,
            OpKind::Act { text, to } => Lowered::Act {
                text: self.message(text),
                to: to.map_or(ir::Audience::Room, Into::into),
            },
            OpKind::Send { text } => Lowered::Send { text: self.message(text) },
            OpKind::Emit { name, values } => Lowered::Emit {
                name: name.value.clone(),
                values: values
                    .iter()
                    .map(|(key, value)| (key.value.clone(), self.formula(value)))
                    .collect(),
            },
            OpKind::Lua { code } => Lowered::Lua(self.script(code, Site::Op)),
            OpKind::Sequence { ops } => Lowered::Sequence(self.ops(ops)),
            OpKind::Combined { ops } => Lowered::Combined(self.ops(ops)),
            OpKind::Either { test, then, otherwise } => Lowered::Either {
                test: self.ops(test),
                then: self.branch(then),
                otherwise: self.branch(otherwise),
            },
            OpKind::If { when, then, otherwise } => Lowered::If {
                when: self.formula(when),
                then: self.branch(then),
                otherwise: self.branch(otherwise),
            },
            OpKind::Chance { p, then, otherwise } => Lowered::If {
                when: self.combined(&[p], Limits::None, Some(Instr::Chance)),
                then: self.branch(then),
                otherwise: self.branch(otherwise),
            },
            OpKind::Read { value, into } => {
                Lowered::Read { value: self.formula(value), into: self.value_name(into) }
            }
            OpKind::Constant { value, into } => Lowered::Read {
                value: self.limited(value, Limits::Number),
                into: self.value_name(into),
            },
            OpKind::Range { min, max, into } => Lowered::Read {
                value: self.combined(&[min, max], Limits::None, Some(Instr::Range)),
                into: self.value_name(into),
            },
            OpKind::Switch { value, cases, otherwise } => {
                self.switch(span, value, cases, otherwise)
            }
            OpKind::Random { options } => self.random(options),
            OpKind::Repeat { times, ops } => {
                Lowered::Repeat { times: self.formula(times), ops: self.ops(ops) }
            }
            OpKind::Fail {} => Lowered::Fail,
        })
    }
}
