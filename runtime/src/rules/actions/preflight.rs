//! Preflight: whether an ability may be used. It changes nothing and draws nothing.

use fracas_ir::{Ability, AbilityId, Targeting, find, math};

use crate::{
    Refusal,
    command::Use,
    eval::View,
    link::Barred,
    world::{NOBODY, Slot, UsedFrom},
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
    pub source: UsedFrom,
    pub duration: u64,
}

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
        refuse_if(self.is_lagging(actor), Refusal::Lag)?;
        let ability = intent.ability.filter(|&ability| self.has_ability(actor, ability));
        let ability = ability.ok_or(Refusal::UnknownAbility)?;
        let def = &self.program.pack[ability];
        refuse_if(self.is_barred_from(actor, def), Refusal::Prevented)?;
        refuse_if(self.is_cooling(actor, ability), Refusal::Cooldown)?;

        let (target, direction) = match def.target {
            Targeting::Oneself => (actor, None),
            Targeting::Direction => {
                let direction = intent.direction.filter(|direction| (1..=8).contains(direction));
                (actor, Some(direction.ok_or(Refusal::TargetInvalid)?))
            }
            Targeting::Point => todo!("rules"),
            Targeting::Enemy | Targeting::Ally | Targeting::Any => (intent.target, None),
        };
        self.may_target(actor, def, target)?;
        let bill = self.bill(actor, def, target);
        let source = self.source_of(actor, ability, bill.charges());
        let source = source.filter(|&source| self.can_pay(actor, &bill, source));
        let source = source.ok_or(Refusal::CannotAfford)?;
        let duration =
            def.cast_time.map_or(0, |time| self.wind_up_pulses(self.read(time, actor, target)));
        Ok(Cleared { actor, ability, target, direction, source, duration })
    }

    /// Preflight again, on what an action captured. A missing target is `NOBODY`.
    pub fn may_commit(&self, action: &Cleared) -> Result<(), Refusal> {
        let (actor, def) = (action.actor, &self.program.pack[action.ability]);
        let lost = action.source == UsedFrom::Creature && !self.has_ability(actor, action.ability);
        refuse_if(lost, Refusal::UnknownAbility)?;
        refuse_if(self.is_barred_from(actor, def), Refusal::Prevented)?;
        self.may_target(actor, def, action.target)?;
        self.may_still_pay(action)
    }

    pub fn may_still_pay(&self, action: &Cleared) -> Result<(), Refusal> {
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
    fn may_target(&self, actor: Slot, def: &Ability, target: Slot) -> Result<(), Refusal> {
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
}

fn refuse_if(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Err(refusal) } else { Ok(()) }
}
