//! The plans that a zone has bound. They are only a cache: forgetting them changes nothing but the speed.

use std::sync::Arc;

use fracas_ir::{AttackId, CheckId, DamageTypeId};
use rustc_hash::FxHashMap;

use super::{Plan, PlanKey, Run, bind_check};
use crate::{
    eval::Frame,
    link::{Arms, CheckPlan, Linked},
    rules::{
        Exec,
        damage::{Armour, Ready},
    },
    world::{Entity, NOBODY, Slot, Stance},
};

/// The instructions that the plans and stances of an empty zone may hold, and what each entity adds.
const ROOM: usize = 100_000;
const ROOM_FOR_AN_ENTITY: usize = 200;

/// Ends the description of one for whom facts are given. No attribute has this number.
const INFORMED: u64 = u64::MAX;

const ARMOURS: usize = 16;

/// A stance and a damage type.
type ArmourKey = (u64, u32);
const NO_KEY: ArmourKey = (u64::MAX, 0);

/// It outlasts a reset. Nothing walks these maps, so their order cannot reach play.
pub(crate) struct Plans {
    /// The last plan that came to each place, while nobody is swinging by it.
    latest: [Option<Arc<Plan>>; PlanKey::PLACES],
    bound: FxHashMap<PlanKey, Arc<Plan>>,
    /// Those of `check` ops.
    checks: FxHashMap<PlanKey, Arc<CheckPlan>>,
    stances: FxHashMap<Box<[u64]>, u64>,
    description: Vec<u64>,
    size: usize,
    is_unfolded: bool,
    /// For blows that have no plan: what the last victim that came to each place set against a type.
    armours: [(ArmourKey, Armour); ARMOURS],
}

impl Default for Plans {
    fn default() -> Self {
        Self {
            latest: [const { None }; PlanKey::PLACES],
            bound: FxHashMap::default(),
            checks: FxHashMap::default(),
            stances: FxHashMap::default(),
            description: Vec::new(),
            size: 0,
            is_unfolded: false,
            armours: [(NO_KEY, Armour::NONE); ARMOURS],
        }
    }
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
        self.latest.fill(None);
        self.armours.fill((NO_KEY, Armour::NONE));
        self.bound.clear();
        self.checks.clear();
        self.stances.clear();
        self.size = 0;
    }

    /// Takes back what [`Exec::take_plan`] gave.
    #[inline(always)]
    pub fn keep(&mut self, plan: Arc<Plan>) {
        let place = usize::from(plan.place);
        self.latest[place] = Some(plan);
    }

    #[inline(always)]
    fn take(&mut self, key: PlanKey) -> Option<Arc<Plan>> {
        self.latest[usize::from(key.place())].take_if(|plan| plan.key == key)
    }

    #[inline(always)]
    pub fn stance_of(&mut self, program: &Linked, entity: &mut Entity) -> u64 {
        if entity.stance() == Stance::UNKNOWN {
            self.find_stance(program, entity);
        }
        entity.stance()
    }

    #[inline(never)]
    fn find_stance(&mut self, program: &Linked, entity: &mut Entity) {
        entity.describe(program, &mut self.description);
        if entity.rare().is_informed {
            self.description.push(INFORMED);
        }
        let known = self.stances.get(&self.description[..]).copied();
        entity.take_stance(known.unwrap_or_else(|| self.new_stance()));
    }

    #[cold]
    fn new_stance(&mut self) -> u64 {
        let stance = Stance::new_number();
        self.size += self.description.len();
        self.stances.insert(self.description[..].into(), stance);
        stance
    }
}

