//! Checks: one mechanism for attacks, saves, skills and contests.

use fracas_ir::{BusEvent, CheckId, Checkpoint, Quantity, Versus, limits::CRIT_COUNT, math};

use crate::{
    EventKind, EventMask, Faces, Visibility,
    eval::{CheckFacts, Crit, Frame, Rolling, Upshot},
    link::{Bands, CheckPlan, Condition, Dc, Marks, Number, RollPlan, Sway, Throw, Winner},
    rules::Exec,
    world::{NOBODY, Numbers, Rolled, Slot, TagChain},
};

/// No place among a throw's settled winners.
const UNSETTLED: usize = usize::MAX;

impl<'a> Exec<'a> {
    /// The `check` op and command: a critical band makes the damage under it critical, and a save keeps
    /// any critical from its bands.
    #[inline(never)]
    pub fn check(&mut self, id: CheckId, frame: &mut Frame) -> bool {
        let plan = &self.program.checks[id.index()].plan;
        let winner = self.roll_check_out_of_line(plan, frame);
        let (outer, saw_a_save) =
            ((frame.crit, frame.marks), frame.saw_a_save || plan.target_rolls);
        if winner.is_critical() {
            self.make_critical(frame);
        }
        if plan.target_rolls {
            frame.drop_critical();
        }
        if winner.has_ops() {
            self.run_band(id, winner, frame);
        }
        ((frame.crit, frame.marks), frame.saw_a_save) = (outer, saw_a_save);
        winner.is_success()
    }

    #[inline(always)]
    pub fn make_critical(&self, frame: &mut Frame) {
        let (known, roller) = (&self.program.known, &self.world[frame.actor]);
        let dice = math::small_count(roller.known_attr(known.crit_dice)).clamp(1, CRIT_COUNT);
        frame.crit = Crit { dice, mult: roller.known_attr(known.crit_mult).max(1.0) };
        frame.marks = frame.marks.with(Marks::CRIT);
    }

    /// A check among its ops does not outlast them as `$check`.
    #[inline(never)]
    pub fn run_band(&mut self, check: CheckId, winner: Winner, frame: &mut Frame) {
        let facts = frame.check;
        self.run(&self.program.pack[check].bands[winner.index() as usize].ops, frame);
        frame.check = facts;
    }

    #[inline(never)]
    pub fn roll_check_out_of_line(&mut self, plan: &CheckPlan, frame: &mut Frame) -> Winner {
        self.roll_check(plan, frame, frame.tags, None)
    }

