//! Which side goes first.
//!
//! The rules break every tie by the order of spawning or of joining a fight. So the side that spawns
//! and attacks first has all the ties, and a fight with the sides exchanged is its exact mirror.

use std::ops::Range;
use std::str::FromStr;

use fracas_runtime::command::{Attack, Spawn};
use fracas_runtime::probe::Probe;
use fracas_runtime::{Handle, Zone};
use serde::{Deserialize, Serialize};

use super::side::invalid;
use super::{Matchup, MatchupError, Witness};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    /// How many sides A and B have together. The seats after theirs are those of later sides.
    pub opening: usize,
    /// [`Matchup::deadline`].
    pub deadline: u64,
}

impl<'a> Lineup<'a> {
    pub fn new(matchup: &'a Matchup, leader: usize) -> Self {
        let (leading, opening) = (matchup.members(leader).len(), matchup.members(1).end);
        Self { matchup, leader, leading, opening, deadline: matchup.deadline() }
    }

    /// Those of side A or side B.
    #[inline]
    pub fn seats(self, side: usize) -> Range<usize> {
        if side == self.leader { 0..self.leading } else { self.leading..self.opening }
    }

    /// 0 for side A, and 1 for any of its foes.
    #[inline]
    pub fn side(self, seat: usize) -> usize {
        usize::from(!self.seats(0).contains(&seat))
    }

    /// Its place in [`Matchup::spawns`].
    pub fn index(self, seat: usize) -> usize {
        let is_moved = self.leader == 1 && seat < self.opening;
        if is_moved { (seat + self.opening - self.leading) % self.opening } else { seat }
    }

    /// Spawns sides A and B in a new zone. Gives the fighters by seat.
    pub fn spawn(
        self,
        zone: &mut Zone,
        witness: &mut impl Witness,
    ) -> Result<Vec<Handle>, MatchupError> {
        if self.leader == 1 {
            zone.keep_places((self.matchup.spawns.len() - self.opening) as u64);
        }
        self.bring(0..self.opening, zone, witness)
    }

    /// Pools are set once all have come, since an aura may raise a maximum.
    pub(super) fn bring(
        self,
        seats: Range<usize>,
        zone: &mut Zone,
        witness: &mut impl Witness,
    ) -> Result<Vec<Handle>, MatchupError> {
        let mut fighters = Vec::new();
        for seat in seats.clone() {
            let spawn = &self.matchup.spawns[self.index(seat)];
            let place = seat.checked_sub(self.opening).filter(|_| self.leader == 1);
            let fighter = enter(zone, spawn, place.map(|place| place as u64 + 1))?;
            if self.side(seat) == 1 && self.matchup.duration.is_some() {
                zone.make_undying(fighter);
            }
            fighters.push(fighter);
            witness.command(zone, &|| spawn.clone().into());
        }
        for (seat, &fighter) in seats.zip(&fighters) {
            if let Some(write) = self.matchup.start_pools(zone, self.index(seat), fighter) {
                witness.command(zone, &|| write.clone().into());
            }
        }
        Ok(fighters)
    }

    /// The opening attacks of sides A and B.
    pub fn open(self, zone: &mut Zone, fighters: &[Handle]) {
        self.engage([0, 1].map(|side| &fighters[self.seats(side)]), zone, &mut ());
    }

    /// Each fighter opens on the other side's members in turn.
    #[inline]
    pub(super) fn engage(self, sides: [&[Handle]; 2], zone: &mut Zone, witness: &mut impl Witness) {
        for side in [self.leader, 1 - self.leader] {
            let foes = sides[1 - side];
            for (&actor, &target) in sides[side].iter().zip(foes.iter().cycle()) {
                let mut attack =
                    |&foe: &Handle| witness.send(zone, || Attack::new(actor, foe).into());
                if !attack(&target) {
                    // A handler has killed one of the two already.
                    foes.iter().any(attack);
                }
            }
        }
    }
}

/// `place` is one that was kept in spawn order.
pub(super) fn enter(
    zone: &mut Zone,
    spawn: &Spawn,
    place: Option<u64>,
) -> Result<Handle, MatchupError> {
    let spawned = match place {
        Some(place) => zone.spawn_in_place(spawn, place),
        None => zone.send(spawn.clone()),
    };
    spawned.map_err(|refusal| MatchupError::Spawn { name: spawn.name.clone(), refusal })?;
    let fighter = zone.entity(&spawn.name).map(|entity| entity.handle());
    fighter.ok_or_else(|| invalid(format!("{} is gone as soon as it spawns", spawn.name)))
}
