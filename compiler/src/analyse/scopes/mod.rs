//! Scopes, context values and stored values that are read where nothing can have bound them.

mod walk;
mod wording;

use std::collections::{HashMap, HashSet};

use fracas_ir::{AbilityId, BusEvent, CheckId, FormulaId, Handler, OpId};

use super::Analysis;
use super::nesting::Callee;
use crate::lower::Need::{self, *};
use crate::model::{DefId, Section};
use walk::{Program, Summary, Unmet, Walk};

/// What every run of ops has.
const RUN: &[Need] = &[Target, Source, Magnitude];
const MITIGATION: &[Need] = &[Target, Source, Magnitude, Blow, Swing];
const DEPLETION: &[Need] = &[Target, Source, Magnitude, Other, Blow, Swing, Depletion];

fn handler_has(event: BusEvent) -> &'static [Need] {
    use BusEvent::*;
    match event {
        OnCheck => &[Target, Source, Magnitude, Other, Swing, Check, CheckTags],
        OnHit | OnDamageTaken => &[Target, Source, Magnitude, Other, Swing, Blow],
        OnKill | OnDeath => DEPLETION,
        _ => &[Target, Source, Magnitude, Other],
    }
}

/// What the walks have found so far.
#[derive(Default)]
struct Findings {
    unmet: Vec<Unmet>,
    /// A swing that an `attack` op starts shares the run's values, both ways. So these reads, in
    /// swings or after them, are met if the value is among `around_swings`.
    near_swings: Vec<Unmet>,
    around_swings: HashSet<Need>,
    /// What an ability or a named check gets in at least one of the places that run it.
    supplied: HashSet<(Callee, Need)>,
}

impl Findings {
    fn summarise(
        &mut self,
        program: &Program,
        has: &[Need],
        part: impl FnOnce(&mut Walk),
    ) -> Summary {
        let mut walk = Walk::new(program);
        walk.with(has, part);
        self.around_swings
            .extend(walk.at_swings.drain().filter(|need| !matches!(need, Check | CheckTags)));
        self.supplied.extend(walk.supplied.drain(..));
        self.near_swings.append(&mut walk.after_swings);
        walk.finish()
    }

    fn walk(&mut self, program: &Program, has: &[Need], part: impl FnOnce(&mut Walk)) {
        let summary = self.summarise(program, has, part);
        self.unmet.extend(summary.unmet);
    }

    fn formulas(
        &mut self,
        program: &Program,
        has: &[Need],
        formulas: impl IntoIterator<Item = FormulaId>,
    ) {
        self.walk(program, has, |walk| walk.formulas(formulas));
    }

    fn ops(&mut self, program: &Program, has: &[Need], ops: &[OpId]) {
        self.walk(program, has, |walk| walk.ops(ops));
    }

    fn swing(&mut self, program: &Program, has: &[Need], part: impl FnOnce(&mut Walk)) {
        let summary = self.summarise(program, RUN, |walk| walk.with(has, part));
        self.around_swings
            .extend(summary.binds.into_iter().filter(|need| matches!(need, Value(_))));
        self.near_swings.extend(summary.unmet);
    }

    fn handlers(&mut self, program: &Program, handlers: &[Handler]) {
        for handler in handlers {
            if let Handler::Ops(event, ops) = handler {
                self.ops(program, handler_has(*event), ops);
            }
        }
    }
}

impl Analysis<'_> {
    pub(super) fn scopes(&mut self, callees_first: &[Callee]) {
        let (pack, notes) = (self.pack, self.notes);
        let mut program =
            Program { pack, notes, callees: HashMap::new(), damage: pack.word("damage") };
        let mut found = Findings::default();
        let alone = self.used_alone();
        let mut asked = Vec::new();
        for &callee in callees_first {
            let mut summary = found.summarise(&program, RUN, |walk| match callee {
                Callee::Ability(ability) => walk.ops(&pack[ability].on_resolve),
                Callee::NamedCheck(check) => walk.check(check),
            });
            asked.extend(summary.unmet.iter().map(|&unmet| (callee, unmet)));
            let mut seen = HashSet::new();
            summary.unmet.retain(|unmet| seen.insert(unmet.need));
            program.callees.insert(callee, summary);
        }
        walk_definitions(&program, &mut found);
        let Findings { unmet, near_swings, around_swings, mut supplied } = found;
        let (shared, near_swings): (Vec<_>, Vec<_>) =
            near_swings.into_iter().partition(|unmet| around_swings.contains(&unmet.need));
        supplied.extend(shared.iter().filter_map(Unmet::callee_and_need));
        // Callers first: each hands what it gets on to those that it runs.
        for (caller, unmet) in asked.iter().rev() {
            if supplied.contains(&(*caller, unmet.need)) {
                supplied.extend(unmet.callee_and_need());
            }
        }
        let in_callees = asked
            .into_iter()
            .filter(|&(callee, unmet)| alone(callee) && !supplied.contains(&(callee, unmet.need)));
        for unmet in in_callees.map(|(_, unmet)| unmet).chain(unmet).chain(near_swings) {
            // One that is used alone has been reported where it stands.
            let settled = |asks: (Callee, Need)| alone(asks.0) || supplied.contains(&asks);
            if !unmet.callee_and_need().is_some_and(settled) {
                self.report_unmet(unmet);
            }
        }
    }

    /// An ability is taken to be used directly unless only `call` names it, and a check unless
    /// an op or a profile names it.
    fn used_alone(&self) -> impl Fn(Callee) -> bool + use<> {
        let (pack, notes) = (self.pack, self.notes);
        let calls = pack
            .ops
            .iter()
            .zip(&notes.ops)
            .filter_map(|(op, note)| Some((Callee::of(pack, &op.kind)?, note.callee)));
        let (mut called, call_sites): (HashSet<_>, HashSet<_>) = calls.unzip();
        called.extend(notes.swing_checks.iter().map(|(check, ..)| Callee::NamedCheck(*check)));
        called.extend(notes.guessed.iter().filter_map(|def| match *def {
            DefId { section: Section::Ability, index } => Some(Callee::Ability(AbilityId(index))),
            DefId { section: Section::Check, index } => Some(Callee::NamedCheck(CheckId(index))),
            _ => None,
        }));
        for reference in
            notes.references.iter().filter(|reference| reference.to.section == Section::Ability)
        {
            if !call_sites.contains(&reference.origin.span) {
                called.remove(&Callee::Ability(AbilityId(reference.to.index)));
            }
        }
        move |callee| !called.contains(&callee)
    }
}