    /// Everything up to the band's ops: the roll, reactions, the band, the event and `OnCheck`. `tags` are
    /// those of the ability or the attack that caused it. The check's facts are left in the frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn roll_check<'p>(
        &mut self,
        mut plan: &'p CheckPlan,
        frame: &mut Frame,
        tags: TagChain,
        extra_dc: Option<f64>,
    ) -> Winner
    where
        'a: 'p,
    {
        let (mut roller, mut party, other, id) = (frame.actor, frame.target, frame.other, plan.id);
        if plan.target_rolls {
            std::hint::cold_path();
            (roller, party) = (party, roller);
            if other == NOBODY && party != roller {
                frame.other = party;
            }
        }
        let parties = [roller, if party == roller { NOBODY } else { party }];
        (frame.bare, frame.check.id, frame.check.tags) = (roller, Some(id), tags);

        let (mut hit_bonus, mut added) =
            (&plan.hit_bonus, extra_dc.map(|dc| Numbers::default().with(Quantity::Dc, dc)));
        if self.is_heard(Checkpoint::BeforeRoll, parties)
            && let Some(numbers) =
                self.apart(frame, move |exec, frame| exec.before_roll(parties, frame))
        {
            // A reaction may have changed what was folded in.
            hit_bonus = plan.hit_bonus_key.map_or(hit_bonus, |key| self.program.formulas.get(key));
            plan = &self.program.checks[id.index()].plan;
            added =
                Some(numbers.with(Quantity::Dc, numbers[Quantity::Dc] + extra_dc.unwrap_or(0.0)));
        }

        self.begin_upshot();
        let first_face = self.draws.kept.len();
        let lean =
            || added.map_or([0.0; 2], |added| [added[Quantity::Boon], added[Quantity::Bane]]);
        let throw = self.choose_dice(&plan.roll, frame, lean);
        let (mut dice, mut thrown) = self.throw(&throw.number, frame, &plan.tested_faces);
        let mut total = dice + self.planned(&plan.roll.bonus, frame);
        total += self.planned(hit_bonus, frame);
        let mut dc = match plan.dc {
            Dc::Number(Number::Const(dc)) => dc,
            _ => self.apart(frame, move |exec, frame| exec.difficulty(&plan.dc, frame)),
        };
        if let Some(added) = added {
            (total, dc, thrown) =
                (total + added[Quantity::Total], dc + added[Quantity::Dc], UNSETTLED);
        }
        if self.is_heard(Checkpoint::AfterRoll, parties) {
            let (rolled, foreseen) =
                (Rolled { dice: throw.formula, sum: dice, first_face }, throw.settled.get(thrown));
            let after_roll = move |exec: &mut Self, frame: &mut Frame| {
                exec.after_roll(parties, frame, (&plan.bands, foreseen), rolled, [total, dc])
            };
            if let Some(numbers) = self.apart(frame, after_roll) {
                ([dice, total, dc], plan, thrown) =
                    (numbers, &self.program.checks[id.index()].plan, UNSETTLED);
            }
        }

        frame.check =
            CheckFacts { total, margin: total - dc, success: false, seal: None, ..frame.check };
        if plan.notes_face {
            std::hint::cold_path();
            frame.check.face = self.draws.highest_face(first_face);
        }
        let winner = match throw.settled.get(thrown) {
            Some(winner) => winner,
            None => self.apart(frame, move |exec, frame| {
                exec.settle_band(&plan.bands, frame, first_face, throw, thrown)
            }),
        };
        (frame.check.band, frame.check.success) = (winner.index(), winner.is_success());
        frame.check.seal = self.end_upshot(|_| Upshot::Band(id, winner.index() as usize));
        (frame.bare, frame.other) = (frame.actor, other);

        if self.wants(EventMask::CHECK) {
            self.tell_check(id, parties, [dice, total, dc], winner, first_face);
        }
        self.draws.kept.truncate(first_face);
        let (check, swing) = (frame.check, frame.swing);
        self.fire(BusEvent::OnCheck, roller, parties[1], move |handler| {
            (handler.check, handler.swing) = (check, swing)
        });
        winner
    }

    /// What the dice came to, and its place among the settled winners.
    #[inline(always)]
    fn throw(&mut self, dice: &Number, frame: &Frame, tested: &[i32]) -> (f64, usize) {
        let rolling = Rolling { times: 1, tested: Some(tested) };
        if let Number::Dice { count, sides, plus, .. } = *dice {
            let sum = self.roll_plain(count, sides, rolling);
            return (sum as f64 + plus, sum as usize);
        }
        std::hint::cold_path();
        let sum = self.roll(dice, frame, rolling);
        (sum, if f64::from(sum as u8) == sum { usize::from(sum as u8) } else { UNSETTLED })
    }

    /// `added` gives what reactions have added to the boon and the bane.
    #[inline(always)]
    fn choose_dice<'p>(
        &mut self,
        roll: &'p RollPlan,
        frame: &Frame,
        added: impl FnOnce() -> [f64; 2],
    ) -> &'p Throw {
        let Some(sway) = &roll.sway else { return &roll.dice };
        let [boon, bane] = added();
        self.apart(frame, move |exec, frame| exec.swayed_dice(sway, frame, boon, bane))
            .unwrap_or(&roll.dice)
    }

    #[inline(never)]
    fn swayed_dice<'p>(
        &mut self,
        sway: &'p Sway,
        frame: &Frame,
        boon: f64,
        bane: f64,
    ) -> Option<&'p Throw> {
        let boon = boon + self.number_or(&sway.boon, frame, f64::NAN);
        sway.dice(boon, bane + self.number_or(&sway.bane, frame, f64::NAN))
    }

    #[inline(never)]
    fn difficulty(&mut self, dc: &Dc, frame: &mut Frame) -> f64 {
        match dc {
            Dc::Number(dc) => self.number(dc, frame),
            Dc::Contest(roll) => {
                frame.bare = frame.target;
                let dice = self.choose_dice(roll, frame, || [0.0; 2]);
                self.number(&dice.number, frame) + self.number(&roll.bonus, frame)
            }
        }
    }

    /// Finds the band that wins, and remembers it if these dice can lead to no other.
    #[inline(never)]
    fn settle_band(
        &mut self,
        bands: &Bands,
        frame: &Frame,
        first_face: usize,
        throw: &Throw,
        thrown: usize,
    ) -> Winner {
        let mut is_settled = true;
        let winner = self.choose_band(bands, frame, first_face, |exec, number| {
            is_settled &= number.is_some_and(|number| number.as_constant().is_some());
            number.map_or(1.0, |number| exec.number(number, frame))
        });
        if is_settled {
            throw.settled.set(thrown, winner);
        }
        winner
    }

    /// Puts in the frame the band that would win now, with no draw and no fault.
    #[inline]
    pub fn foresee_band(
        &mut self,
        (bands, settled): (&Bands, Option<Winner>),
        frame: &mut Frame,
        first_face: usize,
    ) {
        (frame.check.face, frame.check.success) = (self.draws.highest_face(first_face), false);
        let read = |exec: &mut Self, number: Option<&Number>| {
            number.map_or(0.0, |number| exec.view().read_in(number, frame))
        };
        let winner = settled.unwrap_or_else(|| self.choose_band(bands, frame, first_face, read));
        (frame.check.band, frame.check.success) = (winner.index(), winner.is_success());
    }

    /// `number` works out each test's, and with none says whether a band that draws may be tried.
    #[inline(always)]
    fn choose_band(
        &mut self,
        bands: &Bands,
        frame: &Frame,
        first_face: usize,
        mut number: impl FnMut(&mut Self, Option<&Number>) -> f64,
    ) -> Winner {
        let (CheckFacts { total, margin, .. }, mut next) = (frame.check, 0);
        while let Some(test) = bands.tests.get(next) {
            let holds = match &test.condition {
                Condition::TotalAtLeast(min) => math::at_least(total, number(self, Some(min))),
                Condition::TotalAtMost(max) => math::at_least(number(self, Some(max)), total),
                Condition::MarginAtLeast(min) => math::at_least(margin, number(self, Some(min))),
                Condition::MarginAtMost(max) => math::at_least(number(self, Some(max)), margin),
                Condition::Shows(wanted) => self.draws.shows(first_face, *wanted),
                Condition::When(when) => math::truth(number(self, Some(when))),
                Condition::TotalIsTrue => math::truth(total),
                Condition::IsFinal => math::truth(number(self, None)),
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
            band: link.band_labels[winner.index() as usize].clone(),
            success: winner.is_success(),
            visibility: match check.visibility {
                Some(fracas_ir::Visibility::Show) => Visibility::Show,
                Some(fracas_ir::Visibility::Summary) => Visibility::Summary,
                None if view.world[roller].show_rolls => Visibility::Show,
                Some(fracas_ir::Visibility::Hide) | None => Visibility::Hide,
            },
        });
    }
}