impl Exec<'_> {
    /// The plan of a swing. It goes back by [`Plans::keep`].
    #[inline(always)]
    pub fn take_plan(&mut self, parties: [Slot; 2], arms: Arms, run: Run) -> Arc<Plan> {
        let key = PlanKey::new(self.stances(parties), arms.word(), run);
        match self.plans.take(key) {
            Some(plan) => plan,
            None => self.find_plan(parties[0], parties[1], key.arms, true),
        }
    }

    #[inline(always)]
    pub fn is_up_to_date(&self, plan: &Plan, parties: [Slot; 2]) -> bool {
        plan.key.stances == self.stances(parties)
    }

    /// For a turn's next swing. With no attack, it is the weapon's.
    #[inline(never)]
    pub fn change_plans(
        &mut self,
        last: Arc<Plan>,
        attacker: Slot,
        defender: Slot,
        attack: Option<AttackId>,
    ) -> Arc<Plan> {
        self.plans.keep(last);
        let arms = Arms::of(attack.or(self.world[attacker].weapon()));
        self.take_plan([attacker, defender], arms, Run::default())
    }

    /// `None` if the check is to be rolled as it is written.
    #[inline(always)]
    pub fn plan_of_check(&mut self, id: CheckId, frame: &Frame) -> Option<Arc<CheckPlan>> {
        let parties = [frame.actor, frame.target];
        if parties.contains(&NOBODY) || !self.plans.folds() {
            return None;
        }
        let stances = parties.map(|slot| self.plans.stance_of(self.program, &mut self.world[slot]));
        let key = PlanKey::new(stances, u64::from(id.0) << 1, Run::of(frame));
        Some(
            self.plans
                .checks
                .get(&key)
                .cloned()
                .unwrap_or_else(|| self.bind_check(parties, id, key)),
        )
    }

    #[cold]
    #[inline(never)]
    fn bind_check(&mut self, parties: [Slot; 2], id: CheckId, key: PlanKey) -> Arc<CheckPlan> {
        let (plan, size) = bind_check(self.view(), parties, id, key);
        self.make_room_for(size);
        Arc::clone(self.plans.checks.entry(key).or_insert(plan.into()))
    }

    fn make_room_for(&mut self, size: usize) {
        if self.plans.size > ROOM + ROOM_FOR_AN_ENTITY * self.world.entities.len() {
            self.plans.forget();
        }
        self.plans.size += 16 + size;
    }

    /// What a victim sets against a blow that has no plan.
    #[inline(always)]
    pub fn armour_of(&mut self, victim: Slot, damage_type: Option<DamageTypeId>) -> Ready {
        let (stance, number) = (self.world[victim].stance(), damage_type.map_or(0, |id| id.0 + 1));
        let place = (stance as usize + 5 * number as usize) % ARMOURS;
        if self.plans.armours[place].0 != (stance, number) {
            self.find_armour(victim, damage_type, place);
        }
        self.plans.armours[place].1.into()
    }

    #[cold]
    #[inline(never)]
    fn find_armour(&mut self, victim: Slot, damage_type: Option<DamageTypeId>, place: usize) {
        let key = (self.world[victim].stance(), damage_type.map_or(0, |id| id.0 + 1));
        let lasts = key.0 != Stance::UNKNOWN && self.plans.folds();
        let armour = self.view().written_armour(victim, damage_type);
        self.plans.armours[place] = (if lasts { key } else { NO_KEY }, armour);
    }

    /// Call after whatever may have run a handler or a reaction, which may have changed either party.
    #[inline(always)]
    pub fn newer_plan(&mut self, plan: &Plan, swing: &Frame) -> Option<Arc<Plan>> {
        (!self.is_up_to_date(plan, [swing.actor, swing.target]))
            .then(|| self.find_plan(swing.actor, swing.target, plan.key.arms, false))
    }

    #[inline(always)]
    fn stances(&self, [attacker, defender]: [Slot; 2]) -> [u64; 2] {
        [self.world[attacker].stance(), self.world[defender].stance()]
    }

    #[cold]
    #[inline(never)]
    fn find_plan(&mut self, attacker: Slot, defender: Slot, arms: u64, is_kept: bool) -> Arc<Plan> {
        let (plans, world) = (&mut self.plans, &mut self.world);
        let stances = [
            plans.stance_of(self.program, &mut world[attacker]),
            plans.stance_of(self.program, &mut world[defender]),
        ];
        let key = PlanKey { stances, arms };
        let latest = if is_kept { plans.take(key) } else { None };
        latest.unwrap_or_else(|| self.look_up_plan([attacker, defender], key))
    }

    #[inline(never)]
    fn look_up_plan(&mut self, parties: [Slot; 2], key: PlanKey) -> Arc<Plan> {
        self.plans.bound.get(&key).cloned().unwrap_or_else(|| self.bind_plan(parties, key))
    }

    #[cold]
    #[inline(never)]
    fn bind_plan(&mut self, parties: [Slot; 2], key: PlanKey) -> Arc<Plan> {
        let arms = key.arms();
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
        let plan = Arc::new(Plan::bind(self.view(), parties, arms, key, true));
        self.make_room_for(plan.size);
        self.plans.bound.insert(key, Arc::clone(&plan));
        plan
    }
}
