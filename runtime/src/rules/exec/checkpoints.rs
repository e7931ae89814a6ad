//! The checkpoints: what each puts to its reactions, and what it makes of their answers.
//!
//! A rule calls one of these only where [`is_heard`](Exec::is_heard) says that someone may react.

use fracas_ir::{Checkpoint, PoolId, Quantity, math};

use crate::{
    eval::{BlowTags, Frame},
    rules::{Exec, actions::Cleared, damage::Blow},
    world::{Ending, Matter, Numbers, Portion, Portions, Rolled, Slot, Subject},
};

impl Exec<'_> {
    /// What the defender adds to the DC of one roll, if it reacted.
    #[cold]
    pub fn before_to_hit(&mut self, swing: &Frame) -> Option<f64> {
        let matter = || Matter::new(Checkpoint::ToHit, [swing.actor, swing.target], swing);
        self.decide(matter, swing.target, |matter| matter.numbers[Quantity::Dc])
    }

    /// What is added to the boon, the bane, the total and the DC, if anyone reacted.
    #[inline(never)]
    pub fn before_roll(&mut self, parties: [Slot; 2], frame: &Frame) -> Option<Numbers> {
        let matter = || Matter::new(Checkpoint::BeforeRoll, parties, frame);
        self.decide(matter, parties[0], |matter| matter.numbers)
    }

    /// The dice, the total and the DC, if anyone reacted.
    #[inline(never)]
    pub fn after_roll(
        &mut self,
        parties: [Slot; 2],
        frame: &Frame,
        rolled: Rolled,
        dc: f64,
    ) -> Option<[f64; 3]> {
        let numbers =
            Numbers::default().with(Quantity::Total, frame.check.total).with(Quantity::Dc, dc);
        let matter = || {
            let mut matter = Matter::new(Checkpoint::AfterRoll, parties, frame);
            (matter.numbers, matter.subject) = (numbers, Subject::Roll(rolled));
            matter.run.check.is_undecided = true;
            matter
        };
        self.decide(matter, parties[0], |Matter { numbers, subject, .. }| {
            let sum = if let Subject::Roll(again) = subject { again.sum } else { rolled.sum };
            [sum, numbers[Quantity::Total], numbers[Quantity::Dc]]
        })
    }

    /// The raw parts, the main one first, if anyone reacted.
    pub fn before_damage(
        &mut self,
        frame: &Frame,
        victim: Slot,
        blow: &Blow<'_>,
    ) -> Option<Portions> {
        let parts: Portions = blow
            .portions()
            .map(|part| Portion { amount: math::max(part.amount, 0.0), ..part })
            .collect();
        let tags = self.tags_of(blow.tags, parts.iter().map(|part| part.damage_type));
        let subject = Subject::Blow { parts, pool: blow.pool, passed: Default::default() };
        let numbers = Numbers::default().with(Quantity::Mult, 1.0);
        let matter = || Matter {
            numbers,
            subject,
            ..blow_matter(Checkpoint::BeforeDamage, frame, victim, tags)
        };
        self.decide(matter, victim, |matter| {
            let mult = math::max(matter.numbers[Quantity::Mult], 0.0);
            let scaled =
                |part: &Portion| Portion { amount: math::max(part.amount, 0.0) * mult, ..*part };
            matter.parts().iter().map(scaled).collect()
        })
    }

    /// `OnDamageTaken` or `AfterDamage`: what is left of the mitigated blow, and how it ends.
    #[inline(never)]
    pub fn mitigated_damage(
        &mut self,
        checkpoint: Checkpoint,
        frame: &Frame,
        [victim, place]: [Slot; 2],
        (pool, tags, parts): (PoolId, BlowTags, Portions),
        passed: &[Slot],
    ) -> Option<(i64, Option<Ending>)> {
        let numbers =
            Numbers::default().with(Quantity::Amount, parts.iter().map(|part| part.amount).sum());
        let subject = Subject::Blow { parts, pool: Some(pool), passed: passed.into() };
        let matter = || Matter { numbers, subject, ..blow_matter(checkpoint, frame, victim, tags) };
        self.decide(matter, place, |matter| {
            (matter.numbers[Quantity::Amount] as i64, matter.ending)
        })
    }

    pub fn is_countered(&mut self, action: &Cleared) -> bool {
        let parties = [action.actor, action.target];
        let (run, subject) =
            (Frame::new(&self.world, action.actor, action.target), Subject::Cast(action.ability));
        let matter =
            || Matter { subject, ..Matter::new(Checkpoint::BeforeCastCommit, parties, &run) };
        self.decide(matter, action.actor, |matter| matter.ending.is_some()) == Some(true)
    }

    /// Not for one whom `OnTurn` has killed, or taken out of its fight.
    #[inline(never)]
    pub fn before_turn(&mut self, fighter: Slot) {
        let foe = self.world[fighter].target;
        if self.world[fighter].is_fighting() {
            let run = Frame::new(&self.world, fighter, foe);
            let matter = || Matter::new(Checkpoint::BeforeTurn, [fighter, foe], &run);
            self.decide(matter, fighter, |_| ());
        }
    }

    #[inline(never)]
    pub fn after_turn(&mut self, fighter: Slot, foe: Slot) {
        let run = Frame::new(&self.world, fighter, foe);
        let matter = Matter::new(Checkpoint::AfterTurn, [fighter, foe], &run);
        self.decide_after_fighting(matter, fighter, &[foe]);
    }

    /// `facts` sets what reactions may read of it.
    #[inline(never)]
    pub fn after_death(
        &mut self,
        killer: Slot,
        victim: Slot,
        foes: &[Slot],
        facts: &dyn Fn(&mut Frame),
    ) {
        let mut run = Frame::new(&self.world, killer, victim);
        facts(&mut run);
        let matter = Matter::new(Checkpoint::AfterDeath, [killer, victim], &run);
        self.decide_after_fighting(matter, victim, foes);
    }

    /// `foes` are still the fighter's enemies to those who react, though their fight may be over.
    #[inline(always)]
    fn decide_after_fighting(&mut self, matter: Matter, fighter: Slot, foes: &[Slot]) {
        let outer = self.world.stage.late_foes.len();
        self.world.stage.late_foes.extend(foes.iter().map(|&foe| [fighter, foe]));
        self.decide(|| matter, fighter, |_| ());
        self.world.stage.late_foes.truncate(outer);
    }
}

#[inline(always)]
fn blow_matter(checkpoint: Checkpoint, frame: &Frame, victim: Slot, blow: BlowTags) -> Matter {
    let mut matter = Matter::new(checkpoint, [frame.agent, victim], frame);
    (matter.run.blow, matter.run.swing) = (blow, frame.swing_of(blow));
    matter.run.check = Default::default();
    matter
}
