//! Putting the fighters back, cheaply, for the next fight or the next way the draws can fall.

use fracas_ir::{AffectId, find};
use fracas_runtime::probe::{Oracle, Probe};
use fracas_runtime::{EventMask, Handle, Zone};

use super::{Lineup, MatchupError};

pub(crate) struct Stage<'a> {
    pub lineup: Lineup<'a>,
    /// The fighters just spawned; or an empty zone, where spawning draws, faults or deals a blow
    /// and so has to happen each time.
    template: Zone,
    spawned: bool,
    /// By seat.
    pub fighters: Vec<Handle>,
    /// What each seat has from an aura or an `OnSpawn` as the fight begins.
    pub borne: Vec<(usize, AffectId)>,
}

/// Notes whether anything is drawn.
struct Tripwire(bool);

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
        let mut template = Zone::new(lineup.matchup.program(), 0);
        template.subscribe(EventMask::FAULT | EventMask::DAMAGE);
        template.swap_oracle(Some(Box::new(Tripwire(false))));
        let fighters = lineup.spawn(&mut template, |_, _| {})?;
        let drew = template.oracle::<Tripwire>().is_some_and(|tripwire| tripwire.0);
        let spawned = !drew && template.drain_events().len() == 0;
        let borne = borne(lineup, &template, &fighters);
        if !spawned {
            template = Zone::new(lineup.matchup.program(), 0);
        }
        Ok(Self { lineup, template, spawned, fighters, borne })
    }

    /// Makes `zone` what a new zone with this seed is once the fighters have spawned.
    pub fn set(&mut self, zone: &mut Zone, seed: u64) -> Result<(), MatchupError> {
        zone.reset(&self.template, seed);
        if !self.spawned {
            self.fighters = self.lineup.spawn(zone, |_, _| {})?;
            self.borne = borne(self.lineup, zone, &self.fighters);
        }
        Ok(())
    }
}

fn borne(lineup: Lineup, zone: &Zone, fighters: &[Handle]) -> Vec<(usize, AffectId)> {
    let mut borne = Vec::new();
    for (seat, &fighter) in fighters.iter().enumerate() {
        let affects = zone.entity(fighter).into_iter().flat_map(|entity| entity.affects());
        let names = affects.filter(|on| !on.innate).map(|on| on.affect);
        let ids = names.filter_map(|name| find(&lineup.matchup.pack().affects, &name));
        borne.extend(ids.map(|affect: AffectId| (seat, affect)));
    }
    borne
}
