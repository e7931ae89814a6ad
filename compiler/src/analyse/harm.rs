//! What may harm the bearer of an affect.

use std::collections::HashSet;

use fracas_ir::{
    Affect, Aim, AttrId, Checkpoint, FormulaId, Group, Handler, KeptRoll, ModifierOp, OpId, OpKind,
    Pack, Parties, Quantity, Reaches, Reaction, Relation,
};

use super::bounds::Bounds;
use super::reach::Reach;

/// Tells which of the ops of affects may run on their bearers.
pub struct Bearers<'a> {
    pack: &'a Pack,
    /// The outermost ops of reactions whose default target is someone else.
    aimed_away: HashSet<OpId>,
    /// Ops for which `$other` may be the bearer.
    in_own_acts: HashSet<OpId>,
}

impl<'a> Bearers<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let all = || pack.affects.iter().flat_map(|affect| reactions(pack, affect).map(|it| it.1));
        let is_aimed_away = |reaction: &&Reaction| match reaction.against.is_named() {
            true => !reaction.against.holds(Relation::Oneself),
            false => reaction.by == Parties::only(Relation::Oneself),
        };
        let aimed_away =
            all().filter(is_aimed_away).flat_map(|it| it.ops.iter().copied()).collect();
        let own_acts = all().filter(|it| it.by.names_the_reactor()).map(|it| it.ops.clone());
        let in_own_acts = Reach::new(pack, own_acts, |_, _| true).ops;
        Self { pack, aimed_away, in_own_acts: in_own_acts.into_iter().map(|(op, _)| op).collect() }
    }

    /// `outer` is whether the op around it runs on the bearer.
    pub fn are_reached_by(&self, id: OpId, outer: bool) -> bool {
        if let OpKind::Field { reaches, .. } = self.pack[id].kind {
            return reaches != Reaches::Enemies;
        }
        match self.pack[id].aim {
            Aim::Target => outer && !self.aimed_away.contains(&id),
            Aim::Actor => true,
            Aim::Area(area) => matches!(area.group, Group::Allies | Group::All),
            Aim::Other => self.in_own_acts.contains(&id),
            Aim::Source => false,
        }
    }
}

pub fn reactions<'a>(
    pack: &'a Pack,
    affect: &'a Affect,
) -> impl Iterator<Item = (Checkpoint, &'a Reaction)> {
    affect.handlers.iter().filter_map(|handler| match *handler {
        Handler::ReactionOps(checkpoint, id) => Some((checkpoint, &pack[id])),
        Handler::Ops(..) | Handler::Script(..) | Handler::Reaction(..) => None,
    })
}

/// The bearer's part in a roll, a blow or a cast.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Acting,
    ActedAgainst,
}

impl Side {
    /// Whether a reaction may change a result against a bearer on this side.
    pub fn is_at_stake(self, checkpoint: Checkpoint, reaction: &Reaction) -> bool {
        match self {
            Self::Acting => reaction.by.names_the_reactor(),
            // There a blow can only shrink.
            Self::ActedAgainst => {
                reaction.against.names_the_reactor() && checkpoint != Checkpoint::OnDamageTaken
            }
        }
    }

    /// Whether an op may change the result for the worse.
    pub fn may_lose_by(self, bounds: &Bounds, op: &OpKind) -> bool {
        let acts = self == Self::Acting;
        let worsens = |&(key, value): &(Quantity, FormulaId)| {
            let (helps_who_acts, idle) = match key {
                Quantity::Boon | Quantity::Total | Quantity::Amount => (true, 0.0),
                Quantity::Mult => (true, 1.0),
                Quantity::Bane | Quantity::Dc => (false, 0.0),
            };
            let value = bounds.of(value);
            if helps_who_acts == acts { value.low < idle } else { value.high > idle }
        };
        let worse_roll = if acts { KeptRoll::Lower } else { KeptRoll::Higher };
        matches!(op, OpKind::Adjust(keys) if keys.iter().any(worsens))
            || matches!(op, OpKind::Reroll { keep } if *keep == worse_roll)
            || matches!((op, acts), (OpKind::Cancel, true) | (OpKind::AddDamage(_), false))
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
        Redirect => "may turn a blow on its bearer",
        Lag { .. } | SetCooldown { .. } | SetUses { .. } => "may hold its bearer back",
        SetTarget => "may turn its bearer on someone",
        ApplyAffect { magnitude, .. } => (bounds.or_zero(magnitude).low < 0.0)
            .then_some("may apply an affect with a negative magnitude")?,
        // These go by the class of what they give or remove.
        Field { .. } | RemoveAffect { .. } | Dispel { .. } => return None,
        // These go by the bearer's `Side`.
        Adjust(_) | Reroll { .. } | AddDamage(_) | Cancel => return None,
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
    if affect
        .handlers
        .iter()
        .any(|handler| matches!(handler, Handler::Script(..) | Handler::Reaction(..)))
    {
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
