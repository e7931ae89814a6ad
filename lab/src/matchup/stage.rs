//! Putting the fighters back, cheaply, for the next fight or the next way the draws can fall.

use fracas_ir::{AffectId, find};
use fracas_runtime::probe::{Oracle, Probe, pack};
use fracas_runtime::{EventMask, Handle, Zone};

use super::{Lineup, MatchupError};

pub(crate) struct Stage<'a> {
    pub lineup: Lineup<'a>,
    /// The fighters just spawned; or an empty zone, where spawning draws, faults, hurts or heals
    /// and so has to happen each time.
    template: Zone,
    spawned: bool,
    /// By seat.
    pub fighters: Vec<Handle>,
    /// What each seat has from an aura or an `OnSpawn` as the fight begins.
    pub borne: Vec<(usize, AffectId)>,
    /// The maxima of side A's primary pools then, and of side B's.
    pub full_health: [u64; 2],
}

/// Notes whether anything is drawn.
pub(super) struct Tripwire(bool);

impl Tripwire {
    pub fn lay(zone: &mut Zone) {
        zone.swap_oracle(Some(Box::new(Self(false))));
    }

    pub fn is_tripped(zone: &mut Zone) -> bool {
        zone.oracle::<Self>().is_some_and(|tripwire| tripwire.0)
    }
}

impl Oracle for Tripwire {
    fn die(&mut self, _: i64, _: i64) -> Option<i64> {
        self.0 = true;
        None
    }

    fn chance(&mut self, _: f64) -> Option<bool> {
        self.0 = true;
        None
    }
}

impl<'a> Stage<'a> {
    pub fn new(lineup: Lineup<'a>) -> Result<Self, MatchupError> {
        let new_zone = || Zone::new(lineup.matchup.program(), 0);
        let (fighters, borne, full_health) = Default::default();
        let mut stage =
            Self { lineup, template: new_zone(), spawned: false, fighters, borne, full_health };
        let mut zone = new_zone();
        zone.subscribe(EventMask::FAULT | EventMask::DAMAGE | EventMask::HEALED);
        Tripwire::lay(&mut zone);
        stage.spawn(&mut zone)?;
        if !Tripwire::is_tripped(&mut zone) && !zone.has_events() {
            zone.take_stances();
            (stage.template, stage.spawned) = (zone, true);
        }
        Ok(stage)
    }

    /// Makes `zone` what a new zone with this seed is once sides A and B have spawned.
    #[inline]
    pub fn set(&mut self, zone: &mut Zone, seed: u64) -> Result<(), MatchupError> {
        zone.reset(&self.template, seed);
        self.fighters.truncate(self.lineup.opening);
        if self.spawned { Ok(()) } else { self.spawn(zone) }
    }

    #[inline(never)]
    fn spawn(&mut self, zone: &mut Zone) -> Result<(), MatchupError> {
        self.fighters = self.lineup.spawn(zone, &mut ())?;
        self.borne = borne(zone, 0, &self.fighters);
        self.full_health =
            [0, 1].map(|side| health(zone, &self.fighters[self.lineup.seats(side)]).1);
        Ok(())
    }
}

/// The affects, other than innate and worn ones, of the fighters in the seats from `first` on.
pub(crate) fn borne(zone: &Zone, first: usize, fighters: &[Handle]) -> Vec<(usize, AffectId)> {
    let mut borne = Vec::new();
    for (seat, &fighter) in (first..).zip(fighters) {
        let affects = zone.entity(fighter).into_iter().flat_map(|entity| entity.affects());
        let names = affects.filter(|on| !on.innate).map(|on| on.affect);
        let ids = names.filter_map(|name| find(&pack(zone.program()).affects, &name));
        borne.extend(ids.map(|affect: AffectId| (seat, affect)));
    }
    borne
}

/// What the living have in their primary pools, and what they could have.
#[inline]
pub(crate) fn health(zone: &Zone, fighters: &[Handle]) -> (u64, u64) {
    let living = fighters.iter().filter(|&&fighter| zone.is_alive(fighter));
    living.fold((0, 0), |(left, full), &fighter| {
        let (value, max) = zone.health(fighter);
        (left + value.max(0) as u64, full + max.max(0) as u64)
    })
}
