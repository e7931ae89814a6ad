//! Running ops: whom they aim at, and when a run stops.

use fracas_ir::{Aim, Area, OpId, OpKind, Order, cold_path, math};
use smallvec::SmallVec;

use crate::{
    eval::Frame,
    link::OpLink,
    rules::Exec,
    world::{NOBODY, Slot},
};

impl<'a> Exec<'a> {
    /// Runs a list as `combined`: it succeeds if any op did, or if there are none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(&mut self, ops: &[OpId], frame: &mut Frame) -> bool {
        if let [only] = *ops { self.run_op(only, frame) } else { self.run_several(ops, frame) }
    }

    #[inline(never)]
    pub(super) fn run_several(&mut self, ops: &[OpId], frame: &mut Frame) -> bool {
        let mut any = ops.is_empty();
        for &id in ops {
            any |= self.run_op(id, frame);
            if self.world.stage.allowance.told_of_work {
                break;
            }
        }
        any
    }

    /// Every way out is a jump, so this keeps nothing on the stack.
    #[inline(never)]
    pub fn run_op(&mut self, id: OpId, frame: &mut Frame) -> bool {
        let op: &'a OpLink = &self.program.ops[id.index()];
        if op.is_direct { self.run_here(id, op, frame) } else { self.run_elsewhere(id, op, frame) }
    }

    #[inline(never)]
    fn reads_an_unset_value(&self, op: &OpLink, frame: &Frame) -> bool {
        op.values_read.iter().any(|&name| self.world.stage.value(frame.values, name).is_none())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_here(&mut self, id: OpId, op: &'a OpLink, frame: &mut Frame) -> bool {
        if self.world.last_death > frame.began || frame.target == NOBODY {
            cold_path();
            return self.run_with_someone_missing(id, op, frame);
        }
        self.pay_and_run(id, op, frame, false)
    }

    #[inline(never)]
    fn run_with_someone_missing(&mut self, id: OpId, op: &'a OpLink, frame: &mut Frame) -> bool {
        let has_nobody = frame.target == NOBODY || self.world[frame.target].died_since(frame.began);
        !self.world[frame.actor].died_since(frame.began)
            && self.pay_and_run(id, op, frame, has_nobody)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay_and_run(
        &mut self,
        id: OpId,
        op: &'a OpLink,
        frame: &mut Frame,
        has_nobody: bool,
    ) -> bool {
        if !self.world.stage.allowance.afford(op.price) {
            self.out_of_work_at(id)
        } else if has_nobody && op.needs_its_target {
            self.reach_nobody(id, frame)
        } else {
            self.flow(id, op, frame)
        }
    }

    /// The op fails.
    #[cold]
    #[inline(never)]
    fn out_of_work_at(&mut self, id: OpId) -> bool {
        self.out_of_work(self.place_of(id));
        false
    }

    #[inline(never)]
    fn run_elsewhere(&mut self, id: OpId, op: &'a OpLink, frame: &mut Frame) -> bool {
        if !op.values_read.is_empty() && self.reads_an_unset_value(op, frame) {
            cold_path();
            self.may_go_on(id, op.price, frame);
            return false;
        }
        let target = match &op.aim {
            Aim::Target => frame.target,
            Aim::Actor => frame.actor,
            Aim::Source => frame.source,
            Aim::Other => frame.other,
            Aim::Area(area) => return self.run_in_area(id, op, area, frame),
        };
        if target == NOBODY && !matches!(op.aim, Aim::Target) {
            cold_path();
            return self.may_go_on(id, op.price, frame) && self.reach_nobody(id, frame);
        }
        self.run_at(id, op, target, frame)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_at(&mut self, id: OpId, op: &'a OpLink, target: Slot, frame: &mut Frame) -> bool {
        let outer = std::mem::replace(&mut frame.target, target);
        let succeeded = if self.is_a_new_exchange(frame.actor, target) {
            self.run_as_an_exchange(id, op, frame)
        } else {
            self.run_here(id, op, frame)
        };
        frame.target = outer;
        succeeded
    }

    #[cold]
    #[inline(never)]
    fn run_as_an_exchange(&mut self, id: OpId, op: &'a OpLink, frame: &mut Frame) -> bool {
        self.as_an_exchange(frame.actor, frame.target, |exec| exec.run_here(id, op, frame))
    }

    /// A run stops when its actor dies, or the allowance is spent.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn may_go_on(&mut self, id: OpId, work: u32, frame: &Frame) -> bool {
        !self.world.any_died_since([frame.actor], frame.began)
            && self.afford(work, |exec| exec.place_of(id))
    }

    #[inline(never)]
    fn run_in_area(&mut self, id: OpId, op: &'a OpLink, area: &Area, frame: &mut Frame) -> bool {
        if !self.may_go_on(id, op.price, frame) {
            return false;
        }
        let first = self.world.stage.reached.len();
        self.reach(id, area, frame);
        let (mut any, mut next) = (false, first);
        while let Some(&target) = self.world.stage.reached.get(next) {
            any |= self.run_at(id, op, target, frame);
            next += 1;
        }
        self.world.stage.reached.truncate(first);
        if next == first { self.reach_nobody(id, frame) } else { any }
    }

    /// An op with nobody to act on, or whose target has died, fails; a `deal_damage` still sets `$damage`.
    #[cold]
    #[inline(never)]
    fn reach_nobody(&mut self, id: OpId, frame: &Frame) -> bool {
        matches!(self.program.pack[id].kind, OpKind::DealDamage { .. })
            && self.note_damage(frame, 0)
    }

    /// Puts those whom an area reaches on the stage's list.
    #[inline(never)]
    fn reach(&mut self, id: OpId, area: &Area, frame: &Frame) {
        let radius = self.key(area.radius, frame, f64::MAX);
        let view = self.view();
        let focus = view.focus(frame);
        let mut reached: SmallVec<[Slot; 16]> = (view.group_for(frame, area.group))
            .filter(|&member| math::at_least(radius, view.distance_from(focus, member)))
            .collect();
        if self.world.has_particulars {
            view.narrow_to_targets(frame, &mut reached);
        }
        for &member in &reached {
            self.world.stage.allowance.reach(member);
        }
        if let Some(filter) = area.filter {
            let price = self.program.formulas.price([filter]).saturating_add(1);
            reached.retain(|member| {
                self.afford(price, |exec| exec.place_of(id))
                    && self.holds(filter, &Frame { target: *member, ..*frame })
            });
        }
        let limit = area.limit.map_or(u64::MAX, |limit| self.count(limit, frame));
        let limit = limit.try_into().unwrap_or(usize::MAX);
        if area.order != Order::Spawn {
            self.sort_area(&mut reached, area.order, limit, focus);
        }
        reached.truncate(limit);
        self.world.stage.reached.extend(reached);
    }
}
