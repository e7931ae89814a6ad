//! Abilities and their costs.

use fracas_ir::limits::WIND_UP_MILLIS;
use fracas_ir::{self as ir, ActionKind, Currency, Movement, Targeting};

use super::aim::DefaultTarget;
use super::{Limits, Lowerer, Within, WordKind};
use crate::codes::Code;
use crate::model::{self, Def, Pay, Section, Spanned};
use crate::span::Span;
use crate::wording::quote;

impl<'a> Lowerer<'a> {
    pub(super) fn ability(&mut self, def: &'a Def<model::Ability>) -> ir::Ability {
        let ability = &def.body;
        let target: Targeting = ability.target.map(Into::into).unwrap_or_default();
        let kind: ActionKind = ability.kind.map(Into::into).unwrap_or_default();
        let usual_movement = match kind {
            ActionKind::Cast | ActionKind::Device => Movement::Interrupts,
            _ => Movement::Allowed,
        };
        let harmful = ability.harmful.unwrap_or(target == Targeting::Enemy);
        let default =
            if target == Targeting::Point { DefaultTarget::User } else { DefaultTarget::Unknown };
        if let Some(says) =
            ability.starts_fight.as_ref().filter(|says| says.value && !harmful && def.faults == 0)
        {
            let message = "an ability that is not harmful starts no fight";
            self.complain(Code::NoEffect, says.span, message, "add `harmful: true`");
        }
        let shared = ability.shared_cooldowns.iter();
        ir::Ability {
            shared_cooldowns: shared
                .map(|(group, time)| {
                    (self.given_word(group, WordKind::CooldownGroup), self.formula(time))
                })
                .collect(),
            target,
            harmful,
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
            on_resolve: self.ops_within(Within::Callee, default, &ability.on_resolve),
            uses: ability.uses.as_ref().map(|uses| self.limited(uses, Limits::Uses)),
            channel: ability.channel.as_ref().map(|channel| self.channel(channel, default)),
            starts_no_fight: ability.starts_fight.as_ref().is_some_and(|says| !says.value),
        }
    }

    pub(super) fn expect_uses(&mut self, name: &str, span: Span) {
        let Some(id) = self.find(Section::Ability, name) else { return };
        let def = &self.loaded.model.ability_defs[id.index as usize];
        if def.body.uses.is_none() && def.faults == 0 && !def.orphan {
            let message = format!("{} has no `uses` to count", quote(name));
            self.complain(
                Code::NoEffect,
                span,
                message,
                "give the ability `uses`, or go by its cooldown",
            );
        }
    }

    fn channel(
        &mut self,
        channel: &'a Spanned<model::Channel>,
        default: DefaultTarget,
    ) -> ir::Channel {
        let duration = self.formula(&channel.duration);
        self.at_most_an_hour(duration, channel.duration.span, "a channel");
        let every = self.maybe(&channel.every);
        let pulses = |id: ir::FormulaId| self.pack[id].as_constant().map(ir::math::pulses);
        match (&channel.every, channel.on_tick.first()) {
            (None, Some(tick)) if channel.faults == 0 => {
                let message = "without `every`, `on_tick` never runs";
                self.complain(Code::MissingKey, tick.span, message, "add `every: 1s`, say");
            }
            (Some(written), Some(_))
                if every
                    .and_then(pulses)
                    .zip(pulses(duration))
                    .is_some_and(|(tick, end)| tick > end && channel.faults == 0) =>
            {
                let message = "the channel ends before its first tick";
                self.complain(
                    Code::NoEffect,
                    written.span,
                    message,
                    "make `every` no longer than `duration`",
                );
            }
            _ => {}
        }
        ir::Channel {
            duration,
            every,
            on_tick: self.ops_within(Within::Elsewhere, default, &channel.on_tick),
        }
    }

    fn wind_up(&mut self, time: &model::Formula) -> ir::FormulaId {
        let id = self.limited(time, Limits::Steady("cast_time"));
        self.at_most_an_hour(id, time.span, "a wind-up");
        id
    }

    fn at_most_an_hour(&mut self, time: ir::FormulaId, span: Span, action: &str) {
        let hour = f64::from(WIND_UP_MILLIS) * 1e3 / self.pack.rules.pulse_micros as f64;
        if self.pack[time].as_constant().is_some_and(|pulses| pulses > hour) {
            let message = format!("{action} lasts at most an hour");
            self.complain(Code::OverLimit, span, message, "write `3600s` or less");
        }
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
