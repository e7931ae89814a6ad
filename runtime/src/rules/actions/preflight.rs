//! Preflight: whether an ability may be used. It changes nothing and draws nothing.

use fracas_ir::{Ability, AbilityId, Targeting, find, math};

use crate::{
    Refusal,
    command::Use,
    eval::View,
    link::{Barred, price},
    rules::{commands::coordinates, items::Pick},
    world::{ItemValues, NOBODY, Pending, Slot, UsedFrom},
};

/// Who means to use what on whom.
#[derive(Clone, Copy)]
pub(crate) struct Intent {
    pub actor: Slot,
    /// `None` if the pack has no such ability.
    pub ability: Option<AbilityId>,
    pub target: Slot,
    pub direction: Option<u8>,
    pub at: Option<[f64; 2]>,
    /// What it is to be used from.
    pub item: Pick,
}

/// An intent that passed.
#[derive(Clone, Copy)]
pub(crate) struct Cleared {
    pub actor: Slot,
    pub ability: AbilityId,
    /// The actor, for an ability that aims at nobody.
    pub target: Slot,
    pub direction: Option<u8>,
    pub at: Option<[f64; 2]>,
    pub source: UsedFrom,
    pub duration: u64,
}

impl Cleared {
    pub fn pending(&self) -> Pending {
        let Self { ability, direction, at, source, duration, .. } = *self;
        Pending { ability: Some(ability), direction, at, ..Pending::new(duration, source) }
    }
}