fn walk_definitions(program: &Program, found: &mut Findings) {
    let (pack, notes) = (program.pack, program.notes);
    for pool in &pack.pools {
        found.formulas(
            program,
            &[],
            pool.start.into_iter().chain(pool.regen.map(|regen| regen.amount)),
        );
        found.ops(program, DEPLETION, &pool.on_depleted);
        found.handlers(program, &pool.handlers);
    }
    for damage_type in &pack.damage_types {
        found.formulas(program, MITIGATION, damage_type.resist.iter().map(|resist| resist.factor));
    }
    for &(check, _, from) in &notes.swing_checks {
        found.swing(program, &[Swing], |walk| walk.roll(check, from));
    }
    for profile in &pack.profiles {
        let damage = [profile.damage_bonus, profile.unarmed_dice].into_iter().flatten();
        found.swing(program, &[Swing, Check, CheckTags], |walk| walk.formulas(damage));
        found.formulas(
            program,
            RUN,
            profile.multiattack.iter().filter_map(|entry| entry.count).chain(profile.swing_time),
        );
    }
    let routines =
        pack.profiles.iter().flat_map(|profile| &profile.multiattack).map(|entry| entry.attack);
    let weapons = pack
        .items
        .iter()
        .filter_map(|item| item.weapon)
        .chain(pack.creatures.iter().filter_map(|creature| creature.weapon));
    for attack in routines.chain(weapons) {
        found.swing(program, &[], |walk| walk.attack(attack));
    }
    for affect in &pack.affects {
        let times = [affect.duration, affect.turns, affect.max_stacks, affect.tick_every]
            .into_iter()
            .flatten();
        found.formulas(
            program,
            RUN,
            times.chain(affect.modifiers.iter().map(|modifier| modifier.value)),
        );
        found.formulas(
            program,
            MITIGATION,
            affect.damage_taken_mult.iter().map(|taken| taken.factor),
        );
        for hook in [&affect.on_apply, &affect.on_tick, &affect.on_expire] {
            found.ops(program, RUN, hook);
        }
        found.handlers(program, &affect.handlers);
    }
    for ability in &pack.abilities {
        let keys =
            [ability.range, ability.requires, ability.cast_time, ability.lag, ability.cooldown]
                .into_iter()
                .flatten();
        let shared = ability.shared_cooldowns.iter().map(|(_, time)| *time);
        found.formulas(
            program,
            RUN,
            keys.chain(shared).chain(ability.costs.iter().map(|cost| cost.amount)),
        );
    }
    for item in &pack.items {
        found.formulas(program, &[], item.modifiers.iter().map(|modifier| modifier.value));
    }
    for entry in pack.loot_tables.iter().flat_map(|table| &table.entries) {
        let weights = entry.pick.iter().map(|(_, weight)| *weight);
        found.formulas(
            program,
            &[Target, Source, Other],
            weights.chain([entry.chance, entry.count]).flatten(),
        );
    }
    for creature in &pack.creatures {
        found.formulas(program, RUN, creature.tactics.iter().filter_map(|tactic| tactic.when));
        found.handlers(program, &creature.handlers);
    }
    // A scenario may try what happens when these are missing.
    let lent: Vec<_> = DEPLETION.iter().copied().chain(program.damage.map(Value)).collect();
    for ops in &notes.scenario_runs {
        found.ops(program, &lent, ops);
    }
}
