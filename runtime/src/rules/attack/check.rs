//! Checks: one mechanism for attacks, saves, skills and contests.

use fracas_ir::{BusEvent, CheckId, Checkpoint, Quantity, Versus, limits::CRIT_COUNT, math};

use crate::{
    EventKind, EventMask, Faces, Visibility,
    eval::{CheckFacts, Crit, Frame, Rolling, Upshot},
    link::{Bands, CheckPlan, Condition, Dc, Keyed, Marks, RollPlan, Sway, Winner},
    rules::Exec,
    world::{NOBODY, Numbers, Rolled, Slot, TagChain},
};

impl<'a> Exec<'a> {
    /// The `check` op and command: a critical band makes the damage under it critical, and a save keeps
    /// any critical from its bands.
    #[inline(never)]
    pub fn check(&mut self, id: CheckId, frame: &mut Frame) -> bool {
        let plan = &self.program.checks[id.index()].plan;
        let winner = self.roll_check(plan, frame, frame.tags, 0.0);
        let (outer, saw_a_save) =
            ((frame.crit, frame.marks), frame.saw_a_save || plan.target_rolls);
        if winner.critical {
            self.make_critical(frame);
        }
        if plan.target_rolls {
            frame.drop_critical();
        }
        self.run_band(id, winner, frame);
        ((frame.crit, frame.marks), frame.saw_a_save) = (outer, saw_a_save);
        winner.success
    }

    pub fn make_critical(&self, frame: &mut Frame) {
        let (known, roller) = (&self.program.known, &self.world[frame.actor]);
        let dice = math::small_count(roller.known_attr(known.crit_dice)).clamp(1, CRIT_COUNT);
        frame.crit = Crit { dice, mult: roller.known_attr(known.crit_mult).max(1.0) };
        frame.marks = frame.marks.with(Marks::CRIT);
    }

    #[inline(always)]
    pub fn run_band(&mut self, check: CheckId, winner: Winner, frame: &mut Frame) {
        if winner.has_ops {
            self.run_band_ops(check, winner.index as usize, frame);
        }
    }

    /// A check among them does not outlast them as `$check`.
    #[inline(never)]
    fn run_band_ops(&mut self, check: CheckId, band: usize, frame: &mut Frame) {
        let facts = frame.check;
        self.run(&self.program.pack[check].bands[band].ops, frame);
        frame.check = facts;
    }

