//! Which side goes first.
//!
//! The rules break every tie by the order of spawning or of joining a fight. So the side that spawns
//! and attacks first has all the ties, and a fight with the sides exchanged is its exact mirror.

use std::ops::Range;
use std::str::FromStr;

use fracas_runtime::command::Spawn;
use fracas_runtime::{Command, Handle, Zone};
use serde::{Deserialize, Serialize};

use super::side::invalid;
use super::{Matchup, MatchupError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum First {
    A,
    B,
    /// A in even-numbered fights, and B in odd ones.
    Alternate,
}

impl First {
    /// 0 for side A and 1 for side B.
    #[inline]
    pub(crate) fn in_fight(self, index: u64) -> usize {
        match self {
            Self::A => 0,
            Self::B => 1,
            Self::Alternate => (index % 2) as usize,
        }
    }

    /// As it is written.
    pub fn name(self) -> &'static str {
        match self {
            Self::A => "a",
            Self::B => "b",
            Self::Alternate => "alternate",
        }
    }
}

impl FromStr for First {
    type Err = MatchupError;

    fn from_str(text: &str) -> Result<Self, MatchupError> {
        let is_meant = |first: &Self| text.trim().eq_ignore_ascii_case(first.name());
        let first = [Self::A, Self::B, Self::Alternate].into_iter().find(is_meant);
        first.ok_or_else(|| {
            invalid(format!("who goes first is `a`, `b` or `alternate`, not `{text}`"))
        })
    }
}

/// The fighters in order of spawning, with one side in the lead. A place in that order is a seat.
#[derive(Clone, Copy)]
pub(crate) struct Lineup<'a> {
    pub matchup: &'a Matchup,
    /// 0 for side A and 1 for side B.
    pub leader: usize,
    /// How many fighters the leader has.
    pub leading: usize,
}

impl<'a> Lineup<'a> {
    pub fn new(matchup: &'a Matchup, leader: usize) -> Self {
        Self { matchup, leader, leading: matchup.sides[leader].creatures.len() }
    }

    #[inline]
    pub fn seats(self, side: usize) -> Range<usize> {
        if side == self.leader { 0..self.leading } else { self.leading..self.matchup.spawns.len() }
    }

    /// By seat, each with its side.
    pub fn spawns(self) -> impl Iterator<Item = (usize, &'a Spawn)> {
        let (a, b) = self.matchup.spawns.split_at(self.matchup.sides[0].creatures.len());
        let of_side = move |side: usize| [a, b][side].iter().map(move |spawn| (side, spawn));
        [self.leader, 1 - self.leader].into_iter().flat_map(of_side)
    }

    /// Gives the fighters by seat.
    pub fn spawn(
        self,
        zone: &mut Zone,
        mut witness: impl FnMut(&mut Zone, Command),
    ) -> Result<Vec<Handle>, MatchupError> {
        let mut fighters = Vec::new();
        for (_, spawn) in self.spawns() {
            fighters.push(enter(zone, spawn)?);
            witness(zone, spawn.clone().into());
        }
        Ok(fighters)
    }
}

pub(super) fn enter(zone: &mut Zone, spawn: &Spawn) -> Result<Handle, MatchupError> {
    let refused = |refusal| MatchupError::Spawn { name: spawn.name.clone(), refusal };
    zone.send(spawn.clone()).map_err(refused)?;
    let fighter = zone.entity(&spawn.name).map(|entity| entity.handle());
    fighter.ok_or_else(|| invalid(format!("{} is gone as soon as it spawns", spawn.name)))
}
