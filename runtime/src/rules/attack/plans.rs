//! The plans that a zone has bound. They are only a cache: forgetting them changes nothing but the speed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Plan, PlanKey};
use crate::{
    eval::Frame,
    link::{Arms, Linked},
    rules::Exec,
    world::{Entity, Slot, Stance},
};

/// The instructions that the plans and stances of an empty zone may hold, and what each entity adds.
const ROOM: usize = 100_000;
const ROOM_FOR_AN_ENTITY: usize = 200;

/// It outlasts a reset. Nothing walks these maps, so their order cannot reach play.
#[derive(Default)]
pub(crate) struct Plans {
    /// By slot, the plan that each attacker last swung by, while it is not swinging.
    latest: Vec<Option<Arc<Plan>>>,
    bound: FxHashMap<PlanKey, Arc<Plan>>,
    stances: FxHashMap<Box<[u64]>, u64>,
    last_stance: u64,
    description: Vec<u64>,
    size: usize,
    is_unfolded: bool,
}

impl Plans {
    pub fn set_folding(&mut self, folds: bool) {
        self.is_unfolded = !folds;
        self.forget();
    }

    pub fn forget(&mut self) {
        self.latest.clear();
        self.bound.clear();
        self.stances.clear();
        self.size = 0;
    }

    fn stance_of(&mut self, program: &Linked, entity: &mut Entity) -> u64 {
        if entity.stance() == Stance::UNKNOWN {
            entity.describe(program, &mut self.description);
            let known = self.stances.get(&self.description[..]).copied();
            entity.take_stance(known.unwrap_or_else(|| self.new_stance()));
        }
        entity.stance()
    }

    #[cold]
    fn new_stance(&mut self) -> u64 {
        self.last_stance += 1;
        self.size += self.description.len();
        self.stances.insert(self.description[..].into(), self.last_stance);
        self.last_stance
    }
}

impl Exec<'_> {
    /// The plan of the swing that a frame is. It goes back by [`keep_plan`](Self::keep_plan).
    #[inline(always)]
    pub fn take_plan(&mut self, frame: &Frame, arms: Arms) -> Arc<Plan> {
        let (parties, is_tagged) = ([frame.actor, frame.target], !frame.tags.is_empty());
        let key = PlanKey { stances: self.stances(parties), arms, is_tagged };
        match self
            .plans
            .latest
            .get_mut(frame.actor.0 as usize)
            .and_then(|latest| latest.take_if(|plan| plan.key == key))
        {
            Some(plan) => plan,
            None => self.find_plan(parties, arms, is_tagged),
        }
    }

    #[inline(always)]
    pub fn keep_plan(&mut self, attacker: Slot, plan: Arc<Plan>) {
        if let Some(latest) = self.plans.latest.get_mut(attacker.0 as usize) {
            *latest = Some(plan);
        }
    }

    /// Call before each step of a swing, since a handler or a reaction may have changed either party.
    #[inline(always)]
    pub fn update_plan(&mut self, plan: &mut Arc<Plan>, swing: &Frame) {
        let parties = [swing.actor, swing.target];
        if plan.key.stances != self.stances(parties) {
            *plan = self.find_plan(parties, plan.key.arms, plan.key.is_tagged);
        }
    }

    #[inline(always)]
    fn stances(&self, [attacker, defender]: [Slot; 2]) -> [u64; 2] {
        [self.world[attacker].stance(), self.world[defender].stance()]
    }

    #[inline(never)]
    fn find_plan(
        &mut self,
        parties @ [attacker, defender]: [Slot; 2],
        arms: Arms,
        is_tagged: bool,
    ) -> Arc<Plan> {
        let (plans, world) = (&mut *self.plans, &mut *self.world);
        if plans.is_unfolded {
            // Nobody has this stance, so the plan is never up to date.
            let key = PlanKey { stances: [u64::MAX; 2], arms, is_tagged };
            return Plan::bind(self.view(), parties, key, false).into();
        }
        if plans.size > ROOM + ROOM_FOR_AN_ENTITY * world.entities.len() {
            plans.forget();
        }
        if plans.latest.len() < world.entities.len() {
            plans.latest.resize(world.entities.len(), None);
        }
        let stances = [
            plans.stance_of(self.program, &mut world[attacker]),
            plans.stance_of(self.program, &mut world[defender]),
        ];
        let key = PlanKey { stances, arms, is_tagged };
        if let Some(plan) = plans.latest[attacker.0 as usize].take_if(|plan| plan.key == key) {
            return plan;
        }
        plans.bound.get(&key).cloned().unwrap_or_else(|| self.bind_plan(parties, key))
    }

    #[cold]
    fn bind_plan(&mut self, parties: [Slot; 2], key: PlanKey) -> Arc<Plan> {
        let plan = Arc::new(Plan::bind(self.view(), parties, key, true));
        self.plans.size += 16 + plan.size;
        self.plans.bound.insert(key, Arc::clone(&plan));
        plan
    }
}
