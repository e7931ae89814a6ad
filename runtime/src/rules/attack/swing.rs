//! A swing, in its five steps.

use std::sync::Arc;

use fracas_ir::{AttackId, CheckId, Checkpoint, FormulaId, OpId, limits, math};

use super::Plan;
use crate::{
    EventKind, EventMask, Outcome, Refusal,
    eval::{Frame, Rolling, SwingFacts, View},
    link::{Arms, Barred, CheckPlan, Marks, Number, Winner},
    rules::{Exec, damage::Blow},
    world::{Portions, Slot, Worn},
};

/// How the defender's checks ended a swing, or lessened it.
#[derive(Clone, Copy)]
struct Defence {
    check: CheckId,
    band: u32,
    reduce: Option<f64>,
}

/// Why a swing cannot be made: the few of the refusals that it may meet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gate {
    Dead,
    Prevented,
    TargetInvalid,
    OutOfRange,
    Protected,
}

impl From<Gate> for Refusal {
    fn from(gate: Gate) -> Self {
        match gate {
            Gate::Dead => Self::Dead,
            Gate::Prevented => Self::Prevented,
            Gate::TargetInvalid => Self::TargetInvalid,
            Gate::OutOfRange => Self::OutOfRange,
            Gate::Protected => Self::Protected,
        }
    }
}

impl View<'_> {
    /// Step 1: why a swing cannot be made, if it cannot.
    #[inline(always)]
    fn closed_gate(
        &self,
        attacker: Slot,
        defender: Slot,
        reach: impl FnOnce() -> Option<f64>,
    ) -> Option<Gate> {
        let (this, that) = (&self.world[attacker], &self.world[defender]);
        let gate = if !this.is_alive() {
            Gate::Dead
        } else if this.barred.any_of(Barred::ACT.with(Barred::ATTACK).with(Barred::BROKEN))
            || this.downed
        {
            Gate::Prevented
        } else if attacker == defender
            || !self.is_at_hand(attacker, defender)
            || that.barred.any_of(Barred::BROKEN)
        {
            Gate::TargetInvalid
        } else if reach().is_some_and(|reach| math::above(self.distance(attacker, defender), reach))
        {
            Gate::OutOfRange
        } else if !self.may_harm(attacker, defender) {
            Gate::Protected
        } else {
            return None;
        };
        std::hint::cold_path();
        Some(gate)
    }

    /// The gates, for a swing that has no plan yet.
    pub fn swing_gates(&self, attacker: Slot, defender: Slot, arms: Arms) -> Result<(), Refusal> {
        let reach = || self.reach_of(arms, attacker, defender);
        self.closed_gate(attacker, defender, reach).map_or(Ok(()), |gate| Err(gate.into()))
    }

    fn reach_of(&self, arms: Arms, attacker: Slot, defender: Slot) -> Option<f64> {
        arms.key(&self.program.pack, |attack| attack.reach)
            .map(|reach| self.read(reach, attacker, defender))
    }

    /// What a turn opens with: the first entry of a routine, else the weapon.
    pub fn first_arms(&self, slot: Slot) -> Arms {
        let entry = self.program.profile(self.world[slot].profile).multiattack.first();
        Arms::of(entry.map(|entry| entry.attack).or(self.world[slot].weapon()))
    }
}

