//! A swing, in its five steps.

use std::sync::Arc;

use fracas_ir::{AttackId, Checkpoint, OpId};

use super::{Plan, check::Begun};
use crate::{
    EventKind, EventMask, Outcome,
    eval::{Frame, SwingFacts},
    link::{Arms, CheckPlan, Winner},
    rules::Exec,
    world::{Slot, Worn},
};

/// A swing in progress. One of a turn's has no frame until something that may read one comes up.
pub(super) struct Swing {
    pub parties: [Slot; 2],
    pub index: u8,
    /// The serial of its beginning.
    pub began: u64,
    pub frame: Option<Frame>,
}

/// How the defender's checks ended a swing, or lessened it.
#[derive(Clone, Copy)]
struct Defence {
    /// Among the plan's.
    index: usize,
    band: u32,
    reduce: Option<f64>,
}

impl Exec<'_> {
    /// One of a turn's swings, in all five steps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn swing_in_turn(&mut self, plan: &mut Arc<Plan>, parties: [Slot; 2], index: u8) {
        let reach = plan.reach.as_ref().map(|reach| {
            reach.as_constant().unwrap_or_else(|| self.view().live_reach(reach, parties))
        });
        if self.pass_gates(parties, reach, true).is_ok() {
            let mut swing = Swing { parties, index, began: self.world.next_serial(), frame: None };
            self.follow(plan, parties, &mut swing);
            if let Some(frame) = &swing.frame {
                self.world.stage.end(frame.values);
            }
        }
    }

    #[inline(always)]
    pub(super) fn frame_of<'s>(&mut self, plan: &Plan, swing: &'s mut Swing) -> &'s mut Frame {
        let Swing { parties: [attacker, defender], index, began, frame } = swing;
        if let Some(frame) = frame {
            return frame;
        }
        let fresh = Frame {
            began: *began,
            cause: plan.cause,
            deliberate: true,
            ..Frame::new(&self.world, *attacker, *defender)
        };
        let frame = frame.insert(fresh);
        frame.swing.index = *index;
        self.add_its_tags(plan, frame);
        frame
    }

    #[inline(always)]
    fn add_its_tags(&mut self, plan: &Plan, frame: &mut Frame) {
        if let Some(attack) = plan.tags {
            frame.tags = self
                .world
                .stage
                .extend(frame.tags, self.program.pack[attack].tags.as_deref().unwrap_or_default());
        }
    }

    /// Nobody can have died in a swing that has needed no frame.
    #[inline(always)]
    pub(super) fn is_cut_short(&self, swing: &Swing) -> bool {
        swing.frame.as_ref().is_some_and(|frame| self.either_died(frame))
    }

    /// The `attack` op: its keys over the weapon, in a swing that shares the run's values.
    #[inline(never)]
    pub fn attack_op(&mut self, outer: &Frame, keys: Option<AttackId>, op: Option<OpId>) -> bool {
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
        self.try_gates(&frame, arms).is_ok()
            && self.nested(actor, |exec| exec.place_of(op?), |exec| swing(exec, &frame))
                == Some(true)
    }

    /// A swing that an op or a command makes, past the gates. Says whether it landed.
    #[inline(never)]
    pub fn swing(&mut self, frame: &Frame, arms: Arms) -> bool {
        let (parties, mut frame) = ([frame.actor, frame.target], *frame);
        let mut plan = self.take_plan(parties, arms, !frame.tags.is_empty());
        self.add_its_tags(&plan, &mut frame);
        let mut swing = Swing { parties, index: 0, began: frame.began, frame: Some(frame) };
        let landed = self.follow(&mut plan, parties, &mut swing);
        self.keep_plan(parties[0], plan);
        landed
    }

    /// Steps 2 to 5.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, plan: &mut Arc<Plan>, parties: [Slot; 2], swing: &mut Swing) -> bool {
        if !self.afford_on_credit(plan.price) {
            return false;
        }
        let mut is_watched = self.is_watched(plan, parties);
        let recalled = match &plan.to_hit {
            Some(check) => self.recall_check(check, is_watched),
            None if is_watched => Err(Begun::No),
            None => Ok(Winner::PLAIN_SUCCESS),
        };
        let winner = match recalled {
            Ok(winner) => winner,
            Err(begun) => {
                std::hint::cold_path();
                let Some(winner) = self.roll_to_hit(plan, swing, begun) else { return false };
                is_watched = self.is_watched(plan, parties);
                winner
            }
        };
        let (mut outcome, mut defence) = (Outcome::Miss, None);
        if winner.is_success() {
            outcome = Outcome::Hit;
            if winner.is_critical() || plan.crit_check.is_some() {
                std::hint::cold_path();
                outcome = self.confirm_critical(plan, swing, winner);
                is_watched = self.is_watched(plan, parties);
            }
            if !(outcome == Outcome::Crit && plan.crit_skips_avoidance) {
                defence = self.avoidance(plan, swing, is_watched);
            }
            if defence.is_some_and(|defence: Defence| defence.reduce.is_none()) {
                outcome = Outcome::Avoided;
            } else if self.is_cut_short(swing) {
                return false;
            }
        }

        if let Some((scorekeeper, view)) = self.scorekeeper() {
            scorekeeper.swing(view.world[parties[0]].seat(), outcome);
        }
        if self.wants(EventMask::SWING) {
            self.tell_swing(
                plan,
                parties,
                outcome,
                defence.map(|defence| (defence.index, defence.band)),
            );
        }
        let reduce = defence.and_then(|defence| defence.reduce).unwrap_or(0.0);
        match outcome {
            Outcome::Miss | Outcome::Avoided => return false,
            Outcome::Hit => self.strike_once(plan, swing, 1, reduce),
            Outcome::Crit => self.strike_critically(plan, swing, reduce),
        }
        if let Some(attack) = plan.on_hit {
            self.run_on_hit(plan, swing, attack);
        }
        true
    }

    /// Steps 2 and 3, where they cannot be recalled. `None` if a reaction was the death of either.
    #[inline(never)]
    fn roll_to_hit(
        &mut self,
        plan: &mut Arc<Plan>,
        swing: &mut Swing,
        mut begun: Begun,
    ) -> Option<Winner> {
        let frame = self.frame_of(plan, swing);
        if self.is_heard(Checkpoint::ToHit, [frame.target; 2]) {
            begun = self.before_to_hit(frame).map_or(begun, Begun::Harder);
            if self.either_died(frame) {
                return None;
            }
            self.update_plan(plan, frame);
        }
        let winner = plan
            .to_hit
            .as_ref()
            .map_or(Winner::PLAIN_SUCCESS, |check| self.roll_and_run(check, frame, begun));
        self.update_plan(plan, frame);
        Some(winner)
    }

    #[inline(always)]
    fn roll_and_run(&mut self, check: &CheckPlan, frame: &mut Frame, begun: Begun) -> Winner {
        let winner = self.roll_check(check, frame, frame.tags, begun);
        if winner.has_ops() {
            self.run_band(check.id, winner, frame);
        }
        winner
    }

    /// The end of step 3. The roll to hit stays the swing's `$check`.
    #[inline(never)]
    fn confirm_critical(
        &mut self,
        plan: &mut Arc<Plan>,
        swing: &mut Swing,
        to_hit: Winner,
    ) -> Outcome {
        let mut is_critical = to_hit.is_critical();
        if let Some(check) =
            plan.crit_check.as_ref().filter(|_| !is_critical && !self.is_cut_short(swing))
        {
            is_critical = match self.recall_check(check, self.is_watched(plan, swing.parties)) {
                Ok(winner) => winner.is_success(),
                Err(begun) => {
                    let mut frame = *self.frame_of(plan, swing);
                    let winner = self.roll_and_run(check, &mut frame, begun);
                    self.update_plan(plan, &frame);
                    winner.is_success()
                }
            };
        }
        if !is_critical {
            return Outcome::Hit;
        }
        self.frame_of(plan, swing).swing.crit = true;
        Outcome::Crit
    }

    /// Step 4.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn avoidance(
        &mut self,
        plan: &mut Arc<Plan>,
        swing: &mut Swing,
        mut is_watched: bool,
    ) -> Option<Defence> {
        if self.is_cut_short(swing) {
            return None;
        }
        let mut index = 0;
        while let Some(check) = plan.avoidance.get(index) {
            match self.recall_check(check, is_watched) {
                Ok(winner) if winner.is_success() => {
                    return Some(Defence { index, band: winner.index(), reduce: None });
                }
                Ok(_) => {}
                Err(begun) => {
                    std::hint::cold_path();
                    let defence = self.defend(plan, index, swing, begun);
                    if defence.is_some() || self.is_cut_short(swing) {
                        return defence;
                    }
                    is_watched = self.is_watched(plan, swing.parties);
                }
            }
            index += 1;
        }
        None
    }

    /// One of the defender's checks, with its band's ops, where it cannot be recalled.
    #[inline(never)]
    fn defend(
        &mut self,
        plan: &mut Arc<Plan>,
        index: usize,
        swing: &mut Swing,
        begun: Begun,
    ) -> Option<Defence> {
        let swing = &*self.frame_of(plan, swing);
        let mut frame =
            Frame { swing: swing.swing, ..Frame::new(&self.world, swing.target, swing.actor) };
        let (check, mut reduce) = (&plan.avoidance[index], None);
        let winner = self.roll_check(check, &mut frame, swing.tags, begun);
        if winner.has_more() {
            let band = &self.program.pack[check.id].bands[winner.index() as usize];
            reduce = band
                .reduce
                .filter(|_| winner.is_success())
                .map(|reduce| self.value(reduce, &frame));
            self.run_band(check.id, winner, &mut frame);
            self.world.stage.end(frame.values);
        }
        self.update_plan(plan, swing);
        winner.is_success().then_some(Defence { index, band: winner.index(), reduce })
    }

    #[inline(never)]
    fn tell_swing(
        &mut self,
        plan: &Plan,
        [attacker, defender]: [Slot; 2],
        outcome: Outcome,
        defence: Option<(usize, u32)>,
    ) {
        self.post(attacker, defender, |view| {
            let (program, names) = (view.program, &view.program.names);
            let is_swung = |worn: &&Worn| program.pack[worn.item].weapon == plan.arms.attack;
            EventKind::Swing {
                outcome,
                attack: plan.name.and_then(|attack| names.attacks[attack.index()].clone()),
                item: view
                    .wielded(attacker)
                    .filter(is_swung)
                    .map(|worn| names.items[worn.item.index()].clone()),
                defence: defence.map(|(index, band)| {
                    let check = plan.avoidance[index].id;
                    let link = &program.checks[check.index()];
                    let has_bands = !program.pack[check].bands.is_empty();
                    if has_bands {
                        link.band_labels[band as usize].clone()
                    } else {
                        link.label.clone()
                    }
                }),
            }
        });
    }
}
