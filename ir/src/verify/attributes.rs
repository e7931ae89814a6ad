//! Attributes are pure and form no cycle, whichever bases a creature replaces.
//!
//! The graph's nodes are the attributes and then the formulas, so that a formula which many
//! attributes share is read once. One link of a chain is therefore two edges.

use super::{
    Verdict, VerifyError,
    code::Traits,
    graph::{Cycle, Heights},
    require,
};
use crate::{AttrId, FormulaId, Instr, Pack, limits};

pub(super) fn verify(pack: &Pack, formulas: &[Traits]) -> Verdict {
    let fit = |id: FormulaId| formulas[id.index()].fit_for_an_attribute;
    let nodes = pack.attributes.len() + pack.formulas.len();

    let plain = Bases { pack, replaced: &[] };
    let mut usual = Heights::new(nodes);
    for (node, attribute) in pack.attributes.iter().enumerate() {
        let pure = plain.formulas(node).all(fit);
        require!(pure, "attribute `{}` reads more than attributes and tags", attribute.name);
        plain.measure(node, &mut usual)?;
    }

    let mut own = Heights::new(nodes);
    for creature in &pack.creatures {
        let in_creature =
            |reason| VerifyError(format!("in creature `{}`, {reason}", creature.name));
        let bases = Bases { pack, replaced: &creature.attributes };
        for &(attr, base) in &creature.attributes {
            require!(
                fit(base),
                "a base of `{}` reads more than attributes and tags",
                creature.name
            );
            // Every other edge leads downhill, so a cycle must pass through one that does not.
            if plain.measure(bases.node(base), &mut usual)? >= usual.known(attr.index()) {
                bases.measure(attr.index(), &mut own).map_err(in_creature)?;
            }
        }
        own.forget();
    }
    Ok(())
}

struct Bases<'a> {
    pack: &'a Pack,
    replaced: &'a [(AttrId, FormulaId)],
}

impl Bases<'_> {
    fn node(&self, formula: FormulaId) -> usize {
        self.pack.attributes.len() + formula.index()
    }

    fn formulas(&self, attr: usize) -> impl Iterator<Item = FormulaId> + use<> {
        let attribute = &self.pack.attributes[attr];
        let found = self.replaced.binary_search_by_key(&attr, |(id, _)| id.index());
        let base = found.map_or(attribute.base, |at| self.replaced[at].1);
        [Some(base), attribute.min, attribute.max].into_iter().flatten()
    }

    fn children(&self, node: usize, children: &mut Vec<usize>) {
        let Some(formula) = node.checked_sub(self.pack.attributes.len()) else {
            return children.extend(self.formulas(node).map(|id| self.node(id)));
        };
        children.extend(self.pack.formulas[formula].code.iter().filter_map(|instr| match instr {
            Instr::Attr(_, read) => Some(read.index()),
            _ => None,
        }));
    }

    fn measure(&self, node: usize, heights: &mut Heights) -> Verdict<usize> {
        let name = |node: usize| match self.pack.attributes.get(node) {
            Some(attribute) => format!("attribute `{}`", attribute.name),
            None => "a base".to_owned(),
        };
        let height = heights
            .measure(node, |node, children| self.children(node, children))
            .map_err(|Cycle(member)| VerifyError(format!("{} depends on itself", name(member))))?;
        require!(height / 2 <= limits::ATTRIBUTE_CHAIN, "{} heads too long a chain", name(node));
        Ok(height)
    }
}
