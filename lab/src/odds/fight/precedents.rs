//! A turn goes the same way wherever it falls in the round, so it is played out under one order of turns, and
//! under each other order only far enough to see who is next.

use rustc_hash::FxHashMap;

use super::legs::LegId;
use super::sight::Key;

/// One way out of a state, as it was played.
#[derive(Clone, Copy)]
pub struct Found {
    pub key: Key,
    /// How many waypoints on it is, and whether there is a lead to judge.
    pub distance: (u32, bool),
    pub leg: LegId,
    pub sign: Option<i8>,
    pub shift: Option<i16>,
    pub chance: f64,
}

/// What holds of a way under any order.
#[derive(Clone, Copy)]
pub struct Precedent {
    pub zone: [u64; 2],
    /// Those of one group come to the same point in the round.
    pub opens_a_group: bool,
    pub leg: LegId,
    pub sign: Option<i8>,
    pub shift: Option<i16>,
    pub chance: f64,
}

#[derive(Default)]
pub struct Precedents(FxHashMap<([u64; 2], u64), Box<[Precedent]>>);

impl Precedents {
    pub fn of(&self, state: Key) -> Option<&[Precedent]> {
        self.0.get(&(state.zone, state.turn)).map(Box::as_ref)
    }

    pub fn set(&mut self, state: Key, ways: &mut [Found]) {
        let point = |way: &Found| (way.key.turn, way.key.order, way.distance);
        let course = |way: &Found| (point(way), way.key.zone, way.sign, way.shift);
        ways.sort_by_key(course);
        let mut before = None;
        let precedents =
            ways.chunk_by(|first, second| course(first) == course(second)).map(|alike| {
                let Found { key, leg, sign, shift, .. } = alike[0];
                let opens_a_group = before.replace(point(&alike[0])) != Some(point(&alike[0]));
                let chance = alike.iter().map(|way| way.chance).sum();
                Precedent { zone: key.zone, opens_a_group, leg, sign, shift, chance }
            });
        self.0.insert((state.zone, state.turn), precedents.collect());
    }
}