impl Exec<'_> {
    /// The gates, for a swing that is really tried.
    #[inline(always)]
    fn pass_gates(
        &mut self,
        frame: &Frame,
        reach: impl FnOnce(View<'_>) -> Option<f64>,
    ) -> Result<(), Gate> {
        let gate = self.view().closed_gate(frame.actor, frame.target, || reach(self.view()));
        if frame.deliberate && matches!(gate, None | Some(Gate::Protected)) {
            self.forfeit_protection(frame.actor, frame.target);
        }
        gate.map_or(Ok(()), Err)
    }

    pub fn try_gates(&mut self, frame: &Frame, arms: Arms) -> Result<(), Refusal> {
        Ok(self.pass_gates(frame, |view| view.reach_of(arms, frame.actor, frame.target))?)
    }

    /// One of a turn's swings, in all five steps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swing_in_turn(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame) {
        let reach = |view: View<'_>| {
            let read =
                |reach| view.read_in(reach, &Frame::new(view.world, frame.actor, frame.target));
            plan.reach.as_ref().map(read)
        };
        if self.pass_gates(frame, reach).is_ok() {
            self.follow(plan, frame);
            self.world.stage.end(frame.values);
        }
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
        let swing = |exec: &mut Self, frame: &mut Frame| {
            if !frame.starts_no_fight {
                exec.draw_into_fight(frame.actor, frame.target);
            }
            !exec.either_died(frame) && exec.swing(frame, arms)
        };
        self.try_gates(&frame, arms).is_ok()
            && self.nested(actor, |exec| exec.place_of(op?), |exec| swing(exec, &mut frame))
                == Some(true)
    }

    /// A swing that an op or a command makes, past the gates. Says whether it landed.
    #[inline(never)]
    pub fn swing(&mut self, frame: &mut Frame, arms: Arms) -> bool {
        let mut plan = self.take_plan([frame.actor, frame.target], arms, !frame.tags.is_empty());
        let landed = self.follow(&mut plan, frame);
        self.keep_plan(frame.actor, plan);
        landed
    }

    /// Steps 2 to 5.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame) -> bool {
        if !self.afford_on_credit(plan.price) {
            return false;
        }
        if let Some(attack) = plan.tags {
            let tags = self.program.pack[attack].tags.as_deref().unwrap_or_default();
            frame.tags = self.world.stage.extend(frame.tags, tags);
        }
        let mut extra_dc = None;
        if self.is_heard(Checkpoint::ToHit, [frame.target; 2]) {
            extra_dc = self.apart(frame, |exec, frame| exec.before_to_hit(frame));
            if self.either_died(frame) {
                return false;
            }
            self.update_plan(plan, frame);
        }

        let (mut outcome, mut defence) = (self.roll_to_hit(plan, frame, extra_dc), None);
        if outcome != Outcome::Miss {
            frame.swing.crit = outcome == Outcome::Crit;
            if !(plan.avoidance.is_empty() || frame.swing.crit && plan.crit_skips_avoidance) {
                defence = self.avoidance(plan, frame);
            }
            if defence.is_some_and(|defence: Defence| defence.reduce.is_none()) {
                outcome = Outcome::Avoided;
            } else if self.either_died(frame) {
                return false;
            }
        }

        self.score(|scorekeeper, view| scorekeeper.swing(view.world[frame.actor].seat(), outcome));
        if self.wants(EventMask::SWING) {
            self.tell_swing(
                plan,
                [frame.actor, frame.target],
                outcome,
                defence.map(|defence| (defence.check, defence.band)),
            );
        }
        let landed = matches!(outcome, Outcome::Hit | Outcome::Crit);
        if landed {
            self.land(plan, frame, defence.and_then(|defence| defence.reduce).unwrap_or(0.0));
        }
        landed
    }

    /// Step 3.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_to_hit(
        &mut self,
        plan: &mut Arc<Plan>,
        frame: &mut Frame,
        extra_dc: Option<f64>,
    ) -> Outcome {
        if let Some(check) = &plan.to_hit {
            let winner = self.roll_check(check, frame, frame.tags, extra_dc);
            if winner.has_ops() {
                self.apart(frame, |exec, frame| exec.run_band(check.id, winner, frame));
            }
            if !winner.is_success() {
                return Outcome::Miss;
            } else if winner.is_critical() {
                return Outcome::Crit;
            }
        }
        if plan.crit_check.is_some() && !self.either_died(frame) {
            self.update_plan(plan, frame);
            if let Some(check) = &plan.crit_check
                && self.apart(frame, |exec, frame| exec.confirm_critical(check, frame))
            {
                return Outcome::Crit;
            }
        }
        Outcome::Hit
    }

    #[inline(never)]
    fn confirm_critical(&mut self, check: &CheckPlan, frame: &mut Frame) -> bool {
        let winner = self.roll_check_out_of_line(check, frame);
        if winner.has_ops() {
            self.run_band(check.id, winner, frame);
        }
        winner.is_success()
    }

    /// Step 4.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn avoidance(&mut self, plan: &mut Arc<Plan>, swing: &Frame) -> Option<Defence> {
        let mut next = 0;
        while next < plan.avoidance.len() && !self.either_died(swing) {
            self.update_plan(plan, swing);
            let check = plan.avoidance.get(next)?;
            let mut frame =
                Frame { swing: swing.swing, ..Frame::new(&self.world, swing.target, swing.actor) };
            let (winner, mut reduce) = (self.roll_check(check, &mut frame, swing.tags, None), None);
            if winner.reduces() || winner.has_ops() {
                reduce = self.apart(&frame, |exec, frame| exec.defend(check.id, winner, frame));
            }
            if winner.is_success() {
                return Some(Defence { check: check.id, band: winner.index(), reduce });
            }
            next += 1;
        }
        None
    }

    /// Runs an avoidance band, and gives its `reduce`.
    #[inline(never)]
    fn defend(&mut self, check: CheckId, winner: Winner, frame: &mut Frame) -> Option<f64> {
        let reduce = self.program.pack[check].bands[winner.index() as usize].reduce;
        let reduce = reduce.filter(|_| winner.is_success()).map(|reduce| self.value(reduce, frame));
        self.run_band(check, winner, frame);
        self.world.stage.end(frame.values);
        reduce
    }

    /// Step 5: the damage, then `on_hit`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame, reduce: f64) {
        let mut blows = 1;
        if frame.swing.crit {
            std::hint::cold_path();
            self.make_critical(frame);
            let asked = self.world[frame.actor].known_attr(self.program.known.crit_strikes);
            blows = math::small_count(asked).clamp(1, limits::CRIT_COUNT);
        }
        loop {
            self.update_plan(plan, frame);
            let rolling = Rolling::times(frame.crit.dice);
            let mut amount = self.roll(&plan.dice, frame, rolling);
            amount += match plan.bonus {
                Number::Const(bonus) => bonus,
                ref bonus => self
                    .apart(frame, move |exec, frame| exec.roll_out_of_line(bonus, frame, rolling)),
            };
            let mult = self.planned(&plan.mult, frame);
            let blow = Blow::new(
                amount * mult * frame.crit.mult - reduce,
                None,
                frame.swing_tags(plan.damage_type),
            );
            if plan.plus.is_empty() {
                self.funnel(frame, frame.target, blow, &plan.armour);
            } else {
                let plan = &**plan;
                self.apart(frame, move |exec, frame| exec.land_in_parts(plan, frame, blow, mult));
            }
            blows -= 1;
            if blows == 0 || self.either_died(frame) || !self.afford_on_credit(plan.blow_price) {
                break;
            }
        }
        if let Some(attack) = plan.on_hit {
            let is_the_ops = plan.arms.keys == Some(attack);
            self.apart(frame, |exec, frame| exec.run_on_hit(attack, is_the_ops, frame));
        }
    }

    #[inline(always)]
    fn run_on_hit(&mut self, attack: AttackId, is_the_ops: bool, frame: &mut Frame) {
        frame.marks = frame.marks.only(Marks::PROC.with(Marks::CRIT));
        if !is_the_ops {
            // A weapon's ops are no part of the reaction that swung it.
            frame.matter = Default::default();
        }
        self.run(self.program.pack[attack].on_hit.as_deref().unwrap_or_default(), frame);
    }

    #[inline(never)]
    fn land_in_parts(&mut self, plan: &Plan, frame: &Frame, blow: Blow<'_>, mult: f64) {
        let plus: Portions = plan
            .plus
            .iter()
            .map(|(part, amount)| self.roll_part(part, amount, mult, frame))
            .collect();
        self.funnel_out_of_line(frame, frame.target, &Blow { plus: &plus, ..blow }, &plan.armour);
    }

    #[inline(never)]
    fn tell_swing(
        &mut self,
        plan: &Plan,
        [attacker, defender]: [Slot; 2],
        outcome: Outcome,
        defence: Option<(CheckId, u32)>,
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
                defence: defence.map(|(check, band)| {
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
