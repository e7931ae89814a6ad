//! Skill trees: the ops that run other ops.
//!
//! These functions recurse, so their stack frames are kept small.

use fracas_ir::{AbilityId, Case, Choice, FormulaId, OpId, OpKind, Ops, Word, math};
use smallvec::SmallVec;

use crate::{
    eval::Frame,
    link::{OpLink, Test},
    rules::Exec,
};

impl<'a> Exec<'a> {
    /// Runs one op at the frame's target.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flow(&mut self, id: OpId, step: &'a OpLink, frame: &mut Frame) -> bool {
        match &step.kind {
            OpKind::DealDamage { .. } => self.deal_damage(step, frame),
            OpKind::If { when, then, otherwise } => {
                let passed = match step.test {
                    Test::Chance(probability) => self.draws.chance(probability),
                    Test::BlowHasTag(tag, mark) => self.view().blow_has_tag(&frame.blow, tag, mark),
                    Test::Formula => math::truth(self.value_or(*when, frame, 0.0)),
                };
                self.branch(passed, if passed { then } else { otherwise }, frame)
            }
            _ => self.rarer_flow(id, step, frame),
        }
    }

    #[inline(never)]
    fn rarer_flow(&mut self, id: OpId, step: &'a OpLink, frame: &mut Frame) -> bool {
        match &step.kind {
            OpKind::Sequence(ops) => ops.iter().all(|&op| self.run_op(op, frame)),
            OpKind::Combined(ops) => self.run(ops, frame),
            OpKind::Either { test, then, otherwise } => self.either(test, then, otherwise, frame),
            OpKind::Read { value, into } => {
                let value = self.value_or(*value, frame, 0.0);
                self.world.stage.store(frame.values, *into, value);
                true
            }
            OpKind::Switch { value, cases, otherwise } => {
                let value = math::round_down(self.value_or(*value, frame, 0.0)) as i64;
                let case = cases
                    .iter()
                    .find(|Case { lowest, highest, .. }| (*lowest..=*highest).contains(&value));
                case.map(|case| &case.ops)
                    .or(otherwise.as_ref())
                    .is_some_and(|ops| self.run(ops, frame))
            }
            OpKind::Random(choices) => {
                self.choose(choices, frame).is_some_and(|ops| self.run(ops, frame))
            }
            OpKind::Repeat { times, ops } => self.repeat(id, *times, ops, frame),
            OpKind::Call(ability) => self.call(*ability, frame),
            OpKind::Tagged { tags, ops } => self.run_tagged(tags, ops, frame),
            OpKind::Check(check) => {
                !self.world[frame.target].died_since(frame.began) && self.check(*check, frame)
            }
            OpKind::Fail => false,
            _ => self.act(id, step, frame),
        }
    }

    /// A critical does not reach the branches of a test that is a save.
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
    #[inline]
    fn branch(&mut self, passed: bool, branch: &Option<Ops>, frame: &mut Frame) -> bool {
        branch.as_ref().map_or(passed, |ops| self.run(ops, frame))
    }

    #[inline(never)]
    fn choose(&mut self, choices: &'a [Choice], frame: &Frame) -> Option<&'a Ops> {
        self.pick(choices, |choice| choice.weight, frame).map(|choice| &choice.ops)
    }

    /// Draws one option by weight. A weight that is left out is 1.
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
    pub fn call(&mut self, ability: AbilityId, frame: &mut Frame) -> bool {
        let def = &self.program.pack[ability];
        self.run_tagged(&def.tags, &def.on_resolve, frame)
    }

    fn run_tagged(&mut self, tags: &[Word], ops: &Ops, frame: &mut Frame) -> bool {
        let outer = frame.tags;
        frame.tags = self.world.stage.extend(outer, tags);
        let succeeded = self.run(ops, frame);
        frame.tags = outer;
        succeeded
    }
}
