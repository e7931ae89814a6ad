//! Checks: one mechanism for attacks, saves, skills and contests.

use fracas_ir::{
    BusEvent, CheckId, Checkpoint, Quantity, Versus, cold_path, limits::CRIT_COUNT, math,
};

use super::Plan;
use crate::{
    EventKind, EventMask, Faces, Visibility,
    eval::{CheckFacts, Crit, Frame, Rolling, Upshot, View},
    link::{
        Bands, CheckPlan, Condition, Dc, Hearing, Marks, Number, Prospect, Recall, RollPlan, Sway,
        Throw, Winner, bus_bit, checkpoint_bit,
    },
    rules::Exec,
    world::{NOBODY, Rolled, Slot, TagChain},
};

const OF_A_ROLL: Hearing = Hearing::at(Checkpoint::ToHit)
    .with(Hearing::at(Checkpoint::BeforeRoll))
    .with(Hearing::at(Checkpoint::AfterRoll));
pub(super) const LISTENS_TO_ROLLS: u32 = bus_bit(BusEvent::OnCheck)
    | checkpoint_bit(Checkpoint::ToHit)
    | checkpoint_bit(Checkpoint::BeforeRoll)
    | checkpoint_bit(Checkpoint::AfterRoll);

/// No place among a throw's settled winners.
const UNSETTLED: usize = usize::MAX;

/// What has happened to a check before [`Exec::roll_check`] has it.
#[derive(Clone, Copy)]
pub(crate) enum Begun {
    No,
    /// `ToHit` reactions have added this to its DC.
    Harder(f64),
    /// Its dice have come to this.
    Thrown(u32),
}

impl Begun {
    /// Out of line, or it would be made ready at every throw.
    #[cold]
    #[inline(never)]
    fn thrown(sum: u32) -> Self {
        Self::Thrown(sum)
    }
}

/// A check whose dice have been thrown.
#[derive(Clone, Copy)]
struct Roll<'p> {
    parties: [Slot; 2],
    throw: &'p Throw,
    /// Its place among the throw's settled winners.
    thrown: usize,
    first_face: usize,
}

impl View<'_> {
    /// The number of a band's test, with no draw and no fault. A band that draws is passed over.
    #[inline(always)]
    fn foreseen(&self, number: Option<&Number>, frame: &Frame) -> f64 {
        number.map_or(0.0, |number| self.read_in(number, frame))
    }
}

