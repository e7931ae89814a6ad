//! A swing, in its five steps.

use fracas_ir::{AttackId, CheckId, Checkpoint, OpId, cold_path};

use super::{Plan, Run, check::Begun};
use crate::{
    EventKind, EventMask, Outcome,
    eval::{Frame, SwingFacts},
    link::{Arms, CheckPlan, Number, Winner},
    rules::Exec,
    world::{Slot, Worn},
};

/// The check of the defender's that ended a swing or lessened it.
#[derive(Clone, Copy)]
struct Defence {
    check: CheckId,
    winner: Winner,
}

/// How a swing has gone so far. Most of it is known where a step is inlined, and then costs nothing.
#[derive(Clone, Copy)]
struct Course {
    /// The attacker's.
    seat: u32,
    /// Ops may have run since the gates.
    is_disturbed: bool,
    /// More than its winner may come of a check.
    is_watched: bool,
    is_critical: bool,
}

impl Exec<'_> {
    /// One of a turn's swings, in all five steps.
    #[inline(never)]
    pub(super) fn swing_in_turn(&mut self, plan: &Plan, attacker: Slot, defender: Slot, index: u8) {
        let parties = [attacker, defender];
        let reach = plan.reach.as_ref().map(|reach| match *reach {
            Number::Const(reach) => reach,
            ref reach => {
                cold_path();
                self.view().live_reach(reach, parties)
            }
        });
        let seat = self.world[attacker].seat();
        if self.pass_gates(parties, reach, true).is_ok() {
            let mut frame = self.command_frame(attacker, defender);
            (frame.cause, frame.swing.index) = (plan.cause, index);
            self.follow(plan, &mut frame, seat, false);
            self.world.stage.end(frame.values);
        }
    }

    /// The `attack` op: its keys over the weapon, in a swing that shares the run's values.
    #[inline(never)]
    pub fn attack_op(&mut self, outer: &Frame, keys: Option<AttackId>, op: Option<OpId>) -> bool {
        if self.is_a_new_exchange(outer.actor, outer.target) {
            return self.as_an_exchange(outer.actor, outer.target, move |exec| {
                exec.attack_op(outer, keys, op)
            });
        }
        let (actor, swing) = (outer.actor, SwingFacts::default());
        let arms = Arms { attack: self.world[actor].weapon(), keys };
        let mut frame = Frame {
            agent: actor,
            agent_at_actor: actor,
            magnitude: 1.0,
            stacks: 1,
            has_a_point: false,
            swing,
            ..*outer
        };
        frame.drop_critical();
        let swing = |exec: &mut Self, frame: &Frame| {
            if !frame.starts_no_fight {
                exec.draw_into_fight(frame.actor, frame.target);
            }
            !exec.either_died(frame) && exec.swing(frame, arms)
        };
        (self.try_gates(&frame, arms).is_ok() || self.lands_from_afar(&frame))
            && self.nested(actor, |exec| exec.place_of(op?), |exec| swing(exec, &frame))
                == Some(true)
    }

    /// A swing that an op or a command makes, past the gates. Says whether it landed.
    #[inline(never)]
    pub fn swing(&mut self, frame: &Frame, arms: Arms) -> bool {
        let plan = self.take_plan([frame.actor, frame.target], arms, Run::of(frame));
        let landed = self.follow(&plan, &mut { *frame }, self.world[frame.actor].seat(), true);
        self.plans.keep(plan);
        landed
    }

    /// Steps 2 to 5. Each step ends by going on to the next, and says whether the swing landed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, plan: &Plan, frame: &mut Frame, seat: u32, is_disturbed: bool) -> bool {
        if !self.afford_on_credit(plan.price) {
            return false;
        }
        frame.tags = self.world.stage.extend(frame.tags, &plan.tags);
        let recalled = match &plan.to_hit {
            _ if self.is_watched(plan, frame) => Err(Begun::No),
            Some(check) => self.recall_check(check),
            None => Ok(Winner::PLAIN_SUCCESS),
        };
        let course = Course { seat, is_disturbed, is_watched: false, is_critical: false };
        match recalled {
            Ok(winner) => self.follow_the_roll(plan, frame, winner, course),
            Err(begun) => {
                cold_path();
                self.roll_to_hit(plan, frame, begun)
            }
        }
    }

    /// Call after whatever may have run a handler or a reaction.
    #[inline(always)]
    fn disturbed(&self, plan: &Plan, swing: &Frame) -> Course {
        let is_watched = self.is_watched(plan, swing);
        Course {
            seat: self.world[swing.actor].seat(),
            is_disturbed: true,
            is_watched,
            is_critical: swing.swing.crit,
        }
    }

    /// Steps 2 and 3, where they cannot be recalled.
    #[inline(never)]
    fn roll_to_hit(&mut self, plan: &Plan, frame: &mut Frame, mut begun: Begun) -> bool {
        let mut newer = None;
        if self.is_heard(Checkpoint::ToHit, [frame.target; 2]) {
            begun = self.before_to_hit(frame).map_or(begun, Begun::Harder);
            if self.either_died(frame) {
                return false;
            }
            newer = self.newer_plan(plan, frame);
        }
        let plan = newer.as_deref().unwrap_or(plan);
        let to_hit = plan.to_hit.as_ref();
        let winner =
            to_hit.map_or(Winner::PLAIN_SUCCESS, |check| self.roll_and_run(check, frame, begun));
        let newer = self.newer_plan(plan, frame);
        let plan = newer.as_deref().unwrap_or(plan);
        self.follow_the_roll(plan, frame, winner, self.disturbed(plan, frame))
    }

    #[inline(always)]
    fn roll_and_run(&mut self, check: &CheckPlan, frame: &mut Frame, begun: Begun) -> Winner {
        let winner = self.roll_check(check, frame, frame.tags, begun);
        if winner.has_ops() {
            self.run_band(check.id, winner, frame);
        }
        winner
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_the_roll(
        &mut self,
        plan: &Plan,
        frame: &mut Frame,
        winner: Winner,
        course: Course,
    ) -> bool {
        if !winner.is_success() {
            self.tell_swing(plan, frame, course.seat, Outcome::Miss, None);
            false
        } else if winner.may_be_critical(plan.critical) {
            cold_path();
            self.confirm_critical(plan, frame, winner)
        } else {
            self.meet_defences(plan, frame, course)
        }
    }

    /// The end of step 3. The roll to hit stays the swing's `$check`.
    #[inline(never)]
    fn confirm_critical(&mut self, plan: &Plan, swing: &mut Frame, to_hit: Winner) -> bool {
        let mut newer = None;
        swing.swing.crit = match &plan.crit_check {
            Some(check) if !to_hit.is_critical() && !self.either_died(swing) => {
                let winner = self
                    .recall_unless(self.is_watched(plan, swing), check)
                    .unwrap_or_else(|begun| {
                        let winner = self.roll_and_run(check, &mut { *swing }, begun);
                        newer = self.newer_plan(plan, swing);
                        winner
                    });
                winner.is_success()
            }
            _ => to_hit.is_critical(),
        };
        let plan = newer.as_deref().unwrap_or(plan);
        self.meet_defences(plan, swing, self.disturbed(plan, swing))
    }

    /// Step 4.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn meet_defences(&mut self, plan: &Plan, frame: &mut Frame, course: Course) -> bool {
        if course.is_disturbed && self.either_died(frame) {
            return false;
        }
        let is_skipped =
            plan.avoidance.is_empty() || course.is_critical && plan.crit_skips_avoidance;
        match if is_skipped {
            Ok(None)
        } else {
            self.recall_defences(&plan.avoidance, course.is_watched)
        } {
            Ok(None) => self.hit(plan, frame, None, 0.0, course),
            Ok(Some(defence)) => self.avoided(plan, frame, course.seat, defence),
            Err((check, begun)) => self.defend(plan, frame, check, begun),
        }
    }

    #[inline(always)]
    fn recall_defences<'p>(
        &mut self,
        checks: &'p [CheckPlan],
        is_watched: bool,
    ) -> Result<Option<Defence>, (&'p CheckPlan, Begun)> {
        for check in checks {
            let winner = self.recall_unless(is_watched, check).map_err(|begun| (check, begun))?;
            if winner.is_success() {
                return Ok(Some(Defence { check: check.id, winner }));
            }
        }
        Ok(None)
    }

    /// The same, from a check that cannot be recalled.
    #[inline(never)]
    fn defend(
        &mut self,
        first_plan: &Plan,
        swing: &mut Frame,
        from: &CheckPlan,
        begun: Begun,
    ) -> bool {
        let (mut newer, mut begun) = (None, Some(begun));
        let passed = first_plan.avoidance.iter().take_while(|&check| !std::ptr::eq(check, from));
        for index in passed.count()..first_plan.avoidance.len() {
            let plan = newer.as_deref().unwrap_or(first_plan);
            let check = &plan.avoidance[index];
            let recalled = match begun.take() {
                Some(begun) => Err(begun),
                None => self.recall_unless(self.is_watched(plan, swing), check),
            };
            let (winner, reduce) = match recalled {
                Ok(winner) => (winner, None),
                Err(begun) => self.roll_a_defence(check, swing, begun),
            };
            let defence = Defence { check: check.id, winner };
            newer = self.newer_plan(plan, swing).or(newer);
            let plan = newer.as_deref().unwrap_or(first_plan);
            match reduce {
                None if winner.is_success() => {
                    return self.avoided(plan, swing, self.world[swing.actor].seat(), defence);
                }
                _ if self.either_died(swing) => return false,
                Some(reduce) => return self.hit_after_all(plan, swing, Some(defence), reduce),
                None => {}
            }
        }
        self.hit_after_all(newer.as_deref().unwrap_or(first_plan), swing, None, 0.0)
    }

    /// With its band's ops. Also gives what a success only takes off the blow.
    fn roll_a_defence(
        &mut self,
        check: &CheckPlan,
        swing: &Frame,
        begun: Begun,
    ) -> (Winner, Option<f64>) {
        let mut frame =
            Frame { swing: swing.swing, ..Frame::new(&self.world, swing.target, swing.actor) };
        let (winner, mut reduce) = (self.roll_check(check, &mut frame, swing.tags, begun), None);
        if winner.has_more() {
            let band = &self.program.pack[check.id].bands[winner.index() as usize];
            let formula = band.reduce.filter(|_| winner.is_success());
            reduce = formula.map(|reduce| self.value(reduce, &frame));
            self.run_band(check.id, winner, &mut frame);
            self.world.stage.end(frame.values);
        }
        (winner, reduce)
    }

    #[inline(always)]
    fn avoided(&mut self, plan: &Plan, swing: &Frame, seat: u32, defence: Defence) -> bool {
        self.tell_swing(plan, swing, seat, Outcome::Avoided, Some(defence));
        false
    }

    fn hit_after_all(
        &mut self,
        plan: &Plan,
        swing: &mut Frame,
        defence: Option<Defence>,
        reduce: f64,
    ) -> bool {
        self.hit(plan, swing, defence, reduce, self.disturbed(plan, swing))
    }

    /// Step 5.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hit(
        &mut self,
        plan: &Plan,
        frame: &mut Frame,
        defence: Option<Defence>,
        reduce: f64,
        course: Course,
    ) -> bool {
        if course.is_critical {
            self.tell_swing(plan, frame, course.seat, Outcome::Crit, defence);
            self.strike_critically(plan, frame, reduce);
        } else {
            self.tell_swing(plan, frame, course.seat, Outcome::Hit, defence);
            self.strike_once(plan, frame, 1, reduce, course.is_disturbed);
        }
        if !plan.on_hit.is_empty() {
            self.run_on_hit(plan, frame);
        }
        true
    }

    #[inline(always)]
    fn tell_swing(
        &mut self,
        plan: &Plan,
        swing: &Frame,
        seat: u32,
        outcome: Outcome,
        defence: Option<Defence>,
    ) {
        self.outbox.ledger.count_swing(seat, outcome);
        if self.wants(EventMask::SWING) {
            cold_path();
            self.post_swing(plan, swing, outcome, defence);
        }
    }

    #[inline(never)]
    fn post_swing(
        &mut self,
        plan: &Plan,
        swing: &Frame,
        outcome: Outcome,
        defence: Option<Defence>,
    ) {
        let (attacker, defender) = (swing.actor, swing.target);
        self.post(EventMask::SWING, attacker, defender, |view| {
            let (program, names) = (view.program, &view.program.names);
            let is_swung = |worn: &&Worn| program.pack[worn.item].weapon == plan.arms.attack;
            EventKind::Swing {
                outcome,
                attack: plan.name.and_then(|attack| names.attacks[attack.index()].clone()),
                item: view
                    .wielded(attacker)
                    .filter(is_swung)
                    .map(|worn| names.items[worn.item.index()].clone()),
                defence: defence.map(|Defence { check, winner }| {
                    let link = &program.checks[check.index()];
                    let has_bands = !program.pack[check].bands.is_empty();
                    if has_bands {
                        link.band_labels[winner.index() as usize].clone()
                    } else {
                        link.label.clone()
                    }
                }),
            }
        });
    }
}
