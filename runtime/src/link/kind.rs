//! A creature's attributes: the order they are worked out in, and the values its kind starts with.

use std::sync::Arc;

use fracas_ir::{AttrId, CreatureId, FormulaId, Instr, Pack, Query, math};

use super::machine;

/// Made when the first of its kind spawns, so that memory follows the creatures in use.
pub(crate) struct Kind {
    pub bases: Vec<FormulaId>,
    /// Each attribute's place in an order that has it after all that it reads.
    pub rank: Vec<u32>,
    /// For each attribute, those that read it.
    pub readers: Vec<Vec<AttrId>>,
    pub tag_readers: Vec<AttrId>,
    /// Every value with no modifier on, shared by all of its kind.
    pub row: Arc<[f64]>,
    /// Those that were not a number here, and so must fault at each spawn.
    pub faulty: Vec<AttrId>,
}

impl Kind {
    pub fn new(pack: &Pack, creature: CreatureId) -> Self {
        let count = pack.attributes.len();
        let mut bases: Vec<FormulaId> = pack.attributes.iter().map(|def| def.base).collect();
        for &(attr, base) in &pack[creature].attributes {
            bases[attr.index()] = base;
        }

        let mut readers = vec![Vec::new(); count];
        let mut tag_readers = Vec::new();
        let mut unknown_inputs = vec![0usize; count];
        for (index, def) in pack.attributes.iter().enumerate() {
            let formulas = [Some(bases[index]), def.min, def.max].into_iter().flatten();
            for instr in formulas.flat_map(|formula| &pack[formula].code) {
                match instr {
                    Instr::Attr(_, input) => {
                        readers[input.index()].push(AttrId::from(index));
                        unknown_inputs[index] += 1;
                    }
                    Instr::Query(..) => tag_readers.push(AttrId::from(index)),
                    _ => {}
                }
            }
        }

        let mut order: Vec<usize> = (0..count).filter(|&attr| unknown_inputs[attr] == 0).collect();
        let mut rank = vec![0; count];
        let mut next = 0;
        while let Some(&attr) = order.get(next) {
            rank[attr] = next as u32;
            next += 1;
            for reader in &readers[attr] {
                unknown_inputs[reader.index()] -= 1;
                if unknown_inputs[reader.index()] == 0 {
                    order.push(reader.index());
                }
            }
        }

        let (row, faulty) = starting_values(pack, creature, &bases, &order);
        Self { bases, rank, readers, tag_readers, row: row.into(), faulty }
    }
}

fn starting_values(
    pack: &Pack,
    creature: CreatureId,
    bases: &[FormulaId],
    order: &[usize],
) -> (Vec<f64>, Vec<AttrId>) {
    let mut row = vec![0.0; bases.len()];
    let mut faulty = Vec::new();
    for &attr in order {
        let def = &pack.attributes[attr];
        let work_out = |formula: FormulaId| {
            machine::execute(&pack[formula].code, |instr, _| match instr {
                Instr::Attr(_, input) => row[input.index()],
                Instr::Query(_, Query::HasTag(tag)) => {
                    math::number(pack[creature].tags.contains(tag))
                }
                _ => 0.0,
            })
        };
        let min = def.min.map_or(f64::MIN, work_out);
        let max = def.max.map_or(f64::MAX, work_out);
        let value = math::clamp(work_out(bases[attr]), min, max);
        if value.is_nan() {
            faulty.push(AttrId::from(attr));
        } else {
            row[attr] = value;
        }
    }
    (row, faulty)
}