impl<'a> Exec<'a> {
    /// The `check` op and command: a critical band makes the damage under it critical, and a save keeps
    /// any critical from its bands.
    #[inline(never)]
    pub fn check(&mut self, id: CheckId, frame: &mut Frame) -> bool {
        if self.is_a_new_exchange(frame.actor, frame.target) {
            return self
                .as_an_exchange(frame.actor, frame.target, move |exec| exec.check(id, frame));
        }
        let bound = self.plan_of_check(id, frame);
        let plan = bound.as_deref().unwrap_or(&self.program.checks[id.index()].plan);
        let winner = self.roll_check(plan, frame, frame.tags, Begun::No);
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

    /// Whether anything but its winner may come of one of a swing's checks.
    #[inline(always)]
    pub fn is_watched(&self, plan: &Plan, swing: &Frame) -> bool {
        self.draws.oracle.is_some()
            || self.wants(EventMask::CHECK)
            || (plan.may_be_heard || self.world.hearing.as_an_onlooker().any_of(OF_A_ROLL))
                && self.hears_rolls([swing.actor, swing.target])
    }

    #[inline(never)]
    fn hears_rolls(&self, parties @ [first, second]: [Slot; 2]) -> bool {
        (self.world[first].listens | self.world[second].listens) & bus_bit(BusEvent::OnCheck) != 0
            || self.is_heard_at(OF_A_ROLL, parties)
    }

    /// The winner that [`roll_check`](Self::roll_check) found when the dice last fell this way, or else how
    /// far it has been begun.
    #[inline(always)]
    pub fn recall_check(&mut self, plan: &CheckPlan) -> Result<Winner, Begun> {
        let thrown = match plan.recall {
            Recall::Die(sides) => {
                self.spend_work(1);
                self.draws.sum_of(1, sides, false) as u32
            }
            _ => {
                cold_path();
                self.throw_unseen(plan).ok_or(Begun::No)?
            }
        };
        let winner = plan.roll.dice.settled.get_if_final(thrown as usize);
        winner.ok_or_else(|| Begun::thrown(thrown))
    }

    #[inline(always)]
    pub fn recall_unless(&mut self, is_watched: bool, plan: &CheckPlan) -> Result<Winner, Begun> {
        if is_watched { Err(Begun::No) } else { self.recall_check(plan) }
    }

    #[inline(never)]
    fn throw_unseen(&mut self, plan: &CheckPlan) -> Option<u32> {
        Some(match plan.roll.dice.number {
            _ if matches!(plan.recall, Recall::Never) => return None,
            Number::Dice { count, sides, .. } => {
                self.spend_work(count);
                self.draws.sum_of(count, sides, false) as u32
            }
            Number::OneOf { count, sides, keep } => {
                self.spend_work(count);
                self.draws.one_of(count, sides, keep.ranks(count).end == count)
            }
            Number::Chance(probability) => self.draws.chance(probability).into(),
            Number::Const(_)
            | Number::Read(..)
            | Number::Share(_)
            | Number::Code(_)
            | Number::Written(_) => {
                return None;
            }
        })
    }

    /// Everything up to the band's ops: the roll, reactions, the band, the event and `OnCheck`. `tags` are
    /// those of the ability or the attack that caused it. The check's facts are left in the frame.
    #[inline(never)]
    pub fn roll_check<'p>(
        &mut self,
        mut plan: &'p CheckPlan,
        frame: &mut Frame,
        tags: TagChain,
        begun: Begun,
    ) -> Winner
    where
        'a: 'p,
    {
        let (mut roller, mut party, other, id) = (frame.actor, frame.target, frame.other, plan.id);
        if plan.target_rolls {
            (roller, party) = (party, roller);
            if other == NOBODY && party != roller {
                frame.other = party;
            }
        }
        let parties = [roller, if party == roller { NOBODY } else { party }];
        (frame.bare, frame.check.id, frame.check.tags) = (roller, Some(id), tags);
        frame.check.is_undecided = false;

        let (mut hit_bonus, mut added) = (&plan.hit_bonus, None);
        if self.is_heard(Checkpoint::BeforeRoll, parties) {
            added = self.before_roll(parties, frame);
            if added.is_some() {
                // A reaction may have changed what was folded in.
                hit_bonus =
                    plan.hit_bonus_key.map_or(hit_bonus, |key| self.program.formulas.get(key));
                plan = &self.program.checks[id.index()].plan;
            }
        }
        if let Begun::Harder(dc) = begun {
            cold_path();
            added.get_or_insert_default()[Quantity::Dc] += dc;
        }

        self.begin_upshot();
        let first_face = self.draws.kept.len();
        let lean =
            || added.map_or([0.0; 2], |added| [added[Quantity::Boon], added[Quantity::Bane]]);
        let throw = self.choose_dice(&plan.roll, frame, lean);
        if self.draws.oracle.is_some() && added.is_none() {
            self.tell_known_bands(id, throw, parties);
        }
        let (mut dice, mut thrown) = self.throw(&throw.number, frame, &plan.tested_faces, begun);
        let mut total = dice + self.number(&plan.roll.bonus, frame);
        total += self.number(hit_bonus, frame);
        let mut dc = match &plan.dc {
            Dc::Number(dc) => self.number(dc, frame),
            Dc::Contest(roll) => self.contest(roll, frame),
        };
        if let Some(added) = &added {
            cold_path();
            (total, dc, thrown) =
                (total + added[Quantity::Total], dc + added[Quantity::Dc], UNSETTLED);
        }
        frame.check =
            CheckFacts { total, margin: total - dc, success: false, seal: None, ..frame.check };
        let roll = Roll { parties, throw, thrown, first_face };
        if self.is_heard(Checkpoint::AfterRoll, parties)
            && let Some(foreseen) = self.if_it_may_be_answered(plan, &roll, frame)
        {
            let is_foregone = foreseen.is_foregone();
            let rolled = Rolled { dice: throw.formula, sum: dice, first_face, is_foregone };
            if let Some(numbers) = self.after_roll(parties, frame, rolled, dc) {
                ([dice, total, dc], plan, thrown) =
                    (numbers, &self.program.checks[id.index()].plan, UNSETTLED);
            }
            frame.check = CheckFacts { total, margin: total - dc, success: false, ..frame.check };
        }

        if plan.notes_face {
            frame.check.face = self.draws.highest_face(first_face);
        }
        let winner = throw
            .settled
            .get(thrown)
            .unwrap_or_else(|| self.settle_band(plan, &Roll { thrown, ..roll }, frame));
        (frame.check.band, frame.check.success) = (winner.index(), winner.is_success());
        frame.check.seal = self.end_upshot(|_| Upshot::Band(id, winner.index() as usize));
        (frame.bare, frame.other) = (frame.actor, other);

        if self.wants(EventMask::CHECK) {
            self.tell_check(id, parties, [dice, total, dc], winner, first_face);
        }
        self.draws.kept.truncate(first_face);
        self.fire(BusEvent::OnCheck, roller, parties[1], |handler| {
            (handler.check, handler.swing) = (frame.check, frame.swing)
        });
        winner
    }

