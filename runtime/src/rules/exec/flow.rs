//! Skill trees: the ops that run other ops.
//!
//! These functions recurse, so their stack frames are kept small.

use fracas_ir::{AbilityId, AttackId, Case, Choice, FormulaId, OpId, OpKind, Ops, Word, math};
use smallvec::SmallVec;

use crate::{eval::Frame, link::OpLink, rules::Exec};

impl<'a> Exec<'a> {
    /// Runs one op at the frame's target. Each arm is a call, to keep this frame small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flow(&mut self, id: OpId, op: &'a OpLink, frame: &mut Frame) -> bool {
        use OpKind::*;
        match &op.kind {
            DealDamage { .. } => self.deal_damage(op, frame),
            Check(check) => self.check(*check, frame),
            Attack(keys) => self.attack_in_a_run(id, *keys, frame),
            Sequence(ops) => self.sequence(ops, frame),
            Combined(ops) => self.run_several(ops, frame),
            Either { test, then, otherwise } => self.either(test, then, otherwise, frame),
            If { .. } => self.choose_a_branch(op, frame),
            Heal { .. } => self.heal_op(op, frame),
            OpKind::Read { value, into } => self.store(*value, *into, frame),
            Switch { value, cases, otherwise } => self.switch(*value, cases, otherwise, frame),
            Random(choices) => self.random(choices, frame),
            Repeat { times, ops } => self.repeat(id, *times, ops, frame),
            Call(ability) => self.call(*ability, frame),
            Tagged { tags, ops } => self.run_tagged(tags, ops, frame),
            Fail => false,
            Lua(script) => self.run_lua_op(*script, frame),
            Adjust(keys) => self.adjust_op(keys, frame),
            Reroll { keep } => self.reroll(*keep, frame),
            AddDamage(part) => self.add_damage_op(part, frame),
            Cancel => self.cancel(frame),
            Redirect => self.redirect(frame.target, frame),
            ModifyResource { .. }
            | SetResource { .. }
            | SetAttribute { .. }
            | ModifyAttribute { .. }
            | ApplyAffect { .. }
            | RemoveAffect { .. }
            | Dispel { .. }
            | AddThreat { .. }
            | WearItem { .. }
            | InterruptAction
            | InterruptConcentration
            | Lag { .. }
            | SetCooldown { .. }
            | SetUses { .. }
            | Field { .. }
            | SetTarget
            | Disengage
            | Summon { .. }
            | Kill
            | Act { .. }
            | Send { .. }
            | Emit { .. } => self.act(id, op, frame),
        }
    }

    /// In a reaction, its `on_hit` may change the matter.
    #[inline(never)]
    fn attack_in_a_run(&mut self, id: OpId, keys: AttackId, frame: &mut Frame) -> bool {
        let landed = self.attack_op(frame, Some(keys), Some(id));
        self.follow_matter(frame);
        landed
    }

    /// The `if` op.
    #[inline(never)]
    fn choose_a_branch(&mut self, op: &OpLink, frame: &mut Frame) -> bool {
        let OpKind::If { then, otherwise, .. } = &op.kind else { return false };
        let passed = self.test(&op.number, frame);
        self.branch(passed, if passed { then } else { otherwise }, frame)
    }

    #[inline(never)]
    fn sequence(&mut self, ops: &Ops, frame: &mut Frame) -> bool {
        ops.iter().all(|&op| self.run_op(op, frame))
    }

    #[inline(never)]
    fn store(&mut self, value: FormulaId, into: Word, frame: &Frame) -> bool {
        let value = self.value(value, frame);
        self.world.stage.store(frame.values, into, value);
        true
    }

    #[inline(never)]
    fn switch(
        &mut self,
        value: FormulaId,
        cases: &[Case],
        otherwise: &Option<Ops>,
        frame: &mut Frame,
    ) -> bool {
        let value = math::round_down(self.value(value, frame)) as i64;
        let case = cases.iter().find(|case| (case.lowest..=case.highest).contains(&value));
        case.map(|case| &case.ops).or(otherwise.as_ref()).is_some_and(|ops| self.run(ops, frame))
    }

    #[inline(never)]
    fn random(&mut self, choices: &[Choice], frame: &mut Frame) -> bool {
        self.pick(choices, |choice| choice.weight, frame)
            .is_some_and(|choice| self.run(&choice.ops, frame))
    }

    /// A critical does not reach the branches of a test that is a save.
    #[inline(never)]
    fn either(
        &mut self,
        test: &Ops,
        then: &Option<Ops>,
        otherwise: &Option<Ops>,
        frame: &mut Frame,
    ) -> bool {
        let (crit, marks) = (frame.crit, frame.marks);
        let saw_a_save = std::mem::take(&mut frame.saw_a_save);
        let passed = self.run(test, frame);
        if frame.saw_a_save {
            frame.drop_critical();
        }
        let saw_a_save = saw_a_save || frame.saw_a_save;
        let succeeded = self.branch(passed, if passed { then } else { otherwise }, frame);
        (frame.crit, frame.marks, frame.saw_a_save) = (crit, marks, saw_a_save);
        succeeded
    }

    #[inline(never)]
    fn repeat(&mut self, id: OpId, times: FormulaId, ops: &Ops, frame: &mut Frame) -> bool {
        let times = self.count(times, frame);
        let mut any = times == 0;
        for _ in 0..times {
            if !self.may_go_on(id, 1, frame) {
                break;
            }
            any |= self.run(ops, frame);
        }
        any
    }

    /// With the branch left out, the result is the test's.
    #[inline(always)]
    fn branch(&mut self, passed: bool, branch: &Option<Ops>, frame: &mut Frame) -> bool {
        match branch {
            Some(ops) => self.run(ops, frame),
            None => passed,
        }
    }

    /// Draws one option by weight. A weight that is left out is 1.
    #[inline(never)]
    pub fn pick<'o, T>(
        &mut self,
        options: &'o [T],
        weight: impl Fn(&T) -> Option<FormulaId>,
        frame: &Frame,
    ) -> Option<&'o T> {
        let weigh = |option| weight(option).map_or(1, |weight| self.count(weight, frame));
        let weights: SmallVec<[u64; 16]> = options.iter().map(weigh).collect();
        options.get(self.draws.pick(&weights)?)
    }

    /// An ability's ops in this run, with its tags added.
    #[inline(never)]
    pub fn call(&mut self, ability: AbilityId, frame: &mut Frame) -> bool {
        let def = &self.program.pack[ability];
        self.run_tagged(&def.tags, &def.on_resolve, frame)
    }

    #[inline(never)]
    fn run_tagged(&mut self, tags: &[Word], ops: &Ops, frame: &mut Frame) -> bool {
        let outer = frame.tags;
        frame.tags = self.world.stage.extend(outer, tags);
        let succeeded = self.run(ops, frame);
        frame.tags = outer;
        succeeded
    }
}
