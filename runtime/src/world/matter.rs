//! What a checkpoint is deciding, while its reactions have their say.

use fracas_ir::{AbilityId, Checkpoint, DamageTypeId, FormulaId, PoolId, Quantity, limits, math};
use smallvec::SmallVec;

use super::{
    NOBODY, Slot,
    frame::{Crit, Frame},
};
use crate::link::Marks;

/// A place among the open matters, from 1. The default is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct MatterId(pub u8);

pub(crate) struct Matter {
    pub checkpoint: Checkpoint,
    /// The party that acts, and the one that it acts against.
    pub by: Slot,
    pub against: Slot,
    /// The run in which it arose, with the facts that reactions read.
    pub run: Frame,
    /// Before a roll, what is to be added; after it, the total and the DC. Of a blow, its amount.
    pub numbers: Numbers,
    pub subject: Subject,
    pub ending: Option<Ending>,
    /// Some reaction has run, and so anything may have changed.
    pub was_answered: bool,
    /// By the reaction that is running.
    pub was_rerolled: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Numbers([f64; 6]);

pub(crate) enum Subject {
    Nothing,
    Roll(Rolled),
    Blow {
        /// Raw and the main one first before the damage, and afterwards as mitigated.
        parts: Portions,
        pool: Option<PoolId>,
        /// Those whom it has been redirected from.
        passed: SmallVec<[Slot; 2]>,
    },
    Cast(AbilityId),
}

#[derive(Clone, Copy)]
pub(crate) struct Rolled {
    /// The dice that a reroll throws again, and what they came to.
    pub dice: Option<FormulaId>,
    pub sum: f64,
    /// Where its faces begin among those that the draws have kept.
    pub first_face: usize,
    /// Until one has answered, every `when` of the parties' reactions is known to hold.
    pub is_foregone: bool,
}

/// So much damage of one type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Portion {
    pub damage_type: Option<DamageTypeId>,
    pub amount: f64,
}

pub(crate) type Portions = SmallVec<[Portion; 2]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Cancelled,
    Redirected(Slot),
}

impl Matter {
    #[inline(always)]
    pub fn new(checkpoint: Checkpoint, [by, against]: [Slot; 2], run: &Frame) -> Self {
        Self {
            checkpoint,
            by,
            against,
            run: *run,
            numbers: Numbers::default(),
            subject: Subject::Nothing,
            ending: None,
            was_answered: false,
            was_rerolled: false,
        }
    }

    /// Gives a reaction's run what there is to read of it.
    #[inline(always)]
    pub fn show_to(&self, frame: &mut Frame) {
        let run = &self.run;
        (frame.other, frame.check, frame.blow, frame.swing, frame.depletion) =
            (self.by, run.check, run.blow, run.swing, run.depletion);
    }

    /// Shows a reaction's run what has changed. A check that it has since rolled stays its `$check`.
    #[inline(always)]
    pub fn update(&self, frame: &mut Frame) {
        frame.blow = self.run.blow;
        if frame.check.is_undecided {
            frame.check = self.run.check;
        }
    }

    /// A blow never goes back to one that it has come by. `redirects` are those in progress.
    pub fn may_go_to(&self, victim: Slot, redirects: usize) -> bool {
        matches!(&self.subject, Subject::Blow { passed, .. } if !passed.contains(&victim))
            && ![NOBODY, self.against].contains(&victim)
            && redirects < limits::REDIRECTS
            && self.ending != Some(Ending::Cancelled)
    }

    /// The party that a reactor is not, or else the one that acts.
    pub fn counterpart(&self, reactor: Slot) -> Slot {
        if reactor == self.by { self.against } else { self.by }
    }

    /// Whether this one's `when`s need not be worked out.
    #[inline(always)]
    pub fn is_foregone_for(&self, reactor: Slot) -> bool {
        matches!(self.subject, Subject::Roll(Rolled { is_foregone: true, .. }))
            && !self.was_answered
            && (reactor == self.by || reactor == self.against)
    }

    pub fn parts(&self) -> &[Portion] {
        if let Subject::Blow { parts, .. } = &self.subject { parts } else { &[] }
    }

    /// What a part that is added to the blow takes.
    pub fn critical(&self, never_critical: bool) -> Crit {
        let is_critical = self.run.blow.marks.any_of(Marks::CRIT) && !never_critical;
        if is_critical { self.run.crit } else { Crit::NONE }
    }

    /// A blow's parts by type, as the reactions so far have left them.
    pub fn parts_as_they_stand(&self) -> Portions {
        let mut parts = Portions::new();
        for part in self.parts() {
            let amount = math::max(part.amount, 0.0);
            match parts.iter_mut().find(|known| known.damage_type == part.damage_type) {
                Some(known) => known.amount = (known.amount + amount).min(f64::MAX),
                None => parts.push(Portion { amount, ..*part }),
            }
        }
        let mut reduced = parts.iter().map(|part| part.amount).sum::<f64>() - self.blow_amount();
        for Portion { amount, .. } in &mut parts {
            if self.checkpoint == Checkpoint::BeforeDamage {
                *amount = (*amount * self.numbers[Quantity::Mult]).clamp(0.0, f64::MAX);
            } else {
                let share = math::max(reduced.min(*amount), 0.0);
                (*amount, reduced) = (*amount - share, reduced - share);
            }
        }
        parts
    }

    /// What `$blow.amount_of` reads.
    #[inline(never)]
    pub fn amount_of(&self, kind: DamageTypeId) -> f64 {
        let parts = self.parts_as_they_stand();
        parts.iter().find(|part| part.damage_type == Some(kind)).map_or(0.0, |part| part.amount)
    }

    /// What `$blow.amount` reads.
    pub fn blow_amount(&self) -> f64 {
        if self.checkpoint != Checkpoint::BeforeDamage {
            return self.numbers[Quantity::Amount];
        }
        let raw: f64 = self.parts().iter().map(|part| math::max(part.amount, 0.0)).sum();
        (raw * self.numbers[Quantity::Mult]).clamp(0.0, f64::MAX)
    }
}

impl Numbers {
    #[inline(always)]
    pub fn with(mut self, quantity: Quantity, value: f64) -> Self {
        self[quantity] = value;
        self
    }
}

impl std::ops::Index<Quantity> for Numbers {
    type Output = f64;

    #[inline(always)]
    fn index(&self, quantity: Quantity) -> &f64 {
        &self.0[quantity as usize]
    }
}

impl std::ops::IndexMut<Quantity> for Numbers {
    #[inline(always)]
    fn index_mut(&mut self, quantity: Quantity) -> &mut f64 {
        &mut self.0[quantity as usize]
    }
}
