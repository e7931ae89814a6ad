//! Attributes that depend on themselves, or on too long a chain of others.

use std::collections::HashSet;

use fracas_ir::limits::ATTRIBUTE_CHAIN;
use fracas_ir::{AttrId, FormulaId, Instr, Pack};

use super::Analysis;
use super::graph::{Search, search};
use crate::codes::Code;
use crate::report::Problem;
use crate::wording::{cycle, quote};

/// A creature's replaced bases, in order of attribute.
type Bases<'a> = &'a [(AttrId, FormulaId)];

pub fn attributes_read(pack: &Pack, formula: FormulaId) -> impl Iterator<Item = usize> {
    pack[formula].code.iter().filter_map(|instr| match instr {
        Instr::Attr(_, attr) => Some(attr.index()),
        _ => None,
    })
}

fn replaced(bases: Bases, attr: usize) -> Option<FormulaId> {
    bases.binary_search_by_key(&attr, |(attr, _)| attr.index()).ok().map(|at| bases[at].1)
}

fn formulas(pack: &Pack, bases: Bases, attr: usize) -> impl Iterator<Item = FormulaId> + use<> {
    let attribute = &pack.attributes[attr];
    [replaced(bases, attr).or(Some(attribute.base)), attribute.min, attribute.max]
        .into_iter()
        .flatten()
}

/// Follows attributes to those that they read.
pub fn dependencies(pack: &Pack, bases: Bases, starts: impl Iterator<Item = usize>) -> Search {
    search(starts, |attr| {
        formulas(pack, bases, attr).flat_map(|id| attributes_read(pack, id)).collect()
    })
}

/// For each attribute, the most links in a chain of those that read it.
fn links_above(pack: &Pack, plain: &Search) -> Vec<usize> {
    let mut above = vec![0; pack.attributes.len()];
    for &attr in plain.order.iter().rev() {
        for read in formulas(pack, &[], attr).flat_map(|id| attributes_read(pack, id)) {
            above[read] = above[read].max(above[attr] + 1);
        }
    }
    above
}

impl Analysis<'_> {
    pub(super) fn attribute_chains(&mut self) {
        let (pack, all) = (self.pack, 0..self.pack.attributes.len());
        let plain = dependencies(pack, &[], all.clone());
        self.report_chains(&plain, &[]);
        let tallest = plain.heights.values().copied().max().unwrap_or(0);
        let above = links_above(pack, &plain);
        for creature in &pack.creatures {
            let bases = &creature.attributes[..];
            let reading =
                bases.iter().filter(|(_, base)| attributes_read(pack, *base).next().is_some());
            let mut own = dependencies(pack, bases, reading.map(|(attr, _)| attr.index()));
            // What reads a replaced base matters only if the two chains together could be too long.
            let may_be_too_long =
                |(&attr, height): (&usize, _)| above[attr] + height > ATTRIBUTE_CHAIN;
            if tallest <= ATTRIBUTE_CHAIN && own.heights.iter().any(may_be_too_long) {
                own = dependencies(pack, bases, all.clone());
            }
            if tallest <= ATTRIBUTE_CHAIN {
                self.report_chains(&own, bases);
            }
        }
    }

    /// For a creature, only what its own bases have a part in.
    fn report_chains(&mut self, found: &Search, bases: Bases) {
        let (pack, notes) = (self.pack, self.notes);
        let name = |attr: usize| pack.attributes[attr].name.as_str();
        let origin = |formula: FormulaId| notes.formulas[formula.index()].origin;
        for members in &found.cycles {
            let inside: HashSet<_> = members.iter().copied().collect();
            let links = members.iter().enumerate().flat_map(|(at, &attr)| {
                let is_own =
                    move |&id: &FormulaId| bases.is_empty() || Some(id) == replaced(bases, attr);
                formulas(pack, bases, attr).filter(is_own).map(move |id| (at, id))
            });
            let links = links
                .filter(|&(_, id)| attributes_read(pack, id).any(|read| inside.contains(&read)));
            let Some((first, link)) = links.min_by_key(|&(_, id)| origin(id).span) else {
                continue;
            };
            let in_order = (0..members.len()).map(|at| name(members[(first + at) % members.len()]));
            let message =
                format!("attributes depend on each other in a cycle: {}", cycle(in_order));
            let help = match members.len() == 1 && !bases.is_empty() {
                true => "this replaces the base, so it cannot read it: write the whole value",
                false => "give one of them a formula that does not read the others",
            };
            self.error(
                origin(link),
                Problem::new(Code::Cycle, origin(link).span, message).help(help),
            );
        }
        let is_first_past = |attr: &&usize| found.heights[*attr] == ATTRIBUTE_CHAIN + 1;
        for &attr in found.order.iter().filter(is_first_past).filter(|_| found.cycles.is_empty()) {
            let own = bases
                .iter()
                .map(|(_, base)| *base)
                .find(|&base| attributes_read(pack, base).next().is_some());
            let at = origin(own.unwrap_or(pack.attributes[attr].base));
            let message = format!(
                "the chain of attributes behind {} passes the limit of {ATTRIBUTE_CHAIN}",
                quote(name(attr))
            );
            self.error(
                at,
                Problem::new(Code::OverLimit, at.span, message)
                    .help("fold some steps of the chain into one formula"),
            );
        }
    }
}
