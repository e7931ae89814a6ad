//! A swing, in its five steps.

use std::sync::Arc;

use fracas_ir::{AttackId, CheckId, Checkpoint, FormulaId, OpId, limits, math};

use super::Plan;
use crate::{
    EventKind, EventMask, Outcome, Refusal,
    eval::{Frame, Rolling, SwingFacts, View},
    link::{Arms, Barred, Marks, Winner},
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

impl View<'_> {
    /// Step 1: why a swing cannot be made, if it cannot.
    #[inline(always)]
    pub fn swing_gates(&self, attacker: Slot, defender: Slot, arms: Arms) -> Result<(), Refusal> {
        let (this, that) = (&self.world[attacker], &self.world[defender]);
        let reach = || arms.key(&self.program.pack, |attack| attack.reach);
        if !this.is_alive() {
            Err(Refusal::Dead)
        } else if this.barred.any_of(Barred::ACT.with(Barred::ATTACK).with(Barred::BROKEN))
            || this.downed
        {
            Err(Refusal::Prevented)
        } else if attacker == defender
            || !self.is_at_hand(attacker, defender)
            || that.barred.any_of(Barred::BROKEN)
        {
            Err(Refusal::TargetInvalid)
        } else if reach().is_some_and(|reach| self.is_beyond(reach, attacker, defender)) {
            Err(Refusal::OutOfRange)
        } else if !self.may_harm(attacker, defender) {
            Err(Refusal::Protected)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn is_beyond(&self, range: FormulaId, actor: Slot, target: Slot) -> bool {
        math::above(self.distance(actor, target), self.read(range, actor, target))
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
    pub fn try_gates(&mut self, frame: &Frame, arms: Arms) -> Result<(), Refusal> {
        let verdict = self.view().swing_gates(frame.actor, frame.target, arms);
        if frame.deliberate && matches!(verdict, Ok(()) | Err(Refusal::Protected)) {
            self.forfeit_protection(frame.actor, frame.target);
        }
        verdict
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

    /// Steps 2 to 5, past the gates. Says whether it landed.
    #[inline(never)]
    pub fn swing(&mut self, frame: &mut Frame, arms: Arms) -> bool {
        let mut plan = self.take_plan(frame, arms);
        let landed = self.afford_on_credit(plan.price) && self.follow(&mut plan, frame);
        self.keep_plan(frame.actor, plan);
        landed
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame) -> bool {
        if let Some(attack) = plan.tags {
            let tags = self.program.pack[attack].tags.as_deref().unwrap_or_default();
            frame.tags = self.world.stage.extend(frame.tags, tags);
        }
        let mut extra_dc = 0.0;
        if self.is_heard(Checkpoint::ToHit, [frame.target; 2]) {
            extra_dc = self.before_to_hit(frame);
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
            self.tell_swing(plan, frame, outcome, defence);
        }
        let landed = matches!(outcome, Outcome::Hit | Outcome::Crit);
        if landed {
            self.land(plan, frame, defence.and_then(|defence| defence.reduce).unwrap_or(0.0));
        }
        landed
    }

    /// Step 3.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_to_hit(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame, extra_dc: f64) -> Outcome {
        if let Some(check) = &plan.to_hit {
            let winner = self.roll_check(check, frame, frame.tags, extra_dc);
            self.run_band(check.id, winner, frame);
            match winner {
                Winner { success: false, .. } => return Outcome::Miss,
                Winner { critical: true, .. } => return Outcome::Crit,
                _ => {}
            }
        }
        if plan.crit_check.is_some() && self.confirm_critical(plan, frame) {
            Outcome::Crit
        } else {
            Outcome::Hit
        }
    }

    #[inline(never)]
    fn confirm_critical(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame) -> bool {
        self.update_plan(plan, frame);
        let Some(check) = plan.crit_check.as_ref().filter(|_| !self.either_died(frame)) else {
            return false;
        };
        let to_hit = frame.check;
        let winner = self.roll_check(check, frame, frame.tags, 0.0);
        self.run_band(check.id, winner, frame);
        frame.check = to_hit;
        winner.success
    }

    /// Step 4.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn avoidance(&mut self, plan: &mut Arc<Plan>, swing: &Frame) -> Option<Defence> {
        for index in 0..plan.avoidance.len() {
            if self.either_died(swing) {
                break;
            }
            self.update_plan(plan, swing);
            let check = &plan.avoidance[index];
            let mut frame =
                Frame { swing: swing.swing, ..Frame::new(self.world, swing.target, swing.actor) };
            let winner = self.roll_check(check, &mut frame, swing.tags, 0.0);
            let reduce = (winner.success && winner.reduces)
                .then(|| self.reduction(check.id, winner, &frame));
            self.run_band(check.id, winner, &mut frame);
            self.world.stage.end(frame.values);
            if winner.success {
                return Some(Defence { check: check.id, band: winner.index, reduce });
            }
        }
        None
    }

    #[inline(never)]
    fn reduction(&mut self, check: CheckId, winner: Winner, frame: &Frame) -> f64 {
        self.key(self.program.pack[check].bands[winner.index as usize].reduce, frame, 0.0)
    }

    /// Step 5: the damage, then `on_hit`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, plan: &mut Arc<Plan>, frame: &mut Frame, reduce: f64) {
        let mut blows = 1;
        if frame.swing.crit {
            self.make_critical(frame);
            let asked = self.world[frame.actor].known_attr(self.program.known.crit_strikes);
            blows = math::small_count(asked).clamp(1, limits::CRIT_COUNT);
        }
        loop {
            self.update_plan(plan, frame);
            let rolling = Rolling::times(frame.crit.dice);
            let mut amount = self.roll(&plan.dice, frame, rolling);
            amount += self.roll(&plan.bonus, frame, rolling);
            let mult = self.number(&plan.mult, frame);
            let blow = Blow::new(
                amount * mult * frame.crit.mult - reduce,
                None,
                frame.swing_tags(plan.damage_type),
            );
            if plan.plus.is_empty() {
                self.funnel(frame, frame.target, &blow, &plan.armour);
            } else {
                self.land_in_parts(plan, frame, blow, mult);
            }
            blows -= 1;
            if blows == 0 || self.either_died(frame) || !self.afford_on_credit(plan.blow_price) {
                break;
            }
        }
        if let Some(attack) = plan.on_hit {
            frame.marks = frame.marks.only(Marks::PROC.with(Marks::CRIT));
            if plan.key.arms.keys != Some(attack) {
                // A weapon's ops are no part of the reaction that swung it.
                frame.matter = Default::default();
            }
            self.run(self.program.pack[attack].on_hit.as_deref().unwrap_or_default(), frame);
        }
    }

    #[inline(never)]
    fn land_in_parts(&mut self, plan: &Plan, frame: &Frame, blow: Blow<'_>, mult: f64) {
        let plus: Portions = plan
            .plus
            .iter()
            .map(|(part, amount)| self.roll_part(part, amount, mult, frame))
            .collect();
        self.funnel(frame, frame.target, &Blow { plus: &plus, ..blow }, &plan.armour);
    }

    #[inline(never)]
    fn tell_swing(
        &mut self,
        plan: &Plan,
        swing: &Frame,
        outcome: Outcome,
        defence: Option<Defence>,
    ) {
        self.post(swing.actor, swing.target, |view| {
            let (program, names) = (view.program, &view.program.names);
            let is_swung = |worn: &&Worn| program.pack[worn.item].weapon == plan.key.arms.attack;
            EventKind::Swing {
                outcome,
                attack: plan.name.and_then(|attack| names.attacks[attack.index()].clone()),
                item: view
                    .wielded(swing.actor)
                    .filter(is_swung)
                    .map(|worn| names.items[worn.item.index()].clone()),
                defence: defence.map(|Defence { check, band, .. }| {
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
