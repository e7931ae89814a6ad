//! Tactics: the abilities that a fighter uses unasked.

use fracas_ir::{
    Ability, FormulaId, Group, TacticTarget, Targeting, cold_path, limits::TACTIC_REPEATS, math,
};
use smallvec::SmallVec;

use super::{Cleared, Intent};
use crate::{
    Refusal,
    eval::View,
    link::{Number, TacticLink, price},
    rules::{Exec, items::Pick},
    world::{Cooling, NEVER, NOBODY, Slot, Streak},
};

/// How going down a fighter's tactics ended.
#[derive(Clone, Copy)]
pub(crate) struct Tried<'a> {
    /// The one, if any, that leaves it no swing.
    pub last: Option<&'a TacticLink>,
    /// Until this pulse, trying again is of no use unless something happens.
    pub retry: u64,
}

impl Tried<'_> {
    pub const NOTHING: Self = Self { last: None, retry: NEVER };
}

/// Why an entry cannot be used matters only for when to try it again.
type Attempt<T> = Result<T, Retry>;

#[derive(Clone, Copy)]
struct Retry(u64);

impl Retry {
    const SOON: Self = Self(0);
    const WHEN_SOMETHING_HAPPENS: Self = Self(NEVER);
}

/// Those on whom an entry could be used.
type Targets = SmallVec<[Slot; 64]>;

impl View<'_> {
    /// `None` if it is to be drawn.
    #[inline(always)]
    fn tactic_target(&self, fighter: Slot, tactic: &TacticLink) -> Option<Slot> {
        if tactic.target != TacticTarget::Current {
            cold_path();
        }
        Some(match tactic.target {
            TacticTarget::Current => self.world[fighter].target,
            TacticTarget::Oneself => fighter,
            TacticTarget::WeakestEnemy => self.weakest(fighter, Group::Enemies),
            TacticTarget::WeakestAlly => self.weakest(fighter, Group::Allies),
            TacticTarget::NearestEnemy => self.nearest_enemy(fighter),
            TacticTarget::RandomEnemy => return None,
        })
    }

    /// The first in spawn order on a tie.
    #[inline(never)]
    fn weakest(self, fighter: Slot, group: Group) -> Slot {
        let members = self.group(fighter, group);
        members.min_by(|&first, &second| self.compare_shares(first, second)).unwrap_or(NOBODY)
    }

    #[inline(never)]
    fn nearest_enemy(self, fighter: Slot) -> Slot {
        let foes =
            self.group(fighter, Group::Enemies).map(|foe| (self.distance(fighter, foe), foe));
        foes.min_by(|first, second| first.0.total_cmp(&second.0)).map_or(NOBODY, |foe| foe.1)
    }

    /// The refusals that cost less than a `when`.
    #[inline(always)]
    fn is_ready(&self, fighter: Slot, tactic: &TacticLink) -> Attempt<()> {
        let ready = if tactic.cools_alone {
            self.cooled_at(fighter, Cooling::Ability(tactic.ability))
        } else {
            self.ready_with_its_groups(fighter, tactic.ability)
        };
        if ready > self.world.now {
            return Err(Retry(ready));
        }
        if tactic.max_in_a_row.is_some_and(|most| self.streak_of(fighter, tactic.entry) >= most) {
            return Err(Retry::WHEN_SOMETHING_HAPPENS);
        }
        Ok(())
    }

    /// The rest of preflight.
    #[inline(always)]
    fn clear_tactic(&self, fighter: Slot, tactic: &TacticLink, picked: Slot) -> Attempt<Cleared> {
        let def = &self.program.pack[tactic.ability];
        self.world.stage.allowance.spend(price::scan(self.world[fighter].items.len()));
        if picked == NOBODY && def.target == Targeting::Point {
            return Err(Retry::WHEN_SOMETHING_HAPPENS);
        }
        self.may_begin(fighter, Some(tactic.ability)).map_err(|refusal| match refusal {
            Refusal::Lag => Retry(self.world[fighter].rare().lag_until),
            _ => Retry::WHEN_SOMETHING_HAPPENS,
        })?;
        let intent = Intent {
            actor: fighter,
            ability: Some(tactic.ability),
            target: picked,
            // The map is the engine's, so a tactic knows no better direction than the first.
            direction: Some(1),
            at: self.world[picked].at,
            item: Pick::Any,
        };
        let cleared = self.may_aim(tactic.ability, intent);
        cleared.map_err(|refusal| self.retry_after_refusal(def, &refusal))
    }

    #[inline(never)]
    fn streak_of(self, fighter: Slot, entry: usize) -> u32 {
        let streak = self.world[fighter].streak().filter(|streak| streak.entry == entry);
        streak.map_or(0, |streak| streak.length)
    }

    /// For what these formulas refused.
    fn retry_after(&self, formulas: impl IntoIterator<Item = FormulaId>) -> Retry {
        let is_fleeting = |formula: FormulaId| self.program.reads_the_clock[formula.index()];
        if formulas.into_iter().any(is_fleeting) {
            Retry::SOON
        } else {
            Retry::WHEN_SOMETHING_HAPPENS
        }
    }

    fn retry_after_refusal(&self, def: &Ability, refusal: &Refusal) -> Retry {
        match refusal {
            Refusal::TargetInvalid => Retry::WHEN_SOMETHING_HAPPENS,
            Refusal::OutOfRange => self.retry_after(def.range),
            Refusal::Requirement => self.retry_after(def.requires),
            Refusal::CannotAfford => self.retry_after(def.costs.iter().map(|cost| cost.amount)),
            _ => Retry::SOON,
        }
    }
}

