//! Putting the fighters back, cheaply, for the next fight or the next way the draws can fall.

use fracas_runtime::probe::{Oracle, Probe};
use fracas_runtime::{EventMask, Handle, Zone};

use super::{Lineup, MatchupError};

pub(crate) struct Stage<'a> {
    pub lineup: Lineup<'a>,
    /// The fighters just spawned; or an empty zone, where spawning draws or faults and so has to
    /// happen each time.
    template: Zone,
    spawned: bool,
    /// By seat.
    pub fighters: Vec<Handle>,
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
        template.subscribe(EventMask::FAULT);
        template.swap_oracle(Some(Box::new(Tripwire(false))));
        let fighters = lineup.spawn(&mut template, |_, _| {})?;
        let drew = template.oracle::<Tripwire>().is_some_and(|tripwire| tripwire.0);
        let spawned = !drew && template.drain_events().len() == 0;
        if !spawned {
            template = Zone::new(lineup.matchup.program(), 0);
        }
        Ok(Self { lineup, template, spawned, fighters })
    }

    /// Makes `zone` what a new zone with this seed is once the fighters have spawned.
    pub fn set(&mut self, zone: &mut Zone, seed: u64) -> Result<(), MatchupError> {
        zone.reset(&self.template, seed);
        if !self.spawned {
            self.fighters = self.lineup.spawn(zone, |_, _| {})?;
        }
        Ok(())
    }
}
