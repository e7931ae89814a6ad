//! What a saved scenario expects of an entity.

use std::collections::BTreeMap;

use fracas_runtime::EntityView;

use super::words::is_name;

/// What can be expected of one entity, by the formula that reads it. What is absent reads 0.
pub type Facts = BTreeMap<String, f64>;

const DEAD: &str = "is_dead()";

pub fn facts(entity: Option<EntityView>) -> Facts {
    let Some(entity) = entity.filter(|entity| !entity.is_dead()) else {
        return Facts::from([(DEAD.to_owned(), 1.0)]);
    };
    let mut facts = Facts::new();
    let mut add = |formula: String, value: f64| *facts.entry(formula).or_default() += value;
    entity.pools().for_each(|(name, pool)| add(name.to_owned(), pool.value as f64));
    entity.attributes().for_each(|(name, value)| add(name.to_owned(), value));
    entity.affects().for_each(|on| add(format!("stacks({})", on.affect), on.stacks.into()));
    for (affect, left) in entity.affects().filter_map(|on| Some((on.affect, on.absorbs?))) {
        add(format!("absorbs({affect})"), left as f64);
    }
    entity.items().for_each(|held| add(format!("count({})", held.item), held.count as f64));
    let uses = entity.abilities().filter_map(|name| Some((name, entity.uses(name)?.left)));
    uses.for_each(|(name, left)| add(format!("uses({name})"), left as f64));
    add("deaths()".to_owned(), entity.deaths().into());
    add("is_fighting()".to_owned(), entity.target().is_some().into());
    add("is_busy()".to_owned(), entity.action_state().kind().is_some().into());
    if is_name(entity.room()) {
        add(format!("in_room({})", entity.room()), 1.0);
    }
    facts
}

/// An expectation for each fact that changed.
pub fn differences(name: &str, old: &Facts, new: &Facts) -> Vec<String> {
    let read = |facts: &Facts, formula: &str| facts.get(formula).copied().unwrap_or(0.0);
    let is_truth = |formula: &str| {
        formula.ends_with(')') && (formula.starts_with("is_") || formula.starts_with("in_room"))
    };
    // Of the dead, and of those just back, only that is said.
    let is_only_life = old.contains_key(DEAD) || new.contains_key(DEAD);
    let formulas = new.keys().chain(old.keys().filter(|formula| !new.contains_key(*formula)));
    let changed = formulas.filter(|formula| {
        read(old, formula) != read(new, formula) && (!is_only_life || *formula == DEAD)
    });
    let expectation = |formula: &String| match read(new, formula) {
        0.0 if is_truth(formula) => format!("not ${name}.{formula}"),
        _ if is_truth(formula) => format!("${name}.{formula}"),
        value => format!("${name}.{formula} == {value}"),
    };
    changed.map(expectation).collect()
}