impl View<'_> {
    pub fn intent(&self, command: &Use) -> Result<Intent, Refusal> {
        let actor = self.actor(&command.actor)?;
        Ok(Intent {
            actor,
            item: self.pick(actor, command.item.as_ref(), command.id)?,
            ability: find(&self.program.pack.abilities, &command.ability),
            target: command
                .target
                .as_ref()
                .and_then(|who| self.world.present(who))
                .unwrap_or(NOBODY),
            direction: command.direction,
            at: coordinates(command.at)?,
        })
    }

    /// Its actor, and whom it is aimed at: the actor, for an ability that aims at nobody.
    pub fn parties_of(&self, intent: Intent) -> [Slot; 2] {
        let is_aimed = |ability: AbilityId| match self.program.pack[ability].target {
            Targeting::Enemy | Targeting::Ally | Targeting::Any => true,
            Targeting::Oneself | Targeting::Direction | Targeting::Point => false,
        };
        [
            intent.actor,
            if intent.ability.is_some_and(is_aimed) { intent.target } else { intent.actor },
        ]
    }

    pub fn preflight(&self, intent: Intent) -> Result<Cleared, Refusal> {
        let ability = self.may_begin(intent.actor, intent.ability)?;
        refuse_if(self.held_back_until(intent.actor, ability).is_some(), Refusal::Cooldown)?;
        let is_aimed = self.program.pack[ability].target != Targeting::Point || intent.at.is_some();
        refuse_if(!is_aimed, Refusal::TargetInvalid)?;
        self.may_aim(ability, intent)
    }

    /// From `dead` to `prevented`.
    #[inline(always)]
    pub fn may_begin(&self, actor: Slot, ability: Option<AbilityId>) -> Result<AbilityId, Refusal> {
        let entity = &self.world[actor];
        refuse_if(!entity.is_alive(), Refusal::Dead)?;
        refuse_if(entity.is_busy(), Refusal::Busy)?;
        refuse_if(self.is_lagging(actor), Refusal::Lag)?;
        let ability = ability.filter(|&ability| self.has_ability(actor, ability));
        let ability = ability.ok_or(Refusal::UnknownAbility)?;
        refuse_if(self.is_barred_from(actor, &self.program.pack[ability]), Refusal::Prevented)?;
        Ok(ability)
    }

    /// From `target_invalid` on.
    pub fn may_aim(&self, ability: AbilityId, intent: Intent) -> Result<Cleared, Refusal> {
        let (actor, def) = (intent.actor, &self.program.pack[ability]);
        let (target, direction, at) = match def.target {
            Targeting::Oneself => (actor, None, None),
            Targeting::Direction => {
                let direction = intent.direction.filter(|direction| (1..=8).contains(direction));
                (actor, Some(direction.ok_or(Refusal::TargetInvalid)?), None)
            }
            Targeting::Point => (actor, None, intent.at),
            Targeting::Enemy | Targeting::Ally | Targeting::Any => (intent.target, None, None),
        };
        let aimed = Cleared {
            actor,
            ability,
            target,
            direction,
            at,
            source: UsedFrom::Creature,
            duration: 0,
        };
        if intent.item != Pick::Any || self.program.items.lends_values[ability.index()] {
            return self.may_use_an_item(aimed, intent.item);
        }
        self.may_use(aimed, |charges| self.source_of(actor, ability, charges))
    }

    /// Fills in its source, which must have so many charges, and its wind-up.
    #[inline(always)]
    fn may_use(
        &self,
        aimed: Cleared,
        source: impl FnOnce(i64) -> Option<UsedFrom>,
    ) -> Result<Cleared, Refusal> {
        let (Cleared { actor, target, at, .. }, def) = (aimed, &self.program.pack[aimed.ability]);
        self.may_target(actor, def, target, at)?;
        let bill = self.bill(actor, def, target);
        let source = source(bill.charges()).filter(|&source| self.can_pay(actor, &bill, source));
        let source = source.ok_or(Refusal::CannotAfford)?;
        let duration = self.cast_pulses(def, actor, target);
        Ok(Cleared { source, duration, ..aimed })
    }

    /// Each item may have its own range, costs and requirement, so the oldest that passes serves. With none,
    /// one who knows the ability tries it alone. The refusal is the first one's.
    #[inline(never)]
    fn may_use_an_item(&self, aimed: Cleared, pick: Pick) -> Result<Cleared, Refusal> {
        let Cleared { actor, ability, .. } = aimed;
        let items = self.givers(actor, ability).filter(|carried| pick.fits(carried));
        let alone = pick == Pick::Any && self.knows(actor, ability);
        let (mut refusal, no_values) = (None, ItemValues::default());
        let sources = items.map(|carried| (UsedFrom::Item(carried.serial), &carried.values));
        for (source, values) in sources.chain(alone.then_some((UsedFrom::Creature, &no_values))) {
            self.world.stage.allowance.spend(price::OP);
            match self.with_item(values, || self.may_use(aimed, |_| Some(source))) {
                Ok(cleared) => return Ok(cleared),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        Err(refusal.unwrap_or(Refusal::UnknownAbility))
    }

    /// An ability's wind-up.
    #[inline(always)]
    pub fn cast_pulses(&self, def: &Ability, actor: Slot, target: Slot) -> u64 {
        def.cast_time.map_or(0, |time| self.wind_up_pulses(self.read(time, actor, target)))
    }

    /// Preflight again, on what an action captured. A missing target is `NOBODY`.
    pub fn may_commit(&self, action: &Cleared) -> Result<(), Refusal> {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        self.may_still_use(action)?;
        self.may_target(actor, def, action.target, action.at)?;
        self.may_still_pay(action)
    }

    /// The same at a channel's tick, but only as far as `out_of_range`.
    pub fn may_tick(&self, action: &Cleared) -> Result<(), Refusal> {
        self.may_still_use(action)?;
        self.may_reach(action.actor, &self.program.pack[action.ability], action.target, action.at)
    }

    #[inline]
    fn may_still_use(&self, action: &Cleared) -> Result<(), Refusal> {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        let lost = action.source == UsedFrom::Creature && !self.has_ability(actor, action.ability);
        refuse_if(lost, Refusal::UnknownAbility)?;
        refuse_if(self.is_barred_from(actor, def), Refusal::Prevented)
    }

    pub fn may_still_pay(&self, action: &Cleared) -> Result<(), Refusal> {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        let paid = def.pay_at_begin
            || self.can_pay(actor, &self.bill(actor, def, action.target), action.source);
        refuse_if(!paid, Refusal::CannotAfford)
    }

    pub fn is_barred_from(&self, actor: Slot, def: &Ability) -> bool {
        self.world[actor].barred.any_of(Barred::ACT)
            || def.tags.iter().any(|&tag| self.is_prevented(actor, tag))
    }

    /// `target_invalid` and `out_of_range`.
    #[inline]
    fn may_reach(
        &self,
        actor: Slot,
        def: &Ability,
        target: Slot,
        at: Option<[f64; 2]>,
    ) -> Result<(), Refusal> {
        let fits = self.is_at_hand(actor, target)
            && match def.target {
                Targeting::Enemy => self.is_enemy(actor, target),
                Targeting::Ally => !self.is_enemy(actor, target),
                // It may have been begun under an earlier edit of the pack.
                Targeting::Point => target == actor,
                Targeting::Any | Targeting::Oneself | Targeting::Direction => true,
            };
        refuse_if(!fits, Refusal::TargetInvalid)?;
        let is_beyond = |range| {
            let distance = self.distance_from(at.or(self.world[target].at), actor);
            math::above(distance, self.read(range, actor, target))
        };
        refuse_if(def.range.is_some_and(is_beyond), Refusal::OutOfRange)
    }

    /// From `target_invalid` to `requirement`.
    fn may_target(
        &self,
        actor: Slot,
        def: &Ability,
        target: Slot,
        at: Option<[f64; 2]>,
    ) -> Result<(), Refusal> {
        self.may_reach(actor, def, target, at)?;
        refuse_if(def.harmful && !self.may_harm(actor, target), Refusal::Protected)?;
        let met =
            def.requires.is_none_or(|requires| math::truth(self.read(requires, actor, target)));
        refuse_if(!met, Refusal::Requirement)
    }
}

fn refuse_if(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Err(refusal) } else { Ok(()) }
}
