//! Which attributes are worked into plans, and so are part of a stance.
//!
//! One that is left out is only slower to read. One that keeps taking new values has plans bound anew
//! each time, which costs far more.

use std::collections::HashSet;

use fracas_ir::{AttrId, FormulaId, OpKind, Pack, find};

use super::{DamageTypeLink, attributes_read, mitigation_formulas};

/// Those that a swing may read, and those of other checks that no op changes.
pub(super) fn planned_attributes(pack: &Pack, damage_types: &[DamageTypeLink]) -> Vec<AttrId> {
    let is_written = written_attributes(pack);
    let mut all = read_by(pack, pack.checks.iter().flat_map(|check| check.formulas()));
    all.retain(|attr| !is_written[attr.index()]);
    all.extend(read_by(pack, swing_formulas(pack)));
    all.extend(damage_types.iter().filter_map(|link| link.soak));
    all.extend(find::<_, AttrId>(&pack.attributes, "attacks"));
    all
}

fn swing_formulas(pack: &Pack) -> impl Iterator<Item = FormulaId> {
    let profiles = pack.profiles.iter();
    let checks: HashSet<_> = (profiles.clone())
        .flat_map(|def| def.to_hit.iter().chain(&def.crit_check).chain(&def.avoidance))
        .collect();
    (checks.into_iter().flat_map(|&check| pack[check].formulas()))
        .chain(profiles.flat_map(|def| [def.damage_bonus, def.unarmed_dice]).flatten())
        .chain(pack.attacks.iter().flat_map(|attack| attack.formulas()))
        .chain(mitigation_formulas(pack))
}

/// Many may share a long formula, so each is gone through once.
fn read_by(pack: &Pack, formulas: impl Iterator<Item = FormulaId>) -> Vec<AttrId> {
    let formulas: HashSet<_> = formulas.collect();
    formulas.into_iter().flat_map(|formula| attributes_read(pack, formula)).collect()
}

/// By attribute: whether an op writes it, or one that it follows in any creature.
fn written_attributes(pack: &Pack) -> Vec<bool> {
    let mut gives = vec![Vec::new(); pack.formulas.len()];
    for (index, def) in pack.attributes.iter().enumerate() {
        for formula in [Some(def.base), def.min, def.max].into_iter().flatten() {
            gives[formula.index()].push(AttrId::from(index));
        }
    }
    for &(attr, formula) in pack.creatures.iter().flat_map(|def| &def.attributes) {
        gives[formula.index()].push(attr);
    }
    let mut readers = vec![Vec::new(); pack.attributes.len()];
    for formula in (0..gives.len()).filter(|&formula| !gives[formula].is_empty()) {
        attributes_read(pack, formula.into()).for_each(|attr| readers[attr.index()].push(formula));
    }

    let written = pack.ops.iter().filter_map(|op| match op.kind {
        OpKind::SetAttribute { attr, .. } | OpKind::ModifyAttribute { attr, .. } => Some(attr),
        _ => None,
    });
    let (mut left, mut is_written) = (Vec::from_iter(written), vec![false; pack.attributes.len()]);
    while let Some(attr) = left.pop() {
        is_written[attr.index()] = true;
        for formula in std::mem::take(&mut readers[attr.index()]) {
            left.append(&mut gives[formula]);
        }
    }
    is_written
}