    /// Everything up to the band's ops: the roll, reactions, the band, the event and `OnCheck`. `tags` are
    /// those of the ability or the attack that caused it. The check's facts are left in the frame.
    #[inline(never)]
    pub fn roll_check<'p>(
        &mut self,
        mut plan: &'p CheckPlan,
        frame: &mut Frame,
        tags: TagChain,
        extra_dc: f64,
    ) -> Winner
    where
        'a: 'p,
    {
        let (mut roller, mut party, other) = (frame.actor, frame.target, frame.other);
        if plan.target_rolls {
            (roller, party) = (party, roller);
        }
        if party == roller {
            party = NOBODY;
        }
        if plan.target_rolls && other == NOBODY {
            frame.other = party;
        }
        (frame.bare, frame.check.id, frame.check.tags) = (roller, Some(plan.id), tags);
        let (mut hit_bonus, mut added) = (&plan.hit_bonus.number, Numbers::default());
        if self.is_heard(Checkpoint::BeforeRoll, [roller, party])
            && let Some(numbers) = self.before_roll([roller, party], frame)
        {
            // A reaction may have changed what was folded in.
            hit_bonus =
                plan.hit_bonus.formula.map_or(hit_bonus, |key| self.program.formulas.get(key));
            (plan, added) = (&self.program.checks[plan.id.index()].plan, numbers);
        }
        let first_face = self.draws.kept.len();

        self.begin_upshot();
        let thrown =
            self.choose_dice(&plan.roll, frame, [added[Quantity::Boon], added[Quantity::Bane]]);
        let mut dice = self.roll(
            &thrown.number,
            frame,
            Rolling { times: 1, tested: Some(&plan.tested_faces) },
        );
        let mut total = dice + self.number(&plan.roll.bonus, frame);
        total = total + self.number(hit_bonus, frame) + added[Quantity::Total];
        let mut dc = extra_dc + added[Quantity::Dc];
        dc += match &plan.dc {
            Dc::Number(dc) => self.number(dc, frame),
            Dc::Contest(roll) => self.contest(roll, frame),
        };
        frame.check =
            CheckFacts { total, margin: total - dc, success: false, seal: None, ..frame.check };
        if self.is_heard(Checkpoint::AfterRoll, [roller, party]) {
            let rolled = Rolled { dice: thrown.formula, sum: dice, first_face };
            if let Some(numbers) = self.after_roll([roller, party], frame, &plan.bands, rolled, dc)
            {
                ([dice, total, dc], plan) = (numbers, &self.program.checks[plan.id.index()].plan);
            }
            frame.check = CheckFacts { total, margin: total - dc, success: false, ..frame.check };
        }

        if plan.notes_face {
            frame.check.face = self.draws.highest_face(first_face);
        }
        let winner = self.choose_band::<true>(&plan.bands, frame, first_face);
        frame.check.band = winner.index;
        frame.check.success = winner.success;
        frame.check.seal = self.end_upshot(|_| Upshot::Band(plan.id, winner.index as usize));
        (frame.bare, frame.other) = (frame.actor, other);

        if self.wants(EventMask::CHECK) {
            self.tell_check(plan.id, [roller, party], [dice, total, dc], winner, first_face);
        }
        self.draws.kept.truncate(first_face);
        self.fire(BusEvent::OnCheck, roller, party, |handler| {
            (handler.check, handler.swing) = (frame.check, frame.swing);
        });
        winner
    }

    /// `added` is what reactions have added to the boon and the bane.
    #[inline(always)]
    fn choose_dice<'p>(&mut self, roll: &'p RollPlan, frame: &Frame, added: [f64; 2]) -> &'p Keyed {
        roll.sway
            .as_ref()
            .and_then(|sway| self.swayed_dice(sway, frame, added[0], added[1]))
            .unwrap_or(&roll.dice)
    }

    #[inline(never)]
    fn swayed_dice<'p>(
        &mut self,
        sway: &'p Sway,
        frame: &Frame,
        boon: f64,
        bane: f64,
    ) -> Option<&'p Keyed> {
        let boon = boon + self.number_or(&sway.boon, frame, f64::NAN);
        sway.dice(boon, bane + self.number_or(&sway.bane, frame, f64::NAN))
    }

    #[inline(never)]
    fn contest(&mut self, roll: &RollPlan, frame: &Frame) -> f64 {
        let frame = Frame { bare: frame.target, ..*frame };
        let dice = self.choose_dice(roll, &frame, [0.0; 2]);
        self.roll(&dice.number, &frame, Rolling::PLAIN) + self.number(&roll.bonus, &frame)
    }

    /// Puts in the frame the band that would win now, with no draw and no fault.
    #[inline(never)]
    pub fn foresee_band(&mut self, bands: &Bands, frame: &mut Frame, first_face: usize) {
        (frame.check.face, frame.check.success) = (self.draws.highest_face(first_face), false);
        let winner = self.choose_band::<false>(bands, frame, first_face);
        (frame.check.band, frame.check.success) = (winner.index, winner.success);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose_band<const IS_FINAL: bool>(
        &mut self,
        bands: &Bands,
        frame: &Frame,
        first_face: usize,
    ) -> Winner {
        let (CheckFacts { total, margin, .. }, mut next) = (frame.check, 0);
        let number = |exec: &mut Self, number| {
            if IS_FINAL { exec.number(number, frame) } else { exec.view().read_in(number, frame) }
        };
        while let Some(test) = bands.tests.get(next) {
            let holds = match &test.condition {
                Condition::TotalAtLeast(min) => math::at_least(total, number(self, min)),
                Condition::TotalAtMost(max) => math::at_least(number(self, max), total),
                Condition::MarginAtLeast(min) => math::at_least(margin, number(self, min)),
                Condition::MarginAtMost(max) => math::at_least(number(self, max), margin),
                Condition::Shows(wanted) => self.draws.shows(first_face, *wanted),
                Condition::When(when) => math::truth(number(self, when)),
                Condition::TotalIsTrue => math::truth(total),
                Condition::IsFinal => IS_FINAL,
            };
            match (holds, test.wins) {
                (true, Some(winner)) => return winner,
                (true, None) => next += 1,
                (false, _) => next = test.next_band,
            }
        }
        bands.otherwise
    }

    #[inline(never)]
    fn tell_check(
        &mut self,
        id: CheckId,
        [roller, party]: [Slot; 2],
        [dice, total, dc]: [f64; 3],
        winner: Winner,
        first_face: usize,
    ) {
        let (check, link) = (&self.program.pack[id], &self.program.checks[id.index()]);
        let faces = Faces(self.draws.kept[first_face..].into());
        self.post(roller, party, |view| EventKind::Check {
            check: link.name.clone(),
            label: link.label.clone(),
            dice,
            faces,
            total,
            dc,
            opposed: check.versus != Versus::Nothing,
            band: link.band_labels[winner.index as usize].clone(),
            success: winner.success,
            visibility: match check.visibility {
                Some(fracas_ir::Visibility::Show) => Visibility::Show,
                Some(fracas_ir::Visibility::Summary) => Visibility::Summary,
                None if view.world[roller].show_rolls => Visibility::Show,
                Some(fracas_ir::Visibility::Hide) | None => Visibility::Hide,
            },
        });
    }
}
