//! What all of one creature share: the order that their attributes are worked out in, and the values
//! that they start with.

use std::sync::Arc;

use fracas_ir::{AttrId, CreatureId, FormulaId, Pack, Query, math};

use super::{Basis, Formulas, Read, fold, price};

/// Made when the first of its kind spawns, so that memory follows the creatures in use.
pub(crate) struct Kind {
    pub attributes: Vec<Derivation>,
    pub tag_readers: Vec<AttrId>,
    /// Every value with no modifier on.
    pub row: Arc<[f64]>,
    /// Those that were not a number here, and so must fault at each spawn.
    pub faulty: Vec<AttrId>,
}

/// How one attribute of a creature is worked out.
pub(crate) struct Derivation {
    pub base: FormulaId,
    /// That, if it is a constant.
    pub constant: Option<f64>,
    /// Its place in an order that has it after all that it reads.
    pub rank: u32,
    /// The attributes that read it.
    pub readers: Vec<AttrId>,
    pub price: u32,
}

impl Kind {
    pub fn new(pack: &Pack, formulas: &Formulas, creature: CreatureId) -> Self {
        let bases = pack.attributes.iter().map(|def| def.base);
        let mut attributes: Vec<_> = bases
            .map(|base| Derivation { base, constant: None, rank: 0, readers: Vec::new(), price: 0 })
            .collect();
        for &(attr, base) in &pack[creature].attributes {
            attributes[attr.index()].base = base;
        }

        let (mut tag_readers, mut unknown_inputs) = (Vec::new(), vec![0usize; attributes.len()]);
        for (index, def) in pack.attributes.iter().enumerate() {
            let own = [Some(attributes[index].base), def.min, def.max].into_iter().flatten();
            attributes[index].constant = formulas.get(attributes[index].base).as_constant();
            attributes[index].price = formulas.price(own.clone()).saturating_add(1);
            for read in own.flat_map(|formula| Read::all(&pack[formula].code)) {
                if let Basis::Attribute(_, input) = read.basis() {
                    attributes[input.index()].readers.push(index.into());
                    unknown_inputs[index] += 1;
                } else {
                    tag_readers.push(index.into());
                }
            }
        }

        let mut order: Vec<usize> =
            (0..attributes.len()).filter(|&attr| unknown_inputs[attr] == 0).collect();
        let mut next = 0;
        while let Some(&attr) = order.get(next) {
            let derivation = &mut attributes[attr];
            derivation.rank = next as u32;
            derivation.price =
                derivation.price.saturating_add(price::scan(derivation.readers.len()));
            next += 1;
            for reader in &derivation.readers {
                unknown_inputs[reader.index()] -= 1;
                if unknown_inputs[reader.index()] == 0 {
                    order.push(reader.index());
                }
            }
        }

        let (row, faulty) = starting_values(pack, creature, &attributes, &order);
        Self { attributes, tag_readers, row: row.into(), faulty }
    }
}

fn starting_values(
    pack: &Pack,
    creature: CreatureId,
    attributes: &[Derivation],
    order: &[usize],
) -> (Vec<f64>, Vec<AttrId>) {
    let (mut row, mut faulty) = (vec![0.0; attributes.len()], Vec::new());
    for &attr in order {
        let known = |read| match read {
            Read::Attr(_, input) | Read::Initiative(_, input) => Some(row[input.index()]),
            Read::Query(_, Query::HasTag(tag)) => {
                Some(math::number(pack[creature].tags.contains(&tag)))
            }
            // The verifier lets an attribute read nothing else.
            _ => None,
        };
        let work_out = |formula| fold(pack, formula, known).as_constant().unwrap_or(f64::NAN);
        let def = &pack.attributes[attr];
        let (min, max) = (def.min.map_or(f64::MIN, work_out), def.max.map_or(f64::MAX, work_out));
        let value = math::clamp(work_out(attributes[attr].base), min, max);
        if value.is_nan() {
            faulty.push(AttrId::from(attr));
        } else {
            row[attr] = value;
        }
    }
    (row, faulty)
}
