//! The last step of a swing: its blows, and `on_hit`.

use fracas_ir::{cold_path, limits, math};

use super::Plan;
use crate::{
    eval::{Frame, Rolling},
    link::Marks,
    rules::{Exec, damage::Blow},
    world::Portions,
};

impl Exec<'_> {
    /// One blow. Only ops can have closed the gate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn strike_once(
        &mut self,
        plan: &Plan,
        frame: &Frame,
        dice: u32,
        reduce: f64,
        is_disturbed: bool,
    ) {
        let rolling = Rolling::times(dice);
        let mut amount = self.roll(&plan.dice, frame, rolling);
        amount += self.roll_other(&plan.bonus, frame, rolling);
        let mult = self.number(&plan.mult, frame);
        let amount = amount * mult * frame.crit.mult - reduce;
        let blow = Blow::new(amount, None, frame.swing_tags(plan.damage_type));
        if plan.is_in_parts {
            cold_path();
            self.strike_in_parts(plan, frame, &{ blow }, mult);
        } else if !is_disturbed {
            self.funnel_in_place(frame, blow, &plan.armour[0]);
        } else if self.gate(frame, frame.target) {
            self.funnel(frame, &{ blow }, &plan.armour[0]);
        }
    }

    #[inline(never)]
    fn strike_in_parts(&mut self, plan: &Plan, frame: &Frame, blow: &Blow<'_>, mult: f64) {
        let mut plus = Portions::new();
        for (part, amount) in &plan.plus {
            plus.push(self.roll_part(part, amount, mult, frame));
        }
        if self.gate(frame, frame.target) {
            self.funnel_parts(frame, &Blow { plus: &plus, ..*blow }, Some(&plan.armour));
        }
    }

    #[inline(never)]
    pub(super) fn strike_critically(&mut self, first_plan: &Plan, frame: &mut Frame, reduce: f64) {
        self.make_critical(frame);
        let asked = self.world[frame.actor].known_attr(self.program.known.crit_strikes);
        let mut newer = None;
        for left in (0..math::small_count(asked).clamp(1, limits::CRIT_COUNT)).rev() {
            self.strike_once(
                newer.as_deref().unwrap_or(first_plan),
                frame,
                frame.crit.dice,
                reduce,
                true,
            );
            if left == 0 || self.either_died(frame) || !self.afford_on_credit(first_plan.blow_price)
            {
                break;
            }
            newer = self.newer_plan(first_plan, frame);
        }
    }

    #[inline(always)]
    pub(super) fn run_on_hit(&mut self, plan: &Plan, frame: &mut Frame) {
        frame.marks = frame.marks.only(Marks::PROC.with(Marks::CRIT));
        if !plan.on_hit_is_the_ops {
            // A weapon's ops are no part of the reaction that swung it.
            frame.matter = Default::default();
            if self.program.items.any_has_values {
                return self.run_weapon_ops(plan.arms.attack, &plan.on_hit, frame);
            }
        }
        self.run(&plan.on_hit, frame);
    }
}
