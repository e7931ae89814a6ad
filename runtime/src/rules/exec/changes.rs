//! What a reaction, as data or as a script, may do to the matter that is being decided.

use fracas_ir::{
    Change, Checkpoint, DamagePart, DamageTypeId, FormulaId, KeptRoll, Quantity, math,
};

use crate::{
    eval::{Frame, Rolling},
    link::price,
    rules::Exec,
    world::{Ending, Matter, Portion, Slot, Subject, points},
};

impl Exec<'_> {
    /// The matter that a run is a reaction to, if it heeds this change. An engine may run any ability's ops.
    fn heeding(&mut self, frame: &Frame, change: Change) -> Option<&mut Matter> {
        let matters = &mut self.world.stage.matters;
        let is_innermost = matters.len() == usize::from(frame.matter.0);
        let heeds = |matter: &&mut Matter| {
            matter.checkpoint.heeds(change)
                || matter.checkpoint == Checkpoint::ToHit && change == Change::Adjust(Quantity::Dc)
        };
        matters.last_mut().filter(|_| is_innermost).filter(heeds)
    }

    /// Call after what may have changed a run's matter through a frame of its own.
    #[inline(always)]
    pub fn follow_matter(&self, frame: &mut Frame) {
        if let Some(matter) = self.world.stage.matter(frame.matter) {
            matter.update(frame);
        }
    }

    /// The `adjust` op.
    #[inline(never)]
    pub fn adjust_op(&mut self, keys: &[(Quantity, FormulaId)], frame: &mut Frame) -> bool {
        let mut is_heeded = true;
        for &(quantity, by) in keys {
            let by = self.value(by, frame);
            is_heeded &= self.adjust(quantity, by, frame);
        }
        is_heeded
    }

    pub fn adjust(&mut self, quantity: Quantity, by: f64, frame: &mut Frame) -> bool {
        let Some(matter) = self.heeding(frame, Change::Adjust(quantity)) else { return false };
        let (number, finite) =
            (&mut matter.numbers[quantity], |value: f64| value.clamp(f64::MIN, f64::MAX));
        match (quantity, &mut matter.subject) {
            (Quantity::Amount, Subject::Blow { parts, .. })
                if matter.checkpoint == Checkpoint::BeforeDamage =>
            {
                parts[0].amount = finite(parts[0].amount + by);
            }
            (Quantity::Amount, _) => *number = points(*number + by.min(0.0)).max(0) as f64,
            (Quantity::Mult, _) => *number = finite(*number * by),
            (Quantity::Boon | Quantity::Bane | Quantity::Total | Quantity::Dc, _) => {
                *number = finite(*number + by)
            }
        }
        self.review_roll(frame);
        true
    }

    /// On a tie it keeps the old faces.
    #[inline(never)]
    pub fn reroll(&mut self, keep: KeptRoll, frame: &mut Frame) -> bool {
        let Some(&mut Matter { run, subject: Subject::Roll(old), ref mut was_rerolled, .. }) =
            self.heeding(frame, Change::Reroll)
        else {
            return false;
        };
        *was_rerolled = true;
        let (Some(dice), Some(check)) = (old.dice, run.check.id) else { return true };
        let (program, first_new) = (self.program, self.draws.kept.len());
        self.spend_work(program.formulas.price([dice]));
        let tested = Some(&program.checks[check.index()].plan.tested_faces[..]);
        let sum = self.roll(program.formulas.get(dice), &run, Rolling { times: 1, tested });
        let keeps_new = match keep {
            KeptRoll::New => true,
            KeptRoll::Higher => math::above(sum, old.sum),
            KeptRoll::Lower => math::above(old.sum, sum),
        };
        if !keeps_new {
            self.draws.kept.truncate(first_new);
        } else if let Some(Matter { numbers, subject: Subject::Roll(rolled), .. }) =
            self.world.stage.matters.last_mut()
        {
            numbers[Quantity::Total] = numbers[Quantity::Total] - old.sum + sum;
            rolled.sum = sum;
            self.draws.kept.drain(old.first_face..first_new);
            self.review_roll(frame);
        }
        true
    }

    /// Brings `$check` up to date, for later reactions and for the rest of this one.
    fn review_roll(&mut self, frame: &mut Frame) {
        let Some(Matter { run, numbers, subject: Subject::Roll(rolled), .. }) =
            self.world.stage.matters.last()
        else {
            return;
        };
        let Some(link) = run.check.id.map(|id| &self.program.checks[id.index()]) else { return };
        let (mut run, total, first_face) = (*run, numbers[Quantity::Total], rolled.first_face);
        (run.check.total, run.check.margin) = (total, total - numbers[Quantity::Dc]);
        self.spend_work(link.price);
        self.foresee_band(&link.plan.bands, &mut run, first_face);
        if let Some(matter) = self.world.stage.matters.last_mut() {
            matter.run.check = run.check;
            matter.update(frame);
        }
    }

    /// The `add_damage` op.
    #[inline(never)]
    pub fn add_damage_op(&mut self, part: &DamagePart, frame: &mut Frame) -> bool {
        let Some(matter) = self.heeding(frame, Change::AddDamage) else { return false };
        let crit = matter.critical(part.never_critical);
        let amount =
            self.roll(self.program.formulas.get(part.amount), frame, Rolling::times(crit.dice));
        self.add_damage(part.damage_type, amount * crit.mult, frame)
    }

    pub fn add_damage(
        &mut self,
        damage_type: Option<DamageTypeId>,
        amount: f64,
        frame: &mut Frame,
    ) -> bool {
        let Some(Matter { run, subject: Subject::Blow { parts, .. }, .. }) =
            self.heeding(frame, Change::AddDamage)
        else {
            return false;
        };
        let (blow, damage_type) = (run.blow, damage_type.or(parts[0].damage_type));
        let (amount, count) = (amount.clamp(0.0, f64::MAX), parts.len());
        // The main part stays by itself, since `adjust` goes to it alone.
        match parts[1..].iter_mut().find(|part| part.damage_type == damage_type) {
            Some(part) => part.amount = (part.amount + amount).min(f64::MAX),
            None => parts.push(Portion { damage_type, amount }),
        }
        self.spend_work(price::PART + price::scan(count));
        frame.blow = self.tags_of(blow, [damage_type].into_iter());
        if let Some(matter) = self.world.stage.matters.last_mut() {
            matter.run.blow = frame.blow;
        }
        true
    }

    /// It wins over a redirect.
    pub fn cancel(&mut self, frame: &Frame) -> bool {
        self.heeding(frame, Change::Cancel)
            .map(|matter| matter.ending = Some(Ending::Cancelled))
            .is_some()
    }

    #[inline(never)]
    pub fn redirect(&mut self, victim: Slot, frame: &Frame) -> bool {
        let redirects = self.world.stage.redirects;
        self.heeding(frame, Change::Redirect)
            .filter(|matter| matter.may_go_to(victim, redirects))
            .map(|matter| matter.ending = Some(Ending::Redirected(victim)))
            .is_some()
    }
}
