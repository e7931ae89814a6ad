//! Which ops run under which lists of ops.
//!
//! An ability or a named check is entered once however many ops run it, and the way back up is used
//! up as it is followed, so that asking about every op costs no more than the program's size.

use std::collections::HashMap;

use fracas_ir::{OpId, Pack};

use super::nesting::Callee;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// One of the lists that the search began with.
    Root(usize),
    Op(OpId, bool),
    Callee(Callee, bool),
}

pub struct Reach {
    /// Each op once for each answer that it can get, nearest first.
    pub ops: Vec<(OpId, bool)>,
    above: HashMap<Place, Vec<Place>>,
}

impl Reach {
    /// `answer` is told an op, and what it said of the op around it, starting from true.
    pub fn new<Ops: IntoIterator<Item = OpId>>(
        pack: &Pack,
        roots: impl IntoIterator<Item = Ops>,
        answer: impl Fn(OpId, bool) -> bool,
    ) -> Self {
        let mut reach = Self { ops: Vec::new(), above: HashMap::new() };
        let enter = |reach: &mut Self, op, outer, from| {
            let answer = answer(op, outer);
            if reach.link(Place::Op(op, answer), from) {
                reach.ops.push((op, answer));
            }
        };
        for (root, ops) in roots.into_iter().enumerate() {
            ops.into_iter().for_each(|op| enter(&mut reach, op, true, Place::Root(root)));
        }
        let mut next = 0;
        while let Some(&(op, outer)) = reach.ops.get(next) {
            next += 1;
            let here = Place::Op(op, outer);
            let callee = Callee::of(pack, &pack[op].kind).map(|to| Place::Callee(to, outer));
            if callee.is_none_or(|callee| reach.link(callee, here)) {
                for nested in pack[op].nested(pack) {
                    enter(&mut reach, nested, outer, callee.unwrap_or(here));
                }
            }
        }
        reach
    }

    /// Says whether `place` is new.
    fn link(&mut self, place: Place, from: Place) -> bool {
        let above = self.above.entry(place).or_default();
        above.push(from);
        above.len() == 1
    }

    /// The roots that lead to an op with this answer. Those given before may be left out.
    pub fn take_roots(&mut self, op: OpId, answer: bool) -> Vec<usize> {
        let (mut roots, mut waiting) = (Vec::new(), vec![Place::Op(op, answer)]);
        while let Some(place) = waiting.pop() {
            match place {
                Place::Root(root) => roots.push(root),
                _ => waiting.extend(self.above.remove(&place).unwrap_or_default()),
            }
        }
        roots
    }
}
