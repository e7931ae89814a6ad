//! Modifiers of one `group`, of which only the best and the worst count.

use fracas_ir::{AttrId, ModifierOp, Word};
use smallvec::SmallVec;

use super::Giver;
use crate::{eval::View, world::Slot};

/// One modifier of an attribute, with its magnitude and stacks counted.
pub(crate) struct Contender {
    pub giver: Giver,
    pub op: ModifierOp,
    pub value: f64,
    pub group: Option<Word>,
    pub lost: bool,
}

impl Contender {
    /// Its rivals are those of its group and op that push the same way. One that changes nothing has none.
    fn contest(&self) -> Option<(Word, ModifierOp, bool)> {
        let idle = if self.op == ModifierOp::Mul { 1.0 } else { 0.0 };
        (self.value != idle).then_some((self.group?, self.op, self.value > idle))
    }
}

impl View<'_> {
    /// An attribute's modifiers in the order they fold, and how many things it went through. Of equal
    /// rivals the first wins.
    #[inline(never)]
    pub fn contenders(&self, slot: Slot, attr: AttrId) -> (SmallVec<[Contender; 8]>, usize) {
        let mut all = SmallVec::<[Contender; 8]>::new();
        let (mut leaders, mut compared) = (SmallVec::<[(_, usize); 8]>::new(), 0);
        let passed = self.each_modifier(slot, attr, |giver, modifier, value| {
            let (op, group, index) = (modifier.op, modifier.group, all.len());
            all.push(Contender { giver, op, value, group, lost: false });
            let Some(contest @ (_, _, raises)) = all[index].contest() else { return };
            compared += leaders.len();
            let Some((_, leader)) = leaders.iter_mut().find(|led| led.0 == contest) else {
                return leaders.push((contest, index));
            };
            let best = all[*leader].value;
            let wins = if raises { value > best } else { value < best };
            let loser = if wins { std::mem::replace(leader, index) } else { index };
            all[loser].lost = true;
        });
        (all, passed + compared)
    }
}
