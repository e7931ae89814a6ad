//! Attributes, modifiers and damage types.

use fracas_ir as ir;

use super::{Limits, Lowerer, WordKind, WordRole};
use crate::codes::Code;
use crate::model::{self, Def, Section};

impl<'a> Lowerer<'a> {
    pub(super) fn attribute(&mut self, def: &'a Def<model::Attribute>) -> ir::Attribute {
        let [base, min, max] = [&def.body.base, &def.body.min, &def.body.max].map(|formula| {
            formula.as_ref().map(|formula| self.limited(formula, Limits::Attribute))
        });
        let known = |bound: Option<ir::FormulaId>| self.pack[bound?].as_constant();
        if let (Some(lowest), Some(highest), Some(written)) =
            (known(min), known(max), &def.body.min)
            && lowest > highest
        {
            let message = "`min` is above `max`, so the attribute is always `max`";
            self.complain(Code::NoEffect, written.span, message, "swap the two");
        }
        let base = base.unwrap_or_else(|| self.constant(0.0, def.name.span));
        ir::Attribute { base, min, max, higher_is_worse: false }
    }

    pub(super) fn modifiers(&mut self, modifiers: &[model::Modifier]) -> Vec<ir::Modifier> {
        let lower = |modifier: &model::Modifier| ir::Modifier {
            attr: self.id(Section::Attribute, &modifier.attr),
            op: modifier.op.map(Into::into).unwrap_or_default(),
            value: self.formula(&modifier.value),
            group: self.modifier_group(modifier),
        };
        modifiers.iter().map(lower).collect()
    }

    fn modifier_group(&mut self, modifier: &model::Modifier) -> Option<ir::Word> {
        let group = modifier.group.as_ref()?;
        if matches!(modifier.op, Some(model::ModifierOp::AtLeast | model::ModifierOp::AtMost)) {
            let message = "only `add` and `mul` have groups: of bounds, the tightest counts anyway";
            self.complain(Code::NoEffect, group.span, message, "remove `group`");
            return None;
        }
        Some(self.given_word(group, WordKind::ModifierGroup))
    }

    pub(super) fn damage_type(&mut self, def: &'a Def<model::DamageType>) -> ir::DamageType {
        self.give(&def.name, def.name.span, WordKind::DamageType);
        let resist = |(tag, factor): &(model::Name, model::Formula)| ir::Resist {
            tag: (tag.value != "all").then(|| self.wanted_word(tag, WordRole::Resist)),
            factor: self.limited(factor, Limits::Steady("resist")),
        };
        ir::DamageType {
            resist: def.body.resist.iter().map(resist).collect(),
            target_resource: self.maybe_id(Section::Pool, &def.body.target_resource),
            mitigate: self.steady(&def.body.mitigate, "mitigate"),
        }
    }
}
