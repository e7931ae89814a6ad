//! A fight between two commands, which goes on one command at a time as `sim` would have it.

use fracas_ir::Turns;
use fracas_runtime::probe::{Oracle, Probe};
use fracas_runtime::{Command, EventMask, Handle, Zone};

use crate::matchup::{Lineup, MatchupError, Stage, health};

pub struct Field {
    pub zone: Zone,
    /// By seat.
    pub fighters: Vec<Handle>,
    /// Under manual turns.
    pub turn_is_open: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Spawning, and the opening attacks.
    Open,
    Auto,
    NextTurn {
        begins_a_round: bool,
    },
    Advance,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Won { side: u8, health_left: u64 },
    Drawn,
}

impl Field {
    pub fn new(lineup: Lineup, oracle: impl Oracle) -> Self {
        let mut zone = Zone::new(lineup.matchup.program(), 0);
        zone.subscribe(EventMask::FAULT);
        zone.swap_oracle(Some(Box::new(oracle)));
        Self { zone, fighters: Vec::new(), turn_is_open: false }
    }

    pub fn oracle<T: Oracle>(&mut self) -> &mut T {
        self.zone.oracle().expect("a field keeps its oracle")
    }

    /// With no oracle.
    pub fn copy(&self) -> Self {
        Self { zone: self.zone.copy(), fighters: self.fighters.clone(), ..*self }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.zone.copy_from(&other.zone);
        self.fighters.clone_from(&other.fighters);
        self.turn_is_open = other.turn_is_open;
    }

    pub fn open(&mut self, stage: &mut Stage, seed: u64) -> Result<(), MatchupError> {
        stage.set(&mut self.zone, seed)?;
        self.fighters.clone_from(&stage.fighters);
        stage.lineup.open(&mut self.zone, &self.fighters);
        self.turn_is_open = false;
        Ok(())
    }

    pub fn next_move(&self, lineup: Lineup) -> Move {
        if self.turn_is_open {
            Move::Auto
        } else if lineup.matchup.pack().rules.turns == Turns::Manual && self.zone.is_fighting() {
            Move::NextTurn { begins_a_round: self.zone.round_is_spent() }
        } else {
            Move::Advance
        }
    }

    pub fn go_on(&mut self, lineup: Lineup) {
        self.turn_is_open = match self.next_move(lineup) {
            Move::NextTurn { .. } => self.zone.send(Command::NextTurn).is_ok(),
            Move::Auto => {
                // It is refused if the fighter has died or left since its turn began.
                _ = self.zone.send(Command::Auto);
                false
            }
            Move::Open | Move::Advance => {
                self.zone.advance_to_a_death(lineup.matchup.pack().rules.round);
                false
            }
        };
    }

    pub fn ending(&self, lineup: Lineup) -> Option<Ending> {
        let members = |side: u8| &self.fighters[lineup.seats(side.into())];
        let won = |side| Ending::Won { side, health_left: health(&self.zone, members(side)).0 };
        match [0, 1].map(|side| members(side).iter().any(|&member| self.zone.is_alive(member))) {
            [true, true] => None,
            [true, false] => Some(won(0)),
            [false, true] => Some(won(1)),
            [false, false] => Some(Ending::Drawn),
        }
    }
}
