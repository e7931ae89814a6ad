//! Which of a zone's state tells two waypoints apart.

use std::hash::{DefaultHasher, Hash, Hasher};

use fracas_ir::{Binary, Context, Instr, Pack};
use fracas_runtime::Handle;
use fracas_runtime::probe::{Lens, Likeness, Notices, Parts, Waypoint, WaypointKind};

use super::rivalry::Rivalry;
use super::scout::Halt;
use crate::matchup::Lineup;
use crate::odds::upshots::caps_a_pool;

/// The hashes of a likeness's parts. Zones are many, so theirs has 128 bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub zone: [u64; 2],
    pub turn: u64,
    pub order: u64,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Copy)]
pub struct Sight {
    lens: Lens,
    pub follows_a_rivalry: bool,
}

/// Gives waypoints their keys, through one sight.
pub struct Eye {
    lens: Lens,
    pub rivalry: Option<Rivalry>,
    likeness: Likeness,
    noticed: Notices,
    /// In simple ops, since it was last taken.
    pub work: u64,
}

impl Sight {
    pub fn new(pack: &Pack) -> Self {
        let order = fracas_ir::find(&pack.attributes, "combat_order");
        let reads_the_order = order.is_some_and(|order| caps_a_pool(pack, order));
        let notices = if reads_the_order { Notices::INITIATIVE } else { Notices::default() };
        let (round_horizon, round_period) = rounds_that_differ(pack).unwrap_or((u64::MAX, 1));
        let lens = Lens { notices, round_horizon, round_period, threat_apart: None };
        Self { lens, follows_a_rivalry: true }
    }

    pub fn widen(&mut self, notices: Notices) {
        self.lens.notices = self.lens.notices.with(notices);
    }

    /// `fighters` are by seat.
    pub fn eye(&self, lineup: Lineup, fighters: &[Handle]) -> Eye {
        let notices = self.lens.notices;
        let goes_by_leads = notices.has(Notices::THREAT_WEIGHED) && !notices.need_whole_threat();
        let rivalry =
            Rivalry::find(lineup, fighters).filter(|_| goes_by_leads && self.follows_a_rivalry);
        let lens = Lens { threat_apart: rivalry.map(|rivalry| rivalry.judge), ..self.lens };
        Eye { lens, rivalry, likeness: Likeness::default(), noticed: notices, work: 0 }
    }
}

impl Eye {
    /// Whether ways through the fight may be merged at a waypoint of this kind.
    pub fn merges_at(&self, kind: WaypointKind) -> bool {
        kind != WaypointKind::Swing || !self.lens.notices.has(Notices::ALLOWANCE)
    }

    /// `aside` is what else decides how the fight goes on.
    pub fn key(&mut self, waypoint: &Waypoint, aside: impl Hash) -> Key {
        let Parts { turn, order, zone } = waypoint.likeness(&self.lens, &mut self.likeness);
        self.work += zone.len() as u64 / 8;
        let zone = [0u64, 1].map(|half| hash((half, zone)));
        Key { zone, turn: hash((turn, aside)), order: hash(order) }
    }

    /// Whether, so far, no turn has done anything to the order of turns but take fighters out of it, and the
    /// end of a round changes no zone's key.
    pub fn turns_stand_alone(&self) -> bool {
        // Summons give a notice of threat, and share a seat.
        let noticed = self.noticed;
        !(noticed.need_whole_initiative()
            || noticed.has(Notices::ROUND)
            || noticed.has(Notices::THREAT_UPSET))
    }

    /// Nothing is merged until the opening attacks have been made, so what they do with initiative changes nothing.
    pub fn take_notices(&mut self, waypoint: &Waypoint, are_of_the_opening: bool) {
        let excused = if are_of_the_opening {
            Notices::INITIATIVE.with(Notices::INITIATIVE_READ)
        } else {
            Notices::default()
        };
        self.noticed = self.noticed.with(waypoint.take_notices().without(excused));
    }

    /// Fails if the fight has gone by something that the keys leave out.
    pub fn vouch(&self) -> Result<(), Halt> {
        let sees_all = self.lens.notices.in_effect().has(self.noticed.in_effect());
        if sees_all { Ok(()) } else { Err(Halt::Noticed(self.noticed)) }
    }
}

/// The `$round` from which every formula goes only by its remainder, and the divisor. `None` if one does more
/// with it than to compare it with a number, or take its remainder by one.
fn rounds_that_differ(pack: &Pack) -> Option<(u64, u64)> {
    use Binary::*;
    let (mut horizon, mut period) = (0u64, 1u64);
    for code in pack.formulas.iter().map(|formula| &formula.code) {
        for at in (0..code.len()).filter(|&at| matches!(code[at], Instr::Context(Context::Round))) {
            match code[at + 1..] {
                [Instr::Const(limit), Instr::Binary(Lt | Le | Gt | Ge | Eq | Ne | Min), ..] => {
                    horizon = horizon.max((limit + 1.5) as u64);
                }
                [Instr::Const(divisor), Instr::Binary(Mod), ..]
                    if divisor >= 1.0 && divisor.fract() == 0.0 =>
                {
                    let multiples =
                        (1..=divisor.min(1e3) as u64).map_while(|times| period.checked_mul(times));
                    period =
                        multiples.into_iter().find(|multiple| multiple % divisor as u64 == 0)?;
                }
                _ => return None,
            }
        }
    }
    Some((horizon, period))
}