impl<'a> Exec<'a> {
    /// Goes down a fighter's tactics.
    #[inline(never)]
    pub fn use_tactics(&mut self, fighter: Slot) -> Tried<'a> {
        let mut left = &self.program.creatures[self.world[fighter].creature().index()].tactics[..];
        let mut retry = NEVER;
        while let [tactic, others @ ..] = left {
            if let Err(Retry(retry)) = self.pay_to_try(tactic) {
                return Tried { last: None, retry };
            }
            let outcome = if tactic.weight.is_some() {
                cold_path();
                let weighted = left.iter().take_while(|next| next.weight.is_some()).count();
                let choice;
                (choice, left) = left.split_at(weighted);
                self.use_by_weight(fighter, choice)
            } else {
                left = others;
                self.pick_for(fighter, tactic)
                    .and_then(|picked| self.use_on(fighter, tactic, picked))
            };
            match outcome {
                Ok(None) => retry = Retry::SOON.0,
                Ok(last) => return Tried { last, retry: Retry::SOON.0 },
                Err(Retry(pulse)) => retry = retry.min(pulse),
            }
        }
        Tried { last: None, retry }
    }

    /// Gives it back if it leaves the fighter no swing.
    #[inline(never)]
    fn use_on(
        &mut self,
        fighter: Slot,
        tactic: &'a TacticLink,
        picked: Slot,
    ) -> Attempt<Option<&'a TacticLink>> {
        let action = self.view().clear_tactic(fighter, tactic, picked)?;
        Ok(self.use_tactic(tactic, action).then_some(tactic))
    }

    #[inline(always)]
    fn use_tactic(&mut self, tactic: &TacticLink, mut action: Cleared) -> bool {
        let (fighter, fight) = (action.actor, self.world[action.actor].fight);
        for uses in 1.. {
            if tactic.max_in_a_row.is_some() {
                let length = self.view().streak_of(fighter, tactic.entry).saturating_add(1);
                self.world[fighter].rare_mut().streak =
                    Some(Streak { fight, entry: tactic.entry, length });
            } else {
                self.end_streak(fighter);
            }
            self.begin(action);
            let entity = &self.world[fighter];
            if !tactic.free || entity.is_busy() || entity.fight != fight {
                return true;
            }
            if !tactic.repeat || uses == TACTIC_REPEATS {
                break;
            }
            let Ok(again) = self.try_again(fighter, tactic) else { break };
            action = again;
        }
        false
    }

    /// Another tactic ends one, and so does a turn of swings.
    #[inline]
    pub fn end_streak(&mut self, fighter: Slot) {
        if self.world[fighter].rare().streak.is_some() {
            self.world[fighter].rare_mut().streak = None;
        }
    }

    #[inline(never)]
    fn try_again(&mut self, fighter: Slot, tactic: &TacticLink) -> Attempt<Cleared> {
        self.pay_to_try(tactic)?;
        let picked = self.pick_for(fighter, tactic)?;
        self.view().clear_tactic(fighter, tactic, picked)
    }

    /// Whom an entry would be used on, if it is ready and its `when` holds.
    #[inline(always)]
    fn pick_for(&mut self, fighter: Slot, tactic: &TacticLink) -> Attempt<Slot> {
        self.view().is_ready(fighter, tactic)?;
        self.aim_tactic(fighter, tactic)
    }

    #[inline(always)]
    fn aim_tactic(&mut self, fighter: Slot, tactic: &TacticLink) -> Attempt<Slot> {
        let picked = match self.view().tactic_target(fighter, tactic) {
            Some(picked) => picked,
            None => self.draw_an_enemy(fighter, tactic)?,
        };
        self.is_called_for(fighter, tactic, picked).map(|()| picked)
    }

    #[inline(never)]
    fn draw_an_enemy(&mut self, fighter: Slot, tactic: &TacticLink) -> Attempt<Slot> {
        let enemies = self.enemies_open_to(fighter, tactic)?;
        Ok(enemies[self.draws.die(1, enemies.len() as i64) as usize - 1])
    }

    /// Of neighbours that have a weight. Only the one that is drawn draws its target.
    #[inline(never)]
    fn use_by_weight(
        &mut self,
        fighter: Slot,
        tactics: &'a [TacticLink],
    ) -> Attempt<Option<&'a TacticLink>> {
        let (mut usable, mut retry) = (SmallVec::<[(usize, u64); 16]>::new(), NEVER);
        for (index, tactic) in tactics.iter().enumerate() {
            match self.weigh(fighter, tactic) {
                Ok(weight) => usable.push((index, weight)),
                Err(Retry(pulse)) => retry = retry.min(pulse),
            }
        }
        let weights: SmallVec<[u64; 16]> = usable.iter().map(|it| it.1).collect();
        let drawn = if usable.len() > 1 { self.draws.pick(&weights) } else { Some(0) };
        let &(index, _) = drawn.and_then(|drawn| usable.get(drawn)).ok_or(Retry(retry))?;
        self.pay_to_try(&tactics[index])?;
        let picked = self.aim_tactic(fighter, &tactics[index])?;
        self.use_on(fighter, &tactics[index], picked)
    }

    /// An entry's weight, if that is above 0 and it could be used.
    fn weigh(&mut self, fighter: Slot, tactic: &TacticLink) -> Attempt<u64> {
        self.pay_to_try(tactic)?;
        self.view().is_ready(fighter, tactic)?;
        let picked = match self.view().tactic_target(fighter, tactic) {
            Some(picked) => self.try_on(fighter, tactic, picked).map(|()| picked)?,
            None => self.enemies_open_to(fighter, tactic)?[0],
        };
        self.spend_work(self.program.formulas.price(tactic.weight));
        let is_enough = |weight| math::count(weight) > 0;
        let weight = tactic.weight.map(|weight| self.require(weight, [fighter, picked], is_enough));
        weight.unwrap_or(Ok(1.0)).map(math::count)
    }

    #[inline(always)]
    fn pay_to_try(&mut self, tactic: &TacticLink) -> Attempt<()> {
        if self.afford_on_credit(tactic.price) { Ok(()) } else { Err(Retry::SOON) }
    }

    /// At least one, in spawn order.
    fn enemies_open_to(&mut self, fighter: Slot, tactic: &TacticLink) -> Attempt<Targets> {
        let mut enemies: Targets = self.view().group(fighter, Group::Enemies).collect();
        let mut retry = NEVER;
        enemies.retain(|&mut enemy| {
            let attempt =
                self.pay_to_try(tactic).and_then(|()| self.try_on(fighter, tactic, enemy));
            attempt.inspect_err(|again| retry = retry.min(again.0)).is_ok()
        });
        if enemies.is_empty() { Err(Retry(retry)) } else { Ok(enemies) }
    }

    fn try_on(&mut self, fighter: Slot, tactic: &TacticLink, picked: Slot) -> Attempt<()> {
        self.is_called_for(fighter, tactic, picked)?;
        self.view().clear_tactic(fighter, tactic, picked).map(drop)
    }

    /// Its `when`.
    #[inline(always)]
    fn is_called_for(&mut self, fighter: Slot, tactic: &TacticLink, picked: Slot) -> Attempt<()> {
        match tactic.when {
            Number::Share(ref share)
                if math::truth(self.view().test_share(share, [fighter, picked])) =>
            {
                Ok(())
            }
            Number::Share(_) => Err(Retry::WHEN_SOMETHING_HAPPENS),
            _ => tactic.def.when.map_or(Ok(()), |when| self.holds_for(when, fighter, picked)),
        }
    }

    #[inline(never)]
    fn holds_for(&mut self, when: FormulaId, fighter: Slot, picked: Slot) -> Attempt<()> {
        self.require(when, [fighter, picked], math::truth).map(drop)
    }

    /// A formula's value, if that passes.
    #[inline(always)]
    fn require(
        &mut self,
        formula: FormulaId,
        [fighter, picked]: [Slot; 2],
        passes: impl Fn(f64) -> bool,
    ) -> Attempt<f64> {
        let frame = self.frame(fighter, picked);
        match self.value_or(formula, &frame, f64::NAN) {
            value if passes(value) => Ok(value),
            // A fault is told in each pulse, however the engine cuts up time.
            value if value.is_nan() => Err(Retry::SOON),
            _ => Err(self.view().retry_after([formula])),
        }
    }
}