    /// What the dice came to, and its place among the settled winners.
    #[inline(always)]
    fn throw(
        &mut self,
        dice: &Number,
        frame: &Frame,
        tested: &[i32],
        begun: Begun,
    ) -> (f64, usize) {
        let rolling = Rolling { times: 1, tested: Some(tested) };
        match (begun, dice) {
            (Begun::Thrown(thrown), _) => {
                // Where faces are tested, only one that is alone is ever recalled.
                self.draws.kept.push(thrown as i32);
                let plus = if let Number::Dice { plus, .. } = *dice { plus } else { 0.0 };
                (f64::from(thrown) + plus, thrown as usize)
            }
            (_, &Number::Dice { count, sides, plus, .. }) => {
                let sum = self.roll_plain(count, sides, rolling);
                (sum as f64 + plus, sum as usize)
            }
            _ => {
                let sum = self.roll_other(dice, frame, rolling);
                (sum, if f64::from(sum as u8) == sum { usize::from(sum as u8) } else { UNSETTLED })
            }
        }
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
        self.swayed_dice(sway, frame, boon, bane).unwrap_or(&roll.dice)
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
    fn contest(&mut self, roll: &RollPlan, frame: &Frame) -> f64 {
        let frame = Frame { bare: frame.target, ..*frame };
        let dice = self.choose_dice(roll, &frame, || [0.0; 2]);
        self.number(&dice.number, &frame) + self.number(&roll.bonus, &frame)
    }

    /// Finds the band that wins, and remembers it if these dice can lead to no other.
    #[inline(never)]
    fn settle_band(&mut self, plan: &CheckPlan, roll: &Roll<'_>, frame: &Frame) -> Winner {
        self.choose_and_settle(plan, roll, frame, |exec, number| {
            number.map_or(1.0, |number| exec.number(number, frame))
        })
    }

    #[inline(always)]
    fn choose_and_settle(
        &mut self,
        plan: &CheckPlan,
        roll: &Roll<'_>,
        frame: &Frame,
        mut work_out: impl FnMut(&mut Self, Option<&Number>) -> f64,
    ) -> Winner {
        let mut is_settled = roll.thrown != UNSETTLED;
        let winner = self.choose_band(&plan.bands, frame, roll.first_face, |exec, number| {
            is_settled &= number.is_some_and(|number| number.as_constant().is_some());
            work_out(exec, number)
        });
        if is_settled {
            let prospect = |sifting| {
                let check = CheckFacts {
                    band: winner.index(),
                    success: winner.is_success(),
                    ..frame.check
                };
                self.view().prospect(sifting, roll.parties, &Frame { check, ..*frame })
            };
            roll.throw
                .settled
                .set(roll.thrown, winner, || plan.sifting.map_or(Prospect::AllFail, prospect));
        }
        winner
    }

    /// The band that would win, which is also put in the frame, if a roll that someone hears is to be put
    /// to them.
    #[inline(never)]
    fn if_it_may_be_answered(
        &mut self,
        plan: &CheckPlan,
        roll: &Roll<'_>,
        frame: &mut Frame,
    ) -> Option<Winner> {
        let settled = || roll.throw.settled.get(roll.thrown);
        frame.check.face = self.draws.highest_face(roll.first_face);
        let winner = settled().unwrap_or_else(|| {
            let winner = self.choose_and_settle(plan, roll, frame, |exec, number| {
                exec.view().foreseen(number, frame)
            });
            settled().unwrap_or(winner)
        });
        (frame.check.band, frame.check.success) = (winner.index(), winner.is_success());
        // Unless it is sifted, nothing is known of who may answer.
        let may_be_answered = plan.sifting.is_none()
            || !winner.is_unanswered()
            || self.is_overheard(Checkpoint::AfterRoll, roll.parties[0]);
        may_be_answered.then_some(winner)
    }

    /// Puts in the frame the band that would win now, with no draw and no fault.
    #[inline(always)]
    pub fn foresee_band(&mut self, bands: &Bands, frame: &mut Frame, first_face: usize) {
        (frame.check.face, frame.check.success) = (self.draws.highest_face(first_face), false);
        let winner = self.choose_band(bands, frame, first_face, |exec, number| {
            exec.view().foreseen(number, frame)
        });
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
        let faces = Faces::of(&self.draws.kept[first_face..]);
        self.post(EventMask::CHECK, roller, party, |view| EventKind::Check {
            check: link.name.clone(),
            label: link.label.clone(),
            dice,
            faces,
            total,
            dc,
            opposed: check.versus != Versus::Nothing,
            band: link.band_labels[winner.index() as usize].clone(),
            success: winner.is_success(),
            visibility: Visibility::of(check, view.world[roller].show_rolls),
        });
    }
}
