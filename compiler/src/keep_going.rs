//! `--keep-going`: leaves out what is bad, and whatever needs it.

use std::collections::{HashMap, HashSet};

use crate::lower::{Notes, Owner, Part};
use crate::model::{DefId, Model};

/// Takes the bad definitions out of `model`, and gives the bad parts of profiles by name.
pub fn prune(model: &mut Model, notes: &Notes) -> HashSet<(String, Part)> {
    let mut needed_by: HashMap<DefId, Vec<Owner>> = HashMap::new();
    for reference in notes.references.iter().filter(|reference| reference.needed) {
        needed_by.entry(reference.to).or_default().extend(reference.origin.owner);
    }
    let mut bad = notes.spoiled.clone();
    let mut waiting: Vec<_> = bad.iter().copied().collect();
    while let Some(owner) = waiting.pop() {
        if owner.part == Part::Whole {
            let dependents = needed_by.remove(&owner.def).unwrap_or_default();
            waiting.extend(dependents.into_iter().filter(|&dependent| bad.insert(dependent)));
        }
    }
    let parts = bad.iter().filter(|owner| owner.part != Part::Whole);
    let parts = parts.map(|owner| (model.name(owner.def).value.clone(), owner.part)).collect();
    model.retain(|def| !bad.contains(&Owner { def, part: Part::Whole }));
    parts
}
