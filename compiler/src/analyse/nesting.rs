//! Ops that call themselves, or that nest too deep.

use fracas_ir::limits::OP_NESTING;
use fracas_ir::{AbilityId, CheckId, OpId, OpKind, Pack};

use super::Analysis;
use super::graph::search;
use crate::codes::Code;
use crate::report::Problem;
use crate::wording::cycle;

/// Ops that may be run from many places.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callee {
    Ability(AbilityId),
    NamedCheck(CheckId),
}

impl Callee {
    pub fn of(pack: &Pack, op: &OpKind) -> Option<Self> {
        match *op {
            OpKind::Call(ability) => Some(Self::Ability(ability)),
            OpKind::Check(check) if check.index() < pack.named_checks.len() => {
                Some(Self::NamedCheck(check))
            }
            _ => None,
        }
    }

    pub fn name(self, pack: &Pack) -> &str {
        match self {
            Self::Ability(ability) => &pack[ability].name,
            Self::NamedCheck(check) => &pack.named_checks[check.index()].name,
        }
    }

    /// In the graph, the ops come first, then the abilities, then the named checks.
    fn node(self, pack: &Pack) -> usize {
        match self {
            Self::Ability(ability) => pack.ops.len() + ability.index(),
            Self::NamedCheck(check) => pack.ops.len() + pack.abilities.len() + check.index(),
        }
    }

    fn at(pack: &Pack, node: usize) -> Option<Self> {
        let ability = node.checked_sub(pack.ops.len())?;
        Some(match ability.checked_sub(pack.abilities.len()) {
            Some(check) => Self::NamedCheck(check.into()),
            None => Self::Ability(ability.into()),
        })
    }
}

fn edges(pack: &Pack, node: usize) -> Vec<usize> {
    let ops = match Callee::at(pack, node) {
        Some(Callee::Ability(ability)) => pack[ability].on_resolve.clone(),
        Some(Callee::NamedCheck(check)) => {
            pack[check].bands.iter().flat_map(|band| band.ops.clone()).collect()
        }
        None => match Callee::of(pack, &pack.ops[node].kind) {
            Some(callee) => return vec![callee.node(pack)],
            None => pack.ops[node].nested(pack),
        },
    };
    ops.into_iter().map(OpId::index).collect()
}

impl Analysis<'_> {
    /// Gives every ability and named check, each after those that it runs.
    pub(super) fn nesting(&mut self) -> Vec<Callee> {
        let pack = self.pack;
        let nodes = pack.ops.len() + pack.abilities.len() + pack.named_checks.len();
        let found = search(0..nodes, |node| edges(pack, node));
        for members in &found.cycles {
            self.recursion(members);
        }
        // How many levels each op has with those under it; a callee is no level of its own.
        let mut levels = vec![0; nodes];
        for &node in &found.order {
            let below = edges(pack, node).into_iter().map(|next| levels[next]);
            levels[node] = below.max().unwrap_or(0) + usize::from(node < pack.ops.len());
        }
        for (note, _) in
            self.notes.ops.iter().zip(&levels).filter(|(_, levels)| **levels == OP_NESTING + 2)
        {
            if found.cycles.is_empty() {
                let message = format!("op nesting passes the limit of {OP_NESTING}");
                let problem = Problem::new(Code::OverLimit, note.origin.span, message)
                    .label("too much is nested in this");
                self.error(note.origin, problem.help("list ops one after another in place of nesting them; `call` counts as a level"));
            }
        }
        found.order.into_iter().filter_map(|node| Callee::at(pack, node)).collect()
    }

    fn recursion(&mut self, members: &[usize]) {
        let (pack, notes) = (self.pack, self.notes);
        let call =
            |&node: &usize| Some((notes.ops.get(node)?, Callee::of(pack, &pack.ops[node].kind)?));
        let calls: Vec<_> = members.iter().filter_map(call).collect();
        let Some(first) = (0..calls.len()).min_by_key(|&at| calls[at].0.callee) else { return };
        // The call before the first names the definition that holds the first.
        let names = (0..calls.len())
            .map(|at| calls[(first + calls.len() - 1 + at) % calls.len()].1.name(pack));
        let (note, _) = calls[first];
        let problem = Problem::new(
            Code::RecursiveCall,
            note.callee,
            format!("this call is recursive, in the cycle {}", cycle(names)),
        );
        self.error(
            note.origin,
            problem.help("nothing may run itself, even under a condition: use `repeat` for a loop"),
        );
    }
}
