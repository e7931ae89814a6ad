//! The last step of a swing: its blows, and `on_hit`.

use std::sync::Arc;

use fracas_ir::{AttackId, limits, math};

use super::{Plan, swing::Swing};
use crate::{
    eval::Rolling,
    link::Marks,
    rules::{Exec, damage::Blow},
    world::Portions,
};

impl Exec<'_> {
    /// One blow, for which `crit_dice` is how often its dice are rolled.
    #[inline(never)]
    pub(super) fn strike_once(
        &mut self,
        plan: &Plan,
        swing: &mut Swing,
        crit_dice: u32,
        reduce: f64,
    ) {
        // Nothing can have closed the gate on a swing that has needed no frame.
        let (is_untouched, rolling) = (swing.frame.is_none(), Rolling::times(crit_dice));
        let frame = &*self.frame_of(plan, swing);
        let mut amount = self.roll(&plan.dice, frame, rolling);
        amount += self.roll_other(&plan.bonus, frame, rolling);
        let (mult, mut plus) = (self.number(&plan.mult, frame), Portions::new());
        for (part, amount) in &plan.plus {
            plus.push(self.roll_part(part, amount, mult, frame));
        }
        if is_untouched || self.gate(frame, frame.target) {
            let (amount, tags) =
                (amount * mult * frame.crit.mult - reduce, frame.swing_tags(plan.damage_type));
            let plus = if plan.plus.is_empty() { &[][..] } else { &plus };
            self.funnel(
                frame,
                frame.target,
                &Blow { amount, pool: None, tags, plus },
                &plan.armour,
            );
        }
    }

    #[inline(never)]
    pub(super) fn strike_critically(
        &mut self,
        plan: &mut Arc<Plan>,
        swing: &mut Swing,
        reduce: f64,
    ) {
        let frame = self.frame_of(plan, swing);
        self.make_critical(frame);
        let (crit_dice, asked) =
            (frame.crit.dice, self.world[frame.actor].known_attr(self.program.known.crit_strikes));
        self.strike_once(plan, swing, crit_dice, reduce);
        for _ in 1..math::small_count(asked).min(limits::CRIT_COUNT) {
            if self.is_cut_short(swing) || !self.afford_on_credit(plan.blow_price) {
                break;
            }
            let frame = self.frame_of(plan, swing);
            self.update_plan(plan, frame);
            self.strike_once(plan, swing, crit_dice, reduce);
        }
    }

    #[inline(never)]
    pub(super) fn run_on_hit(&mut self, plan: &Plan, swing: &mut Swing, attack: AttackId) {
        let frame = self.frame_of(plan, swing);
        frame.marks = frame.marks.only(Marks::PROC.with(Marks::CRIT));
        if plan.arms.keys != Some(attack) {
            // A weapon's ops are no part of the reaction that swung it.
            frame.matter = Default::default();
        }
        self.run(self.program.pack[attack].on_hit.as_deref().unwrap_or_default(), frame);
    }
}
