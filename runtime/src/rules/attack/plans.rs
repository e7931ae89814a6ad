//! The plans that a zone has bound. They are only a cache: forgetting them changes nothing but the speed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Plan, PlanKey};
use crate::{
    eval::Frame,
    link::{Arms, Linked},
    rules::{Exec, damage::ArmourFormulas},
    world::{Entity, Slot, Stance},
};

/// The instructions that the plans and stances of an empty zone may hold, and what each entity adds.
const ROOM: usize = 100_000;
const ROOM_FOR_AN_ENTITY: usize = 200;

/// It outlasts a reset. Nothing walks these maps, so their order cannot reach play.
#[derive(Default)]
pub(crate) struct Plans {
    /// By slot, the plans that each attacker last swung by, while it is not swinging.
    latest: Vec<[Option<Arc<Plan>>; 4]>,
    bound: FxHashMap<PlanKey, Arc<Plan>>,
    stances: FxHashMap<Box<[u64]>, u64>,
    last_stance: u64,
    description: Vec<u64>,
    size: usize,
    is_unfolded: bool,
    /// For blows that have no plan, kept for its memory.
    pub spare: ArmourFormulas,
}

impl Plans {
    pub fn set_folding(&mut self, folds: bool) {
        self.is_unfolded = !folds;
        self.forget();
    }

    #[inline(always)]
    pub fn folds(&self) -> bool {
        !self.is_unfolded
    }

    fn forget(&mut self) {
        self.latest.clear();
        self.bound.clear();
        self.stances.clear();
        self.size = 0;
    }

    #[inline(always)]
    fn latest(&mut self, attacker: Slot, key: &PlanKey) -> Option<&mut Option<Arc<Plan>>> {
        Some(&mut self.latest.get_mut(attacker.0 as usize)?[key.place()])
    }

    #[inline(always)]
    fn stance_of(&mut self, program: &Linked, entity: &mut Entity) -> u64 {
        if entity.stance() == Stance::UNKNOWN {
            self.find_stance(program, entity);
        }
        entity.stance()
    }

    #[inline(never)]
    fn find_stance(&mut self, program: &Linked, entity: &mut Entity) {
        entity.describe(program, &mut self.description);
        let known = self.stances.get(&self.description[..]).copied();
        entity.take_stance(known.unwrap_or_else(|| self.new_stance()));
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
    /// The plan of a swing. It goes back by [`keep_plan`](Self::keep_plan).
    #[inline(always)]
    pub fn take_plan(&mut self, parties: [Slot; 2], arms: Arms, is_tagged: bool) -> Arc<Plan> {
        let key = PlanKey::new(self.stances(parties), arms, is_tagged);
        let latest = self
            .plans
            .latest(parties[0], &key)
            .and_then(|latest| latest.take_if(|plan| plan.key == key));
        latest.unwrap_or_else(|| self.find_plan(parties, arms, is_tagged))
    }

    #[inline(always)]
    pub fn keep_plan(&mut self, attacker: Slot, plan: Arc<Plan>) {
        if let Some(latest) = self.plans.latest(attacker, &plan.key) {
            *latest = Some(plan);
        }
    }

    /// Call after whatever may have run a handler or a reaction, which may have changed either party.
    #[inline(always)]
    pub fn update_plan(&mut self, plan: &mut Arc<Plan>, swing: &Frame) {
        let parties = [swing.actor, swing.target];
        if plan.key.stances != self.stances(parties) {
            *plan = self.find_plan(parties, plan.arms, plan.key.is_tagged());
        }
    }

    #[inline(always)]
    fn stances(&self, [attacker, defender]: [Slot; 2]) -> [u64; 2] {
        [self.world[attacker].stance(), self.world[defender].stance()]
    }

    #[cold]
    #[inline(never)]
    fn find_plan(
        &mut self,
        parties @ [attacker, defender]: [Slot; 2],
        arms: Arms,
        is_tagged: bool,
    ) -> Arc<Plan> {
        let (plans, world) = (&mut self.plans, &mut self.world);
        let stances = [
            plans.stance_of(self.program, &mut world[attacker]),
            plans.stance_of(self.program, &mut world[defender]),
        ];
        let key = PlanKey::new(stances, arms, is_tagged);
        let latest =
            plans.latest(attacker, &key).map(|latest| latest.take_if(|plan| plan.key == key));
        if latest.is_none() {
            plans.latest.resize_with(world.entities.len(), Default::default);
        }
        latest
            .flatten()
            .or_else(|| plans.bound.get(&key).cloned())
            .unwrap_or_else(|| self.bind_plan(parties, arms, key))
    }

    #[cold]
    #[inline(never)]
    fn bind_plan(&mut self, parties: [Slot; 2], arms: Arms, key: PlanKey) -> Arc<Plan> {
        if self.plans.is_unfolded {
            // Nobody has this stance, so the plan is never up to date.
            return Plan::bind(
                self.view(),
                parties,
                arms,
                PlanKey { stances: [u64::MAX; 2], ..key },
                false,
            )
            .into();
        }
        if self.plans.size > ROOM + ROOM_FOR_AN_ENTITY * self.world.entities.len() {
            self.plans.forget();
        }
        let plan = Arc::new(Plan::bind(self.view(), parties, arms, key, true));
        self.plans.size += 16 + plan.size;
        self.plans.bound.insert(key, Arc::clone(&plan));
        plan
    }
}
