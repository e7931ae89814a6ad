//! What may harm the bearer of an affect.

use fracas_ir::{Affect, Aim, AttrId, FormulaId, Group, Handler, ModifierOp, OpKind, Pack};

use super::bounds::Bounds;

/// `outer` is whether the op around it runs on the bearer.
pub fn reaches_bearer(aim: Aim, outer: bool) -> bool {
    match aim {
        Aim::Target => outer,
        Aim::Actor => true,
        Aim::Area(area) => area.group == Group::Allies,
        Aim::Source | Aim::Other => false,
    }
}

/// How an op may harm the bearer, whatever the classes of affects turn out to be.
pub fn outright_risk(
    pack: &Pack,
    bounds: &Bounds,
    op: &OpKind,
    on_bearer: bool,
) -> Option<&'static str> {
    use OpKind::*;
    let worsens = |attr, op, amount| may_worsen(pack, bounds, attr, op, amount);
    if !on_bearer && !matches!(op, Lua(_)) {
        return None;
    }
    Some(match *op {
        Lua(_) => "runs Lua, which may do anything",
        DealDamage { .. } | Attack(_) => "may damage its bearer",
        Kill => "may kill its bearer",
        ModifyResource { amount, .. } => {
            (bounds.of(amount).low < 0.0).then_some("may lower its bearer's pool")?
        }
        SetResource { take_higher, .. } => {
            (!take_higher).then_some("may lower its bearer's pool")?
        }
        SetAttribute { attr, amount } => {
            worsens(attr, None, amount).then_some("may worsen its bearer's attribute")?
        }
        ModifyAttribute { attr, amount } => worsens(attr, Some(ModifierOp::Add), amount)
            .then_some("may worsen its bearer's attribute")?,
        WearItem { .. } => "may wear its bearer's item",
        InterruptAction | InterruptConcentration => "may interrupt its bearer",
        Lag { .. } | SetCooldown { .. } => "may hold its bearer back",
        SetTarget => "may turn its bearer on someone",
        ApplyAffect { magnitude, .. } => (bounds.or_zero(magnitude).low < 0.0)
            .then_some("may apply an affect with a negative magnitude")?,
        // These go by the class of what they remove.
        RemoveAffect { .. } | Dispel { .. } => return None,
        Heal { .. } | AddThreat { .. } | Disengage | Summon { .. } => return None,
        Act { .. } | Send { .. } | Emit { .. } | Read { .. } | Fail => return None,
        // The ops inside these are asked about in their turn.
        Sequence(_) | Combined(_) | Tagged { .. } | Repeat { .. } | Call(_) | Check(_) => {
            return None;
        }
        Either { .. } | If { .. } | Switch { .. } | Random(_) => return None,
    })
}

/// Of its own keys, apart from its ops.
pub fn signs_of_harm(pack: &Pack, bounds: &Bounds, affect: &Affect) -> Vec<String> {
    let mut signs: Vec<_> =
        affect.prevents.iter().map(|&tag| format!("it prevents `{}`", pack[tag])).collect();
    if affect.damage_taken_mult.iter().any(|taken| bounds.of(taken.factor).high > 1.0) {
        signs.push("a `damage_taken_mult` may be above 1".to_owned());
    }
    let worsening = affect
        .modifiers
        .iter()
        .filter(|each| may_worsen(pack, bounds, each.attr, Some(each.op), each.value));
    signs.extend(
        worsening.map(|modifier| format!("a modifier may worsen `{}`", pack[modifier.attr].name)),
    );
    if affect.handlers.iter().any(|handler| !matches!(handler, Handler::Ops(..))) {
        signs.push("it has Lua, which may do anything".to_owned());
    }
    signs
}

/// With no `op`, the value replaces the attribute's base.
fn may_worsen(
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
