//! Refusing at once a fight that is plainly too large, by how seldom a few sampled fights share a state.

use fracas_ir::Turns;
use fracas_runtime::probe::{Oracle, Probe, Waypoint, WaypointKind};
use rustc_hash::FxHashMap;

use super::field::Field;
use super::scout::Halt;
use super::sight::{Eye, Key, Sight};
use crate::matchup::{Lineup, Stage, fight_seed};
use crate::odds::TooLarge;

/// With fewer, one long fight would look like many states.
const FEWEST_FIGHTS: u64 = 16;
/// An estimate is refused past so many states after so many visits. It misses the rare states, which are most.
const REFUSED: [(u64, usize); 2] = [(5_000, 4_000_000), (MOST_VISITS, 400_000)];
const MOST_VISITS: u64 = 40_000;
/// In simple ops.
const MOST_WORK: u64 = 20_000_000;

struct Census {
    eye: Eye,
    stops_after_each_pulse: bool,
    is_the_opening: bool,
    visits: u64,
    /// How often each state has come.
    counts: FxHashMap<Key, u32>,
}

impl Census {
    /// Chao's estimate of the least that there are, from those that came once and twice.
    fn states(&self) -> usize {
        let came = |times| self.counts.values().filter(|&&count| count == times).count();
        self.counts.len() + came(1).saturating_mul(came(1)) / (2 * came(2) + 2)
    }
}

impl Oracle for Census {
    fn die(&mut self, _: i64, _: i64) -> Option<i64> {
        None
    }

    fn chance(&mut self, _: f64) -> Option<bool> {
        None
    }

    fn stops_at(&mut self, waypoint: &mut Waypoint) -> bool {
        match waypoint.kind() {
            WaypointKind::Pulse => return self.stops_after_each_pulse,
            WaypointKind::Weighing(_) | WaypointKind::Weighed => return false,
            WaypointKind::Rest => {
                self.eye.take_notices(waypoint, std::mem::take(&mut self.is_the_opening))
            }
            WaypointKind::Turn(_) | WaypointKind::Swing => {}
        }
        *self.counts.entry(self.eye.key(waypoint, ())).or_default() += 1;
        self.visits += 1;
        self.eye.work > MOST_WORK
    }
}

pub fn take(lineup: Lineup, sight: &Sight) -> Result<(), Halt> {
    let mut stage = Stage::new(lineup)?;
    let census = Census {
        eye: sight.eye(lineup, &stage.fighters),
        stops_after_each_pulse: lineup.matchup.pack().rules.turns == Turns::Timed,
        is_the_opening: true,
        visits: 0,
        counts: FxHashMap::default(),
    };
    let mut field = Field::new(lineup, census);
    for fights in 1u64.. {
        field.oracle::<Census>().is_the_opening = true;
        field.open(&mut stage, fight_seed(0, fights))?;
        let is_spent = play_out(&mut field, lineup)?;
        if is_spent || fights >= FEWEST_FIGHTS && fights.is_power_of_two() {
            let census = field.oracle::<Census>();
            let (states, visits) =
                (census.states(), if is_spent { MOST_VISITS } else { census.visits });
            if REFUSED.iter().any(|&(after, most)| visits >= after && states > most) {
                return Err(TooLarge::States.into());
            }
            if visits >= MOST_VISITS || 2 * census.counts.len() < visits as usize {
                break;
            }
        }
    }
    Ok(())
}

/// Says whether the census has used up its work.
fn play_out(field: &mut Field, lineup: Lineup) -> Result<bool, Halt> {
    loop {
        field.zone.pass_a_waypoint();
        let ops = field.zone.ops_run();
        let eye = &field.oracle::<Census>().eye;
        eye.vouch()?;
        let is_spent = eye.work + ops > MOST_WORK;
        if is_spent
            || field.ending(lineup).is_some()
            || field.zone.now() >= lineup.matchup.deadline()
        {
            return Ok(is_spent);
        }
        field.go_on(lineup);
    }
}
