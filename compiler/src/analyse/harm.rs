//! Which ops may harm the bearer of the affect that runs them.

use std::collections::HashSet;

use fracas_ir::{AffectId, Aim, AttrId, FormulaId, Group, ModifierOp, OpId, OpKind, Pack, Word};

use super::bounds::Bounds;

/// Why ops may harm their bearer: outright, or if some affect turns out to be harmful or not.
#[derive(Default)]
pub struct Risks {
    pub outright: Option<&'static str>,
    pub applies: Vec<AffectId>,
    pub removes: Vec<AffectId>,
    pub dispels: Vec<Option<Word>>,
}

/// Every op that `ops` lead to, once for each answer that `reaches` gives for it. `reaches` is told
/// an op's aim, and what it said of the op around it, starting from true.
pub fn reachable(
    pack: &Pack,
    ops: impl IntoIterator<Item = OpId>,
    reaches: impl Fn(Aim, bool) -> bool,
) -> Vec<(OpId, bool)> {
    let mut found: Vec<_> = ops.into_iter().map(|op| (op, reaches(pack[op].aim, true))).collect();
    let mut seen: HashSet<_> = found.iter().copied().collect();
    let mut next = 0;
    while let Some(&(op, outer)) = found.get(next) {
        let nested = pack[op].nested(pack).into_iter().map(|op| (op, reaches(pack[op].aim, outer)));
        found.extend(nested.filter(|&step| seen.insert(step)));
        next += 1;
    }
    found
}

fn reaches_bearer(aim: Aim, outer: bool) -> bool {
    match aim {
        Aim::Target => outer,
        Aim::Actor => true,
        Aim::Area(area) => area.group == Group::Allies,
        Aim::Source | Aim::Other => false,
    }
}

pub fn risks(pack: &Pack, bounds: &Bounds, ops: impl IntoIterator<Item = OpId>) -> Risks {
    use OpKind::*;
    let mut risks = Risks::default();
    for (op, on_bearer) in reachable(pack, ops, reaches_bearer) {
        let outright = match pack[op].kind {
            Lua(_) => "runs Lua, which may do anything",
            _ if !on_bearer => continue,
            DealDamage { .. } | Attack(_) => "may damage its bearer",
            Kill => "may kill its bearer",
            ModifyResource { amount, .. } if bounds.of(amount).low < 0.0 => {
                "may lower its bearer's pool"
            }
            SetResource { take_higher: false, .. } => "may lower its bearer's pool",
            SetAttribute { attr, amount } if may_worsen(pack, bounds, attr, None, amount) => {
                "may worsen its bearer's attribute"
            }
            ModifyAttribute { attr, amount }
                if may_worsen(pack, bounds, attr, Some(ModifierOp::Add), amount) =>
            {
                "may worsen its bearer's attribute"
            }
            WearItem { .. } => "may wear its bearer's item",
            InterruptAction | InterruptConcentration => "may interrupt its bearer",
            Lag { .. } | SetCooldown { .. } => "may hold its bearer back",
            SetTarget => "may turn its bearer on someone",
            ApplyAffect { magnitude, .. } if bounds.or_zero(magnitude).low < 0.0 => {
                "may apply an affect with a negative magnitude"
            }
            ApplyAffect { affect, .. } => {
                risks.applies.push(affect);
                continue;
            }
            RemoveAffect { affect, .. } => {
                risks.removes.push(affect);
                continue;
            }
            Dispel { category, .. } => {
                risks.dispels.push(category);
                continue;
            }
            _ => continue,
        };
        risks.outright.get_or_insert(outright);
    }
    risks
}

/// With no `op`, the value replaces the attribute's base.
pub fn may_worsen(
    pack: &Pack,
    bounds: &Bounds,
    attr: AttrId,
    op: Option<ModifierOp>,
    value: FormulaId,
) -> bool {
    let (value, range) = (bounds.of(value), bounds.attribute(attr));
    match (op, pack[attr].higher_is_worse) {
        (Some(ModifierOp::Add), false) => value.low < 0.0,
        (Some(ModifierOp::Add), true) => value.high > 0.0,
        (Some(ModifierOp::Mul), false) => value.low < 1.0,
        (Some(ModifierOp::Mul), true) => value.high > 1.0,
        (Some(ModifierOp::AtLeast), false) | (Some(ModifierOp::AtMost), true) => false,
        (Some(ModifierOp::AtMost) | None, false) => value.low < range.high,
        (Some(ModifierOp::AtLeast) | None, true) => value.high > range.low,
    }
}
