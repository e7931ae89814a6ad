//! What a pack shows of a number: how finely it goes, and how far.

use fracas_ir::{AttrId, Attribute, CreatureId, Def, FormulaId, ModifierOp, Pack, find};

use crate::matchup::quantity::{Unit, quantity};
use crate::matchup::side::invalid;
use crate::matchup::{Matchup, MatchupError, Subject};

pub(crate) struct Stat {
    pub value: f64,
    /// 1, or a power of ten under it for a fraction.
    pub step: f64,
    /// It is a pool, or the maximum of one.
    pub is_always_whole: bool,
    /// Either may be infinite.
    pub limits: [f64; 2],
}

impl Stat {
    pub fn new(matchup: &Matchup, subject: &Subject) -> Result<Self, MatchupError> {
        let (pack, value) = (matchup.pack(), matchup.value(subject)?);
        let attribute: Option<AttrId> = match subject {
            Subject::Stat { name, .. } => find(&pack.attributes, name),
            Subject::Constant(_) => None,
        };
        let Some(id) = attribute else {
            let bounds = matchup.bounds(subject)?;
            let limits = bounds.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
            return Ok(Self {
                value,
                step: step_for(&[value]),
                is_always_whole: bounds.is_some(),
                limits,
            });
        };
        let constant = |bound: Option<FormulaId>| pack[bound?].as_constant();
        let least = constant(pack[id].min).unwrap_or(f64::NEG_INFINITY);
        let most = constant(pack[id].max).unwrap_or(f64::INFINITY);
        let pools = pack.pools.iter().filter(|pool| pool.max_attr == Some(id));
        if let Some(is_vital) = pools.map(|pool| pool.vital).max() {
            let limits = [least.max(is_vital.into()), most];
            return Ok(Self { value, step: 1.0, is_always_whole: true, limits });
        }
        let step = match value.fract() == 0.0 {
            false => step_for(&[value]),
            true if most > 0.0 && most <= 1.0 => 0.01,
            true => step_for(&[written_values(pack, id), vec![value]].concat()),
        };
        Ok(Self { value, step, is_always_whole: false, limits: [least, most] })
    }
}

/// A hundredth for what looks like a chance, and a tenth for what looks like a multiplier.
fn step_for(values: &[f64]) -> f64 {
    let size = values.iter().fold(0.0, |size, value| value.abs().max(size));
    match size {
        _ if values.iter().all(|value| value.fract() == 0.0) => 1.0,
        10.0.. => 1.0,
        _ if size > 1.0 => 0.1,
        _ => leading_place(size).min(0.01),
    }
}

/// 0.001 for 0.0035.
pub(crate) fn leading_place(size: f64) -> f64 {
    format!("1e{}", (size.log10() + 1e-9).floor()).parse().unwrap_or(1.0)
}

/// The numbers that the pack gives an attribute as a base, or adds to it.
fn written_values(pack: &Pack, id: AttrId) -> Vec<f64> {
    let bases = pack.creatures.iter().flat_map(|creature| &creature.attributes);
    let bases = bases.filter(|base| base.0 == id).map(|base| base.1).chain([pack[id].base]);
    let of_items = pack.items.iter().flat_map(|item| &item.modifiers);
    let modifiers = pack.affects.iter().flat_map(|affect| &affect.modifiers).chain(of_items);
    let added = modifiers.filter(|it| it.attr == id && it.op == ModifierOp::Add).map(|it| it.value);
    bases.chain(added).filter_map(|formula| pack[formula].as_constant()).collect()
}

/// Those whose base is a number for this creature, or is given as one by any: so an armour class, but
/// not a modifier that is always worked out.
pub(crate) fn base_attributes<'a>(pack: &'a Pack, creature: &str) -> impl Iterator<Item = &'a str> {
    let own =
        find(&pack.creatures, creature).map_or(&[][..], |id: CreatureId| &pack[id].attributes);
    let is_base = move |&(index, attribute): &(usize, &Def<Attribute>)| {
        let is_it = |base: &&(AttrId, FormulaId)| base.0 == AttrId::from(index);
        let given = pack.creatures.iter().filter_map(|other| other.attributes.iter().find(is_it));
        let inherited = own.iter().all(|base| !is_it(&base)).then_some(attribute.base);
        given.map(|base| base.1).chain(inherited).any(|base| pack[base].as_constant().is_some())
    };
    pack.attributes.iter().enumerate().filter(is_base).map(|(_, attribute)| attribute.name.as_str())
}

/// What follows a colon in `orc.strength:2` or `0..1:0.05`, with what comes before.
pub(crate) fn split_step(text: &str) -> Result<(&str, Option<f64>), MatchupError> {
    let Some((before, step)) = text.split_once(':') else { return Ok((text, None)) };
    match quantity(step)? {
        (step, Unit::Plain) if step != 0.0 => Ok((before, Some(step))),
        _ => Err(invalid(format!("a step is a plain number other than 0, not `{}`", step.trim()))),
    }
}
