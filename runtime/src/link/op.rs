//! Ops, with what running one would otherwise have to look up.

use fracas_ir::{
    AffectId, Aim, DamagePart, DamageTypeId, FormulaId, Op, OpKind, Pack, PoolId, Scope, Word,
};

use super::{Formulas, Named, Number, Text, price, values_read};

pub(crate) struct OpLink {
    pub aim: Aim,
    pub kind: OpKind,
    /// It is aimed at the run's target, and reads no stored value.
    pub is_direct: bool,
    /// The `when` of an `if`, or the amount of a blow or a heal.
    pub number: Number,
    /// The values that must be set for it to run.
    pub values_read: Box<[Word]>,
    /// It fails, evaluating nothing, if its target has died in the run.
    pub needs_its_target: bool,
    /// Of the amount of a blow or a heal.
    pub scale: Scale,
    pub blow: Option<Box<BlowLink>>,
    pub text: Text,
    pub price: u32,
}

/// What multiplies an amount: as much of `$magnitude` as it does not name itself.
#[derive(Default)]
#[repr(u8)]
pub(crate) enum Scale {
    #[default]
    None,
    Magnitude,
    /// Without the run's own stacks, if they are among these.
    MagnitudeButFor(Box<[(Scope, AffectId)]>),
}

impl Scale {
    fn of(pack: &Pack, amount: FormulaId, fixed: bool) -> Self {
        match Named::by(pack, amount) {
            named if fixed || named.magnitude => Self::None,
            named if named.stacks.is_empty() => Self::Magnitude,
            named => Self::MagnitudeButFor(named.stacks[..].into()),
        }
    }
}

/// The keys of a `deal_damage`.
pub(crate) struct BlowLink {
    pub damage_type: Option<DamageTypeId>,
    pub pool: Option<PoolId>,
    pub tags: Box<[Word]>,
    pub never_critical: bool,
    pub plus: Box<[(DamagePart, Scale)]>,
}

impl BlowLink {
    fn of(pack: &Pack, kind: &OpKind) -> Option<Self> {
        let OpKind::DealDamage {
            damage_type,
            resource,
            ref tags,
            fixed,
            never_critical,
            ref plus,
            ..
        } = *kind
        else {
            return None;
        };
        let plus = plus.iter().map(|part| (*part, Scale::of(pack, part.amount, fixed))).collect();
        Some(Self { damage_type, pool: resource, tags: tags[..].into(), never_critical, plus })
    }
}

impl OpLink {
    pub(super) fn new(pack: &Pack, formulas: &Formulas, op: &Op) -> Self {
        let (mut scale, mut text) = Default::default();
        match &op.kind {
            OpKind::DealDamage { amount, fixed, .. } | OpKind::Heal { amount, fixed, .. } => {
                scale = Scale::of(pack, *amount, *fixed)
            }
            OpKind::Act { text: written, .. } | OpKind::Send { text: written } => {
                text = Text::new(written)
            }
            _ => {}
        }
        let number = match op.kind {
            OpKind::DealDamage { amount: formula, .. }
            | OpKind::Heal { amount: formula, .. }
            | OpKind::If { when: formula, .. } => formulas.written(formula),
            _ => Number::ZERO,
        };
        let own = op.formulas(pack);
        let values_read = values_read(pack, &own);
        Self {
            aim: op.aim,
            kind: op.kind.clone(),
            is_direct: matches!(op.aim, Aim::Target) && values_read.is_empty(),
            number,
            values_read,
            needs_its_target: needs_its_target(&op.kind),
            scale,
            blow: BlowLink::of(pack, &op.kind).map(Box::new),
            text,
            price: formulas
                .price(own)
                .saturating_add(own_price(pack, &op.kind))
                .saturating_add(price::OP),
        }
    }
}

fn needs_its_target(kind: &OpKind) -> bool {
    use OpKind::*;
    match kind {
        DealDamage { .. } | Heal { .. } | ModifyResource { .. } | SetResource { .. } => true,
        SetAttribute { .. } | ModifyAttribute { .. } | ApplyAffect { .. } => true,
        RemoveAffect { .. } | Dispel { .. } | Attack(_) | Check(_) | AddThreat { .. } => true,
        WearItem { .. } | InterruptAction | InterruptConcentration | Lag { .. } => true,
        SetCooldown { .. } | SetTarget | Disengage | Kill | Send { .. } => true,
        SetUses { .. } | Redirect => true,
        Summon { .. } | Act { .. } | Emit { .. } | Lua(_) | Field { .. } => false,
        Adjust(_) | Reroll { .. } | AddDamage(_) | Cancel => false,
        Sequence(_) | Combined(_) | Either { .. } | If { .. } | Read { .. } | Switch { .. } => {
            false
        }
        Random(_) | Repeat { .. } | Call(_) | Tagged { .. } | Fail => false,
    }
}

/// The price of what it tells, and of going through its lists and its text, which may be as long as a pack.
fn own_price(pack: &Pack, kind: &OpKind) -> u32 {
    use OpKind::*;
    match kind {
        DealDamage { tags, plus, .. } => {
            (price::EVENTS * (1 + plus.len() as u32)).saturating_add(price::each(tags.len()))
        }
        Heal { .. } | ApplyAffect { .. } => price::EVENTS,
        Tagged { tags, .. } => price::each(tags.len()),
        Call(ability) => price::each(pack[*ability].tags.len()),
        Check(check) => price::each(pack[*check].bands.len() + pack[*check].tags.len()),
        Act { text, message: Some(message), values, .. } => {
            let keys = values.iter().map(|value| value.0.as_str());
            price::text(text.len()).saturating_add(price::custom_event(message, keys))
        }
        Act { text, .. } | Send { text } => price::text(text.len()),
        Emit { name, values } => {
            price::custom_event(name, values.iter().map(|value| value.0.as_str()))
        }
        Switch { cases, .. } => price::scan(cases.len()),
        Random(choices) => price::scan(choices.len()),
        ModifyResource { .. } | SetResource { .. } | SetAttribute { .. } => 0,
        ModifyAttribute { .. } | RemoveAffect { .. } | Dispel { .. } => 0,
        Attack(_) | AddThreat { .. } | WearItem { .. } | InterruptAction => 0,
        InterruptConcentration | Lag { .. } | SetCooldown { .. } | SetTarget | Disengage => 0,
        Summon { .. } | Kill | Lua(_) | Sequence(_) | Combined(_) | Either { .. } => 0,
        If { .. } | Read { .. } | Repeat { .. } | Fail | SetUses { .. } | Field { .. } => 0,
        Adjust(_) | Reroll { .. } | AddDamage(_) | Cancel | Redirect => 0,
    }
}
