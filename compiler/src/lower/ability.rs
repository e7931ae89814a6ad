//! Abilities and their costs.

use fracas_ir::limits::WIND_UP_MILLIS;
use fracas_ir::{self as ir, ActionKind, Currency, Movement, Targeting};

use super::{Limits, Lowerer, WordKind};
use crate::codes::Code;
use crate::model::{self, Def, Pay, Section, Spanned};

impl<'a> Lowerer<'a> {
    pub(super) fn ability(&mut self, def: &'a Def<model::Ability>) -> ir::Ability {
        let ability = &def.body;
        let target: Targeting = ability.target.map(Into::into).unwrap_or_default();
        let kind: ActionKind = ability.kind.map(Into::into).unwrap_or_default();
        let usual_movement = match kind {
            ActionKind::Cast | ActionKind::Device => Movement::Interrupts,
            _ => Movement::Allowed,
        };
        let shared = ability.shared_cooldowns.iter();
        ir::Ability {
            shared_cooldowns: shared
                .map(|(group, time)| {
                    (self.given_word(group, WordKind::CooldownGroup), self.formula(time))
                })
                .collect(),
            target,
            harmful: ability.harmful.unwrap_or(target == Targeting::Enemy),
            range: self.steady(&ability.range, "range"),
            tags: self.given_words(&ability.tags, WordKind::AbilityTag),
            requires: self.steady(&ability.requires, "requires"),
            costs: ability.costs.iter().filter_map(|cost| self.cost(cost)).collect(),
            pay_at_begin: ability.pay == Some(Pay::Begin),
            cast_time: ability.cast_time.as_ref().map(|time| self.wind_up(time)),
            kind,
            movement: ability.movement.map_or(usual_movement, Into::into),
            lag: self.maybe(&ability.lag),
            cooldown: self.maybe(&ability.cooldown),
            on_resolve: self.ops(&ability.on_resolve),
        }
    }

    fn wind_up(&mut self, time: &model::Formula) -> ir::FormulaId {
        let id = self.limited(time, Limits::Steady("cast_time"));
        let hour = f64::from(WIND_UP_MILLIS) * 1e3 / self.pack.rules.pulse_micros as f64;
        if self.pack[id].as_constant().is_some_and(|pulses| pulses > hour) {
            self.complain(
                Code::OverLimit,
                time.span,
                "a wind-up lasts at most an hour",
                "write `3600s` or less",
            );
        }
        id
    }

    fn cost(&mut self, cost: &Spanned<model::Cost>) -> Option<ir::Cost> {
        let model::Cost { resource, amount, item, count, charges } = &cost.value;
        let (of, amount) = match (resource, amount, item, count, charges) {
            (Some(pool), Some(_), None, None, None) => {
                (Currency::Pool(self.id(Section::Pool, pool)), amount)
            }
            (None, None, Some(item), _, None) => {
                (Currency::Item(self.id(Section::Item, item)), count)
            }
            (None, None, None, None, Some(_)) => (Currency::Charges, charges),
            _ if cost.faults > 0 => return None,
            _ => {
                let message = "a cost is `{resource, amount}`, `{item, count}` or `{charges}`";
                let help = "give each thing spent an entry of its own, such as `{resource: mana, amount: 5}`";
                self.complain(Code::ConflictingKeys, cost.span, message, help);
                return None;
            }
        };
        let amount = self.steady(amount, "costs").unwrap_or_else(|| self.constant(1.0, cost.span));
        Some(ir::Cost { of, amount })
    }
}
