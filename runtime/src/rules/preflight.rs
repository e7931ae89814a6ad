//! Preflight: whether an ability may be used. It changes nothing and draws nothing.

use fracas_ir::{Ability, AbilityId, Currency, Targeting, find, limits::WIND_UP_MILLIS, math};
use smallvec::SmallVec;

use super::{View, pools::points};
use crate::{
    ActionKind, Refusal,
    command::Use,
    program::Barred,
    world::{Cooling, NOBODY, Slot, Source},
};

/// Who means to use what on whom.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    pub actor: Slot,
    /// `None` if the pack has no such ability.
    pub ability: Option<AbilityId>,
    pub target: Slot,
    pub direction: Option<u8>,
}

/// An intent that passed.
#[derive(Clone, Copy)]
pub(crate) struct Cleared {
    pub actor: Slot,
    pub ability: AbilityId,
    /// The actor, for an ability that aims at nobody.
    pub target: Slot,
    pub direction: Option<u8>,
    pub source: Source,
    pub duration: u64,
}

/// Costs, floored and summed for each thing that they are paid in.
pub(super) type Bill = SmallVec<[(Currency, i64); 4]>;

impl View<'_> {
    pub fn intent(&self, command: &Use) -> Result<Intent, Refusal> {
        Ok(Intent {
            actor: self.actor(&command.actor)?,
            ability: find(&self.program.pack.abilities, &command.ability),
            target: command
                .target
                .as_ref()
                .and_then(|who| self.world.present(who))
                .unwrap_or(NOBODY),
            direction: command.direction,
        })
    }

    pub fn preflight(&self, intent: Intent) -> Result<Cleared, Refusal> {
        let (actor, entity) = (intent.actor, &self.world[intent.actor]);
        refuse_if(!entity.is_alive(), Refusal::Dead)?;
        refuse_if(entity.is_busy(), Refusal::Busy)?;
        refuse_if(self.world.now < entity.rare().lag_until, Refusal::Lag)?;
        let ability = intent.ability.ok_or(Refusal::UnknownAbility)?;
        let source = self.source_of(actor, ability).ok_or(Refusal::UnknownAbility)?;
        let def = &self.program.pack[ability];
        refuse_if(self.is_barred_from(actor, def), Refusal::Prevented)?;
        let groups = def.shared_cooldowns.iter().map(|&(group, _)| Cooling::Group(group));
        let mut coolings = groups.chain([Cooling::Ability(ability)]);
        refuse_if(coolings.any(|cooling| self.cooldown(actor, cooling) > 0), Refusal::Cooldown)?;

        let (target, direction) = match def.target {
            Targeting::Oneself => (actor, None),
            Targeting::Direction => {
                let direction = intent.direction.filter(|direction| (1..=8).contains(direction));
                (actor, Some(direction.ok_or(Refusal::TargetInvalid)?))
            }
            _ => (intent.target, None),
        };
        self.may_aim(actor, def, target)?;
        refuse_if(
            !self.can_pay(actor, &self.bill(actor, def, target), source),
            Refusal::CannotAfford,
        )?;
        let duration = def.cast_time.map_or(0, |time| self.wind_up(self.read(time, actor, target)));
        Ok(Cleared { actor, ability, target, direction, source, duration })
    }

    /// Preflight again, on what an action captured. A missing target is `NOBODY`.
    pub(super) fn may_commit(&self, action: &Cleared) -> Result<(), Refusal> {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        let lost =
            action.source == Source::Creature && self.source_of(actor, action.ability).is_none();
        refuse_if(lost, Refusal::UnknownAbility)?;
        refuse_if(self.is_barred_from(actor, def), Refusal::Prevented)?;
        self.may_aim(actor, def, action.target)?;
        self.may_still_pay(action)
    }

    pub(super) fn may_still_pay(&self, action: &Cleared) -> Result<(), Refusal> {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        let paid = def.pay_at_begin
            || self.can_pay(actor, &self.bill(actor, def, action.target), action.source);
        refuse_if(!paid, Refusal::CannotAfford)
    }

    fn is_barred_from(&self, actor: Slot, def: &Ability) -> bool {
        self.world[actor].barred.any_of(Barred::ACT)
            || def.tags.iter().any(|&tag| self.is_prevented(actor, tag))
    }

    /// From `target_invalid` to `requirement`.
    fn may_aim(&self, actor: Slot, def: &Ability, target: Slot) -> Result<(), Refusal> {
        let fits = self.is_at_hand(actor, target)
            && match def.target {
                Targeting::Enemy => self.is_enemy(actor, target),
                Targeting::Ally => !self.is_enemy(actor, target),
                _ => true,
            };
        refuse_if(!fits, Refusal::TargetInvalid)?;
        refuse_if(
            def.range.is_some_and(|range| self.is_beyond(range, actor, target)),
            Refusal::OutOfRange,
        )?;
        refuse_if(def.harmful && !self.may_harm(actor, target), Refusal::Protected)?;
        let met =
            def.requires.is_none_or(|requires| math::truth(self.read(requires, actor, target)));
        refuse_if(!met, Refusal::Requirement)
    }

    /// What an ability would be used from, if the entity has it at all.
    fn source_of(&self, slot: Slot, ability: AbilityId) -> Option<Source> {
        let (pack, entity) = (&self.program.pack, &self.world[slot]);
        let own = match entity.rare().grants.iter().find(|grant| grant.0 == ability) {
            Some(&(_, granted)) => granted,
            None => pack[entity.creature].abilities.contains(&ability),
        };
        if own && pack[ability].costs.iter().all(|cost| cost.of != Currency::Charges) {
            return Some(Source::Creature);
        }
        let mut givers =
            entity.items.iter().filter(|held| pack[held.item].abilities.contains(&ability));
        let item =
            givers.find(|held| self.is_usable(slot, held)).map(|held| Source::Item(held.serial));
        item.or(own.then_some(Source::Creature))
    }

    /// Every ability that an entity has, by name.
    pub fn abilities(&self, slot: Slot) -> Vec<AbilityId> {
        let (pack, entity) = (&self.program.pack, &self.world[slot]);
        let mut all = pack[entity.creature].abilities.clone();
        all.extend(entity.rare().grants.iter().map(|grant| grant.0));
        all.extend(entity.items.iter().flat_map(|held| &pack[held.item].abilities));
        all.sort_unstable();
        all.dedup();
        all.retain(|&ability| self.source_of(slot, ability).is_some());
        all
    }

    pub(super) fn bill(&self, actor: Slot, def: &Ability, target: Slot) -> Bill {
        let mut bill = Bill::new();
        for cost in &def.costs {
            let amount = points(self.read(cost.amount, actor, target)).max(0);
            match bill.iter_mut().find(|line| line.0 == cost.of) {
                Some(line) => line.1 = line.1.saturating_add(amount),
                None => bill.push((cost.of, amount)),
            }
        }
        bill
    }

    fn can_pay(&self, actor: Slot, bill: &Bill, source: Source) -> bool {
        bill.iter().all(|&(of, amount)| match of {
            Currency::Pool(pool) => self.can_spend(actor, pool, amount),
            Currency::Item(item) => self.item_count(actor, item) >= amount as u64,
            Currency::Charges => {
                let mut items = self.world[actor].items.iter();
                let held = items.find(|held| Source::Item(held.serial) == source);
                held.map_or(0, |held| i64::from(held.charges)) >= amount
            }
        })
    }

    /// Pulses until a cooldown is over.
    pub fn cooldown(&self, slot: Slot, cooling: Cooling) -> u64 {
        let entry = self.world[slot].rare().cooldowns.iter().find(|entry| entry.0 == cooling);
        entry.map_or(0, |entry| self.world.until(entry.1))
    }

    /// A wind-up in whole pulses, held to an hour.
    pub(super) fn wind_up(&self, time: f64) -> u64 {
        let hour = u64::from(WIND_UP_MILLIS) * 1000 / self.program.pack.rules.pulse_micros;
        math::pulses(time).min(hour.max(1))
    }

    /// With no ability, it is a timed swing.
    pub fn action_kind(&self, ability: Option<AbilityId>) -> ActionKind {
        ability.map_or(ActionKind::Melee, |ability| self.program.pack[ability].kind.into())
    }
}

fn refuse_if(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Err(refusal) } else { Ok(()) }
}
