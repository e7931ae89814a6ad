//! Counting swings, blows and heals for the simulator. They are too many for a call each.

use fracas_ir::{DamageTypeId, cold_path};

use crate::{
    Outcome,
    link::{Cause, CauseWord},
};

const LINES: usize = 16;

/// An account for each seat, as a [`Scorekeeper`](super::Scorekeeper) knows them. With none, nothing is counted.
#[derive(Default)]
pub(crate) struct Ledger(pub Vec<Account>);

/// What one fighter and its summons have done and suffered. Sums stop at their greatest value.
#[derive(Clone, Debug)]
pub struct Account {
    /// Those with the same number are on one side.
    pub side: usize,
    /// By [`Outcome`].
    pub swings: [u64; 4],
    /// What it took off the other side's pools and buffers: each kind in its own line, unless another had
    /// that first.
    lines: [(BlowKind, u64); LINES],
    more_lines: Vec<(BlowKind, u64)>,
    /// What it lost to the other side.
    pub hurt: u64,
    /// What it lost to its own side, or to nobody.
    pub hurt_by_friends: u64,
    /// The pulse in which `hurt` rose above 0, if it has.
    pub first_hurt: u64,
    /// What its heals gave to vital and primary pools. One with no source is its target's own.
    pub healing: u64,
}

impl Account {
    /// One with nothing counted.
    pub fn new(side: usize) -> Self {
        Self {
            side,
            swings: [0; 4],
            lines: [(BlowKind::NONE, 0); LINES],
            more_lines: Vec::new(),
            hurt: 0,
            hurt_by_friends: 0,
            first_hurt: 0,
            healing: 0,
        }
    }

    /// What it took off the other side's pools and buffers, by kind.
    pub fn dealt(&self) -> impl Iterator<Item = (BlowKind, u64)> {
        self.lines.iter().chain(&self.more_lines).copied().filter(|line| line.1 > 0)
    }

    #[cold]
    #[inline(never)]
    fn deal_rarely(&mut self, kind: BlowKind, lost: u64) {
        let own = &mut self.lines[kind.line()];
        match self.more_lines.iter_mut().find(|line| line.0 == kind) {
            Some(line) => grow(&mut line.1, lost),
            None if own.1 == 0 => *own = (kind, lost),
            None => self.more_lines.push((kind, lost)),
        }
    }
}

impl Ledger {
    #[inline(always)]
    pub fn count_swing(&mut self, seat: u32, outcome: Outcome) {
        if let Some(account) = self.0.get_mut(seat as usize) {
            account.swings[outcome as usize] += 1;
        }
    }

    /// What a blow took off a pool and its buffers. Nobody has no seat.
    #[inline(always)]
    pub fn count_blow(
        &mut self,
        [source, victim]: [u32; 2],
        kind: BlowKind,
        lost: u64,
        pulse: u64,
    ) {
        let Some(side) = self.0.get(source as usize).map(|account| account.side) else {
            return self.count_friendly_blow(victim, lost);
        };
        let Some(victim) = self.0.get_mut(victim as usize).filter(|victim| victim.side != side)
        else {
            cold_path();
            return self.count_friendly_blow(victim, lost);
        };
        if victim.hurt == 0 {
            cold_path();
            victim.first_hurt = pulse;
        }
        grow(&mut victim.hurt, lost);
        let source = &mut self.0[source as usize];
        match &mut source.lines[kind.line()] {
            line if line.0 == kind => grow(&mut line.1, lost),
            _ => source.deal_rarely(kind, lost),
        }
    }

    #[inline(always)]
    pub fn count_healing(&mut self, healer: u32, amount: u64) {
        if let Some(account) = self.0.get_mut(healer as usize) {
            grow(&mut account.healing, amount);
        }
    }

    #[inline(always)]
    fn count_friendly_blow(&mut self, victim: u32, lost: u64) {
        if let Some(victim) = self.0.get_mut(victim as usize) {
            grow(&mut victim.hurt_by_friends, lost);
        }
    }
}

#[inline(always)]
fn grow(sum: &mut u64, more: u64) {
    let overflowed;
    (*sum, overflowed) = sum.overflowing_add(more);
    if overflowed {
        cold_path();
        *sum = u64::MAX;
    }
}

/// A blow's cause and damage type in one word, which is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlowKind(u64);

impl BlowKind {
    const NONE: Self = Self(u64::MAX);

    #[inline(always)]
    fn line(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - LINES.ilog2())) as usize
    }

    #[inline(always)]
    pub(crate) fn new(cause: CauseWord, damage_type: Option<DamageTypeId>) -> Self {
        Self(
            cause.0
                | u64::from(damage_type.map_or(0, |id| (id.0 + 1) << CauseWord::FIRST_FREE_BIT)),
        )
    }

    /// Whose rules dealt it.
    pub fn cause(self) -> Cause {
        CauseWord(self.0).get()
    }

    /// `None` if it had none.
    pub fn damage_type(self) -> Option<DamageTypeId> {
        (self.0 as u32 >> CauseWord::FIRST_FREE_BIT).checked_sub(1).map(DamageTypeId)
    }
}
