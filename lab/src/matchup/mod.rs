//! Two sides, ready to fight: what `fight`, `sim` and `odds` share.

mod bout;
mod lineup;
pub(crate) mod setting;
pub(crate) mod side;
mod stage;

use std::collections::{BTreeMap, HashSet};

use fracas_ir::{AttrId, CreatureId, Def, Pack};
use fracas_runtime::command::Spawn;
use fracas_runtime::{Name, Program, Refusal, probe};

pub(crate) use bout::Bout;
pub use bout::{Ending, fight_seed};
pub use lineup::First;
pub(crate) use lineup::Lineup;
pub use setting::Setting;
pub use side::Side;
pub(crate) use stage::Stage;

pub const DEFAULT_MAX_ROUNDS: u32 = 1_000;
const MOST_ROUNDS: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MatchupError {
    #[error("{0}")]
    Invalid(String),
    /// `known` is what a "did you mean" can choose from.
    #[error("there is no {kind} `{name}`")]
    Unknown { kind: &'static str, name: String, known: Vec<String> },
    #[error("{name} cannot spawn: {refusal}")]
    Spawn { name: Name, refusal: Refusal },
}

/// Nobody in it is a player.
#[derive(Clone)]
pub struct Matchup {
    program: Program,
    sides: [Side; 2],
    /// Side A's, then side B's.
    spawns: Vec<Spawn>,
    /// One for each attribute that is set.
    settings: Vec<Setting>,
    first: First,
    max_rounds: u32,
}

impl Matchup {
    pub fn new(program: &Program, sides: [Side; 2]) -> Result<Self, MatchupError> {
        let creatures: Vec<&str> =
            sides.iter().flat_map(|side| &side.creatures).map(String::as_str).collect();
        let mut spawns = Vec::new();
        for (seat, name) in entity_names(&creatures).into_iter().enumerate() {
            find::<_, CreatureId>("creature", &probe::pack(program).creatures, creatures[seat])?;
            let team = if seat < sides[0].creatures.len() { "a" } else { "b" };
            spawns.push(Spawn::new(name, creatures[seat]).team(team));
        }
        let (program, settings, first) = (program.clone(), Vec::new(), First::Alternate);
        Ok(Self { program, sides, spawns, settings, first, max_rounds: DEFAULT_MAX_ROUNDS })
    }

    /// A later setting of the same attribute replaces the earlier one or, if relative, builds on it.
    pub fn set(&mut self, setting: &Setting) -> Result<(), MatchupError> {
        let Setting { creature, attribute, .. } = setting;
        if !self.creatures().contains(&creature.as_str()) {
            let known = self.creatures().into_iter().map(str::to_owned).collect();
            let kind = "creature on either side named";
            return Err(MatchupError::Unknown { kind, name: creature.clone(), known });
        }
        let pack = self.pack();
        let pool = pack.pools.iter().find(|pool| pool.name == *attribute);
        if let Some(maximum) = pool.and_then(|pool| pool.max_attr) {
            let maximum = &pack[maximum].name;
            let why = format!("`{attribute}` is a pool; set its maximum, `{creature}.{maximum}`");
            return Err(MatchupError::Invalid(why));
        }
        find::<_, AttrId>("attribute", &pack.attributes, attribute)?;
        let same = |old: &&mut Setting| (&old.creature, &old.attribute) == (creature, attribute);
        match self.settings.iter_mut().find(same) {
            Some(old) => old.change = old.change.then(setting.change),
            None => self.settings.push(setting.clone()),
        }
        let own: Vec<_> = self.settings.iter().filter(|one| one.creature == *creature).collect();
        let bases = setting::bases(&self.program, creature, &own)?;
        for spawn in self.spawns.iter_mut().filter(|spawn| spawn.creature == **creature) {
            spawn.attributes = Some(bases.clone());
        }
        Ok(())
    }

    /// What the settings have made of a base.
    pub fn base(&self, creature: &str, attribute: &str) -> Option<f64> {
        let spawn = self.spawns.iter().find(|spawn| spawn.creature == *creature)?;
        spawn.attributes.as_ref()?.get(attribute).copied()
    }

    pub fn set_first(&mut self, first: First) {
        self.first = first;
    }

    pub fn first(&self) -> First {
        self.first
    }

    /// After this many, the fight is a draw.
    pub fn set_max_rounds(&mut self, rounds: u32) -> Result<(), MatchupError> {
        if !(1..=MOST_ROUNDS).contains(&rounds) {
            return Err(side::invalid(format!("a fight may last from 1 to {MOST_ROUNDS} rounds")));
        }
        self.max_rounds = rounds;
        Ok(())
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn sides(&self) -> &[Side; 2] {
        &self.sides
    }

    /// For each creature in the fight that has any, the rules that an importer left out.
    pub fn not_imported(&self) -> BTreeMap<String, Vec<String>> {
        let left_out = |name: &str| {
            let creature: CreatureId = fracas_ir::find(&self.pack().creatures, name)?;
            let mut meta: serde_json::Value =
                serde_json::from_str(self.pack()[creature].meta.as_ref()?).ok()?;
            let rules: Vec<String> =
                serde_json::from_value(meta.get_mut("not_imported")?.take()).ok()?;
            (!rules.is_empty()).then(|| (name.to_owned(), rules))
        };
        self.creatures().into_iter().filter_map(left_out).collect()
    }

    pub(crate) fn pack(&self) -> &Pack {
        probe::pack(&self.program)
    }

    pub fn spawns(&self) -> &[Spawn] {
        &self.spawns
    }

    /// Each once.
    fn creatures(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let all = self.spawns.iter().map(|spawn| spawn.creature.as_str());
        all.filter(|creature| seen.insert(*creature)).collect()
    }
}

pub(crate) fn find<T, Id: From<usize>>(
    kind: &'static str,
    section: &[Def<T>],
    name: &str,
) -> Result<Id, MatchupError> {
    fracas_ir::find(section, name).ok_or_else(|| {
        let known = section.iter().map(|def| def.name.clone()).collect();
        MatchupError::Unknown { kind, name: name.to_owned(), known }
    })
}

/// `orc`, or `goblin_1` and `goblin_2` where a creature appears more than once.
fn entity_names(creatures: &[&str]) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    creatures.iter().for_each(|creature| *counts.entry(creature).or_default() += 1);
    let mut numbers = BTreeMap::<&str, usize>::new();
    let name = |creature| {
        if counts[creature] == 1 {
            return String::from(creature);
        }
        let number = numbers.entry(creature).or_default();
        loop {
            *number += 1;
            let name = format!("{creature}_{number}");
            // Another creature in the fight may itself be called `goblin_1`.
            if counts.get(name.as_str()) != Some(&1) {
                return name;
            }
        }
    };
    creatures.iter().copied().map(name).collect()
}
