//! What an op needs to know of the pools and affects that it names.

use std::collections::{HashMap, HashSet};

use super::values::{is_set, positive};
use super::world::World;
use crate::Result;
use crate::fields::Fields;
use crate::section::Section;

#[derive(Clone, Copy, PartialEq)]
pub enum Stacking {
    Refresh,
    Stack,
    Extend,
    Ignore,
    Highest,
}

pub struct Affect<'a> {
    pub reference: &'a str,
    pub category: Option<&'a str>,
    pub stacking: Stacking,
    /// The most stacks, which is 1 unless it stacks.
    pub max_stacks: f64,
    pub per_source: bool,
    pub dispellable: bool,
    pub on_room: bool,
    /// In pulses; with none, it never ends.
    pub duration: Option<f64>,
    pub level: f64,
    pub rungs: usize,
    pub concentration: bool,
    pub suspends_death: bool,
    pub ticks: bool,
    pub tags: Vec<&'a str>,
    pub grants_immunity: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Pool {
    /// One without takes no blows, and is never depleted.
    pub has_maximum: bool,
    pub vital: bool,
}

#[derive(Default)]
pub struct Catalogue<'a> {
    pub affects: Vec<Affect<'a>>,
    places: HashMap<&'a str, usize>,
    /// For each ref, category and tag, the affects that an immunity to it covers.
    covered: HashMap<&'a str, Vec<usize>>,
    /// For each tag, the affects that prevent it toward their source.
    pub barring: HashMap<&'a str, Vec<&'a str>>,
    pub suspending: Vec<&'a str>,
    pub has_concentration: bool,
    pub pools: HashMap<&'a str, Pool>,
    /// The vital pool that says it is, or else the first by name.
    pub primary_pool: Option<&'a str>,
    pub ability_tags: HashSet<&'a str>,
    /// The affects that items give.
    pub worn: HashSet<&'a str>,
}

impl<'a> Catalogue<'a> {
    pub fn new(world: &World<'a>) -> Result<Self> {
        let mut all = Self::default();
        for (reference, entry) in world.all(Section::Affect) {
            all.add_affect(reference, entry)?;
        }
        let mut vital = Vec::new();
        for (reference, entry) in world.all(Section::Pool) {
            let has_maximum = entry.text("max_attr")?.is_some() && !is_set(entry, "absorb")?;
            let pool = Pool { has_maximum, vital: is_set(entry, "vital")? && has_maximum };
            let secondary = !is_set(entry, "primary")?;
            vital.extend(pool.vital.then_some((secondary, reference)));
            all.pools.insert(reference, pool);
        }
        all.primary_pool = vital.iter().min().map(|(_, reference)| *reference);
        for (_, ability) in world.all(Section::Ability) {
            all.ability_tags.extend(tags_of(ability)?);
        }
        for (_, item) in world.all(Section::Item) {
            if let Some(wearable) = item.child("wearable")? {
                all.worn.extend(wearable.texts("equip_affects")?);
            }
        }
        Ok(all)
    }

    fn add_affect(&mut self, reference: &'a str, entry: &Fields<'a>) -> Result<()> {
        let stacking = match entry.text("stacking")? {
            Some("stack") => Stacking::Stack,
            Some("extend") => Stacking::Extend,
            Some("ignore") => Stacking::Ignore,
            Some("highest") => Stacking::Highest,
            _ => Stacking::Refresh,
        };
        let max_stacks = positive(entry, "max_stacks")?.filter(|_| stacking == Stacking::Stack);
        let mut affect = Affect {
            reference,
            category: entry.text("category")?,
            stacking,
            max_stacks: max_stacks.unwrap_or(1.0),
            per_source: entry.text("stack_scope")? != Some("target"),
            dispellable: is_set(entry, "dispellable")?,
            on_room: entry.text("scope")? == Some("room"),
            duration: Some(1.0),
            level: 0.0,
            rungs: 0,
            concentration: false,
            suspends_death: false,
            ticks: false,
            tags: Vec::new(),
            grants_immunity: Vec::new(),
        };
        if let Some(body) = entry.child("body")? {
            let pulses = positive(&body, "duration")?.unwrap_or(1.0);
            affect.duration = (body.text("duration_kind")? != Some("indefinite")).then_some(pulses);
            affect.level = body.number("level")?.unwrap_or(0.0);
            affect.rungs = body.children("rungs")?.len();
            affect.concentration = is_set(&body, "concentration")?;
            affect.suspends_death = is_set(&body, "suspends_death")?;
            affect.tags = body.texts("tags")?;
            affect.grants_immunity = body.texts("grants_immunity")?;
            if let Some(tick) = body.child("tick")? {
                affect.ticks = !tick.children("on_tick")?.is_empty();
            }
            for tag in body.texts("prevents_source")? {
                self.barring.entry(tag).or_default().push(reference);
            }
        }
        for word in affect.words() {
            self.covered.entry(word).or_default().push(self.affects.len());
        }
        self.suspending.extend(affect.suspends_death.then_some(reference));
        self.has_concentration |= affect.concentration;
        self.places.insert(reference, self.affects.len());
        self.affects.push(affect);
        Ok(())
    }

    pub fn affect(&self, reference: &str) -> Option<&Affect<'a>> {
        self.affects.get(*self.places.get(reference)?)
    }

    pub fn covered_by(&self, word: &str) -> impl Iterator<Item = &Affect<'a>> {
        self.covered.get(word).into_iter().flatten().map(|&place| &self.affects[place])
    }
}

impl<'a> Affect<'a> {
    /// What an immunity to it may name.
    fn words(&self) -> impl Iterator<Item = &'a str> {
        [self.reference].into_iter().chain(self.category).chain(self.tags.iter().copied())
    }

    /// Whether one instance may have several stacks here, where a rung is a stack too.
    pub fn stacks_up(&self) -> bool {
        self.max_stacks > 1.0 || self.rungs > 0
    }
}

/// The tags whose prevention refuses an ability.
pub fn tags_of<'a>(ability: &Fields<'a>) -> Result<Vec<&'a str>> {
    let mut tags = ability.texts("tags")?;
    if let Some(requires) = ability.child("requires")? {
        tags.extend(requires.texts("not_prevented")?);
    }
    let mut seen = HashSet::new();
    tags.retain(|tag| seen.insert(*tag));
    Ok(tags)
}
